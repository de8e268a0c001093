"""Doors, windows and the like, which take the place of a stretch of wall."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import atan2, dist, pi, radians

from defilade.editor.picking import obstacles_along, obstacles_near
from defilade.editor.reshaping import IN_LINE, cut_for, is_cuttable, shared
from defilade.editor.snapping import tidy
from defilade.geometry.kernel import simplified
from defilade.geometry.plane import Point, between, distance_to_segment, nearest_on_segment
from defilade.scene import edits
from defilade.scene.everyday import everyday_of
from defilade.scene.model import Obstacle, Scene, Thing
from defilade.world.world import World

KINDS = frozenset({"door", "window", "slit", "doorframe", "window-frame", "curtain", "bars"})

# A wall that bends by less than this runs on, as a round one does. A sharper bend is a corner.
_GENTLE = radians(35)
# A dragged fitting falls into a wall this near. Those beside a narrow passage are just farther.
_PULL = 0.45
_STRAIGHT = 0.001


def is_fitting(thing: Thing) -> bool:
    """A hedge is a curtain too, but it takes no wall's place."""
    if not isinstance(thing, Obstacle):
        return False
    return thing.kind in KINDS and not thing.filled and everyday_of(thing) is None


def stretch_at(world: World, middle: Point, length: float, near: float) -> list[Point]:
    """So much of the wall that is within `near` of a point, or all that runs on from there."""
    if not (run := _run(world, middle, near, length + near)):
        return []
    start = max(0.0, min(_length(run) - length, _distance_along(run, middle) - length / 2))
    return _part(run, start, start + length)


def following_the_wall(world: World, a: Point, b: Point) -> list[Point]:
    """From `a` to `b`, round the bends of a wall that both are on."""
    run = _run(world, a, IN_LINE, 2 * dist(a, b))
    if not any(distance_to_segment(b, *side) <= IN_LINE for side in pairwise(run)):
        return [a, b]
    start, end = _distance_along(run, a), _distance_along(run, b)
    bends = _part(run, *sorted((start, end)))[1:-1]
    return [a, *(bends if start < end else reversed(bends)), b]


def slid(world: World, fitting: Obstacle, to: Sequence[Point]) -> Scene:
    """The wall closes where it was, and opens where it comes to."""
    mended = world.at(_mended(world, fitting))
    length, points = _length(to), list(to)
    if mended is not world:
        middle = _part(to, 0, length / 2)[-1]
        stretch = stretch_at(mended, middle, length, _PULL)
        if stretch and _length(stretch) > length - IN_LINE:
            # Its hinge stays at the same end.
            same = abs(_turn(to[0], to[-1], stretch[0], stretch[-1])) < pi / 2
            points = stretch if same else stretch[::-1]
    scene = edits.put(mended.scene, edits.revise(fitting, points=points))
    return cut_for(mended.at(scene), points)


def along(world: World, points: Sequence[Point]) -> list[Obstacle]:
    """The fittings that a line runs through from end to end, or for part of the way."""
    return [
        fitting
        for a, b in pairwise(points)
        for fitting in filter(is_fitting, obstacles_along(world, a, b))
        if any(shared(a, b, *side) for side in pairwise(fitting.points))
    ]


def kept_open(world: World, points: Sequence[Point]) -> Scene:
    """A wall has just been laid along these points. Fittings that it runs through stay clear."""
    for fitting in along(world, points):
        world = world.at(cut_for(world, fitting.points))
    return world.scene


def running_on_from(world: World, points: Sequence[Point]) -> list[Obstacle]:
    """The open lines that start at the last of these points, and go on the same way."""
    return [
        other
        for other in obstacles_near(world, points[-1], IN_LINE)
        if not other.filled and _onward(points[-2], points[-1], _ends(other.points))
    ]


def _mended(world: World, fitting: Obstacle) -> Scene:
    points = list(fitting.points)
    before, after = (
        next(filter(is_host, running_on_from(world, way)), None) for way in (points[::-1], points)
    )
    wall, other = (before, after) if before else (after, None)
    if wall is None:
        return world.scene
    points = points if before else points[::-1]
    run, gone = _ending_at(wall, points[0]), []
    backward = run[0] != wall.points[0] or run[1] != wall.points[1]
    rest = [] if other is not wall else run[:1]
    if other and other is not wall and _traits(other) == _traits(wall) and not wall.one_way:
        rest, gone = _ending_at(other, points[-1])[::-1], [other]
    bridge = simplified([*run[-2:], *points[1:-1], *(rest[:2] or points[-1:])], _STRAIGHT)
    whole = [*run[:-2], *bridge, *rest[2:]]
    scene = edits.put(world.scene, edits.revise(wall, points=whole[::-1] if backward else whole))
    return edits.remove(scene, *gone)


def is_host(obstacle: Obstacle) -> bool:
    return obstacle.kind == "wall" and is_cuttable(obstacle)


def _traits(wall: Obstacle) -> object:
    return wall.model_dump(exclude={"id", "points"})


def _ending_at(wall: Obstacle, point: Point) -> list[Point]:
    ends_there = dist(wall.points[-1], point) <= dist(wall.points[0], point)
    return list(wall.points if ends_there else reversed(wall.points))


def _ends(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return [(points[0], points[1]), (points[-1], points[-2])]


def _run(world: World, at: Point, near: float, reach: float) -> list[Point]:
    """The nearest wall's line, as far as `reach` each way, through joints and gentle bends."""
    sides = [
        side
        for wall in filter(is_host, obstacles_near(world, at, reach))
        for side in pairwise(wall.points)
        if side[0] != side[1] and distance_to_segment(at, *side) <= reach
    ]
    first = min(sides, key=lambda side: distance_to_segment(at, *side), default=None)
    if first is None or distance_to_segment(at, *first) > near:
        return []
    run, both_ways = list(first), [*sides, *((b, a) for a, b in sides)]
    grown = True
    # By turns at each end, so that a ring is not used up from one side.
    while grown:
        grown = False
        for _ in range(2):
            if (onward := _onward(run[-2], run[-1], both_ways)) and onward not in run:
                run.append(onward)
                grown = True
            run.reverse()
    return run


def _onward(a: Point, b: Point, sides: Sequence[tuple[Point, Point]]) -> Point | None:
    bends = [(abs(_turn(a, b, c, d)), d) for c, d in sides if dist(b, c) <= IN_LINE and c != d]
    bend, point = min(bends, default=(pi, b))
    return point if bend < _GENTLE else None


def _turn(a: Point, b: Point, c: Point, d: Point) -> float:
    """From the heading a-b to the heading c-d."""
    ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    return atan2(ux * vy - uy * vx, ux * vx + uy * vy)


def _length(points: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(points))


def _distance_along(run: Sequence[Point], point: Point) -> float:
    """How far along a line its nearest point is."""
    nearest = min(range(len(run) - 1), key=lambda i: distance_to_segment(point, *run[i : i + 2]))
    foot = nearest_on_segment(point, run[nearest], run[nearest + 1])
    return _length(run[: nearest + 1]) + dist(run[nearest], foot)


def _part(run: Sequence[Point], start: float, end: float) -> list[Point]:
    marks = list(accumulate((dist(a, b) for a, b in pairwise(run)), initial=0.0))
    points = [
        tidy(between(a, b, (min(high, max(low, mark)) - low) / (high - low)))
        for (a, b), (low, high) in zip(pairwise(run), pairwise(marks), strict=True)
        if low < end and high > start and high > low
        for mark in (start, end)
    ]
    return simplified(list(dict.fromkeys(points)), _STRAIGHT) if points else [run[0]]
