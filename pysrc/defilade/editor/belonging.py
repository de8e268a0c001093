"""What belongs to what: a door to its wall, and a rail to its balcony.

Walls that only touch are not joined. The pieces of one wall are held together by the doors in it,
and all have the same `part_of`. Imported and older walls have none, so for them it is read from how
each door stands. An edit writes it down before it moves them, and then no chance meeting joins them
to anything else.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from math import dist
from typing import NamedTuple

from defilade.editor.picking import distance_to, obstacles_along, obstacles_near
from defilade.editor.wall_ends import IN_LINE, ends_at, points_toward, runs_on
from defilade.geometry.plane import Point, between, distance_to_segment, middle_of
from defilade.scene import edits
from defilade.scene.everyday import everyday_of
from defilade.scene.model import DECKS, Floor, Obstacle, Outlined, Thing
from defilade.world.world import World

FITTINGS = frozenset({"door", "window", "slit", "doorframe", "window-frame", "curtain", "bars"})

# A curtain that is no fitting is a hedge.
_WALLS = {"wall", "low-wall", "chest-wall", "barricade", "fortification", "barrier", "curtain"}
_RAILS = {"low-wall", "barrier"}


class _Whole(NamedTuple):
    """One wall with its doors. `part_of` is None if that is yet to be written down."""

    part_of: str | None
    pieces: list[Obstacle]


class Gap(NamedTuple):
    """A row of fittings along some `points`. `walls` has the piece at each end of every wall there.

    Between two rooms there are two.
    """

    points: list[Point]
    fittings: list[Obstacle]
    walls: list[tuple[Obstacle, Obstacle]]


def is_fitting(thing: Thing) -> bool:
    """Whether it takes the place of a stretch of wall, as a door or a window does."""
    if not isinstance(thing, Obstacle):
        return False
    return thing.kind in FITTINGS and not thing.filled and everyday_of(thing) is None


def is_wall(thing: Thing) -> bool:
    """Whether a door can be put in it. A fence and a hedge are walls too."""
    if not isinstance(thing, Obstacle) or thing.filled or thing.opening:
        return False
    return thing.kind in _WALLS and not is_fitting(thing)


def with_parts(world: World, things: Sequence[Thing]) -> list[Thing]:
    """These things, and then all that belongs to them."""
    found = {thing.id: thing for thing in things}
    found |= {piece.id: piece for whole in _wholes(world, things) for piece in whole.pieces}
    return list(found.values())


def tied(world: World, things: Sequence[Thing]) -> list[Thing]:
    """As `with_parts`, and each piece of wall says what it is part of."""
    found = {thing.id: thing for thing in things}
    for part_of, pieces in _wholes(world, things):
        part_of = part_of or new_wall_id(world)
        found |= {
            one.id: one if one.part_of == part_of else edits.revise(one, part_of=part_of)
            for one in pieces
        }
    return list(found.values())


def balcony_of(world: World, thing: Thing) -> Floor | None:
    """The one whose rail it is."""
    floors = world.scene.floors if is_wall(thing) else ()
    decks = (f for f in floors if f.kind in DECKS and f.storey == thing.storey)
    return next((deck for deck in decks if thing.id in (r.id for r in _rails(world, deck))), None)


def new_wall_id(world: World) -> str:
    """It is random, for that of a deleted thing would be given out again."""
    return edits.random_id(world.find)


def holders(world: World, fitting: Obstacle) -> list[Obstacle]:
    """The pieces of its own wall, and the other fittings in that, which it touches."""
    ways = fitting.points[::-1], fitting.points
    first, last = (_touching(world, fitting, way[-1]) for way in ways)
    if fitting.part_of is not None:
        return list({piece.id: piece for piece in (*first, *last)}.values())
    before, after = (
        [piece for piece in near if runs_on(way, piece)]
        for way, near in zip(ways, (first, last), strict=True)
    )
    if ring := [piece for piece in before + after or first if piece in first and piece in last]:
        return ring[:1]
    one, other = before[:1], after[:1]
    if one or other:
        one, other = one or _round_a_corner(first, ways[0]), other or _round_a_corner(last, ways[1])
    walls = [piece for piece in one + other if is_wall(piece)]
    if len(walls) == 2 and walls[0].kind != walls[1].kind:
        return [max(walls, key=lambda piece: piece.kind == "wall")]
    return one + other


def gap_of(world: World, fitting: Obstacle) -> Gap:
    """The gap that it fills, with any fittings that go on from it."""
    world, row, line = world.on(fitting.storey), [fitting], list(fitting.points)
    for _ in range(2):
        while more := [
            one
            for one in obstacles_near(world, line[-1], IN_LINE)
            if is_fitting(one) and one.part_of == fitting.part_of and one not in row
            if runs_on(line, one)
        ]:
            row.append(more[0])
            line += points_toward(more[0], line[-1])[-2::-1]
        line.reverse()
    near = [obstacles_near(world, end, IN_LINE) for end in (line[0], line[-1])]
    # A wall that has a fitting of its own there shares nothing.
    stacked = (one for one in near[0] if is_fitting(one) and one.part_of != fitting.part_of)
    along = (one for one in stacked if _lies_on(one, line))
    filled = {piece.id for one in along for piece in holders(world, one)}
    first, last = (
        [one for one in found if is_wall(one) and one.id not in filled and ends_at(one, end)]
        for found, end in zip(near, (line[0], line[-1]), strict=True)
    )
    walls = []
    for one in sorted(first, key=_order):
        others = sorted((w for w in last if _are_one_wall(one, w, line)), key=_order)
        if other := one if one in others else next(iter(others), None):
            walls.append((one, other))
            last.remove(other)
    return Gap(line, row, walls)


def _lies_on(piece: Obstacle, line: Sequence[Point]) -> bool:
    middle = between(piece.points[0], piece.points[1], 0.5)
    return any(distance_to_segment(middle, *side) <= IN_LINE for side in pairwise(line))


def _are_one_wall(one: Obstacle, other: Obstacle, gap: Sequence[Point]) -> bool:
    """Of the pieces at the two ends of a gap."""
    if one is other:
        return not (len(one.points) == 2 and _lies_on(one, gap))
    in_line = runs_on(gap[::-1], one), runs_on(gap, other)
    is_alike = (one.part_of, one.kind) == (other.part_of, other.kind)
    return is_alike and (any(in_line) if one.part_of else all(in_line))


def fittings_at_ends(world: World, piece: Obstacle) -> list[Obstacle]:
    """Those that meet it end to end, whatever wall they are in."""
    world = world.on(piece.storey)
    return [
        one
        for end in (piece.points[0], piece.points[-1])
        for one in obstacles_near(world, end, IN_LINE)
        if one is not piece and is_fitting(one) and ends_at(one, end)
    ]


def _round_a_corner(near: list[Obstacle], points: Sequence[Point]) -> list[Obstacle]:
    """A wall that turns off at the last of these points, if nothing else is there."""
    return near if len(near) == 1 and ends_at(near[0], points[-1]) else []


def _wholes(world: World, things: Sequence[Thing]) -> list[_Whole]:
    """The walls that these are pieces of, and the rails of those that are floors."""
    starts = [(f.id, rail) for f in things if isinstance(f, Floor) for rail in _rails(world, f)]
    walls = [(t.part_of, t) for t in things if isinstance(t, Obstacle) and is_wall(t)]
    held_by = cache(partial(_holders_of, world))
    wholes: list[_Whole] = []
    taken: dict[str, _Whole] = {}
    beside: dict[str, Obstacle] = {}
    for part_of, start in (*starts, *walls):
        if start.id in taken:
            continue
        wholes.append(whole := _Whole(part_of, [start]))
        taken[start.id] = whole
        for piece in whole.pieces:
            near = {one.id: one for one in _fittings_by(world, piece)}
            beside |= near
            linked = [one for one in near.values() if piece.id in held_by(one.id)]
            if is_fitting(piece):
                linked += held_by(piece.id).values()
            else:
                linked += _beyond_shared(world, piece, but=linked)
            for other in linked:
                if other.id not in taken:
                    taken[other.id] = whole
                    whole.pieces.append(other)
    # A door across a passage is in neither wall, and goes when both do.
    for door in beside.values():
        if door.id not in taken and not held_by(door.id):
            ends = (_touching(world, door, door.points[i]) for i in (0, -1))
            first, last = ([taken[w.id] for w in near if w.id in taken] for near in ends)
            if first and last:
                first[0].pieces.append(door)
    return wholes


def _beyond_shared(world: World, piece: Obstacle, but: Sequence[Obstacle]) -> list[Obstacle]:
    """The pieces of its wall on the far side of other walls' doors."""
    doors = (one for one in fittings_at_ends(world, piece) if all(one is not own for own in but))
    pairs = (pair for door in doors for pair in gap_of(world, door).walls)
    return [other for pair in pairs if piece.id in (pair[0].id, pair[1].id) for other in pair]


