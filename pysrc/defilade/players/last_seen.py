"""Where what a team last saw differs from the map.

An edit on its explored ground is not shown to it: the old thing is kept in its `LastSeen`, and
the new one is listed as unseen. Each is let go when the team looks at its place.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import Any

from defilade.geometry.joining import joined
from defilade.geometry.overlaps import Segments
from defilade.geometry.plane import Segment
from defilade.players.cutting import may_be_cut
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.model import FIXTURE_LISTS, LISTS, Fixture, LastSeen, Light, Obstacle, Scene

# Whether the team sees the place of a thing.
Sees = Callable[[Fixture], bool]


def of(scene: Scene, team: str) -> LastSeen:
    return next((one for one in scene.last_seen if one.team == team), None) or LastSeen(team=team)


def stored_in(scene: Scene, memory: LastSeen) -> Scene:
    if memory == of(scene, memory.team):
        return scene
    others = [one for one in scene.last_seen if one.team != memory.team]
    is_empty = memory == LastSeen(team=memory.team)
    return scene.model_copy(update={"last_seen": tuple(others if is_empty else [*others, memory])})


def as_last_seen(scene: Scene, memory: LastSeen) -> Scene:
    """The scene as the team believes it to be."""
    lists, levels = {}, {None, *(storey.id for storey in scene.storeys)}
    unseen, old = set(memory.unseen), [t for t in _old_things(memory) if t.storey in levels]
    taken = {thing.id for thing in edits.things(scene)} - unseen if old else set()
    for name in FIXTURE_LISTS if old or unseen else ():
        shown = [t for t in getattr(scene, name) if t.id not in unseen or _is_left_out(t)]
        mine = [thing for thing in old if LISTS[type(thing)] == name]
        if mine or len(shown) < len(getattr(scene, name)):
            lists[name] = tuple(_in_their_places(shown, mine, memory.follows, taken))
    swung = (
        edits.revise(door, open=not door.open)
        for door in _doors(scene)
        if door.id not in unseen and door.open != _is_thought_open(door, memory)
    )
    return edits.put(scene.model_copy(update=lists) if lists else scene, *swung)


def after_change(change: Change, memory: LastSeen, is_explored: Sees) -> LastSeen:
    """With the edit kept from the team, wherever it is on explored ground."""
    old, unseen, doors = _old_things(memory), dict.fromkeys(memory.unseen), dict(memory.doors)
    believed, follows = as_last_seen(change.before, memory), dict(memory.follows)
    leaving: set[str] = set()
    for key, was, now in _edits(change):
        if was and now and now.secret and not was.secret:
            # What is made secret is so at once.
            old = [thing for thing in old if thing.id != key]
            unseen.pop(key, None)
            continue
        is_new_to_them = key in unseen
        unseen.pop(key, None)
        if was and not is_new_to_them and not _is_left_out(was) and is_explored(was):
            leaving.add(key)
        if now and not _is_left_out(now) and (key in leaving or is_explored(now)):
            unseen[key] = None
        doors.pop(key, None)
    for name in FIXTURE_LISTS if leaving else ():
        things: Sequence[Fixture] = getattr(believed, name)
        for i, thing in enumerate(things):
            if thing.id in leaving:
                old.append(thing)
                follows[thing.id] = things[i - 1].id if i else ""
    return _memory(memory.team, old, list(unseen), doors, follows)


def after_looking(
    scene: Scene, memory: LastSeen, sees: Sees, sees_glow: Callable[[Light], bool] | None = None
) -> LastSeen:
    """With all that the team `sees` brought up to date. A light is also missed by its glow."""
    ids, levels = set(memory.unseen), {None, *(storey.id for storey in scene.storeys)}
    old = [thing for thing in _old_things(memory) if thing.storey in levels]
    new = [t for name in FIXTURE_LISTS if ids for t in getattr(scene, name) if t.id in ids]
    missed = {
        (light.x, light.y)
        for light in old
        if sees_glow and isinstance(light, Light) and sees_glow(light)
    }

    def is_unseen(thing: Fixture) -> bool:
        return not (isinstance(thing, Light) and (thing.x, thing.y) in missed) and not sees(thing)

    def is_news(door: Obstacle) -> bool:
        return memory.doors.get(door.id) != door.open and sees(door)

    old_lines, new_lines = _lines_after_looking(_by_look(old), _by_look(new), sees)
    old = [*(t for t in old if not _is_a_line(t) and is_unseen(t)), *old_lines]
    new = [*(t for t in new if not _is_a_line(t) and is_unseen(t)), *new_lines]
    doors = {**memory.doors, **{door.id: door.open for door in _doors(scene) if is_news(door)}}
    return _memory(memory.team, old, [thing.id for thing in new], doors, memory.follows)


def may_be_wrong(scene: Scene, memory: LastSeen) -> bool:
    """Whether the team may believe anything that is not so."""
    if memory.unseen or _old_things(memory):
        return True
    return any(door.open != _is_thought_open(door, memory) for door in _doors(scene))


def _edits(change: Change) -> Iterator[tuple[str, Fixture | None, Fixture | None]]:
    """Each fixture's id, what it was and what it is. A new name is nothing that players see."""
    old = {thing.id: thing for thing in change.old if isinstance(thing, Fixture)}
    new = {thing.id: thing for thing in change.new if isinstance(thing, Fixture)}
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if not (was and now and {**vars(was), "name": None} == {**vars(now), "name": None}):
            yield key, was, now


