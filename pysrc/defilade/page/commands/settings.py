"""The scene's own settings: its name, grid and light, and the rules as this table plays them."""

from operator import ne
from typing import Literal

from defilade.editor import placing
from defilade.editor.rights import Right
from defilade.editor.units import in_units
from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, needing
from defilade.page.fields import blank_to_none, entered
from defilade.render.ruling import distance_text
from defilade.scene import edits
from defilade.scene.model import Scene, points_of


def _scene(
    app: App, name: Literal["name", "notes", "ambient", "open_numbers"], value: Entered
) -> None:
    app.viewer.commit(edits.amend(app.viewer.scene, **{name: blank_to_none(value)}))


def _grid(app: App, name: Literal["type", "units", "distance"], value: str) -> None:
    scene = app.viewer.scene
    if name == "units":
        app.viewer.commit(in_units(scene, value))
    else:
        grid = edits.revise(scene.grid, **{name: blank_to_none(value)})
        if grid.type == scene.grid.type:
            app.viewer.commit(edits.amend(scene, grid=grid))
        else:
            _regrid(app, edits.amend(scene, grid=grid))


def _regrid(app: App, scene: Scene) -> None:
    """Tokens go to the new cells, and the GM is told what came of that."""
    viewer, before = app.viewer, app.card.verdict
    viewer.commit(placing.refitted(viewer.scene, viewer.context.at(scene), scene.tokens))
    places = (map(points_of, one.tokens) for one in (scene, viewer.scene))
    moved = sum(map(ne, *places))
    told = [f"{counted(moved, 'token~')} moved to suit it."] * bool(moved)
    told.append("Distances and cover are measured on the new grid, so answers may differ.")
    if before and (now := app.card.verdict):
        was, becomes = (f"{v.cover_label} at {distance_text(v.attack)}" for v in (before, now))
        told += [f"The shot in hand was {was}, and is now {becomes}."] * (was != becomes)
    if scene.tokens:
        app.notices.offer_undo(*told)


def _rules(app: App, rules_id: str) -> None:
    app.viewer.commit(app.games.played_by(app.viewer.scene, rules_id))
    if app.layout.dialog == "compare":
        app.layout.dialog = None


def _option(app: App, name: str, value: Entered) -> None:
    rules = app.viewer.scene.rules
    options = entered(app.viewer.shown.rules.game.options_form, rules.options, name, value)
    app.viewer.commit(edits.amend(app.viewer.scene, rules=edits.revise(rules, options=options)))


# Other rules or other light could show a team what is hidden from it.
COMMANDS: Commands = needing(
    Right.EDIT,
    {
        "scene-setting": _scene,
        "grid": _grid,
        "rules": _rules,
        "option": _option,
    },
)
