"""The GM's commands for a live table, and what her browser reports of it."""

from dataclasses import replace

from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.live.messages import Goodbye, Invitation
from defilade.page.state.device import Farewell
from defilade.page.state.party import present_party
from defilade.page.state.servers import Server, check_servers, servers_of, tidied
from defilade.page.state.table import Seat, Trouble
from defilade.scene.errors import SceneError
from defilade.scene.model import check_team, find_token


def hang_up(app: App, wire: int | None, why: Farewell) -> None:
    if wire is not None:
        app.host.ask("hang-up", wire, Goodbye(why=why).text)


def _set_server(app: App, name: Server, value: str) -> None:
    app.host.prefer(name, tidied(name, value))


def _start(app: App) -> None:
    check_servers(servers := servers_of(app.host))
    app.host.ask("start-table", servers)


def _opened(app: App, saved: str, invitation: str) -> None:
    """A table that this browser has `saved` goes on, with everyone away until they call."""
    table = app.table
    if not table.is_running:
        table.restore(saved)
        table.seats = [replace(seat, wire=None) for seat in table.admitted]
        table.pairing_code = ""
    table.is_running, table.trouble = True, None
    if app.scenes:
        app.scenes.pin()
    if invitation != table.invitation:
        for seat in table.admitted if table.invitation else ():
            app.host.ask("to-device", seat.wire, Invitation(code=invitation).text)
        table.invitation = invitation


def _trouble(app: App, trouble: Trouble | None) -> None:
    app.table.trouble = trouble


def _change_invitation(app: App) -> None:
    for seat in app.table.waiting:
        _remove(app, seat.number)
    app.host.ask("change-invitation")
    app.notices.tell("The old invitation no longer works. Those who are here stay.")


def _end(app: App, is_sure: bool = False) -> None:
    if app.table.admitted and not is_sure:
        words = "Everyone will have to be invited and admitted again."
        app.notices.tell(words, key="moved", actions=[("End it", ["end-table", True])])
        return
    for seat in app.table.seats:
        hang_up(app, seat.wire, "ended")
    app.table.restore("")
    app.host.ask("end-table")


def _seat(app: App, number: int) -> Seat:
    if seat := next((one for one in app.table.seats if one.number == number), None):
        return seat
    raise SceneError("That device has left.")


def _admit(app: App, number: int) -> None:
    seat, table = _seat(app, number), app.table
    if not table.admitted:
        table.scene_id = app.document.home.id
        if app.scenes:
            app.scenes.pin()
    seat.is_admitted = True
    if not (seat.is_screen and seat.team(app.viewer.scene)):
        # For their tokens.
        app.hand.cancel()
        app.layout.dialog = "live"


def _remove(app: App, number: int) -> None:
    seat = _seat(app, number)
    hang_up(app, seat.wire, "removed" if seat.is_admitted else "refused")
    app.table.seats.remove(seat)


def _give_token(app: App, number: int, token_id: str) -> None:
    """Or take it back. Two players may share one."""
    seat, token = _seat(app, number), find_token(app.viewer.scene, token_id)
    if seat.tokens.pop(token.id, None) is None:
        seat.tokens[token.id] = token.label


def _seat_team(app: App, number: int, team: str) -> None:
    seat, scene = _seat(app, number), app.viewer.scene
    seat.chosen_team = None if check_team(scene, team) == present_party(scene) else team
    seat.tokens = {}


def _turn_screen(app: App, number: int) -> None:
    seat = _seat(app, number)
    seat.quarter_turns = (seat.quarter_turns + 1) % 4


def _bring_players(app: App) -> None:
    """To the open scene, where each plays the party's tokens that have the names of their own."""
    table, scene = app.table, app.document.scene
    party = [token for token in scene.tokens if token.team and token.team == present_party(scene)]
    for seat in table.seats:
        names, seat.chosen_team = set(seat.tokens.values()), None
        seat.tokens = {token.id: token.label for token in party if token.label in names}
    table.scene_id = app.document.home.id
    if app.scenes:
        app.scenes.pin()
    if not all(seat.tokens or seat.is_screen for seat in table.admitted):
        app.layout.dialog = "live"


def _pair(app: App) -> None:
    app.host.ask("offer-pairing")


def _pairing_code(app: App, code: str) -> None:
    app.table.pairing_code = code
    if app.table.trouble == "no-pair" and not code:
        app.table.trouble = None


def _from_device(app: App, data: bytes, wire: int) -> None:
    if app.table.is_running:
        app.table.inbox.append((wire, data))


def _device_left(app: App, wire: int) -> None:
    if app.table.is_running:
        app.table.inbox.append((wire, None))


COMMANDS: Commands = {
    # They only queue. What a device asks for is checked against its own rights.
    **needing(Right.LOOK, {"from-device": _from_device, "device-left": _device_left}),
    **needing(
        Right.EDIT,
        {
            "table-server": _set_server,
            "start-table": _start,
            "table-opened": _opened,
            "table-trouble": _trouble,
            "change-invitation": _change_invitation,
            "end-table": _end,
            "admit": _admit,
            "remove-seat": _remove,
            "give-token": _give_token,
            "seat-team": _seat_team,
            "turn-seat": _turn_screen,
            "bring-players": _bring_players,
            "pair": _pair,
            "pairing-code": _pairing_code,
        },
    ),
}
