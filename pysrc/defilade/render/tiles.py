"""Obstacles drawn by the patch of ground, so that an edit redraws only its own."""

from defilade.render import symbols
from defilade.render.markup import Markup
from defilade.scene.changes import diff
from defilade.scene.model import Grid, Obstacle, Scene

_TILE = 16


class Tiles:
    def __init__(self) -> None:
        self._obstacles: tuple[Obstacle, ...] = ()
        self._grid: Grid | None = None
        self._tiles: dict[str, dict[int, Obstacle]] = {}

    def changes(self, scene: Scene) -> dict[str, tuple[Markup, Markup] | None]:
        """The tiles that differ from the last scene's. One that is now empty is None."""
        if scene.obstacles is self._obstacles and scene.grid is self._grid:
            return {}
        went, came = diff(self._obstacles, scene.obstacles)
        touched = set(self._tiles if scene.grid != self._grid else ())
        self._obstacles, self._grid = scene.obstacles, scene.grid
        for obstacle in went:
            touched.add(key := _key(obstacle))
            del self._tiles[key][id(obstacle)]
        for obstacle in came:
            touched.add(key := _key(obstacle))
            self._tiles.setdefault(key, {})[id(obstacle)] = obstacle
        return {key: self._drawn(key, scene.grid) for key in touched}

    def _drawn(self, key: str, grid: Grid) -> tuple[Markup, Markup] | None:
        if not self._tiles[key]:
            del self._tiles[key]
            return None
        return symbols.under_and_over(self._tiles[key].values(), grid)


def _key(obstacle: Obstacle) -> str:
    x, y = obstacle.points[0]
    return f"{x // _TILE:.0f},{y // _TILE:.0f}"
