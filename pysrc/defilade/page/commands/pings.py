"""Pointing at the map, for every screen at a live table."""

from defilade.editor import picking
from defilade.editor.gesture import Pointer
from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.state.party import present_party
from defilade.page.state.pings import Ping
from defilade.players.exploring import remembered
from defilade.players.sight import on
from defilade.scene.model import Area, Thing, Token


def point(app: App, pointer: Pointer) -> bool:
    """Ping where a press has been held, and return whether that is all that the press is for."""
    viewer, device, table = app.viewer, app.device, app.table
    is_live = device.is_playing if device else table.scene_id == app.document.home.id
    if not is_live or app.hand.tool.name != "select" or app.hand.dragging:
        return False
    world = viewer.world
    thing = picking.thing_at(world, pointer, viewer.placements)
    thing = thing or picking.surface_at(world, pointer.at)
    if viewer.is_gm and thing:
        if not _is_known_to_the_party(app, thing, pointer):
            # She holds it to edit it, and a ping would give it away.
            return False
        viewer.select(part.id for part in picking.whole_of(viewer.scene, thing))
    x, y = pointer.at
    ping = Ping((round(x, 2), round(y, 2)), viewer.storey, device.name if device else None)
    app.pings.add(ping)
    app.pings.unsent.append(ping)
    return True


def show_ping(app: App, ping: Ping) -> None:
    """Someone else's. If it is out of view, a note leads to it."""
    viewer = app.viewer
    if ping.storey not in viewer.context.terrain.relief.levels:
        return
    app.pings.add(ping)
    if ping.storey != viewer.storey or not app.layout.shows(ping.at):
        show = ["show-ping", *ping.at, ping.storey, ping.name]
        app.notices.tell(f"{ping.name or 'The GM'} is pointing.", actions=[("Show", show)])


def _is_known_to_the_party(app: App, thing: Thing, pointer: Pointer) -> bool:
    viewer, party = app.viewer, present_party(app.viewer.scene)
    if party is None or thing.secret:
        return False
    copy = viewer.copier.copy(viewer.context, party)
    if isinstance(thing, Token | Area):
        return copy.context.world.find(thing.id) is not None
    (x, y), reach = pointer.at, pointer.reach
    known = on(remembered(copy.scene, party), viewer.storey)
    box = x - reach, y - reach, x + reach, y + reach
    return known.reaches(box)


def _held(app: App) -> None:
    if (pointer := app.hand.pressed_at) and not app.hand.has_pinged:
        app.hand.has_pinged = point(app, pointer)


def _show(app: App, x: float, y: float, storey: str | None, name: str | None) -> None:
    if storey in app.viewer.context.terrain.relief.levels:
        app.viewer.show_storey(storey)
        app.pings.add(Ping((x, y), storey, name))
        app.notices.dismiss("note")
        app.host.ask("reveal", (x, y))


def _expire(app: App, number: int) -> None:
    app.pings.shown.pop(number, None)


COMMANDS: Commands = needing(
    Right.LOOK, {"held": _held, "show-ping": _show, "expire-ping": _expire}
)
