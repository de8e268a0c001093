"""Moving things, with whatever is built against them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from defilade.editor import fittings
from defilade.editor.picking import obstacles_along, obstacles_near, points_of
from defilade.editor.reshaping import IN_LINE, everyday_frame, shared, shifted, with_vertex
from defilade.editor.snapping import tidy
from defilade.geometry.plane import Point, between, distance_to_segment
from defilade.scene import edits
from defilade.scene.model import Area, Marking, Obstacle, Outlined, Scene, Thing, Token
from defilade.scene.storeys import on_storey
from defilade.world.world import World

# More than this is a whole building on the move, and looking for its joints would hold up a drag.
_MOST_SEGMENTS = 400
_SHORTEST = 0.01


class _Joint(NamedTuple):
    """An end of a wall lies `part` of the way along a segment of one that moves."""

    wall: str
    segment: int
    part: float


class Shift:
    """Things that move together. Walls that end on them stretch, so that rooms stay shut."""

    def __init__(self, world: World, things: Sequence[Thing]) -> None:
        self._world, self._things, self._walls = world, list(things), _lines(things)
        self._alone = len(things) == 1 and fittings.is_fitting(things[0])
        if self._walls and not self._alone:
            beyond = _beyond_fittings(world, self._walls)
            self._things += beyond
            self._walls += beyond
        self._joints = {} if self._alone else _joints(world, self._walls)

    def by(self, dx: float, dy: float) -> Scene:
        world = self._world
        if tidy((dx, dy)) == (0, 0):
            return world.scene
        moved = {thing.id: shifted(thing, dx, dy) for thing in self._things}
        if world.scene.storeys and all(isinstance(t, Token | Area) for t in self._things):
            moved = {t.id: _set_down(world, t, moved[t.id]) for t in self._things}
        walls = {w.id: new for w in self._walls if isinstance(new := moved[w.id], Obstacle)}
        if self._alone and walls:
            return fittings.slid(world, self._walls[0], walls[self._walls[0].id].points)
        scene = edits.put(world.scene, *moved.values(), *_following(world, self._joints, walls))
        for wall in walls.values():
            if wall.kind == "wall" or fittings.is_fitting(wall):
                world = world.at(scene)
                scene = fittings.kept_open(world, wall.points)
        return scene


class Corner:
    """One point of an outline. Walls that share it, or end on its sides, come along."""

    def __init__(self, world: World, owner: Outlined | Marking, point: Point) -> None:
        self._world, self._point = world, point
        # A crate in the corner of a room is no part of its walls.
        joins = isinstance(owner, Obstacle) and not everyday_frame(owner)
        near = obstacles_near(world, point, 1e-6) if joins else []
        joined = [other for other in near if not everyday_frame(other)]
        self.owners = {thing.id: thing for thing in (owner, *joined) if point in thing.points}
        self._joints = _joints(world, _lines(self.owners.values()))

    def to(self, point: Point) -> Scene:
        moved = [with_vertex(owner, self._point, point) for owner in self.owners.values()]
        # One that shrank to a point could be neither seen nor picked again.
        if any(all(dist(point, other) < _SHORTEST for other in one.points) for one in moved):
            return self._world.scene
        walls = {wall.id: wall for wall in moved if isinstance(wall, Obstacle)}
        return edits.put(self._world.scene, *moved, *_following(self._world, self._joints, walls))


def _set_down(world: World, old: Thing, new: Thing) -> Thing:
    """On whatever is under it. A token may also have been walked up or down stairs."""
    (start,), (end,), relief = points_of(old), points_of(new), world.terrain.relief
    walks = isinstance(old, Token) and not old.elevation
    storey = relief.carried(old.storey, start, end) if walks else relief.under(old.storey, end)
    return on_storey(new, storey)


def _lines(things: Iterable[Thing]) -> list[Obstacle]:
    lines = [thing for thing in things if isinstance(thing, Obstacle) and not thing.filled]
    return lines if sum(len(line.points) - 1 for line in lines) <= _MOST_SEGMENTS else []


def _beyond_fittings(world: World, walls: Sequence[Obstacle]) -> list[Obstacle]:
    """A wall that a door has cut in two is still one wall."""
    found, seen = list(walls), {wall.id for wall in walls}
    for wall in found:
        for way in (wall.points, wall.points[::-1]):
            for other in fittings.running_on_from(world, way):
                if other.id not in seen and any(map(fittings.is_fitting, (wall, other))):
                    seen.add(other.id)
                    found.append(other)
    return found[len(walls) :]


def _joints(world: World, walls: Sequence[Obstacle]) -> dict[str, dict[int, _Joint]]:
    moving, found = {wall.id for wall in walls}, dict[str, dict[int, _Joint]]()
    for wall in walls:
        for segment, (a, b) in enumerate(pairwise(wall.points)):
            for other in obstacles_along(world, a, b) if a != b else ():
                points = other.points
                if other.id in moving or other.filled or points[0] == points[-1]:
                    continue
                for end, inward in ((0, 1), (-1, -2)):
                    # One that lies along the wall is another room's, and no partition of this.
                    if distance_to_segment(points[end], a, b) <= IN_LINE and not shared(
                        a, b, points[end], points[inward]
                    ):
                        joint = _Joint(wall.id, segment, dist(a, points[end]) / dist(a, b))
                        found.setdefault(other.id, {})[end] = joint
    return found


def _following(
    world: World, joints: Mapping[str, Mapping[int, _Joint]], walls: Mapping[str, Obstacle]
) -> Iterator[Obstacle]:
    for key, ends in joints.items():
        other = world.find(key)
        assert isinstance(other, Obstacle)
        points, steps = list(other.points), set()
        for end, (wall, segment, part) in ends.items():
            a, b = walls[wall].points[segment : segment + 2]
            x, y = to = tidy(between(a, b, part))
            steps.add((round(x - points[end][0], 3), round(y - points[end][1], 3)))
            # A wall that slides along itself leaves a partition where it is.
            if distance_to_segment(points[end], a, b) > IN_LINE:
                points[end] = to
        if len(ends) == 2 and len(steps) == 1:
            points = [tidy((x + dx, y + dy)) for dx, dy in steps for x, y in other.points]
        yield edits.revise(other, points=points)
