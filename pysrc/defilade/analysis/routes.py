"""The way that a creature would take from where it stands to another place."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import dist, floor
from typing import NamedTuple

from defilade.analysis.foes import Foes
from defilade.analysis.spaces import lattice_for
from defilade.analysis.steps import Place, Walker, is_clear_at
from defilade.analysis.walking import Reached, diagonals_alternate, speed_of, walk
from defilade.geometry.kernel import HEIGHT_GAP
from defilade.geometry.plane import EPSILON, Point
from defilade.rules.context import Context
from defilade.slices import ENDLESS, Slice
from defilade.world.figures import Figure
from defilade.world.relief import CLIMB

# In squares. A far end is worth a longer search than a near one, up to this.
_LONGEST_WAY = 30
_NEAREST_WITHIN = 12, 20


class Route(NamedTuple):
    """`bends` run from the start to the end. `length` is in the scene's units."""

    bends: list[Place]
    length: float
    odd_diagonals: bool = False


def straight_route(context: Context, start: Place, end: Place, odd_diagonals: bool) -> Route:
    """Whatever is in its way. After `odd_diagonals`, its first diagonal counts double."""
    (x, y), (to_x, to_y) = start[0], end[0]
    diagonals = floor(min(abs(to_x - x), abs(to_y - y)) + EPSILON)
    has_odd_number = diagonals_alternate(context) and diagonals % 2 == 1
    extra = context.grid.from_squares(1) if odd_diagonals and has_odd_number else 0
    length = context.distance_between(start[0], end[0]) + extra
    return Route([start, end], length, odd_diagonals != has_odd_number)


def farthest_searched(context: Context, mover: Figure) -> float:
    """For a way round, or for a place with a shot. It is in the scene's units."""
    least, most = (context.grid.from_squares(squares) for squares in _NEAREST_WITHIN)
    return min(most, max(least, 2 * speed_of(context, mover)))


class RouteFinder:
    """One search serves many ends, and goes on only while a wall is in the straight way."""

    def __init__(
        self, context: Context, mover: Figure, foes: Foes | None = None, odd_diagonals: bool = False
    ) -> None:
        self._context, self._mover, self._foes = context, mover, foes
        self._odd_diagonals = odd_diagonals
        self._start = mover.center, mover.storey
        self._least_searched = context.grid.to_squares(farthest_searched(context, mover))
        self._steps = walk(context, mover, _LONGEST_WAY, foes, odd_diagonals)
        # In squares: all that is nearer than this has been reached.
        self._searched_to = 0.0
        self._reached: dict[Place, Reached] = {}
        self._arrives = Walker(context, mover).arrives
        # Whether the last search ran out of time, so that a way round may yet be found.
        self.unfinished = False

    def to(self, end: Place, time: Slice = ENDLESS) -> Route | None:
        """The shortest walk there, within twice its speed or 1.5 times the straight way."""
        self.unfinished = False
        if straight := self.straight_to(end):
            return straight
        squares = self.straight_length(end[0]) / self._context.grid.distance
        most = min(_LONGEST_WAY, max(self._least_searched, 1.5 * squares))
        lattice = lattice_for(self._context.grid, self._mover.size)
        cell = lattice.center(lattice.cell_at(end[0])), end[1]
        if squares <= most and self._leads(cell, end):
            self.unfinished = not time.run(self._search(cell, most))
            if (last := self._reached.get(cell)) and last.squares <= most + EPSILON:
                return self._round(last, end)
        if self.unfinished or self._mover.size <= 1:
            return None
        squeezing = self._squeezing.to(end, time)
        self.unfinished = self._squeezing.unfinished
        return squeezing

    @cached_property
    def _squeezing(self) -> "RouteFinder":
        """A large creature's steps run along the grid's lines, and so miss a narrow doorway."""
        assert self._mover.token
        context = self._context
        small = context.world.figure_of(self._mover.token.model_copy(update={"size": 1.0}))
        return RouteFinder(context, small, self._foes and Foes(context, small), self._odd_diagonals)

    def straight_to(self, end: Place) -> Route | None:
        return self.straight_through(end) if self._leads(self._start, end) else None

    def straight_through(self, end: Place) -> Route:
        return straight_route(self._context, self._start, end, self._odd_diagonals)

    def straight_length(self, end: Point) -> float:
        return self._context.distance_between(self._mover.center, end)

    def rise_to(self, end: Place) -> float:
        """In feet."""
        return self._context.world.moved(self._mover, *end).feet - self._mover.feet

    def is_a_climb_or_drop(self, end: Place) -> bool:
        """Whether only a height lies between: the way is clear at the level of the higher end."""
        context = self._context
        ends = self._mover, context.world.moved(self._mover, *end)
        low, high = sorted(ends, key=lambda figure: figure.feet)
        is_roofed = context.terrain.relief.under(high.storey, low.center) != low.storey
        if high.feet - low.feet <= CLIMB or is_roofed:
            return False
        return is_clear_at(context, high.feet, high.center, low.center)

    def foe_in_the_way(self, end: Place) -> Figure | None:
        """On the straight way, if nothing else is."""
        foe = self._foes and self._foes.between(self._start, end)
        return foe if foe and self._is_open(self._start, end) else None

    def _leads(self, start: Place, end: Place) -> bool:
        return self._is_open(start, end) and not (self._foes and self._foes.between(start, end))

    def _is_open(self, start: Place, end: Place) -> bool:
        """The top step and the floor that it leads to are one place."""
        arrived = start if start[0] == end[0] else self._arrives(start, end[0])
        if arrived is None or arrived == end:
            return arrived is not None
        surface = self._context.terrain.relief.surface
        return abs(surface(end[1], end[0]) - surface(arrived[1], arrived[0])) < HEIGHT_GAP

    def _search(self, cell: Place, most: float) -> Iterator[None]:
        """Go on from where the last search stopped, until the cell is reached or out of reach."""
        while cell not in self._reached and self._searched_to <= most + EPSILON:
            step = next(self._steps, False)
            if step is False:
                break
            if isinstance(step, Reached):
                place, self._searched_to = (step.center, step.storey), step.squares
                self._reached[place] = step
                if step.center == cell[0] and self._leads(place, cell):
                    self._reached.setdefault(cell, step)
            else:
                yield

    def _round(self, last: Reached, end: Place) -> Route:
        context, squares = self._context, last.squares
        if context.grid.type == "gridless":
            squares += dist(last.before[0], end[0]) - dist(last.before[0], last.center)
        way = [(end[0], last.storey), (last.center, last.storey)]
        while (step := self._reached.get(way[-1])) and step.before != way[-1]:
            way.append(step.before)
        # Only the bends are kept, for the steps between them may zigzag.
        bends = way[:1]
        for here, onward in pairwise(way[1:]):
            if not self._leads(bends[-1], onward):
                bends.append(here)
        length = context.grid.from_squares(squares)
        return Route([self._start, *reversed(bends)], length, last.odd_diagonals)
