"""A live table's invitation and pairing codes, to be shown, copied, pasted and scanned."""

from typing import Literal

from defilade.page.app import App
from defilade.page.panels.widgets import button, sent
from defilade.render.markup import Content, Markup, tag

Code = Literal["invitation", "pairing", "reply"]

_LABELS = {"invitation": "Invitation", "pairing": "Your code", "reply": "Your reply"}


def code_text(app: App, code: Code) -> str:
    """A link, unless this page is a file, whose path is no use to anyone else."""
    if code == "reply":
        return app.device.reply_code if app.device else ""
    text = app.table.invitation if code == "invitation" else app.table.pairing_code
    return f"{app.host.address}#{text}" if text and app.host.address.startswith("http") else text


def shown_code(app: App, code: Code) -> Content:
    text, label = code_text(app, code), _LABELS[code]
    field = tag("input", type="text", readonly=True, value=text, aria_label=label)
    return [
        tag("img", id="qr", data_qr=text, alt="Its QR code"),
        tag("div", field, button("Copy", ["copy-code", code], "copy"), cls="snippet"),
    ]


def code_entry(label: str) -> Markup:
    field = tag(
        "input",
        type="text",
        value="",
        placeholder=label,
        aria_label=label,
        autocomplete="off",
        data_set=sent(["take-code"]),
    )
    return tag("div", field, button("Scan", ["scan"], "picture"), cls="snippet")
