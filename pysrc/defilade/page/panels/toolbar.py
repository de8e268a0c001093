"""The tools, and above them a line about the one in hand."""

from defilade.editor.toolbox import UNLOCKED
from defilade.editor.tools.align import AlignTool
from defilade.editor.tools.draw import DrawTool, label_of
from defilade.page.app import App
from defilade.page.commands.keys import TOOL_KEYS
from defilade.page.fields import FormField, worded
from defilade.page.panels.widgets import button, control, icon_button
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


def toolbar(app: App) -> Markup:
    editor = app.editor
    if app.embedded:
        return NOTHING
    inputs = (
        editor.tool.name,
        editor.locked,
        editor.can_undo,
        editor.can_redo,
    )
    return app.kept("toolbar", inputs, _toolbar, *inputs)


def hint(app: App) -> Markup:
    editor, tool = app.editor, app.editor.tool
    if editor.team and not tool.hint:
        words = tag("p", tag("b", "Player view: ", editor.team))
        return tag("div", words, button("Back to GM view", ["view-as", ""]), cls="island")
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
        parts.append(icon_button("Snapping", ["snapping"], "snap", editor.snapping))
    return tag("div", parts, cls="island")


def _toolbar(current: str, locked: bool, can_undo: bool, can_redo: bool) -> Markup:
    keys = {name: key.upper() for key, name in TOOL_KEYS.items()}
    tools = [
        button("More", ["dialog", "palette"], name, current not in _TOOLS, aria_haspopup="dialog")
        if name == "more"
        else button(
            worded(name), ["tool", name], name, name == current, aria_keyshortcuts=keys[name]
        )
        for name in _TOOLS
        if not locked or name in (*UNLOCKED, "more")
    ]
    history = [
        button("Undo", ["undo"], "undo", disabled=not can_undo),
        button("Redo", ["redo"], "redo", disabled=not can_redo),
    ]
    return joined([tools, history])
