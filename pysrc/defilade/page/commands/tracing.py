"""From a bare picture to walls: the drafts, and the gaps in any walls."""

from typing import Literal

from defilade.editor.rights import Right
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import Mode, TraceTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.tracer import placing

# The width of a pixel on screen, in squares.
_FARTHEST = 1 / 24


def _trace_mode(app: App, mode: Mode) -> None:
    if isinstance(tool := app.hand.tool, TraceTool):
        tool.switch(mode)


def _pick_draft(app: App, name: str) -> None:
    app.tracing.picked = name


def _accept_draft(app: App) -> None:
    viewer, draft = app.viewer, app.tracing.chosen
    is_tracing = isinstance(app.hand.tool, TraceTool)
    if not (is_tracing and draft and draft.segments and app.tracing.done):
        return
    viewer.commit(
        placing.with_draft(viewer.scene, draft, viewer.storey, viewer.world.fresh_ids("w"))
    )
    _find_gaps(app)


def _find_gaps(app: App) -> None:
    app.hand.take("gaps")
    app.layout.expanded = False


def _close_gap(app: App, kind: Literal["wall", "door", "opening"], every: bool = False) -> None:
    if isinstance(tool := app.hand.tool, GapsTool):
        tool.close(kind, every)
        _show_gap(app, tool)


def _next_gap(app: App) -> None:
    if isinstance(tool := app.hand.tool, GapsTool):
        tool.skip()
        _show_gap(app, tool)


def _show_gap(app: App, tool: GapsTool) -> None:
    """The zoom stays as it is, if that is close enough."""
    if tool.current and app.layout.pixel <= _FARTHEST:
        app.host.ask("reveal", *tool.current)
    else:
        app.tracing.frame_gap(tool)


COMMANDS: Commands = needing(
    Right.EDIT,
    {
        "trace-mode": _trace_mode,
        "pick-draft": _pick_draft,
        "accept-draft": _accept_draft,
        "find-gaps": _find_gaps,
        "close-gap": _close_gap,
        "next-gap": _next_gap,
    },
)
