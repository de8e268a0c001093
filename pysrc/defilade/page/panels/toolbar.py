"""The tools, and above them a line about the one in hand."""

from functools import cache

from defilade.editor.gesture import Tool
from defilade.editor.hand import PLAYERS_TOOLS
from defilade.editor.tools.align import AlignTool
from defilade.editor.tools.draw import DrawTool, label_of
from defilade.editor.viewer import Viewer
from defilade.page.fields import FormField, worded
from defilade.page.panels.widgets import button, control, icon_button
from defilade.page.shortcuts import TOOL_KEYS
from defilade.render.markup import NOTHING, Content, Markup, joined, tag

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
_NAMES = {"marquee": "Select several", "align": "Align picture", "spot": ""}


def toolbar(viewer: Viewer, tool: Tool) -> Markup:
    return _toolbar(tool.name, viewer.is_gm, viewer.can_undo, viewer.can_redo)


def hint(viewer: Viewer, tool: Tool) -> Markup:
    if viewer.team and not tool.hint:
        words = tag("p", tag("b", "Player view: ", viewer.team))
        return tag("div", words, button("Back to GM view", ["gm-view"]), cls="island")
    if not tool.hint:
        return NOTHING
    parts: list[Content] = [
        tag("p", tag("b", _NAMES.get(tool.name, label_of(tool.name))), " ", tool.hint)
    ]
    if isinstance(tool, DrawTool) and len(tool.shapes) > 1 and not tool.busy:
        parts += [icon_button(worded(s), ["shape", s], s, s == tool.shape) for s in tool.shapes]
    if isinstance(tool, AlignTool) and len(tool.marks) == 2:
        entry = FormField("squares", "", "number", placeholder="squares")
        parts.append(control(entry, None, ["align"], aria_label="Squares between the marks"))
    if tool.busy:
        parts.append(button("Start over" if tool.name == "align" else "Done", ["finish"]))
    elif tool.name not in ("erase", "marquee", "align", "spot"):
        parts.append(icon_button("Snapping", ["snapping"], "snap", viewer.snapping))
    return tag("div", parts, cls="island")


@cache
def _toolbar(current: str, is_gm: bool, can_undo: bool, can_redo: bool) -> Markup:
    keys = {name: key.upper() for key, name in TOOL_KEYS.items()}
    tools = [
        button("More", ["dialog", "palette"], name, current not in _TOOLS, aria_haspopup="dialog")
        if name == "more"
        else button(
            worded(name), ["tool", name], name, name == current, aria_keyshortcuts=keys[name]
        )
        for name in _TOOLS
        if is_gm or name in (*PLAYERS_TOOLS, "more")
    ]
    history = [
        button("Undo", ["undo"], "undo", disabled=not can_undo),
        button("Redo", ["redo"], "redo", disabled=not can_redo),
    ]
    return joined([tools, history])
