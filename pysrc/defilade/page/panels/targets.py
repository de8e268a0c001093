"""Who attacks whom, as two lists, and who is caught in an area."""

from defilade.page.fields import FormField
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import aside, button, field, row, section, select
from defilade.page.state.card import CardState
from defilade.render.chips import grade_icon
from defilade.render.markup import NOTHING, Content, Markup, tag
from defilade.render.names import telling_names
from defilade.rules.areas.aim import other_aims
from defilade.rules.areas.squares import missed_by_height
from defilade.rules.explain import listed
from defilade.rules.play.actions import ActionContext
from defilade.rules.play.card import card_for
from defilade.rules.shot import Shot
from defilade.world.distance import length_text

_STAYS = FormField("stays", "It stays after this turn", "flag")


def pickers(state: CardState) -> Markup:
    viewer, scene = state.viewer, state.viewer.shown.scene
    if not scene.tokens:
        return NOTHING
    tokens = list(telling_names(scene, 12).items())
    areas = [
        (a.id, f"{a.name or a.shape.title()}, {length_text(a.length, scene.grid)}")
        for a in scene.areas
    ]
    targets = [choice for choice in tokens if choice[0] != viewer.source]
    nobody = [("", "Nobody")]
    source = select(
        nobody + tokens + areas, viewer.source, ["aim", "source"], aria_label="Attacker"
    )
    target = select(
        nobody + targets,
        viewer.target,
        ["aim", "target"],
        aria_label="Target",
        disabled=not viewer.source,
    )
    return tag("div", source, icon("arrow"), target, id="pickers")


def caught(state: CardState, attempt: ActionContext) -> Markup:
    assert attempt.area
    context, reach = attempt.context, NOTHING
    if found := state.origin_in_reach:
        reach = tag("p", found[1], cls=None if found[0] else "refusal")
    rows = [
        button(
            [
                grade_icon(shot.found.rank, context.rules),
                tag("span", tag("bdi", shot.target.label), tag("small", _cover_words(shot))),
                tag("small", check.brief) if (check := card_for(shot).check) else None,
            ],
            ["aim", "target", shot.target.id],
            pressed=shot.target.id == state.viewer.target,
        )
        for shot in attempt.in_the_area
    ]
    return section(
        f"In the {length_text(attempt.area.length, context.grid)} {attempt.area.shape}",
        reach,
        tag("div", rows, cls="list") if rows else aside("Nobody is in it."),
        _other_heights(state, attempt),
        state.viewer.may_move(attempt.area)
        and state.viewer.acting is not None
        and field(_STAYS, attempt.area.stays is not False, ["set", attempt.area.id, "stays"]),
        state.viewer.may_move(attempt.area)
        and row(button("Remove the area", ["remove-area"], "delete")),
        id="caught",
    )


def _other_heights(state: CardState, attempt: ActionContext) -> Content:
    """Who is missed only by height, and a button to aim at each of those that can be reached."""
    context, area = attempt.context, attempt.area
    assert area
    missed = [
        one.label
        for one in context.figures.values()
        if missed_by_height(context, area, attempt.actor, one)
    ]
    others = other_aims(context, area) if state.viewer.may_move(area) else []
    buttons = [button(f"Aim at {one.label}", ["aim-area", one.id]) for one in others]
    return [
        bool(missed) and aside(f"Above or below it: {listed(missed)}."),
        bool(buttons) and row(buttons),
    ]


def _cover_words(shot: Shot) -> str:
    words = (
        shot.grade.label + ", ignored" * bool(shot.why_cover_is_ignored)
        if shot.targetable
        else "Not caught"
    )
    return words + ", fallen" * bool(shot.target.token and shot.target.token.fallen)
