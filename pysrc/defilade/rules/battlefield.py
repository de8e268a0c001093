"""One scene made ready for many questions."""

from copy import copy
from functools import cached_property
from math import dist, hypot
from typing import Any, NamedTuple

from defilade.geometry.limited import seen_from
from defilade.geometry.rays import is_clear
from defilade.geometry.shapes import Body, Point3
from defilade.rules.table import table_of
from defilade.scene.kinds import KINDS
from defilade.scene.model import Pair, Scene, find_token
from defilade.world.distance import squares_between
from defilade.world.figures import Figure, figure_of
from defilade.world.terrain import terrain_of

_LIGHT_HEIGHT = 6.0


class Lamp(NamedTuple):
    """A placed or carried light. Its radii are in squares."""

    id: str
    at: Point3
    bright: float
    dim: float


class Battlefield:
    def __init__(self, scene: Scene) -> None:
        self.scene: Scene = scene
        self.grid = scene.grid
        self.table = table_of(scene)
        self.terrain = terrain_of(scene)
        self.feet_per_square = self.grid.distance * self.grid.feet_per_unit
        self.figures = _figures_of(scene)
        self.pairs: dict[tuple[str, str], Pair] = {(p.source, p.target): p for p in scene.pairs}
        self._stats: dict[str, Any] = {}

    def figure(self, token_id: str) -> Figure:
        return self.figures.get(token_id) or self.figures[find_token(self.scene, token_id).id]

    def with_figure(self, figure: Figure) -> "Battlefield":
        """The same field with one figure moved. Its `scene` still has the token where it was."""
        field = copy(self)
        field.figures = {**self.figures, figure.id: figure}
        if figure.token and figure.token.light:
            vars(field).pop("lamps", None)
        return field

    def watchers(self, team: str) -> list[Figure]:
        """The team's members that have not fallen."""
        return [self.figures[t.id] for t in self.scene.tokens if t.team == team and not t.fallen]

    def ruled_rank(self, source: str, target: str) -> int | None:
        """The GM's grade for this pair under these rules, if there is one."""
        pair = self.pairs.get((source, target))
        grade = pair.overrides.get(self.table.set.id) if pair else None
        return self.table.rank(grade) if grade else None

    def stats(self, figure: Figure) -> Any:
        """The figure's stats, as the rule set's model."""
        # Those with no stats of their own share one set of defaults.
        key = figure.id if figure.token and figure.token.stats else ""
        if key not in self._stats:
            self._stats[key] = self.table.stats(figure.token)
        return self._stats[key]

    def steps_between(self, a: Figure, b: Figure) -> int:
        """Whole squares, with a diagonal as one: the measure of reach and of being adjacent."""
        return int(squares_between(a, b, self.grid, "equal") + 0.5)

    def distance(self, a: Figure, b: Figure) -> float:
        """In the scene's units."""
        return squares_between(a, b, self.grid, self.table.diagonals) * self.grid.distance

    def name_of(self, body: Body) -> str:
        if body.id in self.figures:
            return self.figures[body.id].label
        return self.terrain.parts[body.id].thing.name or f"the {KINDS[body.kind].label}"

    @cached_property
    def lamps(self) -> list[Lamp]:
        feet, square = self.grid.feet_per_unit, self.grid.distance
        placed = [
            (light.id, (light.x, light.y, _LIGHT_HEIGHT if up is None else up * feet), light)
            for light in self.scene.lights
            for up in [light.elevation]
        ]
        carried = [
            (figure.id, figure.head, figure.token.light)
            for figure in self.figures.values()
            if figure.token and figure.token.light
        ]
        return [
            Lamp(name, at, glow.bright / square, max(glow.bright, glow.dim) / square)
            for name, at, glow in [*placed, *carried]
            if glow.bright or glow.dim
        ]

    def light_on(self, figure: Figure) -> str:
        """The brightest of the ambient light and of each lamp that reaches its head or middle."""
        level: str = self.scene.ambient
        for lamp in self.lamps if level != "bright" else ():
            gap = max(0.0, figure.feet - lamp.at[2], lamp.at[2] - figure.top)
            away = hypot(dist(lamp.at[:2], figure.center), gap / self.feet_per_square)
            bright = lamp.bright > 0 and away <= lamp.bright
            if (bright or (level == "dark" and away <= lamp.dim)) and self._reaches(lamp, figure):
                if bright:
                    return "bright"
                level = "dim"
        return level

    def _reaches(self, lamp: Lamp, figure: Figure) -> bool:
        near = self.terrain.index.near(lamp.at[:2], figure.center, 0).where(stops_light)
        near = seen_from(lamp.at[:2], near)
        return any(is_clear((lamp.at, end), near) for end in (figure.head, figure.middle))


def _figures_of(scene: Scene) -> dict[str, Figure]:
    """A drag moves one token, so the others keep their figures from frame to frame."""
    grid, known = scene._memo.get("figures", (None, {}))
    figures = {}
    for token in scene.tokens:
        old = known.get(token.id) if grid is scene.grid else None
        figures[token.id] = old if old and old.token is token else figure_of(token, scene.grid)
    scene._memo["figures"] = scene.grid, figures
    return figures


def stops_light(body: Body) -> bool:
    return body.opaque or body.kind == "darkness"
