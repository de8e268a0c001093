"""The ground that a figure sees, and that a lamp lights.

Ground counts if a line reaches some part of a creature that stands there, on the surface that is in
a storey's view.
"""

from dataclasses import dataclass, replace
from itertools import product
from math import ceil, dist, floor, hypot, inf, sqrt

from defilade.geometry import grids
from defilade.geometry.cells import PER_SQUARE
from defilade.geometry.kernel import (
    ASIDE,
    OPAQUE,
    PIERCED,
    SHADING,
    SOLID,
    STANDING,
    Corners,
    Footing,
    Point3,
    Shapes,
    Span,
    Viewshed,
    viewpoints,
)
from defilade.geometry.plane import EPSILON, Box, Point, bounds, distance_to_segment
from defilade.rules.context import Context
from defilade.rules.cover.lane import LOW
from defilade.rules.cover.own_cover import may_be_own
from defilade.rules.cover.peek_lines import OVER_THE_TOP, at_openings, peak
from defilade.world.figures import Figure
from defilade.world.holes import hole
from defilade.world.lighting import Lamp, held_out_by
from defilade.world.room import fitted, under_ceiling
from defilade.world.shifting import clouded_panes, solid_sides

Polygon = Corners | list[Point]

_HORIZON = 1000.0
# In feet: all of a standing creature, the part that light must reach, and its eyes.
_WHOLE, _UPPER, _EYES = (0.0, STANDING), (3.0, 5.4), (5.39, 5.4)
_HAIR = 0.02
# In squares. Farther from a carried light, the height of the ground is not looked at.
_MOST_SQUARES_OUT = 24


@dataclass(slots=True)
class Sightlines:
    """A polygon for each viewpoint. `touched` is None when all that is seen can be touched."""

    seen: list[Corners]
    touched: list[Corners] | None


def sightlines(
    context: Context,
    figure: Figure,
    center_only: bool = False,
    within: Box | None = None,
    storey: str | None = None,
) -> Sightlines:
    """The polygons are right `within` a box, or else out to the horizon.

    With that and `center_only`, as in a drag, their outline among very many hills is rough.
    """
    x, y = figure.center
    frame = x - _HORIZON, y - _HORIZON, x + _HORIZON, y + _HORIZON
    if within:
        frame = _frame_for(figure, within)
    alone = center_only or context.rules.alone
    eyes, footing = _eyes(context, figure, alone), footing_of(context, storey)
    seen, asked, glassy, plain = [], [], False, True
    for eye in eyes:
        view = viewshed(context, figure, eye, OPAQUE, frame, footing)
        seen.append(view.corners(hurried=center_only and within is not None))
        asked.append((eye, footing, view))
        plain = plain and view.plain
        glassy = view.sweep.stop_at_glass(context.stops) or view.sweep.glazed or glassy
    if eyes and not (plain or center_only or figure.ducked):
        back = footing_of(context, storey, _EYES)
        for end in _crown_and_feet(context, figure):
            returned = viewshed(context, figure, end, OPAQUE, frame, back)
            seen.append(returned.corners())
            asked.append((end, back, returned))
    if not glassy or view.rough:
        return Sightlines(seen, None)
    if len(eyes) == 1 and plain:
        return Sightlines(seen, [view.corners()])
    # One eye may reach through a curtain to what another sees through glass.
    solid = (viewshed(context, figure, eye, SOLID, frame, on, like) for eye, on, like in asked)
    return Sightlines(seen, [one.corners() for one in solid])


def seen_from_center(
    context: Context, figure: Figure, within: Box, storey: str | None, traits: int
) -> list[Corners]:
    """What `sightlines` sees with `center_only`, never rough, and right only `within` a box.

    What has one of the `traits` stops sight.
    """
    frame, footing = _frame_for(figure, within), footing_of(context, storey)
    eyes = _eyes(context, figure, True)
    # A box grows a little when it is rounded to cells.
    toward = bounds([within[:2], within[2:]], 1 / PER_SQUARE)
    views = (viewshed(context, figure, eye, traits, frame, footing, toward=toward) for eye in eyes)
    return [view.corners() for view in views]


def _frame_for(figure: Figure, within: Box) -> Box:
    """A frame round the box that also holds every eye."""
    return bounds([within[:2], within[2:], figure.center], figure.size + 2)


def _crown_and_feet(context: Context, figure: Figure) -> list[Point3]:
    """Whoever can see its crown over a crest, or its feet under a floor, is seen in return."""
    body = fitted(figure, context.terrain.index)
    return [(*figure.center, z) for z in (body.top - _HAIR, body.feet + _HAIR)]


def footing_of(context: Context, storey: str | None, stature: Span = _WHOLE) -> Footing:
    return context.terrain.kept(
        ("footing", storey, stature), None, _new_footing, context, storey, stature
    )


def _new_footing(context: Context, storey: str | None, stature: Span) -> Footing:
    relief = context.terrain.relief
    level, unbounded = relief.levels[storey], storey in relief.floorless
    least, bare = level if unbounded else -inf, unbounded and level < 0
    highest = max(relief.highest_in_view(storey), context.terrain.highest)
    return Footing(level, least, relief.lowest, highest, stature, relief.flat, bare)


