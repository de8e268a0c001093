"""What `window.defilade` and the embed's messages ask for, on plain JSON values.

They are about the whole document, whoever is looking at it.
"""

from typing import Any

from defilade.editor.rights import Right
from defilade.formats import loader, native
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.opening import show
from defilade.rules.context import Context
from defilade.rules.judge import judge
from defilade.rules.verdict import Query
from defilade.scene import edits
from defilade.scene.errors import SceneError


def _load(app: App, data: bytes | str) -> list[str]:
    if app.device:
        raise SceneError("This page is at a live table, and holds only what the GM sends.")
    document, notes = app.document, list[str]()
    scene = loader.loads(data, on_note=notes.append)
    # `scene()` leaves the pictures out, and what it gave must load again whole.
    scene = edits.amend(scene, assets={**document.scene.assets, **scene.assets})
    scene = edits.amend(scene, assets=native.used_assets(scene))
    # A program that loads again and again fills one place in the library, until the user edits.
    home, last = app.arrivals.by_program or (None, None)
    show(app, scene, home if last is document.scene else None, keep=True)
    app.arrivals.by_program = document.home, document.scene
    if notes and not app.host.embedded:
        app.notices.tell(*notes, key="report")
    return notes


def _scene(app: App) -> dict[str, Any]:
    return native.plain(_context(app).scene, pictures=False)


def _check(app: App, source: Any, target: Any) -> dict[str, Any]:
    if not (isinstance(source, str) and isinstance(target, str)):
        raise SceneError("from and to must be ids, as text")
    return judge(_context(app), Query(source, target)).to_json()


def _context(app: App) -> Context:
    """A player's device holds the GM's copy, whatever is being tried on it."""
    context, device = app.document.context, app.device
    return context.at(device.with_art(device.copy)) if device else context


COMMANDS: Commands = needing(Right.EDIT, {"load": _load, "scene": _scene, "check": _check})
