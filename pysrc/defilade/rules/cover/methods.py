"""The three ways to grade an obstacle: by the share it hides, by corner lines, or by one line."""

from collections.abc import Sequence
from functools import cached_property

from defilade.geometry.plane import EPSILON, Point
from defilade.geometry.rays import is_clear
from defilade.geometry.shadows import View
from defilade.geometry.shapes import Face, Line, Shapes
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Source
from defilade.rules.cover.viewpoints import target_corners
from defilade.rules.table import Table
from defilade.world.figures import Figure

# Lines can pass either side of a tree, so these shares give a grade whatever the lines say.
_FLOORS = (0.4, 0.7)
_LINES_ON_HEXES = {1: 1, 2: 3, 3: 4}


def thresholds(table: Table) -> list[tuple[float, int]]:
    """Each share at which a rank starts, under the table's method."""
    if table.method in ("share", table.set.method):
        return [(g.share, rank) for rank, g in enumerate(table.grades) if g.share is not None]
    if table.method == "lines":
        return [(share, rank) for rank, share in enumerate(_FLOORS, 1)]
    return [(_FLOORS[0], _rank_of_lines(table, 1, 4))]


class Grader:
    """Grades obstacles between one attacker and one target."""

    def __init__(
        self, field: Battlefield, attacker: Figure, target: Figure, by_target: Sequence[Face]
    ) -> None:
        self.field, self.attacker, self.target = field, attacker, target
        self.table = field.table
        self._by_target = by_target
        self._thresholds = thresholds(self.table)

    def may_use(self, place: str) -> bool:
        return self.table.method != "lines" or place == "only" or place in self.table.set.lines_from

    def measured(self, view: View, shapes: Shapes, share: float) -> Source:
        rank = 0
        for start, reached in self._thresholds:
            if share >= start - EPSILON:
                rank = reached
        if self.table.method == "share":
            return Source("measured", rank, shapes.bodies(), share)
        lines = self.lines(view, shapes)
        by_lines = _rank_of_lines(self.table, sum(stopped for _, stopped in lines), len(lines))
        return Source("measured", max(rank, by_lines), shapes.bodies(), share, lines)

    def lines(self, view: View, shapes: Shapes) -> list[tuple[Line, bool]]:
        fans: list[list[Line]] = [[(self.attacker.head, self.target.head)]]
        if self.table.method == "lines":
            height = self.target.eye
            fans = [[(view.eye, (x, y, height)) for x, y in square] for square in self._corners]
        tried = [[(line, not is_clear(line, shapes)) for line in fan] for fan in fans]
        return min(tried, key=lambda fan: sum(stopped for _, stopped in fan))

    @cached_property
    def _corners(self) -> list[list[Point]]:
        grid, target = self.field.grid.type, self.target
        split = self.table.set.lines_to_one_square and grid == "square"
        spaces = target.squares() if split else [target]
        return [target_corners(target, space, grid, self._by_target) for space in spaces]


def _rank_of_lines(table: Table, blocked: int, drawn: int) -> int:
    reached = [
        rank
        for rank, grade in enumerate(table.grades)
        if grade.lines and blocked >= (_LINES_ON_HEXES[grade.lines] if drawn == 6 else grade.lines)
    ]
    return max(reached, default=0)
