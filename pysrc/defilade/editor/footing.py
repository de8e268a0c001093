"""What stands on a floor: it rides with a balcony that moves, and drops when its floor is gone."""

from collections.abc import Sequence

from defilade.geometry.plane import (
    Point,
    bounds,
    contains,
    distance_to_segment,
    edges,
    middle_of,
)
from defilade.scene import edits
from defilade.scene.model import DECKS, Floor, Obstacle, Outlined, Scene, Thing, points_of
from defilade.scene.storeys import next_to, on_storey
from defilade.world.relief import Relief
from defilade.world.world import World

# In squares: how far from its edge a thing on a balcony is, and how much wider than it one may be.
_INSIDE, _OVERHANG = 0.02, 1


def riders(world: World, things: Sequence[Thing]) -> list[Thing]:
    """All else that only the balconies and bridges among these hold up."""
    decks = [t for t in things if isinstance(t, Floor) and t.kind in DECKS]
    ids, floors = {thing.id for thing in things}, world.scene.floors
    others = [floor for floor in floors if floor.id not in ids and floor.kind != "stairwell"]
    return [
        thing
        for thing in (edits.things(world.scene) if decks else ())
        if thing.id not in ids and any(_is_on(world, deck, thing) for deck in decks)
        if not any(f.storey == thing.storey and contains(f.points, _at(thing)) for f in others)
    ]


def with_footing(before: World, scene: Scene) -> Scene:
    """An edit of that world's scene, with what has lost its floor put on whatever is beneath.

    Of a whole storey's floor only the tokens drop, so that it can be laid again under the rest.
    """
    if not scene.storeys:
        return scene
    was, now, kept = before.terrain.relief, Relief(scene), set(map(id, scene.floors))
    standing = [token for token in before.scene.tokens if not token.elevation]
    changed = [floor for floor in before.scene.floors if id(floor) not in kept]
    on_decks = riders(before, [*changed, *before.scene.tokens])
    footed = {thing.id for thing in (*standing, *on_decks) if _has_footing(was, thing)}
    falling = (t for t in edits.things(scene) if t.id in footed and not _has_footing(now, t))
    return edits.put(scene, *(on_storey(t, _beneath(scene, now, t)) for t in falling))


def _is_on(world: World, deck: Floor, thing: Thing) -> bool:
    """A rail is not, nor a wall that runs along its edge or far beyond it."""
    if thing.storey != deck.storey or isinstance(thing, Floor):
        return False
    if not contains(deck.points, at := _at(thing)):
        return False
    if not isinstance(thing, Outlined):
        return True
    if isinstance(thing, Obstacle) and isinstance(world.find(thing.part_of), Floor):
        return False
    (left, top, right, bottom), room = bounds(thing.points), bounds(deck.points, _OVERHANG)
    fits = room[0] <= left and room[1] <= top and right <= room[2] and bottom <= room[3]
    return fits and all(distance_to_segment(at, *side) > _INSIDE for side in edges(deck.points))


def _at(thing: Thing) -> Point:
    return middle_of(points_of(thing))


def _has_footing(relief: Relief, thing: Thing) -> bool:
    """A cellar counts as all floor, for nothing there can drop."""
    if relief.levels[storey := thing.storey] <= 0:
        return True
    return storey not in relief.floorless and relief.under(storey, _at(thing)) == storey


def _beneath(scene: Scene, relief: Relief, thing: Thing) -> str | None:
    storeys = thing.storey, *next_to(scene, thing.storey, -1)
    return relief.under(next(key for key in storeys if key not in relief.floorless), _at(thing))
