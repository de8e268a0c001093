"""A scene with all that is worked out from it, brought up to date by each change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from defilade.geometry.kernel import Space
from defilade.remembered import Same
from defilade.scene.changes import Change
from defilade.scene.model import LISTS, Area, Light, Scene, Thing
from defilade.world.figures import Figure, figure_of
from defilade.world.lighting import Lamp, lamps_of, light_on
from defilade.world.terrain import Terrain


@dataclass(frozen=True, eq=False)
class World:
    """A later world shares nearly all of this one, which stays as it is."""

    scene: Scene
    terrain: Terrain
    figures: Mapping[str, Figure]

    @classmethod
    def of(cls, scene: Scene) -> "World":
        return cls(scene, Terrain.of(scene), {t.id: figure_of(t, scene.grid) for t in scene.tokens})

    def after(self, change: Change) -> "World":
        assert change.before is self.scene, "a world must be fed every change, in order"
        scene = change.after
        if scene.grid is not self.scene.grid and scene.grid != self.scene.grid:
            return World.of(scene)
        figures = self.figures
        if scene.tokens is not self.scene.tokens:
            figures = {
                t.id: old if (old := figures.get(t.id)) and old.token is t else figure_of(t, grid)
                for grid in [scene.grid]
                for t in scene.tokens
            }
        return World(scene, self.terrain.after(change), figures)

    def at(self, scene: Scene) -> "World":
        """The world of an edited copy of this one's scene."""
        return self if scene is self.scene else self.after(Change.between(self.scene, scene))

    def with_figure(self, figure: Figure) -> "World":
        """With one figure moved. The scene still has the token where it was."""
        return World(self.scene, self.terrain, {**self.figures, figure.id: figure})

    def find(self, thing_id: str | None) -> Thing | None:
        if thing_id is None:
            return None
        if figure := self.figures.get(thing_id):
            return figure.token
        part = self.terrain.parts.get(thing_id)
        return part.thing if part else self._markers.get(thing_id)

    def placed(self, area: Area) -> Area:
        """The area where it now is: an emanation goes wherever its maker does."""
        maker = self.figures.get(area.source or "") if area.shape == "emanation" else None
        if maker is None:
            return area
        return area.model_copy(update={"x": maker.center[0], "y": maker.center[1]})

    def fresh_ids(self, prefix: str) -> Iterator[str]:
        # Counting on from the number of things, the first try is nearly always free.
        first = sum(len(getattr(self.scene, name)) for name in LISTS.values()) + 1
        return (new for number in count(first) if not self.find(new := f"{prefix}{number}"))

    def fresh_id(self, prefix: str) -> str:
        return next(self.fresh_ids(prefix))

    @cached_property
    def crowd(self) -> list[Space]:
        return [figure.space for figure in self.figures.values()]

    @cached_property
    def lamps(self) -> list[Lamp]:
        """The same list for as long as no lamp changes."""
        kept, scene = self.terrain.kept, self.scene
        bearers = [one for one in self.figures.values() if one.token and one.token.light]
        return kept(
            "lamps", (Same(scene.lights), bearers), lamps_of, scene, bearers, self.terrain.index
        )

    def light_on(self, figure: Figure) -> str:
        if self.scene.ambient == "bright":
            return "bright"
        known = self._lit.get(figure.id)
        if known is None or known[0] is not figure:
            level = light_on(figure, self.scene, self.lamps, self.terrain.index)
            known = self._lit[figure.id] = figure, level
        return known[1]

    @cached_property
    def _lit(self) -> dict[str, tuple[Figure, str]]:
        """A drag moves one figure, and leaves the light on all others as it was."""
        return self.terrain.kept("lit", (Same(self.lamps), self.scene.ambient), dict)

    @cached_property
    def _markers(self) -> dict[str, Area | Light]:
        markers: list[Area | Light] = [*self.scene.areas, *self.scene.lights]
        return {marker.id: marker for marker in markers}
