"""Which stretch of a segment lies in a shape. A span is a pair of parts, 0 at `a` and 1 at `b`."""

from math import dist, sqrt

from defilade.geometry.kernel import NOTHING, WHOLE, Span, in_half_plane, overlap
from defilade.geometry.plane import EPSILON, Box, Point


def in_box(a: Point, b: Point, box: Box) -> Span:
    left, top, right, bottom = box
    across = overlap(in_half_plane(a, b, 1, 0, left), in_half_plane(a, b, -1, 0, -right))
    down = overlap(in_half_plane(a, b, 0, 1, top), in_half_plane(a, b, 0, -1, -bottom))
    start, end = overlap(across, down)
    # A segment that was cut off at the box's edge is outside it, however the cut was rounded.
    return (start, end) if (end - start) * dist(a, b) > EPSILON else NOTHING


def in_disc(a: Point, b: Point, center: Point, radius: float) -> Span:
    dx, dy = b[0] - a[0], b[1] - a[1]
    cx, cy = center[0] - a[0], center[1] - a[1]
    squared = dx * dx + dy * dy
    spare = radius * radius * squared - (cx * dy - cy * dx) ** 2
    if spare <= 0:
        return NOTHING
    middle, half = (cx * dx + cy * dy) / squared, sqrt(spare) / squared
    return overlap(WHOLE, (middle - half, middle + half))
