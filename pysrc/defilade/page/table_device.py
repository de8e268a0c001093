"""A device's end of a live table: it takes in what the GM's page sends."""

from collections.abc import Sequence

from defilade.editor.books import Receipt
from defilade.page.app import App
from defilade.page.commands.joining import say_hello
from defilade.page.commands.pings import show_ping
from defilade.page.commands.viewing import frame
from defilade.page.live import messages
from defilade.page.live.messages import Goodbye, Invitation, SeatView, Update, Waiting
from defilade.page.live.patches import CopyReader
from defilade.page.live.viewer import RemoteViewer
from defilade.page.onlookers_view import OnlookersView, storey_of_the_action
from defilade.page.panels.seat import connection_words
from defilade.page.state.device import Device
from defilade.page.state.pings import Ping
from defilade.scene.errors import SceneError
from defilade.scene.fight import LogEntry
from defilade.scene.model import Scene, blank_scene
from defilade.slices import Slice

# After the last change, so that writing the copy out holds up no move.
_KEEP_AFTER_MS = 700
_FIRST_TIP = "Hold a finger on the map to point. Moves that you try while you wait, only you see."


class DevicesEnd:
    def __init__(self, app: App, device: Device) -> None:
        assert isinstance(app.viewer, RemoteViewer)
        self._app, self._device, self._viewer = app, device, app.viewer
        self._reader = CopyReader()
        self._seat: SeatView | None = None
        self._has_asked_again = False
        self._onlookers = OnlookersView(app, app.screen)

    def take_in(self) -> bool:
        """Deal with what has arrived, unless a finger is down. Return whether anything had."""
        app, device = self._app, self._device
        has_news = bool(device.inbox) and not app.hand.is_pressed
        while has_news and device.inbox:
            if (data := device.inbox.pop(0)) is None:
                self._lose()
                continue
            try:
                self._hear(messages.from_gm(data))
            except SceneError as error:
                self._refuse(error)
        if device.has_new_art and not app.hand.is_pressed:
            device.has_new_art = False
            self._viewer.show()
        if not device.has_copy and app.layout.dialog is None:
            app.layout.dialog = "join"
        return has_news

    def give_out(self, time: Slice) -> bool:
        """Send pings, and draw the map if this is a screen. Return whether it has more to draw."""
        app, device = self._app, self._device
        for (x, y), storey, _ in app.pings.take_unsent():
            app.host.ask("to-gm", messages.Ping(x=x, y=y, storey=storey).text)
        if device.is_due_to_be_kept and device.has_copy:
            app.host.ask("keep-copy", Update(seat=self._seat, whole=self._reader.whole()).text)
        device.is_due_to_be_kept = False
        if not device.is_screen:
            return False
        self._viewer.storey = storey_of_the_action(self._viewer)
        if shown := self._onlookers.frame(False, time, None):
            app.host.ask("as-screen", shown)
        app.host.ask("screen-words", "" if device.is_playing else connection_words(device))
        return self._onlookers.working

    def _hear(self, message: messages.FromGm) -> None:
        app, device = self._app, self._device
        if isinstance(message, Update):
            self._update(message)
        elif isinstance(message, messages.Ping):
            show_ping(app, Ping((message.x, message.y), message.storey, message.name))
        elif isinstance(message, Invitation):
            app.host.ask("new-invitation", message.code)
        elif isinstance(message, Waiting):
            app.layout.dialog = "join"
        elif isinstance(message, Goodbye):
            self._lose()
            device.farewell, app.layout.dialog = message.why, "join"
            is_shut_out = message.why in ("removed", "refused")
            app.host.ask("stop-calling", is_shut_out)
            if is_shut_out:
                self._viewer.follow(blank_scene(), ())

    def _lose(self) -> None:
        self._device.is_seated = False
        if self._viewer.give_up_waiting():
            self._app.notices.complain("The connection broke. Your last step may not have arrived.")

    def _refuse(self, error: SceneError) -> None:
        """Later changes would build on this one, so start again from a whole copy, once."""
        self._app.notices.complain(error, "The GM's page sent something that cannot be read:")
        self._device.is_seated = False
        if not self._has_asked_again:
            self._has_asked_again = True
            say_hello(self._app)

    def _update(self, update: Update) -> None:
        app, device, viewer = self._app, self._device, self._viewer
        before, was_acting = device.copy, viewer.acting
        copy = before
        if update.whole is not None and update.seat:
            reader = CopyReader()
            copy, self._reader = reader.read(update.whole), reader
            self._has_asked_again = False
            # The GM's page has started afresh, and may never answer.
            viewer.give_up_waiting()
        elif not (device.is_seated or update.seat):
            # It follows a copy that this worker never had. A whole one is on its way.
            return
        elif update.patch is not None:
            copy = self._reader.read(update.patch)
        device.is_seated = device.reach == "connected"
        if update.seat and self._take_seat(update.seat, copy):
            before, was_acting = copy, None
        viewer.follow(copy, update.answers or ())
        if self._seat and (update.seat or viewer.source is None):
            self._aim(self._seat)
        self._tell_of(update, before, was_acting)
        device.is_due_to_be_kept |= update.whole is not None
        app.host.ask("later", _KEEP_AFTER_MS, ["keep-copy"])

    def _take_seat(self, seat: SeatView, copy: Scene) -> bool:
        """Return whether the copy is of another scene, which is then opened."""
        app, device, viewer = self._app, self._device, self._viewer
        device.name, device.is_paused = seat.name, seat.is_paused
        if seat.is_paused:
            return False
        self._seat, viewer.own = seat, frozenset(seat.tokens)
        app.screen.quarter_turns = seat.quarter_turns
        if device.has_copy and (seat.scene, copy.audience) == (device.scene, viewer.team):
            if app.layout.dialog == "join":
                app.layout.dialog = None
            return False
        viewer.stop_trying()
        is_first = not device.has_copy
        if not is_first:
            device.art.clear()
        device.scene, device.copy = seat.scene, copy
        app.hand.take()
        app.document.open(device.with_art(copy), app.document.home)
        app.document.forget()
        viewer.view_as(copy.audience)
        app.layout.dialog = None
        self._aim(seat)
        frame(app)
        if is_first and device.is_seated:
            app.notices.tell(_FIRST_TIP, key="tip", kind="tip")
        return True

    def _aim(self, seat: SeatView) -> None:
        """A screen shows the GM's shot, and a player starts from a token of their own."""
        viewer = self._viewer
        known = [key if viewer.world.find(key) else None for key in (seat.source, seat.target)]
        own = [key for key in seat.tokens if key in viewer.context.figures]
        if self._device.is_screen:
            viewer.aim(*known)
        elif own and not viewer.target and not viewer.may_move(viewer.world.find(viewer.source)):
            viewer.aim(viewer.acting or own[0], None)
            viewer.select_attacker()

    def _tell_of(self, update: Update, before: Scene, was_acting: str | None) -> None:
        app, viewer = self._app, self._viewer
        for answer in update.answers or ():
            if answer.error:
                app.notices.complain(answer.error)
            elif answer.lines:
                app.card.show(Receipt(answer.lines))
        log = self._device.copy.log
        if log and not (update.answers or update.whole) and _is_new(log, before.log):
            app.notices.tell(*log[-1].lines, key="moved")
        if viewer.acting not in (None, was_acting):
            app.host.ask("reveal", viewer.context.figures[viewer.acting or ""].center)
            app.host.ask("buzz")
            if not update.answers:
                app.notices.dismiss("error")


def _is_new(log: Sequence[LogEntry], old: Sequence[LogEntry]) -> bool:
    """Whether an entry has been added, and not taken back. The same words may come twice."""
    return len(log) >= len(old) and [one.lines for one in log] != [one.lines for one in old]
