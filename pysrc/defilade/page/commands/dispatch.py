"""The one way in for a command, where its arguments and its right are checked."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, Literal

from defilade.editor.rights import Right
from defilade.formats.numbers import with_point
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, Handler, needing
from defilade.page.shortcuts import command_for
from defilade.page.state.host import Command
from defilade.scene.errors import SceneError, quote, unplaced

# A module is imported when those before it lack a command, so a start pays only for the first.
_MODULES = """
    viewing pointing pings welcome sheet keys editing playing attacks turns status properties
    adding icons copying library opening program exporting importing settings
    roster storeys steps players_screen party games game_editor aligning tracing
    codes live_table joining
"""


class RefusedError(SceneError):
    pass


def run(app: App, command: Command, by_host: bool = False) -> Any:
    return _run(_handler(command[0]), app, command, by_host)


def run_among(commands: Commands, app: App, command: Command) -> Any:
    """For a command from another device, which may be any JSON, and is never the host's."""
    name = command[0]
    return _run(commands.get(name) if isinstance(name, str) else None, app, command, False)


def _run(handler: Handler | None, app: App, command: Command, by_host: bool) -> Any:
    name, *given = command
    if handler is None:
        raise SceneError(f"there is no command called {quote(name)}")
    arguments = handler.checked(name, given)
    needed = handler.right if isinstance(handler.right, Right) else handler.right(app, *arguments)
    if needed > app.viewer.right and not by_host:
        way_out = (
            " Make your own copy first." if app.viewer.guest else " Go back to the GM view first."
        )
        has_way_out = not (app.host.embedded or app.device)
        raise RefusedError(f"Only the GM can do that.{way_out if has_way_out else ''}")
    return handler.run(app, *arguments)


@lru_cache(maxsize=256)
def _handler(name: str) -> Handler | None:
    return next((table[name] for table in tables() if name in table), None)


def tables() -> Iterator[Commands]:
    yield _OWN
    yield from map(_table, _MODULES.split())


@cache
def _table(module: str) -> Commands:
    commands: Commands = import_module(f"defilade.page.commands.{module}").COMMANDS
    return commands


def _key(app: App, key: str) -> bool:
    """Whether it did anything. If not, the key is the browser's."""
    command = command_for(key, app.host.embedded)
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


_OWN = needing(Right.LOOK, {"key": _key, "field": _field})
