"""The scenes that are stored in this browser."""

import time

from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import aside, button, control, fold, icon_button, row
from defilade.page.state.my_scenes import MyScenes
from defilade.render.markup import Content, Markup, tag
from defilade.storage.records import Listing

_AGES = ((86400, "day~"), (3600, "hour~"), (60, "minute~"))


def body(app: App) -> Content:
    scenes, open_id = app.scenes, app.document.home.id
    if scenes is None:
        return None
    if not scenes.rows.is_current:
        return aside("Reading your scenes.")
    return [
        tag(
            "ul",
            [
                _gone(entry) if is_gone else _scene(entry, _remarks(scenes, entry, open_id))
                for entry, is_gone in scenes.rows
            ],
            id="scenes",
        )
        if scenes.rows
        else aside("Nothing yet. A scene is kept here as soon as you change it."),
        row(
            button("New scene", ["new"], "new"),
            button("Back up all", ["backup"], "download"),
            button("Restore a backup", ["pick-file", "map"], "open"),
        ),
        tag("div", _backups(scenes), _persistence(scenes, app.host.address), id="safety"),
        bool(scenes.binned) and _bin(scenes),
    ]


def _backups(scenes: MyScenes) -> Content:
    made, changed = scenes.backups.made, len(scenes.backups.at_risk(scenes.listings))
    if not made:
        return bool(changed) and aside("No backup has been made from this browser yet.")
    since = f"{counted(changed, 'scene~')} changed since" if changed else "nothing changed since"
    return aside(f"Last backup: {_ago(made)}, and {since}.")


def _persistence(scenes: MyScenes, address: str) -> Markup:
    if scenes.persistent:
        return aside("Storage is persistent: only clearing this site's data removes these.")
    risk = (
        "Storage is not persistent: this browser may erase these when short of space, and Safari "
        "may after a week without a visit. "
    )
    advice = "Keep a backup."
    if not address.startswith("file:"):
        advice = (
            "Back up, install Defilade (Add to Home Screen, or Install in the browser's menu), "
            "and restore the backup there if it starts empty."
        )
    return tag("p", risk, advice, cls="warning")


def _bin(scenes: MyScenes) -> Markup:
    rows = [
        tag(
            "li",
            tag("div", tag("bdi", name), tag("small", _saved(entry))),
            button(
                "Bring back",
                ["bring-back", entry.id],
                aria_label=f"Bring back {name}",
            ),
        )
        for entry in scenes.binned
        for name in [entry.name or "Untitled scene"]
    ]
    ending = row(button("Empty the bin", ["ask-to-empty", True], "delete"))
    if scenes.emptying:
        erase = ["empty-bin", [entry.id for entry in scenes.binned]]
        ending = row(
            button("Keep them", ["ask-to-empty", False]),
            button(f"Erase {counted(len(rows), 'scene~')} for good", erase, "delete"),
        )
    return fold(f"Bin ({len(rows)})", tag("ul", rows, id="binned"), ending, key="bin")


def _remarks(scenes: MyScenes, entry: Listing, open_id: str) -> str:
    remarks = []
    if entry.id == open_id:
        remarks.append("Open now.")
    elif entry.id in scenes.openings.stalled:
        remarks.append("It did not finish opening.")
    if entry.id in scenes.unsaved_by_id:
        remarks.append("Its latest changes are not stored.")
    return " ".join([*remarks, _saved(entry)])


def _gone(entry: Listing) -> Markup:
    name = entry.name or "Untitled scene"
    return deleted_row(name, tag("small", "Deleted."), "Open", "copy", "download", "delete")


def deleted_row(name: str, under: Markup, action: str, *symbols: str) -> Markup:
    """A row of the same size that does nothing, so that a second click cannot hit the next one."""
    return tag(
        "li",
        tag("div", tag("input", type="text", placeholder=name, disabled=True), under),
        tag("button", tag("span", action), disabled=True),
        (tag("button", icon(symbol), cls="bare", disabled=True) for symbol in symbols),
        aria_hidden="true",
    )


def _scene(entry: Listing, remarks: str) -> Markup:
    name = entry.name or "Untitled scene"
    context = FormField("name", "", placeholder="Untitled scene")
    return tag(
        "li",
        tag(
            "div",
            control(context, entry.name, ["rename-scene", entry.id], aria_label=f"Name of {name}"),
            tag("small", remarks),
        ),
        button("Open", ["open-scene", entry.id], aria_label=f"Open {name}"),
        icon_button(f"Duplicate {name}", ["duplicate-scene", entry.id], "copy"),
        icon_button(f"Download {name}", ["download-scene", entry.id], "download"),
        icon_button(f"Delete {name}", ["delete-scene", entry.id], "delete"),
        id=f"scene-{entry.id}",
    )


def _saved(entry: Listing) -> str:
    return f"Saved {_ago(entry.saved)}." if entry.saved else ""


def _ago(then: float) -> str:
    seconds = time.time() - then
    ago = (f"{counted(int(seconds // unit), word)} ago" for unit, word in _AGES if seconds >= unit)
    return next(ago, "just now")
