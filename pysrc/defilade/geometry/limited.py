"""Limited faces: a line passes the first one that it crosses and stops at the second."""

from collections import defaultdict
from math import atan2, floor, hypot, remainder, tau

from defilade.geometry.kernel import (
    LIMITED,
    NOTHING,
    WHOLE,
    Face,
    Point3,
    Shapes,
    Span,
    in_half_plane,
    is_in_front,
    overlap,
)
from defilade.geometry.plane import EPSILON, Point

_SECTORS = 256


def seen_from(eye: Point3, shapes: Shapes) -> Shapes:
    """The shapes, with each limited face cut down to the parts that lie behind another."""
    if not shapes.have(LIMITED):
        return shapes
    kept = shapes.where(lambda body: not body.limited)
    fronts = [face for face in shapes.having(LIMITED).faces if not face.lets_through(eye[:2])]
    # Only faces in one direction can hide each other, and a forest has thousands.
    spread = {face: _sectors(eye[:2], face) for face in fronts}
    sectors: dict[int, set[Face]] = defaultdict(set)
    for face, own in spread.items():
        for sector in own:
            sectors[sector].add(face)
    for face, own in spread.items():
        spans = sorted(
            _behind(eye[:2], front, face)
            for front in set[Face]().union(*(sectors[sector] for sector in own))
            if front is not face and is_in_front(front, face, eye[2])
        )
        reached = 0.0
        for start, end in spans:
            if end - max(start, reached) > EPSILON:
                kept.faces.append(face.part(max(start, reached), end))
                reached = end
    return kept


def _sectors(eye: Point, face: Face) -> list[int]:
    first, second = (atan2(y - eye[1], x - eye[0]) for x, y in (face.a, face.b))
    ends = first, first + remainder(second - first, tau)
    low, high = (floor(angle / tau * _SECTORS) for angle in sorted(ends))
    return [sector % _SECTORS for sector in range(low, high + 1)]


def _behind(eye: Point, front: Face, face: Face) -> Span:
    a, b = front.a, front.b
    turn = (a[0] - eye[0]) * (b[1] - eye[1]) - (a[1] - eye[1]) * (b[0] - eye[0])
    if abs(turn) < EPSILON:
        return NOTHING
    if turn < 0:
        a, b = b, a
    span = WHOLE
    # The margin keeps a face from standing behind its own duplicate.
    for (x0, y0), (x1, y1), margin in ((eye, a, 0.0), (b, eye, 0.0), (b, a, EPSILON)):
        nx, ny = y0 - y1, x1 - x0
        offset = nx * x0 + ny * y0 + margin * hypot(nx, ny)
        span = overlap(span, in_half_plane(face.a, face.b, nx, ny, offset))
    return span
