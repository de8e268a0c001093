"""Moves that could not happen, which players do not see until the GM confirms them."""

from defilade.scene import edits
from defilade.scene.model import Scene, Spot, Token
from defilade.scene.storeys import on_storey


def unconfirmed(scene: Scene) -> list[Token]:
    return [token for token in scene.tokens if token.unconfirmed_from]


def awaiting_confirmation(token: Token, came_from: Token) -> Token:
    storey = {"storey": came_from.storey} if came_from.storey else {}
    return edits.revise(token, unconfirmed_from=Spot(x=came_from.x, y=came_from.y, **storey))


def confirmed(token: Token) -> Token:
    if token.unconfirmed_from is None:
        return token
    return edits.without_field(token, "unconfirmed_from")


def put_back(scene: Scene) -> Scene:
    """The scene as players know it: with those moves not made."""
    return edits.put(scene, *(_put_back(scene, token) for token in unconfirmed(scene)))


def _put_back(scene: Scene, token: Token) -> Token:
    spot = token.unconfirmed_from
    assert spot
    # Its storey may have been deleted since.
    storey = next((one.id for one in scene.storeys if one.id == spot.storey), None)
    return on_storey(edits.revise(confirmed(token), x=spot.x, y=spot.y), storey)
