"""Obstacles and regions as shapes, which follow the ground and end at the floor above."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby, pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from defilade.geometry.kernel import (
    FENCING,
    GAP,
    HEIGHT_GAP,
    LIMITED,
    OPAQUE,
    ROOTED,
    SHADING,
    SOLID,
    TOPPED,
    WHOLE,
    Body,
    Face,
    Hole,
    Shapes,
    Span,
    sides,
)
from defilade.geometry.outlines import extrude, hole_spans
from defilade.geometry.pieces import flanks, pieces
from defilade.geometry.plane import Point, between, bounds
from defilade.scene.kinds import KINDS, PLAIN_KINDS
from defilade.scene.model import Grid, Obstacle, Region
from defilade.world.bands import Band
from defilade.world.columns import DEEP
from defilade.world.relief import Relief

Standing = Obstacle | Region

# Traits that the kernel carries and does not read. `world/shifting.py` gives them their meaning.
OUTLINE = 1 << 24
PANE = 1 << 25
# One more of them: a game may know its kind by name.
NAMED = 1 << 26
# Light may not fare there as sight does.
FILTER = 1 << 27
DARKNESS = 1 << 28

_OPEN_SIDE = {None: 0, "right": 1, "left": -1}
_TRAITS = {
    name: SOLID * kind.solid
    | OPAQUE * kind.opaque
    | SHADING * kind.opaque
    | (SHADING | FILTER) * (name in ("darkness", "shade"))
    | DARKNESS * (name == "darkness")
    | FENCING * kind.fences
    | NAMED * (name not in PLAIN_KINDS)
    for name, kind in KINDS.items()
}


class Bed(NamedTuple):
    """What something stands on, in feet. Along the edge of a terrace, `low` and `high` differ."""

    low: float = 0.0
    high: float = 0.0
    ceiling: float = inf
    # Whether it is solid all the way down.
    firm: bool = True


_FLAT = Bed()
_ROUNDING = 1e-10


def body_of(thing: Standing, grid: Grid, bed: Bed = _FLAT) -> Body:
    kind, up = KINDS[thing.kind], grid.to_feet(thing.bottom)
    bottom = bed.high + up
    top = bottom + kind.height if thing.top is None else bed.high + grid.to_feet(thing.top)
    # A hairline above the ground is closed here.
    foot = bed.low if 0 <= up < HEIGHT_GAP else bottom
    traits = _TRAITS[thing.kind] | ROOTED * (bed.firm and up < HEIGHT_GAP)
    if isinstance(thing, Region):
        return Body(thing.id, thing.kind, foot, bed.ceiling if top == inf else top, traits, True)
    volume, hole, opening = thing.filled and len(thing.points) > 2, None, kind.opening
    if own := thing.opening:
        opening = (
            grid.to_feet(own.width),
            grid.to_feet(own.bottom),
            inf if own.top is None else grid.to_feet(own.top),
        )
    if opening and not volume:
        width, sill, lintel = opening
        hole = Hole(width / grid.feet_per_square, bottom + sill, bottom + lintel)
    traits |= LIMITED * thing.limited | TOPPED * (volume and kind.solid and top < inf)
    if thing.is_terrain:
        traits |= OUTLINE | OPAQUE | SHADING
    elif thing.is_pane and thing.kind != "shade":
        traits = traits & ~(OPAQUE | SHADING | LIMITED) | PANE
    if thing.stops_light is not None:
        traits = traits & ~SHADING | SHADING * thing.stops_light | FILTER
    side = _OPEN_SIDE[thing.one_way]
    overrides = None if thing.kind == "shade" else thing.overrides or None
    top = bed.ceiling if top == inf else top
    return Body(thing.id, thing.kind, foot, top, traits, volume, hole, side, overrides)


def bed_along(relief: Relief, thing: Standing, grid: Grid, a: Point, b: Point) -> Bed:
    """For a stretch that no side of a terrace or a floor crosses."""
    bands = relief.bands.widening(relief.levels[thing.storey])
    return next(filter(None, (_bed_along(relief, band, thing, grid, a, b) for band in bands)))


def _bed_along(
    relief: Relief, band: Band, thing: Standing, grid: Grid, a: Point, b: Point
) -> Bed | None:
    # A floor that was drawn to a wall may miss it by a hair.
    return _bed(relief, band, thing, grid, flanks(a, b), flanks(a, b, GAP))


def _bed(
    relief: Relief,
    band: Band,
    thing: Standing,
    grid: Grid,
    under: Sequence[Point],
    near: Sequence[Point],
) -> Bed | None:
    """What a thing stands on at some points, or None if a storey outside the band may matter."""
    columns = [band.column(point) for point in under]
    heights = [relief.surface_in(column, thing.storey) for column in columns]
    low, level, ceiling = min(heights), relief.levels[thing.storey], inf
    if thing.top is None and KINDS[thing.kind].height == inf:
        around = [*columns, *map(band.column, near)]
        ceilings = [z for column in around for z in column.ceilings]
        ceilings += [relief.roofs[level]] if level < 0 else []
        foot = low + grid.to_feet(thing.bottom) + HEIGHT_GAP
        # On the brink of a pit, the roof of a cellar on the other side is underfoot.
        brink = max(relief.surface_in(column, thing.storey) for column in around)
        foot = max(foot, min(level, brink) + HEIGHT_GAP)
        ceiling = min((z for z in ceilings if z > foot), default=inf)
        if foot < band.bottom or ceiling > band.top:
            return None
    firm = all(low <= column.bedrock.top for column in columns)
    # The bedrock is the floor of the lowest cellar, which the band may lack.
    deeper = relief.cellar_tops[band.bottom]
    if low <= deeper or (firm and (deeper > -inf or band.top < 0)):
        return None
    return Bed(low, max(heights), ceiling, firm)


def draped(thing: Standing, grid: Grid, relief: Relief) -> tuple[Body, Shapes]:
    """A body for all of it, and its shapes. Those have a body for each height that it stands at.

    An open obstacle has the shapes of its outline.
    """
    plain = body_of(thing, grid)
    if isinstance(thing, Obstacle) and thing.open:
        shapes = Shapes(sides(thing.points, plain))
    # A roof needs no thickness to block, but a wall or a cloud needs some height.
    elif plain.top > plain.bottom or (
        plain.volume and plain.bottom and isinstance(thing, Obstacle)
    ):
        shapes = extrude(thing.points, plain)
    else:
        return plain, Shapes()
    if relief.flat or not shapes:
        return plain, shapes
    if thing.storey is None and not relief.plots.meeting(bounds(thing.points, GAP)):
        return plain, shapes
    if shapes.prisms:
        shapes = _filled(thing, grid, relief)
    else:
        shapes = Shapes(list(_along(thing, grid, relief, plain, shapes.faces)))
    return shapes.faces[0].body if shapes.faces else plain, shapes


def _filled(thing: Standing, grid: Grid, relief: Relief) -> Shapes:
    # With no top to follow the ground, a wide fog need not be cut at every terrace.
    sunken = isinstance(thing, Region) and thing.top is None and not thing.bottom
    sunken &= thing.storey is None and not relief.has_cellar

    def bed(band: Band, point: Point) -> Bed | None:
        found = _bed(relief, band, thing, grid, [point], [])
        return Bed(DEEP, DEEP, found.ceiling) if found and sunken else found

    for band in relief.bands.widening(relief.levels[thing.storey]):
        parts = pieces(thing.points, band.plots, partial(bed, band))
        if all(under for _, under in parts):
            break
    body, shapes = cache(lambda under: body_of(thing, grid, under)), Shapes()
    for outline, under in parts:
        piece = extrude(outline, body(under))
        shapes.faces.extend(piece.faces)
        shapes.prisms.extend(piece.prisms)
    return shapes


def _along(
    thing: Standing, grid: Grid, relief: Relief, plain: Body, faces: Sequence[Face]
) -> Iterator[Face]:
    body = cache(lambda under: body_of(thing, grid, under))
    # An opening is at one height, so all the parts of its wall are one body.
    pierced = plain.hole and body(bed_along(relief, thing, grid, *_at_the_middle(thing, plain)))
    for face in faces:
        for start, end, under in _beds(relief, thing, grid, face):
            here, part = body(under), face.part(start, end)
            bottom, top = here.bottom, here.top
            if pierced and pierced.hole:
                bottom = bottom if face.bottom == plain.bottom else pierced.hole.top
                top = top if face.top == plain.top else min(top, pierced.hole.bottom)
            if top > bottom:
                yield Face(part.a, part.b, bottom, top, pierced or here, face.one_way)


def _at_the_middle(thing: Standing, plain: Body) -> tuple[Point, Point]:
    faces = sides(thing.points, plain)
    spans = zip(faces, hole_spans(faces, GAP / 10), strict=True)
    gap = next(face.part(*span) for face, span in spans if span[0] < span[1])
    return gap.a, gap.b


def _beds(
    relief: Relief, thing: Standing, grid: Grid, face: Face
) -> Iterator[tuple[float, float, Bed]]:
    """The spans of a face that each have one bed. Wider bands settle what narrow ones cannot."""
    settled: list[tuple[Span, Bed]] = []
    waiting = [WHOLE]
    for band in relief.bands.widening(relief.levels[thing.storey]):
        spans, waiting = list(_cut(waiting, _stops(band, face))), []
        for span in spans:
            a, b = between(face.a, face.b, span[0]), between(face.a, face.b, span[1])
            if under := _bed_along(relief, band, thing, grid, a, b):
                settled.append((span, under))
            else:
                waiting.append(span)
        if not waiting:
            break
    start = 0.0
    runs = [(under, list(run)[-1][0][1]) for under, run in groupby(sorted(settled), itemgetter(1))]
    for i, (under, end) in enumerate(runs, 1):
        yield start, 1.0 if i == len(runs) else end, under
        start = end


def _stops(band: Band, face: Face) -> list[float]:
    """The parts of a face at which a side crosses it, or crosses a line just beside it."""
    a, b = face.a, face.b
    (x, y), (right, down) = between(a, b, 0.5), flanks(a, b, GAP)[1]
    stops = {
        part
        for dx, dy in ((0, 0), (right - x, down - y), (x - right, y - down))
        for part in band.plots.stops((a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy))
    }
    return sorted(stops)


def _cut(spans: Sequence[Span], stops: Sequence[float]) -> Iterator[Span]:
    for start, end in spans:
        inner = stops[bisect_right(stops, start) : bisect_left(stops, end)]
        yield from (s for s in pairwise([start, *inner, end]) if s[1] - s[0] > _ROUNDING)
