"""The scene's own settings: its name, grid and light, and the rules as this table plays them."""

from collections.abc import Callable
from typing import Any

from defilade.editor.units import in_units
from defilade.page.app import App
from defilade.page.commands.handler import Commands
from defilade.page.fields import blank_to_none, entered
from defilade.rules.catalog import LABELS
from defilade.rules.table import Table, under_rules
from defilade.scene import edits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import Rules


def _scene(app: App, name: str, value: Any) -> None:
    app.editor.commit(edits.amend(app.editor.scene, **{name: blank_to_none(value)}))


def _grid(app: App, name: str, value: Any) -> None:
    scene = app.editor.scene
    if name == "units":
        app.editor.commit(in_units(scene, value))
    else:
        grid = edits.revise(scene.grid, **{name: blank_to_none(value)})
        app.editor.commit(edits.amend(scene, grid=grid))


def _rules(app: App, rules_id: str) -> None:
    app.editor.commit(under_rules(app.editor.scene, rules_id))
    app.log, app.choices = (), {}
    if app.dialog == "compare":
        app.dialog = None


def _option(app: App, name: str, value: Any) -> None:
    rules = app.editor.scene.rules
    options = entered(app.field.table.set.options, rules.options, name, value)
    _adopt(app, edits.revise(rules, options=options))


def _copy_rules(app: App) -> None:
    rules = app.editor.scene.rules
    _adopt(app, edits.revise(rules, house={"name": f"Our {LABELS[rules.id].partition(' (')[0]}"}))


def _house(app: App, *path_and_value: Any) -> None:
    *path, last, value = path_and_value
    rules = app.editor.scene.rules
    house = part = rules.house.model_dump(exclude_unset=True) if rules.house else {}
    for step in path:
        part = part.setdefault(step, {})
    part.pop(last, None)
    if blank_to_none(value) is not None:
        part[last] = _share(value) if last == "share" else value
    _adopt(app, edits.revise(rules, house=house))


def _share(percent: str) -> float:
    try:
        if 0 < (share := float(percent.strip().removesuffix("%")) / 100) <= 1:
            return share
    except ValueError:
        pass
    raise SceneError(
        f"A threshold must be a percentage above 0 and up to 100 (found {quote(percent)})."
    )


def _adopt(app: App, rules: Rules) -> None:
    # Building the table is what checks the options and the house rules.
    Table(rules)
    app.editor.commit(edits.amend(app.editor.scene, rules=rules))


def _for_the_gm(change: Callable[..., None]) -> Callable[..., None]:
    """Other rules or other light could show a team what is hidden from it."""

    def command(app: App, *arguments: Any) -> None:
        if app.editor.team:
            raise SceneError("Only the GM can change that. Go back to the GM view first.")
        change(app, *arguments)

    return command


_CHANGES: Commands = {
    "scene-setting": _scene,
    "grid": _grid,
    "rules": _rules,
    "option": _option,
    "copy-rules": _copy_rules,
    "drop-house": lambda app: _adopt(app, edits.revise(app.editor.scene.rules, house=None)),
    "house": _house,
}
COMMANDS: Commands = {name: _for_the_gm(change) for name, change in _CHANGES.items()}
