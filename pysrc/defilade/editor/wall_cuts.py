"""Taking stretches out of walls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist

from defilade.editor.picking import obstacles_along
from defilade.editor.snapping import tidy
from defilade.editor.wall_ends import IN_LINE
from defilade.geometry.kernel import Span
from defilade.geometry.plane import Point, between, distance_to_segment
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene
from defilade.world.world import World

_SHORTEST = 0.005


def cut_for(world: World, points: Sequence[Point], is_cut: Callable[[Obstacle], bool]) -> Scene:
    """Take a stretch out of some of the lines that run along it."""
    for a, b in pairwise(points):
        for wall in filter(is_cut, obstacles_along(world, a, b)):
            spans = [shared(a, b, *side) for side in pairwise(wall.points)]
            world = world.at(without_spans(world, wall, spans))
    return world.scene


def lying_along(world: World, points: Sequence[Point]) -> list[Obstacle]:
    """The obstacles that a line runs through from end to end, or for part of the way."""
    found = {
        other.id: other
        for a, b in pairwise(points)
        for other in obstacles_along(world, a, b)
        if any(shared(a, b, *side) for side in pairwise(other.points))
    }
    return list(found.values())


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
