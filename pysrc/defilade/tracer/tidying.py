"""From lines that follow pixels to walls as a person would draw them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist

from defilade.geometry.joining import chains
from defilade.geometry.kernel import simplified
from defilade.geometry.plane import Point, Segment
from defilade.tracer.sheet import SQUARE, Frame

_TOLERANCE = 1.4
# Tracing rounds a corner off by no more.
_CHAMFER = 9
_BORDER = 4


def tidied(lines: Iterable[list[Point]], frame: Frame) -> list[Segment]:
    """Lines that met at their ends still do."""
    middles = {ends: middle for line in lines for ends, middle in _straightened(line)}
    segments = list(middles)
    long_and_level = (s for s in segments if dist(*s) > 1.5 * SQUARE and _level_on(*s) is not None)
    # In a cave a short level stretch is chance, and snapping it would make steps.
    is_built = length(long_and_level) > 0.35 * length(segments)
    shortest = 6 if is_built else 3 * SQUARE
    xs, ys = (_levels(middles, axis, shortest, frame) for axis in (0, 1))
    meeting = Counter(end for segment in segments for end in segment)
    places = {point: (xs.get(point, point[0]), ys.get(point, point[1])) for point in meeting}
    for ends in segments:
        for a, b in (ends, ends[::-1]):
            if a in xs and a not in ys and b in ys and b not in xs and dist(a, b) <= _CHAMFER:
                places[a] = places[b] = xs[a], ys[b]
    moved = chains((places[a], places[b]) for a, b in segments)
    return [s for line in moved for s in pairwise(simplified(line, _TOLERANCE / 2)) if s[0] != s[1]]


def _straightened(line: list[Point]) -> Iterator[tuple[Segment, Point]]:
    """Each segment with the middle of what it replaces, which a cut corner does not pull aside."""
    last = 0
    for a, b in pairwise(simplified(line, _TOLERANCE)):
        first, last = last, line.index(b, last + 1)
        if a != b:
            steps = list(pairwise(line[first : last + 1]))
            x, y = (sum(dist(p, q) * (p[i] + q[i]) for p, q in steps) / 2 for i in (0, 1))
            yield (min(a, b), max(a, b)), (x / length(steps), y / length(steps))


def run_off(segments: list[Segment], frame: Frame) -> dict[Point, Point]:
    """Where the loose ends by the border go, so that no shot slips round them."""

    def pushed(at: float, size: int) -> float:
        return -1 if at < _BORDER else size if at > size - 1 - _BORDER else at

    meeting = Counter(end for segment in segments for end in segment)
    loose = (end for end, count in meeting.items() if count == 1)
    return {(x, y): (pushed(x, frame.width), pushed(y, frame.height)) for x, y in loose}


def heading(a: Point, b: Point) -> Point:
    return (b[0] - a[0]) / dist(a, b), (b[1] - a[1]) / dist(a, b)


def length(segments: Iterable[Segment]) -> float:
    return sum(dist(a, b) for a, b in segments)


def _level_on(a: Point, b: Point) -> int | None:
    """The axis on which the ends are about the same."""
    slack = min(4, 1 + 0.1 * dist(a, b))
    return next((axis for axis in (0, 1) if abs(a[axis] - b[axis]) <= slack), None)


def _levels(
    middles: dict[Segment, Point], axis: int, shortest: float, frame: Frame
) -> dict[Point, float]:
    """One place on the axis for all the ends along a level wall."""
    places: dict[Point, float] = {}
    for line in chains(s for s in middles if dist(*s) >= shortest and _level_on(*s) == axis):
        parts = list(pairwise(line))
        weighed = (dist(a, b) * middles[min(a, b), max(a, b)][axis] for a, b in parts)
        mean = sum(weighed) / length(parts)
        # A slight slant adds up along a wall.
        if all(abs(point[axis] - mean) <= 4 for point in line):
            places |= dict.fromkeys(line, frame.snapped(axis, mean))
    return places
