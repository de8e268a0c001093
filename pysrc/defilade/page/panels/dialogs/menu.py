"""The main menu."""

from defilade.page.app import App
from defilade.page.panels.widgets import aside, button, row, segments
from defilade.render.markup import Content, tag

_THEMES = (("auto", "Automatic"), ("light", "Light"), ("dark", "Dark"))


def body(app: App) -> Content:
    scenes = [
        button("New scene", ["new"], "new"),
        button("Open a file", ["pick-file", "map"], "open"),
        button("My scenes", ["library"], "library"),
        button("Roster", ["dialog", "roster"], "party"),
        button("Examples", ["dialog", "gallery"], "picture"),
    ]
    this = [
        app.viewer.is_gm and button("Game", ["dialog", "rules"], "settings"),
        app.viewer.is_gm
        and button("Scene: name, grid, light, picture", ["dialog", "scene"], "grid"),
        app.viewer.is_gm and button("Live table", ["dialog", "live"], "phone"),
        bool(app.device) and button("Live table", ["dialog", "join"], "phone"),
        app.viewer.is_gm and button("Players' screen", ["players-screen"], "screen"),
        app.viewer.is_gm and button("Steps: an explainer or a recap", ["dialog", "steps"], "steps"),
        app.is_snapshot and button("Make my own copy", ["own-copy"], "duplicate"),
        app.is_snapshot and button("Leave for my own scenes", ["leave"], "library"),
        button("Download the scene", ["download", "scene"], "download"),
        bool(app.viewer.scene.assets)
        and button("Download without pictures", ["download", "bare"], "download"),
        button("Export as Universal VTT", ["download", "uvtt"], "download"),
        button("Help and shortcuts", ["dialog", "help"], "help"),
    ]
    return [
        app.viewer.is_gm and tag("div", scenes, cls="menu"),
        tag("div", this, cls="menu"),
        row(
            button("Fit the map", ["fit"], "fit"),
            button("Zoom in", ["zoom", 1.3]),
            button("Zoom out", ["zoom", 1 / 1.3]),
        ),
        segments("Theme", _THEMES, app.layout.theme, ["theme"]),
        aside(
            "Ready for offline use. " if app.host.offline else "",
            "Your scenes stay on this device",
            "." if app.scenes and app.scenes.persistent else ", where the browser may erase them.",
        ),
    ]
