"""A polygon cut into pieces, in each of which some label is the same."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import TypeVar

from defilade.geometry.kernel import PolygonSet
from defilade.geometry.plane import (
    EPSILON,
    Point,
    Segment,
    between,
    bounds,
    clip_polygon,
    edges,
)

T = TypeVar("T")

# How far to each side of a line it is asked what lies there.
BESIDE = 1e-6
# With more cuts than this a piece is first halved, or cutting would take their number squared.
_MANY = 40
_MOST_HALVINGS = 16


def stretches(plots: PolygonSet, a: Point, b: Point) -> Iterator[Segment]:
    """A segment in the parts that no side of the plots crosses."""
    stops = plots.stops(a, b)
    return pairwise([a, *(between(a, b, part) for part in stops[1:-1]), b])


def flanks(a: Point, b: Point, away: float = BESIDE) -> tuple[Point, Point]:
    """The points to the left and the right of a segment's middle."""
    (x, y), scale = between(a, b, 0.5), away / (dist(a, b) or 1)
    dx, dy = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
    return (x - dx, y - dy), (x + dx, y + dy)


def pieces(
    outline: Sequence[Point], plots: PolygonSet, label: Callable[[Point], T]
) -> list[tuple[Sequence[Point], T]]:
    """The label may change only at the plots' sides. An outline with one label is left whole."""
    own, polygon = [(a, b) for a, b in edges(outline) if a != b], PolygonSet([outline])
    inside = polygon.over
    near = [(side.a, side.b) for side in plots.sides_in(bounds(outline))]
    # These have the outside on one flank all along, so they cut nothing.
    rim = {side for side in set(own).intersection(near) if _is_untouched(side, polygon)}
    cuts = [
        cut
        for side in near
        if side not in rim
        for cut in stretches(plots, *side)
        for left, right in [flanks(*cut)]
        if label(left) != label(right) and _enters(cut, polygon)
    ]
    if not cuts:
        within = (point for side in own for point in flanks(*side) if inside(point))
        return [(outline, label(next(within, outline[0])))]
    return [
        (piece, label(middle))
        for piece in _convex(outline, [*own, *sorted(cuts)])
        if inside(middle := _middle(piece))
    ]


def _is_untouched(side: Segment, polygon: PolygonSet) -> bool:
    return len(polygon.stops(*side)) == 2 and all(map(polygon.is_plain_corner, side))


def _enters(cut: Segment, polygon: PolygonSet) -> bool:
    parts = (part for part in stretches(polygon, *cut) if dist(*part) > BESIDE)
    return any(all(map(polygon.over, flanks(*part))) for part in parts)


def _convex(outline: Sequence[Point], cuts: list[Segment]) -> Iterator[list[Point]]:
    """The outline's box, split along one cut after another until none crosses a piece."""
    left, top, right, bottom = bounds(outline)
    pending = [([(left, top), (right, top), (right, bottom), (left, bottom)], cuts, 0)]
    while pending:
        piece, cuts, halvings = pending.pop()
        if len(piece) < 3:
            continue
        if not cuts:
            yield piece
            continue
        halves = len(cuts) > _MANY and halvings < _MOST_HALVINGS
        a, b = _across(piece) if halves else cuts[0]
        nx, ny = (a[1] - b[1]) / dist(a, b), (b[0] - a[0]) / dist(a, b)
        for way in (1, -1):
            half = nx * way, ny * way, (nx * a[0] + ny * a[1]) * way
            if any(half[0] * x + half[1] * y > half[2] + EPSILON for x, y in piece):
                part = list(dict.fromkeys(clip_polygon(piece, *half)))
                pending.append((part, list(_within(cuts, *half)), halvings + halves))


def _across(piece: Sequence[Point]) -> Segment:
    (x, y), (left, top, right, bottom) = _middle(piece), bounds(piece)
    return (x, y), (x, y + 1) if right - left > bottom - top else (x + 1, y)


def _within(cuts: Sequence[Segment], nx: float, ny: float, offset: float) -> Iterator[Segment]:
    for a, b in cuts:
        first, last = nx * a[0] + ny * a[1] - offset, nx * b[0] + ny * b[1] - offset
        if min(first, last) > -BESIDE / 10 and max(first, last) > BESIDE / 10:
            yield a, b
        elif max(first, last) > BESIDE / 10:
            crossing = between(a, b, first / (first - last))
            yield (a, crossing) if first > 0 else (crossing, b)


def _middle(piece: Sequence[Point]) -> Point:
    return sum(x for x, _ in piece) / len(piece), sum(y for _, y in piece) / len(piece)
