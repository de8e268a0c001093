"""The tool in a viewer's hand, and the press that it is part way through."""

from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.tools.align import AlignTool
from defilade.editor.tools.area import AREAS, AreaTool
from defilade.editor.tools.draw import PRESETS, DrawTool
from defilade.editor.tools.erase import EraseTool
from defilade.editor.tools.explored import ExploredTool
from defilade.editor.tools.floor import FLOORS, FloorTool
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.ground import GROUND, GroundTool
from defilade.editor.tools.light import LIGHTS, LightTool
from defilade.editor.tools.marking import ArrowTool, LabelTool
from defilade.editor.tools.marquee import MarqueeTool
from defilade.editor.tools.ruler import RulerTool
from defilade.editor.tools.select import SelectTool
from defilade.editor.tools.token import TokenTool
from defilade.editor.tools.trace import TraceTool
from defilade.editor.viewer import Viewer
from defilade.scene.errors import SceneError, quote
from defilade.scene.kinds import KINDS

# Nothing here changes the terrain.
PLAYERS_TOOLS = ("select", "ruler", *AREAS)

_SINGLE = {
    tool.name: tool
    for tool in (
        *(SelectTool, MarqueeTool, TokenTool, EraseTool, RulerTool, AlignTool),
        *(LabelTool, ArrowTool, ExploredTool, TraceTool, GapsTool),
    )
}


class Hand:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.tool: Tool = SelectTool(viewer)
        self.dragging = False
        self.pressed_at: Pointer | None = None
        # Whether the press was held to point, and so ends in no tap.
        self.has_pinged = False
        # Whether a drag from this press is the tool's. If not, it pans the map.
        self._is_claimed = False

    @property
    def is_pressed(self) -> bool:
        return self.pressed_at is not None

    def take(self, name: str = "select") -> None:
        viewer = self._viewer
        if name in _SINGLE:
            self.use(_SINGLE[name](viewer))
        elif name in AREAS:
            self.use(AreaTool(viewer, name))
        elif name in LIGHTS:
            self.use(LightTool(viewer, name))
        elif name in GROUND:
            self.use(GroundTool(viewer, name))
        elif name in FLOORS:
            self.use(FloorTool(viewer, name))
        elif name in KINDS or name in PRESETS:
            self.use(DrawTool(viewer, name))
        else:
            raise SceneError(f"there is no tool called {quote(name)}")

    def use(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool

    def down(self, pointer: Pointer) -> bool:
        self.pressed_at, self.dragging, self._is_claimed = pointer, False, False
        self.has_pinged = False
        self._is_claimed = self.tool.down(pointer)
        return self._is_claimed

    def move(self, pointer: Pointer) -> None:
        if not self.is_pressed:
            self.tool.hover(pointer)
        elif self._is_claimed:
            self.dragging = True
            self.tool.move(pointer)
        else:
            self.release()

    def up(self, pointer: Pointer) -> None:
        if not self.is_pressed:
            return
        dragged, self.pressed_at, self.dragging = self.dragging, None, False
        try:
            (self.tool.drop if dragged else self.tool.tap)(pointer)
        finally:
            self._viewer.preview = None
            if self.tool.spent:
                self.take()

    def release(self) -> None:
        """The press became a pan or a pinch. A run of taps goes on afterwards."""
        self.pressed_at, self.dragging, self._viewer.preview = None, False, None
        if not self.tool.busy:
            self.tool.sketch = Sketch()

    def cancel(self) -> None:
        self.tool.finish()
        self.release()

    def travel(self, back: bool) -> None:
        self.release()
        self._viewer.travel(back)
        self.tool.travelled()
        if self.tool.spent:
            self.take()
