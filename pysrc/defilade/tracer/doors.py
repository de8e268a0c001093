"""Doors in line art: a hollow box in a wall's line, or a short bar from one wall to another."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from defilade.geometry.plane import Point, Segment, between
from defilade.tracer.jobs import Job
from defilade.tracer.masks import along, streaks
from defilade.tracer.merging import Standing
from defilade.tracer.sheet import SQUARE, Frame, Sheet, blurred, quantile
from defilade.tracer.straight import Plan
from defilade.tracer.strokes import Strokes
from defilade.tracer.tidying import heading

_WIDTHS = range(int(0.6 * SQUARE), int(2.3 * SQUARE))
# How much darker than the floor a door is, as a share of the paper's distance from the ink.
_DARKER = 0.14
_BESIDE = 6
# The part of a bar that lies within a wall's own stroke.
_JAMB = 4


def with_doors(sheet: Sheet, strokes: Strokes) -> Job[Plan]:
    plan = Plan([], (yield from _bars(sheet, strokes)))
    for a, b in strokes.walls:
        points, start = along(a, b, 2), a
        for first, last in streaks(_is_hollow(strokes, point, a, b) for point in points):
            if 2 * (last - first + 1) in _WIDTHS:
                ends = (points[max(0, first - 1)], points[min(last, len(points) - 1)])
                hinge, latch = (_snapped(end, a, b, sheet.frame) for end in ends)
                plan.walls.append((start, hinge))
                plan.doors.append((hinge, latch))
                start = latch
        plan.walls.append((start, b))
        yield None
    return Plan([(a, b) for a, b in plan.walls if a != b], plan.doors)


def _is_hollow(strokes: Strokes, point: Point, a: Point, b: Point) -> bool:
    (x, y), at, half = point, strokes.paleness.at, strokes.paper / 2
    if at(x, y) < half:
        return False
    dx, dy = heading(a, b)
    sides = (min(at(x + way * k * dy, y - way * k * dx) for k in (1, 2, 3)) for way in (1, -1))
    return max(sides) < at(x, y) - _DARKER * strokes.paper


def _snapped(point: Point, a: Point, b: Point, frame: Frame) -> Point:
    """Along a level wall, and no further than its ends."""
    x, y = (sorted((a[i], frame.snapped(i, point[i]), b[i]))[1] for i in (0, 1))
    return (x, y) if a[0] == b[0] or a[1] == b[1] else point


def _bars(sheet: Sheet, strokes: Strokes) -> Job[list[Segment]]:
    """Darker than the floor on both sides."""
    shade = yield from blurred(strokes.paleness, 5)
    standing, least = Standing(strokes.walls, sheet.blank, 1), _DARKER * strokes.paper

    def darkness(point: Point, dx: float, dy: float) -> int:
        x, y = point
        left = shade.at(x + _BESIDE * dy, y - _BESIDE * dx)
        return min(left, shade.at(x - _BESIDE * dy, y + _BESIDE * dx)) - shade.at(x, y)

    bars = []
    for number, ((x, y), dx, dy) in enumerate(_starts(strokes.walls)):
        if number % 200 == 0:
            yield None
        if darkness((x + 7 * dx, y + 7 * dy), dx, dy) < least:
            continue
        ray = [(x + step * dx, y + step * dy) for step in range(_WIDTHS.stop)]
        width = next((i for i in range(_JAMB, len(ray)) if ray[i] in standing.near), 0)
        if width in _WIDTHS:
            dark = quantile([darkness(p, dx, dy) for p in ray[_JAMB + 1 : width - _JAMB + 2]], 0.3)
            bars += [(dark, ray[0], ray[width])] * (dark >= least)
    doors: list[Segment] = []
    for _, start, end in sorted(bars, reverse=True):
        if all(dist(between(start, end, 0.5), between(*d, 0.5)) > 0.6 * SQUARE for d in doors):
            # Next to a corner, the nearest wall may be the one that it started from.
            if dist(start, to := standing.nearest(end)) > SQUARE / 2:
                doors.append((start, to))
            yield None
    return doors


def _starts(walls: list[Segment]) -> Iterator[tuple[Point, float, float]]:
    """Places on walls, each with a way to look: straight out, or on from a free end."""
    meeting = Counter(end for wall in walls for end in wall)
    for wall in walls:
        for a, b in (wall, wall[::-1]):
            dx, dy = heading(a, b)
            yield from ((point, -dy, dx) for point in along(a, b, 2))
            if meeting[b] == 1:
                yield b, dx, dy
