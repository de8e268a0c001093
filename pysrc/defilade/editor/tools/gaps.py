"""Going through the gaps in the walls, and saying what each is."""

from typing import TYPE_CHECKING

from defilade.editor.gesture import Pointer, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point, Segment, distance_to_segment
from defilade.remembered import Remembered, Same
from defilade.scene import edits
from defilade.scene.model import Obstacle

if TYPE_CHECKING:
    from defilade.studies.gaps import Gaps


class GapsTool(Tool):
    name = "gaps"
    hint = "What is this one?"

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._kept = Remembered()
        self._openings: set[Segment] = set()
        self._tapped: Segment | None = None

    @property
    def gaps(self) -> list[Segment]:
        return [gap for gap in self._found.gaps if gap not in self._openings]

    @property
    def loose(self) -> list[Point]:
        return self._found.loose

    @property
    def current(self) -> Segment | None:
        gaps = self.gaps
        return self._tapped if self._tapped in gaps else next(iter(gaps), None)

    @property
    def _found(self) -> "Gaps":
        # Imported here, so that the page starts without it.
        from defilade.studies.gaps import find_gaps

        here = self.viewer.here
        return self._kept("gaps", Same(here), find_gaps, here)

    def tap(self, pointer: Pointer) -> None:
        away, gap = min(
            ((distance_to_segment(pointer.at, *g), g) for g in self.gaps), default=(0, None)
        )
        if away <= max(0.5, pointer.reach):
            self._tapped = gap

    def close(self, kind: str, every: bool) -> None:
        """An opening gets nothing drawn in it."""
        gaps = self.gaps if every else [gap for gap in [self.current] if gap]
        if kind == "opening":
            self._openings.update(gaps)
            return
        viewer, ids = self.viewer, self.viewer.world.fresh_ids("w")
        made = (
            edits.make(Obstacle, id=next(ids), kind=kind, points=gap, storey=viewer.storey)
            for gap in gaps
        )
        viewer.commit(edits.put(viewer.scene, *made))
