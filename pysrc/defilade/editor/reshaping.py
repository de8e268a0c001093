"""Changes to things that are already on the map."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist

from defilade.editor.picking import obstacles_along
from defilade.editor.snapping import tidy
from defilade.geometry.kernel import Span
from defilade.geometry.plane import Point, between, distance_to_segment
from defilade.rules.areas.shapes import radius_of, toward
from defilade.rules.battlefield import Battlefield
from defilade.rules.play import turns
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError
from defilade.scene.model import (
    Area,
    Marking,
    Obstacle,
    Outlined,
    Region,
    Scene,
    Surface,
    Thing,
    Token,
)
from defilade.scene.storeys import check_surfaces
from defilade.world.world import World

# A wall this close to a door's line is the one that it is in. So small a gap is sealed.
IN_LINE = 0.015
_SHORTEST = 0.005


def shifted(thing: Thing, dx: float, dy: float) -> Thing:
    if isinstance(thing, Outlined | Marking):
        return edits.revise(thing, points=[tidy((x + dx, y + dy)) for x, y in thing.points])
    x, y = tidy((thing.x + dx, thing.y + dy))
    return edits.revise(thing, x=x, y=y)


def added(scene: Scene, *new: Thing) -> Scene:
    """Refused if the scene could not be opened again. Tokens join the turn order, if one is set."""
    grown = edits.add(scene, *new)
    if len(grown.tokens) > limits.TOKENS:
        raise SceneError(f"A scene holds at most {limits.TOKENS:,} tokens.")
    if len(grown.markings) > limits.MARKINGS:
        raise SceneError(f"A scene holds at most {limits.MARKINGS} labels and arrows.")
    if any(isinstance(thing, Surface) for thing in new):
        check_surfaces(grown)
    if len(new) > 1:
        outlines: list[Obstacle | Region] = [*grown.obstacles, *grown.regions]
        if sum(len(thing.points) - 1 for thing in outlines) > limits.SEGMENTS:
            raise SceneError(f"A scene holds at most {limits.SEGMENTS:,} segments.")
    newcomers = [thing.id for thing in new if isinstance(thing, Token)]
    return turns.joined(grown, newcomers) if scene.turns and newcomers else grown


def with_vertex(thing: Outlined | Marking, old: Point, new: Point) -> Outlined | Marking:
    return edits.revise(thing, points=[new if point == old else point for point in thing.points])


def tip_of(field: Battlefield, area: Area) -> Point:
    """The handle that sets an area's length and direction."""
    area = field.world.placed(area)
    return toward((area.x, area.y), area.direction, radius_of(field, area))


def cut_for(world: World, points: Sequence[Point], like: Obstacle | None = None) -> Scene:
    """Take a stretch out of the walls that run along it, or out of all that is `like` one."""
    for a, b in pairwise(points):
        for wall in obstacles_along(world, a, b):
            if is_cuttable(wall) and (is_like(wall, like) if like else wall.kind == "wall"):
                spans = [shared(a, b, *side) for side in pairwise(wall.points)]
                world = world.at(without_spans(world, wall, spans))
    return world.scene


def is_like(one: Obstacle, other: Obstacle) -> bool:
    """Of one kind and at one height."""
    return (one.kind, one.bottom, one.top) == (other.kind, other.bottom, other.top)


def is_cuttable(obstacle: Obstacle) -> bool:
    return not (obstacle.filled or obstacle.opening)


def without_spans(world: World, wall: Obstacle, spans: Sequence[Span | None]) -> Scene:
    """`spans` has what goes of each segment. What is left may be several walls, or none."""
    scene = world.scene
    if not any(spans):
        return scene
    runs = list(_runs(wall.points, spans))
    if len(runs) > 1 and runs[0][0] == runs[-1][-1]:
        runs[0] = runs.pop() + runs[0][1:]
    if not runs:
        return edits.remove(scene, wall)
    ids = world.fresh_ids("w")
    others = (edits.revise(wall, id=next(ids), points=run) for run in runs[1:])
    return edits.add(edits.swap(scene, wall, edits.revise(wall, points=runs[0])), *others)


def shared(a: Point, b: Point, start: Point, end: Point) -> Span | None:
    """The part of a wall's segment that lies along a-b."""
    length = dist(start, end)
    if length < _SHORTEST:
        return None
    dx, dy = (end[0] - start[0]) / length**2, (end[1] - start[1]) / length**2
    low, high = sorted((x - start[0]) * dx + (y - start[1]) * dy for x, y in (a, b))
    low, high = max(0.0, low), min(1.0, high)
    ends = between(start, end, low), between(start, end, high)
    # A wall that only meets the door, at any real angle, shares next to no length with it.
    along = dist(*ends) > _SHORTEST and low < high
    return (
        (low, high)
        if along and all(distance_to_segment(p, a, b) <= IN_LINE for p in ends)
        else None
    )


def _runs(points: Sequence[Point], spans: Iterable[Span | None]) -> Iterator[list[Point]]:
    run = [points[0]]
    for (a, b), span in zip(pairwise(points), spans, strict=True):
        if span:
            start, end = (tidy(between(a, b, part)) for part in span)
            if dist(a, start) > _SHORTEST:
                run.append(start)
            if len(run) > 1:
                yield run
            run = [end] if dist(end, b) > _SHORTEST else []
        run.append(b)
    if len(run) > 1:
        yield run
