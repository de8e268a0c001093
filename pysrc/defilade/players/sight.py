"""The ground that a team has in view: in a member's sight, and not too dark."""

import time
from collections.abc import Iterator
from itertools import pairwise
from math import dist, inf

from defilade.geometry.kernel import Corners, gap_to, ring
from defilade.geometry.plane import Point, between, contains
from defilade.rules.battlefield import Battlefield
from defilade.rules.sightlines import lit_ground, lit_radii, sightlines
from defilade.scene.model import Obstacle
from defilade.world.figures import Figure

# Of a circle's 32 sides. The four that cut most off a wide polygon come first.
_NORMALS = [*ring((0, 0), 1, 4), *ring((0, 0), 1, 32)]
# A party of this size never waits for its fog.
_AT_ONCE = 32
_MOST_LAMPS = 120
_BEFORE_A_DOOR = 0.03
_ALONG_A_DOOR = (0.05, 0.25, 0.5, 0.75, 0.95)


class TeamSight:
    """In one storey's view. `seen` and `lit` fill up as it works. By day, `lit` is None."""

    def __init__(self, field: Battlefield, team: str, storey: str | None) -> None:
        members = field.watchers(team)
        self.center = members[0].center if members else (0, 0)
        self.seen: list[Corners] = []
        self.lit: list[Corners] | None = [] if field.scene.ambient == "dark" and members else None
        self.progress = 0.0
        self._steps = self._look(field, members, storey)

    def work(self, until: float = inf) -> bool:
        """Whether it is done by that time."""
        for part in self._steps:
            self.progress = part
            if time.perf_counter() > until:
                return False
        self.progress = 1
        return True

    def _look(
        self, field: Battlefield, members: list[Figure], storey: str | None
    ) -> Iterator[float]:
        if self.lit is not None:
            crowd = [member.space for member in members]
            lamps = sorted(field.world.lamps, key=lambda lamp: gap_to(crowd, lamp.at[:2]))
            self.lit += [
                _within(lit_ground(field, n, storey), n.at[:2], lit_radii(field, n, storey)[0])
                for n in lamps[:_MOST_LAMPS]
            ]
        for i, member in enumerate(members):
            if i >= _AT_ONCE:
                yield i / len(members)
            for view in sightlines(field, member, True, storey=storey).seen:
                self.seen.append(view)
                if self.lit is not None:
                    self.lit.append(_within(view, member.center, _in_the_dark(field, member)))

    def shows(self, point: Point) -> bool:
        return self.work() and all(
            any(contains(list(polygon), point) for polygon in polygons)
            for polygons in (self.seen, self.lit)
            if polygons is not None
        )

    def shows_door(self, door: Obstacle) -> bool:
        return any(map(self.shows, _before(door)))


def _before(door: Obstacle) -> Iterator[Point]:
    """Points just off both its faces, since sight ends on the door itself."""
    for a, b in pairwise(door.points):
        if length := dist(a, b):
            dx, dy = (b[1] - a[1]) / length, (a[0] - b[0]) / length
            for x, y in (between(a, b, part) for part in _ALONG_A_DOOR):
                for away in (-_BEFORE_A_DOOR, _BEFORE_A_DOOR):
                    yield x + dx * away, y + dy * away


def _in_the_dark(field: Battlefield, figure: Figure) -> float:
    """How many squares from its center it perceives. Anyone can feel at arm's length."""
    senses = figure.token.senses if figure.token else None
    reach = max(senses.darkvision, senses.blindsight) / field.grid.distance if senses else 0
    return figure.size / 2 + max(1, reach)


def _within(polygon: Corners, center: Point, radius: float) -> Corners:
    return polygon.clipped([(x, y, x * center[0] + y * center[1] - radius) for x, y in _NORMALS])
