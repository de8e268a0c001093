"""Putting a ready-made thing or creature on the map."""

from defilade.editor.adding import add_creature, add_thing
from defilade.editor.rights import Right
from defilade.geometry.kernel import boxes_meet
from defilade.geometry.plane import Box, bounds
from defilade.page.app import App
from defilade.page.commands.editing import take_tool
from defilade.page.commands.handler import Commands, needing
from defilade.page.state.recent import remember
from defilade.scene.creatures import CREATURES
from defilade.scene.errors import SceneError
from defilade.scene.everyday import EVERYDAY
from defilade.scene.model import Outlined, Token

# With fewer pixels to a square, what lands is too small to hit, and the camera closes in on it.
_LEAST_PIXELS = 20
# In squares.
_ROOM_ROUND_IT = 4


def _add(app: App, name: str) -> None:
    """`name` is the look of an everyday thing, such as "cart", or else a creature's name."""
    viewer, name = app.viewer, " ".join(name.split())
    if not name:
        raise SceneError("Say what to add.")
    take_tool(app, "select")
    # An import's report would lie over the new arrival.
    app.notices.dismiss("report")
    new = (add_thing if name in EVERYDAY else add_creature)(viewer, name, app.layout.stage)
    if name in EVERYDAY or name in CREATURES:
        remember(app.host, name)
    box, target = _box(new), viewer.world.find(viewer.target)
    boxes = [box]
    if isinstance(target, Token) and boxes_meet(bounds([box[:2], box[2:]], 1), _box(target)):
        # It is part of the shot, so all of that must show.
        source = viewer.world.find(viewer.source)
        boxes += [_box(party) for party in (source, target) if isinstance(party, Token)]
    corners = [corner for box in boxes for corner in (box[:2], box[2:])]
    if app.layout.pixel > 1 / _LEAST_PIXELS:
        app.host.ask("fit", [bounds(corners, _ROOM_ROUND_IT)])
    else:
        app.host.ask("reveal", *corners)


def _box(thing: Token | Outlined) -> Box:
    if isinstance(thing, Token):
        return bounds([(thing.x, thing.y)], thing.size / 2)
    return bounds(thing.points)


COMMANDS: Commands = needing(Right.EDIT, {"add": _add})
