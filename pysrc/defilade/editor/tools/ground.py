"""Shaping the ground: one gesture and one height make a hill, a pit or a flight of stairs."""

from math import ceil, dist, floor

from defilade.editor import landforms, reshaping, snapping
from defilade.editor.gesture import Pointer
from defilade.editor.heights import meeting_a_storey
from defilade.editor.tools.surface import SurfaceTool
from defilade.editor.viewer import Viewer
from defilade.geometry.kernel import HEIGHT_GAP
from defilade.geometry.plane import Point, between, middle_of
from defilade.scene import edits
from defilade.scene.model import FLIGHTS, Scene, Terrace
from defilade.scene.storeys import elevation_of, next_to

_AREAS = "rectangle", "circle", "freehand"
# By tool: the ways to draw it, and its usual height or depth in feet.
GROUND = {
    "hill": (("circle", "rectangle", "freehand"), 10),
    "pit": (_AREAS, 10),
    "ditch": (("line", "freehand"), 4),
    "platform": (_AREAS, 5),
    "ramp": (("line",), 5),
    "stairs": (("line",), 10),
}
_DUG = "pit", "ditch"


class GroundTool(SurfaceTool):
    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name, GROUND[name][0])
        self.asks = "Depth" if name in _DUG else "Height"

    @property
    def hint(self) -> str:  # type: ignore[override]
        return "Drag from the foot to the top." if self.name in FLIGHTS else super().hint

    @property
    def usual(self) -> float:
        scene, storey = self.viewer.scene, self.viewer.storey
        for above in next_to(scene, storey, 1)[: self.name == "stairs"]:
            return elevation_of(scene, above) - elevation_of(scene, storey)
        return self._in_units(GROUND[self.name][1])

    def _snapped(self, pointer: Pointer) -> Point:
        if self.name in FLIGHTS:
            return snapping.tidy(pointer.at)
        if self.name == "ditch":
            snaps = self.viewer.snapping and self.shape == "line"
            return snapping.cell_center(self.viewer.scene.grid, pointer.at, 1, snaps)
        return super()._snapped(pointer)

    def _made(self, points: list[Point]) -> Scene:
        viewer, grid = self.viewer, self.viewer.scene.grid
        rise = self.usual if self.height is None else self.height
        if self.name in FLIGHTS:
            foot, head, width = self._flight(*points)
            base = self._surface(between(foot, head, -0.01))
            rise = self._rise_to(head, foot, base) or rise
            rise = meeting_a_storey(viewer.scene, viewer.storey, base + rise) - base
            count = landforms.tread_count(dist(foot, head), grid.to_feet(rise), self.name == "ramp")
            steps = landforms.treads(foot, head, width, count)
        elif self.name == "hill":
            base, steps = (
                min(map(self._surface, points)),
                landforms.rings(points, grid.to_feet(rise)),
            )
        else:
            base = self._surface(points[0] if self.name == "ditch" else middle_of(points))
            steps = landforms.ditch(points) if self.name == "ditch" else [(points, 1.0)]
            rise = -abs(rise) if self.name in _DUG else rise
        ids = [key for key, _ in zip(viewer.fresh_ids("g"), steps, strict=False)]
        traits = {"kind": "trench" if self.name == "ditch" else self.name, "storey": viewer.storey}
        run = [
            edits.make(
                Terrace,
                id=key,
                points=outline,
                height=round(base + rise * part, 9),
                run=ids[0] if len(ids) > 1 else None,
                **traits,
            )
            for key, (outline, part) in zip(ids, steps, strict=True)
        ]
        scene = reshaping.added(viewer.scene, *run)
        return landforms.with_hill(scene, run) if self.name == "hill" and rise > 0 else scene

    def _rise_to(self, head: Point, foot: Point, base: float) -> float:
        """Unless a height was typed, a flight meets the higher ground or the storey at its head."""
        beyond = self._surface(between(foot, head, 1 + 0.05 / dist(foot, head))) - base
        if self.height is None and self.viewer.scene.grid.to_feet(beyond) > HEIGHT_GAP:
            return beyond
        reaches = self.name == "stairs" and next_to(self.viewer.scene, self.viewer.storey, 1)
        return max(0.0, self.usual - base) if reaches and self.height is None else 0.0

    def _flight(self, start: Point, end: Point) -> tuple[Point, Point, float]:
        """The middle of its foot and of its head, and its width: all the squares dragged over."""
        grid = self.viewer.scene.grid
        if grid.type != "square" or not self.viewer.snapping:
            return start, end, 1
        across, down = (
            (low + shift, max(low + 1, high) + shift)[:: 1 if b >= a else -1]
            for a, b, shift in zip(start, end, grid.shift, strict=True)
            for low, high in [(floor(min(a, b) - shift + 0.25), ceil(max(a, b) - shift - 0.25))]
        )
        if abs(end[0] - start[0]) >= abs(end[1] - start[1]):
            return (across[0], sum(down) / 2), (across[1], sum(down) / 2), abs(down[1] - down[0])
        return (sum(across) / 2, down[0]), (sum(across) / 2, down[1]), abs(across[1] - across[0])
