"""Presses on the map, in its own coordinates."""

from math import dist

from defilade.editor import fittings, picking, snapping
from defilade.editor.gesture import Pointer
from defilade.editor.rights import Right
from defilade.editor.tools.select import SelectTool
from defilade.geometry.plane import Point
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.pings import point
from defilade.scene import edits, limits
from defilade.scene.changes import Change
from defilade.scene.everyday import noun_for
from defilade.scene.model import Obstacle, Scene, Token
from defilade.scene.storeys import on_storey
from defilade.scene.unconfirmed import all_confirmed, put_back


def _pointer(x: float, y: float, pixel: float, touch: bool, shift: bool) -> Pointer:
    far = limits.COORDINATE - 100
    return Pointer((min(far, max(-far, x)), min(far, max(-far, y))), pixel, touch, shift)


def _down(
    app: App, x: float, y: float, pixel: float = 0.02, touch: bool = False, shift: bool = False
) -> bool:
    app.layout.cursor = None
    return app.hand.down(_pointer(x, y, pixel, touch, shift))


def _move(
    app: App, x: float, y: float, pixel: float = 0.02, touch: bool = False, shift: bool = False
) -> None:
    app.hand.move(_pointer(x, y, pixel, touch, shift))


def _up(
    app: App,
    x: float,
    y: float,
    pixel: float = 0.02,
    touch: bool = False,
    shift: bool = False,
    long: bool = False,
) -> None:
    lift(app, _pointer(x, y, pixel, touch, shift)._replace(long=long))


def _release(app: App) -> None:
    app.hand.release()


def lift(app: App, pointer: Pointer) -> None:
    """End a press, and say what came of it."""
    viewer, tool, layout = app.viewer, app.hand.tool, app.layout
    before, dragged = viewer.scene, app.hand.dragging
    if not app.hand.is_pressed:
        # It became a pan, or was given up.
        return
    if not dragged and (app.hand.has_pinged or (pointer.long and point(app, pointer))):
        app.hand.release()
        return
    if stand := _stand_at(app, pointer):
        app.hand.release()
        stand_at(app, *stand)
        return
    # With the Edit tab open, a door is tapped to be edited.
    editing = pointer.long or layout.is_open("edit")
    app.hand.up(pointer._replace(long=editing))
    if tool.warning:
        app.notices.tell(tool.warning, key="moved", actions=tool.offers)
        tool.warning, tool.offers = "", ()
    elif dragged and isinstance(tool, SelectTool) and viewer.scene is not before:
        tell_of_blocked_doors(app, before)
    if tool.name == "label" and viewer.scene is not before:
        layout.open("edit")
        app.host.ask("type-in", "words")
    elif not viewer.selection:
        layout.close("edit")
    elif pointer.long and not dragged and tool.name == "select" and viewer.is_gm:
        layout.open("edit")


def tell_of_blocked_doors(app: App, before: Scene) -> None:
    """A move cuts no wall, so it may leave one across a door."""
    if before.obstacles is app.viewer.scene.obstacles:
        return
    moved = [t for t in Change.between(before, app.viewer.scene).new if isinstance(t, Obstacle)]
    if doors := fittings.blocked(app.viewer.world, moved):
        app.notices.tell(
            f"A wall now runs through a {noun_for(doors[0])}.",
            key="moved",
            actions=[("Cut it open", ["cut-through", [door.id for door in doors]])],
        )


def _cut_through(app: App, door_ids: list[str]) -> None:
    world = app.viewer.world
    for door in map(world.find, door_ids):
        if isinstance(door, Obstacle):
            world = world.at(fittings.cut_through(world.on(door.storey), door))
    app.viewer.commit(world.scene)


def stand_at(app: App, x: float, y: float) -> None:
    viewer = app.viewer
    mover = viewer.world.find(viewer.source)
    if isinstance(mover, Token) and viewer.may_move(mover):
        there = (stand for stand in app.stands if stand.center == (x, y))
        storey = next((stand.storey for stand in there), mover.storey)
        x, y = snapping.tidy((x, y))
        viewer.commit(edits.put(viewer.scene, on_storey(edits.revise(mover, x=x, y=y), storey)))
        viewer.select([mover.id])
        if app.studies.mode == "stands":
            app.studies.choose(None)
            app.layout.close("tactics")


def _stand_at(app: App, pointer: Pointer) -> Point | None:
    """The numbered square that is tapped, if any."""
    if app.hand.dragging or app.hand.tool.name != "select" or pointer.shift:
        return None
    near = (stand.center for stand in app.stands if dist(stand.center, pointer.at) < 0.5)
    return None if picking.token_at(app.viewer.world, Pointer(pointer.at)) else next(near, None)


def _confirm_moves(app: App) -> None:
    app.viewer.commit(all_confirmed(app.viewer.scene))


def _put_back(app: App) -> None:
    app.viewer.commit(put_back(app.viewer.scene))


COMMANDS: Commands = {
    **needing(
        Right.PLAY,
        {
            "down": _down,
            "move": _move,
            "hover": _move,
            "up": _up,
            "release": _release,
            "stand": stand_at,
        },
    ),
    **needing(
        Right.EDIT,
        {
            "confirm-moves": _confirm_moves,
            "put-back": _put_back,
            "cut-through": _cut_through,
        },
    ),
}
