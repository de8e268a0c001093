"""Flights of steps for the places where Foundry moves a token from floor to floor.

The file gives no steps and no direction, and its stairs stop nothing. So a flight is narrow, and
lies between the centers of two cells: it lifts no one, hides little, and can be walked round.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import atan2, ceil, degrees, dist
from typing import NamedTuple

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.regions import Stairway
from defilade.formats.foundry.shapes import corners, traced, turned
from defilade.formats.foundry.tiers import Tier, ends, spot
from defilade.formats.imported import Report
from defilade.geometry.grids import Lattice
from defilade.geometry.kernel import GAP, PolygonSet
from defilade.geometry.patches import Ring, is_hole
from defilade.geometry.plane import Point, between, contains, distance_to_segment, middle_of
from defilade.scene import limits
from defilade.scene.errors import SceneError

Cell = tuple[int, int]

# In squares. A walker swerves round anything this narrow.
_HALF_WIDTH = 0.15
_FOOT, _SHORTEST, _CLEARANCE = 0.2, 0.1, 0.05
# How far from the centers of the cells a flight lies if it would otherwise block the only way.
_ASIDE = 0.33
# In cells: how far a landing may reach for a floor, and how far a way round is looked for.
_LONGEST_LANDING, _DETOUR = 3, 12
_FEET_TRIED = 6
# In feet.
_STEP = 4.0
_MOST_STEPS = 60


class Flight(NamedTuple):
    """It climbs from the cell `foot` toward `head` for `length` squares. The best is the least."""

    leads_nowhere: bool
    blocks: bool
    crowds: bool
    starts_elsewhere: bool
    # How many cells of floor must be laid to reach it.
    lacks: int
    ends_elsewhere: bool
    stands_free: bool
    foot: Cell
    head: Cell
    landing: Cell
    length: float


class _Plan:
    """The ways between the cells of one storey. Doors count as open."""

    def __init__(self, tier: Tier, lattice: Lattice) -> None:
        self.tier, self.lattice = tier, lattice
        walls = [wall for wall in tier.obstacles if wall["kind"] not in ("curtain", "shade")]
        self.walls = PolygonSet(list(map(ends, walls)))
        self._fixed = PolygonSet([ends(wall) for wall in walls if "open" not in wall])
        self.flights: list[set[Cell]] = []
        self.next_to = cache(self._next_to)

    def is_clear(self, start: Cell, end: Cell) -> bool:
        return self.reaches(self.lattice.center(start), end)

    def reaches(self, point: Point, cell: Cell) -> bool:
        """Whether no wall is in the straight way there, or runs through its center."""
        center = self.lattice.center(cell)
        is_cut = self.walls.is_on_a_side(center, GAP)
        return not is_cut and len(self._fixed.stops(point, center)) == 2

    def carries(self, cell: Cell) -> bool:
        return self.tier.carries(self.lattice.center(cell))

    def needs(self, start: Cell, end: Cell) -> bool:
        """Whether that step is the only way to what lies beyond it."""
        if not (self.carries(start) and end in self.next_to(start)):
            return False
        taken, reached, last = [{start, end}, *self.flights], {start}, {start}
        for _ in range(_DETOUR):
            last = {to for at in last for to in self.next_to(at) if {at, to} not in taken} - reached
            reached |= last
            if self.next_to(end) <= reached:
                return False
        return True

    def _next_to(self, cell: Cell) -> set[Cell]:
        around = self.lattice.neighbors(cell)
        return {to for to in around if self.carries(to) and self.is_clear(cell, to)}


def build_stairs(
    stairways: Sequence[Stairway], tiers: Sequence[Tier], canvas: Canvas, report: Report
) -> None:
    x, y = canvas.grid.get("shift", (0, 0))
    lattice = Lattice("square" if canvas.type == "gridless" else canvas.type, (x + 0.5, y + 0.5))
    plan_of = cache(lambda tier: _Plan(tier, lattice))
    step = _STEP if canvas.grid["units"] == "ft" else _STEP * 0.3
    wanted = [
        (place, lower, upper)
        for patch, floors in stairways
        for place in traced([patch])
        for lower, upper in pairwise(tier for tier in tiers if tier.floor in floors)
        if upper.elevation > lower.elevation and not is_hole(place)
    ]
    if len(wanted) > limits.SURFACES / 4:
        raise SceneError(f"regions: there are more than the limit of {limits.SURFACES // 4} stairs")
    for number, (place, lower, upper) in enumerate(wanted, 1):
        below, above = plan_of(lower), plan_of(upper)
        # With fewer than three, the first step would be as near to the upper floor as to the lower.
        count = max(3, ceil((upper.elevation - lower.elevation) / step))
        flight = min(_flights(place, below, above), default=None)
        if flight is None or count > _MOST_STEPS:
            report.left_out("stairway~ with no room for steps")
            continue
        _build(flight, below, above, count, f"stairs{number}")
        report.guessed("stairway~ given a narrow flight of steps")
        report.guessed("flight~ set off the grid, to keep a passage open", flight.blocks)


def _flights(place: Ring, below: _Plan, above: _Plan) -> Iterator[Flight]:
    lattice, middle = below.lattice, middle_of(place)
    seeds = [lattice.cell_at(point) for point in (middle, *place[:8])]
    cells = {cell for seed in seeds for cell in (seed, *lattice.neighbors(seed))}
    near = sorted(cells, key=lambda cell: (dist(lattice.center(cell), middle), cell))
    inside = [cell for cell in near if contains(place, lattice.center(cell))]
    feet = [cell for cell in inside if below.is_clear(cell, cell)]
    # A small place may hold no center, and walls may leave those that it holds no way up.
    feet = feet[:_FEET_TRIED] + [c for c in near[:9] if c not in feet and below.reaches(middle, c)]
    tokens = [spot(token) for plan in (below, above) for token in plan.tier.tokens]
    for foot in feet:
        is_in_place = foot in inside or above.reaches(middle, foot)
        for head in lattice.neighbors(foot) if is_in_place else ():
            start, end = lattice.centers([foot, head])
            room = min(plan.walls.stops(start, end)[1] for plan in (below, above))
            length = min(room, 0.85 if head in inside else 0.5) - _CLEARANCE
            if dist(start, end) > 1.01 or length < _SHORTEST or not above.is_clear(foot, head):
                continue
            steps = between(start, end, min(_FOOT, length / 2)), between(start, end, length)
            if any(distance_to_segment(token, *steps) < _HALF_WIDTH for token in tokens):
                continue
            line = [
                (foot[0] + i * (head[0] - foot[0]), foot[1] + i * (head[1] - foot[1]))
                for i in range(1, _LONGEST_LANDING + 1)
            ]
            landing = next((c for c in line if above.carries(c) and above.is_clear(foot, c)), None)
            yield Flight(
                not landing,
                below.needs(foot, head) or above.needs(head, foot),
                any({foot, head} in plan.flights for plan in (below, above)),
                foot not in (inside or near[:1]),
                line.index(landing or head) + (not below.carries(foot)),
                head not in inside,
                below.is_clear(foot, head),
                foot,
                head,
                landing or head,
                length,
            )


def _build(flight: Flight, below: _Plan, above: _Plan, count: int, run: str) -> None:
    lower, upper = below.tier, above.tier
    start, end = below.lattice.centers([flight.foot, flight.landing])
    heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))

    aside = _ASIDE * flight.blocks

    def strip(first: float, last: float) -> Ring:
        box = corners((first, aside - _HALF_WIDTH, last, aside + _HALF_WIDTH))
        return turned(box, *start, heading)

    def midline(first: float, last: float) -> Ring:
        return turned([(first + 0.001, aside), (last, aside)], *start, heading)

    first = min(_FOOT, flight.length / 2)
    tread = (flight.length - first) / count
    for i in range(count):
        points = strip(first + i * tread, first + (i + 1) * tread)
        height = round((upper.elevation - lower.elevation) * (i + 1) / count, 6)
        lower.ground.append({"kind": "stairs", "run": run, "points": points, "height": height})
    if not upper.carries_along(*midline(flight.length, dist(start, end))):
        upper.lay([strip(flight.length, dist(start, end) + _FOOT)])
    if not lower.carries_along(*midline(0, first)):
        lower.lay([turned(corners((-0.5, -0.5, flight.length, 0.5)), *start, heading)])
    for plan in (below, above):
        plan.flights.append({flight.foot, flight.head})
        plan.next_to.cache_clear()
