"""A scene's obstacles and regions as indexed shapes, kept up to date from edit to edit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from defilade.geometry.kernel import (
    FENCING,
    HEIGHT_GAP,
    LIMITED,
    NAMED,
    OPAQUE,
    SHADING,
    SOLID,
    Body,
    Hole,
    Index,
    Lookout,
    Shapes,
    sides,
)
from defilade.geometry.outlines import extrude
from defilade.remembered import Remembered
from defilade.scene.changes import Change
from defilade.scene.kinds import KINDS, PLAIN_KINDS
from defilade.scene.model import Grid, Obstacle, Region, Scene
from defilade.world.layered import Layered

_OPEN_SIDE = {None: 0, "right": 1, "left": -1}
_NO_SHAPES = Shapes()
_TRAITS = {
    name: SOLID * kind.solid
    | OPAQUE * kind.opaque
    | SHADING * (kind.opaque or name == "darkness")
    | FENCING * kind.fences
    | NAMED * (name not in PLAIN_KINDS)
    for name, kind in KINDS.items()
}

Standing = Obstacle | Region


class Part(NamedTuple):
    """An open obstacle has no `shapes`, and is `ajar` along its outline."""

    thing: Obstacle | Region
    body: Body
    shapes: Shapes
    ajar: Shapes


@dataclass(eq=False)
class Terrain:
    """`index` has what stands in the way, and `opened` the doors and the like that do not."""

    parts: Layered[Part] = field(default_factory=Layered)
    index: Index = field(default_factory=Index)
    opened: Index = field(default_factory=Index)
    # For results that depend on nothing else in the scene.
    kept: Remembered = field(default_factory=Remembered)

    @classmethod
    def of(cls, scene: Scene) -> "Terrain":
        return cls()._changed([], [*scene.obstacles, *scene.regions], scene.grid)

    def after(self, change: Change) -> "Terrain":
        """The grid must be the same."""
        old, new = (
            [thing for thing in things if isinstance(thing, Obstacle | Region)]
            for things in (change.old, change.new)
        )
        return self._changed(old, new, change.after.grid) if old or new else self

    def _changed(self, old: Sequence[Standing], new: Sequence[Standing], grid: Grid) -> "Terrain":
        went = [self.parts[thing.id] for thing in old]
        came = {thing.id: _part(thing, grid) for thing in new}
        both = went, came.values()
        return Terrain(
            self.parts.changed([thing.id for thing in old], came),
            self.index.changed(*(_gathered(part.shapes for part in parts) for parts in both)),
            self.opened.changed(*(_gathered(part.ajar for part in parts) for parts in both)),
        )

    @cached_property
    def lookout(self) -> Lookout:
        return Lookout(self.index)


def body_of(thing: Obstacle | Region, grid: Grid) -> Body:
    kind, feet = KINDS[thing.kind], grid.feet_per_unit
    bottom = thing.bottom * feet
    top = bottom + kind.height if thing.top is None else thing.top * feet
    # The ground is no shape, so a hairline above it is closed here.
    foot = 0.0 if 0 < bottom < HEIGHT_GAP else bottom
    traits = _TRAITS[thing.kind]
    if isinstance(thing, Region):
        return Body(thing.id, thing.kind, foot, top, traits, True)
    volume, hole, opening = thing.filled and len(thing.points) > 2, None, kind.opening
    if own := thing.opening:
        opening = own.width * feet, own.bottom * feet, inf if own.top is None else own.top * feet
    if opening and not volume:
        width, sill, lintel = opening
        hole = Hole(width / (grid.distance * feet), bottom + sill, bottom + lintel)
    traits |= LIMITED * thing.limited
    side, overrides = _OPEN_SIDE[thing.one_way], thing.overrides or None
    return Body(thing.id, thing.kind, foot, top, traits, volume, hole, side, overrides)


def _part(thing: Standing, grid: Grid) -> Part:
    body = body_of(thing, grid)
    if isinstance(thing, Obstacle) and thing.open:
        return Part(thing, body, _NO_SHAPES, Shapes(sides(thing.points, body)))
    # A roof needs no thickness to block, but a wall or a cloud needs some height.
    blocks = body.top > body.bottom or (body.volume and body.bottom and isinstance(thing, Obstacle))
    shapes = extrude(thing.points, body) if blocks else _NO_SHAPES
    return Part(thing, body, shapes, _NO_SHAPES)


def _gathered(many: Iterable[Shapes]) -> Shapes:
    whole = Shapes()
    for shapes in many:
        whole.faces.extend(shapes.faces)
        whole.prisms.extend(shapes.prisms)
    return whole
