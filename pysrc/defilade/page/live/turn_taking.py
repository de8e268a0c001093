"""When a player at a live table may act. Their device and the GM's page both ask here."""

from defilade.editor.viewer import Viewer
from defilade.fight import turns
from defilade.rules.context import Context
from defilade.rules.play.actions import PlayHooks
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene

_AT_ANY_TIME = ("damage", "heal", "concentrate", "let-go")


def turn_name(copy: Scene) -> str:
    """A request names the turn that it was made in, and so cannot spill into a later one."""
    return f"{turns.turns_of(copy).round} {turns.acting(copy) or ''}"


def check_turn(viewer: Viewer, made_in: str) -> None:
    if made_in != turn_name(viewer.scene):
        raise SceneError("The turn had moved on, so that was not done.")
    if viewer.is_waiting:
        raise SceneError("It is not your turn. For a reaction, ask the GM.")


def is_a_reaction(context: Context, action_id: str, token_id: str) -> bool:
    """Whether it keeps the token's books, or answers a question that the game has for it."""
    asked = (q for part in PlayHooks.of(context.rules.game) for q in part.questions(context))
    return action_id in _AT_ANY_TIME or any(
        key == action_id for one in asked if one.token == token_id for _, key in one.answers
    )
