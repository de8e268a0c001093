"""Lining a picture up with the scene's grid: from its pixels, by a factor, or from two marks."""

from collections.abc import Sequence

from defilade.editor.rights import Right
from defilade.editor.tools.align import AlignTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.viewing import fit
from defilade.page.panels.tool_options import RESCALINGS
from defilade.page.state.notices import Actions
from defilade.page.state.picture_work import Steps
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Picture
from defilade.scene.storeys import picture_on, with_picture
from defilade.tracer import placing
from defilade.tracer.grid import find_grid, reduced_size
from defilade.tracer.kernel import ImageChannel

# Beside a count of squares, the signs alone could be read the other way round.
_RESCALING_TIP = (
    "\N{MULTIPLICATION SIGN}2 makes the squares larger, and \N{DIVISION SIGN}2 smaller."
)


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
        found = yield from find_grid(ImageChannel(*small, bytearray(gray)), *size, named)
        is_same = app.document.now.opening is opening and viewer.is_gm
        if not (is_same and picture_on(viewer.scene, storey) == picture):
            return
        lines = ["No grid shows in this picture.", *told[-1:], _size_of(picture)]
        if found:
            placed = placing.on_grid(picture, size, found, viewer.scene.grid)
            lines = [found.told(*size), _RESCALING_TIP]
            if placed != picture:
                viewer.commit(with_picture(viewer.scene, storey, placed))
                lines += _left_behind(app, storey)
                fit(app)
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
    """A square takes in `factor` times as much picture.

    The scene's origin, where a found grid starts, stays put, so the reverse brings it all back.
    """
    viewer, picture = app.viewer, _picture(app)
    if not 0.1 <= factor <= 10:
        raise SceneError("A picture is rescaled by 0.1 to 10 at a time.")
    app.hand.cancel()
    starts = zip((picture.x, picture.y), viewer.scene.grid.shift, strict=True)
    x, y = (round(shift + (at - shift) / factor, 10) for at, shift in starts)
    width, height = picture.width / factor, picture.height / factor
    placed = edits.revise(picture, x=x, y=y, width=width, height=height)
    viewer.commit(with_picture(viewer.scene, viewer.storey, placed))
    left = _left_behind(app, viewer.storey)
    if report := app.notices.shown.get("report"):
        app.notices.tell(
            _size_of(placed), _RESCALING_TIP, *left, key="report", actions=report.actions
        )
    else:
        app.notices.tell(_size_of(placed), *left)
    fit(app)


def _align(app: App, squares: str) -> None:
    if isinstance(tool := app.hand.tool, AlignTool):
        try:
            count = float(squares)
        except ValueError:
            raise SceneError("Type the number of squares between the two marks.") from None
        tool.align(count)
        app.hand.take()
        app.notices.dismiss("report")
        if left := _left_behind(app, app.viewer.storey):
            app.notices.tell(_size_of(_picture(app)), *left)
        fit(app)


def _left_behind(app: App, storey: str | None) -> list[str]:
    has_walls = any(one.storey == storey for one in app.viewer.scene.obstacles)
    return ["Its walls stay where they were."] * has_walls


COMMANDS: Commands = {
    # The browser's answer may come after the GM has turned the screen to the players.
    **needing(Right.LOOK, {"pixels": _pixels}),
    **needing(
        Right.EDIT,
        {"find-grid": _find_grid, "rescale-picture": _rescale_picture, "align": _align},
    ),
}
