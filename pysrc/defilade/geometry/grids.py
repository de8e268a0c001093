"""Square, hex and gridless ground: the outline of a token's space, and the places to snap to.

Hexes measure 1 from flat to flat. On every grid, one cell is centered on (0.5, 0.5).
"""

from collections.abc import Iterable
from math import dist, floor, pi, sqrt
from typing import NamedTuple

from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point

HEX_RADIUS = 1 / sqrt(3)
HEX_STRIDE = 1.5 * HEX_RADIUS

_CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
_MIDPOINTS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
_HEX_STEPS = [*_MIDPOINTS, (1, -1), (-1, 1)]


class Lattice(NamedTuple):
    """Square or hex cells by number, with cell (0, 0) centered on `origin`."""

    grid: str
    origin: Point

    def center(self, cell: tuple[int, int]) -> Point:
        x, y = cell if self.grid == "square" else (cell[0] + cell[1] / 2, cell[1] * HEX_STRIDE)
        if self.grid == "hex-flat":
            x, y = y, x
        return self.origin[0] + x, self.origin[1] + y

    def centers(self, cells: Iterable[tuple[int, int]]) -> list[Point]:
        if self.grid != "square":
            return list(map(self.center, cells))
        x, y = self.origin
        return [(x + column, y + row) for column, row in cells]

    def cell_at(self, point: Point) -> tuple[int, int]:
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        if self.grid == "square":
            return floor(x + 0.5), floor(y + 0.5)
        along, across = (y, x) if self.grid == "hex-flat" else (x, y)
        above = floor(across / HEX_STRIDE)
        cells = [(floor(along - row / 2 + 0.5), row) for row in (above, above + 1)]
        return min(cells, key=lambda cell: dist(self.center(cell), point))

    def neighbors(self, cell: tuple[int, int]) -> list[tuple[int, int]]:
        steps = _MIDPOINTS + _CORNERS if self.grid == "square" else _HEX_STEPS
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in steps]


def corners(grid: str, center: Point, size: float, margin: float) -> list[Point]:
    """A space's corners, moved outward by `margin`. Without a grid, four points of its circle."""
    if grid == "square":
        return _scaled(center, _CORNERS, size / 2 + margin)
    if grid == "gridless":
        return ring(center, size / 2 + margin, 4, pi / 4)
    return ring(center, size * HEX_RADIUS + margin, 6, pi / 6 if grid == "hex-pointy" else 0)


def rim(grid: str, center: Point, size: float, margin: float) -> list[Point]:
    """The corners, and the side midpoints too unless the grid has hexes."""
    points = corners(grid, center, size, margin)
    if grid in ("square", "gridless"):
        points += _scaled(center, _MIDPOINTS, size / 2 + margin)
    return points


def snap_center(grid: str, point: Point, size: float) -> Point:
    """Where a token of this size stands when it is dropped at `point`."""
    if grid == "gridless":
        return point
    if grid != "square":
        return _nearest_hex(grid, point)
    step = 0.5 if size <= 0.5 else 1.0
    offset = step / 2 if size < 1 else round(size) % 2 / 2
    x, y = (floor((value - offset) / step + 0.5) * step + offset for value in point)
    return x, y


def snap_corner(grid: str, point: Point) -> Point:
    """Where a wall ends when it is drawn to `point`: half squares, or the corners of hexes."""
    if grid == "gridless":
        return point
    if grid == "square":
        x, y = (_snap_favoring_whole(value) for value in point)
        return x, y
    around = corners(grid, _nearest_hex(grid, point), 1, 0)
    return min(around, key=lambda corner: dist(corner, point))


def _scaled(center: Point, directions: list[tuple[int, int]], reach: float) -> list[Point]:
    return [(center[0] + dx * reach, center[1] + dy * reach) for dx, dy in directions]


def _snap_favoring_whole(value: float) -> float:
    # Most walls follow grid lines, so a finger gets more room to hit those.
    whole = floor(value + 0.5)
    return float(whole) if abs(value - whole) < 0.35 else floor(value) + 0.5


def _nearest_hex(grid: str, point: Point) -> Point:
    hexes = Lattice(grid, (0.5, 0.5))
    return hexes.center(hexes.cell_at(point))
