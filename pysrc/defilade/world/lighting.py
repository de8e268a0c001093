"""The lamps of a scene, and the straight lines along which they shine."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import atan2, ceil, degrees, dist, radians
from typing import NamedTuple

from defilade.geometry.kernel import (
    GAP,
    ROOTED,
    SHADING,
    SOLID,
    STANDING,
    Point3,
    Prism,
    is_clear,
    ring,
)
from defilade.geometry.limited import seen_from
from defilade.geometry.pieces import pieces
from defilade.geometry.plane import EPSILON, Point
from defilade.scene.model import Glow, Grid, Scene
from defilade.world.draping import PANE
from defilade.world.figures import EYE, Figure, point_figure
from defilade.world.holes import with_holes
from defilade.world.room import fitted, under_ceiling
from defilade.world.shifting import as_met_by
from defilade.world.terrain import Terrain

LEVELS = ("dark", "dim", "bright")
_LIGHT_HEIGHT = 6.0
_SHOULDER = 0.35
# In degrees.
_ARC_STEP = 7.5


class Lamp(NamedTuple):
    """A placed or carried light. Its radii are in squares."""

    id: str
    at: Point3
    bright: float
    dim: float
    # The top of the ground, if it is under that.
    earth: float | None
    # Who carries it, and so can hold it out to wherever they look from.
    bearer: Figure | None = None
    # In degrees: how wide it shines, and which way.
    angle: float = 360.0
    direction: float = 0.0
    priority: int = 0

    @property
    def figure(self) -> Figure:
        return point_figure(self.id, "", self.at[:2], self.at[2], self.earth)

    def points_at(self, figure: Figure) -> bool:
        """Whether its cone takes in the figure's center or a shoulder. Its bearer always counts."""
        if self.angle == 360 or figure.id == self.id:
            return True
        away, shoulder = dist(self.at[:2], figure.center), figure.size * _SHOULDER
        aside = abs((self.figure.bearing(figure.center) - self.direction + 180) % 360 - 180)
        spare = degrees(atan2(shoulder, away)) + EPSILON
        return away <= shoulder or aside <= self.angle / 2 + spare

    def outline(self, radius: float) -> list[Point]:
        """Its cone out to a radius, with the spot that the lamp or its bearer stands on."""

        def arc(start: float, angle: float, out: float) -> Iterator[Point]:
            steps = ceil(angle / _ARC_STEP)
            turns = (start + angle * i / steps for i in range(steps + 1) if steps)
            return (ring(self.at[:2], out, 1, radians(turn))[0] for turn in turns)

        spot = min(radius, 0.71 * self.bearer.size if self.bearer else _SHOULDER)
        first = self.direction - self.angle / 2
        return [*arc(first, self.angle, radius), *arc(first + self.angle, 360 - self.angle, spot)]


def lamps_of(scene: Scene, figures: Iterable[Figure], terrain: Terrain) -> list[Lamp]:
    grid, relief = scene.grid, terrain.relief
    lamps = []

    def add(name: str, at: Point3, glow: Glow, way: float, bearer: Figure | None = None) -> None:
        if radius := max(glow.bright, glow.dim):
            radii = grid.to_squares(glow.bright), grid.to_squares(radius)
            earth, angle = relief.earth_over(at[:2], at[2]), glow.angle or 360
            lamps.append(Lamp(name, at, *radii, earth, bearer, angle, way, glow.priority))

    for light in scene.lights:
        up = _LIGHT_HEIGHT if light.elevation is None else grid.to_feet(light.elevation)
        surface = relief.surface(light.storey, (light.x, light.y))
        add(light.id, (light.x, light.y, surface + up), light, light.direction)
    for figure in figures:
        if figure.token and figure.token.light:
            head = fitted(figure, terrain.index).head
            add(figure.id, head, figure.token.light, figure.token.facing or 0, figure)
    return lamps


def held_out_by(lamp: Lamp, terrain: Terrain) -> Figure | None:
    """Its bearer, unless it is inside smoke, magical darkness or anything else that stops light."""
    over = terrain.index.prisms_over(lamp.at[:2]) if lamp.bearer else ()
    return None if any(p.traits & SHADING and p.holds(lamp.at) for p in over) else lamp.bearer


def is_unlit(figure: Figure, terrain: Terrain) -> bool:
    """Whether ordinary darkness keeps the ambient light from both its head and its middle."""
    figure, in_a_hole = fitted(figure, terrain.index), figure.earth is not None

    def is_dark(point: Point) -> bool:
        over = terrain.opened.prisms_over(point)
        return all(
            any(z < p.top and (p.bottom <= z or (in_a_hole and p.traits & ROOTED)) for p in over)
            for z in (figure.eye, figure.middle[2])
        )

    # Two points of three, so that no seam between polygons counts.
    return sum(map(is_dark, ring(figure.center, GAP, 3, 0.3))) > 1


def unlit_ground(terrain: Terrain, storey: str | None) -> list[Sequence[Point]]:
    """Polygons of the ground in a storey's view on which a person is in ordinary darkness."""

    def is_dark(prism: Prism, point: Point) -> bool:
        under = terrain.relief.in_view(storey, point)
        return under is not None and prism.bottom <= under.height + EYE * STANDING < prism.top

    def found() -> list[Sequence[Point]]:
        plots = terrain.relief.plots
        cut = (pieces(prism.outline, plots, partial(is_dark, prism)) for prism in terrain.unlit)
        return [outline for parts in cut for outline, dark in parts if dark]

    return terrain.kept(("unlit", storey), None, found)


def shines_on(lamp: Lamp, figure: Figure, terrain: Terrain, grid: Grid) -> bool:
    """Whether a line joins the lamp to a head, a middle or a shoulder that is through no wall."""
    shoulder, (x, y) = figure.size * _SHOULDER, figure.center
    near = terrain.index.near(lamp.at[:2], figure.center, shoulder)
    if near.have(PANE):
        near = as_met_by(lamp.figure, near, terrain, grid)
    if lamp.earth is not None or figure.earth is not None:
        near = with_holes(near, lamp.figure, figure)
    figure, shading = under_ceiling(figure, near.prisms), near.having(SHADING)
    shading = seen_from(lamp.at, shading)
    if any(is_clear((lamp.at, end), shading) for end in (figure.head, figure.middle)):
        return True
    scale = shoulder / (dist(lamp.at[:2], figure.center) or 1)
    dx, dy = (y - lamp.at[1]) * scale, (lamp.at[0] - x) * scale
    return any(
        is_clear((lamp.at, end), shading) and is_clear((figure.head, end), near.having(SOLID))
        for end in ((x + dx, y + dy, figure.eye), (x - dx, y - dy, figure.eye))
    )
