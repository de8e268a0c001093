"""A live table's invitation and pairing codes: copied, pasted and scanned."""

import re

from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Handler
from defilade.page.panels.codes import Code, code_text
from defilade.scene.errors import SceneError

_CODE = re.compile(r"(table|pair|reply)=[\w.~=&%*+-]+", re.ASCII)


def _take(app: App, text: str) -> None:
    """An invitation or a GM's code leads to her table. A device's reply is for her own page."""
    if not text.strip():
        return
    # Mail may have broken its line.
    found = _CODE.search(re.sub(r"\s*\n\s*", "", text))
    if found is None:
        raise SceneError("That is no code from a live table. Copy all of it, and try again.")
    is_reply = found[1] == "reply"
    if is_reply and not app.table.pairing_code:
        raise SceneError("That is a player's reply. It is for the GM's page that asked for it.")
    if not is_reply and app.table.is_running:
        raise SceneError("That is the GM's code. This page needs the reply from the player's.")
    app.host.ask("take-reply" if is_reply else "go-to-table", found[0].rstrip("."))


def _scan(app: App) -> None:
    app.host.ask("scan")


def _copy(app: App, code: Code) -> None:
    app.host.ask("copy", code_text(app, code), "Copied.")


def _right(app: App, *_: object) -> Right:
    return Right.LOOK if app.device else Right.EDIT


COMMANDS: Commands = {
    "take-code": Handler(_right, _take),
    "scan": Handler(_right, _scan),
    "copy-code": Handler(_right, _copy),
}
