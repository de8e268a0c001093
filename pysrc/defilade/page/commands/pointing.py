"""Presses on the map, in its own coordinates."""

from defilade.editor.gesture import Pointer
from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.scene import limits
from defilade.scene.model import Area, Token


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
    app: App, x: float, y: float, pixel: float = 0.02, touch: bool = False, shift: bool = False
) -> None:
    lift(app, _pointer(x, y, pixel, touch, shift))


def _release(app: App) -> None:
    app.hand.release()


def lift(app: App, pointer: Pointer) -> None:
    """End a press, and turn the panel to what it chose."""
    viewer = app.viewer
    selection, shot = viewer.selection, (viewer.source, viewer.target)
    app.hand.up(pointer)
    if shot != (viewer.source, viewer.target):
        app.card.log = ()
    actors = all(isinstance(thing, Token | Area) for thing in viewer.chosen)
    if viewer.selection != selection and not app.host.embedded:
        if not actors or len(viewer.selection) > 1:
            # A door is mostly tapped to open it, and then the shot is what matters.
            opened = any(getattr(thing, "kind", "") == "door" for thing in viewer.chosen[:1])
            app.layout.tab = app.layout.tab if opened and len(viewer.selection) == 1 else "edit"
        elif app.layout.tab == "edit" and not set(selection) <= {*shot}:
            app.layout.tab = "shot"


COMMANDS: Commands = needing(
    Right.PLAY, {"down": _down, "move": _move, "hover": _move, "up": _up, "release": _release}
)
