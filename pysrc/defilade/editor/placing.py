"""Finding tokens a place: on the grid, clear of walls and of each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, floor, inf

from defilade.analysis.spaces import is_in_the_way
from defilade.analysis.steps import has_room, is_walkable
from defilade.analysis.walking import walk
from defilade.editor.snapping import cell_center
from defilade.geometry.plane import Point
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import Grid, Nudge, Scene, Token
from defilade.world.figures import Figure

_PATCH = 4
# How many squares a newcomer, and one who is already there, may be put from its place.
NEW, SETTLED = 8, 2
# A crowd has no room to find, and looking would hold up the page.
_MOST_SEARCHES = 60


def placed(context: Context, tokens: Sequence[Token], within: float) -> list[Token]:
    """Each in the nearest free cell that it can walk to, or failing that in the nearest cell."""
    moving = {token.id for token in tokens}
    ground = _Ground(context, (f for f in context.figures.values() if f.id not in moving))
    found, searches = [], 0
    for token in tokens:
        figure = context.world.figure_of(token)
        center = cell_center(context.grid, figure.center, token.size)
        if not (
            is_walkable(context, figure, figure.center, center) and ground.fits(figure, center)
        ):
            searches += 1
            center = (searches <= _MOST_SEARCHES and ground.nearest(figure, within)) or center
        ground.take(context.world.moved(figure, center, token.storey))
        found.append(edits.revise(token, x=center[0], y=center[1]))
    return found


def on_the_grid(context: Context, tokens: Sequence[Token]) -> Scene:
    if context.grid.type == "gridless":
        return context.scene
    return edits.put(context.scene, *placed(context, tokens, SETTLED))


def refitted(before: Scene, context: Context, tokens: Sequence[Token]) -> Scene:
    """Put those whose size or grid has just changed in cells, or back where they were with it."""
    was = {token.id: token for token in before.tokens}
    origins = {token.id: _origin(was[token.id], before.grid) for token in tokens}
    back = [
        edits.revise(token, x=origin.x, y=origin.y, nudged=None)
        for token in tokens
        for origin in [origins[token.id]]
    ]
    now = context.grid.type
    away = [t for t in back if (t.size, now) != (origins[t.id].size, origins[t.id].grid)]
    scene = on_the_grid(context.at(edits.put(context.scene, *back)), away)
    ids = {token.id for token in away}
    nudged = (
        edits.revise(token, nudged=edits.revise(origins[token.id], to=(token.x, token.y)))
        for token in scene.tokens
        if token.id in ids
    )
    return edits.put(scene, *nudged)


def _origin(token: Token, grid: Grid) -> Nudge:
    """Where it was last put by hand."""
    here = token.x, token.y
    if token.nudged and token.nudged.to == here:
        return token.nudged
    return Nudge(x=token.x, y=token.y, size=token.size, grid=grid.type, to=here)


class _Ground:
    def __init__(self, context: Context, standing: Iterable[Figure]) -> None:
        self._context = context
        self._patches: dict[tuple[int, int], list[Figure]] = defaultdict(list)
        for figure in standing:
            self.take(figure)

    def take(self, figure: Figure) -> None:
        for patch in _patches(figure):
            self._patches[patch].append(figure)

    def fits(self, figure: Figure, center: Point) -> bool:
        return self._is_free(figure, center) and has_room(self._context, figure, center)

    def nearest(self, figure: Figure, within: float) -> Point | None:
        """If it has room nowhere, it squeezes in where nobody is."""
        roomy, free, enough = [], [], inf
        for reached in filter(None, walk(self._context, figure, within)):
            if reached.squares > enough:
                break
            center = cell_center(self._context.grid, reached.center, figure.size)
            if reached.storey != figure.storey or not is_walkable(
                self._context, figure, reached.center, center
            ):
                continue
            if self.fits(figure, center):
                roomy.append(center)
                enough = min(enough, reached.squares + 1)
            elif self._is_free(figure, center):
                free.append(center)
        return min(roomy or free, key=lambda at: dist(at, figure.center), default=None)

    def _is_free(self, figure: Figure, center: Point) -> bool:
        there = self._context.world.moved(figure, center, figure.storey)
        near = (other for patch in _patches(there) for other in self._patches.get(patch, ()))
        return not any(is_in_the_way(self._context.grid, other, there) for other in near)


def _patches(figure: Figure) -> Iterator[tuple[int, int]]:
    half = figure.size / 2
    across, down = (
        range(floor((middle - half) / _PATCH), floor((middle + half) / _PATCH) + 1)
        for middle in figure.center
    )
    return product(across, down)
