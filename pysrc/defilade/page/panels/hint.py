"""The line above the tools: about the one in hand, or else the selected token's own buttons."""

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
from defilade.page.panels.token_bar import token_bar
from defilade.page.panels.unconfirmed import question
from defilade.page.panels.widgets import button, control, icon_button, shown
from defilade.page.state.notices import Actions
from defilade.render.markup import Content, Markup, joined, shortened, tag
from defilade.scene.model import teams

RESCALINGS: Actions = (
    ("\N{MULTIPLICATION SIGN}2", ["rescale-picture", 2]),
    ("\N{DIVISION SIGN}2", ["rescale-picture", 0.5]),
)
_NAMES = {
    "explored": "Explored ground",
    "marquee": "Select several",
    "align": "Align picture",
    "spot": "",
    "party": "",
}


def hint(app: App) -> Markup:
    """The question about a move takes the place of the token's buttons."""
    asked = question(app.viewer)
    return joined([asked, (not asked or bool(app.hand.tool.hint)) and _bars(app)])


def _bars(app: App) -> Markup:
    viewer, tool = app.viewer, app.hand.tool
    if isinstance(tool, TraceTool | GapsTool):
        # Imported here, so that the page starts without the tracer.
        from defilade.page.panels.tracing import gaps_bar, trace_bar

        return trace_bar(app, tool) if isinstance(tool, TraceTool) else gaps_bar(tool)
    if tool.hint:
        about = tag("div", _about(app, tool), cls="island")
        more = isinstance(tool, ExploredTool) and _explored(app, tool)
        more = more or (isinstance(tool, AlignTool) and not tool.busy and _rescalings(app))
        return joined([isinstance(tool, TokenTool) and _parties(app), more, about])
    if app.layout.step is not None:
        # Imported here, so that the editor starts without it.
        from defilade.page.panels.steps import pager

        return pager(app)
    if app.is_read:
        return joined(viewer.guest and [app.layout.touched and token_bar(viewer), _for_guests(app)])
    words = viewer.team and tag("p", tag("b", "Player view: ", viewer.team))
    leave = words and tag("div", words, button("Back to GM view", ["gm-view"]), cls="island")
    in_play = app.layout.touched or bool(viewer.acting)
    return joined([in_play and token_bar(viewer), leave])


def _for_guests(app: App) -> Markup:
    return tag(
        "div",
        button("Where do I go?", ["where-to-go"], "stand", app.studies.mode == "stands"),
        bool(app.viewer.scene.steps)
        and icon_button("Page through its steps", ["page-to", 0], "steps"),
        button("Make my own copy", ["own-copy"], "duplicate", cls="bare"),
        cls="island",
        id="guest",
    )


def _rescalings(app: App) -> Markup:
    finder = app.viewer.scene.grid.type == "square" and button(
        "Find the grid", ["find-grid"], "grid"
    )
    done = button("Done", ["tool", "select"], cls="bare")
    return tag(
        "div", finder, (button(*one) for one in RESCALINGS), done, cls="island", id="rescale"
    )


def _explored(app: App, tool: ExploredTool) -> Content:
    choices = [(name, shortened(name, 20)) for name in teams(app.viewer.scene)]
    entry = FormField("team", "", "choice", choices)
    return tool.team and tag(
        "div",
        control(entry, tool.team, ["explored-for"], aria_label="Whose explored ground"),
        button("Reveal", ["reveals", True], pressed=tool.reveals),
        button("Cover", ["reveals", False], pressed=not tool.reveals),
        button("Reset", ["reset-explored", tool.team], cls="bare"),
        cls="island",
        id="explored",
    )


def _about(app: App, tool: Tool) -> Content:
    parts: list[Content] = [
        tag("p", tag("b", _NAMES.get(tool.name, label_of(tool.name))), " ", tool.hint)
    ]
    if isinstance(tool, DrawTool) and len(tool.shapes) > 1 and not tool.busy:
        parts += [icon_button(worded(s), ["shape", s], s, s == tool.shape) for s in tool.shapes]
    if isinstance(tool, SurfaceTool) and tool.asks:
        name = f"{tool.asks}, {(units := app.viewer.scene.grid.units)}"
        entry = FormField("height", "", "number", placeholder=shown(tool.usual), unit=units)
        typed = control(entry, tool.height, ["tool-height"], aria_label=name)
        parts.append(tag("label", tag("small", name), typed, cls="stacked"))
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
    elif tool.name in ("marquee", "party", "explored"):
        parts.append(button("Done", ["tool", "select"]))
    elif tool.name not in ("erase", "align", "spot", "label", "arrow"):
        parts.append(icon_button("Snapping", ["snapping"], "snap", app.viewer.snapping))
    return parts


def _parties(app: App) -> Content:
    parties = [party for party in app.scenes.parties if party.scene] if app.scenes else []
    chips = [button(tag("bdi", party.name), ["place-party", party.key]) for party in parties]
    everyone = button("Roster", ["dialog", "roster"], "party", cls="bare")
    return bool(chips) and tag("div", everyone, tag("div", chips), cls="island", id="parties")
