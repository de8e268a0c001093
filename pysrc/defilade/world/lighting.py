"""The lamps of a scene, and how well they light a figure."""

from collections.abc import Iterable
from math import dist, hypot
from typing import NamedTuple

from defilade.geometry.kernel import SHADING, SOLID, Index, Point3, is_clear
from defilade.geometry.limited import seen_from
from defilade.scene.model import Scene
from defilade.world.figures import Figure
from defilade.world.room import fitted, under_ceiling

LEVELS = ("dark", "dim", "bright")
_LIGHT_HEIGHT = 6.0
_SHOULDER = 0.35


class Lamp(NamedTuple):
    """A placed or carried light. Its radii are in squares."""

    id: str
    at: Point3
    bright: float
    dim: float


def lamps_of(scene: Scene, figures: Iterable[Figure], index: Index) -> list[Lamp]:
    feet, square = scene.grid.feet_per_unit, scene.grid.distance
    placed = [
        (light.id, (light.x, light.y, _LIGHT_HEIGHT if up is None else up * feet), light)
        for light in scene.lights
        for up in [light.elevation]
    ]
    carried = [
        (f.id, fitted(f, index).head, f.token.light) for f in figures if f.token and f.token.light
    ]
    return [
        Lamp(name, at, glow.bright / square, max(glow.bright, glow.dim) / square)
        for name, at, glow in [*placed, *carried]
        if glow.bright or glow.dim
    ]


def light_on(figure: Figure, scene: Scene, lamps: Iterable[Lamp], index: Index) -> str:
    """The brightest of the ambient light and of each lamp that reaches some part of it."""
    level: str = scene.ambient
    feet_per_square = scene.grid.distance * scene.grid.feet_per_unit
    x, y = figure.center
    for lamp in lamps:
        if abs(lamp.at[0] - x) > lamp.dim or abs(lamp.at[1] - y) > lamp.dim:
            continue
        gap = max(0.0, figure.feet - lamp.at[2], lamp.at[2] - figure.top)
        away = hypot(dist(lamp.at[:2], figure.center), gap / feet_per_square)
        bright = lamp.bright > 0 and away <= lamp.bright
        if (bright or (level == "dark" and away <= lamp.dim)) and _reaches(lamp, figure, index):
            if bright:
                return "bright"
            level = "dim"
    return level


def _reaches(lamp: Lamp, figure: Figure, index: Index) -> bool:
    """Its head, its middle, or a shoulder that is not through a wall."""
    shoulder, (x, y) = figure.size * _SHOULDER, figure.center
    near = index.near(lamp.at[:2], figure.center, shoulder)
    figure, shading = under_ceiling(figure, near.prisms), near.having(SHADING)
    shading = seen_from(lamp.at[:2], shading)
    if any(is_clear((lamp.at, end), shading) for end in (figure.head, figure.middle)):
        return True
    scale = shoulder / (dist(lamp.at[:2], figure.center) or 1)
    dx, dy = (y - lamp.at[1]) * scale, (lamp.at[0] - x) * scale
    return any(
        is_clear((lamp.at, end), shading) and is_clear((figure.head, end), near.having(SOLID))
        for end in ((x + dx, y + dy, figure.eye), (x - dx, y - dy, figure.eye))
    )
