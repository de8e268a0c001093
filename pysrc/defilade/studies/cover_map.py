"""The cover that a creature would have in each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

from defilade.geometry.grids import Lattice
from defilade.geometry.plane import Box, Point
from defilade.rules.battlefield import Battlefield
from defilade.rules.shot import take_shot
from defilade.scene.model import Token
from defilade.studies.spaces import lattice_for, shares_space
from defilade.world.figures import Figure, figure_of


class Cell(NamedTuple):
    center: Point
    rank: int


def cover_map(field: Battlefield, watchers: Sequence[Figure], box: Box) -> Iterator[Cell | None]:
    """The worst cover from any watcher of a standing creature of size 1, nearest cells first.

    A cell is in the box if its center is. Those that a watcher stands on are left out.
    """
    attack = field.table.attack({})
    # No real token has an empty id, so no stats and no pair belong to this one.
    creature = figure_of(Token.model_construct(id="", x=0.0, y=0.0), field.grid)
    lattice = lattice_for(field.grid, 1)
    for center in _nearest_first(lattice, [watcher.center for watcher in watchers], box):
        if center is None:
            yield None
            continue
        there = replace(creature, center=center)
        if any(shares_space(field.grid, watcher, there) for watcher in watchers):
            yield None
            continue
        rank = field.table.last
        for asked, watcher in enumerate(sorted(watchers, key=lambda w: dist(w.center, center))):
            if asked:
                yield None
            rank = min(rank, take_shot(field, watcher, there, attack).found.rank)
            if rank == 0:
                break
        yield Cell(center, rank)


def _nearest_first(lattice: Lattice, starts: Sequence[Point], box: Box) -> Iterator[Point | None]:
    """A flood, since a box may hold too many cells to sort in one step."""
    left, top, right, bottom = box
    queue: list[tuple[float, Point, tuple[int, int]]] = []
    met = set()

    def meet(cell: tuple[int, int]) -> None:
        met.add(cell)
        x, y = center = lattice.center(cell)
        # The flood runs a little outside, because hexes in a thin box may not touch.
        if left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1:
            heappush(queue, (min([dist(start, center) for start in starts]), center, cell))

    inside = [(min(right, max(left, x)), min(bottom, max(top, y))) for x, y in starts]
    for cell in {lattice.cell_at(point) for point in inside}:
        meet(cell)
    while queue:
        _, (x, y), cell = heappop(queue)
        for neighbor in lattice.neighbors(cell):
            if neighbor not in met:
                meet(neighbor)
        yield (x, y) if left <= x <= right and top <= y <= bottom else None
