"""The GM's live table: starting it, the invitation, and who sits at it."""

from urllib.parse import urlsplit

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels import party
from defilade.page.panels.codes import code_entry, shown_code
from defilade.page.panels.table_notices import TROUBLES, door_buttons, is_elsewhere
from defilade.page.panels.widgets import aside, button, field, fold, icon_button, row, select
from defilade.page.state.party import present_party
from defilade.page.state.servers import servers_of, who_learns_addresses
from defilade.page.state.table import Seat
from defilade.render.markup import Content, Markup, shortened, tag
from defilade.render.names import telling_names
from defilade.scene.model import teams

_SERVERS = (
    FormField("relay", "Nostr relay", hint="In place of every public service."),
    FormField("turn", "TURN server", hint="For networks that cannot reach each other."),
    FormField("turn-user", "TURN user"),
    FormField("turn-password", "TURN password", hint="The invitation carries it."),
)
_ONLY_HERE = ("localhost", "127.0.0.1", "::1")


def body(app: App) -> Content:
    table, scene = app.table, app.viewer.scene
    trouble = table.trouble and tag("p", TROUBLES[table.trouble], cls="warning", role="alert")
    if table.pairing_code:
        return [trouble, _pairing(app)]
    question = not present_party(scene) and tag("section", party.question(scene))
    if not table.is_running:
        return [trouble, question, _before_the_start(app)]
    return [
        trouble,
        question,
        is_elsewhere(app) and row(button("Bring the players to this scene", ["bring-players"])),
        bool(table.seats) and tag("ul", (_seat(app, seat) for seat in table.seats), id="seats"),
        bool(table.admitted) and aside("Hold a finger on the map to point on every screen."),
        _invitation(app) if table.invitation else _start(app, "Invite by a link"),
        row(
            button("Pair with no internet", ["pair"]),
            bool(table.invitation) and button("Change the invitation", ["change-invitation"]),
            button("End the table", ["end-table"]),
        ),
    ]


def _before_the_start(app: App) -> Content:
    servers = servers_of(app.host)
    settings = (field(one, servers[one.name], ["table-server", one.name]) for one in _SERVERS)
    offline = aside("On one Wi-Fi or hotspot, two devices pair by showing each other a code.")
    return [
        tag("p", "Players follow the fight on their own phones, and move their own tokens."),
        _start(app, "Start the table"),
        fold("No internet?", offline, row(button("Pair a device", ["pair"])), key="live-offline"),
        fold("Your own servers", settings, key="live-servers"),
        fold("Join someone else's table", code_entry("The GM's code"), key="live-join"),
    ]


def _start(app: App, words: str) -> Content:
    servers = servers_of(app.host)
    return [
        aside(who_learns_addresses(servers["relay"], servers["turn"])),
        button(words, ["start-table"], "party", cls="primary"),
    ]


def _invitation(app: App) -> Content:
    address = urlsplit(app.host.address)
    words = "Players scan this, or open the link. Nobody sees anything until you admit them."
    if address.scheme == "file":
        words = "Players open their own Defilade, and give it this under Menu > Live table."
    elif address.hostname in _ONLY_HERE:
        words = "This link opens only on this computer. For phones, put Defilade on an HTTPS host."
    return [aside(words), shown_code(app, "invitation")]


def _pairing(app: App) -> Content:
    return [
        tag("p", tag("b", "1. "), "The player scans this, or opens the link."),
        shown_code(app, "pairing"),
        tag("p", tag("b", "2. "), "Their page shows a reply. Scan it, or paste it here."),
        code_entry("The player's reply"),
        row(button("Cancel", ["pairing-code", ""])),
    ]


def _seat(app: App, seat: Seat) -> Markup:
    state = "wants to join" if not seat.is_admitted else "away" if seat.wire is None else "here"
    if seat.is_screen:
        state = f"a screen, {state}"
    who = tag("div", tag("b", tag("bdi", seat.name)), " ", tag("small", state))
    if not seat.is_admitted:
        return tag("li", who, door_buttons(seat), id=f"seat-{seat.number}")
    turn = seat.is_screen and button("Turn", ["turn-seat", seat.number], "turn")
    remove = icon_button(f"Remove {seat.name}", ["remove-seat", seat.number], "delete")
    parts = [] if is_elsewhere(app) else [_team(app, seat), turn, remove, _tokens(app, seat)]
    return tag("li", who, parts or remove, id=f"seat-{seat.number}")


def _team(app: App, seat: Seat) -> Content:
    scene = app.viewer.scene
    if (team := seat.team(scene)) is None and not present_party(scene):
        return None
    choices = [(one, shortened(one, 16)) for one in teams(scene)]
    choices = choices if team else [("", "No team"), *choices]
    name = f"Team of {seat.name}"
    return len(choices) > 1 and select(choices, team, ["seat-team", seat.number], aria_label=name)


def _tokens(app: App, seat: Seat) -> Content:
    scene = app.viewer.scene
    if seat.is_screen or (team := seat.team(scene)) is None:
        return None
    names = telling_names(scene, 16)
    buttons = [
        button(names[one.id], ["give-token", seat.number, one.id], pressed=one.id in seat.tokens)
        for one in scene.tokens
        if one.team == team and not one.secret
    ]
    words = tag("small", "Plays:" if seat.tokens else "Tap their tokens:")
    return tag("div", words, buttons, cls="row", role="group", aria_label=f"Tokens of {seat.name}")
