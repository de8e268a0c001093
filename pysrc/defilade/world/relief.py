"""The ground and the floors of a scene: how high they are anywhere. Heights here are in feet."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import groupby, islice, pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from defilade.geometry.kernel import HEIGHT_GAP, PolygonSet
from defilade.geometry.pieces import BESIDE, stretches
from defilade.geometry.plane import EPSILON, Point, between
from defilade.scene.lengths import Scale
from defilade.scene.model import FLIGHTS, Scene, Surface, Terrace
from defilade.world.bands import Band, Bands
from defilade.world.columns import Column, Layer, Levels, column_of

LEAST_HEADROOM = 3.0
# The most that a walker climbs or drops at once.
CLIMB = 5.0


class Foothold(NamedTuple):
    height: float
    storey: str | None


class Relief:
    """It is `flat` in a scene that has no terrace, floor or storey."""

    def __init__(self, scene: Scene) -> None:
        grid = scene.grid
        ground, floors, storeys = scene.ground, scene.floors, scene.storeys
        self.surfaces: list[Surface] = [*ground, *floors]
        self.levels: dict[str | None, float] = {None: 0.0}
        self.levels |= {storey.id: grid.to_feet(storey.elevation) for storey in storeys}
        self.has_cellar = min(self.levels.values()) < 0
        self.flat = not (self.surfaces or storeys)
        self.plots = PolygonSet([surface.points for surface in self.surfaces])
        # Until a storey is given a floor, it carries whoever is on it anywhere.
        floored = {floor.storey for floor in floors if floor.kind != "stairwell"}
        self.floorless = {storey.id for storey in storeys} - floored
        self._tops = [(level, level) for level in self.levels.values()]
        self._tops += [(z := self.levels[t.storey], z + grid.to_feet(t.height)) for t in ground]
        self.lowest = min(top for _, top in self._tops)
        self.flights = _flights(ground, self.levels, grid)
        # By level, the next one up.
        self.roofs = dict(pairwise(sorted(set(self.levels.values()))))
        self.cellar_tops = _cellar_tops(self._tops)
        under = partial(_column_under, self.surfaces, self.flights, self.levels, self.roofs, grid)
        column_under = cache(under)
        if not (floors or storeys):
            # Where there are only terraces, the last one decides.
            self._whole = Band(-inf, inf, self.plots, lambda over: column_under(over[-1:]))
        else:
            self._whole = Band(-inf, inf, self.plots, column_under)
        self.bands = Bands(self._whole, self.surfaces, self.levels, self.flights)

    @cached_property
    def underground(self) -> Band:
        """The storeys that shape the bedrock."""
        return self.bands.between(-inf, 0.0)

    @cached_property
    def repeated(self) -> set[int]:
        """The numbers of the underground surfaces whose outline a later one has too."""
        low = [(i, s.points) for i, s in enumerate(self.surfaces) if self.levels[s.storey] <= 0]
        last = {points: i for i, points in low}
        return {i for i, _ in low}.difference(last.values())

    def highest_in_view(self, storey: str | None) -> float:
        return max(top for level, top in self._tops if level <= max(0, self.levels[storey]))

    def column(self, point: Point) -> Column:
        return self._whole.column(point)

    def columns_round(self, point: Point) -> list[Column]:
        return self._whole.columns_round(point)

    def surface_in(self, column: Column, storey: str | None) -> float:
        """A hill may rise through an upper storey."""
        level = self.levels[storey]
        surface = column.surfaces.get(storey, level)
        return surface if storey is None or level < 0 else max(surface, column.ground)

    def surface(self, storey: str | None, point: Point) -> float:
        """What heights count from. On the edge of a terrace, that is its higher side."""
        if self.flat:
            return 0.0
        columns = self.bands.at(self.levels[storey]).columns_round(point)
        return max([self.surface_in(column, storey) for column in columns])

    def earth_over(self, point: Point, height: float) -> float | None:
        """The top of the ground, if that place is inside it."""
        if self.flat:
            return 0.0 if height < -EPSILON else None
        top = min([column.bedrock.top for column in self.underground.columns_round(point)])
        return top if height < top - EPSILON else None

    def in_view(self, storey: str | None, point: Point) -> Foothold | None:
        """What is on top there once the higher storeys are taken off. Beside a cellar, nothing."""
        level = self.levels[storey]
        found = [
            Foothold(layer.top, layer.storey)
            for column in self.columns_round(point)
            for layer in self._uppermost(column, level)
        ]
        if storey in self.floorless:
            found.append(Foothold(self.surface(storey, point), storey))
        return max(found, key=lambda one: (one.height, self.levels[one.storey]), default=None)

    def _uppermost(self, column: Column, level: float) -> Iterator[Layer]:
        """A column's bedrock, and its highest slabs, of those that are in view from a level."""
        if self.levels[column.bedrock.storey] <= level or column.bedrock.top < 0:
            yield column.bedrock
        shown = (slab for slab in reversed(column.slabs) if self.levels[slab.storey] <= level)
        for _, highest in islice(groupby(shown, attrgetter("top")), 1):
            yield from reversed(list(highest))

    def under(self, storey: str | None, point: Point) -> str | None:
        """The storey of whatever is put down there, in the view of that one."""
        found = None if storey is None else self.in_view(storey, point)
        return found.storey if found else storey

    def carried(self, storey: str | None, start: Point, end: Point) -> str | None:
        """A dragged token's storey: where the straight way leads, or else what is under it."""
        steps = list(self.walked(Foothold(self.surface(storey, start), storey), start, end))
        arrives = steps and steps[-1][0] == end
        storey = steps[-1][1].storey if arrives else self.under(storey, end)
        # The top step is as good as the storey that it leads to.
        height = self.surface(storey, end)
        above = (
            key for i in self.plots.over(end) for key in self.flights.get(self.surfaces[i].id, ())
        )
        return next((key for key in above if abs(self.levels[key] - height) < HEIGHT_GAP), storey)

    def walked(self, on: Foothold, start: Point, end: Point) -> Iterator[tuple[Point, Foothold]]:
        """Where each level stretch of a straight walk ends. It stops short of a climb or a drop."""
        first = on.storey
        for a, b in stretches(self.plots, start, end):
            if (found := self._next_to(on, between(a, b, 0.5), first)) is None:
                return
            yield b, (on := found)

    def _next_to(self, on: Foothold, point: Point, first: str | None) -> Foothold | None:
        heights: dict[str | None, float] = {}
        if self.floorless:
            # Stairs open such a storey too, and lead onto it from their top step.
            over = (self.surfaces[i].id for i in self.plots.over(point))
            for key in self.floorless.difference(*(self.flights.get(one, ()) for one in over)):
                is_level = abs(self.levels[key] - on.height) < HEIGHT_GAP
                if key == on.storey or (
                    is_level and any(key in to for to in self.flights.values())
                ):
                    heights[key] = self.surface(key, point)
        for column in self.columns_round(point):
            layers = column.bedrock, *column.slabs
            for layer, above in zip(layers, (*(s.bottom for s in column.slabs), inf), strict=True):
                if above - layer.top >= LEAST_HEADROOM:
                    heights[layer.storey] = max(layer.top, heights.get(layer.storey, -inf))
        near = (
            Foothold(z, key) for key, z in heights.items() if abs(z - on.height) <= CLIMB + BESIDE
        )
        return min(
            near, key=lambda to: (abs(to.height - on.height), to.storey != first), default=None
        )


