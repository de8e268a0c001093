"""What is done most to the selected token, each in one tap."""

from defilade.editor.picking import doors_near
from defilade.editor.viewer import Viewer
from defilade.page.panels.widgets import button
from defilade.players.moves import ARM
from defilade.render.markup import NOTHING, Content, Markup, tag
from defilade.render.names import short_names
from defilade.rules.play import turns
from defilade.rules.play.actions import actions_of
from defilade.scene.model import Token


def token_bar(viewer: Viewer) -> Markup:
    token = viewer.lone_token
    if token is None or not viewer.may_move(token):
        return NOTHING

    def stance(words: str, name: str, symbol: str) -> Markup:
        so = token.stance == name
        return button(words, ["set", token.id, "stance", "standing" if so else name], symbol, so)

    parts = [
        tag("b", tag("bdi", short_names(viewer.scene, 14)[token.id])),
        button("Down", ["set", token.id, "fallen", not token.fallen], "down", token.fallen),
        stance("Prone", "prone", "prone"),
        stance("Crouch", "crouched", "crouch"),
        _hide(viewer, token),
        _door(viewer, token),
        _turn(viewer, token),
    ]
    return tag("div", parts, cls="island", id="token-bar", role="group", aria_label=token.label)


def _hide(viewer: Viewer, token: Token) -> Markup:
    """Where the rules have no hiding of their own, it ducks."""
    rules = viewer.field.table.set
    if "hide" not in actions_of(rules):
        return button("Hide", ["set", token.id, "ducked", not token.ducked], "hide", token.ducked)
    stat = token.stats.get(rules.id, {}).get(rules.hiding_stat or "")
    hiding = stat is not None and stat is not False
    return button("Hide", ["token-act", token.id, "reveal" if hiding else "hide"], "hide", hiding)


def _door(viewer: Viewer, token: Token) -> Content:
    near = doors_near(viewer.world, (token.x, token.y), token.size / 2 + ARM)
    door = next(filter(viewer.may_open, near), None)
    if door is None:
        return None
    name = "Shut the door" if door.open else "Open the door"
    return button(name.split()[0], ["swing", door.id], "door", aria_label=name)


def _turn(viewer: Viewer, token: Token) -> Content:
    scene = viewer.scene
    if turns.is_running(scene) and any(t.token == token.id for t in turns.turns_of(scene).order):
        return None
    return button("Start turn", ["token-act", token.id, "start-turn"], "aim")
