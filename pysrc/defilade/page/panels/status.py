"""A token's hit points and conditions, on its bar and under Edit."""

from collections.abc import Sequence

from defilade.editor.viewer import Viewer
from defilade.page.fields import FormField
from defilade.page.panels import stances
from defilade.page.panels.result import correction
from defilade.page.panels.widgets import button, control, field, icon_button
from defilade.page.state.host import Command
from defilade.render.condition_signs import condition_sign
from defilade.render.markup import Content, Markup, tag
from defilade.rules import conditions
from defilade.rules.conditions import CONCENTRATING, Borne
from defilade.scene.fight import Condition
from defilade.scene.model import Token

# Only the GM sets these.
_OF_SIGHT = ("blinded", "invisible")


def summary(viewer: Viewer, token: Token) -> str:
    words = [one.label for one in _other_than_prone(viewer, token)]
    stance = stances.summary(viewer, token)
    if stance != "Standing" or not (words or token.hp is not None):
        words.insert(0, stance)
    if token.hp is not None:
        words.insert(0, f"{token.hp}/{token.max_hp}" if token.max_hp else str(token.hp))
    return ", ".join(words).capitalize()


def status(viewer: Viewer, token: Token) -> Markup:
    """What opens from the bar. The rows that come and go are on top, so that no button moves."""
    parts = [
        tag("div", borne_rows(viewer, token), id="borne"),
        viewer.is_gm and correction(viewer.scene, token, tag("span", "Last damage")),
        condition_buttons(viewer, [token]),
        tag("div", stances.buttons(viewer, [token]), cls="choices"),
        _hit_points(viewer, token),
    ]
    return tag("div", parts, cls="island", id="status")


def condition_buttons(viewer: Viewer, tokens: Sequence[Token]) -> Markup:
    """Prone is among the stances."""
    game, ids = viewer.context.rules.game, [token.id for token in tokens]
    has = [{one.key for one in conditions.shown(game, token)} for token in tokens]
    keys = [
        key
        for key in game.all_conditions
        if key != "prone" and (viewer.is_gm or key not in _OF_SIGHT)
    ]
    known = [conditions.read(game, Condition(name=key)) for key in keys]
    buttons = {
        one.rule.label: _button(
            one, ["condition", ids, one.key], all(one.key in own for own in has)
        )
        for one in known
        if one.rule
    }
    if "concentration" in game.plugins and len(tokens) == 1:
        is_on = CONCENTRATING.key in has[0]
        command = ["token-act", ids[0], "let-go" if is_on else "concentrate"]
        buttons[CONCENTRATING.label] = _button(CONCENTRATING, command, is_on)
    entry = FormField("condition", "", placeholder="Other")
    other = control(entry, None, ["type-condition", ids], aria_label="Another condition")
    ordered = (buttons[label] for label in sorted(buttons))
    return tag("div", ordered, other, cls="conditions", role="group", aria_label="Conditions")


def borne_rows(viewer: Viewer, token: Token) -> Content:
    """Each condition that it has, with its level and its rounds."""
    rows = []
    for one in conditions.listed(viewer.context.rules.game, token):
        name, command = one.name, ["adjust-condition", token.id, one.key]
        numbers = {"level": one.level} if one.rule and one.rule.levels > 1 else {}
        fields = (
            control(
                FormField(what, "", "number", placeholder=what.capitalize()),
                value,
                [*command, what],
                aria_label=f"{what.capitalize()} of {name}",
            )
            for what, value in {**numbers, "rounds": one.rounds}.items()
        )
        words = tag("span", tag("bdi", one.label), one.rule and tag("small", one.rule.effect))
        off = icon_button(f"End {name}", ["condition", [token.id], one.label], "close")
        rows.append(tag("div", _icon(one), words, fields, off, cls="borne"))
    return rows


def _hit_points(viewer: Viewer, token: Token) -> Content:
    def number(label: str, command: Command) -> Markup:
        return field(FormField("amount", label, "number"), None, command)

    if token.hp is None:
        entries = [number("Hit points", ["set", token.id, "max_hp"])]
    else:
        entries = [number("Healing", ["hurt", token.id, "heal"])]
    if token.hp is not None or CONCENTRATING in _other_than_prone(viewer, token):
        entries.insert(0, number("Damage", ["hurt", token.id, "damage"]))
    return tag("div", entries, id="hit-points")


def _other_than_prone(viewer: Viewer, token: Token) -> list[Borne]:
    return [one for one in conditions.shown(viewer.context.rules.game, token) if one.key != "prone"]


def _button(one: Borne, command: Command, is_on: bool) -> Markup:
    assert one.rule
    return button([_icon(one), one.rule.label], command, None, is_on, title=one.rule.effect or None)


def _icon(one: Borne) -> Markup:
    sign = condition_sign(one)
    return tag("svg", sign, cls="defilade badge", viewBox="-10 -10 20 20", aria_hidden="true")
