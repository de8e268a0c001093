"""The terraces and floors of only some storeys, so that a question need not ask about them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from defilade.geometry.kernel import PolygonSet
from defilade.geometry.pieces import BESIDE
from defilade.geometry.plane import Point
from defilade.scene.model import Surface
from defilade.world.columns import Column, Levels

# With no more levels than this, it is quicker to ask about them all at once.
FEW_LEVELS = 4
_WIDENING = 4
# Along no likely side, so that a point on one is asked about on both its flanks.
_AROUND = [(x * BESIDE, y * BESIDE) for x, y in ((1, 0.37), (-0.37, 1), (-1, -0.37), (0.37, -1))]


class Band(NamedTuple):
    """The storeys from the level `bottom` to `top`, the ground, and any whose stairs open those.

    A bound is infinite if no storey lies beyond it. Its columns are as if the rest were not there.
    """

    bottom: float
    top: float
    plots: PolygonSet
    column_under: Callable[[tuple[int, ...]], Column]

    def column(self, point: Point) -> Column:
        return self.column_under(self.plots.over(point))

    def columns_round(self, point: Point) -> list[Column]:
        """The column at a point, or those on each side if it lies on an edge."""
        x, y = point
        if not self.plots.is_on_a_side(point, 2 * BESIDE):
            return [self.column(point)]
        return [self.column((x + dx, y + dy)) for dx, dy in _AROUND]


class Bands:
    """Makes the bands of one relief. `flights` has the storeys that each step opens, by its id."""

    def __init__(
        self,
        whole: Band,
        surfaces: Sequence[Surface],
        levels: Levels,
        flights: Mapping[str, Sequence[str | None]],
    ) -> None:
        self._whole, self._levels = whole, sorted(set(levels.values()))
        self._numbers: dict[float, list[int]] = {level: [] for level in self._levels}
        # By level, itself and the levels that stairs come up to it from.
        self._needs = {level: {level} for level in self._levels}
        for number, surface in enumerate(surfaces):
            self._numbers[levels[surface.storey]].append(number)
            for key in flights.get(surface.id, ()):
                self._needs[levels[key]].add(levels[surface.storey])
        self._plots: dict[float, PolygonSet] = {}
        self._made = {(0, len(self._levels) - 1): whole}

    def between(self, bottom: float, top: float) -> Band:
        """The band of the storeys from one level to another."""
        return self._band(bisect_left(self._levels, bottom), bisect_right(self._levels, top) - 1)

    def at(self, level: float) -> Band:
        """A band that has the storeys at one level."""
        return self._whole if len(self._levels) <= FEW_LEVELS else self.between(level, level)

    def widening(self, level: float) -> Iterator[Band]:
        """Ever wider bands round a level. The last has every storey."""
        if len(self._levels) > FEW_LEVELS:
            at, last, reach = bisect_left(self._levels, level), len(self._levels) - 1, 1
            # Above the ground, what lies below seldom matters.
            down = level < 0
            while reach < last:
                yield self._band(max(0, at - reach * down), min(last, at + reach))
                if not down and at + reach >= last:
                    break
                reach *= _WIDENING
        yield self._whole

    def _band(self, first: int, last: int) -> Band:
        if (first, last) not in self._made:
            own = self._levels[first : last + 1]
            needed = self._needs[0.0].union(*map(self._needs.__getitem__, own))
            self._made[first, last] = self._whole._replace(
                bottom=own[0] if first else -inf,
                top=own[-1] if last < len(self._levels) - 1 else inf,
                plots=self._whole.plots.joined([self._plots_at(level) for level in sorted(needed)]),
            )
        return self._made[first, last]

    def _plots_at(self, level: float) -> PolygonSet:
        if level not in self._plots:
            self._plots[level] = self._whole.plots.only(self._numbers[level])
        return self._plots[level]
