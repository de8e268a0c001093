"""Plain walls as players get them: drawn afresh, so that a shut secret door leaves no seam."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from defilade.geometry.joining import joined, through_forks
from defilade.geometry.plane import Point, Segment
from defilade.players.known import settings
from defilade.scene.model import Obstacle

Fields = dict[str, Any]
# A new wall, after what it is sorted by.
_Line = tuple[tuple[str, list[Point]], Fields]


class _Traits(NamedTuple):
    """Walls are joined only if they are alike in these."""

    bottom: float = 0.0
    top: float | None = None
    hardness: float | None = None
    hit_points: float | None = None
    overrides: tuple[tuple[str, str], ...] = ()
    storey: str | None = None
    stops_light: bool = True


@dataclass(eq=False)
class _Cluster:
    walls: list[Obstacle]
    lines: list[_Line]


def is_wall(obstacle: Obstacle) -> bool:
    """Whether it is a wall that stops sight from either side and at any distance."""
    return obstacle.kind == "wall" and not (
        obstacle.one_way or obstacle.limited or obstacle.is_pane
    )


def is_plain(obstacle: Obstacle) -> bool:
    """Whether it is a wall that means the same however it is cut up."""
    return is_wall(obstacle) and not (obstacle.filled or obstacle.open or obstacle.opening)


def redrawn(plain: Iterable[Obstacle], games: Collection[str]) -> list[Fields]:
    """The fields, but for an id, of walls that stand where these do."""
    return _in_order(_lines(plain, games))


class Redrawer:
    """Gives `redrawn` of walls that do not overlap, and draws again only those near a change.

    Such walls are joined only at their corners, so each cluster that hangs together stands alone.
    """

    def __init__(self) -> None:
        # By identity.
        self._walls: dict[int, Obstacle] = {}
        self._at: dict[Point, _Cluster] = {}
        self._clusters: set[_Cluster] = set()

    def __call__(self, plain: Iterable[Obstacle], games: Collection[str]) -> list[Fields]:
        old, new = self._walls, {id(wall): wall for wall in plain}
        came, went = ([a[key] for key in a.keys() - b.keys()] for a, b in ((new, old), (old, new)))
        corners = (point for wall in (*came, *went) for point in wall.points)
        stale = {self._at[point] for point in corners if point in self._at}
        loose = [wall for cluster in stale for wall in cluster.walls]
        for point in {point for wall in loose for point in wall.points}:
            del self._at[point]
        self._walls, self._clusters = new, self._clusters - stale
        for walls in _clusters([*came, *(wall for wall in loose if id(wall) in new)]):
            self._clusters.add(cluster := _Cluster(walls, list(_lines(walls, games))))
            self._at |= {point: cluster for wall in walls for point in wall.points}
        return _in_order(line for cluster in self._clusters for line in cluster.lines)


def _clusters(walls: Iterable[Obstacle]) -> Iterator[list[Obstacle]]:
    """The walls, in groups that share no corner."""
    meeting: dict[Point, list[Obstacle]] = defaultdict(list)
    for wall in walls:
        for point in wall.points:
            meeting[point].append(wall)
    while meeting:
        waiting, found = meeting.popitem()[1], dict[int, Obstacle]()
        while waiting:
            if id(wall := waiting.pop()) not in found:
                found[id(wall)] = wall
                waiting += (other for point in wall.points for other in meeting.pop(point, ()))
        yield list(found.values())


def _lines(plain: Iterable[Obstacle], games: Collection[str]) -> Iterator[_Line]:
    groups: dict[_Traits, list[Segment]] = defaultdict(list)
    for wall in plain:
        groups[_traits(wall, games)] += pairwise(wall.points)
    for traits, sides in groups.items():
        given = {k: v for k, v in traits._asdict().items() if v != _Traits._field_defaults[k]}
        if traits.overrides:
            given["overrides"] = dict(traits.overrides)
        name = repr(traits)
        yield from (((name, p), {"points": p, **given}) for p in through_forks(joined(sides)))


def _in_order(lines: Iterable[_Line]) -> list[Fields]:
    return [fields for _, fields in sorted(lines, key=itemgetter(0))]


def _traits(wall: Obstacle, games: Collection[str]) -> _Traits:
    grades = tuple(settings(wall.overrides, games).items()) if wall.overrides else ()
    build = wall.bottom, wall.top, wall.hardness, wall.hit_points
    return _Traits(*build, grades, wall.storey, wall.stops_light is not False)
