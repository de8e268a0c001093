"""Tools, undo, and changes to the things that are selected."""

from collections.abc import Sequence
from typing import Any

from defilade.editor import picking, reshaping, toolbox
from defilade.editor.tools.align import AlignTool
from defilade.editor.tools.draw import DrawTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands
from defilade.page.commands.viewing import fit
from defilade.page.fields import blank_to_none
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Area, Obstacle, Thing
from defilade.world.terrain import body_of

# Put on the system's clipboard, so that a paste is of whatever was copied last.
COPIED = "(things copied in Defilade)"


def _tool(app: App, name: str) -> None:
    toolbox.take(app.editor, name)
    app.dialog, app.expanded = None, False


def _shape(app: App, shape: str) -> None:
    if isinstance(tool := app.editor.tool, DrawTool) and shape in tool.shapes:
        app.editor.cancel()
        tool.shape = shape


def _snapping(app: App) -> None:
    app.editor.snapping = not app.editor.snapping


def _travel(app: App, back: bool) -> None:
    editor, home = app.editor, app.editor.document.now.home
    (editor.undo if back else editor.redo)()
    app.log = ()
    if editor.document.now.home is not home:
        app.dismiss("report")
        fit(app)


def _changeable(app: App) -> list[Thing]:
    editor = app.editor
    things = editor.chosen_as_stored
    return [thing for thing in things if isinstance(thing, Area)] if editor.locked else things


def _delete(app: App) -> None:
    if things := _changeable(app):
        app.editor.commit(edits.remove(app.editor.scene, *things))
        app.tab = "shot"


def _duplicate(app: App, things: Sequence[Thing] | None = None) -> list[Thing]:
    editor = app.editor
    if made := reshaping.copies(editor.scene, _changeable(app) if things is None else things):
        editor.commit(reshaping.added(editor.scene, *made))
        editor.select(thing.id for thing in made)
        app.effect("reveal", *picking.points_of(made[0])[0])
    return made


def _copy(app: App) -> None:
    if things := _changeable(app):
        app.clipboard = things
        app.effect("copy", COPIED, "Copied.")


def paste(app: App) -> None:
    """Each paste lands a square on from the last. An area may have lost its maker since."""
    if not app.editor.locked:
        tokens = {token.id for token in app.editor.scene.tokens}
        things = [
            edits.revise(t, source=None) if isinstance(t, Area) and t.source not in tokens else t
            for t in app.clipboard
        ]
        app.clipboard = _duplicate(app, things)


def _select_joined(app: App) -> None:
    for thing in app.editor.chosen[:1]:
        if isinstance(thing, Obstacle):
            app.editor.select(picking.joined_to(app.editor.scene, thing))


def _select_all(app: App) -> None:
    if not app.editor.locked:
        toolbox.take(app.editor, "select")
        app.editor.select(thing.id for thing in edits.things(app.editor.scene))
        app.tab = "edit"


def _set(app: App, thing_id: str, name: str, value: Any) -> None:
    """A dot in the name leads into a part, as in `senses.darkvision`."""
    editor = app.editor
    thing = picking.thing_with(editor.scene, thing_id)
    if thing is None:
        return
    name, _, inner = name.partition(".")
    value = blank_to_none(value)
    if inner:
        part = {**_part(app, thing, name), inner: value}
        gone = part["width"] is None if name == "opening" else not any(part.values())
        value = None if gone else part
    editor.commit(edits.put(editor.scene, edits.revise(thing, **{name: value})))


def _part(app: App, thing: Thing, name: str) -> dict[str, Any]:
    if old := getattr(thing, name):
        given: dict[str, Any] = old.model_dump(exclude_unset=True)
        return given
    if not isinstance(thing, Obstacle):
        return {}
    grid = app.editor.scene.grid
    if hole := (body := body_of(thing, grid)).hole:
        bottom, top = ((z - body.bottom) / grid.feet_per_unit for z in (hole.bottom, hole.top))
        return {"width": hole.width * grid.distance, "bottom": bottom, "top": top}
    return {"width": grid.distance / 2}


def _align(app: App, squares: str) -> None:
    if isinstance(tool := app.editor.tool, AlignTool):
        try:
            count = float(squares)
        except ValueError:
            raise SceneError("Type the number of squares between the two marks.") from None
        tool.align(count)
        fit(app)


def _close_leaks(app: App) -> None:
    from defilade.studies.leaks import close_leaks

    if app.studies.mode == "leaks" and not app.editor.locked:
        app.editor.commit(close_leaks(app.editor.scene, app.studies.results))


COMMANDS: Commands = {
    "tool": _tool,
    "shape": _shape,
    "snapping": _snapping,
    "finish": lambda app: app.editor.cancel(),
    "undo": lambda app: _travel(app, back=True),
    "redo": lambda app: _travel(app, back=False),
    "delete": _delete,
    "duplicate": lambda app: bool(_duplicate(app)),
    "copy-things": _copy,
    "select-joined": _select_joined,
    "select": lambda app, thing_id: app.editor.select([thing_id]),
    "select-all": _select_all,
    "set": _set,
    "align": _align,
    "close-leaks": _close_leaks,
}
