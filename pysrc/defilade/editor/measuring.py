"""The length of a move or a ruler, as the table counts it."""

from math import dist

from defilade.geometry.plane import Point
from defilade.rules.battlefield import Battlefield
from defilade.scene.model import Scene
from defilade.world.distance import length_text
from defilade.world.figures import point_figure


def counted(field: Battlefield, a: Point, b: Point) -> float:
    ends = (point_figure("", "", point, 0) for point in (a, b))
    return field.distance(next(ends), next(ends))


def counted_length(field: Battlefield, a: Point, b: Point) -> str:
    return length_text(counted(field, a, b), field.grid)


def true_length(scene: Scene, a: Point, b: Point) -> str:
    return length_text(dist(a, b) * scene.grid.distance, scene.grid)
