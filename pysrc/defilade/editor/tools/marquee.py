"""Selecting several things without a keyboard."""

from defilade.editor import picking
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.geometry.plane import Point, bounds


class MarqueeTool(Tool):
    name = "marquee"
    hint = "Drag a box round things, or tap them one by one."
    _start: Point = (0, 0)

    def down(self, pointer: Pointer) -> bool:
        self._start = pointer.at
        return True

    def move(self, pointer: Pointer) -> None:
        self.sketch = Sketch(box=bounds([self._start, pointer.at]))

    def drop(self, pointer: Pointer) -> None:
        viewer = self.viewer
        boxed = picking.things_in(viewer.scene, bounds([self._start, pointer.at]))
        viewer.select(thing.id for thing in boxed)
        self.spent = True

    def tap(self, pointer: Pointer) -> None:
        viewer = self.viewer
        if thing := picking.thing_at(viewer.world, pointer):
            others = [key for key in viewer.selection if key != thing.id]
            viewer.select(others if thing.id in viewer.selection else [*others, thing.id])
