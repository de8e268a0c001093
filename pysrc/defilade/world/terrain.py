"""A scene's obstacles and regions as indexed shapes, kept up to date from edit to edit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from defilade.geometry.index import Index
from defilade.geometry.plane import distance_between
from defilade.geometry.screens import Screens
from defilade.geometry.shapes import GAP, Body, Face, Hole, Shapes, extrude
from defilade.scene.edits import diff, obstacle_changes
from defilade.scene.kinds import KINDS, PLAIN_KINDS
from defilade.scene.model import Grid, Obstacle, Region, Scene
from defilade.world.layered import Layered

# The GM's scene and a player's version of it take turns, and undo goes back to a third.
_REMEMBERED = 3
_OPEN_SIDE = {None: 0, "right": 1, "left": -1}


class Part(NamedTuple):
    thing: Obstacle | Region
    body: Body
    shapes: Shapes


@dataclass(eq=False)
class Terrain:
    grid: Grid
    obstacles: tuple[Obstacle, ...] = ()
    regions: tuple[Region, ...] = ()
    parts: Layered[Part] = field(default_factory=Layered)
    index: Index = field(default_factory=Index)
    _runs: dict[Body, frozenset[Body]] = field(default_factory=dict)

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


def terrain_of(scene: Scene) -> Terrain:
    known: list[Terrain] = scene._memo.setdefault("terrains", [])
    usable = [t for t in known if t.grid is scene.grid or t.grid == scene.grid]
    for terrain in usable:
        if terrain.obstacles is scene.obstacles and terrain.regions is scene.regions:
            return terrain
    terrain = _updated(usable[0] if usable else Terrain(scene.grid), scene)
    known[:] = [terrain, *usable][:_REMEMBERED]
    return terrain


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


def _updated(old: Terrain, scene: Scene) -> Terrain:
    went, came = obstacle_changes(old.obstacles, scene)
    cleared, spread = diff(old.regions, scene.regions)
    parts: dict[str, Part] = {}
    removed, added = Shapes(), Shapes()
    gone: list[Obstacle | Region] = [*went, *cleared]
    new: list[Obstacle | Region] = [*came, *spread]
    for thing in gone:
        _gather(removed, old.parts[thing.id].shapes)
    for thing in new:
        body = body_of(thing, scene.grid)
        stands = body.top > body.bottom and not (isinstance(thing, Obstacle) and thing.open)
        parts[thing.id] = Part(thing, body, extrude(thing.points, body) if stands else Shapes())
        _gather(added, parts[thing.id].shapes)
    index = old.index.changed(removed, added)
    merged = old.parts.changed([thing.id for thing in gone], parts)
    return Terrain(scene.grid, scene.obstacles, scene.regions, merged, index)


def _gather(into: Shapes, shapes: Shapes) -> None:
    into.faces += shapes.faces
    into.prisms += shapes.prisms
