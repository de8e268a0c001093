"""The long computations. One runs at a time, in slices between frames."""

import time
from collections.abc import Iterator
from itertools import islice
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from defilade.geometry.plane import Box
from defilade.render.remembered import Same
from defilade.rules.battlefield import Battlefield
from defilade.scene import edits
from defilade.world.figures import Figure

if TYPE_CHECKING:
    from defilade.page.app import App

MOST_IN_TABLE = 40
_WIDEST = 100


class Studies:
    """`mode` is "cover", "stands", "leaks" or "sightings". `team` is whose cover is mapped."""

    def __init__(self) -> None:
        self.mode: str | None = None
        self.team: str | None = None
        self.results: list[Any] = []
        # Counts the restarts, so that a drawing knows when to begin again.
        self.run = 0
        self._steps: Iterator[Any] | None = None
        self._inputs: Any = None
        self._box: Box = (0, 0, 0, 0)

    @property
    def working(self) -> bool:
        return self._steps is not None

    def choose(self, mode: str | None, team: str | None = None) -> None:
        self.mode, self.team, self._inputs = mode, team, None

    def stop(self) -> None:
        """Keep what has been found so far."""
        self._steps = None

    def follow(self, app: "App") -> None:
        """Begin again if what is being studied has changed."""
        editor = app.editor
        inputs: object
        if editor.preview is not None:
            inputs = None
        elif self.mode == "cover":
            if not _holds(self._box, _around(app.viewport, 0)):
                self._box = _around(app.viewport, 2)
            inputs = Same(editor.visible), self.team or editor.source, self._box
        else:
            shot = (editor.source, editor.target) if self.mode == "stands" else None
            inputs = Same(editor.visible), shot
        if (self.mode, inputs) != self._inputs:
            self._inputs, self.results, self.run = (self.mode, inputs), [], self.run + 1
            self._steps = self._begin(app) if inputs and self.mode else None

    def work(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        for result in self._steps or ():
            if result is not None:
                self.results.append(result)
            if time.perf_counter() >= until:
                return
        self._steps = None

    def watchers(self, app: "App") -> list[Figure]:
        if self.team is None:
            return [app.attempt.actor] if app.attempt else []
        return app.field.watchers(self.team)

    def _begin(self, app: "App") -> Iterator[Any] | None:
        # Imported here, so that the page starts without them.
        from defilade.studies import cover_map, leaks, sightings, stands

        field, attempt = app.field, app.attempt
        if self.mode == "cover":
            watchers = self.watchers(app)
            return cover_map.cover_map(field, watchers, self._box) if watchers else None
        if self.mode == "stands":
            ready = attempt and attempt.chosen and not attempt.area
            return (
                stands.places_to_stand(field, attempt.actor, attempt.target)
                if attempt and ready
                else None
            )
        if self.mode == "leaks":
            return leaks.find_leaks(field.scene)
        return sightings.who_sees_whom(_first_few(field))


def _first_few(field: Battlefield) -> Battlefield:
    extra = list(islice(field.scene.tokens, MOST_IN_TABLE, None))
    return Battlefield(edits.remove(field.scene, *extra)) if extra else field


def _around(view: Box, margin: int) -> Box:
    """Whole squares, and no more of them than can be read."""
    left, top, right, bottom = view
    spare_x, spare_y = (
        max(0, side - _WIDEST) / 2 - margin for side in (right - left, bottom - top)
    )
    return (
        floor(left + spare_x),
        floor(top + spare_y),
        ceil(right - spare_x),
        ceil(bottom - spare_y),
    )


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
    )
