"""Points, segments and polygons in plan."""

from collections.abc import Sequence
from math import cos, pi, sin, sqrt

Point = tuple[float, float]
Point3 = tuple[float, float, float]
Line = tuple[Point3, Point3]
Box = tuple[float, float, float, float]
# A stretch of a segment, as two parts: 0 is its start and 1 its end.
Span = tuple[float, float]

WHOLE = (0.0, 1.0)
NOTHING = (1.0, 0.0)
# Far above rounding error at the largest allowed coordinate, far below anything drawn.
EPSILON = 1e-9


def norm(dx: float, dy: float) -> float:
    # Python's `hypot` and C's round differently, and both must give the same answers.
    return sqrt(dx * dx + dy * dy)


def apart(a: Point, b: Point) -> float:
    return norm(b[0] - a[0], b[1] - a[1])


def is_same(a: Point, b: Point) -> bool:
    return a[0] == b[0] and a[1] == b[1]


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = (point[0] - a[0]) * dx + (point[1] - a[1]) * dy
    if along <= 0:
        return a
    squared = dx * dx + dy * dy
    return b if along >= squared else between(a, b, along / squared)


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    x, y = point[0] - a[0], point[1] - a[1]
    dx, dy = b[0] - a[0], b[1] - a[1]
    along, squared = x * dx + y * dy, dx * dx + dy * dy
    if along <= 0:
        return norm(x, y)
    if along >= squared:
        return apart(b, point)
    return abs(x * dy - y * dx) / sqrt(squared)


def meeting(start: Point, end: Point, a: Point, b: Point) -> Span | None:
    """The first and last part of start-end that touches a-b. They differ if collinear."""
    span = touching(start, end, a, b)
    if span[0] == 1 and span[1] == 0:
        return None
    return span


def touching(start: Point, end: Point, a: Point, b: Point) -> Span:
    """As `meeting`, but NOTHING for none."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    length = sqrt(dx * dx + dy * dy)
    if length < EPSILON:
        if distance_to_segment(start, a, b) <= EPSILON:
            return WHOLE
        return NOTHING
    side_a = (dx * (a[1] - y) - dy * (a[0] - x)) / length
    side_b = (dx * (b[1] - y) - dy * (b[0] - x)) / length
    if (side_a > EPSILON and side_b > EPSILON) or (side_a < -EPSILON and side_b < -EPSILON):
        return NOTHING
    along_a = (dx * (a[0] - x) + dy * (a[1] - y)) / length
    along_b = (dx * (b[0] - x) + dy * (b[1] - y)) / length
    if abs(side_a) <= EPSILON and abs(side_b) <= EPSILON:
        first, last = min(along_a, along_b), max(along_a, along_b)
    else:
        part = min(1.0, max(0.0, side_a / (side_a - side_b)))
        first = last = along_a + (along_b - along_a) * part
    if last < -EPSILON or first > length + EPSILON:
        return NOTHING
    return min(1.0, max(0.0, first / length)), max(0.0, min(1.0, last / length))


def overlap(first: Span, second: Span) -> Span:
    return max(first[0], second[0]), min(first[1], second[1])


def in_half_plane(a: Point, b: Point, nx: float, ny: float, offset: float) -> Span:
    """Where `nx * x + ny * y > offset`."""
    return above_zero(nx * a[0] + ny * a[1] - offset, nx * b[0] + ny * b[1] - offset)


def above_zero(first: float, last: float) -> Span:
    """Where a value is positive that changes evenly from `first` to `last`."""
    if first > 0 and last > 0:
        return WHOLE
    if first <= 0 and last <= 0:
        return NOTHING
    part = first / (first - last)
    if first > 0:
        return 0.0, part
    return part, 1.0


def contains(polygon: Sequence[Point], point: Point) -> bool:
    """Even-odd test in which the outline counts as inside."""
    if not polygon:
        return False
    x, y = point
    inside = False
    a: Point = polygon[-1]
    b: Point
    for b in polygon:
        if distance_to_segment(point, a, b) <= EPSILON:
            return True
        if (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]):
            inside = not inside
        a = b
    return inside


def clip_polygon(polygon: Sequence[Point], nx: float, ny: float, offset: float) -> list[Point]:
    """The part of a polygon where `nx * x + ny * y >= offset`."""
    kept: list[Point] = []
    count = len(polygon)
    for i in range(count):
        a: Point = polygon[i]
        b: Point = polygon[i + 1 if i + 1 < count else 0]
        depth_a = nx * a[0] + ny * a[1] - offset
        depth_b = nx * b[0] + ny * b[1] - offset
        if depth_a >= 0:
            kept.append(polygon[i])
        if (depth_a >= 0) != (depth_b >= 0):
            kept.append(between(a, b, depth_a / (depth_a - depth_b)))
    return kept


def bounds(points: Sequence[Point], margin: float = 0.0) -> Box:
    point: Point = points[0]
    left, top = point
    right, bottom = point
    for point in points:
        left, right = min(left, point[0]), max(right, point[0])
        top, bottom = min(top, point[1]), max(bottom, point[1])
    return left - margin, top - margin, right + margin, bottom + margin


def boxes_meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def meets_any(box: Box, others: Sequence[Box]) -> bool:
    for other in others:
        if boxes_meet(box, other):
            return True
    return False


def box_holds(box: Box, point: Point) -> bool:
    return box[0] < point[0] < box[2] and box[1] < point[1] < box[3]


def ring(center: Point, radius: float, count: int, first_angle: float = 0.0) -> list[Point]:
    points = []
    for i in range(count):
        angle = first_angle + 2 * pi * i / count
        points.append((center[0] + radius * cos(angle), center[1] + radius * sin(angle)))
    return points
