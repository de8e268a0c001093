"""The shot: who aims at whom, the GM's word on it, and the game's actions."""

import random
from typing import Literal

from defilade.editor.rights import Right
from defilade.editor.tools.spot import SpotTool
from defilade.fight.actions import ActionRequest, actions_of
from defilade.geometry.plane import Point
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, Handler, needing
from defilade.render.ruling import name_of, ruling_text
from defilade.rules.play.actions import ATTACKS, Action, Placed
from defilade.rules.play.attacks import held
from defilade.scene import edits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import Area, Token, find_token

Role = Literal["source", "target"]
_OwnAction = Literal["hide", "reveal", "start-turn", "concentrate", "let-go"]

_SHOWN_BY_DICE = ("result", "damage")


def _aim(app: App, role: Role, token_id: str) -> None:
    viewer, key = app.viewer, _party(app, token_id, role) if token_id else None
    if role == "source":
        viewer.aim(
            key, viewer.source if key == viewer.target and not viewer.area else viewer.target
        )
    else:
        viewer.aim(viewer.source, key)
    viewer.select_attacker()


def _shot(app: App, source: str, target: str) -> None:
    app.viewer.aim(_party(app, source, "source"), _party(app, target, "target"))
    app.viewer.select_attacker()
    app.layout.dialog = None
    if app.studies.mode == "sightings":
        app.studies.choose(None)
        app.layout.close("tactics")


def _party(app: App, key: str, role: Role) -> str:
    if not isinstance(app.viewer.world.find(key), Token | Area if role == "source" else Token):
        raise SceneError(f"that {role} is not on the map")
    return key


def _swap(app: App) -> None:
    viewer = app.viewer
    if viewer.target and viewer.source and not viewer.area:
        _shot(app, viewer.target, viewer.source)


def _cycle(app: App, role: Role) -> None:
    viewer = app.viewer
    now = viewer.source if role == "source" else viewer.target
    ids = [t.id for t in viewer.scene.tokens if role == "source" or t.id != viewer.source]
    if ids:
        following = ids[(ids.index(now) + 1) % len(ids)] if now in ids else ids[0]
        _aim(app, role if viewer.source else "source", following)
        # As if it had been tapped, so that its bar shows.
        viewer.select(viewer.selection)
        app.layout.cursor = None
        app.host.ask("reveal", app.viewer.shown.figures[following].center)


def _choice(app: App, name: str, value: Entered) -> None:
    app.card.choices[name] = value


def _action(app: App, action_id: str) -> Action:
    known = actions_of(app.viewer.context.rules.game)
    if action_id not in known:
        raise SceneError(f"these rules have no action called {quote(action_id)}")
    return known[action_id]


def _act(app: App, action_id: str) -> None:
    """One that needs a place waits for a tap, and is then done as it was asked for."""
    viewer, action = app.viewer, _action(app, action_id)
    if viewer.source is None:
        return
    card, armed = app.card, viewer.armed
    if action in ATTACKS and not card.is_aimed:
        raise SceneError("Tap another token to aim at it first.")
    if action_id == "roll" and card.has_nothing_to_roll:
        raise SceneError("There is nothing to roll. Tap Hit or Miss.")
    typed, seed = card.typed_for(action), random.getrandbits(48)
    target = None if action in ATTACKS and card.rolls_for_all else viewer.target
    name = held(armed).name if isinstance(armed, Token) else None
    request = ActionRequest(action_id, viewer.source, target, viewer.attack, typed, seed, name)

    def do_at(at: Point) -> None:
        _do(app, request._replace(choices={**typed, "x": at[0], "y": at[1]}))

    if issubclass(action.form, Placed):
        app.hand.use(SpotTool(viewer, f"{action.label}: tap the place.", do_at))
        app.layout.expanded = False
    else:
        _do(app, request)


def _act_right(app: App, action_id: str) -> Right:
    return Right.EDIT if app.card.is_for_the_gm(_action(app, action_id)) else Right.PLAY


def _token_act(app: App, token_id: str, action_id: _OwnAction) -> None:
    """By any token, whoever the attacker is."""
    viewer, action = app.viewer, _action(app, action_id)
    find_token(viewer.scene, token_id)
    if action.id == "start-turn" and not viewer.acting and viewer.source != token_id:
        viewer.aim(token_id, None)
    typed = app.card.typed_for(action) if token_id == viewer.source else {}
    _do(app, ActionRequest(action.id, token_id, None, {}, typed, random.getrandbits(48)))


def right_over_token(app: App, token_id: str, *_: object) -> Right:
    return Right.PLAY if app.viewer.may_move(app.viewer.world.find(token_id)) else Right.EDIT


def _do(app: App, request: ActionRequest) -> None:
    app.card.show(app.books.act(request))
    if request.actor == app.viewer.source:
        for name in _SHOWN_BY_DICE:
            app.card.choices.pop(name, None)


def _override(app: App, grade: str | None) -> None:
    viewer, source, target = app.viewer, app.viewer.source, app.viewer.target
    if source and target:
        rules, scene = viewer.context.rules, viewer.scene
        ruled = rules.grades[rules.rank(grade)].label if grade else "as the rules have it"
        told = [f"GM ruling, {name_of(scene, source)} to {name_of(scene, target)}: {ruled}"]
        if (changed := edits.override(scene, source, target, grade)) is not scene:
            viewer.commit(changed, told)


def _copy_ruling(app: App) -> None:
    if verdict := app.card.verdict:
        app.host.ask("copy", ruling_text(app.viewer.shown.scene, verdict), "The ruling is copied.")


COMMANDS: Commands = {
    **needing(
        Right.LOOK,
        {
            "aim": _aim,
            "shot": _shot,
            "swap": _swap,
            "cycle": _cycle,
            "choice": _choice,
            "copy-ruling": _copy_ruling,
        },
    ),
    "override": Handler(Right.EDIT, _override),
    "token-act": Handler(right_over_token, _token_act),
    "act": Handler(_act_right, _act),
}
