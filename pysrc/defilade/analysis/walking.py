"""The cells that a creature can walk to, going round what it cannot climb."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import dist, floor, inf, sqrt
from typing import NamedTuple

from defilade.analysis.foes import Foes
from defilade.analysis.spaces import lattice_for
from defilade.analysis.steps import Place, Walker
from defilade.geometry.plane import EPSILON, Point
from defilade.rules import conditions
from defilade.rules.context import Context
from defilade.rules.schema import passes
from defilade.world.figures import Figure

# In feet.
_SPEED = 30
# One and a half, rounded down at the end, counts 1-2-1.
_DIAGONAL = {"equal": 1.0, "alternating": 1.5, "straight": sqrt(2), "double": 2.0}

_NO_WAY = inf, (inf, inf)

_Cell = tuple[int, int]


class Reached(NamedTuple):
    """A place, the squares of walking that it takes, and the place that the way comes from."""

    center: Point
    squares: float
    before: Place
    storey: str | None = None
    # Whether the next diagonal from there counts double.
    odd_diagonals: bool = False


def speed_of(context: Context, mover: Figure) -> float:
    """In the scene's units, with what its conditions do to it."""
    token, grid, rules = mover.token, context.grid, context.rules
    speed = token.speed if token and token.speed is not None else grid.from_book_feet(_SPEED)
    times, options = 1.0, {f"option.{name}": value for name, value in rules.options}
    for one in conditions.in_effect(rules.game, token).values():
        facts = {**options, "level": one.level}
        for change in one.rule.speed if one.rule else ():
            if all(passes(facts[name], test) for name, test in change.when.items()):
                speed -= grid.from_book_feet(change.less * one.level)
                times *= change.times
    return max(0.0, speed * times)


def spent_by(context: Context, mover: Figure) -> float:
    """How far it has moved in this turn, if the turn is its own."""
    turns = context.scene.turns
    return turns.moved if turns and turns.acting == mover.id else 0


def diagonals_alternate(context: Context) -> bool:
    return context.rules.diagonals == "alternating" and context.grid.type == "square"


def has_odd_diagonals(context: Context, mover: Figure) -> bool:
    """Whether its next diagonal counts double, after those that it has made in this turn."""
    turns = context.scene.turns
    is_odd = turns is not None and turns.acting == mover.id and turns.odd_diagonals
    return is_odd and diagonals_alternate(context)


def movement_left(context: Context, mover: Figure) -> float:
    return max(0.0, speed_of(context, mover) - spent_by(context, mover))


def walk(
    context: Context,
    mover: Figure,
    squares: float,
    foes: Foes | None = None,
    odd_diagonals: bool = False,
) -> Iterator[Reached | None]:
    """Each place within so many squares of walking, cheapest first. No way leads through `foes`."""
    lattice, walker = lattice_for(context.grid, mover.size), Walker(context, mover)
    gridless, has_stairs = context.grid.type == "gridless", bool(context.terrain.relief.flights)
    has_one_storey = not context.scene.storeys
    home, first = lattice.cell_at(mover.center), (mover.center, mover.storey)
    # The cost, the cell, a number for ties, its storey, and the last bend with the cost to there.
    queue: list[tuple[float, _Cell, Point, int, str | None, Place, float]] = []
    done: set[tuple[_Cell, str | None]] = set()
    # The best way yet to each: its cost, and its last bend, which settles ties.
    least: dict[tuple[_Cell, str | None], tuple[float, Point]] = {}
    numbers, alternating = count(1), diagonals_alternate(context)
    # The half that was rounded off the last diagonal.
    start = 0.5 if odd_diagonals else 0.0

    def counted(cost: float) -> float:
        return floor(cost + EPSILON) if alternating else cost

    def leave(
        place: Place, cost: float, cells: Sequence[_Cell], bend: Place, before: float
    ) -> None:
        here, storey = place
        step = walker.stepping_from(place)
        stays = has_one_storey or walker.keeps_storey(place)
        for cell in cells:
            # Stairs may lead to that cell on another storey.
            if (cell, storey) in done and (stays or not has_stairs):
                continue
            there = lattice.center(cell)
            total = cost + (dist(here, there) if gridless else _step_cost(context, here, there))
            last, so_far = place, cost
            # Trying a step costs far more than seeing that it would be no better.
            if stays and not gridless and (total, here) >= least.get((cell, storey), _NO_WAY):
                continue
            if (arrived := step(there)) is None:
                continue
            if (
                gridless
                and walker.arrives(bend, there) == arrived
                and not (foes and foes.between(bend, arrived))
            ):
                total, last, so_far = before + dist(bend[0], there), bend, before
            key, way = (cell, arrived[1]), (total, last[0])
            if way < least.get(key, _NO_WAY) and counted(total) <= squares + EPSILON:
                least[key] = way
                heappush(queue, (total, cell, last[0], next(numbers), arrived[1], last, so_far))

    if dist(lattice.center(home), mover.center) < EPSILON:
        queue.append((start, home, mover.center, 0, mover.storey, first, 0.0))
    else:
        yield Reached(mover.center, 0.0, first, mover.storey, odd_diagonals)
        leave(first, start, [home, *lattice.neighbors(home)], first, 0.0)
    while queue:
        cost, cell, _, _, storey, bend, before = heappop(queue)
        if (cell, storey) not in done:
            done.add((cell, storey))
            yield Reached(lattice.center(cell), counted(cost), bend, storey, cost != counted(cost))
            place = lattice.center(cell), storey
            if not (foes and foes.at(place)):
                leave(place, cost, lattice.neighbors(cell), bend, before)
            yield None


def _step_cost(context: Context, here: Point, there: Point) -> float:
    """Only the first step, from a place off the grid, can be other than one cell long."""
    if context.grid.type != "square":
        return max(1.0, round(dist(here, there)))
    across, down = round(abs(here[0] - there[0])), round(abs(here[1] - there[1]))
    return max(1.0, min(across, down) * _DIAGONAL[context.rules.diagonals] + abs(across - down))
