"""Setting doors, windows and the like into walls, and taking them out again."""

from collections.abc import Collection, Iterator, Sequence
from math import inf, pi

from defilade.editor import belonging
from defilade.editor.belonging import gap_of, holders, is_fitting, is_wall
from defilade.editor.picking import obstacles_near
from defilade.editor.wall_cuts import cut_for, lying_along
from defilade.editor.wall_ends import IN_LINE, ends_at, points_toward, runs_on, turn
from defilade.editor.wall_lines import STRAIGHT, halfway, length_of, stretch_at
from defilade.geometry.kernel import boxes_meet, simplified
from defilade.geometry.plane import EPSILON, Point, bounds
from defilade.scene import edits
from defilade.scene.kinds import KINDS
from defilade.scene.model import Grid, Obstacle, Scene
from defilade.world.world import World

# A dragged fitting falls into a wall this near. Those beside a narrow passage are just farther.
_PULL = 0.45
# The bottom and the top of a fitting that has been given neither.
_WHOLE_HEIGHT = 0.0, inf


def set_in(world: World, fitting: Obstacle) -> Scene:
    """Add it, or put it in its new place. It becomes part of the wall there, and is as high."""
    grid = world.scene.grid
    behind = _walls_behind(world, fitting)
    wall = max(behind, key=lambda one: (-abs(one.bottom), _heights(one, grid)), default=None)
    if wall is None:
        under = [one for one in lying_along(world, fitting.points) if one.id != fitting.id]
        beside = _running_on(world, fitting.points)
        part_of = next((one.part_of for one in (*filter(is_fitting, under), *beside)), None)
        return edits.put(world.scene, in_wall(fitting, part_of))
    whole = belonging.tied(world, [wall, *behind])
    assert isinstance(whole[0], Obstacle)
    fitting = in_wall(fitting, whole[0].part_of)
    if _heights(fitting, grid) == _WHOLE_HEIGHT:
        fitting = _with_heights(fitting, *_heights(wall, grid))
    return cut_through(world.at(edits.put(world.scene, *whole, fitting)), fitting)


def blocked(world: World, moved: Sequence[Obstacle]) -> list[Obstacle]:
    """The fittings that a wall runs through, where one has just been moved and not the other."""
    if len(moved) in (0, len(world.scene.obstacles)):
        return []
    ids = {piece.id for piece in moved}
    box = bounds([point for piece in moved for point in piece.points], IN_LINE)
    return [
        fitting
        for fitting in filter(is_fitting, world.scene.obstacles)
        if boxes_meet(box, bounds(fitting.points))
        if any((wall.id in ids) != (fitting.id in ids) for wall in _walls_behind(world, fitting))
    ]


def in_wall(fitting: Obstacle, part_of: str | None) -> Obstacle:
    return _revised(fitting, part_of=part_of)


def kept_as_high(grid: Grid, fitting: Obstacle, old: Obstacle, new: Obstacle) -> Obstacle:
    """One that was as high as its wall stays so when that changes."""
    is_as_high = _heights(fitting, grid) == _heights(old, grid)
    return _with_heights(fitting, *_heights(new, grid)) if is_as_high else fitting


def _walls_behind(world: World, fitting: Obstacle) -> list[Obstacle]:
    """The walls that run through it."""
    return [
        wall
        for wall in lying_along(world.on(fitting.storey), fitting.points)
        if _bars(world, wall, fitting)
    ]


def cut_through(world: World, fitting: Obstacle) -> Scene:
    """Open the walls that run through it."""
    return cut_for(world, fitting.points, lambda wall: _bars(world, wall, fitting))


def kept_open(
    world: World, wall: Obstacle, points: Sequence[Point], but: Collection[str] = ()
) -> Scene:
    """Cut a wall that has just been laid along these points for the fittings there, `but` some."""

    def is_new(other: Obstacle) -> bool:
        return other.id == wall.id or start.find(other.id) is None

    start = world
    for fitting in filter(is_fitting, lying_along(world, points)):
        if fitting.id not in but and _bars(world, wall, fitting):
            world = world.at(cut_for(world, fitting.points, is_new))
    return world.scene


def slid(world: World, fitting: Obstacle, to: Sequence[Point]) -> Scene:
    """The wall closes where it was, and opens where it comes to."""
    # One that was moved just before it may have tied it to their wall.
    fitting = now if isinstance(now := world.find(fitting.id), Obstacle) else fitting
    grid, points, wall = world.scene.grid, list(to), _wall_of(world, fitting)
    if wall:
        world = world.at(_mended(world, fitting, wall))
        stretch = stretch_at(world, halfway(to), length_of(to), _PULL)
        if stretch and length_of(stretch) > length_of(to) - IN_LINE:
            # Its hinge stays at the same end.
            same = abs(turn(to[0], to[-1], stretch[0], stretch[-1])) < pi / 2
            points = stretch if same else stretch[::-1]
        if _heights(fitting, grid) == _heights(wall, grid) and stretch:
            fitting = _with_heights(fitting, *_WHOLE_HEIGHT)
    return set_in(world, edits.revise(fitting, points=points))


