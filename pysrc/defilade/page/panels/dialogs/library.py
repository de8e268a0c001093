"""The scenes that are stored in this browser."""

import time

from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, control, icon_button, row
from defilade.render.markup import Content, Markup, tag
from defilade.storage.records import Listing

_AGES = ((86400, "day~"), (3600, "hour~"), (60, "minute~"))


def body(app: App) -> Content:
    return [
        tag("ul", [_scene(app, entry) for entry in app.entries], id="scenes")
        if app.entries
        else aside("Nothing yet. A scene is kept here as soon as you change it."),
        row(
            button("New scene", ["new"], "new"),
            button("Back up all", ["backup"], "download"),
            button("Restore a backup", ["effect", "pick", "map"], "open"),
        ),
        aside("Clearing this browser's site data removes these, so keep a backup."),
    ]


def _scene(app: App, entry: Listing) -> Markup:
    is_open = entry.id == app.editor.document.now.home.id
    name = entry.name or "Untitled scene"
    field = FormField("name", "", placeholder="Untitled scene")
    return tag(
        "li",
        tag(
            "div",
            control(field, entry.name, ["rename-scene", entry.id], aria_label=f"Name of {name}"),
            tag("small", "Open now. " * is_open + _age(entry.saved)),
        ),
        button("Open", ["open-scene", entry.id], aria_label=f"Open {name}"),
        icon_button(f"Duplicate {name}", ["duplicate-scene", entry.id], "copy"),
        icon_button(f"Download {name}", ["download-scene", entry.id, name], "download"),
        icon_button(f"Delete {name}", ["delete-scene", entry.id, name], "delete"),
        id=f"scene-{entry.id}",
    )


def _age(saved: float) -> str:
    seconds = time.time() - saved
    ago = (f"{counted(int(seconds // unit), word)} ago" for unit, word in _AGES if seconds >= unit)
    return f"Saved {next(ago, 'just now')}." if saved else ""
