"""Shut secret doors as players get them: as the wall that would be there without the door."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import dist, inf
from typing import Any, NamedTuple

from defilade.geometry.doorways import REACH, Doorway, Recess, snapped
from defilade.geometry.joining import joined
from defilade.geometry.kernel import PolygonSet, boxes_meet
from defilade.geometry.plane import (
    Point,
    Segment,
    bounds,
    distance_between,
    distance_to_segment,
    edges,
)
from defilade.players.walls import is_wall
from defilade.scene import edits
from defilade.scene.model import Obstacle, Outlined, Scene

# In squares. A longer door that stands by itself passes for a wall, and a shorter one for a door.
_LONGEST_STUB = 2.0
_WAY_ROUND = 2 * REACH
_SEE_THROUGH = ("open", "opening", "one_way", "limited", "see_within", "see_beyond")


class _Door(NamedTuple):
    """Leaves that meet are one door. `sides` are those near it, of what is no secret."""

    leaf: Obstacle
    points: list[Point]
    sides: list[tuple[Segment, Obstacle]]

    @property
    def way(self) -> Doorway:
        return Doorway(self.points[0], self.points[-1])

    def sides_of(self, test: Callable[[Obstacle], object]) -> list[Segment]:
        return [side for side, owner in self.sides if test(owner)]


def is_disguised(obstacle: Obstacle) -> bool:
    return obstacle.secret and obstacle.kind == "door" and not obstacle.open


def walled_up(obstacles: Sequence[Obstacle]) -> list[Obstacle]:
    """The obstacles, with walls in place of shut secret doors."""
    kept = {id(one): one for one in obstacles if not _is_leaf(one)}
    patches: list[Obstacle] = []
    ids = edits.numbered_ids("patch ", {one.id for one in obstacles})
    # By the identity of an obstacle that was joined to another: that of the other.
    joined_to: dict[int, int] = {}
    for door in _doors(obstacles):
        if hosts := _hosts_of_another_kind(door):
            keys = list(dict.fromkeys(_last(joined_to, id(host)) for host in hosts))
            if whole := _carried_across(door, [kept[key] for key in keys]):
                kept[keys[0]] = whole
                for key in keys[1:]:
                    joined_to[key] = keys[0]
                    del kept[key]
                continue
        like = _wall_to_match(door)
        for line in _lines(door, like):
            patches.append(like.model_copy(update={"id": next(ids), "points": tuple(line)}))
    return [*kept.values(), *patches]


def disguised(scene: Scene, whole_map: bool = False) -> tuple[Obstacle, ...]:
    """The scene's obstacles, walled up, and without the short doors that stand in the open.

    For the `whole_map`, a recess in the rock loses its side walls too. A team never sees those, and
    they keep a member who stands in the doorway from looking through the rock.
    """
    if not any(map(_is_leaf, scene.obstacles)):
        return scene.obstacles
    lone = set(map(id, lone_doors(scene)))
    obstacles = [one for one in scene.obstacles if id(one) not in lone]
    walled = walled_up(obstacles)
    for storey, recess in recesses(obstacles) if whole_map else ():
        walls = [one for one in obstacles if one.storey == storey and _is_outline(one)]
        if recess.is_in_rock(side for wall in walls for side in pairwise(wall.points)):
            walled = [piece for one in walled for piece in _without_jambs(one, storey, recess)]
    return tuple(walled)


def recesses(obstacles: Sequence[Obstacle]) -> list[tuple[str | None, Recess]]:
    """The bits of passage that `walled_up` closes off, each with its storey."""
    found = ((door.leaf.storey, _recess(door)) for door in _doors(obstacles))
    return [(storey, recess) for storey, recess in found if recess]


def lone_doors(scene: Scene) -> list[Obstacle]:
    """Short secret doors that touch no wall or earth, and that one can walk round."""
    doors = [one for one in scene.obstacles if _is_leaf(one)]
    if not doors:
        return []
    solid = [one for one in scene.obstacles if not one.secret or is_disguised(one)]
    things: list[Outlined] = [
        *(one for one in solid if one.kind != "shade"),
        *scene.ground,
        *scene.floors,
    ]
    plots = PolygonSet([thing.points for thing in things])

    def is_lone(door: Obstacle) -> bool:
        near = [
            side
            for thing in (things[i] for i in plots.meeting(bounds(door.points, _WAY_ROUND)))
            if thing is not door
            for side in _sides(thing.points, not isinstance(thing, Obstacle) or thing.filled)
        ]
        gaps = (distance_between(*side, *leaf) for side in near for leaf in pairwise(door.points))
        return all(gap > REACH for gap in gaps) and any(
            all(distance_to_segment(end, *side) > _WAY_ROUND for side in near)
            for end in (door.points[0], door.points[-1])
        )

    short = (d for d in doors if sum(map(dist, d.points, d.points[1:])) <= _LONGEST_STUB)
    return list(filter(is_lone, short))


def _is_outline(obstacle: Obstacle) -> bool:
    return is_wall(obstacle) and not (obstacle.secret or obstacle.filled or obstacle.opening)


def _without_jambs(wall: Obstacle, storey: str | None, recess: Recess) -> list[Obstacle]:
    is_near = boxes_meet(bounds(wall.points), bounds(recess.outline, REACH))
    if not (is_near and wall.storey == storey and _is_outline(wall)):
        return [wall]
    sides = (part for side in pairwise(wall.points) for part in recess.outside(side))
    return [wall.model_copy(update={"points": side}) for side in sides]


def _is_leaf(obstacle: Obstacle) -> bool:
    """A filled one is a block, which passes for one of masonry as it is."""
    return is_disguised(obstacle) and not obstacle.filled


def _doors(obstacles: Sequence[Obstacle]) -> Iterator[_Door]:
    groups: dict[tuple[Any, ...], list[Obstacle]] = defaultdict(list)
    for leaf in filter(_is_leaf, obstacles):
        groups[leaf.storey, leaf.bottom, leaf.top].append(leaf)
    if not groups:
        return
    others = [one for one in obstacles if not (one.secret or one.open or one.kind == "shade")]
    plots = PolygonSet([one.points for one in others])
    for leaves in groups.values():
        for line in joined(side for leaf in leaves for side in pairwise(leaf.points)):
            near = (others[i] for i in plots.meeting(bounds(line, 1.0)))
            sides = [
                (side, one)
                for one in near
                if _alongside(leaves[0], one)
                for side in _sides(one.points, one.filled)
                if any(distance_between(*side, *part) <= 1.0 for part in pairwise(line))
            ]
            yield _Door(leaves[0], line, sides)


def _sides(points: Sequence[Point], closed: bool) -> list[Segment]:
    return [(a, b) for a, b in (edges(points) if closed else pairwise(points)) if a != b]


def _alongside(door: Obstacle, wall: Obstacle) -> bool:
    """A wall of the floor above or below is not the door's, if the door has a floor."""
    if door.storey != wall.storey:
        return False
    if not door.bottom and door.top is None:
        return True
    top = inf if wall.top is None else wall.top
    return wall.bottom <= door.bottom < top and (door.top is None or door.top <= top)