def _wall_of(world: World, fitting: Obstacle) -> Obstacle | None:
    """A piece of the wall that it fills a gap in. A door across a passage has none."""
    pieces, ways = holders(world, fitting), (fitting.points, fitting.points[::-1])
    is_in_line = any(runs_on(way, piece) for way in ways for piece in pieces)
    if not (is_in_line or all(_ending_at(pieces, way[0]) for way in ways)):
        return None
    for piece in pieces:
        if is_wall(piece):
            return piece
        pieces += [other for other in holders(world, piece) if other not in pieces]
    return None


def _mended(world: World, fitting: Obstacle, wall: Obstacle) -> Scene:
    """Close its gap in that wall, and in that of any room next door."""
    points, own, gap = fitting.points, holders(world, fitting), gap_of(world, fitting)
    before, after = (_ending_at(own, points[end]) for end in (0, -1))
    ours = {piece.id for one in gap.fittings for piece in holders(world, one)}
    if before or after:
        world = bridged(world, points, before, after, [fitting.id])
    else:
        filler = edits.revise(wall, id=world.fresh_id("w"), points=points)
        world = world.at(edits.add(world.scene, filler))
        world = world.at(kept_open(world, filler, points, [fitting.id]))
    for one, other in gap.walls:
        if ours.isdisjoint((one.id, other.id)):
            world = bridged(world, gap.points, one, other, [fitting.id])
    return world.scene


def bridged(
    world: World,
    gap: Sequence[Point],
    before: Obstacle | None,
    after: Obstacle | None,
    leaving: Collection[str],
) -> World:
    """Carry a wall over the gap that some fittings leave, and join it to a like piece beyond."""
    wall, other = (before, after) if before else (after, None)
    assert wall
    points = list(gap if before else gap[::-1])
    run, gone = points_toward(wall, points[0]), []
    backward = run[0] != wall.points[0] or run[1] != wall.points[1]
    rest = [] if other is not wall else run[:1]
    if other and other is not wall and _traits(other) == _traits(wall) and not wall.one_way:
        rest, gone = points_toward(other, points[-1])[::-1], [other]
    bridge = simplified([*run[-2:], *points[1:-1], *(rest[:2] or points[-1:])], STRAIGHT)
    whole = [*run[:-2], *bridge, *rest[2:]]
    wall = edits.revise(wall, points=whole[::-1] if backward else whole)
    world = world.at(edits.remove(edits.put(world.scene, wall), *gone))
    return world.at(kept_open(world, wall, gap, leaving))


def _running_on(world: World, points: Sequence[Point]) -> Iterator[Obstacle]:
    """The walls that go on from either end of a line."""
    for way in (points[::-1], points):
        near = (
            w for w in obstacles_near(world, way[-1], IN_LINE) if is_wall(w) and runs_on(way, w)
        )
        yield from sorted(near, key=lambda wall: (wall.part_of or "", wall.id))


def _ending_at(pieces: Sequence[Obstacle], point: Point) -> Obstacle | None:
    return next((one for one in pieces if is_wall(one) and ends_at(one, point)), None)


def _traits(wall: Obstacle) -> object:
    return wall.model_dump(exclude={"id", "points"})


def _bars(world: World, wall: Obstacle, fitting: Obstacle) -> bool:
    """Whether it is a wall, at some of the fitting's height."""
    (bottom, top), (sill, lintel) = (_heights(one, world.scene.grid) for one in (wall, fitting))
    if (sill, lintel) == _WHOLE_HEIGHT:
        return is_wall(wall)
    return is_wall(wall) and min(top, lintel) > max(bottom, sill) + EPSILON


def _heights(obstacle: Obstacle, grid: Grid) -> tuple[float, float]:
    usual = obstacle.bottom + grid.from_feet(KINDS[obstacle.kind].height)
    return obstacle.bottom, round(usual if obstacle.top is None else obstacle.top, 9)


def _with_heights(fitting: Obstacle, bottom: float, top: float) -> Obstacle:
    return _revised(fitting, bottom=bottom, top=None if top == inf else top)


def _revised(fitting: Obstacle, **fields: object) -> Obstacle:
    """Only what differs is set, so that a file has no word of the rest."""
    return edits.revise(fitting, **{k: v for k, v in fields.items() if getattr(fitting, k) != v})
