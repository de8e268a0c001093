"""What is under a pointer, or inside a box."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist, inf

from defilade.editor.gesture import Pointer
from defilade.geometry.kernel import GAP
from defilade.geometry.plane import (
    Box,
    Point,
    Segment,
    bounds,
    contains,
    distance_to_segment,
    edges,
)
from defilade.scene import edits
from defilade.scene.markings import lines_of
from defilade.scene.model import (
    Area,
    Floor,
    Light,
    Marking,
    Obstacle,
    Outlined,
    Region,
    Scene,
    Surface,
    Terrace,
    Thing,
    Token,
    points_of,
)
from defilade.world.stacks import Placements, placement_of
from defilade.world.world import World

_AS_THEY_STAND: Placements = {}
_DOOR_REACH = 0.22
# How far round a point walls are looked at. Most rooms are found at the first try.
_SEARCHES = 12, 40, 150


def token_at(
    world: World, pointer: Pointer, placements: Placements = _AS_THEY_STAND
) -> Token | None:
    here = (token for token in world.scene.tokens if token.storey == world.storey)
    return nearest_token(here, pointer, placements)


def nearest_token(
    tokens: Iterable[Token], pointer: Pointer, placements: Placements = _AS_THEY_STAND
) -> Token | None:
    """The one that is drawn on top at the pointer, or else the nearest. The fallen lie low."""
    near: dict[str, tuple[float, Token]] = {}
    for token in reversed(list(tokens)):
        at, size, _ = placement_of(token, placements)
        away = dist(pointer.at, at)
        # All of its own space takes a press, even where it is drawn smaller.
        in_its_space = dist(pointer.at, (token.x, token.y)) <= token.size / 2
        if in_its_space or away <= max(size / 2, pointer.reach):
            near[token.id] = away, token
    for key in reversed(list(placements)):
        if key in near and near[key][0] <= placements[key].size / 2:
            return near[key][1]
    # Beside the discs that lie on a larger token, it is that one which shows.
    beneath = [
        (away, token)
        for key, (away, token) in near.items()
        if key not in placements and away <= token.size / 2
    ]
    found = beneath or list(near.values())
    return min(found, key=lambda one: (round(one[0], 6), one[1].fallen))[1] if found else None


def thing_at(
    world: World, pointer: Pointer, placements: Placements = _AS_THEY_STAND
) -> Thing | None:
    """Small things win over the large ones that they lie on."""
    scene, at, reach = world.scene, pointer.at, pointer.reach
    # An emanation has no handle of its own: it goes with its maker.
    loose = (area for area in scene.areas if world.placed(area) is area)
    markers: list[Area | Light] = [*loose, *scene.lights]
    markers = [marker for marker in markers if marker.storey == world.storey]
    marker = min(markers, key=lambda thing: dist(at, (thing.x, thing.y)), default=None)
    away = dist(at, (marker.x, marker.y)) if marker else inf
    token = token_at(world, pointer, placements)
    if isinstance(marker, Area) and away <= min(reach, 0.25):
        return marker
    # A token that opens a door stands right against it, so the door gets the rim of its space,
    # and all beyond that is nearer the door.
    disc = token and placement_of(token, placements)
    outside = dist(at, disc.at) - disc.size / 2 if disc else -inf
    if outside > -_DOOR_REACH and (doors := doors_near(world, at, _DOOR_REACH + max(0, outside))):
        return doors[0]
    if token or away <= max(reach, 0.25):
        return token or marker
    if marking := _marking_at(world, pointer):
        return marking
    near = obstacles_near(world, at, max(reach, 0.12))
    if near:
        # A door in a wall is what a press near both is after.
        return min(near, key=lambda o: distance_to(o, at) - reach / 2 * (o.kind == "door"))
    over = (*world.terrain.index.prisms_over(at), *world.terrain.opened.prisms_over(at))
    filled = (world.find(prism.body.id) for prism in over)
    things = [t for t in filled if isinstance(t, Obstacle | Region) and t.storey == world.storey]
    found = min(things, key=lambda thing: isinstance(thing, Region), default=None)
    # Taps on a hill or a floor are mostly meant for the ground, so only its edge takes them.
    edged = (s for s in _surfaces_near(world, at, reach) if distance_to(s, at) <= reach / 2)
    return found or next(edged, None)


def _marking_at(world: World, pointer: Pointer) -> Marking | None:
    """By its words, or by an arrow's shaft."""
    for marking in reversed([one for one in world.scene.markings if one.storey == world.storey]):
        (x, y), lines = marking.points[0], lines_of(marking)
        # In pixels, about half of its words' plate.
        across, down = 4 * max(map(len, lines), default=0) + 9, max(20, 9 * len(lines) + 4)
        dx, dy = abs(pointer.at[0] - x) / pointer.pixel, abs(pointer.at[1] - y) / pointer.pixel
        shaft = distance_to_segment(pointer.at, marking.points[0], marking.points[-1])
        if (lines and dx <= across and dy <= down) or shaft <= pointer.reach / 2:
            return marking
    return None


