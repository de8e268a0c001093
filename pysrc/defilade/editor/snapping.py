"""Where a point lands: on a wall's end, on a wall, or on the grid."""

from collections.abc import Collection
from math import dist

from defilade.editor.gesture import Pointer
from defilade.editor.picking import distance_to, obstacles_near, segments_of
from defilade.geometry import grids
from defilade.geometry.plane import Point, nearest_on_segment
from defilade.scene.model import Grid
from defilade.world.world import World

# However far out the map is zoomed, nothing jumps farther than this to a wall.
_FARTHEST = 0.45


def wall_point(world: World, pointer: Pointer, snapping: bool, but: Collection[str] = ()) -> Point:
    """`but` has the ids of obstacles that are on the move."""
    at, reach = pointer.at, min(_FARTHEST, pointer.reach * 1.2)
    if not snapping:
        return tidy(at)
    near = [obstacle for obstacle in obstacles_near(world, at, reach) if obstacle.id not in but]
    ends = [point for obstacle in near for point in obstacle.points if dist(point, at) <= reach]
    if ends:
        return min(ends, key=lambda point: dist(point, at))
    corner = grid_corner(world.scene.grid, at)
    on_grid = world.scene.grid.type != "gridless"
    if not near or (on_grid and any(distance_to(obstacle, corner) < 0.01 for obstacle in near)):
        return corner
    feet = [nearest_on_segment(at, *side) for obstacle in near for side in segments_of(obstacle)]
    return tidy(min(feet, key=lambda point: dist(point, at)))


def grid_corner(grid: Grid, point: Point) -> Point:
    dx, dy = grid.shift
    x, y = grids.snap_corner(grid.type, (point[0] - dx, point[1] - dy))
    return tidy((x + dx, y + dy))


def cell_center(grid: Grid, point: Point, size: float = 1, snapping: bool = True) -> Point:
    if not snapping:
        return tidy(point)
    dx, dy = grid.shift
    x, y = grids.snap_center(grid.type, (point[0] - dx, point[1] - dy), size)
    return tidy((x + dx, y + dy))


def whole_cells(grid: Grid, shift: Point) -> Point:
    """The nearest shift that takes each cell to another."""
    x, y = grids.snap_center(grid.type, (0.5 + shift[0], 0.5 + shift[1]), 1)
    return x - 0.5, y - 0.5


def tidy(point: Point) -> Point:
    return round(point[0], 4) + 0.0, round(point[1], 4) + 0.0
