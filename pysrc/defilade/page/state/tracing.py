"""The drafts for the Trace tool's taps, and the searches for a grid before, and for gaps after."""

from functools import partial
from typing import TYPE_CHECKING

from defilade.editor.hand import Hand
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import TraceTool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import bounds
from defilade.page.state.host import Host
from defilade.page.state.picture_work import PictureWork, Steps
from defilade.remembered import Same
from defilade.render.backdrop import extent
from defilade.scene.errors import SceneError
from defilade.slices import Slice

if TYPE_CHECKING:
    from defilade.tracer.drafts import Draft, Tracer
    from defilade.tracer.sheet import Frame

# In squares: close enough to tell a door from a wall in the art.
_ROUND_A_GAP = 5


class Tracing:
    """`problem` says why there is nothing to trace."""

    def __init__(self, viewer: Viewer, hand: Hand, host: Host) -> None:
        self._viewer, self._hand, self._host = viewer, hand, host
        self.grid_search, self.drafting = PictureWork(host), PictureWork(host)
        self.drafts: list[Draft] = []
        self.picked: str | None = None
        self.problem = ""
        self._tracer: Tracer | None = None
        self._last: tuple[TraceTool | None, object] = None, None
        self._place: object = None
        self._asked: object = None

    @property
    def chosen(self) -> "Draft | None":
        """The one that was picked stays chosen while taps refine it."""
        named = (draft for draft in self.drafts if draft.name == self.picked)
        return next(named, self.drafts[0] if self.drafts else None)

    @property
    def working(self) -> bool:
        tool = self._hand.tool
        searching = isinstance(tool, GapsTool) and tool.searching
        return searching or self.grid_search.working or self.drafting.working

    @property
    def done(self) -> bool:
        return self.grid_search.done and self.drafting.done

    @property
    def progress(self) -> float:
        return min(self.grid_search.progress, self.drafting.progress)

    def work(self, time: Slice) -> bool:
        """Whether there is something new to show."""
        was_done = self.done
        self._follow()
        for job in (self.grid_search, self.drafting):
            if job.working:
                job.work(time)
                self._follow()
                return job.done or was_done
        if isinstance(tool := self._hand.tool, GapsTool) and tool.searching:
            if not tool.search(time):
                return was_done != self.done
            self.frame_gap(tool)
            return True
        return was_done != self.done

    def frame_gap(self, tool: GapsTool) -> None:
        """Close in on the gap in question. With only loose ends left, show the whole map."""
        if tool.current:
            self._host.ask("fit", [bounds(tool.current, _ROUND_A_GAP)])
        elif tool.loose:
            self._host.ask("fit", [extent(self._viewer.scene)])

    def _follow(self) -> None:
        tool, viewer = self._hand.tool, self._viewer
        if not (isinstance(tool, TraceTool) and self.grid_search.done):
            if self._place is not None:
                self._forget(None)
            return
        picture, (last, last_picture) = viewer.here.picture, self._last
        if last and last is not tool and last_picture == picture:
            # Put down and taken up again, it goes on where it was.
            tool.taps = last.taps
        self._last = tool, picture
        tool.drafted = self.chosen.segments if self.chosen else ()
        if (place := (tool, picture, viewer.scene.grid, tool.region)) != self._place:
            self._forget(place)
            self._read(tool)
        asked = tool.taps, Same(viewer.scene.obstacles), viewer.storey
        if self._tracer and asked != self._asked:
            self._asked = asked
            self.drafting.run(self._drafted(self._tracer, tool))

    def _forget(self, place: object) -> None:
        self.drafting.stop()
        self._place, self._tracer, self._asked = place, None, None
        self.drafts, self.picked, self.problem = [], None, ""

    def _read(self, tool: TraceTool) -> None:
        # Imported here, so that the page starts without it.
        from defilade.tracer import placing

        scene, picture = self._viewer.scene, self._viewer.here.picture
        if picture is None or picture.hash not in scene.assets:
            self.problem = "There is no picture here to trace."
            return
        try:
            frame = placing.frame_for(picture, scene.grid, tool.region)
        except SceneError as error:
            self.problem = str(error)
            return
        part, size = placing.part_of(picture, frame), (frame.width, frame.height)
        self.drafting.read(picture.hash, part, size, 3, partial(self._prepared, frame, tool))

    def _prepared(self, frame: "Frame", tool: TraceTool, rgb: bytes) -> Steps:
        from defilade.tracer.drafts import Tracer

        yield None
        self._tracer = Tracer(frame, rgb, tool.region)

    def _drafted(self, tracer: "Tracer", tool: TraceTool) -> Steps:
        from defilade.analysis.gaps import built_sides

        walls, floors = tool.tapped("wall"), tool.tapped("floor")
        self.drafts = yield from tracer.drafts(walls, floors, built_sides(self._viewer.here))
