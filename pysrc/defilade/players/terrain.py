"""The ground, obstacles, regions and lights of a players' copy."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from defilade.geometry.plane import Point
from defilade.players.known import known, known_games, settings
from defilade.players.secret_doors import is_disguised
from defilade.players.walls import Redrawer, is_plain, redrawn
from defilade.remembered import Remembered, Same
from defilade.scene.edits import numbered_ids
from defilade.scene.everyday import EVERYDAY
from defilade.scene.model import (
    Area,
    Floor,
    Light,
    Marking,
    Obstacle,
    Region,
    Scene,
    Storey,
    Terrace,
    Token,
)
from defilade.scene.steps import swings

T = TypeVar("T", Region, Light, Floor, Marking)
V = TypeVar("V")

NO_CLUES = dict.fromkeys(("name", "hardness", "hit_points", "overrides"))
_NUMBERED = re.compile(r"[fglmor]\d+")
_PLACES = 10_000_000


class KnownTerrain(NamedTuple):
    """`stored_ids` leads from the id of a door or the like in the copy to the GM's."""

    obstacles: tuple[Obstacle, ...]
    stored_ids: dict[str, str]
    regions: tuple[Region, ...]
    lights: tuple[Light, ...]
    storeys: tuple[Storey, ...]
    ground: tuple[Terrace, ...]
    floors: tuple[Floor, ...]
    markings: tuple[Marking, ...]


class TerrainCopier:
    """Things are numbered afresh, since a gap in their ids would show where a secret was.

    `taken` has the ids that they must not get. `by_place`, a thing's number comes from where it is,
    and so outlasts the coming and going of others. What has not changed since the last copy is the
    very same value.
    """

    def __init__(
        self, taken: Collection[str], by_place: bool = False, is_cut: bool = False
    ) -> None:
        """If the terrain `is_cut` from another copy's, its walls are known not to overlap."""
        self._taken, self._by_place, self._is_cut = taken, by_place, is_cut
        self._games: list[str] = []
        self._kept = Remembered()
        # For each list, by id: what a thing was made from, and the thing.
        self._made: dict[str, dict[str, tuple[Any, Any]]] = {}

    def copy(self, scene: Scene) -> KnownTerrain:
        if (games := list(known_games(scene))) != self._games:
            self._games, self._kept, self._made = games, Remembered(), {}
        return KnownTerrain(
            *self._kept("obstacles", Same(scene.obstacles), self._obstacles, scene.obstacles),
            self._kept("regions", Same(scene.regions), self._numbered, scene.regions, "r"),
            self._kept("lights", Same(scene.lights), self._numbered, scene.lights, "l"),
            self._kept("storeys", Same(scene.storeys), lambda: tuple(map(known, scene.storeys))),
            self._kept("ground", Same(scene.ground), self._ground, scene.ground),
            self._kept("floors", Same(scene.floors), self._numbered, scene.floors, "f"),
            self._kept("markings", Same(scene.markings), self._numbered, scene.markings, "m"),
        )

    def _obstacles(self, stored: Sequence[Obstacle]) -> tuple[tuple[Obstacle, ...], dict[str, str]]:
        plain: list[Obstacle] = []
        others: list[Obstacle] = []
        for obstacle in stored:
            if not obstacle.secret or obstacle.kind == "door":
                (plain if is_plain(obstacle) else others).append(obstacle)
        walls = self._kept("walls", list(map(Same, plain)), self._walls, plain)
        ids = self._ids("o", [one.points for one in others], [wall.id for wall in walls])
        shown = self._each(
            "others", ids, map(Same, others), lambda key, old: _shown(old.value, key, self._games)
        )
        doors = {new.id: old.id for old, new in zip(others, shown, strict=True) if swings(new)}
        return (*walls, *shown), doors

    def _walls(self, plain: Sequence[Obstacle]) -> tuple[Obstacle, ...]:
        draw = self._kept("redrawer", None, Redrawer) if self._is_cut else redrawn
        lines = draw(plain, self._games)
        ids = self._ids("o", [line["points"] for line in lines])
        return self._each("walls", ids, lines, lambda key, fields: Obstacle(id=key, **fields))

    def _numbered(self, stored: Sequence[T], prefix: str) -> tuple[T, ...]:
        things = [thing for thing in stored if not thing.secret]
        places = [[(t.x, t.y)] if isinstance(t, Light) else t.points for t in things]
        ids = self._ids(prefix, places)
        return self._each(prefix, ids, map(Same, things), lambda key, old: known(old.value, id=key))

    def _ground(self, stored: Sequence[Terrace]) -> tuple[Terrace, ...]:
        ids, runs = self._ids("g", [terrace.points for terrace in stored]), dict[str, str]()
        sources = (
            (Same(terrace), terrace.run and runs.setdefault(terrace.run, key))
            for terrace, key in zip(stored, ids, strict=True)
        )
        return self._each(
            "g", ids, sources, lambda key, old: known(old[0].value, id=key, run=old[1])
        )

    def _each(
        self, name: str, ids: Sequence[str], sources: Iterable[Any], make: Callable[[str, Any], V]
    ) -> tuple[V, ...]:
        """A thing for each id, made again only if its source differs from the last."""
        before, made = self._made.get(name, {}), {}
        for key, source in zip(ids, sources, strict=True):
            old = before.get(key)
            made[key] = old if old and old[0] == source else (source, make(key, source))
        self._made[name] = made
        return tuple(thing for _, thing in made.values())

    def _ids(
        self, prefix: str, places: Sequence[Sequence[Point]], used: Iterable[str] = ()
    ) -> list[str]:
        """An id for the thing at each place, and none that is `used`."""
        taken = {*self._taken, *used}
        if not self._by_place:
            return list(islice(numbered_ids(prefix, taken), len(places)))
        ids = []
        for points in places:
            # Unlike that of a text, the hash of numbers is the same in every run.
            number = hash(tuple(points)) % _PLACES
            while (key := f"{prefix}{number}") in taken:
                number += 1
            taken.add(key)
            ids.append(key)
        return ids


def ids_like_terrain(actors: Iterable[Token | Area]) -> frozenset[str]:
    """Those of their ids that a copy's terrain might otherwise be given."""
    return frozenset(actor.id for actor in actors if _NUMBERED.fullmatch(actor.id))


def _shown(obstacle: Obstacle, new_id: str, games: Collection[str]) -> Obstacle:
    """A secret door is a nameless door while it stands open, and otherwise a wall."""
    graded = {"overrides": settings(obstacle.overrides, games) or None}
    instead: dict[str, Any] = NO_CLUES if obstacle.secret else graded
    kind = "wall" if is_disguised(obstacle) else obstacle.kind
    # A file may have any text here, and only the names of everyday things are no secret.
    look = obstacle.look if obstacle.look in EVERYDAY else None
    return known(obstacle, id=new_id, kind=kind, look=look, **instead)
