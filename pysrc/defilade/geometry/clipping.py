"""Lines and polygons, cut off at the sides of a box."""

from collections.abc import Sequence
from itertools import pairwise

from defilade.geometry.kernel import clip_polygon
from defilade.geometry.plane import Box, Point, Segment, area_within, between

_PLACES = 4
_LEAST_AREA = 1e-4


def is_in(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def encloses(outer: Box, inner: Box) -> bool:
    return is_in(outer, inner[:2]) and is_in(outer, inner[2:])


def line_within(box: Box, line: Sequence[Point]) -> list[list[Point]]:
    """The pieces of a line that are in the box, each running the way that the line does."""
    pieces: list[list[Point]] = []
    for a, b in filter(None, (_segment_within(box, *side) for side in pairwise(line))):
        if pieces and pieces[-1][-1] == a:
            pieces[-1].append(b)
        else:
            pieces.append([a, b])
    return pieces


def polygon_within(box: Box, polygon: Sequence[Point]) -> list[Point]:
    """The part of a polygon that is in the box, with no trace of the corners that were beyond."""
    if all(is_in(box, point) for point in polygon):
        return list(polygon)
    left, top, right, bottom = box
    ring = list(polygon)
    for side in ((1, 0, left), (0, 1, top), (-1, 0, -right), (0, -1, -bottom)):
        ring = clip_polygon(ring, *side)
    ring = [point if point in polygon else _rounded(point) for point in ring]
    while len(ring) > 2 and (spare := _spare_corner(ring)) is not None:
        del ring[spare]
    if len(ring) < 3 or abs(area_within(ring)) < _LEAST_AREA:
        return []
    first = ring.index(min(ring))
    return ring[first:] + ring[:first]


def _segment_within(box: Box, a: Point, b: Point) -> Segment | None:
    start, end = 0.0, 1.0
    for axis in (0, 1):
        low, high, run = box[axis] - a[axis], box[axis + 2] - a[axis], b[axis] - a[axis]
        if run:
            enters, leaves = sorted((low / run, high / run))
            start, end = max(start, enters), min(end, leaves)
        elif not low <= 0 <= high:
            return None
    first = a if start == 0 else _rounded(between(a, b, start))
    last = b if end == 1 else _rounded(between(a, b, end))
    return (first, last) if start < end and first != last else None


def _spare_corner(ring: Sequence[Point]) -> int | None:
    """The place of one that is repeated, or on one level or upright line with its neighbors."""
    for at, after in enumerate(ring):
        before, corner = ring[at - 2], ring[at - 1]
        if corner == after or any(before[i] == corner[i] == after[i] for i in (0, 1)):
            return at - 1
    return None


def _rounded(point: Point) -> Point:
    return round(point[0], _PLACES) + 0.0, round(point[1], _PLACES) + 0.0
