"""From a bare picture to walls: the drafts, and their gaps."""

from typing import Literal

from defilade.editor.rights import Right
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import Mode, TraceTool
from defilade.formats.imported import counted
from defilade.geometry.plane import bounds
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.viewing import fit
from defilade.tracer import placing

# The width of a pixel on screen, and a margin, both in squares.
_FARTHEST, _ROUND_A_GAP = 1 / 24, 5


def _trace_mode(app: App, mode: Mode) -> None:
    if isinstance(tool := app.hand.tool, TraceTool):
        tool.switch(mode)


def _pick_draft(app: App, name: str) -> None:
    app.tracing.picked = name


def _accept_draft(app: App) -> None:
    viewer, draft = app.viewer, app.tracing.chosen
    if not (draft and draft.segments and app.tracing.done):
        return
    viewer.commit(
        placing.with_draft(viewer.scene, draft, viewer.storey, viewer.world.fresh_ids("w"))
    )
    app.hand.use(tool := GapsTool(viewer))
    if tool.gaps or tool.loose:
        _show_gap(app)
    else:
        app.hand.take()
        doors = f" and {counted(len(draft.doors), 'door~')}" * bool(draft.doors)
        app.notices.tell(f"Added the walls{doors}, with no gaps. Check them against the art.")


def _close_gap(app: App, kind: Literal["wall", "door", "opening"], every: bool = False) -> None:
    if isinstance(tool := app.hand.tool, GapsTool):
        tool.close(kind, every)
        _show_gap(app)


def _find_gaps(app: App) -> None:
    app.hand.take("gaps")
    app.layout.expanded = False
    _show_gap(app)


def _show_gap(app: App) -> None:
    """Close enough to tell a door from a wall in the art."""
    if not (isinstance(tool := app.hand.tool, GapsTool) and tool.current):
        fit(app)
    elif app.layout.pixel > _FARTHEST:
        fit(app, list(bounds(tool.current, _ROUND_A_GAP)))
    else:
        app.host.ask("reveal", *tool.current)


COMMANDS: Commands = needing(
    Right.EDIT,
    {
        "trace-mode": _trace_mode,
        "pick-draft": _pick_draft,
        "accept-draft": _accept_draft,
        "find-gaps": _find_gaps,
        "close-gap": _close_gap,
    },
)
