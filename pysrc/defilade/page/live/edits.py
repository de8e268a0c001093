"""A player's edit as plain values: made on their device, and made again on the GM's page."""

import re
from typing import Any

from defilade.formats.checks import checked
from defilade.page.live.messages import Message
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.errors import SceneError
from defilade.scene.model import Area, Scene, Thing
from defilade.scene.values import Id
from defilade.world.world import World

_OF_A_PLACE = frozenset({"x", "y", "storey"})
# Those of a token and a door that wait for the turn, as all of an area's do.
_OF_A_MOVE = _OF_A_PLACE | {"open"}
_OF_THE_BOOKS = frozenset({"hp", "max_hp", "conditions", "fallen", "blinded"})
# Only an action changes these.
_NEVER_BY_HAND = frozenset({"id", "stats"})
# As `random_id` makes them. By any other, a player could ask whether a secret thing has it.
_NEW_ID = re.compile(r"[a-z]{6}")
_MOST_AREAS = 100
# In squares.
_LONGEST_AREA = 250


class Edit(Message):
    """`changed` has, by a thing's id and a field's name, the value before and the value after."""

    changed: dict[Id, dict[str, tuple[Any, Any]]] = {}
    added: list[dict[str, Any]] = []
    removed: list[Id] = []

    @classmethod
    def between(cls, before: Scene, after: Scene) -> "Edit":
        change = Change.between(before, after)
        changed = {old.id: _differences(old, new) for old, new in change.moved}
        return cls(
            changed={key: fields for key, fields in changed.items() if fields},
            added=list(map(_given, change.came)),
            removed=[thing.id for thing in change.went],
        )

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.added or self.removed)

    @property
    def only_keeps_the_books(self) -> bool:
        """Whether it is of hit points or conditions, with whatever stance follows from those."""
        names = {name for fields in self.changed.values() for name in fields}
        return not (self.added or self.removed) and not names.isdisjoint(_OF_THE_BOOKS)

    def needs_the_turn(self, world: World) -> bool:
        """Whether it moves a token or a door, or places an area."""
        return bool(self.added) or any(
            isinstance(world.find(key), Area) or not _OF_A_MOVE.isdisjoint(fields)
            for key, fields in self.changed.items()
        )

    def made_in(self, world: World) -> Scene:
        """The scene with this edit, if what it changes is as it was. Rights are not checked."""
        scene = world.scene
        for key, fields in self.changed.items():
            thing = _found(world, key)
            if fields.keys() - (type(thing).model_fields.keys() - _NEVER_BY_HAND):
                raise SceneError("Only the GM can change that.")
            now = _plain(thing)
            if any(now.get(name) != was for name, (was, _) in fields.items()):
                raise SceneError("Someone changed that first, so it was left as it is.")
            new = edits.revise(thing, **{name: value for name, (_, value) in fields.items()})
            scene = edits.swap(scene, thing, new)
        scene = edits.remove(scene, *(_found(world, key) for key in self.removed))
        areas = [edits.make(Area, **fields) for fields in self.added]
        if any(world.find(area.id) or not _NEW_ID.fullmatch(area.id) for area in areas):
            raise SceneError("That area is on the map already.")
        return edits.add(scene, *areas)


def check_like_a_file(before: Scene, after: Scene) -> None:
    """Refuse tokens and areas that no file could hold, or that would stall the GM's page."""
    kept = ("format", "version", "grid", "rules", "games", "storeys", "tokens", "areas")
    if checked({name: getattr(after, name) for name in kept}).notes:
        raise SceneError("That has keys which Defilade does not know.")
    if len(after.areas) > max(_MOST_AREAS, len(before.areas)):
        raise SceneError("There are too many areas on the map. Remove one first.")
    for area in Change.between(before, after).new:
        if isinstance(area, Area):
            reach = after.grid.to_squares(max(area.length, area.width or 0))
            if reach > _LONGEST_AREA:
                raise SceneError("Only the GM can place so large an area.")


def _found(world: World, key: str) -> Thing:
    if thing := world.find(key):
        return thing
    raise SceneError("That is no longer on the map.")


def _differences(old: Thing, new: Thing) -> dict[str, tuple[Any, Any]]:
    was, now, given = _plain(old), _plain(new), _given(new)
    names = {name for name in type(new).model_fields if was.get(name) != now.get(name)}
    # A move is from one place, and must not be made from another that shares its row.
    names |= _OF_A_PLACE if names & _OF_A_PLACE else set()
    return {name: (was.get(name), given.get(name)) for name in sorted(names)}


def _plain(thing: Thing) -> dict[str, Any]:
    """Without its defaults, which one page may have spelled out and the other not."""
    return thing.model_dump(mode="json", exclude_defaults=True)


def _given(thing: Thing) -> dict[str, Any]:
    return thing.model_dump(mode="json", exclude_unset=True)
