"""How far a dragged token would walk, going round walls."""

import time
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from defilade.editor.measuring import counted
from defilade.geometry.plane import EPSILON, Point
from defilade.rules.battlefield import Battlefield
from defilade.studies.spaces import lattice_for
from defilade.studies.stands import farthest_searched
from defilade.studies.walking import Reached, is_walkable, speed_of, walk
from defilade.world.distance import length_text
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
        self._reached: dict[Point, Reached] = {}

    def to(self, landing: Point, seconds: float = inf) -> Route:
        field, mover, start = self._field, self._mover, self._mover.center
        straight = counted(field, start, landing)
        if is_walkable(field, mover, start, landing):
            return self._route([start, landing], straight)
        lattice = lattice_for(field.grid, mover.size)
        cell = lattice.center(lattice.cell_at(landing))
        length = length_text(straight, field.grid)
        if straight <= self._farthest and is_walkable(field, mover, cell, landing):
            if not self._searched(cell, time.perf_counter() + seconds):
                return Route([start, landing], length, settled=False)
            if cell in self._reached:
                return self._round(self._reached[cell], landing)
        return Route([start, landing], length, "through a wall", distance=straight)

    def _searched(self, cell: Point, until: float) -> bool:
        while cell not in self._reached and (step := next(self._steps, False)) is not False:
            if isinstance(step, Reached):
                self._reached[step.center] = step
            elif time.perf_counter() > until:
                return False
        return True

    def _round(self, last: Reached, landing: Point) -> Route:
        field, mover, squares = self._field, self._mover, last.squares
        if field.grid.type == "gridless":
            squares += dist(last.before, landing) - dist(last.before, last.center)
        way = [landing, last.center]
        while (step := self._reached.get(way[-1])) and step.before != step.center:
            way.append(step.before)
        # Only the bends are drawn, for the steps between them may zigzag.
        bends = [landing]
        for here, onward in pairwise(way[1:]):
            if not is_walkable(field, mover, bends[-1], onward):
                bends.append(here)
        return self._route([mover.center, *reversed(bends)], squares * field.grid.distance)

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
