"""A player's way in to a live table, and how their connection stands."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.codes import code_entry, shown_code
from defilade.page.panels.seat import connection_words
from defilade.page.panels.widgets import aside, button, field, fold, row
from defilade.page.state.device import Device
from defilade.page.state.servers import who_learns_addresses
from defilade.render.markup import Content, tag

_NAME = FormField("name", "Your name")
_NEW_CODE = "A new code from the GM"


def body(app: App) -> Content:
    device = app.device
    assert device
    leave = button("Leave the table" if device.has_copy else "Leave", ["leave-table"])
    if device.reach == "unasked" and not device.farewell:
        return _form(device)
    if device.reach == "pairing":
        words = tag("p", "Show this reply to the GM's camera, or send it to her.")
        again = fold("Start again", code_entry(_NEW_CODE), key="join-again")
        return [words, shown_code(app, "reply"), again, row(leave)]
    may_retry = device.farewell in ("elsewhere", "full") and not device.is_paired
    needs_code = device.reach in ("unpaired", "damaged") or (device.farewell and not may_retry)
    return [
        tag("p", connection_words(device), id="connection", role="status"),
        bool(needs_code) and code_entry(_NEW_CODE),
        row(may_retry and button("Join again", ["join-table", device.is_screen]), leave),
    ]


def _form(device: Device) -> Content:
    called = "Your device calls only the GM's."
    return [
        field(_NAME, device.name, ["player-name"]),
        button("Join", ["join-table", False], "party", cls="primary"),
        aside(called if device.is_paired else who_learns_addresses(device.relay, device.turn)),
        row(
            button("Join as a screen", ["join-table", True], "screen"),
            button("Leave", ["leave-table"]),
        ),
    ]