def room_at(world: World, point: Point) -> list[Point] | None:
    # Imported here, so that the page starts without it.
    from defilade.geometry.rooms import room_round

    for radius in _SEARCHES:
        near = (o for o in obstacles_along(world, point, point, radius) if o.kind != "shade")
        if room := room_round(point, [s for o in near if not o.filled for s in pairwise(o.points)]):
            return room
    return None


def surface_at(world: World, point: Point) -> Surface | None:
    return next((s for s in _surfaces_near(world, point, 0) if contains(s.points, point)), None)


def _surfaces_near(world: World, point: Point, radius: float) -> list[Surface]:
    """Topmost first: a dais stands on a floor, and a bridge lies over a pit."""
    relief = world.terrain.relief
    near = (relief.surfaces[i] for i in reversed(relief.plots.meeting(bounds([point], radius))))
    here = (surface for surface in near if surface.storey == world.storey)
    return sorted(here, key=lambda s: isinstance(s, Floor) != (world.storey is None))


def whole_of(scene: Scene, thing: Thing) -> list[Thing]:
    """A step of a hill or of stairs is picked with all the rest."""
    return [*run_of(scene, thing)] if isinstance(thing, Terrace) else [thing]


def run_of(scene: Scene, step: Terrace) -> list[Terrace]:
    if not step.run:
        return [step]
    return [one for one in scene.ground if (one.run, one.storey) == (step.run, step.storey)]


def obstacles_near(world: World, point: Point, radius: float) -> list[Obstacle]:
    """Those whose outline comes within the radius."""
    near = obstacles_along(world, point, point, radius)
    return [obstacle for obstacle in near if distance_to(obstacle, point) <= radius]


def obstacles_along(world: World, a: Point, b: Point, radius: float = GAP) -> list[Obstacle]:
    """All of the world's storey that come within the radius of a segment, and perhaps more."""
    terrain = world.terrain
    found = (index.near(a, b, radius).bodies() for index in (terrain.index, terrain.opened))
    things = (terrain.parts[body.id].thing for bodies in found for body in bodies)
    here = (t for t in things if isinstance(t, Obstacle) and t.storey == world.storey)
    return list({thing.id: thing for thing in here}.values())


def doors_near(world: World, point: Point, radius: float) -> list[Obstacle]:
    """The nearest first."""
    doors = (near for near in obstacles_near(world, point, radius) if near.kind == "door")
    return sorted(doors, key=lambda door: distance_to(door, point))


def joined_to(world: World, first: Obstacle) -> list[str]:
    """The ids of the obstacles that touch it at a corner, and those that touch them, and so on."""
    found, seen = [first], {first.id}
    for obstacle in found:
        for point in obstacle.points:
            new = [other for other in obstacles_near(world, point, GAP) if other.id not in seen]
            seen.update(other.id for other in new)
            found += new
    return [obstacle.id for obstacle in found]


def things_in(scene: Scene, box: Box) -> list[Thing]:
    left, top, right, bottom = box
    return [
        thing
        for thing in edits.things(scene)
        if all(left <= x <= right and top <= y <= bottom for x, y in points_of(thing))
    ]


def segments_of(thing: Outlined) -> Iterable[Segment]:
    closed = not isinstance(thing, Obstacle) or thing.filled
    return edges(thing.points) if closed else pairwise(thing.points)


def distance_to(thing: Outlined, point: Point) -> float:
    return min(distance_to_segment(point, a, b) for a, b in segments_of(thing))