def _is_straight(door: _Door) -> bool:
    return len(door.points) == 2


def _recess(door: _Door) -> Recess | None:
    return door.way.recess(door.sides_of(is_wall)) if _is_straight(door) else None


def _lines(door: _Door, like: Obstacle) -> list[Sequence[Point]]:
    """Where a wall must stand, for the door's place to look like any other."""
    walls = door.sides_of(is_wall)
    if not _is_straight(door):
        first, *middle, last = door.points
        return [[snapped(first, walls, REACH), *middle, snapped(last, walls, REACH)]]
    if recess := _recess(door):
        return list(recess.mouths)
    alike = door.sides_of(lambda wall: is_wall(wall) and _heights(wall) == _heights(like))
    pierced = door.sides_of(lambda wall: wall.opening)
    return list(door.way.gaps([side for side in alike if side not in pierced], walls))


def _heights(obstacle: Obstacle) -> tuple[float, float | None]:
    return obstacle.bottom, obstacle.top


def _wall_to_match(door: _Door) -> Obstacle:
    """A plain wall like the one that the door is set in. Only its points are yet to be given."""
    way, leaf = door.way, door.leaf
    ends = door.points[0], door.points[-1]

    def unlikeness(found: tuple[Segment, Obstacle]) -> tuple[Any, ...]:
        side, wall = found
        in_line = _is_straight(door) and way.runs_along(side)
        return (
            not (in_line and any(dist(p, end) <= REACH for p in side for end in ends)),
            not in_line,
            _heights(wall) != _heights(leaf),
            abs(wall.bottom),
            repr((_heights(wall), wall.hardness, wall.hit_points, sorted(wall.overrides.items()))),
            wall.stops_light is False,
        )

    beside = [
        (side, wall)
        for side, wall in door.sides
        if is_wall(wall) and any(distance_to_segment(end, *side) <= REACH for end in ends)
    ]
    if not beside:
        return Obstacle(
            id=leaf.id, points=leaf.points, bottom=leaf.bottom, top=leaf.top, storey=leaf.storey
        )
    return min(beside, key=unlikeness)[1].model_copy(update={"filled": False, "opening": None})


def _hosts_of_another_kind(door: _Door) -> list[Obstacle]:
    """The low wall, window or the like that the door is set in, if no true wall is in line."""
    if not _is_straight(door) or any(map(door.way.runs_along, door.sides_of(is_wall))):
        return []
    in_line = [
        (side, one) for side, one in door.sides if _can_grow(one) and door.way.runs_along(side)
    ]
    walls, hosts = door.sides_of(is_wall), []
    for end in door.points:
        found = [one for side, one in in_line if distance_to_segment(end, *side) <= REACH]
        if not found and any(distance_to_segment(end, *side) <= REACH for side in walls):
            return []
        hosts += found[:1]
    return hosts if len({_look(host) for host in hosts}) == 1 else []


def _can_grow(obstacle: Obstacle) -> bool:
    return not (obstacle.filled or obstacle.has_opening or obstacle.kind == "door")


def _look(obstacle: Obstacle) -> tuple[Any, ...]:
    traits = (bool(getattr(obstacle, name)) for name in _SEE_THROUGH)
    return obstacle.kind, _heights(obstacle), obstacle.stops_light, *traits


def _carried_across(door: _Door, hosts: Sequence[Obstacle]) -> Obstacle | None:
    """One obstacle for the door and those at its ends. It runs the way that the first one does."""
    sides = [side for host in hosts for side in pairwise(host.points)]
    gaps = list(door.way.gaps(sides, sides))
    if not gaps and len(hosts) == 1:
        return hosts[0]
    lines = joined([*sides, *gaps])
    if len(lines) != 1:
        return None
    line, (a, b) = lines[0], sides[0]
    p, q = min(pairwise(line), key=lambda s: sum(distance_to_segment(end, *s) for end in (a, b)))
    is_forward = (q[0] - p[0]) * (b[0] - a[0]) + (q[1] - p[1]) * (b[1] - a[1]) > 0
    return hosts[0].model_copy(update={"points": tuple(line if is_forward else line[::-1])})


def _last(joined_to: dict[int, int], key: int) -> int:
    while key in joined_to:
        key = joined_to[key]
    return key
