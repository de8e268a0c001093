"""Telling the tracer what is wall and what is floor in the art, and which part to trace."""

from collections.abc import Sequence
from math import dist
from typing import Literal, NamedTuple

from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.geometry.plane import Box, Point, Segment, bounds, nearest_on_segment

Mode = Literal["wall", "floor", "region"]

_HINTS = {
    "wall": "Tap a wall that it missed.",
    "floor": "Tap a wrong wall, or floor that it shut out.",
    "region": "Drag a box to trace only there. Tap to trace it all.",
}


class Tap(NamedTuple):
    kind: Mode
    at: Point


class TraceTool(Tool):
    name = "trace"
    hint = _HINTS["wall"]
    reads_the_art = True
    mode: Mode = "wall"
    taps: tuple[Tap, ...] = ()
    region: Box | None = None
    # The lines of the draft that is on show.
    drafted: Sequence[Segment] = ()
    _pressed: Point = (0, 0)

    def switch(self, mode: Mode) -> None:
        self.mode, self.hint = mode, _HINTS[mode]

    def tapped(self, kind: Mode) -> list[Point]:
        return [tap.at for tap in self.taps if tap.kind == kind]

    @property
    def can_take_back(self) -> bool:
        return bool(self.taps)

    def take_back(self) -> None:
        self.taps = self.taps[:-1]

    def down(self, pointer: Pointer) -> bool:
        self._pressed = pointer.at
        return self.mode == "region"

    def move(self, pointer: Pointer) -> None:
        self.sketch = Sketch(box=bounds([self._pressed, pointer.at]))

    def drop(self, pointer: Pointer) -> None:
        self.sketch, self.region = Sketch(), bounds([self._pressed, pointer.at])
        self.switch("wall")

    def tap(self, pointer: Pointer) -> None:
        """A tap on an earlier one takes that back."""
        others = tuple(tap for tap in self.taps if dist(tap.at, pointer.at) > pointer.reach / 2)
        if self.mode == "region":
            self.region = None
            self.switch("wall")
        elif others == self.taps:
            self.taps = (*others, Tap(self.mode, self._aimed(pointer)))
        else:
            self.taps = others

    def _aimed(self, pointer: Pointer) -> Point:
        """A floor tap close to a drafted wall is meant for it."""
        lines = self.drafted if self.mode == "floor" else ()
        near = (nearest_on_segment(pointer.at, *line) for line in lines)
        nearest = min(near, key=lambda at: dist(at, pointer.at), default=pointer.at)
        return nearest if dist(nearest, pointer.at) <= pointer.reach / 2 else pointer.at