def _lines_after_looking(
    old: Mapping[str, list[Obstacle]], new: Mapping[str, list[Obstacle]], sees: Sees
) -> tuple[list[Obstacle], list[Obstacle]]:
    """A wall may run far out of sight, so only the stretches that differ are looked at.

    It returns the lines that are still remembered, and those that are still unseen.
    """
    kept: list[Obstacle] = []
    unseen: list[Obstacle] = []
    for look in {**old, **new}:
        were, are = old.get(look, []), new.get(look, [])
        sample = (were or are)[0]

        def is_seen(stretch: Segment, sample: Obstacle = sample) -> bool:
            return sees(sample.model_copy(update={"points": stretch}))

        gone = Segments(_sides(are)).taken_from(_sides(were))
        old_sides = Segments(_sides(were))
        built = [old_sides.taken_from(_sides([line])) for line in are]
        seen_gone = list(filter(is_seen, gone))
        seen_built = [list(filter(is_seen, stretches)) for stretches in built]
        if not (seen_gone or any(seen_built)) and (gone or any(built)):
            kept += were
            unseen += are
            continue
        is_whole = [a == b for a, b in zip(built, seen_built, strict=True)]
        shown = [line for line, whole in zip(are, is_whole, strict=True) if whole]
        unseen += [line for line, whole in zip(are, is_whole, strict=True) if not whole]
        believed = Segments(seen_gone).taken_from(_sides(were))
        believed += (stretch for stretches in seen_built for stretch in stretches)
        kept += [
            sample.model_copy(update={"points": tuple(points)})
            for points in joined(Segments(_sides(shown)).taken_from(believed))
        ]
    return kept, unseen


def _by_look(things: Sequence[Fixture]) -> dict[str, list[Obstacle]]:
    """The lines among them, grouped by all but their place and name."""
    groups = defaultdict(list)
    for thing in things:
        if isinstance(thing, Obstacle) and _is_a_line(thing):
            look = {**vars(thing), "id": None, "name": None, "points": None}
            groups[repr(look)].append(thing)
    return groups


def _is_a_line(thing: Fixture) -> bool:
    return isinstance(thing, Obstacle) and may_be_cut(thing) and not thing.one_way


def _sides(lines: Sequence[Obstacle]) -> list[Segment]:
    return [side for line in lines for side in pairwise(line.points) if side[0] != side[1]]


def _in_their_places(
    shown: Sequence[Fixture], old: Sequence[Fixture], follows: Mapping[str, str], taken: set[str]
) -> Iterator[Fixture]:
    """Each old thing goes after the one that it followed, so that not even the order tells."""
    ids = {"", *(thing.id for thing in (*shown, *old))}
    after: dict[str | None, list[Fixture]] = defaultdict(list)
    for thing in old:
        after[follows.get(thing.id) if follows.get(thing.id) in ids else None].append(thing)
    waiting = [*after.pop(None, [])[::-1], *shown[::-1], *after.pop("", [])[::-1]]
    is_old = set(map(id, old))
    while waiting or after:
        waiting = waiting or after.popitem()[1][::-1]
        thing = waiting.pop()
        waiting += after.pop(thing.id, [])[::-1]
        if id(thing) in is_old:
            if thing.id in taken:
                free = next(key for n in count(len(taken)) if (key := f"old{n}") not in taken)
                thing = thing.model_copy(update={"id": free})
            taken.add(thing.id)
        yield thing


def _memory(
    team: str,
    old: Sequence[Fixture],
    unseen: Sequence[str],
    doors: Mapping[str, bool],
    follows: Mapping[str, str],
) -> LastSeen:
    parts: dict[str, Any] = {
        name: [thing for thing in old if LISTS[type(thing)] == name] for name in FIXTURE_LISTS
    }
    parts["follows"] = {thing.id: follows[thing.id] for thing in old if thing.id in follows}
    parts |= {"unseen": unseen, "doors": doors}
    return edits.make(LastSeen, team=team, **{name: part for name, part in parts.items() if part})


def _old_things(memory: LastSeen) -> list[Fixture]:
    return [thing for name in FIXTURE_LISTS for thing in getattr(memory, name)]


def _doors(scene: Scene) -> Iterator[Obstacle]:
    return (obstacle for obstacle in scene.obstacles if obstacle.kind == "door")


def _is_thought_open(door: Obstacle, memory: LastSeen) -> bool:
    """A secret door is shut for a team until the team has seen it open."""
    return memory.doors.get(door.id, door.open and not door.secret)


def _is_left_out(thing: Fixture) -> bool:
    """Whether it is in no copy anyway. A secret door is there, as a wall."""
    return thing.secret and not (isinstance(thing, Obstacle) and thing.kind == "door")
