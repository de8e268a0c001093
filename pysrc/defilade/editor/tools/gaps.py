"""Going through the gaps in the walls, and saying what each is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from defilade.editor.gesture import Pointer, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point, Segment, distance_to_segment
from defilade.remembered import Remembered, Same
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene

if TYPE_CHECKING:
    from defilade.studies.gaps import Gaps


class GapsTool(Tool):
    name = "gaps"
    hint = "What is this one?"
    reads_the_art = True

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._kept = Remembered()
        # Each answer with the scene that it was given in, to keep its place among the undo steps.
        self._openings: list[tuple[Scene, list[Segment]]] = []
        self._closed: list[tuple[Scene, Segment]] = []
        self._tapped: Segment | None = None

    @property
    def gaps(self) -> list[Segment]:
        settled = {gap for _, gaps in self._openings for gap in gaps}
        return [gap for gap in self._found.gaps if gap not in settled]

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

    @property
    def subject(self) -> Sequence[Point]:
        return self.current or ()

    @property
    def can_take_back(self) -> bool:
        return any(scene is self.viewer.scene for scene, _ in self._openings[-1:])

    def take_back(self) -> None:
        _, gaps = self._openings.pop()
        self._tapped = gaps[0]

    def travelled(self) -> None:
        super().travelled()
        reopened = (gap for scene, gap in reversed(self._closed) if scene is self.viewer.scene)
        self._tapped = next(reopened, None)
        self.spent = not (self.gaps or self.loose)

    def tap(self, pointer: Pointer) -> None:
        away, gap = min(
            ((distance_to_segment(pointer.at, *g), g) for g in self.gaps), default=(0, None)
        )
        if away <= max(0.5, pointer.reach):
            self._tapped = gap

    def close(self, kind: str, every: bool) -> None:
        """An opening gets nothing drawn in it."""
        gaps = self.gaps if every else [gap for gap in [self.current] if gap]
        if not gaps:
            return
        if kind == "opening":
            self._openings.append((self.viewer.scene, gaps))
            return
        viewer, ids = self.viewer, self.viewer.world.fresh_ids("w")
        self._closed.append((viewer.scene, gaps[0]))
        made = (
            edits.make(Obstacle, id=next(ids), kind=kind, points=gap, storey=viewer.storey)
            for gap in gaps
        )
        viewer.commit(edits.put(viewer.scene, *made))
