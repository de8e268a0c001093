"""From a bare picture to walls: its grid, the drafts, and their gaps."""

from collections.abc import Sequence
from typing import Literal

from defilade.editor.rights import Right
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import Mode, TraceTool
from defilade.formats.imported import counted
from defilade.geometry.kernel import Plane
from defilade.geometry.plane import bounds
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.viewing import fit
from defilade.page.panels.hint import RESCALINGS
from defilade.page.state.notices import Actions
from defilade.page.state.picture_work import Steps
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Picture
from defilade.scene.storeys import picture_on, with_picture
from defilade.tracer import placing
from defilade.tracer.grid import find_grid, reduced_size

# The width of a pixel on screen, and a margin, both in squares.
_FARTHEST, _ROUND_A_GAP = 1 / 24, 5


def search_for_grid(
    app: App, told: Sequence[str] = (), actions: Actions = (), is_named: bool = False
) -> None:
    """The report so far has `told` the guess last. Its `actions` are offered again."""
    viewer, picture, storey = app.viewer, _picture(app), app.viewer.storey
    opening, width = app.document.now.opening, picture.pixels or round(100 * picture.width)
    size = width, max(1, round(width * picture.height / picture.width))
    small = reduced_size(*size)
    offers = [*actions[:1], *RESCALINGS, *actions[1:]] * bool(actions)
    if told and (report := app.notices.shown.get("report")):
        # From the start, or the buttons would shift under a finger when the answer comes.
        app.notices.tell(*report.lines, key="report", actions=offers)

    def search(gray: bytes) -> Steps:
        named = width / picture.width if is_named else None
        found = yield from find_grid(Plane(*small, bytearray(gray)), *size, named)
        is_same = app.document.now.opening is opening and viewer.is_gm
        if not (is_same and picture_on(viewer.scene, storey) == picture):
            return
        lines = ["No grid shows in this picture.", *told[-1:], _size_of(picture)]
        if found:
            placed = placing.on_grid(picture, size, found, viewer.scene.grid)
            if placed != picture:
                viewer.commit(with_picture(viewer.scene, storey, placed))
                fit(app)
            lines = [found.told(*size)]
        # A report that was put away would come back over the ground that is being tapped.
        if not told or "report" in app.notices.shown:
            app.notices.tell(*told[:-1], *lines, key="report", actions=offers)

    if viewer.scene.grid.type == "square":
        app.tracing.grid_search.read(picture.hash, (0, 0, 1, 1), small, 1, search)


def _find_grid(app: App) -> None:
    app.hand.cancel()
    search_for_grid(app)


def _picture(app: App) -> Picture:
    picture = app.viewer.here.picture
    if picture is None or picture.hash not in app.viewer.scene.assets:
        raise SceneError("There is no picture here.")
    return picture


def _size_of(picture: Picture) -> str:
    return f"The picture is {picture.width:.3g} by {picture.height:.3g} squares."


def _pixels(app: App, data: bytes, ticket: int) -> None:
    for work in (app.tracing.grid_search, app.tracing.drafting):
        work.receive(ticket, data)


def _rescale_picture(app: App, factor: float) -> None:
    """A square takes in `factor` times as much picture. The grid's first corner stays put."""
    viewer, picture = app.viewer, _picture(app)
    if not 0.1 <= factor <= 10:
        raise SceneError("A picture is rescaled by 0.1 to 10 at a time.")
    app.hand.cancel()
    starts = zip((picture.x, picture.y), viewer.scene.grid.shift, strict=True)
    x, y = (at + (shift - at) % 1 * (1 - 1 / factor) for at, shift in starts)
    width, height = picture.width / factor, picture.height / factor
    placed = edits.revise(picture, x=x, y=y, width=width, height=height)
    viewer.commit(with_picture(viewer.scene, viewer.storey, placed))
    left = ["Its walls stay where they were."] * bool(viewer.here.obstacles)
    if report := app.notices.shown.get("report"):
        app.notices.tell(_size_of(placed), *left, key="report", actions=report.actions)
    else:
        app.notices.tell(_size_of(placed), *left)
    fit(app)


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


COMMANDS: Commands = {
    # The browser's answer may come after the GM has turned the screen to the players.
    **needing(Right.LOOK, {"pixels": _pixels}),
    **needing(
        Right.EDIT,
        {
            "find-grid": _find_grid,
            "rescale-picture": _rescale_picture,
            "trace-mode": _trace_mode,
            "pick-draft": _pick_draft,
            "accept-draft": _accept_draft,
            "find-gaps": _find_gaps,
            "close-gap": _close_gap,
        },
    ),
}
