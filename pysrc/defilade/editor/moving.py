"""Moving things and their corners, with what belongs to them."""

from collections.abc import Sequence
from math import dist

from defilade.editor import fittings
from defilade.editor.belonging import holders, is_fitting, is_wall, tied
from defilade.editor.footing import riders
from defilade.editor.parting import parted
from defilade.editor.reshaping import shifted, with_vertex
from defilade.editor.snapping import tidy
from defilade.editor.wall_ends import IN_LINE
from defilade.geometry.plane import Point, between, distance_to_segment, edges
from defilade.scene import edits
from defilade.scene.model import (
    Area,
    Floor,
    Marking,
    Obstacle,
    Outlined,
    Scene,
    Thing,
    Token,
    points_of,
)
from defilade.scene.storeys import on_storey
from defilade.world.world import World

_SHORTEST = 0.01


def taken_up(world: World, things: Sequence[Thing]) -> tuple[World, list[Thing]]:
    """The world with these free to move, and all that goes: they, their parts and their riders."""
    world, going = parted(world, things)
    return world, [*going, *riders(world, going)]


class Shift:
    """Things that move together. A door that leaves its wall takes its gap with it."""

    def __init__(self, world: World, things: Sequence[Thing]) -> None:
        self._before, chosen = world.scene, {thing.id for thing in things}
        self._world, going = taken_up(world, things)
        walls = {thing.part_of for thing in going if isinstance(thing, Obstacle) and is_wall(thing)}
        self._doors = [
            thing
            for thing in going
            if isinstance(thing, Obstacle) and is_fitting(thing) and thing.id in chosen
            if thing.part_of is None or thing.part_of not in walls
        ]
        sliding = {door.id for door in self._doors}
        self._things = [thing for thing in going if thing.id not in sliding]

    def by(self, dx: float, dy: float) -> Scene:
        world = self._world
        if tidy((dx, dy)) == (0, 0):
            return self._before
        moved = {thing.id: shifted(thing, dx, dy) for thing in self._things}
        if world.scene.storeys and all(isinstance(t, Token | Area) for t in self._things):
            moved = {t.id: _set_down(world, t, moved[t.id]) for t in self._things}
        scene = edits.put(world.scene, *moved.values())
        for door in self._doors:
            world = world.at(scene)
            scene = fittings.slid(world, door, points_of(shifted(door, dx, dy)))
        return scene


class Corner:
    """One point of some outlines. A door shares it with its wall, and a rail keeps to its edge."""

    def __init__(self, world: World, owners: Sequence[Outlined | Marking], point: Point) -> None:
        self._world, self._point = world, point
        jambs = [holders(world, o) for o in owners if isinstance(o, Obstacle) and is_fitting(o)]
        parts = [*tied(world, owners), *(piece for pieces in jambs for piece in pieces)]
        self.owners = {part.id: part for part in parts if isinstance(part, Outlined | Marking)}
        self._floor = owners[0] if isinstance(owners[0], Floor) else None

    def to(self, point: Point) -> Scene:
        changed = [self._bent(owner, point) for owner in self.owners.values()]
        # One that shrank to a point could be neither seen nor picked again.
        if any(all(dist(point, other) < _SHORTEST for other in one.points) for one in changed):
            return self._world.scene
        return self._world.scene if point == self._point else edits.put(self._world.scene, *changed)

    def _bent(self, thing: Outlined | Marking, to: Point) -> Outlined | Marking:
        if self._floor and isinstance(thing, Obstacle):
            points = [self._along_the_edge(self._floor, point, to) for point in thing.points]
            return edits.revise(thing, points=points)
        # An imported door may miss its wall by a hair.
        own = min(thing.points, key=lambda point: dist(point, self._point))
        return with_vertex(thing, own, to) if dist(own, self._point) <= IN_LINE else thing

    def _along_the_edge(self, floor: Floor, point: Point, to: Point) -> Point:
        """Where a point on the floor's outline comes to."""
        for a, b in edges(floor.points):
            if a != b and self._point in (a, b) and distance_to_segment(point, a, b) <= IN_LINE:
                fixed = b if a == self._point else a
                return tidy(between(fixed, to, dist(fixed, point) / dist(a, b)))
        return point


def _set_down(world: World, old: Thing, new: Thing) -> Thing:
    """On whatever is under it. A token may also have been walked up or down stairs."""
    (start,), (end,), relief = points_of(old), points_of(new), world.terrain.relief
    walks = isinstance(old, Token) and not old.elevation
    storey = relief.carried(old.storey, start, end) if walks else relief.under(old.storey, end)
    return on_storey(new, storey)