def _holders_of(world: World, fitting_id: str) -> dict[str, Obstacle]:
    fitting = world.find(fitting_id)
    assert isinstance(fitting, Obstacle)
    return {piece.id: piece for piece in holders(world, fitting)}


def _touching(world: World, fitting: Obstacle, end: Point) -> list[Obstacle]:
    """What could hold one end of a fitting. Walls come first, and the order is always the same."""
    near = obstacles_near(world.on(fitting.storey), end, IN_LINE)
    pieces = (
        piece
        for piece in near
        if piece.id != fitting.id and piece.part_of == fitting.part_of
        if is_wall(piece) or is_fitting(piece)
    )
    return sorted(pieces, key=_order)


def _order(piece: Obstacle) -> tuple[bool, int, str]:
    return is_fitting(piece), len(piece.id), piece.id


def _fittings_by(world: World, piece: Obstacle) -> Iterable[Obstacle]:
    """Those that could be in its wall."""
    near = filter(is_fitting, _obstacles_round(world, piece))
    return (one for one in near if one.part_of == piece.part_of)


def _rails(world: World, floor: Floor) -> Iterator[Obstacle]:
    """What was built with it, and any other low wall that keeps to a balcony's edge."""
    for piece in world.scene.obstacles:
        if piece.part_of == floor.id and piece.storey == floor.storey:
            yield piece
    for piece in _obstacles_round(world, floor) if floor.kind in DECKS else ():
        if piece.kind in _RAILS and is_wall(piece) and not _is_a_rail(world, piece):
            points = *piece.points, *(between(a, b, 0.5) for a, b in pairwise(piece.points))
            if all(distance_to(floor, point) <= IN_LINE for point in points):
                yield piece


def _is_a_rail(world: World, piece: Obstacle) -> bool:
    return isinstance(world.find(piece.part_of), Floor)


def _obstacles_round(world: World, thing: Outlined) -> list[Obstacle]:
    middle = middle_of(thing.points)
    radius = max(dist(middle, point) for point in thing.points) + 2 * IN_LINE
    return obstacles_along(world.on(thing.storey), middle, middle, radius)
