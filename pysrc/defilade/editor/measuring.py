"""The rise and the true length of a line on the map."""

from math import dist, hypot

from defilade.geometry.plane import Point
from defilade.rules.battlefield import Battlefield
from defilade.scene.model import Scene
from defilade.world.distance import length_text


def rise_between(field: Battlefield, storey: str | None, a: Point, b: Point) -> float:
    """In feet, from the surface in view at one place to that at the other."""
    start, end = (field.terrain.relief.in_view(storey, point) for point in (a, b))
    return end.height - start.height if start and end else 0.0


def true_length(scene: Scene, a: Point, b: Point, rise: float = 0) -> str:
    grid = scene.grid
    return length_text(hypot(dist(a, b) * grid.distance, rise / grid.feet_per_unit), grid)
