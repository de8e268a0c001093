"""Bursts, cones and lines: where they reach, and whom they catch."""

from collections.abc import Iterator
from math import cos, dist, hypot, radians, sin

from defilade.geometry.limited import seen_from
from defilade.geometry.paths import Way, shortest_way
from defilade.geometry.plane import EPSILON, Point, between, contains, distance_to_segment, edges
from defilade.geometry.rays import is_clear
from defilade.geometry.shapes import Face, Line
from defilade.rules.adjustments import Adjustment, refuse, regrade
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover import own_cover
from defilade.rules.cover.measure import is_opaque, is_solid
from defilade.rules.cover.viewpoints import around, off_the_wall, reach, viewpoints
from defilade.rules.verdict import Mark
from defilade.scene.model import Area
from defilade.world.distance import length_text
from defilade.world.figures import Figure, point_figure

ORIGIN_HEIGHT = 3.0
_ARC_STEP = 3


def origin_of(field: Battlefield, area: Area) -> Figure:
    maker = field.figures.get(area.source or "")
    height = (maker.feet if maker else 0.0) + ORIGIN_HEIGHT
    if area.elevation is not None:
        height = area.elevation * field.grid.feet_per_unit
    origin = point_figure(area.id, area.name or f"the {area.shape}", (area.x, area.y), height)
    if maker:
        walls = field.terrain.index.near(origin.center, origin.center, 0).where(is_solid)
        origin = off_the_wall(origin, maker.center, walls.faces)
    return origin


def outline(area: Area, square: float) -> list[Point]:
    """The shape before any wall clips it. `square` is a square's width in the scene's units."""
    length, origin = area.length / square, (area.x, area.y)
    if area.shape == "line":
        half = (area.width or square) / square / 2
        ends = (origin, toward(origin, area.direction, length))
        left, right = ([toward(end, area.direction + 90, s) for end in ends] for s in (-half, half))
        return left + right[::-1]
    angle = 360 if area.shape == "burst" else area.angle
    steps = max(2, int(angle / _ARC_STEP))
    turns = (area.direction + angle * (i / steps - 0.5) for i in range(steps + 1))
    arc = [toward(origin, turn, length) for turn in turns]
    return arc if area.shape == "burst" else [origin, *arc]


def toward(point: Point, direction: float, length: float) -> Point:
    angle = radians(direction)
    return point[0] + length * cos(angle), point[1] + length * sin(angle)


def covers(field: Battlefield, area: Area, origin: Figure, target: Figure) -> bool:
    """Whether the shape overlaps the target's disc. A cone or a line spares its own maker."""
    square, radius = field.grid.distance, target.size / 2 - 0.01
    rise = _rise(field, origin, target)
    away = max(0.0, dist((area.x, area.y), target.center) - radius)
    if area.shape == "burst":
        return hypot(away, rise) <= area.length / square
    spread_out = (area.width or square) / square / 2
    if area.shape == "cone":
        spread_out = max(spread_out, (away + radius) * sin(radians(area.angle / 2)))
    shape = outline(area, square)
    overlaps = contains(shape, target.center) or any(
        distance_to_segment(target.center, a, b) < radius for a, b in edges(shape)
    )
    return overlaps and rise <= spread_out and target.id != area.source


def distance_to(field: Battlefield, origin: Figure, target: Figure) -> float:
    """Straight to the near edge of the target's disc, as the shape itself is measured."""
    away = max(0.0, dist(origin.center, target.center) - target.size / 2)
    return hypot(away, _rise(field, origin, target)) * field.grid.distance


def _rise(field: Battlefield, origin: Figure, target: Figure) -> float:
    return max(0.0, target.feet - origin.eye, origin.eye - target.top) / field.feet_per_square


def spread(
    field: Battlefield, area: Area, origin: Figure, target: Figure, contact: bool
) -> Iterator[Adjustment]:
    if not covers(field, area, origin, target):
        if target.id == area.source and area.shape != "burst":
            yield refuse(f"{origin.label} starts from {target.label}, who is spared.")
        else:
            yield refuse(f"{target.label} is outside {origin.label}.")
    elif wraps(area) and not contact:
        radius = area.length / field.grid.distance
        if way := way_round(field, origin, target, radius + target.size / 2):
            length = length_text(
                max(0, way.length - target.size / 2) * field.grid.distance, field.grid
            )
            text = f"The blast goes round the cover, and reaches {target.label} after {length}."
            yield regrade(0, "wraps", text)
            yield Adjustment(reaches=True, mark=Mark("way", way.points))


def wraps(area: Area) -> bool:
    return area.wraps and area.shape == "burst"


def walls_at(field: Battlefield, start: Point, end: Point, radius: float, z: float) -> list[Face]:
    near = field.terrain.index.near(start, end, radius)
    return [face for face in near.faces if face.body.solid and face.bottom <= z <= face.top]


def way_round(field: Battlefield, start: Figure, end: Figure, longest: float) -> Way | None:
    """The shortest way at the start's eye height, if one is short enough."""
    middle = between(start.center, end.center, 0.5)
    walls = walls_at(field, middle, middle, longest / 2 + EPSILON, start.eye)
    end = off_the_wall(end, start.center, walls)
    if start.center == end.center:
        return None
    way = shortest_way(start.center, end.center, walls, longest)
    if way is None:
        return None
    # The way is level, so a floor may still lie between its end and the figure.
    drop: Line = ((*end.center, start.eye), end.head)
    here = field.terrain.index.near(end.center, end.center, 0).where(is_solid)
    return way if is_clear(drop, here.where(lambda body: body.volume)) else None


def lines_to(field: Battlefield, maker: Figure, origin: Figure) -> tuple[bool, bool]:
    """Whether the maker has contact with an area's origin, and whether it has sight of it."""
    near = field.terrain.index.near(maker.center, origin.center, reach(maker))
    walls = around(maker, near.where(is_solid).faces)
    if own := own_cover.own_cover(field.terrain, maker, origin, near):
        near = own_cover.without(own, maker, origin, near)
    points = viewpoints(maker, field.grid.type, field.table.options.viewpoint, walls)
    solids, opaque = near.where(is_solid), near.where(is_opaque)
    # The air just above counts too, or a low wall would put the ground behind it out of reach.
    above = *origin.center, origin.eye + ORIGIN_HEIGHT
    ends = [origin.head, above] if is_clear((above, origin.head), solids) else [origin.head]
    lines: list[Line] = [((*point, maker.eye), end) for _, point in points for end in ends]
    return (
        any(is_clear(line, solids) for line in lines),
        any(is_clear(line, seen_from(line[0][:2], opaque)) for line in lines),
    )
