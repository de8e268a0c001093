"""Placing lights, and aiming those that are cones."""

from math import dist

from defilade.editor import snapping
from defilade.editor.drags import Aiming
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.viewer import Viewer
from defilade.scene import edits
from defilade.scene.model import Light

# How many squares each one's bright and dim light reach.
LIGHTS = {"candle": (1, 2), "torch": (4, 8), "lantern": (6, 12), "bullseye-lantern": (12, 24)}
# In degrees.
CONES = {"bullseye-lantern": 60}


class LightTool(Tool):
    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer)
        self.name, self._start = name, Pointer((0, 0))
        dark = viewer.scene.ambient != "bright" or viewer.context.terrain.unlit
        self.hint = "Drag from its place to aim it." if name in CONES else "Tap to place it."
        self.hint += "" if dark else " It matters once Scene makes it dark."

    def down(self, pointer: Pointer) -> bool:
        self._start = pointer
        return self.name in CONES

    def move(self, pointer: Pointer) -> None:
        if self.name in CONES:
            self.viewer.preview, self.sketch = Aiming(self.viewer, self._light()).to(pointer)

    def drop(self, pointer: Pointer) -> None:
        if self.name in CONES:
            light, self.sketch = self._light(), Sketch()
            self.viewer.commit(Aiming(self.viewer, light).to(pointer)[0])
            self.viewer.select([light.id])

    def tap(self, pointer: Pointer) -> None:
        light = self._light()
        if not self.viewer.world.find(light.id):
            self.viewer.commit(edits.add(self.viewer.scene, light))
        self.viewer.select([light.id])

    def _light(self) -> Light:
        """A new one where the press began. The second tap of a double one finds it there."""
        viewer, grid, start = self.viewer, self.viewer.scene.grid, self._start
        x, y = snapping.cell_center(grid, start.at, 1, viewer.snapping)
        there = (
            old for old in viewer.here.lights if dist((old.x, old.y), (x, y)) < start.reach / 2
        )
        bright, dim = (grid.from_squares(squares) for squares in LIGHTS[self.name])
        glow = {"bright": bright, "dim": dim, "angle": CONES.get(self.name)}
        return next(there, None) or edits.make(
            Light, id=viewer.fresh_id("l"), x=x, y=y, storey=viewer.storey, **glow
        )
