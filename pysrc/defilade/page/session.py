"""The page as the browser sees it: it sends commands and asks for frames."""

from typing import TYPE_CHECKING

from defilade.editor.document import Revision
from defilade.page.app import App
from defilade.page.checkpoints import Checkpoints
from defilade.page.commands.dispatch import run
from defilade.page.messages import Aftermath, Frame, Reply, Status
from defilade.page.screen import Screen
from defilade.page.state.host import Command
from defilade.page.view_state import view_of
from defilade.scene.errors import SceneError
from defilade.scene.model import Token
from defilade.slices import Slice
from defilade.storage.records import Home
from defilade.storage.store import Write

if TYPE_CHECKING:
    from defilade.page.players_screen import ScreenFeed
    from defilade.page.table_device import DevicesEnd
    from defilade.page.table_gm import GmsEnd

# How long a frame's long jobs may take: a command waits no longer, nor a drag for its answer.
_SLICE_SECONDS, _DRAG_SECONDS = 0.04, 0.008
# These change only the map, so the panels need not be looked at.
_MAP_ONLY = frozenset(
    {"down", "held", "hover", "view", "release", "scene", "check", "screen-view", "editor-link"}
)
# The page sends these by itself. Anything else is the user moving on from a tip or an error.
_UNASKED = (_MAP_ONLY - {"down"}) | {
    "dismiss",
    "expire-note",
    "offline",
    "update",
    "first-picture",
    "notify",
    "restarted",
    "persistent",
    "pixels",
    "screen-opened",
    "screen-closed",
    "screen-restored",
    "catch-up",
    "expire-ping",
    "keep-copy",
    "from-device",
    "device-left",
    "table-opened",
    "table-trouble",
    "from-gm",
    "reached",
    "table-art",
    "table-portrait",
}


