"""Changes to the properties of one thing, or of all that are selected."""

from collections.abc import Sequence
from typing import Any

from defilade.analysis.steps import has_room
from defilade.editor import heights, placing
from defilade.editor.belonging import is_fitting, is_wall, with_parts
from defilade.editor.fittings import kept_as_high
from defilade.editor.moving import taken_up
from defilade.editor.picking import run_of
from defilade.editor.rights import Right
from defilade.fight.conditions import with_fields
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, Handler, needing
from defilade.page.commands.pointing import tell_of_blocked_doors
from defilade.page.fields import blank_to_none, entered
from defilade.scene import edits
from defilade.scene.errors import SceneError, quote
from defilade.scene.icons import icon_on_renaming
from defilade.scene.model import Marking, Obstacle, Scene, Terrace, Thing, Token, find_token
from defilade.scene.storeys import storey_named
from defilade.world.draping import body_of

_NOT_SET_BY_HAND = {
    "id",
    "overrides",
    "run",
    "part_of",
    "nudged",
    "unconfirmed_from",
    "conditions",
    "wounds",
}
# What all the pieces of one wall have in common.
_OF_THE_WHOLE = {"kind", "bottom", "top", "secret", "limited", "stops_light"}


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
    before, world, parts = viewer.scene, viewer.world, []
    if name == "storey":
        world, things = taken_up(world, things)
    elif name in _OF_THE_WHOLE:
        parts = _following(app, things, name, blank_to_none(value))
    changed = [_with(app, thing, name, blank_to_none(value)) for thing in things]
    if len(things) == 1:
        scene = edits.swap(world.scene, world.find(things[0].id) or things[0], changed[0])
    else:
        scene = edits.put(world.scene, *changed)
    scene = edits.put(scene, *parts)
    resized = [
        new
        for old, new in zip(things, changed, strict=True)
        if isinstance(old, Token) and isinstance(new, Token) and old.size != new.size
    ]
    if resized and viewer.snapping:
        scene = placing.refitted(viewer.scene, viewer.context.at(scene), resized)
    app.books.commit(scene)
    if name == "storey":
        tell_of_blocked_doors(app, before)
    figures = (viewer.context.figures[token.id] for token in resized)
    if cramped := next((f for f in figures if not has_room(viewer.context, f, f.center)), None):
        app.notices.tell(f"{cramped.label} has no room here, and is squeezing.", key="moved")


def _following(app: App, things: Sequence[Thing], name: str, value: Any) -> list[Thing]:
    """The parts of one thing that change with it: its rail, or the rest of its wall."""
    if len(things) != 1:
        return []
    thing, *parts = with_parts(app.viewer.world, things)
    new = _with(app, thing, name, value)
    if not (isinstance(thing, Obstacle) and isinstance(new, Obstacle)):
        return [_with(app, part, name, value) for part in parts if name == "secret"]
    if not is_wall(new):
        return []
    alike = [p for p in parts if is_wall(p) and getattr(p, name) == getattr(thing, name)]
    doors = (part for part in parts if isinstance(part, Obstacle) and is_fitting(part))
    return [
        *(_with(app, part, name, value) for part in alike),
        *(kept_as_high(app.viewer.scene.grid, door, thing, new) for door in doors),
    ]


def _label_words(app: App, words: str) -> None:
    """Put words on the label that has just been placed. They were typed before its field showed."""
    labels = [thing for thing in app.viewer.chosen if isinstance(thing, Marking)]
    if labels and words.strip():
        _set_all(app, labels, "text", words.strip())


def _team_meant(scene: Scene, joining: Sequence[Thing], typed: str) -> str:
    """A tablet's keyboard adds capitals and spaces, which must not found a new side."""
    ids, typed = {thing.id for thing in joining}, " ".join(typed.split())
    others = (token.team for token in scene.tokens if token.team and token.id not in ids)
    return next((team for team in others if team.strip().casefold() == typed.casefold()), typed)


def _with(app: App, thing: Thing, name: str, new: Any) -> Thing:
    """A dot in the name leads into a part, as in `senses.darkvision`."""
    name, _, inner = name.partition(".")
    if name in _NOT_SET_BY_HAND or name not in type(thing).model_fields:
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
        whole = run_of(viewer.scene, run[0])
        viewer.commit(heights.with_rise(viewer.world, whole, rise))
        # A flight may now have other steps.
        viewer.select(step.id for step in run_of(viewer.scene, whole[0]))


def _grade(app: App, grade: str) -> None:
    viewer = app.viewer
    if grade:
        viewer.context.rules.rank(grade)
    chosen = [thing for thing in viewer.chosen if isinstance(thing, Obstacle)]
    parts = with_parts(viewer.world, chosen)[len(chosen) :]
    obstacles = chosen + [part for part in parts if isinstance(part, Obstacle) and is_wall(part)]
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
    "label-words": Handler(Right.EDIT, _label_words),
    **needing(
        Right.EDIT, {"height": _height, "grade": _grade, "stat": _stat, "stat-chosen": _stat_chosen}
    ),
}
