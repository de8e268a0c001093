"""Where a line ends, and whether another goes on from there."""

from collections.abc import Sequence
from math import atan2, dist, pi, radians

from defilade.geometry.plane import Point, Segment
from defilade.scene.model import Obstacle

# A wall this close to a door's line is the one that it is in. So small a gap is sealed.
IN_LINE = 0.015
# A wall that bends by less than this runs on, as a round one does. A sharper bend is a corner.
_GENTLE = radians(35)


def points_toward(wall: Obstacle, point: Point) -> list[Point]:
    """Its points, with the end that is nearer that one last."""
    ends_there = dist(wall.points[-1], point) <= dist(wall.points[0], point)
    return list(wall.points if ends_there else reversed(wall.points))


def ends_at(piece: Obstacle, point: Point) -> bool:
    """Whether just one of its ends is there."""
    return sum(dist(piece.points[i], point) <= IN_LINE for i in (0, -1)) == 1


def runs_on(points: Sequence[Point], piece: Obstacle) -> bool:
    """Whether it has an end at the last of these points, and goes on the same way."""
    line = piece.points
    ends = [(line[0], line[1]), (line[-1], line[-2])]
    return line[0] != line[-1] and onward(points[-2], points[-1], ends) is not None


def onward(a: Point, b: Point, sides: Sequence[Segment]) -> Point | None:
    """The far end of the side that goes on from a-b, if one does."""
    bends = [(abs(turn(a, b, c, d)), d) for c, d in sides if dist(b, c) <= IN_LINE and c != d]
    bend, point = min(bends, default=(pi, b))
    return point if bend < _GENTLE else None


def turn(a: Point, b: Point, c: Point, d: Point) -> float:
    """The angle from the heading a-b to the heading c-d."""
    ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    return atan2(ux * vy - uy * vx, ux * vx + uy * vy)
