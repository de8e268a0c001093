"""The one way in for a command, where its arguments and its right are checked."""

import re
from contextlib import nullcontext
from typing import Any, Literal

from defilade.editor.rights import Right
from defilade.formats.numbers import with_point
from defilade.page.app import App
from defilade.page.commands import (
    editing,
    exporting,
    importing,
    keys,
    library,
    opening,
    playing,
    pointing,
    program,
    settings,
    viewing,
)
from defilade.page.commands.handler import Entered, needing
from defilade.page.state.host import Command
from defilade.scene.errors import SceneError, quote, unplaced


class RefusedError(SceneError):
    pass


def run(app: App, command: Command, by_host: bool = False) -> Any:
    name, *given = command
    if name not in COMMANDS:
        raise SceneError(f"there is no command called {quote(name)}")
    handler = COMMANDS[name]
    arguments = handler.checked(name, given)
    needed = handler.right if isinstance(handler.right, Right) else handler.right(app, *arguments)
    if needed > app.viewer.right and not by_host:
        way_out = "" if app.host.embedded else " Go back to the GM view first."
        raise RefusedError(f"Only the GM can do that.{way_out}")
    return handler.run(app, *arguments)


def _key(app: App, key: str) -> bool:
    """Whether it did anything. If not, the key is the browser's."""
    command = keys.command_for(app, key)
    try:
        if command:
            run(app, command)
    except RefusedError:
        return False
    return command is not None


def _field(
    app: App,
    label: str,
    kind: Literal["text", "notes", "number", "flag", "choice"],
    unit: str,
    command: list[Any],
    value: Entered,
) -> Any:
    """A field's value. A complaint names the field by its label, not by its key in the file."""
    if kind == "number" and isinstance(value, str):
        signs = "|".join(map(re.escape, filter(None, [unit, "\N{DEGREE SIGN}"])))
        value = with_point(re.sub(rf"(?<=\d)\s*({signs})\s*$", "", value))
    try:
        # Notes are sent again and again while they are typed.
        with app.document.stroke(tuple(command)) if kind == "notes" else nullcontext():
            return run(app, [*command, value])
    except SceneError as error:
        raise SceneError(f"{label}: {unplaced(error)}" if label else unplaced(error)) from None


COMMANDS = {
    **needing(Right.LOOK, {"key": _key, "field": _field}),
    **editing.COMMANDS,
    **exporting.COMMANDS,
    **importing.COMMANDS,
    **keys.COMMANDS,
    **library.COMMANDS,
    **opening.COMMANDS,
    **playing.COMMANDS,
    **pointing.COMMANDS,
    **program.COMMANDS,
    **settings.COMMANDS,
    **viewing.COMMANDS,
}
