"""Segments as the fewest, longest lines. The result is the same however they were cut or listed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import hypot

from defilade.geometry.plane import Point, Segment, distance_to_segment

# Cutting a door into a slanted wall rounds its ends by less than this.
_STRAIGHT = 3e-4

# Given the point that a walk came from and the one that it is at: where it goes on, if it does.
Onward = Callable[[Point, Point], Point | None]


def joined(segments: Iterable[Segment]) -> list[list[Point]]:
    level: dict[tuple[int, float], list[tuple[float, float]]] = defaultdict(list)
    slanted: set[Segment] = set()
    for a, b in (sorted((x + 0.0, y + 0.0) for x, y in ends) for ends in segments):
        if a[0] != b[0] and a[1] != b[1]:
            slanted.add((a, b))
        elif a != b:
            axis = int(a[0] == b[0])
            level[axis, a[1 - axis]].append((a[axis], b[axis]))
    whole = set(_straightened(slanted))
    for (axis, at), spans in level.items():
        for low, high in _united(spans):
            whole.add(((at, low), (at, high)) if axis else ((low, at), (high, at)))
    return chains(whole)


def chains(segments: Iterable[Segment]) -> list[list[Point]]:
    """Lines that run from one fork or free end to the next. No corner is left out."""
    whole = sorted({_ordered(a, b) for a, b in segments if a != b})
    around = _neighbors(whole)

    def onward(came: Point, at: Point) -> Point | None:
        ends = around[at]
        return ends[ends[0] == came] if len(ends) == 2 else None

    return sorted(_walks(whole, onward))


def through_forks(lines: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """The same segments, in lines that take the straightest way on where three or more meet."""
    whole = sorted({_ordered(a, b) for line in lines for a, b in pairwise(line)})
    through: dict[Segment, Point] = {}
    for at, ends in _neighbors(whole).items():
        ways = list(combinations(ends, 2))
        if len(ways) > 1:
            ways.sort(key=partial(_bend, at))
        for a, b in ways:
            if (a, at) not in through and (b, at) not in through:
                through[a, at], through[b, at] = b, a
    return sorted(_walks(whole, lambda came, at: through.get((came, at))))


def _bend(at: Point, ends: Segment) -> float:
    """The cosine of the angle at a corner: -1 for straight on."""
    (ax, ay), (bx, by) = ((x - at[0], y - at[1]) for x, y in ends)
    return round((ax * bx + ay * by) / (hypot(ax, ay) * hypot(bx, by)), 6)


def _united(spans: Iterable[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    (low, high), *others = sorted(spans)
    for start, end in others:
        if start > high:
            yield low, high
            low = start
        high = max(high, end)
    yield low, high


def _straightened(segments: set[Segment]) -> Iterator[Segment]:
    """Segments that go on in line become one, even where a third meets them."""
    through: dict[Segment, Point] = {}
    for at, ends in _neighbors(segments).items():
        for a, b in combinations(ends, 2):
            free = (a, at) not in through and (b, at) not in through
            if free and distance_to_segment(at, a, b) <= _STRAIGHT:
                through[a, at], through[b, at] = b, a
    for run in _walks(segments, lambda came, at: through.get((came, at))):
        # A gentle curve is straight at each joint, but not from end to end.
        straight = all(distance_to_segment(p, run[0], run[-1]) <= _STRAIGHT for p in run[1:-1])
        for a, b in [(run[0], run[-1])] if straight else pairwise(run):
            yield _ordered(a, b)


def _neighbors(segments: Iterable[Segment]) -> dict[Point, list[Point]]:
    around: dict[Point, list[Point]] = defaultdict(list)
    for a, b in sorted(segments):
        around[a].append(b)
        around[b].append(a)
    return around


def _walks(segments: Collection[Segment], onward: Onward) -> Iterator[list[Point]]:
    """Each segment is in one walk, which goes as far as it can both ways."""
    left = set(segments)
    for first in sorted(segments):
        if first not in left:
            continue
        left.remove(first)
        walk = list(first)
        for _ in range(2):
            while (to := onward(walk[-2], walk[-1])) and (step := _ordered(walk[-1], to)) in left:
                left.remove(step)
                walk.append(to)
            walk.reverse()
        yield walk


def _ordered(a: Point, b: Point) -> Segment:
    return (a, b) if a < b else (b, a)
