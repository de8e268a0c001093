"""How far a dragged token would walk, going round walls."""

import time
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from defilade.editor.measuring import counted
from defilade.geometry.kernel import HEIGHT_GAP, LOW
from defilade.geometry.plane import EPSILON, Point
from defilade.rules.battlefield import Battlefield
from defilade.studies.spaces import lattice_for
from defilade.studies.stands import farthest_searched
from defilade.studies.steps import Place, Walker
from defilade.studies.walking import Reached, speed_of, walk
from defilade.world.distance import feet_text, length_text
from defilade.world.figures import Figure


class Route(NamedTuple):
    """`trouble` follows the length. Unless `settled`, a way round may yet be found."""

    points: list[Point]
    length: str
    trouble: str = ""
    settled: bool = True
    distance: float = 0

    @property
    def words(self) -> str:
        return f"{self.length}, {self.trouble}" if self.trouble else self.length


class Stride:
    """One search serves a whole drag, and goes on only while a wall is in the straight way."""

    def __init__(self, field: Battlefield, mover: Figure, walked: float = 0) -> None:
        self._field, self._mover, self._walked = field, mover, walked
        self._farthest = farthest_searched(field, mover)
        self._steps = walk(field, mover, self._farthest / field.grid.distance)
        self._reached: dict[Place, Reached] = {}
        self._arrives = Walker(field, mover).arrives

    def to(self, landing: Point, storey: str | None, seconds: float = inf) -> Route:
        field, mover, start = self._field, self._mover, self._mover.center
        straight = counted(field, start, landing)
        if self._leads((start, mover.storey), (landing, storey)):
            return self._route([start, landing], straight)
        lattice = lattice_for(field.grid, mover.size)
        cell = lattice.center(lattice.cell_at(landing)), storey
        length = length_text(straight, field.grid)
        if straight <= self._farthest and self._leads(cell, (landing, storey)):
            if not self._searched(cell, time.perf_counter() + seconds):
                return Route([start, landing], length, settled=False)
            if cell in self._reached:
                return self._round(self._reached[cell], landing)
        return Route([start, landing], length, self._obstacle(landing, storey), distance=straight)

    def _leads(self, start: Place, end: Place) -> bool:
        """The top step and the floor that it leads to are one place."""
        arrived = start if start[0] == end[0] else self._arrives(start, end[0])
        return arrived is not None and (
            arrived == end or abs(self._rise(arrived, end)) < HEIGHT_GAP
        )

    def _rise(self, start: Place, end: Place) -> float:
        surface = self._field.terrain.relief.surface
        return surface(end[1], end[0]) - surface(start[1], start[0])

    def _obstacle(self, landing: Point, storey: str | None) -> str:
        field, mover = self._field, self._mover
        rise = field.world.moved(mover, landing, storey).feet - mover.feet
        if abs(rise) <= LOW:
            return "through a wall"
        return f"with a {'climb' if rise > 0 else 'drop'} of {feet_text(abs(rise), field.grid)}"

    def _searched(self, cell: Place, until: float) -> bool:
        while cell not in self._reached and (step := next(self._steps, False)) is not False:
            if isinstance(step, Reached):
                place = step.center, step.storey
                self._reached[place] = step
                if step.center == cell[0] and self._leads(place, cell):
                    self._reached.setdefault(cell, step)
            elif time.perf_counter() > until:
                return False
        return True

    def _round(self, last: Reached, landing: Point) -> Route:
        field, squares = self._field, last.squares
        if field.grid.type == "gridless":
            squares += dist(last.before[0], landing) - dist(last.before[0], last.center)
        way = [(landing, last.storey), (last.center, last.storey)]
        while (step := self._reached.get(way[-1])) and step.before != way[-1]:
            way.append(step.before)
        # Only the bends are drawn, for the steps between them may zigzag.
        bends = way[:1]
        for here, onward in pairwise(way[1:]):
            if not self._leads(bends[-1], onward):
                bends.append(here)
        points = [self._mover.center, *(point for point, _ in reversed(bends))]
        return self._route(points, squares * field.grid.distance)

    def _route(self, points: list[Point], length: float) -> Route:
        grid, speed = self._field.grid, speed_of(self._field, self._mover)
        total, words = (
            self._walked + length,
            length_text(length, grid) + " round" * (len(points) > 2),
        )
        if self._walked and length:
            words += f" ({length_text(total, grid)} this turn)"
        beyond = f"beyond its speed of {length_text(speed, grid)}"
        return Route(
            points, words, beyond if length and total > speed + EPSILON else "", True, length
        )
