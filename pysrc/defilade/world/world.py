"""A scene with all that is worked out from it, brought up to date by each change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import TypeVar

from defilade.geometry.kernel import Space
from defilade.geometry.plane import Point
from defilade.remembered import Remembered, Same
from defilade.scene.changes import Change
from defilade.scene.model import LISTS, Area, Light, Marking, Obstacle, Scene, Thing, Token
from defilade.scene.storeys import on_storey
from defilade.world.figures import Figure, anyone
from defilade.world.lighting import Lamp, lamps_of
from defilade.world.standing import standing
from defilade.world.terrain import Terrain

Placed = TypeVar("Placed", Token, Area)


@dataclass(frozen=True, eq=False)
class World:
    """A later world shares nearly all of this one, which stays as it is.

    Its `storey` is the one that picking and editing keep to. No ruling depends on that.
    """

    scene: Scene
    terrain: Terrain
    figures: Mapping[str, Figure]
    storey: str | None = None

    @classmethod
    def of(cls, scene: Scene, storey: str | None = None) -> "World":
        terrain = Terrain.of(scene)
        figures = {token.id: standing(token, terrain, scene.grid) for token in scene.tokens}
        return cls(scene, terrain, figures, storey)

    def after(self, change: Change) -> "World":
        assert change.before is self.scene, "a world must be fed every change, in order"
        scene = change.after
        if scene.grid is not self.scene.grid and scene.grid != self.scene.grid:
            return World.of(scene, self.storey)
        figures, terrain = self.figures, self.terrain.after(change)
        if scene.tokens is not self.scene.tokens:
            figures = {
                t.id: old
                if (old := figures.get(t.id)) and old.token is t
                else standing(t, terrain, scene.grid)
                for t in scene.tokens
            }
        edited = (*change.old, *change.new) if terrain is not self.terrain else ()
        if terrain.relief is not self.terrain.relief or any(map(_is_a_block, edited)):
            figures = {
                t.id: old if (old.feet, old.earth) == (new.feet, new.earth) else new
                for t in scene.tokens
                for old, new in [(figures[t.id], standing(t, terrain, scene.grid))]
            }
        return World(scene, terrain, figures, self.storey)

    def on(self, storey: str | None) -> "World":
        return self if storey == self.storey else replace(self, storey=storey)

    def set_down(self, thing: Placed) -> Placed:
        """On whatever is under it, in the view of this world's storey."""
        return on_storey(thing, self.terrain.relief.under(self.storey, (thing.x, thing.y)))

    def figure_of(self, token: Token) -> Figure:
        """For one that need not be in the scene."""
        return standing(token, self.terrain, self.scene.grid)

    def moved(self, figure: Figure, center: Point, storey: str | None) -> Figure:
        """As it would stand there."""
        assert figure.token
        place = {"x": center[0], "y": center[1], "storey": storey}
        return self.figure_of(figure.token.model_copy(update=place))

    def stand_in(self, storey: str | None, center: Point) -> Figure | None:
        """Someone of no account on the surface that is in that storey's view, if there is any."""
        under = self.terrain.relief.in_view(storey, center)
        place = {"x": center[0], "y": center[1]}
        return under and self.figure_of(
            anyone().model_copy(update={**place, "storey": under.storey})
        )

    def at(self, scene: Scene) -> "World":
        """The world of an edited copy of this one's scene."""
        return self if scene is self.scene else self.after(Change.between(self.scene, scene))

    def with_figure(self, figure: Figure) -> "World":
        """With one figure moved. The scene still has the token where it was."""
        return World(self.scene, self.terrain, {**self.figures, figure.id: figure}, self.storey)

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
        x, y = maker.center
        return on_storey(area.model_copy(update={"x": x, "y": y}), maker.storey)

    def fresh_ids(self, prefix: str) -> Iterator[str]:
        # Counting on from the number of things, the first try is nearly always free.
        first = sum(len(getattr(self.scene, name)) for name in LISTS.values()) + 1
        return (new for number in count(first) if not self.find(new := f"{prefix}{number}"))

    def fresh_id(self, prefix: str) -> str:
        return next(self.fresh_ids(prefix))

    @cached_property
    def kept(self) -> Remembered:
        """For results that depend on the figures too. Other worlds may share the terrain's."""
        return Remembered()

    @cached_property
    def crowd(self) -> list[Space]:
        return [figure.space for figure in self.figures.values()]

    @cached_property
    def lamps(self) -> list[Lamp]:
        """The same list for as long as no lamp changes."""
        kept, scene = self.terrain.kept, self.scene
        bearers = [one for one in self.figures.values() if one.token and one.token.light]
        return kept("lamps", (Same(scene.lights), bearers), lamps_of, scene, bearers, self.terrain)

    @cached_property
    def _markers(self) -> dict[str, Area | Light | Marking]:
        scene = self.scene
        markers: list[Area | Light | Marking] = [*scene.areas, *scene.lights, *scene.markings]
        return {marker.id: marker for marker in markers}


def _is_a_block(thing: Thing) -> bool:
    return isinstance(thing, Obstacle) and thing.filled
