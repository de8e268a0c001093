"""Changes to the properties of one thing, or of all that are selected."""

from collections.abc import Sequence
from typing import Any

from defilade.analysis.steps import has_room
from defilade.editor import heights, placing
from defilade.editor.moving import taken_up
from defilade.editor.picking import run_of
from defilade.editor.rights import Right
from defilade.fight.conditions import with_fields
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, needing
from defilade.page.fields import blank_to_none, entered
from defilade.scene import edits
from defilade.scene.errors import SceneError, quote
from defilade.scene.icons import icon_on_renaming
from defilade.scene.model import Obstacle, Scene, Terrace, Thing, Token, find_token
from defilade.scene.storeys import storey_named
from defilade.world.draping import body_of


def _set(app: App, thing_id: str, name: str, value: Entered) -> None:
    if thing := app.viewer.world.find(thing_id):
        _set_all(app, [thing], name, value)


def _set_chosen(app: App, name: str, value: Entered) -> None:
    # As they are in the scene, and not in a drag that is under way.
    things = filter(None, map(app.viewer.world.find, app.viewer.selection))
    _set_all(app, list(things), name, value)


def _set_all(app: App, things: Sequence[Thing], name: str, value: Entered) -> None:
    viewer = app.viewer
    if name == "team" and isinstance(value, str):
        value = _team_meant(viewer.scene, things, value)
    if name == "storey":
        things = taken_up(viewer.world, things)
    changed = [_with(app, thing, name, blank_to_none(value)) for thing in things]
    if len(things) == 1:
        stored = viewer.world.find(things[0].id) or things[0]
        scene = edits.swap(viewer.scene, stored, changed[0])
    else:
        scene = edits.put(viewer.scene, *changed)
    resized = [
        new
        for old, new in zip(things, changed, strict=True)
        if isinstance(old, Token) and isinstance(new, Token) and old.size != new.size
    ]
    if resized and viewer.snapping:
        scene = placing.refitted(viewer.scene, viewer.context.at(scene), resized)
    app.books.commit(scene)
    figures = (viewer.context.figures[token.id] for token in resized)
    if cramped := next((f for f in figures if not has_room(viewer.context, f, f.center)), None):
        app.notices.tell(f"{cramped.label} has no room here, and is squeezing.", key="moved")


def _team_meant(scene: Scene, joining: Sequence[Thing], typed: str) -> str:
    """A tablet's keyboard adds capitals and spaces, which must not found a new side."""
    ids, typed = {thing.id for thing in joining}, " ".join(typed.split())
    others = (token.team for token in scene.tokens if token.team and token.id not in ids)
    return next((team for team in others if team.strip().casefold() == typed.casefold()), typed)


def _with(app: App, thing: Thing, name: str, new: Any) -> Thing:
    """A dot in the name leads into a part, as in `senses.darkvision`."""
    name, _, inner = name.partition(".")
    if (
        name
        in (
            "id",
            "overrides",
            "run",
            "part_of",
            "nudged",
            "unconfirmed_from",
            "conditions",
            "wounds",
        )
        or name not in type(thing).model_fields
    ):
        raise SceneError(f"{quote(name)} cannot be set")
    if name == "source" and new is not None:
        find_token(app.viewer.scene, str(new))
    if name == "storey":
        new = storey_named(app.viewer.scene, None if new is None else str(new))
    if inner:
        part = {**_part(app, thing, name), inner: new}
        # A range of sight of 0 is a limit, where any other 0 is nothing.
        is_blank = not any(part.values()) and part.get("sight") is None
        gone = part["width"] is None if name == "opening" else is_blank
        new = None if gone else part
    if not isinstance(thing, Token):
        return edits.revise(thing, **{name: new})
    changed = with_fields(thing, **{name: new})
    if changed.name != thing.name:
        icon = icon_on_renaming(thing, changed.name or "")
        return changed if icon == thing.icon else edits.revise(changed, icon=icon)
    return changed


def _part(app: App, thing: Thing, name: str) -> dict[str, Any]:
    if old := getattr(thing, name):
        given: dict[str, Any] = old.model_dump(exclude_unset=True)
        return given
    if not isinstance(thing, Obstacle):
        return {}
    grid = app.viewer.scene.grid
    if hole := (body := body_of(thing, grid)).hole:
        bottom, top = (grid.from_feet(z - body.bottom) for z in (hole.bottom, hole.top))
        return {"width": grid.from_squares(hole.width), "bottom": bottom, "top": top}
    return {"width": grid.distance / 2}


def _height(app: App, value: Entered) -> None:
    viewer = app.viewer
    if run := [thing for thing in viewer.chosen if isinstance(thing, Terrace)]:
        rise = edits.revise(run[-1], height=blank_to_none(value)).height
        viewer.commit(heights.with_rise(viewer.world, whole := run_of(viewer.scene, run[0]), rise))
        viewer.select(step.id for step in run_of(viewer.scene, whole[0]))


def _grade(app: App, grade: str) -> None:
    viewer = app.viewer
    if grade:
        viewer.context.rules.rank(grade)
    obstacles = [thing for thing in viewer.chosen if isinstance(thing, Obstacle)]
    viewer.commit(edits.graded(viewer.scene, obstacles, grade or None))


def _stat(app: App, token_id: str, name: str, value: Entered) -> None:
    _stat_all(app, [find_token(app.viewer.scene, token_id)], name, value)


def _stat_chosen(app: App, name: str, value: Entered) -> None:
    _stat_all(app, [thing for thing in app.viewer.chosen if isinstance(thing, Token)], name, value)


def _stat_all(app: App, tokens: Sequence[Token], name: str, value: Entered) -> None:
    scene, rules = app.viewer.scene, app.viewer.context.rules.game
    for token in tokens:
        stats = entered(rules.stats_form, token.stats.get(rules.id, {}), name, value)
        scene = edits.set_stats(scene, token, **{name: stats.get(name)})
    app.viewer.commit(scene)


COMMANDS: Commands = {
    # What these may touch for a player is checked when the change is committed.
    **needing(Right.PLAY, {"set": _set, "set-chosen": _set_chosen}),
    **needing(
        Right.EDIT, {"height": _height, "grade": _grade, "stat": _stat, "stat-chosen": _stat_chosen}
    ),
}
