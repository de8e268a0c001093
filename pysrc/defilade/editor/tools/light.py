"""Placing lights, and aiming those that are cones."""

from math import atan2, degrees, dist

from defilade.editor import snapping
from defilade.editor.drags import Drag
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.tools.select import SelectTool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point
from defilade.rules.areas.shapes import toward
from defilade.scene import edits
from defilade.scene.model import Light, Scene, Token

# How many squares each one's bright and dim light reach.
LIGHTS = {"candle": (1, 2), "torch": (4, 8), "lantern": (6, 12), "bullseye-lantern": (12, 24)}
# In degrees.
CONES = {"bullseye-lantern": 60}
_TURN = 5
# In squares, from a lamp or the edge of its bearer.
_HANDLE = 2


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


class Aiming:
    """A drag that turns a light, or the token that carries one."""

    def __init__(self, viewer: Viewer, thing: Light | Token) -> None:
        self._viewer, self._thing = viewer, thing

    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        viewer, thing, step = self._viewer, self._thing, _TURN if self._viewer.snapping else 1
        turn = degrees(atan2(pointer.at[1] - thing.y, pointer.at[0] - thing.x))
        way = round(turn / step) * step % 360
        turned = edits.revise(thing, **{"direction" if isinstance(thing, Light) else "facing": way})
        sketch = Sketch(words=f"{way}\N{DEGREE SIGN}", anchor=(thing.x, thing.y))
        return edits.put(viewer.scene, turned), sketch


class AimingSelectTool(SelectTool):
    """The select tool, with a handle that aims a selected cone of light."""

    @property
    def handles(self) -> list[Point]:
        cone = self._cone()
        if isinstance(cone, Token):
            return [toward((cone.x, cone.y), cone.facing or 0, cone.size / 2 + _HANDLE)]
        return [toward((cone.x, cone.y), cone.direction, _HANDLE)] if cone else super().handles

    def _by_handle(self, pointer: Pointer) -> Drag | None:
        if (cone := self._cone()) is None:
            return super()._by_handle(pointer)
        is_near = dist(self.handles[0], pointer.at) <= pointer.reach
        return Aiming(self.viewer, cone) if is_near else None

    def _cone(self) -> Light | Token | None:
        viewer = self.viewer
        for thing in filter(viewer.may_move, viewer.chosen) if len(viewer.selection) == 1 else ():
            if isinstance(thing, Light | Token):
                glow = thing.light if isinstance(thing, Token) else thing
                return thing if glow and glow.angle else None
        return None
