"""Terraces and floors as shapes: cliffs where the ground steps, and slabs with air beneath."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, partial
from math import dist

from defilade.geometry.kernel import EARTH, OPAQUE, SHADING, SOLID, Body, Cliff, Face, Shapes
from defilade.geometry.outlines import extrude
from defilade.geometry.pieces import flanks, pieces, stretches
from defilade.geometry.plane import Point, Segment, bounds, edges
from defilade.scene.model import Floor, Surface, Terrace, Thing
from defilade.world.bands import Band
from defilade.world.columns import DEEP, Layer
from defilade.world.relief import Relief

_TRAITS = SOLID | OPAQUE | SHADING | EARTH
# In squares. The flanks of a shorter stretch may lie beyond the next side.
_SHORT = 1e-4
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
    if relief.levels[surface.storey] <= 0 and number not in relief.repeated:
        shapes.faces.extend(_cliffs(relief, number))
    if surface.storey is None and not isinstance(surface, Floor):
        return shapes

    @cache
    def body(slab: Layer) -> Body:
        level = relief.levels[slab.storey]
        return Body(surface.id, "floor", slab.bottom, slab.top, _TRAITS, True, level=level)

    for band in relief.bands.widening(relief.levels[surface.storey]):
        found = pieces(surface.points, band.plots, partial(_slabs_of, surface, relief, band))
        if all(slabs is not None for _, slabs in found):
            break
    for outline, slabs in found:
        for slab in slabs or ():
            piece = extrude(outline, body(slab))
            shapes.faces.extend(piece.faces)
            shapes.prisms.extend(piece.prisms)
    return shapes


def _slabs_of(surface: Surface, relief: Relief, band: Band, at: Point) -> tuple[Layer, ...] | None:
    """The slabs that a surface owns at a point, or None if it takes a wider band to tell."""
    column, level = band.column(at), relief.levels[surface.storey]
    # A cellar owns the earth above it, up to the next storey that has anything there.
    above = (key for key in column.surfaces if level < relief.levels[key] <= band.top)
    if band.top < 0 and surface.storey in column.surfaces and not any(above):
        return None
    return tuple(slab for slab in column.slabs if slab.owner == surface.id)


def _may_bury(relief: Relief, number: int, side: Segment) -> list[int]:
    """The later terraces by a side. In a pile, they spare asking what lies over each stretch."""
    if relief.has_cellar:
        # A cellar's sides matter even under a hill.
        return []
    near = relief.underground.plots.meeting(bounds(side))
    later = reversed(near[bisect_right(near, number) :])
    return [i for i in later if type(one := relief.surfaces[i]) is Terrace and not one.storey]


def _cliffs(relief: Relief, number: int) -> Iterator[Face]:
    plots, body = relief.underground.plots, cache(earth)
    # Where the last stretch that was asked about ends, and the step along it.
    reached, step = None, None
    for side in edges(relief.surfaces[number].points):
        parts = list(stretches(plots, *side)) if side[0] != side[1] else []
        covers = _may_bury(relief, number, side) if len(parts) > 1 else []
        if covers and plots.any_holds_whole(covers, *side):
            continue
        for a, b in parts:
            is_long = dist(a, b) > _SHORT
            # Nothing changes round a corner that no other side touches.
            if not (a == reached == side[0] and is_long and plots.is_plain_corner(a)):
                left, right = flanks(a, b)
                buried = covers and plots.any_holds_both(covers, left, right)
                step = None if buried else _step(relief.underground, number, left, right)
            reached = b if is_long else None
            if step:
                low, high = step
                if low.top > high.top:
                    a, b, low, high = b, a, high, low
                yield Cliff(a, b, low.top, body(high.owner or low.owner or "", high.top))


def _step(band: Band, number: int, left: Point, right: Point) -> tuple[Layer, Layer] | None:
    """The bedrock on each flank of a side, if the surface with that number has a cliff there."""
    on_left, on_right = band.plots.over(left), band.plots.over(right)
    one, other = band.column_under(on_left).bedrock, band.column_under(on_right).bedrock
    # Where several have a side in common, the last of them has its cliff.
    if one.top == other.top or max({*on_left} ^ {*on_right}) != number:
        return None
    return one, other
