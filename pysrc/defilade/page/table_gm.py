"""The GM's end of a live table: it seats devices, takes their requests and sends the news."""

from dataclasses import dataclass, field
from typing import Any

from defilade.page.app import App
from defilade.page.commands.live_table import hang_up
from defilade.page.commands.pings import show_ping
from defilade.page.live import messages
from defilade.page.live.messages import Answer, Hello, Leaving, Request, SeatView, Update, Waiting
from defilade.page.onlookers_view import shot_for_onlookers
from defilade.page.players_steps import PlayersSteps
from defilade.page.state.pings import Ping
from defilade.page.state.table import Seat
from defilade.page.team_feed import TeamFeed
from defilade.scene.errors import SceneError
from defilade.scene.storeys import from_the_bottom
from defilade.slices import Slice

_MOST_WAITING = 8


@dataclass
class _Told:
    """What one connection has been sent, and the answers that it is owed."""

    seat: SeatView | None = None
    feed: TeamFeed | None = None
    art: object = None
    answers: list[Answer] = field(default_factory=list)


class GmsEnd:
    def __init__(self, app: App) -> None:
        self._app, self._table = app, app.table
        self._feeds: dict[str, TeamFeed] = {}
        self._told: dict[int, _Told] = {}
        # That of the players' scene.
        is_open = app.table.scene_id in ("", app.document.home.id)
        self._opening = app.document.now.opening if is_open else None
        self._saved: str | None = None
        self._steps = PlayersSteps(app)

    def take_in(self) -> bool:
        """Deal with what has arrived, and return whether anything had.

        It waits while the GM presses, for a drag ends in an edit of the scene that it began on.
        """
        if self._app.hand.is_pressed or not self._table.inbox:
            return False
        self._follow_the_scene()
        while self._table.inbox:
            wire, data = self._table.inbox.pop(0)
            if data is None:
                self._lose(wire)
                continue
            try:
                self._hear(wire, messages.from_device(data))
            except SceneError:
                # No page of ours sends such a thing.
                self._app.host.ask("hang-up", wire)
                self._lose(wire)
        return True

    def give_out(self, time: Slice) -> bool:
        """Send each admitted device what is new to it. None of that needs another frame."""
        app, table = self._app, self._table
        self._follow_the_scene()
        present = {seat.wire: seat for seat in table.admitted if seat.wire is not None}
        self._told = {wire: self._told.get(wire) or _Told() for wire in present}
        feeds = {wire: self._feed_of(seat) for wire, seat in present.items()}
        for team in [team for team, feed in self._feeds.items() if feed not in feeds.values()]:
            self._feeds.pop(team).view.leave()
        patches = {feed: feed.patch() for feed in self._feeds.values()}
        pings = app.pings.take_unsent()
        for wire, seat in present.items():
            feed = feeds[wire]
            self._update(wire, seat, feed, patches[feed] if feed else {})
            known_storeys = from_the_bottom(feed.view.viewer.scene) if feed else []
            for (x, y), storey, name in pings:
                if storey in known_storeys and name != seat.name:
                    ping = messages.Ping(x=x, y=y, storey=storey, name=name)
                    app.host.ask("to-device", wire, ping.text)
        if (saved := table.saved()) != self._saved:
            self._saved = saved
            app.host.ask("remember-table", saved)
        return False

    def _follow_the_scene(self) -> None:
        """The players go to another scene only when the GM says so, unless none is seated yet."""
        document, table = self._app.document, self._table
        # An open scene gets a new id when it is kept as a copy of what another tab has changed.
        if table.is_running and (not table.admitted or self._opening is document.now.opening):
            table.scene_id = document.home.id
        if self._opening is not document.now.opening and table.scene_id == document.home.id:
            self._opening = document.now.opening
            table.scene_number += 1

    def _feed_of(self, seat: Seat) -> TeamFeed | None:
        document = self._app.document
        team = seat.team(document.scene)
        if team is None or document.home.id != self._table.scene_id:
            return None
        if team not in self._feeds:
            self._feeds[team] = TeamFeed(self._app, team)
        return self._feeds[team]

    def _hear(self, wire: int, message: messages.FromDevice) -> None:
        seat = self._table.seat_on(wire)
        if isinstance(message, Hello):
            self._greet(wire, message)
        elif seat is None:
            raise SceneError("it has not said who it is")
        elif isinstance(message, Leaving):
            self._table.seats.remove(seat)
            self._app.host.ask("hang-up", wire)
        elif not seat.is_admitted or seat.is_screen:
            return
        elif isinstance(message, Request):
            self._answer(wire, seat, message)
        elif isinstance(message, messages.Ping) and self._feed_of(seat):
            ping = Ping((message.x, message.y), message.storey, seat.name)
            show_ping(self._app, ping)
            self._app.pings.unsent.append(ping)

    def _greet(self, wire: int, hello: Hello) -> None:
        app, table = self._app, self._table
        seat = next((one for one in table.seats if one.key == hello.key), None)
        if table.seat_on(wire) not in (None, seat):
            raise SceneError("one connection has one seat")
        if hello.protocol != messages.PROTOCOL:
            return hang_up(app, wire, "version")
        if seat is None and len(table.waiting) >= _MOST_WAITING:
            return hang_up(app, wire, "full")
        seat = seat or table.add_seat(hello.key, hello.name, hello.is_screen)
        if seat.wire not in (None, wire):
            hang_up(app, seat.wire, "elsewhere")
        seat.wire, seat.answered = wire, 0
        self._told.pop(wire, None)
        if not seat.is_admitted:
            app.host.ask("to-device", wire, Waiting().text)
        return None

    def _lose(self, wire: int) -> None:
        table = self._table
        table.inbox = [item for item in table.inbox if item[0] != wire]
        if seat := table.seat_on(wire):
            seat.wire = None
            if not seat.is_admitted:
                table.seats.remove(seat)

    def _answer(self, wire: int, seat: Seat, request: Request) -> None:
        if request.number <= seat.answered:
            return
        seat.answered, feed = request.number, self._feed_of(seat)
        answers = self._told.setdefault(wire, _Told()).answers
        is_late = request.scene != self._table.scene_number
        why = "The GM has gone to another scene." if is_late or not feed else "That went wrong."
        # First, so that the device is not left waiting whatever happens.
        answers.append(Answer(number=request.number, error=why))
        if feed and not is_late:
            answers[-1] = self._steps.carry_out(feed, seat, request)

    def _update(self, wire: int, seat: Seat, feed: TeamFeed | None, patch: messages.Patch) -> None:
        told, view = self._told[wire], self._seat_view(seat, feed)
        parts: dict[str, Any] = {"answers": told.answers or None}
        if feed and (feed is not told.feed or (told.seat and told.seat.scene != view.scene)):
            parts["whole"] = feed.whole()
        elif patch:
            parts["patch"] = patch
        if view != told.seat or "whole" in parts:
            parts["seat"] = view
        if any(parts.values()):
            self._app.host.ask("to-device", wire, Update(**parts).text)
        if feed and (feed.art != told.art or "whole" in parts):
            told.art = feed.art
            self._app.host.ask("art-to-device", wire, feed.art)
        told.seat, told.feed, told.answers = view, feed, []

    def _seat_view(self, seat: Seat, feed: TeamFeed | None) -> SeatView:
        about: dict[str, Any] = {"name": seat.name, "scene": self._table.scene_number}
        if feed is None:
            return SeatView(**about, is_paused=True)
        if not seat.is_screen:
            return SeatView(**about, tokens=feed.tokens_of(seat))
        source, target = shot_for_onlookers(self._app.viewer, feed.view.viewer)
        return SeatView(**about, quarter_turns=seat.quarter_turns, source=source, target=target)
