"""Asking for one place on the map, for an action that needs one."""

from collections.abc import Callable

from defilade.editor import snapping
from defilade.editor.gesture import Pointer, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point


class SpotTool(Tool):
    name = "spot"

    def __init__(self, viewer: Viewer, hint: str, then: Callable[[Point], None]) -> None:
        super().__init__(viewer)
        self.hint, self._then = hint, then

    def tap(self, pointer: Pointer) -> None:
        self.spent = True
        self._then(snapping.tidy(pointer.at))
