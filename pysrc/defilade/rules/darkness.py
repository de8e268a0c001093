"""Magical darkness, driven back wherever a light of higher priority reaches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from defilade.geometry.kernel import PolygonSet, Prism, Shapes, boxes_meet, sides
from defilade.geometry.pieces import pieces
from defilade.geometry.plane import Point, bounds
from defilade.rules.context import Context
from defilade.rules.sightlines import lit_ground, lit_radii
from defilade.scene.model import Region
from defilade.world.lighting import Lamp
from defilade.world.terrain import Terrain

# In squares: enough to clear the shoulders of one whose center is on the rim of the light.
_RIM = 0.15


def driven_back(context: Context, priority: float = -inf) -> Context:
    """The context with only the darkness that lights leave, and none below a priority.

    Eyes meet all that is left, and a lamp what is not below its own priority.
    """
    if not context.terrain.darkness:
        return context
    name, kept = ("darkness", priority), context.world.kept
    return kept(name, context.rules, _driven_back, context, priority) or context


def _driven_back(context: Context, priority: float) -> Context | None:
    lowest = context.terrain.darkness[-1].priority
    lamps = [lamp for lamp in context.world.lamps if lamp.priority > lowest]
    if not lamps and priority <= lowest:
        return None
    left = context.terrain.kept("darkness", (lamps, context.rules), _Left, context, lamps)
    return left.met_by(context, priority)


def ground_under(terrain: Terrain, region: Region) -> list[Sequence[Point]]:
    """The pieces of a darkness that still reach down as far as it did."""
    prisms = terrain.parts[region.id].shapes.prisms
    return [prism.outline for prism in prisms if prism.bottom == prism.body.bottom]


def with_terrain(context: Context, terrain: Terrain) -> Context:
    return Context(replace(context.world, terrain=terrain), context.rules)


class _Left:
    """The strongest darkness is settled first, since it may shade a lamp from a weaker one."""

    def __init__(self, context: Context, lamps: Sequence[Lamp]) -> None:
        self._shapes: dict[str, Shapes] = {}
        self._terrains: dict[tuple[int, int], Terrain] = {}
        for region in context.terrain.darkness:
            box = bounds(region.points, _RIM)
            stronger = {
                lamp: self.met_by(context, lamp.priority)
                for lamp in lamps
                if lamp.priority > region.priority
                and boxes_meet(box, bounds([lamp.at[:2]], lamp.dim))
            }
            if stronger:
                prisms = context.terrain.parts[region.id].shapes.prisms
                self._shapes[region.id] = _beyond(stronger, region, prisms)

    def met_by(self, context: Context, priority: float) -> Context:
        gone = {one.id: Shapes() for one in context.terrain.darkness if one.priority < priority}
        key = len(gone), len(self._shapes.keys() - gone.keys())
        if key not in self._terrains:
            self._terrains[key] = context.terrain.reshaped(self._shapes | gone)
        return with_terrain(context, self._terrains[key])


def _beyond(lamps: Mapping[Lamp, Context], region: Region, prisms: Sequence[Prism]) -> Shapes:
    """What is outside the ground that the lamps light, or farther up or down than they reach."""
    outlines: list[list[Point]] = []
    pools = []
    for lamp, context in lamps.items():
        radius, first = lit_radii(context, lamp, region.storey)[0], len(outlines)
        outlines.append(lamp.outline((radius or lamp.dim) + _RIM))
        views = lit_ground(context, lamp._replace(dim=lamp.dim + 2 * _RIM), region.storey)
        outlines += (list(view) for view in views if view)
        feet = lamp.dim * context.grid.feet_per_square
        pools.append(
            (first, len(outlines), -inf if radius else lamp.at[2] - feet, lamp.at[2] + feet)
        )
    plots, left = PolygonSet(outlines), Shapes()

    def cleared(point: Point) -> tuple[float, float]:
        """The lowest and the highest that is lit there."""
        over, low, high = plots.over(point), inf, inf
        for first, end, bottom, top in pools:
            if first in over and any(first < number < end for number in over):
                low, high = (bottom, top) if low == inf else (min(low, bottom), max(high, top))
        return low, high

    for prism in prisms:
        for outline, (low, high) in pieces(prism.outline, plots, cleared):
            for span in ((prism.bottom, min(prism.top, low)), (max(prism.bottom, high), prism.top)):
                if span[0] < span[1]:
                    left.prisms.append(Prism(outline, *span, prism.body))
                    left.faces.extend(f.at_heights(*span) for f in sides(outline, prism.body))
    return left
