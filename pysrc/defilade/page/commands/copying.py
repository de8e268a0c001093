"""Copy, paste and duplicate."""

from defilade.editor import pasting, picking
from defilade.editor.belonging import tied
from defilade.editor.fittings import shared_gaps
from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene

# Put on the system's clipboard, so that a paste is of whatever was copied last.
COPIED = "(things copied in Defilade)"


def paste(app: App) -> None:
    """Beside where they were, or in the middle of the screen if that place is out of view."""
    if clip := app.clipboard:
        if app.scenes:
            clip = app.scenes.library.without_lost_pictures(clip)
        at = None if app.layout.shows(pasting.center_of(clip)) else app.layout.middle
        app.hand.take()
        app.clipboard = pasting.following(clip, pasting.paste(app.viewer, clip, at))
        app.layout.dialog, app.layout.expanded = None, False
        _reveal(app)


def _copy(app: App) -> None:
    if app.viewer.chosen:
        app.clipboard = _clipping(app)
        app.host.ask("copy", COPIED, "Copied. Paste is under Add.")


def _duplicate(app: App) -> None:
    if app.viewer.chosen:
        pasting.paste(app.viewer, _clipping(app))
        _reveal(app)


def _clipping(app: App) -> Scene:
    """The selection and its parts. A room gets a copy of the door that it shares."""
    world = app.viewer.world
    things = {thing.id: thing for thing in tied(world, app.viewer.chosen)}
    for gap in shared_gaps(world, list(things.values())):
        wall = next(things[one.id] for one, _ in gap.walls if one.id in things)
        assert isinstance(wall, Obstacle)
        things |= {door.id: edits.revise(door, part_of=wall.part_of) for door in gap.fittings}
    return pasting.clipping(world.scene, things.values())


def _reveal(app: App) -> None:
    app.host.ask("reveal", picking.points_of(app.viewer.chosen[0])[0])


COMMANDS: Commands = {
    **needing(Right.PLAY, {"duplicate": _duplicate}),
    **needing(Right.EDIT, {"copy-things": _copy, "paste": paste}),
}
