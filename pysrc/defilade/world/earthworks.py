"""Terraces and floors as shapes: cliffs where the ground steps, and slabs with air beneath."""

from collections.abc import Iterator
from functools import cache

from defilade.geometry.kernel import EARTH, OPAQUE, SHADING, SOLID, Body, Cliff, Face, Shapes
from defilade.geometry.outlines import extrude
from defilade.geometry.pieces import flanks, pieces, stretches
from defilade.geometry.plane import Point, Segment, bounds, edges
from defilade.scene.model import Floor, Surface, Terrace, Thing
from defilade.world.columns import DEEP, Layer
from defilade.world.relief import Relief

_TRAITS = SOLID | OPAQUE | SHADING | EARTH
_EDGES = {"pit": "the edge of the pit", "trench": "the side of the trench"}


def earth(owner: str, top: float) -> Body:
    return Body(owner, "ground", DEEP, top, _TRAITS)


def name_of_earth(body: Body, owner: Thing | None) -> str:
    if not isinstance(owner, Surface) or (isinstance(owner, Floor) and not body.volume):
        return "the ground"
    if owner.name or isinstance(owner, Floor):
        return owner.name or f"the {owner.kind}"
    kind = owner.kind or ("pit" if owner.height < 0 else "high ground")
    return _EDGES.get(kind, f"the {kind}")


def earthwork(relief: Relief, number: int) -> Shapes:
    """Of the relief's surface with that number, whatever no later one takes from it."""
    surface, shapes = relief.surfaces[number], Shapes()
    if _reaches_the_ground(relief, number):
        shapes.faces.extend(_cliffs(relief, number))
    if surface.storey is None and not isinstance(surface, Floor):
        return shapes

    def owned(point: Point) -> tuple[Layer, ...]:
        return tuple(slab for slab in relief.column(point).slabs if slab.owner == surface.id)

    @cache
    def body(slab: Layer) -> Body:
        level = relief.levels[slab.storey]
        return Body(surface.id, "floor", slab.bottom, slab.top, _TRAITS, True, level=level)

    for outline, slabs in pieces(surface.points, relief.plots, owned):
        for slab in slabs:
            shapes += extrude(outline, body(slab))
    return shapes


def _reaches_the_ground(relief: Relief, number: int) -> bool:
    return relief.levels[relief.surfaces[number].storey] <= 0


def _may_bury(relief: Relief, number: int, side: Segment) -> list[int]:
    """The later terraces by a side. In a pile, they spare asking what lies over each stretch."""
    if relief.has_cellar:
        # A cellar's sides matter even under a hill.
        return []
    later = (i for i in reversed(relief.plots.meeting(bounds(side))) if i > number)
    return [i for i in later if isinstance(one := relief.surfaces[i], Terrace) and not one.storey]


def _cliffs(relief: Relief, number: int) -> Iterator[Face]:
    surface, plots, body = relief.surfaces[number], relief.plots, cache(earth)
    for side in edges(surface.points):
        covers = _may_bury(relief, number, side)
        for a, b in stretches(plots, *side) if side[0] != side[1] else ():
            left, right = flanks(a, b)
            if plots.any_holds_both(covers, left, right):
                continue
            low, high = relief.column(left).bedrock, relief.column(right).bedrock
            if low.top == high.top:
                continue
            # Where several have a side in common, the last of them has its cliff.
            sharing = {*plots.over(left)} ^ {*plots.over(right)}
            if max(i for i in sharing if _reaches_the_ground(relief, i)) != number:
                continue
            if low.top > high.top:
                a, b, low, high = b, a, high, low
            yield Cliff(a, b, low.top, body(high.owner or low.owner or "", high.top))
