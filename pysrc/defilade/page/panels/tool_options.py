"""The bar for the tool in hand: what to do with it, and its options."""

from defilade.editor.gesture import Tool
from defilade.editor.tools.align import AlignTool
from defilade.editor.tools.draw import DrawTool, label_of
from defilade.editor.tools.explored import ExploredTool
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.marking import MarkingTool
from defilade.editor.tools.surface import SurfaceTool
from defilade.editor.tools.token import TokenTool
from defilade.editor.tools.trace import TraceTool
from defilade.page.app import App
from defilade.page.fields import FormField, worded
from defilade.page.panels.selection_bar import selection_bar
from defilade.page.panels.welcome import welcome
from defilade.page.panels.widgets import button, control, icon_button, shown
from defilade.page.state.notices import Actions
from defilade.render.markup import Content, Markup, joined, shortened, tag
from defilade.scene.model import teams

RESCALINGS: Actions = (
    ("\N{MULTIPLICATION SIGN}2", ["rescale-picture", 2]),
    ("\N{DIVISION SIGN}2", ["rescale-picture", 0.5]),
)
_IN_WALLS = ("wall", "door", "window")
_NEVER_SNAP = ("token", "erase", "align", "spot", "label", "arrow", "marquee", "party", "explored")
_NAMES = {
    "explored": "Fog of war",
    "marquee": "Select several",
    "align": "Align picture",
    "spot": "",
    "party": "",
}


def tool_options(app: App) -> Markup:
    tool = app.hand.tool
    if isinstance(tool, TraceTool | GapsTool):
        # Imported here, so that the page starts without the tracer.
        from defilade.page.panels.tracing import gaps_bar, trace_bar

        return trace_bar(app, tool) if isinstance(tool, TraceTool) else gaps_bar(tool)
    more: Content = None
    if isinstance(tool, ExploredTool):
        more = _explored(app, tool)
    elif isinstance(tool, AlignTool) and not tool.busy:
        more = _rescalings(app)
    elif isinstance(tool, TokenTool):
        more = selection_bar(app) or [welcome(app), _parties(app)]
    elif tool.name == "marquee":
        more = selection_bar(app)
    return joined([tag("div", _about(app, tool), cls="island", id="tool-options"), more])


def _rescalings(app: App) -> Markup:
    finder = app.viewer.scene.grid.type == "square" and button(
        "Find the grid", ["find-grid"], "grid"
    )
    return tag("div", finder, (button(*one) for one in RESCALINGS), cls="island", id="rescale")


def _explored(app: App, tool: ExploredTool) -> Content:
    choices = [(name, shortened(name, 20)) for name in teams(app.viewer.scene)]
    entry = FormField("team", "", "choice", choices)
    return tool.team and tag(
        "div",
        control(entry, tool.team, ["explored-for"], aria_label="Whose fog of war"),
        button("Reveal", ["reveals", True], pressed=tool.reveals),
        button("Hide again", ["reveals", False], pressed=not tool.reveals),
        button("Reset", ["reset-explored", tool.team], cls="bare"),
        cls="island",
        id="explored",
    )


def _about(app: App, tool: Tool) -> Content:
    parts: list[Content] = [
        tag("p", tag("b", _NAMES.get(tool.name, label_of(tool.name))), " ", tool.hint)
    ]
    if tool.name in _IN_WALLS and not tool.busy:
        others = (name for name in _IN_WALLS if name not in ("wall", tool.name))
        parts += [button(worded(name), ["tool", name], name, cls="stacked") for name in others]
    if isinstance(tool, DrawTool) and len(tool.shapes) > 1 and not tool.busy:
        parts += [icon_button(worded(s), ["shape", s], s, s == tool.shape) for s in tool.shapes]
    if isinstance(tool, SurfaceTool) and tool.asks:
        name = f"{tool.asks}, {(units := app.viewer.scene.grid.units)}"
        entry = FormField("height", "", "number", placeholder=shown(tool.usual), unit=units)
        typed = control(entry, tool.height, ["tool-height"], aria_label=name)
        parts.append(tag("label", tag("small", name), typed))
    if isinstance(tool, AlignTool) and len(tool.marks) == 2:
        entry = FormField("squares", "", "number", placeholder="squares")
        parts.append(control(entry, None, ["align"], aria_label="Squares between the marks"))
        # Leaving the field sends the number, so this is left only to ask for one.
        parts.append(button("OK", ["align", ""], cls="primary"))
    if isinstance(tool, TokenTool):
        names = dict.fromkeys(filter(None, [*teams(app.viewer.scene), tool.team, "Blue", "Red"]))
        choices = [*((name, shortened(name, 20)) for name in {**names, "Green": 0}), ("", "None")]
        entry = FormField("team", "", "choice", choices)
        select = control(entry, tool.team, ["token-team"], aria_label="Team of new tokens")
        parts.append(tag("label", tag("small", "Team"), select))
    if isinstance(tool, MarkingTool):
        parts.append(button("Secret", ["tool-secret", not tool.secret], "hide", tool.secret))
    if tool.busy:
        parts.append(button("Start over" if tool.name == "align" else "Done", ["finish"]))
        return parts
    if tool.name not in _NEVER_SNAP:
        parts.append(icon_button("Snapping", ["snapping"], "snap", app.viewer.snapping))
    parts.append(button("Done", ["tool", "select"], cls="done"))
    return parts


def _parties(app: App) -> Content:
    parties = [party for party in app.scenes.parties if party.scene] if app.scenes else []
    chips = [button(tag("bdi", party.name), ["place-party", party.key]) for party in parties]
    everyone = button("Roster", ["dialog", "roster"], "party", cls="bare")
    return bool(chips) and tag("div", everyone, tag("div", chips), cls="island", id="parties")
