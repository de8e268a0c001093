"""What a player may change, and how a change to their copy reaches the GM's scene."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from defilade.geometry.plane import distance_to_segment
from defilade.players.exploring import has_anything_to_explore, remembered
from defilade.players.sight import frame_of, in_view, on, shows_door
from defilade.rules.conditions import blinding
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.errors import SceneError
from defilade.scene.model import FIXTURE_LISTS, Area, Obstacle, Scene, Thing, Token, find_token
from defilade.scene.unconfirmed import put_back
from defilade.scene.values import Value
from defilade.world.world import World

if TYPE_CHECKING:
    from defilade.players.copies import Copy

V = TypeVar("V", bound=Value)
_Stats = dict[str, dict[str, Any]]
# The ids of the tokens that one player has. With None they have all of the team's.
Own = Collection[str] | None

# How far a token reaches for a door: in squares, from the rim of its space.
ARM = 0.6

_OF_TOKENS = frozenset(
    {
        "x",
        "y",
        "storey",
        "stance",
        "lean",
        "ducked",
        "fallen",
        "facing",
        "stats",
        "attacks",
        "in_hand",
        "hp",
        "max_hp",
        "conditions",
    }
)
_OF_AREAS = frozenset(Area.model_fields) - {"id", "secret"}
_OF_PAIRS = frozenset({"aware", "detected"})
_OF_SCENES = frozenset({"tokens", "areas", "obstacles", "pairs", "focus"})


def is_theirs(world: World, team: str | None, thing: Thing | None, own: Own = None) -> bool:
    """Whether players may move it. Those of no team, who read an embed, may move anyone."""
    if isinstance(thing, Area):
        return team is None or is_theirs(world, team, world.find(thing.source), own)
    if not isinstance(thing, Token):
        return False
    return team in (None, thing.team) and (own is None or thing.id in own)


def may_open(copy: "Copy | None", thing: Thing | None) -> bool:
    door = thing if isinstance(thing, Obstacle) and thing.kind == "door" else None
    return door is not None and (copy is None or shows_door(copy.in_view, door))


def check(change: Change, world: World, copy: "Copy | None", own: Own = None) -> None:
    """Refuse all but what players may do. `world` is the one before, and `copy` a team's."""
    if not all(_allowed(change, world, copy, own)):
        raise SceneError("Only the GM can change that.")
    doors = (old for old, _ in change.moved if isinstance(old, Obstacle))
    if copy and not all(_is_within_reach(copy, door, own) for door in doors):
        raise SceneError("That door is out of reach. Move next to it first.")


def has_revealed(before: "Copy", after: "Copy") -> bool:
    """Whether a player's own step has shown the team anything that it did not know."""
    old, new, team = before.scene, after.scene, after.scene.audience
    ours = {token.id for token in new.tokens if token.team == team}
    actors: list[Token | Area] = [*new.tokens, *(a for a in new.areas if a.source not in ours)]
    if any(before.context.world.find(actor.id) is None for actor in actors):
        return True
    if not has_anything_to_explore(old):
        return False
    known, frame = remembered(old, team), frame_of(before.context)
    grown = (cells.within(frame) - on(known, key) for key, cells in remembered(new, team).items())
    # A secret door that they shut joins the wall round it, which is no news.
    has_shut = sum(one.open for one in new.obstacles) < sum(one.open for one in old.obstacles)
    is_still = old.tokens == new.tokens
    return any(grown) or (
        not (has_shut and is_still) and _terrain(old, before) != _terrain(new, before)
    )


def carried(change: Change, copy: "Copy", stored: World) -> Scene:
    """The GM's scene with a checked change made to it, and all that the copy lacks kept."""
    scene = edits.add(stored.scene, *change.came)
    for old, new in change.moved:
        thing = stored.find(copy.stored_ids.get(old.id, old.id))
        assert thing
        # They move it from where they know it to be.
        is_moved = isinstance(old, Token) and _changed(old, new).keys() & {"x", "y", "storey"}
        known = find_token(put_back(scene), old.id) if is_moved else thing
        scene = edits.swap(scene, thing, _revised(known, old, new))
    for (source, target), fields in _pair_changes(change):
        scene = edits.set_pair(scene, source, target, **fields)
    return edits.remove(scene, *change.went)


