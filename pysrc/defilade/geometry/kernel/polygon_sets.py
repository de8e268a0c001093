"""Polygons that may overlap or cross themselves: which lie over a point, and where a line meets
their sides. Each is known by its place in the list, and holds what the even-odd rule gives it.
"""

from collections.abc import Sequence

from defilade.geometry.kernel.boxtree import Node, corridor, items_in, tree_of, tree_over
from defilade.geometry.kernel.segments import (
    EPSILON,
    Box,
    Point,
    apart,
    bounds,
    box_holds,
    distance_to_segment,
    is_same,
    touching,
)
from defilade.geometry.kernel.shapes import GAP, Boxed

# Stretches shorter than this are not told apart.
_SHORTEST_STRETCH = 1e-7
# With more, a plot's sides are looked up and not all tried.
_FEW_SIDES = 40
# Farther than this from a side, it is sure what lies on each flank of a line.
_WELL_CLEAR = 1e-5


class Side(Boxed):
    a: Point
    b: Point


class Plot(Boxed):
    number: int
    sides: list[Side]
    tree: Node | None

    def _holds(self, x: float, y: float) -> bool:
        inside = False
        sides: list[Side] = self.sides
        if self.tree is not None:
            sides = items_in(self.tree, (x, y, max(x, self.box[2]), y))
        for side in sides:
            ax, ay = side.a
            bx, by = side.b
            if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                inside = not inside
        return inside

    def _comes_near(self, start: Point, end: Point) -> bool:
        sides: list[Side] = self.sides
        if self.tree is not None:
            sides = items_in(self.tree, bounds([start, end]))
        for side in sides:
            span = touching(start, end, side.a, side.b)
            own = min(
                distance_to_segment(start, side.a, side.b), distance_to_segment(end, side.a, side.b)
            )
            its = min(
                distance_to_segment(side.a, start, end), distance_to_segment(side.b, start, end)
            )
            if span[0] <= span[1] or min(own, its) <= _WELL_CLEAR:
                return True
        return False


class PolygonSet:
    _listed: list[Plot]
    _plots: Node | None
    _sides: Node | None

    def __init__(self, outlines: Sequence[Sequence[Point]]) -> None:
        plots: list[Plot] = [_plot(i, outlines[i]) for i in range(len(outlines))]
        self._listed = plots
        self._hold(plots)

    def _hold(self, plots: list[Plot]) -> None:
        self._plots = tree_of(plots)
        self._sides = tree_of([side for plot in plots for side in plot.sides])

    def only(self, numbers: list[int]) -> "PolygonSet":
        """A set of some of them, which keep their numbers."""
        part: PolygonSet = PolygonSet.__new__(PolygonSet)
        part._listed = self._listed
        part._hold([self._listed[number] for number in numbers])
        return part

    def joined(self, parts: "list[PolygonSet]") -> "PolygonSet":
        """One set of several that `only` gave, which have no polygon in common."""
        whole: PolygonSet = PolygonSet.__new__(PolygonSet)
        whole._listed = self._listed
        whole._plots = tree_over([part._plots for part in parts if part._plots is not None])
        whole._sides = tree_over([part._sides for part in parts if part._sides is not None])
        return whole

    def over(self, point: Point) -> tuple[int, ...]:
        """In order. A point right on a side may fall either way."""
        x, y = point
        near: list[Plot] = items_in(self._plots, (x, y, x, y))
        return tuple(sorted([plot.number for plot in near if plot._holds(x, y)]))

    def any_holds_both(self, numbers: list[int], one: Point, other: Point) -> bool:
        for number in numbers:
            plot = self._listed[number]
            if plot._holds(one[0], one[1]) and plot._holds(other[0], other[1]):
                return True
        return False

    def any_holds_whole(self, numbers: list[int], start: Point, end: Point) -> bool:
        """Whether one of them has all of a segment inside it, and well clear of its sides."""
        for number in numbers:
            plot = self._listed[number]
            if (
                box_holds(plot.box, start)
                and box_holds(plot.box, end)
                and plot._holds(start[0], start[1])
                and not plot._comes_near(start, end)
            ):
                return True
        return False

    def is_plain_corner(self, point: Point) -> bool:
        """Whether just two sides come to a point, as at a corner that nothing else touches."""
        count = 0
        for side in self.sides_in((point[0], point[1], point[0], point[1])):
            if distance_to_segment(point, side.a, side.b) <= _WELL_CLEAR:
                count += 1
        return count == 2

    def has_more_crossings_than(self, most: int) -> bool:
        """Whether so many pairs of sides cross. Those that only touch do not count."""
        count = 0
        for plot in self._listed:
            for side in plot.sides:
                for other in self.sides_in(side.box):
                    count += _straddles(side, other) and _straddles(other, side)
                # Each pair is met from both its sides.
                if count > 2 * most:
                    return True
        return False

    def is_on_a_side(self, point: Point, within: float) -> bool:
        for side in self.sides_in((point[0], point[1], point[0], point[1])):
            if distance_to_segment(point, side.a, side.b) <= within:
                return True
        return False

    def meeting(self, box: Box) -> list[int]:
        near: list[Plot] = items_in(self._plots, box)
        return sorted([plot.number for plot in near])

    def sides_in(self, box: Box) -> list[Side]:
        return items_in(self._sides, box)

    def stops(self, start: Point, end: Point) -> list[float]:
        """0, 1, and the parts of a segment at which it comes to a side or leaves one."""
        way = corridor(start, end, 0.0)
        near: list[Side] = []
        for leaf in way.leaves(self._sides):
            way.gather(leaf.children, near)
        parts: list[float] = []
        for side in near:
            span = touching(start, end, side.a, side.b)
            if span[0] <= span[1]:
                parts.append(span[0])
                parts.append(span[1])
        least = _SHORTEST_STRETCH / max(apart(start, end), _SHORTEST_STRETCH)
        kept = [0.0]
        part: float
        for part in sorted(parts):
            if kept[len(kept) - 1] + least < part < 1 - least:
                kept.append(part)
        return [*kept, 1.0]


def _straddles(side: Side, line: Side) -> bool:
    """Whether a side has an end on each hand of another's line."""
    x, y = line.a
    dx, dy = line.b[0] - x, line.b[1] - y
    first = dx * (side.a[1] - y) - dy * (side.a[0] - x)
    last = dx * (side.b[1] - y) - dy * (side.b[0] - x)
    return min(first, last) < -EPSILON and max(first, last) > EPSILON


def _plot(number: int, outline: Sequence[Point]) -> Plot:
    plot: Plot = Plot.__new__(Plot)
    plot.number, plot.box, plot.sides = number, bounds(outline, GAP), []
    a: Point = outline[-1]
    b: Point
    for b in outline:
        if not is_same(a, b):
            side: Side = Side.__new__(Side)
            side.a, side.b, side.box = a, b, bounds([a, b], GAP)
            plot.sides.append(side)
        a = b
    plot.tree = tree_of(plot.sides) if len(plot.sides) > _FEW_SIDES else None
    return plot
