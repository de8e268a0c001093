"""The ground that a figure sees, that a lamp lights and that an area fills, by level lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from defilade.geometry.kernel import (
    LOW,
    OPAQUE,
    PIERCED,
    SHADING,
    SOLID,
    Corners,
    Point3,
    Shapes,
    sight_from,
    viewpoints,
)
from defilade.geometry.plane import EPSILON, Box, Point, bounds, distance_to_segment
from defilade.rules import ways
from defilade.rules.areas.shapes import origin_of, radius_of
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.moves import OVER_THE_TOP, at_openings, peak
from defilade.rules.cover.own_cover import may_be_own
from defilade.scene.model import Area
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp
from defilade.world.room import under_ceiling

Polygon = Corners | list[Point]

_HORIZON = 1000.0


@dataclass(slots=True)
class Sightlines:
    """A polygon for each viewpoint. `touched` is None when all that is seen can be touched."""

    seen: list[Corners]
    touched: list[Corners] | None


def sightlines(
    field: Battlefield, figure: Figure, center_only: bool = False, within: Box | None = None
) -> Sightlines:
    """The polygons are right `within` a box, or else out to the horizon."""
    x, y = figure.center
    frame = x - _HORIZON, y - _HORIZON, x + _HORIZON, y + _HORIZON
    if within:
        # It must hold every eye.
        frame = bounds([within[:2], within[2:], (x, y)], figure.size + 2)
    index, eyes = field.terrain.index, _eyes(field, figure, center_only or field.table.alone)
    seen, glassy = [], False
    for eye in eyes:
        sweep = sight_from(eye, index, OPAQUE, frame)
        seen.append(sweep.corners())
        glassy = sweep.stop_at_glass(field.stops) or glassy
    if not glassy:
        return Sightlines(seen, None)
    if len(eyes) == 1:
        return Sightlines(seen, [sweep.corners()])
    # One eye may reach through a curtain to what another sees through glass.
    touched = [sight_from(eye, index, SOLID, frame, field.stops).corners() for eye in eyes]
    return Sightlines(seen, touched)


def _eyes(field: Battlefield, figure: Figure, alone: bool) -> list[Point3]:
    center = figure.center
    close = field.terrain.index.near(center, center, figure.size * 0.71 + 1 + EPSILON)
    if alone and close.are_tall(figure.feet + LOW + EPSILON, center):
        return [(center[0], center[1], figure.eye)]
    figure = under_ceiling(figure, close.prisms)
    walls = figure.space.around(close.having(SOLID).faces)
    eyes = [
        (*viewpoint.at, pose.eye)
        for pose in (figure, *_over_own_cover(field, figure, close))
        for viewpoint in viewpoints(pose.space, walls, alone)
    ]
    eyes += [
        eye
        for body in close.having(PIERCED).bodies()
        if may_be_own(field.terrain, figure, body)
        for eye in at_openings(field.terrain, figure, body, close.faces)
    ]
    return [e for e in eyes if not any(p.body.opaque and p.holds(e) for p in close.prisms)]


def _over_own_cover(field: Battlefield, figure: Figure, close: Shapes) -> list[Figure]:
    """The figure risen to look over the highest low cover at hand, if any is in its way."""
    tops = [
        face.top
        for face in close.faces
        if face.body.solid
        and face.bottom <= figure.eye <= face.top <= figure.feet + LOW
        and may_be_own(field.terrain, figure, face.body)
        and distance_to_segment(figure.center, face.a, face.b) <= figure.arm
    ]
    return [replace(figure, eye=min(max(tops) + OVER_THE_TOP, peak(figure)))] if tops else []


def lit_ground(field: Battlefield, lamp: Lamp) -> Polygon:
    index, at = field.terrain.index, lamp.at[:2]
    if any(prism.holds(lamp.at) for prism in index.near(at, at, 0).having(SHADING).prisms):
        return []
    return sight_from(lamp.at, index, SHADING, bounds([at], lamp.dim)).corners()


def filled_ground(field: Battlefield, area: Area, rise: float = 0) -> Polygon:
    """What an area could reach in straight lines, from `rise` feet above its origin."""
    origin, radius = origin_of(field, area), radius_of(field, area)
    width = radius if area.shape == "cube" else (area.width or 0) / field.grid.distance
    eye = *origin.center, origin.eye + rise
    frame = bounds([origin.center], radius + max(1, width))
    return sight_from(eye, field.terrain.index, SOLID, frame, field.stops).corners()


def wrapped_ground(field: Battlefield, area: Area) -> Iterator[tuple[float, Polygon]]:
    """The pieces that a burst fills, round corners and over walls, each after the part now done."""
    origin, radius = origin_of(field, area), radius_of(field, area)
    levels = list(ways.levels(field, origin, ways.walls_near(field, origin.center, radius), radius))
    for i, z in enumerate(levels):
        search = ways.ways_at(field, origin, z, radius)
        longest, done = radius - (z - origin.eye) / field.feet_per_square, 0
        while done < len(search.bends) or search.advance():
            if done < len(search.bends):
                bend, done = search.bends[done], done + 1
                part = min(1.0, bend.length / radius) ** 2 if radius else 0
                yield (i + part) / len(levels), search.ground_from(bend, longest)