def _is_within_reach(copy: "Copy", door: Obstacle, own: Own) -> bool:
    """Of a member on its feet, and on the same side of every wall."""
    context = copy.context
    return any(
        shows_door(in_view(context, [member]), door)
        for member in context.watchers(copy.scene.audience or "")
        if member.storey == door.storey and (own is None or member.id in own)
        if any(
            distance_to_segment(member.center, *side) <= member.size / 2 + ARM
            for side in pairwise(door.points)
        )
    )


def _terrain(scene: Scene, before: "Copy") -> list[object]:
    """All of it but the doors that were in view, and the lights that stand in for others."""
    return [
        thing
        for name in FIXTURE_LISTS
        for thing in getattr(scene, name)
        if not (may_open(before, thing) or thing.name)
    ]


def _revised(stored: V, old: Value, new: Value) -> V:
    """`old` is the copy of `stored`, and `new` what a player made of it."""
    fields = _changed(old, new)
    for name in fields.keys() & {"stats", "choices"}:
        fields[name] = _merged(vars(stored)[name], vars(old)[name], fields[name])
    if "conditions" in fields:
        # The copy does not say whose turn counts their rounds.
        whole = dict(
            zip(map(repr, vars(old)["conditions"]), vars(stored)["conditions"], strict=True)
        )
        fields["conditions"] = [whole.get(repr(one), one) for one in fields["conditions"]]
    if "attacks" in fields:
        kept, was, now = vars(stored)["attacks"], vars(old)["attacks"], fields["attacks"]
        if len(now) == len(was):
            fields["attacks"] = list(map(_revised, kept, was, now))
        else:
            fields["attacks"] = [kept[was.index(one)] if one in was else one for one in now]
    return edits.revise(stored, **fields)


def _allowed(change: Change, world: World, copy: "Copy | None", own: Own) -> Iterator[bool]:
    team = copy.scene.audience if copy else None
    yield _changed(change.before, change.after).keys() <= _OF_SCENES
    for thing in (*change.came, *change.went):
        yield isinstance(thing, Area) and is_theirs(world, team, thing, own) and not thing.secret
    for old, new in change.moved:
        fields = _changed(old, new).keys()
        if isinstance(old, Obstacle):
            yield fields <= {"open"} and may_open(copy, old)
        else:
            yield fields <= (_OF_TOKENS if isinstance(old, Token) else _OF_AREAS)
            yield is_theirs(world, team, old, own) and is_theirs(world, team, new, own)
            if copy and isinstance(old, Token) and isinstance(new, Token):
                # Seeing again would show the team what it does not know.
                game = copy.context.rules.game
                yield blinding(game, old) is None or blinding(game, new) is not None
    for (source, _), noticed in _pair_changes(change):
        yield noticed.keys() <= _OF_PAIRS and is_theirs(world, team, world.find(source), own)


def _changed(old: Value, new: Value) -> dict[str, Any]:
    before = dict(old)
    return {k: v for k, v in new if k not in before or (v is not before[k] and v != before[k])}


def _pair_changes(change: Change) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    """A pair that went with its area is no change of its own."""
    before, after = change.before, change.after
    if before.pairs is not after.pairs:
        gone = {thing.id for thing in change.went}
        for ends in dict.fromkeys((p.source, p.target) for p in (*before.pairs, *after.pairs)):
            fields = _changed(edits.find_pair(before, *ends), edits.find_pair(after, *ends))
            if fields and gone.isdisjoint(ends):
                yield ends, fields


def _merged(stored: _Stats, old: _Stats, new: _Stats) -> _Stats:
    """The new stats or choices, with those that the copy never had."""
    stats = dict(stored)
    for rules_id in {**old, **new}:
        was, now = old.get(rules_id, {}), new.get(rules_id, {})
        stats[rules_id] = {k: v for k, v in stats.get(rules_id, {}).items() if k not in was} | now
    return stats
