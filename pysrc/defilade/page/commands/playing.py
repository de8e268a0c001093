"""The shot: who aims at whom with what, the GM's word on it, and the rule set's actions."""

import random
from typing import Any

from defilade.editor import picking, toolbox
from defilade.editor.tools.area import new_area, place
from defilade.editor.tools.spot import SpotTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands
from defilade.page.fields import entered
from defilade.page.map_view import verdict_for
from defilade.render.ruling import ruling_text
from defilade.rules.judge import act
from defilade.rules.play.actions import Placed, actions_of
from defilade.scene import edits
from defilade.scene.model import find_token


def _aim(app: App, role: str, token_id: str) -> None:
    editor, key = app.editor, token_id or None
    if role == "source":
        editor.aim(
            key, editor.source if key == editor.target and not editor.area else editor.target
        )
    else:
        editor.aim(editor.source, key)
    editor.select(filter(None, [key or editor.source]))
    app.log = ()


def _shot(app: App, source: str, target: str) -> None:
    app.editor.aim(source, target)
    app.editor.select([source])
    app.dialog, app.tab, app.log = None, "shot", ()
    if app.studies.mode == "sightings":
        app.studies.choose(None)


def _swap(app: App) -> None:
    editor = app.editor
    if editor.target and editor.source and not editor.area:
        _shot(app, editor.target, editor.source)


def _cycle(app: App, role: str) -> None:
    editor = app.editor
    now = editor.source if role == "source" else editor.target
    ids = [t.id for t in editor.visible.tokens if role == "source" or t.id != editor.source]
    if ids:
        following = ids[(ids.index(now) + 1) % len(ids)] if now in ids else ids[0]
        _aim(app, role if editor.source else "source", following)
        app.cursor = None
        app.effect("reveal", *app.field.figures[following].center)


def _kind(app: App, kind: str) -> None:
    """An area attack is an area on the map, so choosing it puts one on the target."""
    editor, attempt = app.editor, app.attempt
    if attempt is None:
        return
    target = editor.target
    if kind != "area":
        if attempt.area and attempt.area.id == app.trial_area:
            _remove_area(app)
        elif attempt.area:
            editor.aim(attempt.area.source, target)
            editor.select(filter(None, [editor.source]))
        editor.attack = {**editor.attack, "kind": kind}
    elif attempt.chosen and not attempt.area:
        (x, y), (ax, ay) = attempt.chosen.center, attempt.actor.center
        # It lands at the near edge of the target's space, on the thrower's side of its center.
        part = min(0.5, attempt.chosen.size / 2 / max(1e-6, abs(ax - x), abs(ay - y)) * 0.9)
        place(
            editor,
            new_area(editor, "burst", round(x + (ax - x) * part, 3), round(y + (ay - y) * part, 3)),
        )
        editor.aim(editor.source, target)
        app.trial_area = editor.source
    elif not attempt.area:
        toolbox.take(editor, "burst")
    app.log = ()


def _remove_area(app: App) -> None:
    editor, target = app.editor, app.editor.target
    if area := editor.area:
        editor.commit(edits.remove(editor.scene, area))
        app.trial_area = None
        editor.aim(area.source, target)
        editor.select(filter(None, [editor.source]))


def _attack(app: App, name: str, value: Any) -> None:
    editor = app.editor
    editor.attack = entered(app.field.table.set.attack, editor.attack, name, value)


def _stat(app: App, token_id: str, name: str, value: Any) -> None:
    editor, rules = app.editor, app.field.table.set
    token = find_token(editor.scene, token_id)
    stats = entered(rules.stats, token.stats.get(rules.id, {}), name, value)
    editor.commit(edits.set_stats(editor.scene, token, **{name: stats.get(name)}))


def _choice(app: App, name: str, value: Any) -> None:
    app.choices[name] = value


def _act(app: App, action_id: str) -> None:
    action, editor = actions_of(app.field.table.set)[action_id], app.editor
    if issubclass(action.form, Placed):
        editor.use(
            SpotTool(
                editor,
                f"{action.label}: tap the place.",
                lambda at: _do(app, action_id, x=at[0], y=at[1]),
            )
        )
        app.expanded = False
    else:
        _do(app, action_id)


def _do(app: App, action_id: str, **place: float) -> None:
    editor, form = app.editor, actions_of(app.field.table.set)[action_id].form
    if editor.source is None:
        return
    typed = {k: v for k, v in app.choices.items() if k in form.model_fields and v != ""}
    asked: dict[str, Any] = {
        "attack": editor.attack,
        "choices": typed | place,
        "seed": random.getrandbits(48),
    }
    outcome = told = act(editor.scene, action_id, editor.source, editor.target, **asked)
    if editor.team and not place:
        # The same dice on what the team knows, so that the lines name nobody who is hidden.
        told = act(editor.visible, action_id, editor.source, editor.target, **asked)
    editor.commit(outcome.scene)
    app.choices.pop("result", None)
    app.log, app.tab, app.expanded = told.lines, "shot", True


def _override(app: App, grade: str | None) -> None:
    editor = app.editor
    if editor.source and editor.target and not editor.locked:
        editor.commit(edits.override(editor.scene, editor.source, editor.target, grade))


def _copy_ruling(app: App) -> None:
    if verdict := verdict_for(app):
        app.effect("copy", ruling_text(app.editor.shown, verdict), "The ruling is copied.")


def _stand(app: App, x: float, y: float) -> None:
    editor = app.editor
    mover = picking.thing_with(editor.scene, editor.source or "")
    if mover and editor.may_move(mover):
        editor.commit(edits.put(editor.scene, edits.revise(mover, x=round(x, 4), y=round(y, 4))))
        app.studies.choose(None)
        app.tab = "shot"


COMMANDS: Commands = {
    "aim": _aim,
    "shot": _shot,
    "swap": _swap,
    "cycle": _cycle,
    "kind": _kind,
    "remove-area": _remove_area,
    "attack": _attack,
    "stat": _stat,
    "choice": _choice,
    "act": _act,
    "override": _override,
    "copy-ruling": _copy_ruling,
    "stand": _stand,
}
