"""Going through the gaps in the walls: the hairlines all at once, and the wide ones in turn."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from defilade.editor.gesture import Pointer, Tool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point, Segment, distance_to_segment
from defilade.remembered import Remembered, Same
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene
from defilade.slices import Slice
from defilade.world.world import World

if TYPE_CHECKING:
    from defilade.analysis.gaps import Gaps


class GapsTool(Tool):
    name = "gaps"
    hint = "What is the one in the yellow ring?"
    reads_the_art = True

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._kept = Remembered()
        # The gaps of each scene and storey that it has seen, so that Undo needs no new search.
        self._known: list[tuple[Scene, str | None, Gaps]] = []
        # Each answer with the scene that it was given in, to keep its place among the undo steps.
        self._openings: list[tuple[Scene, str | None, list[Segment]]] = []
        self._closed: list[tuple[Scene, Segment]] = []
        self._tapped: Segment | None = None

    @property
    def searching(self) -> bool:
        return self._found is None

    def search(self, time: Slice) -> bool:
        """Search for a while, and say whether that is done."""
        world, storey = self.viewer.world, self.viewer.storey
        scene = self.viewer.scene
        time.run(self._kept("search", (Same(scene), storey), self._steps, world, scene, storey))
        return not self.searching

    def _steps(self, world: World, scene: Scene, storey: str | None) -> Iterator[None]:
        # Imported here, so that the page starts without it.
        from defilade.analysis.gaps import find_gaps

        gaps = yield from find_gaps(world)
        self._known.append((scene, storey, gaps))

    @property
    def gaps(self) -> list[Segment]:
        """Those that wait for an answer, the hairlines first."""
        found = self._found
        return self._unsettled([*found.hairlines, *found.wide]) if found else []

    @property
    def loose(self) -> list[Point]:
        return found.loose if (found := self._found) else []

    @property
    def current(self) -> Segment | None:
        gaps = self.gaps
        return self._tapped if self._tapped in gaps else next(iter(gaps), None)

    @property
    def at_a_hairline(self) -> bool:
        found = self._found
        return found is not None and self.current in found.hairlines

    @property
    def alike(self) -> list[Segment]:
        """The hairlines if the current gap is one, and otherwise the wide gaps."""
        if (found := self._found) is None:
            return []
        return self._unsettled(found.hairlines if self.at_a_hairline else found.wide)

    @property
    def subject(self) -> Sequence[Point]:
        return self.current or ()

    @property
    def can_take_back(self) -> bool:
        return any(self._is_in_view(scene, storey) for scene, storey, _ in self._openings[-1:])

    def take_back(self) -> None:
        *_, gaps = self._openings.pop()
        self._tapped = gaps[0]

    def travelled(self) -> None:
        super().travelled()
        reopened = (gap for scene, gap in reversed(self._closed) if scene is self.viewer.scene)
        self._tapped = next(reopened, None)
        self.spent = not self.viewer.here.obstacles

    def tap(self, pointer: Pointer) -> None:
        away, gap = min(
            ((distance_to_segment(pointer.at, *g), g) for g in self.gaps), default=(0, None)
        )
        if away <= max(0.5, pointer.reach):
            self._tapped = gap

    def skip(self) -> None:
        """Go on to the next gap of the same sort, with no answer for this one."""
        if current := self.current:
            alike = self.alike
            self._tapped = alike[(alike.index(current) + 1) % len(alike)]

    def close(self, kind: str, every: bool) -> None:
        """Answer for the current gap, or for `every` one like it. An opening is left as it is."""
        viewer, found, current = self.viewer, self._found, self.current
        if found is None or current is None:
            return
        gaps = self.alike if every else [current]
        if kind == "opening":
            self._openings.append((viewer.scene, viewer.storey, gaps))
            return
        before, closing = viewer.scene, set(gaps)
        if self.at_a_hairline:
            from defilade.analysis.leaks import close_leaks

            # The walls grow, so they are searched again.
            viewer.commit(close_leaks(viewer.world, [g for g in found.hairlines if g in closing]))
        else:
            ids = viewer.world.fresh_ids("w")
            made = (
                edits.make(Obstacle, id=next(ids), kind=kind, points=gap, storey=viewer.storey)
                for gap in gaps
            )
            viewer.commit(edits.put(before, *made))
            left = found._replace(wide=[gap for gap in found.wide if gap not in closing])
            self._known.append((viewer.scene, viewer.storey, left))
        self._closed.append((before, current))

    @property
    def _found(self) -> "Gaps | None":
        known = reversed(self._known)
        return next((gaps for scene, on, gaps in known if self._is_in_view(scene, on)), None)

    def _is_in_view(self, scene: Scene, storey: str | None) -> bool:
        return scene is self.viewer.scene and storey == self.viewer.storey

    def _unsettled(self, gaps: Sequence[Segment]) -> list[Segment]:
        here = self.viewer.storey
        settled = {gap for _, storey, some in self._openings if storey == here for gap in some}
        return [gap for gap in gaps if gap not in settled]
