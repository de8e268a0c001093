"""The bar of tools. All the others are under Add."""

from functools import cache

from defilade.editor.gesture import Tool
from defilade.editor.viewer import Viewer
from defilade.page.fields import worded
from defilade.page.panels.widgets import button
from defilade.page.shortcuts import TOOL_KEYS
from defilade.render.markup import Markup, joined

_FOR_THE_GM = ("select", "token", "wall", "add", "erase")
_FOR_PLAYERS = ("select", "ruler", "add")


def toolbar(viewer: Viewer, tool: Tool) -> Markup:
    can_undo = viewer.can_undo or tool.can_take_back
    return _toolbar(tool.name, viewer.is_gm, can_undo, viewer.can_redo)


@cache
def _toolbar(current: str, is_gm: bool, can_undo: bool, can_redo: bool) -> Markup:
    keys = {name: key.upper() for key, name in TOOL_KEYS.items()}
    tools = [
        button("Add", ["dialog", "palette"], name, aria_haspopup="dialog")
        if name == "add"
        else button(
            worded(name),
            ["tool", name],
            name,
            name == current,
            id=f"tool-{name}",
            aria_keyshortcuts=keys[name],
        )
        for name in (_FOR_THE_GM if is_gm else _FOR_PLAYERS)
    ]
    history = [
        button("Undo", ["undo"], "undo", disabled=not can_undo),
        button("Redo", ["redo"], "redo", id="redo", disabled=not can_redo),
    ]
    return joined([tools, history])
