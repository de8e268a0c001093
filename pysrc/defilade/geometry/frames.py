"""Boxes and ovals at any angle, and reading one back from its outline."""

from collections.abc import Sequence
from math import dist, hypot
from typing import NamedTuple

from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point

_BOX: Sequence[Point] = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_OVAL = ring((0, 0), 1, 12)
# In squares. Stored points are rounded, and a link's more so.
_SLACK = 0.02
_THINNEST = 0.01


class Frame(NamedTuple):
    """`along` and `across` lead from the center to the middles of an end and of a side."""

    center: Point
    along: Point
    across: Point

    def at(self, u: float, v: float) -> Point:
        """The place that is these parts of `along` and `across` from the center."""
        (x, y), (ax, ay), (bx, by) = self
        return x + u * ax + v * bx, y + u * ay + v * by

    def parts_to(self, point: Point) -> Point:
        """The reverse of `at`."""
        (x, y), (ax, ay), (bx, by) = self
        dx, dy = point[0] - x, point[1] - y
        return (dx * by - dy * bx) / self.spread, (ax * dy - ay * dx) / self.spread

    @property
    def spread(self) -> float:
        """A quarter of its box's area. It is negative if the frame is mirrored."""
        return self.along[0] * self.across[1] - self.along[1] * self.across[0]

    @property
    def is_thin(self) -> bool:
        """Whether it is too near to a line or a point to hold anything."""
        return abs(self.spread) <= _THINNEST * max(hypot(*self.along), hypot(*self.across))

    def outline(self, oval: bool = False) -> list[Point]:
        return [self.at(u, v) for u, v in (_OVAL if oval else _BOX)]


def frame_of(points: Sequence[Point], oval: bool = False) -> Frame | None:
    """The frame whose `outline` these points are, if there is one."""
    if len(points) != len(_OVAL if oval else _BOX):
        return None
    if oval:
        along, across = _half(points[6], points[0]), _half(points[9], points[3])
    else:
        along, across = _half(points[0], points[1]), _half(points[0], points[3])
    (x, y), (dx, dy) = points[0], _half(points[0], points[len(points) // 2])
    frame = Frame((x + dx, y + dy), along, across)
    if frame.is_thin or max(map(dist, points, frame.outline(oval))) > _SLACK:
        return None
    return frame


def _half(start: Point, end: Point) -> Point:
    return (end[0] - start[0]) / 2, (end[1] - start[1]) / 2
