"""Moves that could not happen, which players do not see until the GM confirms them."""

from defilade.scene import edits
from defilade.scene.model import Scene, Spot, Step, Storey, Token
from defilade.scene.storeys import on_storey, with_storey_changed


def unconfirmed(scene: Scene) -> list[Token]:
    return [token for token in scene.tokens if token.unconfirmed_from]


def awaiting_confirmation(token: Token, came_from: Token) -> Token:
    storey = {"storey": came_from.storey} if came_from.storey else {}
    return edits.revise(token, unconfirmed_from=Spot(x=came_from.x, y=came_from.y, **storey))


def confirmed(token: Token) -> Token:
    if token.unconfirmed_from is None:
        return token
    return edits.without_field(token, "unconfirmed_from")


def all_confirmed(scene: Scene) -> Scene:
    """Also in the steps that were recorded meanwhile. A secret storey that is reached is found."""
    waiting = {token.id: token.unconfirmed_from for token in unconfirmed(scene)}

    def in_step(step: Step) -> Step:
        tokens = tuple(
            confirmed(token) if token.unconfirmed_from == waiting.get(token.id) else token
            for token in step.tokens or ()
        )
        return step.model_copy(update={"tokens": tokens}) if tokens else step

    if waiting and scene.steps:
        scene = scene.model_copy(update={"steps": tuple(map(in_step, scene.steps))})
    for storey in secret_storeys_reached(scene):
        scene = with_storey_changed(scene, storey.id, secret=False)
    return edits.put(scene, *map(confirmed, unconfirmed(scene)))


def secret_storeys_reached(scene: Scene) -> list[Storey]:
    reached = {token.storey for token in unconfirmed(scene)}
    return [storey for storey in scene.storeys if storey.secret and storey.id in reached]


def put_back(scene: Scene) -> Scene:
    """The scene as players know it: with those moves not made."""
    return edits.put(scene, *(_put_back(scene, token) for token in unconfirmed(scene)))


def _put_back(scene: Scene, token: Token) -> Token:
    spot = token.unconfirmed_from
    assert spot
    # Its storey may have been deleted since.
    storey = next((one.id for one in scene.storeys if one.id == spot.storey), None)
    return on_storey(edits.revise(confirmed(token), x=spot.x, y=spot.y), storey)
