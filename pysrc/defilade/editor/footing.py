"""What stands on a floor: it rides with a balcony that moves, and drops when its floor is gone."""

from collections.abc import Iterator, Sequence

from defilade.geometry.plane import Point, between, bounds, contains
from defilade.scene import edits
from defilade.scene.model import DECKS, Floor, Light, Obstacle, Scene, Thing, Token
from defilade.scene.storeys import next_to, on_storey
from defilade.world.relief import Relief
from defilade.world.world import World

_Loose = Token | Light | Obstacle


def riders(world: World, things: Sequence[Thing]) -> list[_Loose]:
    """The tokens, furniture and lights on those of these things that are balconies or bridges."""
    decks = [t for t in things if isinstance(t, Floor) and t.kind in DECKS]
    chosen = {thing.id for thing in things}
    return [
        thing
        for thing in (_loose(world.scene) if decks else ())
        if thing.id not in chosen
        if any(deck.storey == thing.storey and contains(deck.points, _at(thing)) for deck in decks)
    ]


def with_footing(before: World, scene: Scene) -> Scene:
    """An edit of that world's scene, with what has lost its floor put on whatever is beneath.

    Of a whole storey's floor only the tokens drop, so that it can be laid again under the rest.
    """
    if scene.floors is before.scene.floors or not scene.storeys:
        return scene
    was, now = before.terrain.relief, Relief(scene)
    standing = [token for token in before.scene.tokens if not token.elevation]
    on_decks = riders(before, [*before.scene.floors, *before.scene.tokens])
    footed = {thing.id for thing in (*standing, *on_decks) if _has_footing(was, thing)}
    falling = (t for t in _loose(scene) if t.id in footed and not _has_footing(now, t))
    return edits.put(scene, *(on_storey(t, _beneath(scene, now, t)) for t in falling))


def _loose(scene: Scene) -> Iterator[_Loose]:
    yield from scene.tokens
    yield from scene.lights
    yield from (obstacle for obstacle in scene.obstacles if obstacle.filled)


def _at(thing: _Loose) -> Point:
    if isinstance(thing, Obstacle):
        box = bounds(thing.points)
        return between(box[:2], box[2:], 0.5)
    return thing.x, thing.y


def _has_footing(relief: Relief, thing: _Loose) -> bool:
    """A cellar counts as all floor, for nothing there can drop."""
    if relief.levels[storey := thing.storey] <= 0:
        return True
    return storey not in relief.floorless and relief.under(storey, _at(thing)) == storey


def _beneath(scene: Scene, relief: Relief, thing: _Loose) -> str | None:
    storeys = thing.storey, *next_to(scene, thing.storey, -1)
    return relief.under(next(key for key in storeys if key not in relief.floorless), _at(thing))
