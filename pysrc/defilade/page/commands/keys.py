"""The keyboard's cursor, which does whatever a pointer can."""

from defilade.editor import snapping
from defilade.editor.gesture import Pointer
from defilade.editor.moving import Shift
from defilade.editor.rails import with_rails_refitted
from defilade.editor.rights import Right
from defilade.geometry.plane import Point
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Handler, needing
from defilade.page.commands.pointing import lift, tell_of_blocked_doors
from defilade.scene.model import Token, points_of


def settle_cursor(app: App) -> None:
    """Put it where the tool in hand works from."""
    if app.layout.cursor:
        app.layout.cursor = _snapped(app, app.layout.cursor)


def _escape(app: App) -> None:
    viewer = app.viewer
    if app.layout.choosing:
        app.layout.choosing = None
    elif app.hand.dragging or app.hand.tool.busy:
        app.hand.cancel()
    elif app.hand.tool.name != "select":
        app.hand.take()
    else:
        viewer.select([])
        app.layout.cursor, app.layout.expanded = None, False


def _arrow(app: App, dx: int, dy: int, fine: bool) -> None:
    viewer = app.viewer
    step = 0.5 if fine else 1.0
    if app.hand.tool.name == "select" and viewer.selection and app.layout.cursor is None:
        _nudge(app, dx * step, dy * step)
        return
    x, y = app.layout.cursor or _cursor(app)
    app.layout.cursor = (x + dx * step, y + dy * step) if app.layout.cursor else (x, y)
    app.hand.move(_pointer(app))
    app.host.ask("reveal", app.layout.cursor)


def _nudge(app: App, dx: float, dy: float) -> None:
    viewer, scene = app.viewer, app.viewer.scene
    if not (things := [thing for thing in viewer.chosen if viewer.may_move(thing)]):
        return
    x, y = points_of(things[0])[0]
    if isinstance(things[0], Token) and scene.grid.type.startswith("hex"):
        # Straight up may be between two hexes. The lean is undone on the way back down.
        to = snapping.cell_center(
            scene.grid, (x + dx * 1.1 + dy / 9, y + dy * 1.1 + dx / 9), 1, viewer.snapping
        )
        dx, dy = to[0] - x, to[1] - y
    moved = Shift(viewer.world, things).by(dx, dy)
    viewer.commit(with_rails_refitted(viewer.world, moved), gait="step")
    tell_of_blocked_doors(app, scene)
    app.host.ask("reveal", (x + dx, y + dy))


def _press(app: App, shift: bool) -> None:
    pointer = _pointer(app)._replace(shift=shift)
    if not app.hand.dragging:
        app.hand.down(pointer)
    lift(app, pointer)


def _hold(app: App) -> None:
    """The first press takes hold, and the second lets go."""
    pointer = _pointer(app)
    if app.hand.dragging:
        lift(app, pointer)
    elif app.hand.down(pointer):
        app.hand.move(pointer)
    else:
        app.hand.release()


def _pointer(app: App) -> Pointer:
    app.layout.cursor = app.layout.cursor or _cursor(app)
    return Pointer(app.layout.cursor, min(app.layout.pixel, 0.02))


def _cursor(app: App) -> Point:
    return _snapped(app, app.layout.middle)


def _snapped(app: App, point: Point) -> Point:
    """A corner and the cell below and right of it give each other back."""
    grid, (x, y) = app.viewer.scene.grid, point
    x, y = snapping.cell_center(grid, (x + 0.01, y + 0.01))
    return snapping.grid_corner(grid, (x - 0.5, y - 0.5)) if app.hand.tool.on_corners else (x, y)


COMMANDS: Commands = {
    "escape": Handler(Right.LOOK, _escape),
    **needing(Right.PLAY, {"arrow": _arrow, "press": _press, "hold": _hold}),
}
