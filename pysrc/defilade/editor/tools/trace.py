"""Telling the tracer what is wall and what is floor in the art, and which part to trace."""

from math import dist
from typing import Literal, NamedTuple

from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.geometry.plane import Box, Point, bounds

Mode = Literal["wall", "floor", "region"]

_HINTS = {
    "wall": "Tap a wall that it missed.",
    "floor": "Tap floor that it took for wall.",
    "region": "Drag a box to trace only there. Tap to trace it all.",
}


class Tap(NamedTuple):
    kind: Mode
    at: Point


class TraceTool(Tool):
    name = "trace"
    hint = _HINTS["wall"]
    mode: Mode = "wall"
    taps: tuple[Tap, ...] = ()
    region: Box | None = None
    _pressed: Point = (0, 0)

    def switch(self, mode: Mode) -> None:
        self.mode, self.hint = mode, _HINTS[mode]

    def tapped(self, kind: Mode) -> list[Point]:
        return [tap.at for tap in self.taps if tap.kind == kind]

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
            self.taps = (*others, Tap(self.mode, pointer.at))
        else:
            self.taps = others
