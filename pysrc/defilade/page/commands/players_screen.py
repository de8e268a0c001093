"""Opening the players' screen, and choosing what it shows."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from defilade.editor.rights import Right
from defilade.editor.tools.explored import ExploredTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, needing
from defilade.page.fields import blank_to_none
from defilade.page.state.screen_settings import open_teams
from defilade.players.exploring import with_memory
from defilade.scene.errors import explained
from defilade.scene.model import check_team

_Box = Annotated[list[float], Field(min_length=4, max_length=4)]
_Inches = Annotated[float, Field(ge=5, le=400)]


def _open(app: App) -> None:
    """It keeps its team when another scene is opened, for the first there may be the monsters."""
    settings, known = app.screen, open_teams(app.viewer.scene)
    if settings.window:
        app.layout.dialog = "screen"
        return
    settings.team = settings.team if settings.team in known else next(iter(known), None)
    app.layout.dialog = None
    app.host.ask("remember-screen", settings.kept)
    app.host.ask("open-screen")


def _opened(app: App, fresh: bool) -> None:
    """By the window itself, whenever it or this page has been loaded."""
    app.screen.window += 1
    app.notices.dismiss("screen")
    if fresh:
        whose = (
            f"{app.screen.team}'s view" if app.screen.team else "nothing until a token has a team"
        )
        words = f"The players' screen shows {whose}. Drag it to the TV, and click it to fill that."
        app.notices.tell(words, key="tip", kind="tip")


def _restore(
    app: App, team: str | None, follows: bool, true_size: bool, inches: _Inches | None
) -> None:
    settings = app.screen
    settings.team, settings.follows = team, follows
    settings.true_size, settings.inches = true_size, inches


def _blocked(app: App) -> None:
    app.notices.tell(
        "The browser blocked the players' screen as a pop-up.",
        "Allow pop-ups for this page, by the icon in the address bar or in the browser's settings.",
        key="screen",
        kind="error",
        actions=[("Try again", ["players-screen"])],
    )


def _closed(app: App) -> None:
    app.screen.window = 0
    if app.layout.dialog == "screen":
        app.layout.dialog = None


def _close(app: App) -> None:
    app.host.ask("close-screen")
    _closed(app)


def _looks_at(app: App, viewport: _Box, pixel: float, stage: _Box) -> None:
    app.screen.layout.look(viewport, pixel, stage)


def _set(app: App, name: Literal["team", "follows", "true_size", "inches"], value: Entered) -> None:
    settings = app.screen
    if name == "team":
        settings.team = check_team(app.viewer.scene, str(value))
    elif name == "inches":
        with explained(value):
            settings.inches = TypeAdapter(_Inches | None).validate_python(blank_to_none(value))
        settings.true_size = settings.inches is not None
    else:
        setattr(settings, name, bool(value))
    app.host.ask("remember-screen", settings.kept)


def _explored_for(app: App, team: str) -> None:
    app.hand.take("explored")
    app.layout.dialog, app.layout.expanded = None, False
    if isinstance(tool := app.hand.tool, ExploredTool):
        tool.chosen_team = check_team(app.viewer.scene, team)


def _reveals(app: App, reveals: bool) -> None:
    if isinstance(tool := app.hand.tool, ExploredTool):
        tool.reveals = reveals


def _reset_explored(app: App, team: str) -> None:
    app.viewer.commit(with_memory(app.viewer.scene, check_team(app.viewer.scene, team), {}))
    app.notices.tell(f"{team} now knows only what it sees. Undo brings the rest back.")


COMMANDS: Commands = {
    # The window sends these, even while the GM's own page shows a team's view.
    **needing(
        Right.EDIT,
        {
            "screen-opened": _opened,
            "screen-restored": _restore,
            "screen-blocked": _blocked,
            "screen-closed": _closed,
            "screen-view": _looks_at,
        },
    ),
    **needing(
        Right.EDIT,
        {
            "players-screen": _open,
            "close-screen": _close,
            "screen-setting": _set,
            "explored-for": _explored_for,
            "reveals": _reveals,
            "reset-explored": _reset_explored,
        },
    ),
}
