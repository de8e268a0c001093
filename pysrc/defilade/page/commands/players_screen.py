"""Opening the players' screen, and choosing what it shows."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from defilade.editor.rights import Right
from defilade.editor.tools.explored import ExploredTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, needing
from defilade.page.fields import blank_to_none
from defilade.page.state.party import present_party
from defilade.players.exploring import with_memory
from defilade.scene.errors import explained
from defilade.scene.model import check_team, teams

_Box = Annotated[list[float], Field(min_length=4, max_length=4)]
_Inches = Annotated[float, Field(ge=5, le=400)]


def _open(app: App) -> None:
    if app.screen.window:
        app.layout.dialog = "screen"
        return
    # On a phone the open panel would cover what is told and asked next.
    app.layout.dialog, app.layout.expanded = None, False
    app.screen.follow_party(app.host)
    app.host.ask("open-screen")


def _opened(app: App, fresh: bool) -> None:
    """By the window itself, whenever it or this page has been loaded."""
    app.screen.window += 1
    app.notices.dismiss("screen")
    if fresh:
        scene, words = app.document.scene, "Drag it to the TV, and click it to fill that."
        if team := app.screen.team(scene):
            words = f"The players' screen shows {team}'s view. {words}"
        elif teams(scene):
            words = f"The players' screen is open. {words}"
        else:
            words = f"The players' screen shows only fog until their tokens have a team. {words}"
        app.notices.tell(words, key="tip", kind="tip")


def _restore(
    app: App,
    chosen: str | None,
    follows: bool,
    true_size: bool,
    inches: _Inches | None,
    quarter_turns: Literal[0, 1, 2, 3] = 0,
) -> None:
    settings = app.screen
    settings.chosen_for, _, team = (chosen or "").partition("\n")
    settings.chosen_team = team if settings.chosen_for == app.document.home.id else None
    settings.follows, settings.true_size, settings.inches = follows, true_size, inches
    settings.quarter_turns = quarter_turns


def _turn(app: App) -> None:
    app.screen.quarter_turns = (app.screen.quarter_turns + 1) % 4
    app.screen.remember(app.host)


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
        team = check_team(app.viewer.scene, str(value))
        settings.chosen_team = None if team == present_party(app.viewer.scene) else team
        settings.chosen_for = app.document.home.id
        if app.scenes:
            app.scenes.pin()
    elif name == "inches":
        with explained(value):
            settings.inches = TypeAdapter(_Inches | None).validate_python(blank_to_none(value))
        settings.true_size = settings.inches is not None
    else:
        setattr(settings, name, bool(value))
    settings.remember(app.host)


def explored_for(app: App, team: str) -> None:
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
            "turn-screen": _turn,
            "explored-for": explored_for,
            "reveals": _reveals,
            "reset-explored": _reset_explored,
        },
    ),
}
