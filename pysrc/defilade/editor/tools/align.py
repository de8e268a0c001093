"""Lining the picture up with the grid, from two corners of the grid that is drawn on it."""

from defilade.editor import snapping
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.storeys import with_picture


class AlignTool(Tool):
    name = "align"
    reads_the_art = True

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.marks: list[Point] = []
        self.finish()

    @property
    def busy(self) -> bool:
        return bool(self.marks)

    @property
    def apart(self) -> float:
        """Across or down, whichever is more."""
        (ax, ay), (bx, by) = self.marks
        return max(abs(ax - bx), abs(ay - by))

    def finish(self) -> None:
        self.marks, self.hint = [], "Tap a corner of its grid, or one end of a known length."

    def tap(self, pointer: Pointer) -> None:
        self.marks = [*self.marks, pointer.at] if len(self.marks) == 1 else [pointer.at]
        self.hint = "Tap another, far along the same line."
        if len(self.marks) == 2:
            self.hint = "How many squares apart are they?"
        self.sketch = Sketch(self.marks, self.marks)

    def align(self, squares: float) -> None:
        viewer, grid = self.viewer, self.viewer.scene.grid
        picture = viewer.here.picture
        if picture is None or len(self.marks) < 2 or self.apart < 0.01 or not squares > 0:
            raise SceneError("Mark two different corners, and say how many squares apart they are.")
        scale, (x, y) = squares / self.apart, self.marks[0]
        to = snapping.grid_corner(grid, (x, y))
        if grid.type == "square":
            to = grid.shift[0] + round(x - grid.shift[0]), grid.shift[1] + round(y - grid.shift[1])
        placed = edits.revise(
            picture,
            x=round(to[0] + (picture.x - x) * scale, 4),
            y=round(to[1] + (picture.y - y) * scale, 4),
            width=round(picture.width * scale, 4),
            height=round(picture.height * scale, 4),
        )
        viewer.commit(with_picture(viewer.scene, viewer.storey, placed))
