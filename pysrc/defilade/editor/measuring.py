"""The length of a move or a ruler, as the table counts it."""

from math import dist

from defilade.geometry.plane import Point
from defilade.rules.table import table_of
from defilade.scene.model import Scene
from defilade.world.distance import length_text, squares_between
from defilade.world.figures import point_figure


def counted_length(scene: Scene, a: Point, b: Point) -> str:
    ends = (point_figure("", "", point, 0) for point in (a, b))
    squares = squares_between(next(ends), next(ends), scene.grid, table_of(scene).diagonals)
    return length_text(squares * scene.grid.distance, scene.grid)


def true_length(scene: Scene, a: Point, b: Point) -> str:
    return length_text(dist(a, b) * scene.grid.distance, scene.grid)
