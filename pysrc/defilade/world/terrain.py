"""A scene's obstacles and regions as indexed shapes, kept up to date from edit to edit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from defilade.geometry.index import Index
from defilade.geometry.plane import distance_between
from defilade.geometry.screens import Screens
from defilade.geometry.shapes import GAP, Body, Face, Hole, Shapes, extrude, sides
from defilade.scene.changes import Change
from defilade.scene.kinds import KINDS, PLAIN_KINDS
from defilade.scene.model import Grid, Obstacle, Region, Scene
from defilade.world.layered import Layered

_OPEN_SIDE = {None: 0, "right": 1, "left": -1}
_NO_SHAPES = Shapes()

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
    _runs: dict[Body, frozenset[Body]] = field(default_factory=dict)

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
    def screens(self) -> Screens:
        return Screens(self.index, _is_blank_wall)

    def run_of(self, body: Body) -> frozenset[Body]:
        """The like pieces joined to this one: a wall drawn in pieces is still one wall."""
        if body not in self._runs:
            run, pending = {body}, [] if body.hole else [body]
            while pending:
                joined = set(self._joined_to(pending.pop())) - run
                run |= joined
                pending += joined
            self._runs |= dict.fromkeys(run, frozenset(run))
        return self._runs[body]

    def _joined_to(self, body: Body) -> Iterable[Body]:
        like = (body.kind, body.bottom, body.top, None)
        for face in self.parts[body.id].shapes.faces:
            for other in self.index.near(face.a, face.b, GAP).faces:
                piece = other.body
                if (
                    piece is not body
                    and (piece.kind, piece.bottom, piece.top, piece.hole) == like
                    and distance_between(face.a, face.b, other.a, other.b) < GAP
                ):
                    yield piece


def body_of(thing: Obstacle | Region, grid: Grid) -> Body:
    kind, feet = KINDS[thing.kind], grid.feet_per_unit
    bottom = thing.bottom * feet
    top = bottom + kind.height if thing.top is None else thing.top * feet
    body = Body(thing.id, thing.kind, bottom, top, kind.solid, kind.opaque, volume=True)
    if isinstance(thing, Region):
        return body
    body.volume = thing.filled and len(thing.points) > 2
    body.open_side, body.limited = _OPEN_SIDE[thing.one_way], thing.limited
    opening = kind.opening
    if own := thing.opening:
        opening = own.width * feet, own.bottom * feet, inf if own.top is None else own.top * feet
    if opening and not body.volume:
        width, sill, lintel = opening
        body.hole = Hole(width / (grid.distance * feet), bottom + sill, bottom + lintel)
    return body


def _is_blank_wall(face: Face) -> bool:
    """One that stops every line, and that no rule grades by name or lets anyone fight through."""
    body = face.body
    passable = face.one_way or body.hole or body.limited
    return body.kind in PLAIN_KINDS and body.opaque and not passable


def _part(thing: Standing, grid: Grid) -> Part:
    body = body_of(thing, grid)
    if isinstance(thing, Obstacle) and thing.open:
        return Part(thing, body, _NO_SHAPES, Shapes(sides(thing.points, body)))
    shapes = extrude(thing.points, body) if body.top > body.bottom else _NO_SHAPES
    return Part(thing, body, shapes, _NO_SHAPES)


def _gathered(many: Iterable[Shapes]) -> Shapes:
    whole = Shapes()
    for shapes in many:
        whole.faces += shapes.faces
        whole.prisms += shapes.prisms
    return whole
