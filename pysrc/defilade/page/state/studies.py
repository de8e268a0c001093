"""The long computations. One runs at a time, in slices between frames."""

from collections.abc import Iterator
from itertools import islice
from math import ceil, floor
from typing import TYPE_CHECKING, Any, Literal

from defilade.geometry.clipping import encloses
from defilade.geometry.plane import Box
from defilade.page.state.card import CardState
from defilade.page.state.layout import Layout
from defilade.remembered import Same
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.slices import Slice
from defilade.world.figures import Figure

if TYPE_CHECKING:
    from defilade.analysis.stands import Stand

Mode = Literal["cover", "stands", "sightings"]

MOST_IN_TABLE = 40
_WIDEST = 100
_BEST_STANDS = 5


class Studies:
    """`team` is whose cover is mapped."""

    def __init__(self, card: CardState, layout: Layout) -> None:
        self._card, self._layout = card, layout
        self.mode: Mode | None = None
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

    def choose(self, mode: Mode | None, team: str | None = None) -> None:
        self.mode, self.team, self._inputs = mode, team, None

    def stop(self) -> None:
        """Keep what has been found so far."""
        self._steps = None

    def follow(self) -> None:
        """Begin again if what is being studied has changed."""
        viewer, view = self._card.viewer, self._layout.viewport
        inputs: object
        if viewer.preview is not None:
            inputs = None
        elif self.mode == "cover":
            if not encloses(self._box, _around(view, 0)):
                self._box = _around(view, 2)
            inputs = Same(viewer.scene), self.team or viewer.source, self._box
        else:
            shot = Same(self._card.attempt) if self.mode == "stands" else None
            inputs = Same(viewer.scene), shot
        if (subject := (self.mode, viewer.storey, inputs)) != self._inputs:
            self._inputs, self.results, self.run = subject, [], self.run + 1
            found = self._begin() if inputs and self.mode else None
            self._steps = found and self._collect(found)

    def work(self, time: Slice) -> None:
        if self._steps and time.run(self._steps):
            self._steps = None

    def _collect(self, found: Iterator[Any]) -> Iterator[None]:
        for result in found:
            if result is not None:
                self.results.append(result)
            yield

    @property
    def best_stands(self) -> list["Stand"]:
        if self.mode != "stands" or self.working:
            return []
        from defilade.analysis.stands import ranked

        return ranked(self.results)[:_BEST_STANDS]

    def watchers(self) -> list[Figure]:
        if self.team is None:
            return [self._card.attempt.actor] if self._card.attempt else []
        return self._card.viewer.shown.watchers(self.team)

    def _begin(self) -> Iterator[Any] | None:
        # Imported here, so that the page starts without them.
        from defilade.analysis import cover_map, sightings, stands

        context, attempt = self._card.viewer.shown, self._card.attempt
        storey = self._card.viewer.storey
        if self.mode == "cover":
            watchers = self.watchers()
            return cover_map.cover_map(context, watchers, self._box, storey) if watchers else None
        if self.mode == "stands":
            ready = attempt and attempt.chosen and not attempt.area
            return stands.stands_for(attempt.shot) if attempt and ready else None
        return sightings.who_sees_whom(_first_few(context))


def _first_few(context: Context) -> Context:
    extra = list(islice(context.scene.tokens, MOST_IN_TABLE, None))
    return context.at(edits.remove(context.scene, *extra)) if extra else context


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
