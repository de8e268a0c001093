"""The scenes that are stored in this browser."""

import time

from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, control, fold, icon_button, row
from defilade.page.state.my_scenes import MyScenes
from defilade.render.markup import Content, Markup, tag
from defilade.storage.records import Listing

_AGES = ((86400, "day~"), (3600, "hour~"), (60, "minute~"))


def body(app: App) -> Content:
    scenes, open_id = app.scenes, app.document.home.id
    if scenes is None:
        return None
    return [
        tag(
            "ul",
            [
                _scene(entry, entry.id == open_id, entry.id in scenes.unsaved_by_id)
                for entry in scenes.listings
            ],
            id="scenes",
        )
        if scenes.listings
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
                data_once=True,
            ),
        )
        for entry in scenes.binned
        for name in [entry.name or "Untitled scene"]
    ]
    ending = row(button("Empty the bin", ["ask-to-empty", True], "delete", data_once=True))
    if scenes.emptying:
        erase = ["empty-bin", [entry.id for entry in scenes.binned]]
        ending = row(
            button("Keep them", ["ask-to-empty", False]),
            button(f"Erase {counted(len(rows), 'scene~')} for good", erase, "delete"),
        )
    return fold(f"Bin ({len(rows)})", tag("ul", rows, id="binned"), ending, key="bin")


def _scene(entry: Listing, is_open: bool, behind: bool) -> Markup:
    name = entry.name or "Untitled scene"
    field = FormField("name", "", placeholder="Untitled scene")
    return tag(
        "li",
        tag(
            "div",
            control(field, entry.name, ["rename-scene", entry.id], aria_label=f"Name of {name}"),
            tag(
                "small",
                "Open now. " * is_open
                + "Its latest changes are not stored. " * behind
                + _saved(entry),
            ),
        ),
        button("Open", ["open-scene", entry.id], aria_label=f"Open {name}"),
        icon_button(f"Duplicate {name}", ["duplicate-scene", entry.id], "copy", once=True),
        icon_button(f"Download {name}", ["download-scene", entry.id, name], "download"),
        icon_button(f"Delete {name}", ["delete-scene", entry.id, name], "delete", once=True),
        id=f"scene-{entry.id}",
    )


def _saved(entry: Listing) -> str:
    return f"Saved {_ago(entry.saved)}." if entry.saved else ""


def _ago(then: float) -> str:
    seconds = time.time() - then
    ago = (f"{counted(int(seconds // unit), word)} ago" for unit, word in _AGES if seconds >= unit)
    return next(ago, "just now")
