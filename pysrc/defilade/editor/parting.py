"""Parting two rooms that share a door, so that both stay shut."""

from collections.abc import Sequence

from defilade.editor import belonging
from defilade.editor.belonging import Gap, gap_of, is_wall
from defilade.editor.fittings import bridged, in_wall
from defilade.scene import edits
from defilade.scene.model import Obstacle, Thing
from defilade.world.world import World


def parted(world: World, things: Sequence[Thing]) -> tuple[World, list[Thing]]:
    """Ready these to be moved or deleted. Returns the world then, and them with their parts.

    A door between two rooms cannot go with both. It stays unless it was chosen, and the wall that
    loses it closes.
    """
    going = belonging.tied(world, things)
    if not (shared := _shared_gaps(world, going)):
        return world, going
    chosen, ids = ({thing.id for thing in some} for some in (things, going))
    world = world.at(edits.put(world.scene, *going))
    for first, *_ in (gap.fittings for gap in shared):
        door = world.find(first.id)
        assert isinstance(door, Obstacle)
        world = world.on(door.storey)
        gap = gap_of(world, door)
        row = {one.id for one in gap.fittings}
        goes = not chosen.isdisjoint(row)
        ids = ids | row if goes else ids - row
        keeping = [one for one, _ in gap.walls if (one.id in ids) == goes]
        for one, other in gap.walls:
            if (one.id in ids) != goes:
                world = bridged(world, gap.points, one, other, row)
        handed = (in_wall(one, wall.part_of) for wall in keeping[:1] for one in gap.fittings)
        world = world.at(edits.put(world.scene, *handed))
    left = (world.find(thing.id) for thing in going if thing.id in ids)
    return world, belonging.tied(world, list(filter(None, left)))


def for_copying(world: World, chosen: Sequence[Thing]) -> list[Thing]:
    """These and their parts. A room gets a copy of the door that it shares."""
    things = {thing.id: thing for thing in belonging.tied(world, chosen)}
    for gap in _shared_gaps(world, list(things.values())):
        wall = next(things[one.id] for one, _ in gap.walls if one.id in things)
        assert isinstance(wall, Obstacle)
        things |= {door.id: in_wall(door, wall.part_of) for door in gap.fittings}
    return list(things.values())


def _shared_gaps(world: World, going: Sequence[Thing]) -> list[Gap]:
    """Those that are in a wall that goes and in one that stays."""
    pieces = [thing for thing in going if isinstance(thing, Obstacle) and is_wall(thing)]
    ids = {thing.id for thing in going}
    if not pieces or all(obstacle.id in ids for obstacle in world.scene.obstacles):
        return []
    doors = {door.id: door for piece in pieces for door in belonging.fittings_at_ends(world, piece)}
    gaps = (gap_of(world, door) for door in doors.values())
    distinct = {min(one.id for one in gap.fittings): gap for gap in gaps}
    return [gap for gap in distinct.values() if len({one.id in ids for one, _ in gap.walls}) == 2]
