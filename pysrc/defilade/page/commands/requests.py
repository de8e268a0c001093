"""All that a player's device may ask of the GM's page. Each runs in that player's own view.

The first argument names the turn that it was asked in.
"""

import random
from typing import Any, Literal

from defilade.editor.rights import Right
from defilade.fight.actions import ActionRequest, find_action
from defilade.page.app import App
from defilade.page.commands import turns
from defilade.page.commands.handler import Commands, Entered, Handler
from defilade.page.live.edits import Edit, check_like_a_file
from defilade.page.live.turn_taking import check_turn, is_a_reaction
from defilade.scene.errors import SceneError, explained
from defilade.scene.model import Token
from defilade.scene.values import Text


def _edit(app: App, turn: str, given: dict[str, Any], gait: Literal["walk", "step"]) -> None:
    viewer = app.viewer
    with explained(given):
        edit = Edit.model_validate(given, strict=False)
    if edit.needs_the_turn(viewer.world):
        check_turn(viewer, turn)
    scene = edit.made_in(viewer.world)
    if any(app.document.context.world.find(area["id"]) for area in edit.added):
        raise SceneError("That area is on the map already.")
    check_like_a_file(viewer.scene, scene)
    app.books.commit(scene, gait)


def _perform(
    app: App,
    turn: str,
    action_id: str,
    actor: str,
    target: str | None,
    attack: dict[str, Entered],
    choices: dict[str, Entered],
    attack_name: Text | None,
) -> None:
    viewer = app.viewer
    if not is_a_reaction(viewer.context, action_id, actor):
        check_turn(viewer, turn)
    if target is not None and not isinstance(viewer.world.find(target), Token):
        raise SceneError("That target is no longer in sight.")
    seed = random.getrandbits(48)
    request = ActionRequest(action_id, actor, target, attack, choices, seed, attack_name)
    viewer.aim(actor, target)
    app.card.show(app.books.act(request))
    if action_id not in ("damage", "heal"):
        # Or a roll could be taken back until it came out well.
        viewer.close_undo()


def _perform_right(app: App, turn: str, action_id: str, actor: str, *_: object) -> Right:
    viewer = app.viewer
    action = find_action(viewer.context.rules.game, action_id)
    is_theirs = viewer.may_move(viewer.world.find(actor))
    return Right.PLAY if is_theirs and not action.gm_only else Right.EDIT


def _end_turn(app: App, turn: str) -> None:
    check_turn(app.viewer, turn)
    if not app.viewer.may_end_turn:
        raise SceneError("Only the GM can start the fight.")
    turns.next_turn(app)


def _undo(app: App, turn: str) -> None:
    if not app.viewer.can_undo:
        raise SceneError("Too much has happened since to undo that. Ask the GM.")
    app.viewer.travel(back=True)


REQUESTS: Commands = {
    "edit": Handler(Right.PLAY, _edit),
    "perform": Handler(_perform_right, _perform),
    "end-turn": Handler(Right.PLAY, _end_turn),
    "undo": Handler(Right.PLAY, _undo),
}
