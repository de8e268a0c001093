"""What each team learns from an edit, and what it misses.

A scene keeps what a team had in view before each move and along its way. What it sees now is worked
out afresh, so that setting a scene up leaves no memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter

from defilade.geometry.cells import Cells
from defilade.geometry.kernel import gap_to
from defilade.players import last_seen
from defilade.players.exploring import has_anything_to_explore, remembered, with_memory
from defilade.players.noticing import Look, is_on_ground
from defilade.players.secrets import as_walled_up, without_secrets
from defilade.players.sight import Ground, in_view, together
from defilade.players.travel import ShortestPaths
from defilade.rules.context import Context
from defilade.rules.light import has_dark_ground
from defilade.rules.senses import OF_THE_INVISIBLE, in_range
from defilade.scene import edits, limits
from defilade.scene.changes import Change
from defilade.scene.model import Fixture, Light, Obstacle, Region, Scene, Thing, Token, teams
from defilade.scene.unconfirmed import put_back
from defilade.world.figures import Figure

_EYES = attrgetter(
    *("x", "y", "storey", "elevation", "size", "height"),
    *("stance", "ducked", "fallen", "senses", "light"),
)
# After a change that all may see, so many of each team remember: those nearest to it.
_MOST_ASKED = 16
_MOST_TEAMS = 12


def witnessed(before: Context, after: Scene, ways: ShortestPaths) -> Scene:
    """`after` is an edit of the field's scene. It comes back with each team's memory of it."""
    scene = before.scene
    if after.explored is not scene.explored or after.last_seen is not scene.last_seen:
        return after
    if not has_anything_to_explore(scene) or after.grid.units != scene.grid.units:
        return after
    before = before.at(put_back(scene))
    change, public = Change.between(before.scene, put_back(after)), None
    rebuilt = any(isinstance(thing, Fixture) for thing in (*change.old, *change.new))
    for team in sorted(teams(scene), key=lambda team: team != scene.party)[:_MOST_TEAMS]:
        if members := _affected(before, change, team, ways):
            public = public or without_secrets(before)
            after = _with_looks(after, public, team, list(_looks(public, team, members, ways)))
        if rebuilt and (ground := remembered(after, team)):
            is_explored = partial(is_on_ground, before, ground=ground)
            missed = last_seen.after_change(change, last_seen.of(after, team), is_explored)
            after = last_seen.stored_in(after, missed)
    return after


def with_ground_revealed(context: Context, team: str, ground: Ground) -> Scene:
    """As if the team had just looked at it."""
    scene, sees = context.scene, partial(is_on_ground, context, ground=ground)
    seen = last_seen.after_looking(scene, last_seen.of(scene, team), sees)
    scene = with_memory(scene, team, together(remembered(scene, team), ground))
    return last_seen.stored_in(scene, seen)


def _with_looks(after: Scene, public: Context, team: str, looks: Sequence[Look]) -> Scene:
    seen = last_seen.after_looking(
        public.scene,
        last_seen.of(after, team),
        lambda thing: any(look.shows(thing) for look in looks),
        lambda light: any(look.shows_glow_of(light) for look in looks),
    )
    ground = together(remembered(after, team), *(look.ground for look in looks))
    size = sum(len(row) + 1 for cells in ground.values() for row in cells.rows.values())
    # Room is left for what is in view, and a full memory does not stop the move.
    if size <= limits.EXPLORED // 2:
        after = with_memory(after, team, ground)
    return last_seen.stored_in(after, seen)


def _looks(
    stored: Context, team: str, members: Sequence[Figure], ways: ShortestPaths
) -> Iterator[Look]:
    """From where they stand, and then from each place on their way."""
    context = as_walled_up(stored)
    members = [context.figures[one.id] for one in members if one.id in context.figures]
    yield _look(context, team, members, stored)
    for member in members:
        assert member.token
        for (x, y), storey in ways.get(member.id) or ():
            if storey in context.terrain.relief.levels:
                token = member.token.model_copy(update={"x": x, "y": y, "storey": storey})
                there = context.at(edits.put(context.scene, token))
                yield _look(there, team, [there.figures[member.id]], stored)


def _look(context: Context, team: str, members: Sequence[Figure], stored: Context) -> Look:
    """As in the team's view, where one whom they do not see carries no light."""

    def sees(member: Figure, token: Token) -> str | None:
        return in_range(context, member, context.figures[token.id], *OF_THE_INVISIBLE)

    ground = in_view(context, members)
    unseen = [
        token
        for token in (context.scene.tokens if has_dark_ground(context) else ())
        if token.light and token.team != team
        if not ground.get(token.storey, Cells()).holds((token.x, token.y))
        or (token.invisible and not any(sees(one, token) for one in members))
    ]
    if unseen:
        context = context.at(edits.remove(context.scene, *unseen))
        ground = in_view(context, members)
    return Look(context, members, ground, stored)


def _affected(
    context: Context, change: Change, team: str, ways: Mapping[str, object]
) -> list[Figure]:
    """The members who may be about to lose sight of something.

    One who was lifted over a wall may never have been meant to stand where it did.
    """
    dark = has_dark_ground(context)
    moved = [
        old
        for old, new in change.moved
        if isinstance(old, Token) and not old.secret and _has_moved(old, new)
        if ways.get(old.id, True) is not None
    ]
    causes: list[Thing] = [token for token in moved if token.light and dark]
    causes += [thing for thing in change.new if isinstance(thing, Region) and not thing.secret]
    causes += [
        thing for thing in change.old if dark and isinstance(thing, Light) and not thing.secret
    ]
    causes += [
        old
        for old, new in change.moved
        if isinstance(old, Obstacle) and isinstance(new, Obstacle) and old.open and not new.open
    ]
    ids = {token.id for token in moved}
    members = [one for one in context.watchers(team) if one.token and not one.token.secret]
    if not causes and (change.before.ambient == "dark" or change.after.ambient != "dark"):
        return [one for one in members if one.id in ids]
    for cause in causes[:1]:
        at = (cause.x, cause.y) if isinstance(cause, Token | Light) else _first_point(cause)
        members.sort(key=lambda one: -1 if one.id in ids else gap_to([one.space], at))
    return members[:_MOST_ASKED]


def _has_moved(old: Token, new: Thing) -> bool:
    """Whether it now sees or lights other ground."""
    assert isinstance(new, Token)
    return _EYES(old) != _EYES(new) or bool(
        old.light and old.light.angle and old.facing != new.facing
    )


def _first_point(thing: Thing) -> tuple[float, float]:
    assert isinstance(thing, Obstacle | Region)
    return thing.points[0]
