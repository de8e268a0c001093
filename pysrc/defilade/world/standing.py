"""How high a token stands: on the surface under it, and on any block that it is inside."""

from operator import attrgetter

from defilade.geometry.kernel import TOPPED, Index
from defilade.geometry.pieces import BESIDE
from defilade.geometry.plane import Point, contains
from defilade.scene.model import Grid, Token
from defilade.world.figures import Figure, figure_of
from defilade.world.terrain import Terrain

_AROUND = ((BESIDE, 0.0), (-BESIDE, 0.0), (0.0, BESIDE), (0.0, -BESIDE))


def standing(token: Token, terrain: Terrain, grid: Grid) -> Figure:
    at, relief = (token.x, token.y), terrain.relief
    feet = relief.surface(token.storey, at) + token.elevation * grid.feet_per_unit
    feet = on_top(terrain.index, at, feet)
    return figure_of(token, grid, feet, relief.earth_over(at, feet))


def on_top(index: Index, point: Point, feet: float) -> float:
    """One whose center is only on a block's outline is beside it."""
    x, y = point
    prisms = [prism for prism in index.prisms_over(point) if prism.traits & TOPPED]
    for prism in sorted(prisms, key=attrgetter("bottom")):
        if prism.bottom <= feet < prism.top:
            # The ground may have cut it into pieces.
            outlines = [other.outline for other in prisms if other.body.id == prism.body.id]
            if all(any(contains(o, (x + dx, y + dy)) for o in outlines) for dx, dy in _AROUND):
                feet = prism.top
    return feet
