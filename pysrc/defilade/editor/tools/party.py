"""Tokens from the roster. They are on the map at once, and a tap puts them somewhere else."""

from defilade.editor import pasting
from defilade.editor.gesture import Pointer, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point
from defilade.scene.model import Scene


class PartyTool(Tool):
    name = "party"
    hint = "Tap the map to put them somewhere else."

    def __init__(self, viewer: Viewer, party: Scene, at: Point) -> None:
        super().__init__(viewer)
        self._party = party
        self._set_down(at)

    def tap(self, pointer: Pointer) -> None:
        self.spent = True
        if self.viewer.scene is self._placed:
            self.viewer.travel(back=True)
            self._set_down(pointer.at)

    def _set_down(self, at: Point) -> None:
        pasting.paste(self.viewer, self._party, at)
        self._placed = self.viewer.scene
