"""Everything that the user can ask for, by name. Buttons, fields and keys all send these."""

import re
from typing import Any

from defilade.formats.numbers import with_point
from defilade.page.app import App, Command
from defilade.page.commands import (
    editing,
    exporting,
    keys,
    library,
    opening,
    playing,
    pointing,
    program,
    settings,
    viewing,
)
from defilade.scene.errors import SceneError

_MODULES = (
    editing,
    keys,
    opening,
    playing,
    pointing,
    program,
    exporting,
    library,
    settings,
    viewing,
)
_COMMANDS = {name: command for module in _MODULES for name, command in module.COMMANDS.items()}


def run(app: App, command: Command) -> Any:
    name, *arguments = command
    if name == "field":
        return _entered(app, *arguments)
    if name == "key":
        bound = keys.command_for(app, arguments[0])
        if bound:
            run(app, bound)
        return bound is not None
    return _COMMANDS[name](app, *arguments)


def _entered(app: App, label: str, numeric: bool, *command: Any) -> Any:
    """A field's value. A complaint names the field by its label, not by its key in the file."""
    *head, value = command
    if numeric:
        unit = label.rpartition(", ")[2]
        value = with_point(
            re.sub(rf"(?<=\d)\s*({re.escape(unit)}|\N{{DEGREE SIGN}})\s*$", "", value)
        )
    try:
        return run(app, [*head, value])
    except SceneError as error:
        cause = re.sub(r"^[\w.\[\]-]+: ", "", str(error))
        raise SceneError(f"{label}: {cause}") from None
