"""The Turns tab: the order, and the log."""

from itertools import groupby

from defilade.editor.viewer import Viewer
from defilade.fight import initiative, turns
from defilade.page.fields import FormField
from defilade.page.panels.icons import icon
from defilade.page.panels.steps import recorder
from defilade.page.panels.widgets import (
    aside,
    button,
    control,
    face,
    field,
    icon_button,
    row,
    section,
    sent,
    shown,
)
from defilade.page.state.card import CardState
from defilade.remembered import Same
from defilade.render.markup import Content, Markup, joined, tag
from defilade.render.names import initials, telling_names
from defilade.render.tokens import team_colors
from defilade.scene.fight import Turn, Turns

_INITIATIVE = FormField("initiative", "", "number", signed=True)
_COPIES_SHARE = FormField("copies_share", "Copies share one initiative", "flag")


def turn_order(card: CardState) -> Markup:
    viewer, scene = card.viewer, card.viewer.scene
    if not scene.tokens:
        return joined([tag("section", aside("Place some tokens first.")), _log(viewer)])
    context = viewer.context
    now = turns.turns_of(card.kept("order", Same(context), initiative.with_order, context))
    title = f"Round {now.round}" if now.round else "Turn order"
    if not viewer.is_gm:
        return joined([section(title, _order(viewer, now)), _log(viewer)])
    there = {turn.token for turn in now.order}
    outside = [
        button(tag("bdi", t.label), ["join-turns", t.id], "new", aria_label=f"Add {t.label}")
        for t in scene.tokens
        if t.id not in there
    ]
    roll = button("Roll initiative", ["roll-initiative"], "dice")
    start = button("Start the fight", ["next-turn"], "next", cls="primary")
    lacking = any(turn.initiative is None for turn in now.order)
    lacking = lacking or bool(card.kept("newcomers", Same(context), initiative.newcomers, context))
    kinds = [initiative.kind_of(token) for token in scene.tokens if token.id in there]
    has_copies = len(set(kinds)) < len(kinds)
    order = section(
        title,
        row(roll, start) if not now.round else lacking and row(roll),
        has_copies and field(_COPIES_SHARE, now.copies_share, ["copies-share"]),
        _order(viewer, now),
        bool(outside) and row(tag("small", "Not in the order"), outside),
        scene.turns is not None
        and row(button("End the fight" if now.round else "Clear the order", ["end-fight"])),
    )
    steps = section("Steps", recorder(scene, listed=False))
    # An explainer has no turns, and its button must not lie under a long list.
    first = [steps, order] if scene.steps and not now.round else [order, steps]
    return joined([first, _log(viewer)])


def _order(viewer: Viewer, now: Turns) -> Markup:
    scene = viewer.scene
    tokens, colors = {token.id: token for token in scene.tokens}, team_colors(scene)
    names, letters = telling_names(scene, 14), initials(scene)

    def line(turn: Turn) -> Markup:
        token, key = tokens[turn.token], turn.token
        who = button(
            [face(token, letters[key], colors[token.team], scene.assets), tag("bdi", names[key])],
            ["find", key],
            cls="bare who fallen" if token.fallen else "bare who",
            title=token.label + ", down" * token.fallen,
        )
        parts: Content = [who, tag("small", shown(turn.initiative))]
        if viewer.is_gm:
            grip = tag(
                "button",
                icon("grip"),
                type="button",
                cls="bare grip",
                data_reorder=sent(["reorder", key]),
                aria_label=f"Move {token.label}: drag, or use the arrows",
            )
            score = control(
                _INITIATIVE,
                turn.initiative,
                ["initiative", key],
                aria_label=f"Initiative of {token.label}",
            )
            leave = icon_button(f"Take {token.label} out", ["leave-turns", key], "close")
            parts = [grip, who, score, leave]
        current = "true" if key == viewer.whose_turn else None
        return tag(
            "li", parts, id=f"turn-{key.encode(errors='replace').hex()}", aria_current=current
        )

    return tag("ol", map(line, now.order), id="order")


def _log(viewer: Viewer) -> Content:
    entries = viewer.scene.log
    rounds = [
        [
            bool(number) and tag("h4", f"Round {number}"),
            tag("ul", (tag("li", (tag("p", line) for line in entry.lines)) for entry in group)),
        ]
        for number, group in groupby(reversed(entries), lambda entry: entry.round)
    ]
    tools = row(
        button("Copy the log", ["copy-log"], "copy"),
        viewer.is_gm and button("Clear it", ["clear-log"], "delete"),
    )
    empty = aside("Attacks, damage and rulings are kept here, the latest first.")
    return section("Log", [tools, tag("div", rounds, id="history")] if entries else empty)
