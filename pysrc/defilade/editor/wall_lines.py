"""Measuring along a wall's line, to find the stretch that a door would take."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import dist

from defilade.editor.belonging import is_wall
from defilade.editor.picking import distance_to, obstacles_near
from defilade.editor.snapping import tidy
from defilade.editor.wall_ends import IN_LINE, onward
from defilade.geometry.kernel import simplified
from defilade.geometry.plane import Point, between, distance_to_segment, nearest_on_segment
from defilade.world.world import World

# A point this near the line between its neighbors is no corner.
STRAIGHT = 0.001


def stretch_at(world: World, middle: Point, length: float, near: float) -> list[Point]:
    """So much of the wall that is within `near` of a point, or all that runs on from there."""
    if not (run := _run(world, middle, near, length + near)):
        return []
    start = max(0.0, min(length_of(run) - length, _distance_along(run, middle) - length / 2))
    return _part(run, start, start + length)


def following_the_wall(world: World, a: Point, b: Point) -> list[Point]:
    """From `a` to `b`, round the bends of a wall that both are on."""
    run = _run(world, a, IN_LINE, 2 * dist(a, b))
    if not any(distance_to_segment(b, *side) <= IN_LINE for side in pairwise(run)):
        return [a, b]
    start, end = _distance_along(run, a), _distance_along(run, b)
    bends = _part(run, *sorted((start, end)))[1:-1]
    return [a, *(bends if start < end else reversed(bends)), b]


def halfway(points: Sequence[Point]) -> Point:
    return _part(points, 0, length_of(points) / 2)[-1]


def _run(world: World, at: Point, near: float, reach: float) -> list[Point]:
    """The nearest wall's line, as far as `reach` each way, through joints and gentle bends."""
    walls = list(filter(is_wall, obstacles_near(world, at, reach)))
    nearest = min(walls, key=lambda wall: distance_to(wall, at), default=None)
    sides = [
        side
        for wall in walls
        if nearest and wall.kind == nearest.kind
        for side in pairwise(wall.points)
        if side[0] != side[1] and distance_to_segment(at, *side) <= reach
    ]
    first = min(sides, key=lambda side: distance_to_segment(at, *side), default=None)
    if first is None or distance_to_segment(at, *first) > near:
        return []
    run, both_ways = list(first), [*sides, *((b, a) for a, b in sides)]
    grown = True
    # By turns at each end, so that a ring is not used up from one side.
    while grown:
        grown = False
        for _ in range(2):
            if (ahead := onward(run[-2], run[-1], both_ways)) and ahead not in run:
                run.append(ahead)
                grown = True
            run.reverse()
    return run


def length_of(points: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(points))


def _distance_along(run: Sequence[Point], point: Point) -> float:
    """How far along a line its nearest point is."""
    nearest = min(range(len(run) - 1), key=lambda i: distance_to_segment(point, *run[i : i + 2]))
    foot = nearest_on_segment(point, run[nearest], run[nearest + 1])
    return length_of(run[: nearest + 1]) + dist(run[nearest], foot)


def _part(run: Sequence[Point], start: float, end: float) -> list[Point]:
    marks = list(accumulate((dist(a, b) for a, b in pairwise(run)), initial=0.0))
    points = [
        tidy(between(a, b, (min(high, max(low, mark)) - low) / (high - low)))
        for (a, b), (low, high) in zip(pairwise(run), pairwise(marks), strict=True)
        if low < end and high > start and high > low
        for mark in (start, end)
    ]
    return simplified(list(dict.fromkeys(points)), STRAIGHT) if points else [run[0]]
