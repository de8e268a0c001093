"""The corners at the top of the screen."""

from defilade.page.app import App
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import button, icon_button, noted_button
from defilade.page.state.screen_settings import ScreenSettings
from defilade.page.state.table import Table
from defilade.render.markup import Markup, joined, shortened, tag
from defilade.scene.model import Scene


def header(app: App) -> Markup:
    viewer, scenes = app.viewer, app.scenes
    fit = icon_button("Fit the fight", ["fit-fight"], "fit")
    if scenes is None:
        reset = icon_button("Reset", ["reset"], "undo")
        return tag("div", fit, reset, _editor_link(app.host.address), cls="island")
    menu = icon_button("Menu", ["dialog", "menu"], "menu")
    if app.device:
        # Imported here, so that the page starts without it.
        from defilade.page.panels import seat

        left = tag("div", menu, seat.title(app, app.device), cls="island title")
        return joined([left, tag("div", fit, seat.try_button(app), cls="island")])
    game = viewer.shown.rules.game.name
    status = tag("span", scenes.status, id="save-status", cls="failed" if scenes.trouble else None)
    title = tag(
        "h1",
        tag("bdi", viewer.scene.name or "Untitled scene"),
        tag("small", tag("bdi", game), status),
    )
    game_button = viewer.is_gm and noted_button(
        "Game", shortened(game, 28), ["dialog", "rules"], "settings", id="game", cls="bare opener"
    )
    return joined(
        [
            tag("div", menu, title, cls="island title"),
            tag(
                "div",
                game_button,
                bool(app.screen.window and viewer.is_gm) and _screen(viewer.scene, app.screen),
                app.table.is_running and viewer.is_gm and _table(app.table),
                fit,
                button("Share", ["dialog", "share"], "share", cls="bare"),
                cls="island",
            ),
        ]
    )


def screens_corner() -> Markup:
    """All that a device has if it is only a screen."""
    return tag("div", icon_button("Live table", ["dialog", "join"], "phone"), cls="island")


def _editor_link(address: str) -> Markup:
    name = "Open in the editor"
    return tag(
        "a",
        icon("external"),
        tag("span", name),
        id="to-editor",
        href=address,
        target="_blank",
        rel="noopener",
        cls="button bare",
        aria_label=name,
    )


def _table(table: Table) -> Markup:
    """While a live table runs, it says how many devices are there."""
    here = str(sum(seat.wire is not None for seat in table.admitted))
    name = "Who is at the table"
    return button(here, ["dialog", "live"], "phone", cls="bare", aria_label=name, title=name)


def _screen(scene: Scene, settings: ScreenSettings) -> Markup:
    """While the players' screen is open, it says whose view they have."""
    whose = shortened(settings.team(scene) or "Nobody", 12)
    name = "What the players' screen shows"
    return button(whose, ["dialog", "screen"], "screen", cls="bare", aria_label=name, title=name)
