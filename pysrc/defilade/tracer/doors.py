"""Doors in line art: short bars from one wall to another, with clear floor on both sides."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from defilade.geometry.plane import Point, Segment, between, nearest_on_segment
from defilade.tracer.jobs import Job
from defilade.tracer.masks import Lookup, along
from defilade.tracer.sheet import SQUARE, Sheet, blurred, quantile
from defilade.tracer.strokes import Strokes

_WIDTHS = range(int(0.6 * SQUARE), int(2.3 * SQUARE))
# How much darker than the floor a door is, as a share of the paper's distance from the ink.
_DARKER = 0.14
_BESIDE = 6
# The part of a bar that lies within a wall's own stroke.
_JAMB = 4


def doors_in(sheet: Sheet, strokes: Strokes) -> Job[list[Segment]]:
    shade = (yield from blurred(strokes.paleness, 5)).data
    walls, least = Lookup(sheet.blank.of_lines(strokes.walls).grown(1)), _DARKER * strokes.paper

    def darkness(point: Point, dx: float, dy: float) -> int:
        x, y = point
        sides = (shade[sheet.index((x + way * dy, y - way * dx))] for way in (_BESIDE, -_BESIDE))
        return min(sides) - shade[sheet.index(point)]

    bars = []
    for number, ((x, y), dx, dy) in enumerate(_starts(strokes.walls)):
        if number % 200 == 0:
            yield None
        if darkness((x + 7 * dx, y + 7 * dy), dx, dy) < least:
            continue
        ray = [(x + step * dx, y + step * dy) for step in range(_WIDTHS.stop)]
        width = next((i for i in range(_JAMB, len(ray)) if ray[i] in walls), 0)
        if width in _WIDTHS:
            dark = quantile([darkness(p, dx, dy) for p in ray[_JAMB + 1 : width - _JAMB + 2]], 0.3)
            bars += [(dark, ray[0], ray[width])] * (dark >= least)
    doors: list[Segment] = []
    for _, start, end in sorted(bars, reverse=True):
        if all(dist(between(start, end, 0.5), between(*d, 0.5)) > 0.6 * SQUARE for d in doors):
            doors.append((start, nearest_to(end, strokes.walls)))
            yield None
    return doors


def nearest_to(point: Point, walls: list[Segment]) -> Point:
    return min((nearest_on_segment(point, *wall) for wall in walls), key=lambda p: dist(p, point))


def _starts(walls: list[Segment]) -> Iterator[tuple[Point, float, float]]:
    """Places on walls, each with a way to look: straight out, or on from a free end."""
    meeting = Counter(end for wall in walls for end in wall)
    for wall in walls:
        for a, b in (wall, wall[::-1]):
            dx, dy = (b[0] - a[0]) / dist(a, b), (b[1] - a[1]) / dist(a, b)
            yield from ((point, -dy, dx) for point in along(a, b, 2))
            if meeting[b] == 1:
                yield b, dx, dy
