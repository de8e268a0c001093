"""Selecting several things without a keyboard, and moving them together."""

from defilade.editor.gesture import Pointer
from defilade.editor.picking import whole_of
from defilade.editor.tools.select import SelectTool
from defilade.editor.viewer import Viewer


class MarqueeTool(SelectTool):
    """As selecting with Shift held, but only what has been picked can be dragged."""

    name = "marquee"
    hint = "Drag a box round things, or tap them one by one. Drag one to move them all."

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        if not viewer.picked:
            viewer.select([])

    def down(self, pointer: Pointer) -> bool:
        super().down(pointer._replace(shift=True))
        if self._thing is None or self._thing.id not in self.viewer.selection:
            self._drag = None
        return True

    def drop(self, pointer: Pointer) -> None:
        self.spent = self._drag is None
        super().drop(pointer)

    def tap(self, pointer: Pointer) -> None:
        for part in whole_of(self.viewer.scene, self._thing) if self._thing else ():
            self.viewer.toggle(part)
