"""Wall ends that nearly meet: too far apart to be sealed, too close to be a way through."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

from defilade.geometry.kernel import EARTH, GAP, Body, Corridor, Face, Node, tree_with
from defilade.geometry.plane import (
    EPSILON,
    Point,
    distance_between,
    distance_to_segment,
    meeting,
    nearest_on_segment,
)
from defilade.geometry.spans import in_disc
from defilade.rules.cover.lane import filled_in
from defilade.scene import edits
from defilade.scene.kinds import OBSTACLE_KINDS, PLAIN_KINDS
from defilade.scene.model import Obstacle, Scene
from defilade.world.relief import CLIMB
from defilade.world.terrain import Terrain
from defilade.world.world import World

WIDEST = 0.3
_SEALED = GAP - EPSILON
# Walls that join within this distance of an end leave no gap there worth showing.
_AROUND = 1.5 * WIDEST
# The cosine of the widest angle at which two walls still lie along each other.
_ALONG = 0.985


class Leak(NamedTuple):
    """`a` is an obstacle's free end, and `b` the point that it nearly meets."""

    a: Point
    b: Point


def find_leaks(world: World) -> Iterator[Leak | None]:
    """On the world's storey."""
    scene, terrain = world.scene, world.terrain
    # A leak that has been reported counts as closed, so no gap is reported twice.
    patches: Node | None = None
    for obstacle in (one for one in scene.obstacles if one.storey == world.storey):
        if not _ends(obstacle):
            yield None
        for end in _ends(obstacle):
            yield None
            body = _body_at(world, obstacle, end)
            if not _is_free(end, _walls_near(terrain, body, end, _SEALED)):
                continue
            walls = _walls_near(terrain, body, end, _AROUND)
            while landing := _landing(terrain, end, walls, _stored_near(patches, end, _AROUND)):
                patches = tree_with(patches, Face(end, landing, body.bottom, body.top, body))
                yield Leak(end, landing)


def close_leaks(world: World, leaks: Iterable[Leak]) -> Scene:
    """A wall grows across its gap. A door, window or opening keeps its size and gets a jamb."""
    scene, terrain, ids = world.scene, world.terrain, world.fresh_ids("w")
    here = (obstacle for obstacle in scene.obstacles if obstacle.storey == world.storey)
    owners = {end: obstacle for obstacle in here for end in _ends(obstacle)}
    changed: dict[str, Obstacle] = {}
    for a, b in leaks:
        if a not in owners:
            continue
        owner = changed.get(owners[a].id, owners[a])
        fitting = owner.open or owner.kind in ("door", "window", "curtain", "bars")
        fitting = fitting or terrain.parts[owner.id].body.hole is not None
        if not fitting and a in _ends(owner):
            points = (b, *owner.points) if a == owner.points[0] else (*owner.points, b)
            patch = edits.revise(owner, points=points)
        else:
            heights = {"bottom": owner.bottom, "top": owner.top, "storey": owner.storey}
            kind = "wall" if fitting else owner.kind
            patch = edits.make(Obstacle, id=next(ids), kind=kind, points=(a, b), **heights)
        changed[patch.id] = patch
    return edits.put(scene, *changed.values())


def _body_at(world: World, obstacle: Obstacle, end: Point) -> Body:
    """As high as it stands at that end."""
    part = world.terrain.parts[obstacle.id]
    faces = (f for f in (*part.shapes.faces, *part.ajar.faces) if end in (f.a, f.b))
    return next((face.body for face in faces), part.body)


def _ends(obstacle: Obstacle) -> tuple[Point, ...]:
    first, last = obstacle.points[0], obstacle.points[-1]
    if obstacle.kind == "shade":
        return ()
    return () if first == last or (obstacle.filled and len(obstacle.points) > 2) else (first, last)


def _stored_near(root: Node | None, point: Point, radius: float) -> list[Face]:
    corridor = Corridor(point, point, radius)
    return corridor.select([face for leaf in corridor.leaves(root) for face in leaf.children])


def _walls_near(terrain: Terrain, body: Body, end: Point, radius: float) -> list[Face]:
    """Those that share some height with the body, with openings filled and cut to the radius."""
    near = terrain.index.near(end, end, radius)
    # A wall may end at a cliff, but a step is no wall.
    near = near.where(
        lambda other: (
            (other.kind in OBSTACLE_KINDS and other.kind != "shade")
            or (other.kind == "ground" and other.top > body.bottom + CLIMB)
        )
    )
    # A wall that ends at an open door is not loose.
    doors = terrain.opened.near(end, end, radius).faces
    # Close to the end nothing is cut, since its freedom is judged by where walls lead.
    return [
        face.part(*span) if radius > GAP else face
        for face in filled_in(terrain, near).faces + doors
        if not face.seal and face.bottom < body.top and face.top > body.bottom
        for span in [in_disc(face.a, face.b, end, radius)]
        if span[0] < span[1]
    ]


def _is_free(end: Point, touching: Sequence[Face]) -> bool:
    """Every wall here leads off the same way: a wall drawn twice still has free ends."""
    leads = [
        ((x - end[0]) / length, (y - end[1]) / length)
        for face in touching
        for x, y in (face.a, face.b)
        if (length := dist(end, (x, y))) >= _SEALED
    ]
    return bool(leads) and all(x * leads[0][0] + y * leads[0][1] > _ALONG for x, y in leads)


def _landing(
    terrain: Terrain, end: Point, walls: Sequence[Face], patches: Sequence[Face]
) -> Point | None:
    """The nearest point within reach on a wall that is not yet joined to this end."""
    joined = _joined_to(end, [*walls, *patches])
    landings = [
        point
        for face in walls
        if face not in joined
        for point in _landings_on(terrain, face, end)
        if dist(end, point) <= WIDEST + EPSILON
        and not any((met := meeting(end, point, f.a, f.b)) and 0 < met[0] < 1 for f in joined)
    ]
    return min(landings, key=lambda point: (dist(end, point), point), default=None)


def _landings_on(terrain: Terrain, face: Face, end: Point) -> list[Point]:
    """Anywhere on a wall, but only the ends of furniture and the like."""
    if face.body.kind in PLAIN_KINDS or face.body.hole or face.traits & EARTH:
        return [nearest_on_segment(end, face.a, face.b)]
    thing = terrain.parts[face.body.id].thing
    ends = _ends(thing) if isinstance(thing, Obstacle) else ()
    return [point for point in ends if point in (face.a, face.b)]


def _joined_to(end: Point, faces: list[Face]) -> set[Face]:
    pending = [face for face in faces if distance_to_segment(end, face.a, face.b) < _SEALED]
    joined = set(pending)
    while pending:
        face = pending.pop()
        for other in Corridor(face.a, face.b, 0).select(faces):
            if other not in joined and distance_between(face.a, face.b, other.a, other.b) < _SEALED:
                joined.add(other)
                pending.append(other)
    return joined
