"""The one dialog. Each of its contents is imported when it is first opened.

Each module has a `body`, and may have a `head` with buttons to stand beside the title.
"""

from importlib import import_module

from defilade.page.app import App
from defilade.page.panels.notices import notices
from defilade.page.panels.widgets import icon_button
from defilade.render.markup import NOTHING, Markup, joined, tag

_TITLES = {
    "menu": "Defilade",
    "palette": "Add",
    "icon": "Icon",
    "library": "My scenes",
    "gallery": "Examples",
    "scene": "Scene",
    "rules": "Game",
    "games": "Another game",
    "game_editor": "Your game",
    "compare": "This shot in every game",
    "sightings": "Who sees whom",
    "offer": "This file has several scenes",
    "placing": "What is this picture for?",
    "share": "Share",
    "roster": "Roster",
    "screen": "Players' screen",
    "steps": "Steps",
    "party": "The party",
    "help": "Help",
    "live": "Live table",
    "join": "Live table",
}


def dialog(app: App) -> Markup:
    if app.layout.dialog is None:
        return NOTHING
    module = import_module(f"{__name__}.{app.layout.dialog}")
    body, buttons = module.body(app), hasattr(module, "head") and module.head(app)
    title = tag("h2", _TITLES[app.layout.dialog], id="dialog-title")
    # Until a device has a copy, there is nothing behind it.
    close = not (app.device and not app.device.has_copy) and icon_button(
        "Close", ["dialog"], "close"
    )
    return joined(
        [
            tag("div", title, buttons, close, cls="dialog-head"),
            tag("div", notices(app.notices, in_dialog=True), cls="dialog-notices"),
            tag("div", body, cls="dialog-body", id=f"dialog-{app.layout.dialog}", tabindex=0),
        ]
    )
