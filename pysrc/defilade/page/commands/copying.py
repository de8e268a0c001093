"""Copy, paste and duplicate."""

from defilade.editor import pasting
from defilade.editor.parting import for_copying
from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.scene.model import Scene, points_of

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
    return pasting.clipping(app.viewer.scene, for_copying(app.viewer.world, app.viewer.chosen))


def _reveal(app: App) -> None:
    app.host.ask("reveal", points_of(app.viewer.chosen[0])[0])


COMMANDS: Commands = {
    **needing(Right.PLAY, {"duplicate": _duplicate}),
    **needing(Right.EDIT, {"copy-things": _copy, "paste": paste}),
}
