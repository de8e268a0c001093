"""The tools."""

from functools import cache

from defilade.editor.gesture import Tool
from defilade.editor.hand import PLAYERS_TOOLS
from defilade.editor.viewer import Viewer
from defilade.page.fields import worded
from defilade.page.panels.widgets import button
from defilade.page.shortcuts import TOOL_KEYS
from defilade.render.markup import Markup, joined

_TOOLS = (
    "select",
    "token",
    "wall",
    "door",
    "window",
    "low-wall",
    "smoke",
    "more",
    "erase",
    "ruler",
)
# A phone has no room for these while turns run. They are under More too.
_FOR_BUILDING = ("wall", "door", "window", "low-wall", "smoke")


def toolbar(viewer: Viewer, tool: Tool) -> Markup:
    can_undo = viewer.can_undo or tool.can_take_back
    return _toolbar(tool.name, viewer.is_gm, can_undo, viewer.can_redo)


@cache
def _toolbar(current: str, is_gm: bool, can_undo: bool, can_redo: bool) -> Markup:
    keys = {name: key.upper() for key, name in TOOL_KEYS.items()}
    tools = [
        button("More", ["dialog", "palette"], name, current not in _TOOLS, aria_haspopup="dialog")
        if name == "more"
        else button(
            worded(name),
            ["tool", name],
            name,
            name == current,
            aria_keyshortcuts=keys[name],
            cls="builds" if name in _FOR_BUILDING else None,
        )
        for name in _TOOLS
        if is_gm or name in (*PLAYERS_TOOLS, "more")
    ]
    history = [
        button("Undo", ["undo"], "undo", disabled=not can_undo),
        button("Redo", ["redo"], "redo", disabled=not can_redo),
    ]
    return joined([tools, history])