class Session:
    def __init__(self, app: App) -> None:
        self.app, self.screen = app, Screen(app)
        self._scene = app.document.scene
        self._team: str | None = None
        self._on_show: object = None
        self._feed: ScreenFeed | None = None
        self._table_end: GmsEnd | DevicesEnd | None = None
        self._checkpoints = Checkpoints(app)
        # The command that put the tool in hand.
        self.taking: Command | None = None
        # Whether the commands so far have come to something, and are not half a gesture.
        self._is_at_rest = True
        self._is_drawn = False
        self._writes: list[Write] | None = None
        app.document.watchers.append(self._follow_opening)

    def send(self, command: Command, by_host: bool = False) -> Reply:
        """A command `by_host` comes from the page's address or a program, not from the viewer."""
        app, reply = self.app, Reply(effects=[])
        tool, scene = app.hand.tool, app.document.scene
        if command[0] not in _UNASKED:
            self.screen.stale |= app.notices.dismiss("tip", "error", "moved")
        # The choices on the token's bar close once one is taken. Keys are on their way to one.
        if app.layout.choosing and command[0] not in (*_UNASKED, "key"):
            app.layout.choosing, self.screen.stale = None, True
        try:
            reply["result"] = run(app, command, by_host)
        except SceneError as error:
            reply["error"] = str(error)
            if command[0] != "check":
                app.notices.complain(error)
                self.screen.forget_panels()
        self.screen.stale |= command[0] not in _MAP_ONLY
        self._warn_of_the_move()
        self._follow()
        hand, is_edit = app.hand, app.document.scene is not scene
        if hand.tool is not tool:
            is_plain = is_edit or hand.tool.name == "select"
            self.taking = ["tool", hand.tool.name] if is_plain else command
        self._is_at_rest = is_edit or not (hand.is_pressed or hand.tool.busy)
        reply["effects"] = app.host.take_effects()
        return reply

    def frame(self, hurried: bool = False) -> Frame:
        """A `hurried` one is in the middle of a drag."""
        self._follow()
        if self.app.device and self.app.device.is_screen:
            return self.screen.frame_of_the_dialog()
        frame = self.screen.frame(hurried, _slice(hurried))
        self._is_drawn = not frame["again"]
        return frame

    def aftermath(self, hurried: bool = False) -> Aftermath:
        """Serve the players and take a checkpoint, once the GM's frame has gone."""
        app, again = self.app, False
        if self._table_end and not hurried:
            again = self._table_end.give_out(_slice(hurried))
        if app.screen.window and self._feed is None:
            # Imported here, so that the page starts without it.
            from defilade.page.players_screen import ScreenFeed

            self._feed = ScreenFeed(app)
        if self._feed:
            if shown := self._feed.frame(hurried, _slice(hurried)):
                app.host.ask("to-screen", shown)
            again |= self._feed.working
        if app.scenes and self._is_drawn and not (again or app.tasks.running):
            app.scenes.openings.finish()
        checkpoint = self._checkpoints.take(view_of(app, self.taking)) if self._is_at_rest else None
        return {"effects": app.host.take_effects(), "again": again, "checkpoint": checkpoint}

    def status(self) -> Status:
        scenes, home = self.app.scenes, self.app.document.home
        if scenes is None:
            return {"unsavedId": None, "isAtRisk": False}
        status: Status = {
            "unsavedId": None if scenes.is_stored else home.id,
            "isAtRisk": scenes.is_at_risk,
        }
        if (writes := scenes.unfinished()) != self._writes:
            status["writes"] = self._writes = writes
        if self._is_at_rest:
            status["view"] = view_of(self.app, self.taking)
        return status

    def wake(self) -> None:
        """Something that was awaited has happened."""
        self.screen.stale = True

    def _warn_of_the_move(self) -> None:
        """The same for a move by any means, unless the GM is being asked to confirm it."""
        app, viewer = self.app, self.app.viewer
        warning, viewer.warning = viewer.warning, ""
        mover = viewer.world.find(viewer.acting) if warning else None
        if isinstance(mover, Token) and not mover.unconfirmed_from:
            undo = [("Undo the move", ["undo"])] if viewer.can_undo else []
            app.notices.tell(warning, key="moved", actions=undo)

    def _follow_opening(self, left: Revision[Home]) -> None:
        """Mark each scene that comes on screen, by whatever way, until it is drawn."""
        document, scenes = self.app.document, self.app.scenes
        if left.opening is not document.now.opening:
            self.app.notices.dismiss("unopened")
            if scenes and not self.app.device:
                scenes.openings.begin(document.home.id)
                # Undo may have brought back a scene that another tab has changed since.
                scenes.may_be_behind |= document.home.entry is not None

    def _follow_the_table(self) -> None:
        app = self.app
        # Imported here, so that the page starts without them.
        if self._table_end is None and app.device:
            from defilade.page.table_device import DevicesEnd

            self._table_end = DevicesEnd(app, app.device)
        elif self._table_end is None and app.table.is_running:
            from defilade.page.table_gm import GmsEnd

            self._table_end = GmsEnd(app)
        if self._table_end:
            self.screen.stale |= self._table_end.take_in()

    def _follow(self) -> None:
        app = self.app
        self._follow_the_table()
        if app.scenes and not (app.hand.dragging or app.viewer.guest):
            app.scenes.follow()
            if app.scenes.may_be_behind:
                app.scenes.may_be_behind = False
                app.tasks.spawn(app.scenes.catch_up(app.hand))
        # Read afresh each time that it comes into view, for another tab may have added to it.
        on_show = app.hand.tool.name == "token", app.layout.dialog == "roster"
        if app.scenes and any(on_show) and on_show != self._on_show:
            app.scenes.party_rows.restart()
            app.tasks.spawn(app.scenes.read_roster())
        self._on_show = on_show
        if (team := None if app.viewer.guest else app.viewer.team) != self._team:
            self._team = team
            app.host.ask("remember-view", self._team)
        if app.host.embedded and app.document.scene is not self._scene:
            self._scene = app.document.scene
            app.host.ask("changed")


def _slice(hurried: bool) -> Slice:
    return Slice(_DRAG_SECONDS if hurried else _SLICE_SECONDS)
