"""Plain walls as players get them: drawn afresh, so that a shut secret door leaves no seam."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import dist, floor, inf
from typing import Any, NamedTuple

from defilade.geometry.joining import joined
from defilade.geometry.kernel import GAP
from defilade.geometry.plane import Point, Segment, distance_to_segment
from defilade.players.known import settings
from defilade.rules.catalog import LABELS
from defilade.scene.model import Obstacle

Corners = dict[tuple[int, int], list[tuple[Point, Obstacle]]]


class _Traits(NamedTuple):
    """Walls are joined only if they are alike in these."""

    name: str | None = None
    bottom: float = 0.0
    top: float | None = None
    hardness: float | None = None
    hit_points: float | None = None
    overrides: tuple[tuple[str, str], ...] = ()
    storey: str | None = None


def is_disguised(obstacle: Obstacle) -> bool:
    return obstacle.secret and obstacle.kind == "door" and not obstacle.open


def is_plain(obstacle: Obstacle) -> bool:
    """Whether it is, or passes for, a wall that means the same however it is cut up."""
    if obstacle.filled or obstacle.opening or obstacle.one_way or obstacle.limited or obstacle.open:
        return False
    return obstacle.kind == ("door" if obstacle.secret else "wall") and not obstacle.is_pane


def redrawn(plain: Sequence[Obstacle]) -> list[dict[str, Any]]:
    """The fields, but for an id, of walls that stand just where these do."""
    groups: dict[_Traits, list[Segment]] = defaultdict(list)
    walls = [wall for wall in plain if not wall.secret]
    for wall in walls:
        groups[_traits(wall)] += pairwise(wall.points)
    for traits, points in _patches([door for door in plain if door.secret], walls):
        groups[traits] += pairwise(points)
    found: list[dict[str, Any]] = []
    for traits in sorted(groups, key=repr):
        given = {k: v for k, v in traits._asdict().items() if v != _Traits._field_defaults[k]}
        if traits.overrides:
            given["overrides"] = dict(traits.overrides)
        found += ({"points": line, **given} for line in joined(groups[traits]))
    return found


def _patches(
    doors: list[Obstacle], walls: Sequence[Obstacle]
) -> Iterator[tuple[_Traits, list[Point]]]:
    """Each door takes after the wall that it is set in, and closes up to its ends."""
    corners: Corners = defaultdict(list)
    for wall in walls if doors else ():
        for point in wall.points:
            corners[floor(point[0]), floor(point[1])].append((point, wall))
    for door in doors:
        points, beside = list(door.points), []
        for end in (0, -1):
            near = [(p, wall) for p, wall in _near(corners, points[end]) if _alongside(door, wall)]
            if near:
                points[end] = min((dist(point, points[end]), point) for point, _ in near)[1]
            beside += [wall for _, wall in near]
        like = min(beside, key=lambda wall: _unlikeness(points, door, wall), default=None)
        yield (
            _traits(like) if like else _Traits(None, door.bottom, door.top, storey=door.storey),
            points,
        )


def _near(corners: Corners, point: Point) -> list[tuple[Point, Obstacle]]:
    cells = product(*({floor(value - GAP), floor(value + GAP)} for value in point))
    found = (corner for x, y in cells for corner in corners.get((x, y), ()))
    return [(corner, wall) for corner, wall in found if dist(corner, point) <= GAP]


def _alongside(door: Obstacle, wall: Obstacle) -> bool:
    """A wall of the floor above or below is not the door's, if the door has a floor."""
    if door.storey != wall.storey:
        return False
    if not door.bottom and door.top is None:
        return True
    top = inf if wall.top is None else wall.top
    return wall.bottom <= door.bottom < top and (door.top is None or door.top <= top)


def _unlikeness(points: Sequence[Point], door: Obstacle, wall: Obstacle) -> tuple[Any, ...]:
    """Least for a wall in line with the door, and then for one of its height."""
    ends = (points[0], points[-1]), (points[-1], points[0])
    in_line = any(
        joint == near and distance_to_segment(joint, far, beyond) <= GAP
        for side in pairwise(wall.points)
        for joint, beyond in (side, side[::-1])
        for near, far in ends
    )
    return (
        not in_line,
        (wall.bottom, wall.top) != (door.bottom, door.top),
        abs(wall.bottom),
        repr(_traits(wall)),
    )


def _traits(wall: Obstacle) -> _Traits:
    grades = tuple(settings(wall.overrides, LABELS).items()) if wall.overrides else ()
    return _Traits(
        wall.name, wall.bottom, wall.top, wall.hardness, wall.hit_points, grades, wall.storey
    )
