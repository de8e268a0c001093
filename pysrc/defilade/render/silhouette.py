"""A creature's outline in each stance, as thick lines between its joints."""

from itertools import pairwise
from math import atan2, cos, dist, pi, sin
from typing import NamedTuple

from defilade.geometry.plane import Box, Point, between

_CAP_STEPS = 6


class Limb(NamedTuple):
    """All the points within `radius` of a segment. A head is one with no length."""

    start: Point
    end: Point
    radius: float


# Each pose is its head, and then chains of joints with their thickness. A joint is (across, up)
# on a card that is 1 wide round 0 and 1 high, and a thickness is a part of the standing height.
# The poses are wide, as in a fight, since the rules take a creature to fill its space.
_Pose = tuple[Point, list[tuple[float, list[Point]]]]
_STANDING: _Pose = (
    (0, 0.905),
    [
        (0.1, [(0, 0.69), (0, 0.5)]),
        (0.04, [(-0.45, 0.66), (-0.3, 0.58), (-0.11, 0.74), (0.11, 0.74), (0.3, 0.58)]),
        (0.04, [(0.3, 0.58), (0.45, 0.66)]),
        (0.052, [(-0.3, 0.05), (-0.21, 0.27), (-0.05, 0.46), (0.05, 0.46), (0.21, 0.27)]),
        (0.052, [(0.21, 0.27), (0.3, 0.05)]),
    ],
)
_CROUCHED: _Pose = (
    (0, 0.86),
    [
        (0.1, [(0, 0.56), (0, 0.32)]),
        (0.04, [(-0.45, 0.6), (-0.3, 0.5), (-0.11, 0.63), (0.11, 0.63), (0.3, 0.5), (0.45, 0.6)]),
        (0.052, [(-0.22, 0.08), (-0.31, 0.33), (0, 0.22), (0.31, 0.33), (0.22, 0.08)]),
    ],
)
_PRONE: _Pose = (
    (-0.33, 0.64),
    [
        (0.075, [(-0.17, 0.38), (0.06, 0.3)]),
        (0.036, [(-0.18, 0.4), (-0.27, 0.15), (-0.46, 0.15)]),
        (0.048, [(0.06, 0.24), (0.28, 0.2), (0.45, 0.26)]),
    ],
)
_POSES = {"standing": (_STANDING, 1.0), "crouched": (_CROUCHED, 2 / 3), "prone": (_PRONE, 1 / 4)}
_HEAD = 0.092


def limbs_of(stance: str, box: Box) -> list[Limb]:
    """A figure that fills a box of the picture, where y runs down. The head comes first."""
    (head, chains), part = _POSES[stance]
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    # A creature that is squeezed, or very tall for its space, has thinner limbs.
    girth = min(height / part, 2.6 * width)

    def placed(joint: Point) -> Point:
        return (left + right) / 2 + joint[0] * width, bottom - joint[1] * height

    limbs = [Limb(placed(head), placed(head), _HEAD * girth)]
    for thickness, joints in chains:
        points = [placed(joint) for joint in joints]
        limbs += [Limb(a, b, thickness * girth) for a, b in pairwise(points)]
    return limbs


def looking_out(head: Limb, at: Point) -> list[Limb]:
    """The head moved to a place, with a neck and shoulder that lead back toward the body."""
    away = dist(at, head.start)
    below = head.start[0], head.start[1] + 2 * head.radius
    toward = between(at, below, min(1.0, 3 * head.radius / max(away, head.radius)))
    shoulder = between(at, toward, 0.6)
    return [Limb(at, at, head.radius), Limb(shoulder, toward, head.radius * 0.85)]


def outline(limb: Limb) -> list[Point]:
    (x0, y0), (x1, y1), radius = limb
    along = atan2(y1 - y0, x1 - x0)
    return [
        (x + radius * cos(angle), y + radius * sin(angle))
        for x, y, first in ((x1, y1, along - pi / 2), (x0, y0, along + pi / 2))
        for angle in (first + pi * step / _CAP_STEPS for step in range(_CAP_STEPS + 1))
    ]


def spots_on(limbs: list[Limb]) -> list[Point]:
    """Points that are spread over a figure, to tell how much of it shows."""
    return [between(limb.start, limb.end, part) for limb in limbs for part in (0.1, 0.5, 0.9)]
