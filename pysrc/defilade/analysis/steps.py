"""One straight stretch of walking: what stops it, and which storey it leads to."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from defilade.geometry.kernel import (
    EARTH,
    FENCING,
    HEIGHT_GAP,
    PIERCED,
    SOLID,
    Body,
    Face,
    is_passable,
)
from defilade.geometry.pieces import BESIDE
from defilade.geometry.plane import EPSILON, Box, Point, between, bounds, distance_to_segment
from defilade.rules.context import Context
from defilade.rules.cover.lane import filled_in
from defilade.world.figures import Figure
from defilade.world.relief import CLIMB, LEAST_HEADROOM, Foothold

# In feet.
_HIGHEST_SILL = 1.5
_NARROWEST_OPENING = 1.5

# In squares.
_SHAVED = 0.25
_NEIGHBORHOOD = 2.2
# A step may swerve through a gap that spans these distances to one side of its middle.
_LANES = ((0.2, 0.45), (-0.2, -0.45))

# A point, and the storey that it is on.
Place = tuple[Point, str | None]


def is_walkable(context: Context, mover: Figure, start: Point, end: Point) -> bool:
    """In a straight line, on the mover's storey and any that the way leads to."""
    return start == end or Walker(context, mover).arrives((start, mover.storey), end) is not None


def has_room(context: Context, mover: Figure, center: Point) -> bool:
    """Whether nothing that stops it runs through its space there. A rim may be shaved off."""
    radius, walker = max(mover.size / 2 - _SHAVED, mover.size / 4), Walker(context, mover)
    feet = walker.feet_at((center, mover.storey))
    walls = _walls(context, feet, center, center, radius, True)
    return not any(distance_to_segment(center, face.a, face.b) < radius for face in walls)


def is_clear_at(context: Context, feet: float, start: Point, end: Point) -> bool:
    """Whether no wall or cliff stands in the straight way of one whose feet are at that height."""
    return is_passable(start, end, _walls(context, feet, start, end, 0, cliffs=True))


class Walker:
    """It keeps its height above the surface, and climbs or drops at most CLIMB at once."""

    def __init__(self, context: Context, mover: Figure) -> None:
        self._context, self._relief, index = context, context.terrain.relief, context.terrain.index
        self._above = mover.feet - self._relief.surface(mover.storey, mover.center)
        tops = (prism.top for prism in index.prisms_over(mover.center) if prism.body.solid)
        is_held = any(abs(top - mover.feet) < HEIGHT_GAP for top in tops)
        # On top of a high block, it has only such blocks to walk on.
        self._perched = is_held and self._above > CLIMB
        if is_held and not self._perched:
            self._above = 0.0
        self._flies = self._above > CLIMB and not is_held

    def feet_at(self, place: Place) -> float:
        return self._relief.surface(place[1], place[0]) + self._above

    def arrives(self, start: Place, end: Point) -> Place | None:
        """Where it comes to by walking straight, unless something stops it."""
        context, (here, storey) = self._context, start
        if self._perched and not self._is_held(start, end):
            return None
        on = Foothold(self._relief.surface(storey, here), storey)
        steps = self._relief.walked(on, here, end)
        if self._relief.flat or self._flies:
            steps = iter([(end, on)])
        for there, on in steps:
            # From just before, or a wall on the edge of a step would count as stood on.
            back = between(here, start[0], min(1.0, BESIDE / (dist(here, start[0]) or 1)))
            walls = _walls(context, on.height + self._above, back, there, 0, self._flies)
            if not is_passable(back, there, walls):
                return None
            here = there
        if self._flies:
            return end, self._relief.under(storey, end)
        # An end on the very edge of a cliff would be on top of it.
        is_footed = abs(self._relief.surface(on.storey, end) - on.height) <= CLIMB + BESIDE
        return (end, on.storey) if here == end and is_footed else None

    def stepping_from(self, start: Place) -> Callable[[Point], Place | None]:
        """For the cells next to a place. On level ground their walls are looked up just once."""
        here, relief = start[0], self._relief
        around = bounds([here], _NEIGHBORHOOD)
        if self._perched or not (relief.flat or self._is_even(start, around)):
            return partial(self._step, start)
        walls = _walls(self._context, self.feet_at(start), here, here, _NEIGHBORHOOD)
        return lambda end: (end, start[1]) if not walls or _can_step(here, end, walls) else None

    def keeps_storey(self, start: Place) -> bool:
        """Whether every step from a place is sure to end on its storey, as on open ground."""
        relief = self._relief
        if start[1] is not None or relief.floorless:
            return False
        near = relief.plots.meeting(bounds([start[0]], _NEIGHBORHOOD))
        return all(relief.surfaces[number].storey is None for number in near)

    def _is_even(self, start: Place, around: Box) -> bool:
        return not self._relief.plots.sides_in(around) and self.arrives(start, start[0]) == start

    def _step(self, start: Place, end: Point) -> Place | None:
        if arrived := self.arrives(start, end):
            return arrived
        for lane in _lanes(start[0], end):
            ends = [(by := self.arrives(start, point)) and self.arrives(by, end) for point in lane]
            if all(ends):
                return ends[0]
        return None

    def _is_held(self, start: Place, end: Point) -> bool:
        feet, index = self.feet_at(start), self._context.terrain.index
        return all(
            any(
                abs(prism.top - feet) <= CLIMB and prism.body.solid
                for prism in index.prisms_over(at)
            )
            for at in (between(start[0], end, 0.5), end)
        )


def _walls(
    context: Context, feet: float, start: Point, end: Point, radius: float, cliffs: bool = False
) -> list[Face]:
    near = context.terrain.index.near(start, end, radius).having(SOLID | FENCING)
    if near.have(PIERCED):
        doorways = {body for body in near.bodies() if _is_doorway(context, feet, body)}
        near = filled_in(context.terrain, near.but(doorways)) + near.of(doorways)
    return [
        face
        for face in near.faces
        # A barrier is there to stop walking, so it is not climbed however low it is.
        if face.top > feet + CLIMB * (face.body.kind != "barrier") + EPSILON
        and face.bottom < feet + LEAST_HEADROOM
        and (cliffs or not face.traits & EARTH)
    ]


def _is_doorway(context: Context, feet: float, body: Body) -> bool:
    return (
        body.hole is not None
        and body.hole.bottom <= feet + _HIGHEST_SILL
        and body.hole.width * context.grid.feet_per_square >= _NARROWEST_OPENING
    )


def _can_step(here: Point, there: Point, walls: list[Face]) -> bool:
    return is_passable(here, there, walls) or any(
        all(is_passable(here, by, walls) and is_passable(by, there, walls) for by in lane)
        for lane in _lanes(here, there)
    )


def _lanes(here: Point, there: Point) -> Iterator[list[Point]]:
    """Doorways are seldom centered on cells, so a straight step may swerve. A diagonal may not."""
    (x, y), dx, dy = between(here, there, 0.5), there[0] - here[0], there[1] - here[1]
    for lane in _LANES if dist(here, there) <= 1.1 else ():
        yield [(x - dy * aside, y + dx * aside) for aside in lane]
