"""The cells that a creature can walk to, going round what it cannot climb."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import dist, floor, inf, sqrt
from typing import NamedTuple

from defilade.geometry.kernel import FENCING, LOW, PIERCED, SOLID, Body, Face, is_passable
from defilade.geometry.plane import EPSILON, Point, between, distance_to_segment
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.lane import filled_in
from defilade.scene.lengths import Measure
from defilade.studies.spaces import lattice_for
from defilade.world.figures import Figure

# In feet.
_SPEED = 30
_HIGHEST_SILL = 1.5
_NARROWEST_OPENING = 1.5
_LEAST_HEADROOM = 3.0

# In squares.
_SHAVED = 0.25
# A step may swerve through a gap that spans these distances to one side of its middle.
_LANES = ((0.2, 0.45), (-0.2, -0.45))
# One and a half, rounded down at the end, counts 1-2-1.
_DIAGONAL = {"equal": 1.0, "alternating": 1.5, "straight": sqrt(2), "double": 2.0}

_Cell = tuple[int, int]


class Reached(NamedTuple):
    """A center, the squares of walking that it takes, and the place that the way comes from."""

    center: Point
    squares: float
    before: Point


def speed_of(field: Battlefield, mover: Figure) -> float:
    """In the scene's units."""
    if mover.token and mover.token.speed is not None:
        return mover.token.speed
    return _SPEED if field.grid.units == "ft" else _SPEED * Measure.ACROSS.value


def is_walkable(field: Battlefield, mover: Figure, start: Point, end: Point) -> bool:
    """In a straight line."""
    return start == end or is_passable(start, end, _walls(field, mover, start, end, 0))


def has_room(field: Battlefield, mover: Figure, center: Point) -> bool:
    """Whether nothing that stops it runs through its space there. A rim may be shaved off."""
    radius = max(mover.size / 2 - _SHAVED, mover.size / 4)
    walls = _walls(field, mover, center, center, radius)
    return not any(distance_to_segment(center, face.a, face.b) < radius for face in walls)


def walk(field: Battlefield, mover: Figure, squares: float) -> Iterator[Reached | None]:
    """Each center within so many squares of walking, cheapest first."""
    lattice = lattice_for(field.grid, mover.size)
    gridless = field.grid.type == "gridless"
    home = lattice.cell_at(mover.center)
    # The cost, the cell, and the last bend on the way there with the cost up to that bend.
    queue: list[tuple[float, _Cell, Point, float]] = []
    done: set[_Cell] = set()
    least: dict[_Cell, float] = {}

    def counted(cost: float) -> float:
        alternating = field.table.diagonals == "alternating" and not gridless
        return floor(cost + EPSILON) if alternating else cost

    def leave(here: Point, cost: float, cells: Sequence[_Cell], bend: Point, before: float) -> None:
        walls = _walls(field, mover, here, here, 2.2)
        for cell in cells:
            if cell in done:
                continue
            there = lattice.center(cell)
            if walls and not _can_step(here, there, walls):
                continue
            if not gridless:
                step = (cost + _step_cost(field, here, there), cell, here, cost)
            elif is_walkable(field, mover, bend, there):
                step = (before + dist(bend, there), cell, bend, before)
            else:
                step = (cost + dist(here, there), cell, here, cost)
            if step[0] <= least.get(cell, inf) and counted(step[0]) <= squares + EPSILON:
                least[cell] = step[0]
                heappush(queue, step)

    if dist(lattice.center(home), mover.center) < EPSILON:
        queue.append((0.0, home, mover.center, 0.0))
    else:
        yield Reached(mover.center, 0.0, mover.center)
        leave(mover.center, 0.0, [home, *lattice.neighbors(home)], mover.center, 0.0)
    while queue:
        cost, cell, bend, before = heappop(queue)
        if cell not in done:
            done.add(cell)
            yield Reached(lattice.center(cell), counted(cost), bend)
            leave(lattice.center(cell), cost, lattice.neighbors(cell), bend, before)
            yield None


def _step_cost(field: Battlefield, here: Point, there: Point) -> float:
    """Only the first step, from a place off the grid, can be other than one cell long."""
    if field.grid.type != "square":
        return max(1.0, round(dist(here, there)))
    across, down = round(abs(here[0] - there[0])), round(abs(here[1] - there[1]))
    return max(1.0, min(across, down) * _DIAGONAL[field.table.diagonals] + abs(across - down))


def _walls(
    field: Battlefield, mover: Figure, start: Point, end: Point, radius: float
) -> list[Face]:
    near = field.terrain.index.near(start, end, radius).having(SOLID | FENCING)
    if near.have(PIERCED):
        doorways = {body for body in near.bodies() if _is_doorway(field, mover, body)}
        near = filled_in(field.terrain, near.but(doorways)) + near.of(doorways)
    return [
        face
        for face in near.faces
        # A barrier is there to stop walking, so it is not climbed however low it is.
        if face.top > mover.feet + LOW * (face.body.kind != "barrier") + EPSILON
        and face.bottom < mover.feet + _LEAST_HEADROOM
    ]


def _is_doorway(field: Battlefield, mover: Figure, body: Body) -> bool:
    return (
        body.hole is not None
        and body.hole.bottom <= mover.feet + _HIGHEST_SILL
        and body.hole.width * field.feet_per_square >= _NARROWEST_OPENING
    )


def _can_step(here: Point, there: Point, walls: list[Face]) -> bool:
    """Doorways are seldom centered on cells, so a straight step may swerve. A diagonal may not."""
    if is_passable(here, there, walls):
        return True
    if dist(here, there) > 1.1:
        return False
    (x, y), dx, dy = between(here, there, 0.5), there[0] - here[0], there[1] - here[1]
    return any(
        all(
            is_passable(here, by, walls) and is_passable(by, there, walls)
            for by in [(x - dy * aside, y + dx * aside) for aside in lane]
        )
        for lane in _LANES
    )
