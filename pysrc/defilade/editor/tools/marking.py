"""Putting labels and arrows on the map."""

from math import dist

from defilade.editor import reshaping, snapping
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.geometry.plane import Point
from defilade.scene import edits
from defilade.scene.model import Marking, Scene


class MarkingTool(Tool):
    # Chosen beforehand, or the players' screen would show its words until it was ticked.
    secret = False

    def _with(self, points: list[Point], text: str | None = None) -> Scene:
        viewer = self.viewer
        given = {
            "text": text,
            "storey": viewer.storey,
            "secret": self.secret or None,
            "points": list(map(snapping.tidy, points)),
        }
        return reshaping.added(viewer.scene, edits.make(Marking, id=viewer.fresh_id("m"), **given))

    def _place(self, scene: Scene) -> None:
        self.viewer.commit(scene)
        self.viewer.select([scene.markings[-1].id])
        self.spent = True


class LabelTool(MarkingTool):
    name = "label"
    hint = "Tap where the words go."

    def tap(self, pointer: Pointer) -> None:
        self._place(self._with([pointer.at], "Label"))


class ArrowTool(MarkingTool):
    name = "arrow"
    hint = "Drag from its tail to its tip, or tap one and then the other."
    _pressed: Point = (0, 0)
    _tail: Point | None = None

    @property
    def busy(self) -> bool:
        return self._tail is not None

    def down(self, pointer: Pointer) -> bool:
        self._pressed = pointer.at
        return True

    def move(self, pointer: Pointer) -> None:
        self.finish()
        self.viewer.preview = self._with([self._pressed, pointer.at])

    def drop(self, pointer: Pointer) -> None:
        if dist(self._pressed, pointer.at) > pointer.reach:
            self._place(self._with([self._pressed, pointer.at]))

    def tap(self, pointer: Pointer) -> None:
        if self._tail is None:
            self._tail, self.sketch = pointer.at, Sketch(dots=[pointer.at])
        else:
            self._pressed = self._tail
            self.drop(pointer)

    def finish(self) -> None:
        self._tail, self.sketch = None, Sketch()
