"""What is shown: dialogs, tabs, studies, the players' view, the theme and the camera."""

from defilade.page.app import App
from defilade.page.commands.handler import Commands
from defilade.render.backdrop import extent


def fit(app: App) -> None:
    app.effect("fit", extent(app.editor.visible))


def _dialog(app: App, name: str | None = None) -> None:
    app.editor.cancel()
    if name == "sightings":
        app.studies.choose(name)
    elif app.studies.mode == "sightings":
        app.studies.choose(None)
    app.dialog = name


def _tab(app: App, name: str) -> None:
    """On a small screen the panel is folded, and its open tab folds it again."""
    app.expanded = not (app.expanded and app.tab == name)
    app.tab = name


def _study(app: App, mode: str, team: str | None = None) -> None:
    studies = app.studies
    studies.choose(None if (mode, team) == (studies.mode, studies.team) else mode, team)


def _view_as(app: App, team: str) -> None:
    app.editor.view_as(team or None)
    app.log = ()
    app.dismiss("report")
    if app.studies.mode == "leaks":
        app.studies.choose(None)


def _view(app: App, left: float, top: float, right: float, bottom: float, pixel: float) -> None:
    app.viewport, app.pixel = (left, top, right, bottom), pixel


def _theme(app: App, theme: str) -> None:
    app.theme = theme
    app.effect("theme", theme)


def _offline(app: App, news: bool) -> None:
    app.offline = True
    if news:
        app.notify("Ready for offline use.")


def _update(app: App) -> None:
    app.notify(
        "A new version is ready.", key="update", actions=[("Reload now", ["effect", "update"])]
    )


def _sharing(app: App, name: str, value: str) -> None:
    setattr(app.sharing, name, value)


COMMANDS: Commands = {
    "fit": fit,
    "dialog": _dialog,
    "tab": _tab,
    "study": _study,
    "stop-study": lambda app: app.studies.stop(),
    "view-as": _view_as,
    "view": _view,
    "theme": _theme,
    "offline": _offline,
    "update": _update,
    "sharing": _sharing,
    "effect": App.effect,
    "dismiss": App.dismiss,
    "notify": App.notify,
    "complain": lambda app, message: app.notify(message, key="error", kind="error"),
}
