"""The ground that a figure sees, that a lamp lights and that an area fills, by level lines."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from defilade.geometry.paths import ways
from defilade.geometry.plane import Point, distance_to_segment
from defilade.geometry.shapes import Body, Face
from defilade.geometry.sight import HORIZON, sight_polygon
from defilade.rules import areas
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.own_cover import arms_length, cut_round, may_be_own
from defilade.rules.cover.viewpoints import around, reach, viewpoints
from defilade.scene.model import Area
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp, stops_light

Polygon = list[Point]


@dataclass
class Sightlines:
    """A polygon for each viewpoint. `touched` is None when all that is seen can be touched."""

    seen: list[Polygon] = field(default_factory=list)
    touched: list[Polygon] | None = None


def sightlines(
    field: Battlefield, figure: Figure, center_only: bool = False, horizon: float = HORIZON
) -> Sightlines:
    index, z = field.terrain.index, figure.eye
    close = index.near(figure.center, figure.center, max(arms_length(figure), reach(figure)))
    own = {
        face.body
        for face in close.faces
        if face.bottom <= z <= face.top
        and may_be_own(field.terrain, figure, face.body)
        and distance_to_segment(figure.center, face.a, face.b) <= arms_length(figure)
    }
    own |= {piece for body in own for piece in field.terrain.run_of(body)}
    glass: set[Body] = set()

    def level(faces: Iterable[Face]) -> list[Face]:
        standing = [face for face in faces if face.bottom <= z <= face.top]
        return cut_round(figure, own, standing) if own else standing

    def opaque(faces: list[Face]) -> list[Face]:
        kept = []
        for face in level(faces):
            body = face.body
            if body.opaque:
                kept.append(face)
            if body.solid and (body.limited or not body.opaque):
                glass.add(body)
        return kept

    def solid(faces: list[Face]) -> list[Face]:
        return [face for face in level(faces) if face.body.solid]

    walls = around(figure, [face for face in close.faces if face.body.solid])
    option = "center" if center_only else field.table.options.viewpoint
    eyes = [
        point
        for _, point in viewpoints(figure, field.grid.type, option, walls)
        if not any(
            p.body.opaque and p.body not in own and p.holds((*point, z)) for p in close.prisms
        )
    ]
    seen = [sight_polygon(eye, index, opaque, horizon, limits=True) for eye in eyes]
    if not glass:
        return Sightlines(seen)
    return Sightlines(seen, [sight_polygon(eye, index, solid, horizon) for eye in eyes])


def lit_ground(field: Battlefield, lamp: Lamp) -> Polygon:
    x, y, z = lamp.at
    here = field.terrain.index.near((x, y), (x, y), 0)
    if any(stops_light(prism.body) and prism.holds(lamp.at) for prism in here.prisms):
        return []

    def blockers(faces: list[Face]) -> list[Face]:
        return [face for face in faces if face.bottom <= z <= face.top and stops_light(face.body)]

    return sight_polygon((x, y), field.terrain.index, blockers, lamp.dim, limits=True)


def filled_ground(
    field: Battlefield, area: Area, rise: float = 0
) -> list[tuple[Point, float, Polygon]]:
    """Each place that an area spreads from, how far it goes from there, and what it can reach.

    `rise` is in feet above its origin.
    """
    origin = areas.origin_of(field, area)
    z = origin.eye + rise
    radius = (area.length + (area.width or field.grid.distance)) / field.grid.distance
    starts = [(origin.center, radius)]
    if areas.wraps(area):
        radius = area.length / field.grid.distance
        walls = areas.walls_at(field, origin.center, origin.center, radius, z)
        found = ways(origin.center, walls, radius - 0.01)
        starts = [(way.points[-1], radius - way.length) for way in found]

    def blockers(faces: list[Face]) -> list[Face]:
        return [face for face in faces if face.body.solid and face.bottom <= z <= face.top]

    index = field.terrain.index
    return [(at, left, sight_polygon(at, index, blockers, left)) for at, left in starts]
