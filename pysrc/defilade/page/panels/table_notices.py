"""What the GM is asked and told on the map while her live table runs."""

from defilade.page.app import App
from defilade.page.panels.notices import standing_notice
from defilade.page.panels.widgets import button
from defilade.page.state.party import present_party
from defilade.page.state.table import Seat, Trouble
from defilade.render.markup import Content, tag

TROUBLES: dict[Trouble, str] = {
    "no-relay": "No relay answers, so nobody new can find the table. Those who are here play on. "
    "Check the connection, or pair with no internet.",
    "no-route": "A device found the table, but its network cannot reach yours. "
    "Put both on one Wi-Fi or hotspot, or start the table again with a TURN server.",
    "insecure": "Invitations need a page on HTTPS. From this address, pair with no internet.",
    "elsewhere": "Your table is open in another tab. Use that one, or close it first.",
    "no-pair": "The two devices did not connect. Put both on one Wi-Fi or hotspot that is not a "
    "guest network, and pair them again.",
}


def table_notices(app: App) -> Content:
    table = app.table
    if not app.viewer.is_gm:
        return None
    notices: list[Content] = []
    for seat in table.waiting[:1]:
        words = [
            tag("bdi", seat.name),
            " wants to join",
            " as a screen." if seat.is_screen else ".",
        ]
        notices.append(standing_notice("notice-door", [words], door_buttons(seat)))
    if is_elsewhere(app):
        lines = ["The players are still in another scene, and wait."]
        notices.append(
            standing_notice("notice-table", lines, button("Bring them here", ["bring-players"]))
        )
    elif table.admitted and not present_party(app.viewer.scene):
        lines = ["The players see nothing until you say which team they play."]
        notices.append(standing_notice("notice-table", lines, button("Choose", ["dialog", "live"])))
    if table.trouble:
        dismiss = button("Dismiss", ["table-trouble", None])
        notices.append(standing_notice("notice-trouble", [TROUBLES[table.trouble]], dismiss))
    return notices


def door_buttons(seat: Seat) -> Content:
    admit = button("Admit", ["admit", seat.number], cls="primary")
    return [admit, button("Refuse", ["remove-seat", seat.number])]


def is_elsewhere(app: App) -> bool:
    """Whether the GM has opened another scene than the players'."""
    return bool(app.table.admitted) and app.table.scene_id != app.document.home.id