def viewshed(
    context: Context,
    figure: Figure,
    eye: Point3,
    traits: int,
    frame: Box,
    footing: Footing,
    like: Viewshed | None = None,
    toward: Box | None = None,
) -> Viewshed:
    terrain, sides, ground = context.terrain, [], 0.0
    if footing.bare:
        # A cellar with no floor is open to those who are in the earth, and shut to all others.
        ground = inf if figure.earth is None else footing.level
    elif figure.earth is not None:
        sides, ground = hole(figure, figure.earth), figure.feet
    elif not footing.flat:
        ground = terrain.relief.column((eye[0] + ASIDE[0], eye[1] + ASIDE[1])).bedrock.top
    if traits != SOLID and terrain.panes.root:
        sides = [*sides, *clouded_panes(figure, _reach(figure, frame), terrain, context.grid)]
    elif traits == SOLID and not figure.size:
        # A creature's view has already ended at these, so only an area needs them.
        sides = [*sides, *solid_sides(figure, _reach(figure, frame), terrain)]
    return Viewshed(
        eye, terrain.index, traits, frame, footing, ground, sides, context.stops, like, toward
    )


def _reach(figure: Figure, frame: Box) -> float:
    """How far the frame's farthest corner is."""
    (x, y), (left, top, right, bottom) = figure.center, frame
    return hypot(max(x - left, right - x), max(y - top, bottom - y))


def _eyes(context: Context, figure: Figure, alone: bool) -> list[Point3]:
    center = figure.center
    close = context.terrain.index.near(center, center, figure.size * 0.71 + 1 + EPSILON)
    if figure.earth is not None:
        close += Shapes(hole(figure, figure.earth))
    if alone and close.are_tall(figure.feet + LOW + EPSILON, center):
        return [(center[0], center[1], figure.eye)]
    figure = under_ceiling(figure, close.prisms)
    walls = figure.space.around(close.having(SOLID).faces)
    eyes = [
        (*viewpoint.at, pose.eye)
        for pose in (figure, *_over_own_cover(context, figure, close))
        for viewpoint in viewpoints(pose.space, walls, alone)
    ]
    eyes += [
        eye
        for body in close.having(PIERCED).bodies()
        if may_be_own(context.terrain, figure, body)
        for eye in at_openings(context.terrain, figure, body, close.faces)
    ]
    return [e for e in eyes if not any(p.body.opaque and p.holds(e) for p in close.prisms)]


def _over_own_cover(context: Context, figure: Figure, close: Shapes) -> list[Figure]:
    """The figure risen to look over the highest low cover at hand, if any is in its way."""
    tops = [
        face.top
        for face in close.faces
        if face.body.solid
        and face.bottom <= figure.eye <= face.top <= figure.feet + LOW
        and may_be_own(context.terrain, figure, face.body)
        and distance_to_segment(figure.center, face.a, face.b) <= figure.arm
    ]
    return [replace(figure, eye=min(max(tops) + OVER_THE_TOP, peak(figure)))] if tops else []


def lit_ground(
    context: Context, lamp: Lamp, storey: str | None = None, center_only: bool = False
) -> list[Corners]:
    """A polygon for each place that a lamp shines from: for a carried one, its bearer's viewpoints.

    With `center_only`, as in a drag, it shines only from where it is. A cone is not cut out.
    """
    frame, bearer = bounds([lamp.at[:2]], lamp.dim), held_out_by(lamp, context.terrain)
    if bearer is None:
        footing = footing_of(context, storey, _UPPER)
        return [viewshed(context, lamp.figure, lamp.at, SHADING, frame, footing).corners()]
    # It must hold every eye.
    frame = bounds([bearer.center], max(lamp.dim, bearer.size + 2))
    footing = footing_of(context, storey)
    eyes = [] if center_only else _eyes(context, bearer, context.rules.alone)
    views = [
        viewshed(context, bearer, eye, SHADING, frame, footing)
        for eye in dict.fromkeys([lamp.at, *eyes])
    ]
    if not (center_only or bearer.ducked or all(view.plain for view in views)):
        back = footing_of(context, storey, _EYES)
        ends = _crown_and_feet(context, bearer)
        views += [viewshed(context, bearer, end, SHADING, frame, back) for end in ends]
    return [view.corners() for view in views]


def lit_radii(context: Context, lamp: Lamp, storey: str | None) -> tuple[float, float]:
    """Its dim and its bright light, on the surface in view that is right under or over it."""
    gap = _gap_to_ground(context, lamp, storey, lamp.at[:2])
    return sqrt(max(0.0, lamp.dim**2 - gap**2)), sqrt(max(0.0, lamp.bright**2 - gap**2))


def unlit_squares(
    context: Context, lamp: Lamp, storey: str | None, radius: float
) -> list[list[Point]]:
    """The squares within a radius of a carried light that lie too far below or above it."""
    at, relief = lamp.at[:2], context.terrain.relief
    left, top, right, bottom = box = bounds([at], min(radius, _MOST_SQUARES_OUT))
    if lamp.bearer is None or not relief.plots.sides_in(box):
        return []
    dx, dy = context.grid.shift
    columns = range(floor(left - dx), ceil(right - dx))
    rows = range(floor(top - dy), ceil(bottom - dy))
    here, found = _gap_to_ground(context, lamp, storey, at), []
    for column, row in product(columns, rows):
        center = column + dx + 0.5, row + dy + 0.5
        gap = _gap_to_ground(context, lamp, storey, center)
        if gap > here and hypot(dist(at, center), gap) > radius:
            found.append(grids.corners("square", center, 1, 0))
    return found


def _gap_to_ground(context: Context, lamp: Lamp, storey: str | None, point: Point) -> float:
    """In squares, from the lamp's height to one who stands on the surface in view there."""
    under = context.terrain.relief.in_view(storey, point)
    feet = under.height if under else lamp.at[2]
    return max(0.0, feet - lamp.at[2], lamp.at[2] - feet - STANDING) / context.grid.feet_per_square