def _column_under(
    surfaces: Sequence[Surface],
    flights: Mapping[str, Sequence[str | None]],
    levels: Levels,
    roofs: Mapping[float, float],
    grid: Scale,
    numbers: tuple[int, ...],
) -> Column:
    over = [surfaces[i] for i in numbers]
    opened = {key for one in over for key in flights.get(one.id, ())} if flights else ()
    return column_of(over, opened, levels, roofs, grid)


def _cellar_tops(tops: Sequence[tuple[float, float]]) -> dict[float, float]:
    """By level: the highest surface in any cellar that is lower. `tops` has levels and surfaces."""
    found, highest = {-inf: -inf}, -inf
    for level, top in sorted(tops):
        found.setdefault(level, highest)
        if level < 0:
            highest = max(highest, top)
    return found


def _flights(ground: Sequence[Terrace], levels: Levels, grid: Scale) -> dict[str, list[str | None]]:
    """By step of stairs or a ramp: the storeys that its run rises to, and so opens."""
    steps = [terrace for terrace in ground if terrace.kind in FLIGHTS]
    tops: dict[str, float] = {}
    for step in steps:
        run = step.run or step.id
        tops[run] = max(
            tops.get(run, -inf), levels[step.storey] + grid.to_feet(step.height) + HEIGHT_GAP
        )
    ordered = sorted(levels, key=levels.__getitem__)
    heights = [levels[key] for key in ordered]
    return {
        step.id: ordered[first : bisect_left(heights, tops[step.run or step.id])]
        for step in steps
        for first in [bisect_right(heights, levels[step.storey])]
    }
