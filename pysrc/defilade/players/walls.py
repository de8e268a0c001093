"""Plain walls as players get them: drawn afresh, so that a shut secret door leaves no seam."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from defilade.geometry.joining import joined, through_forks
from defilade.geometry.plane import Segment
from defilade.players.known import settings
from defilade.scene.model import Obstacle


class _Traits(NamedTuple):
    """Walls are joined only if they are alike in these."""

    bottom: float = 0.0
    top: float | None = None
    hardness: float | None = None
    hit_points: float | None = None
    overrides: tuple[tuple[str, str], ...] = ()
    storey: str | None = None
    stops_light: bool = True


def is_wall(obstacle: Obstacle) -> bool:
    """Whether it is a wall that stops sight from either side and at any distance."""
    return obstacle.kind == "wall" and not (
        obstacle.one_way or obstacle.limited or obstacle.is_pane
    )


def is_plain(obstacle: Obstacle) -> bool:
    """Whether it is a wall that means the same however it is cut up."""
    return is_wall(obstacle) and not (obstacle.filled or obstacle.open or obstacle.opening)


def redrawn(plain: Sequence[Obstacle], games: Collection[str]) -> list[dict[str, Any]]:
    """The fields, but for an id, of walls that stand where these do."""
    groups: dict[_Traits, list[Segment]] = defaultdict(list)
    for wall in plain:
        groups[_traits(wall, games)] += pairwise(wall.points)
    found: list[dict[str, Any]] = []
    for traits in sorted(groups, key=repr):
        given = {k: v for k, v in traits._asdict().items() if v != _Traits._field_defaults[k]}
        if traits.overrides:
            given["overrides"] = dict(traits.overrides)
        found += ({"points": line, **given} for line in through_forks(joined(groups[traits])))
    return found


def _traits(wall: Obstacle, games: Collection[str]) -> _Traits:
    grades = tuple(settings(wall.overrides, games).items()) if wall.overrides else ()
    build = wall.bottom, wall.top, wall.hardness, wall.hit_points
    return _Traits(*build, grades, wall.storey, wall.stops_light is not False)
