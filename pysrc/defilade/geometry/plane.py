"""Points, segments and polygons in plan: the kernel's, and a few that need no speed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from defilade.geometry.kernel import (
    EPSILON,
    Box,
    Point,
    between,
    bounds,
    clip_polygon,
    contains,
    distance_to_segment,
    meeting,
    nearest_on_segment,
)

__all__ = [
    "EPSILON",
    "Box",
    "Point",
    "Segment",
    "area_within",
    "between",
    "bounds",
    "clip_polygon",
    "contains",
    "distance_between",
    "distance_to_segment",
    "edges",
    "meeting",
    "middle_of",
    "nearest_on_segment",
    "taut_length",
]

Segment = tuple[Point, Point]


def distance_between(a: Point, b: Point, c: Point, d: Point) -> float:
    if meeting(a, b, c, d):
        return 0.0
    return min(
        distance_to_segment(a, c, d),
        distance_to_segment(b, c, d),
        distance_to_segment(c, a, b),
        distance_to_segment(d, a, b),
    )


def edges(polygon: Sequence[Point]) -> Iterator[Segment]:
    """Every side, the closing one included."""
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def taut_length(profile: Sequence[Point]) -> float:
    """The length of a string drawn tight over some heights, from the first to the last."""
    hull: list[Point] = []
    for x, y in profile:
        while len(hull) > 1:
            (ax, ay), (bx, by) = hull[-2:]
            if (bx - ax) * (y - ay) < (by - ay) * (x - ax):
                break
            hull.pop()
        hull.append((x, y))
    return sum(dist(a, b) for a, b in pairwise(hull))


def area_within(ring: Sequence[Point]) -> float:
    """It is negative if the ring runs against the clock."""
    return sum(ax * by - ay * bx for (ax, ay), (bx, by) in edges(ring)) / 2


def middle_of(points: Sequence[Point]) -> Point:
    left, top, right, bottom = bounds(points)
    return (left + right) / 2, (top + bottom) / 2
