"""The outlines of rows of cells, and any line with its needless corners left out."""

from collections.abc import Sequence

from defilade.geometry.kernel.corners import Corner, Corners, no_corners
from defilade.geometry.kernel.segments import Point, distance_to_segment


class Upright:
    """A side of a cell, and the next sides along the outline from its upper and its lower end."""

    x: float
    y: float
    _up: "Upright | None"
    _down: "Upright | None"


def traced(rows: dict[int, list[int]]) -> list[list[Point]]:
    """The outlines. A step of one cell, or one of a flight, is cut across."""
    rings: list[list[Point]] = []
    for side in _uprights(rows):
        if side._up is not None:
            rings.append([corner.at for corner in _ring_from(side)._corners])
    return rings


def smoothly_traced(rows: dict[int, list[int]], tolerance: float, scale: float) -> list[Corners]:
    """The outlines, `simplified` and then scaled."""
    rings: list[Corners] = []
    for side in _uprights(rows):
        if side._up is None:
            continue
        ring: list[Corner] = _ring_from(side)._corners
        ring.append(ring[0])
        kept: list[int] = _needed(ring, tolerance)
        smooth = no_corners()
        for i in range(len(kept) - 1):
            number: int = kept[i]
            smooth._add(ring[number].at[0] * scale, ring[number].at[1] * scale)
        rings.append(smooth)
    return rings


def _uprights(rows: dict[int, list[int]]) -> list[Upright]:
    """Every side at which a row starts or stops, linked into outlines."""
    sides: list[Upright] = []
    above: list[Upright] = []
    last: int = 0
    y: int
    for y in sorted(rows):
        if y != last + 1:
            _link(above, [])
            above = []
        below: list[Upright] = []
        for column in rows[y]:
            made: Upright = Upright.__new__(Upright)
            made.x, made.y, made._up, made._down = column, y, None, None
            below.append(made)
        _link(above, below)
        sides += below
        above, last = below, y
    _link(above, [])
    return sides


def _link(above: list[Upright], below: list[Upright]) -> None:
    """Along the line between two rows, their ends pair off from the left."""
    i: int = 0
    j: int = 0
    waiting: Upright | None = None
    waits_above = False
    while i < len(above) or j < len(below):
        is_above: bool = j == len(below) or (i < len(above) and above[i].x <= below[j].x)
        side: Upright = above[i] if is_above else below[j]
        if is_above:
            i += 1
        else:
            j += 1
        if waiting is None:
            waiting, waits_above = side, is_above
        else:
            _tie(waiting, waits_above, side)
            _tie(side, is_above, waiting)
            waiting = None


def _tie(side: Upright, by_its_foot: bool, to: Upright | None) -> None:
    if by_its_foot:
        side._down = to
    else:
        side._up = to


def _ring_from(first: Upright) -> Corners:
    """It unties the sides as it goes."""
    points = no_corners()
    side, falling, step = first, False, 0.0
    while True:
        to: Upright | None = side._down if falling else side._up
        if to is None:
            return points
        edge = side.y + 1 if falling else side.y
        turns: bool = to.y == side.y
        last, step = step, 0.0 if turns else to.x - side.x
        stairs: bool = step * last > 0 and abs(step) <= 2 * abs(last)
        if turns or (abs(step) > 1 and not stairs):
            points._add(side.x, edge)
            points._add(to.x, edge)
        elif to.x != side.x:
            points._add((side.x + to.x) / 2, edge)
        _tie(side, falling, None)
        falling = falling != turns
        _tie(to, not falling, None)
        side = to


def simplified(points: Sequence[Point], tolerance: float) -> list[Point]:
    """The line without the corners that stray no farther than `tolerance` from the rest."""
    line = no_corners()
    point: Point
    for point in points:
        line._add(point[0], point[1])
    return [points[number] for number in _needed(line._corners, tolerance)]


def _needed(line: list[Corner], tolerance: float) -> list[int]:
    """The positions of the corners that Ramer-Douglas-Peucker keeps, in order."""
    kept: list[int] = [0]
    first: int = 0
    # The ends of the stretches that are still to be looked at, the nearest last.
    ends: list[int] = [len(line) - 1] if len(line) != 1 else []
    while ends:
        last: int = ends[len(ends) - 1]
        a: Point = line[first].at
        b: Point = line[last].at
        farthest, at = tolerance, first
        for i in range(first + 1, last):
            away = distance_to_segment(line[i].at, a, b)
            if away > tolerance and away >= farthest:
                farthest, at = away, i
        if at != first:
            ends.append(at)
        else:
            kept.append(ends.pop())
            first = last
    return kept
