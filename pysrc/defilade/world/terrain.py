"""A scene's ground, floors, obstacles and regions as indexed shapes, kept up from edit to edit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from defilade.geometry.kernel import GAP, TOPPED, Body, Index, Occluders, Prism, Shapes
from defilade.geometry.plane import bounds
from defilade.remembered import Remembered
from defilade.scene.changes import Change
from defilade.scene.model import Obstacle, Outlined, Region, Scene, Surface
from defilade.world.draping import DARKNESS, FILTER, PANE, Standing, draped
from defilade.world.earthworks import earth, earthwork
from defilade.world.layered import Layered
from defilade.world.relief import Relief

_NO_SHAPES = Shapes()
_EVERYWHERE = -inf, -inf, inf, inf


class Part(NamedTuple):
    """An open obstacle has no `shapes`, and is `ajar` along its outline.

    Ordinary darkness stands in nothing's way either, and has its prisms there.
    """

    thing: Outlined
    body: Body
    shapes: Shapes
    ajar: Shapes


@dataclass(eq=False)
class Terrain:
    """`index` has what stands in the way, and `opened` the doors and the like that do not."""

    relief: Relief
    parts: Layered[Part] = field(default_factory=Layered)
    index: Index = field(default_factory=Index)
    opened: Index = field(default_factory=Index)
    # No obstacle can be stood on above this. It may be higher than it need be.
    highest: float = 0.0
    # Those parts of the index again that are clear only from some distances.
    panes: Index = field(default_factory=Index)
    # And those at which light may not fare as sight does.
    filters: Index = field(default_factory=Index)
    # For results that depend on nothing else in the scene.
    kept: Remembered = field(default_factory=Remembered)

    @classmethod
    def of(cls, scene: Scene) -> "Terrain":
        relief = Relief(scene)
        things: list[Outlined] = [*scene.obstacles, *scene.regions, *relief.surfaces]
        return cls(relief)._changed([], things, scene, relief)

    def after(self, change: Change) -> "Terrain":
        """The grid must be the same."""
        before, scene, relief = change.before, change.after, self.relief
        old, new = (
            {thing.id: thing for thing in things if isinstance(thing, Outlined)}
            for things in (change.old, change.new)
        )
        if any(
            getattr(before, n) is not getattr(scene, n) for n in ("ground", "floors", "storeys")
        ):
            relief = Relief(scene)
            if relief.levels != self.relief.levels or _order(relief, new) != _order(
                self.relief, old
            ):
                return Terrain.of(scene)
            moved = [thing for thing in (*change.old, *change.new) if isinstance(thing, Surface)]
            opened = self.relief.flights
            moved += [s for s in relief.surfaces if relief.flights.get(s.id) != opened.get(s.id)]
            for key in set(self._touching(moved)) - old.keys():
                old[key] = new[key] = self.parts[key].thing
        elif not (old or new):
            return self
        return self._changed(list(old), list(new.values()), scene, relief)

    def _touching(self, surfaces: Sequence[Surface]) -> Iterator[str]:
        """The ids of at least all that may stand differently for them."""
        for box in {bounds(surface.points, 2 * GAP) for surface in surfaces}:
            yield from (self.relief.surfaces[i].id for i in self.relief.plots.meeting(box))
            for index in (self.index, self.opened):
                near = Shapes(index.faces_in(box), index.prisms_in(box))
                yield from (body.id for body in near.bodies())

    def _changed(
        self, old: Sequence[str], new: Sequence[Outlined], scene: Scene, relief: Relief
    ) -> "Terrain":
        numbers = {surface.id: i for i, surface in enumerate(relief.surfaces)}
        came = {
            thing.id: Part(
                thing, earth(thing.id, 0), earthwork(relief, numbers[thing.id]), _NO_SHAPES
            )
            if isinstance(thing, Surface)
            else _part(thing, scene, relief)
            for thing in new
        }
        return self._with_parts(old, came, relief)

    def reshaped(self, shapes: Mapping[str, Shapes]) -> "Terrain":
        """With other shapes for some of its things, by their ids."""
        came = {key: self.parts[key]._replace(shapes=new) for key, new in shapes.items()}
        return self._with_parts(list(came), came, self.relief) if came else self

    def _with_parts(
        self, old: Sequence[str], came: Mapping[str, Part], relief: Relief
    ) -> "Terrain":
        went = [self.parts[key] for key in old]
        shapes, ajar = (
            [_gathered(getattr(part, name) for part in parts) for parts in (went, came.values())]
            for name in ("shapes", "ajar")
        )
        tops = (prism.top for prism in shapes[1].prisms if prism.traits & TOPPED)
        return Terrain(
            relief,
            self.parts.changed(old, came),
            self.index.changed(*shapes),
            self.opened.changed(*ajar),
            max([self.highest, *tops]),
            self.panes.changed(*(each.having(PANE) for each in shapes)),
            self.filters.changed(*(each.having(FILTER) for each in shapes)),
        )

    @cached_property
    def occluders(self) -> Occluders:
        return Occluders(self.index)

    @cached_property
    def unlit(self) -> list[Prism]:
        """Those of ordinary darkness."""
        return self.opened.prisms_in(_EVERYWHERE)

    @cached_property
    def darkness(self) -> list[Region]:
        """Those of magical darkness, from the highest priority down."""
        ids = {p.body.id for p in self.filters.prisms_in(_EVERYWHERE) if p.traits & DARKNESS}
        things = (self.parts[key].thing for key in sorted(ids))
        return sorted((t for t in things if isinstance(t, Region)), key=lambda t: -t.priority)


def _order(relief: Relief, but: Mapping[str, Outlined]) -> list[str]:
    return [surface.id for surface in relief.surfaces if surface.id not in but]


def _part(thing: Standing, scene: Scene, relief: Relief) -> Part:
    body, shapes = draped(thing, scene.grid, relief)
    if isinstance(thing, Obstacle) and thing.open:
        return Part(thing, body, _NO_SHAPES, shapes)
    if thing.kind == "unlit":
        return Part(thing, body, _NO_SHAPES, Shapes([], shapes.prisms))
    return Part(thing, body, shapes, _NO_SHAPES)


def _gathered(many: Iterable[Shapes]) -> Shapes:
    whole = Shapes()
    for shapes in many:
        whole.faces.extend(shapes.faces)
        whole.prisms.extend(shapes.prisms)
    return whole
