"""A players' copy of a scene, built up from what they may know.

Two scenes that differ only in secrets give the same copy, down to its bytes. A secret wall or cloud
is left out, but whoever it hides from a team stays hidden.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from defilade.geometry.cells import Cells
from defilade.players import presence
from defilade.players.answers import stand_in_lights
from defilade.players.contents import assembled
from defilade.players.exploring import remembered
from defilade.players.sight import Ground, in_view, on, together
from defilade.players.terrain import TerrainCopier
from defilade.players.trimmer import Trimmer, underfoot
from defilade.remembered import Remembered
from defilade.rules.battlefield import Battlefield
from defilade.scene import edits
from defilade.scene.model import (
    Area,
    Obstacle,
    Region,
    Scene,
    Token,
)

# An id that the copy's terrain might be given.
_NUMBERED = re.compile(r"[fglmor]\d+")


@dataclass(frozen=True, eq=False)
class Copy:
    """`stored_ids` leads from the id of a door or the like here to its id in the GM's scene.

    `in_view` is the part of a team's explored ground that it sees now.
    """

    field: Battlefield
    stored_ids: Mapping[str, str]
    in_view: Ground

    @property
    def scene(self) -> Scene:
        return self.field.scene

    @classmethod
    def as_handed_out(cls, field: Battlefield) -> "Copy":
        """A team's copy in its readers' hands. It has nothing beyond its ground, so that stays."""
        team = field.scene.audience or ""
        known, seen = remembered(field.scene, team), in_view(field, field.watchers(team))
        return cls(field, {}, {key: cells & on(known, key) for key, cells in seen.items()})


class Copier:
    """It follows a scene from edit to edit, and copies again only what has changed."""

    def __init__(self) -> None:
        self._kept = Remembered()
        self._terrains: dict[frozenset[str], TerrainCopier] = {}
        self._field: Battlefield | None = None
        self.trimmer = Trimmer()

    def copy(self, stored: Battlefield, team: str | None = None, more: Cells | None = None) -> Copy:
        """With no team it is for any reader, and lacks only secrets and those who hide.

        A team's has only the ground that it has explored, and what stands on `more`.
        """
        whole = self.uncut(stored, team)
        if team is None:
            return whole
        seen = in_view(whole.field, whole.field.watchers(team))
        known = together(remembered(stored.scene, team), seen, underfoot(whole.field, seen))
        cut = self.trimmer.trimmed(whole.field, known, more or Cells())
        ids = {key: whole.stored_ids[old] for key, old in cut.ids.items()}
        return Copy(
            cut.field, ids, {key: on(seen, key) & cells for key, cells in cut.ground.items()}
        )

    def uncut(self, stored: Battlefield, team: str | None) -> Copy:
        """With all of the map that is no secret. For a team, that is too much to hand out."""
        scene = stored.scene
        tokens, areas = _open_actors(scene)
        areas = list(map(stored.world.placed, areas))
        public = self._built(scene, tokens, areas).field
        if team is None:
            missed = presence.undetected(public)
            tokens = [token for token in tokens if token.id not in missed]
            ids = [token.id for token in tokens]
            areas = [a for a in areas if a.source not in missed or presence.catches(public, a, ids)]
            return self._built(scene, tokens, areas)
        fields = [public, stored] if _has_secret_terrain(scene) else [public]
        ours = [token.id for token in tokens if token.team == team]
        for field in fields:
            watchers = presence.Watchers(
                field, [field.figures[m.id] for m in public.watchers(team)]
            )
            tokens = [
                t for t in tokens if t.team == team or presence.is_placed(field, watchers, t.id)
            ]
        if doubtful := [area for area in areas if area.source not in ours]:
            seers = [self._built(scene, tokens, [], team).field]
            if stored in fields:
                seers.append(stored.at(edits.remove(scene, *(t for t in scene.tokens if t.secret))))
            views = [in_view(field, field.watchers(team)) for field in seers]
            unknown = {
                area.id
                for area in doubtful
                if not all(presence.catches(field, area, ours) for field in fields)
                and not all(on(view, area.storey).holds((area.x, area.y)) for view in views)
            }
            areas = [area for area in areas if area.id not in unknown]
        copy = self._built(scene, tokens, areas, team)
        lit = edits.add(copy.scene, *stand_in_lights(public, copy.field))
        return Copy(copy.field.at(lit), copy.stored_ids, {})

    def _built(
        self, scene: Scene, tokens: Sequence[Token], areas: Sequence[Area], team: str | None = None
    ) -> Copy:
        actors: list[Token | Area] = [*tokens, *areas]
        taken = frozenset(actor.id for actor in actors if _NUMBERED.fullmatch(actor.id))
        terrain = self._terrains.setdefault(taken, TerrainCopier(taken)).copy(scene)
        built = assembled(scene, terrain, tokens, areas, team, self._kept)
        self._field = self._field.at(built) if self._field else Battlefield.of(built)
        return Copy(self._field, terrain.stored_ids, {})


def without_secrets(scene: Scene) -> tuple[Scene, Mapping[str, str]]:
    """Hiders stay, and so do the ids. With it come its `stored_ids`, as a copy has them."""
    taken = {thing.id for thing in edits.things(scene)}
    terrain = TerrainCopier(taken, keeps_ids=True).copy(scene)
    return assembled(scene, terrain, *_open_actors(scene), None, Remembered()), terrain.stored_ids


def secret_terrain(scene: Scene) -> list[Obstacle | Region]:
    """What stands in the way in the GM's scene, and is in no copy."""
    walls = [o for o in scene.obstacles if o.secret and o.kind != "door" and not o.open]
    return [*walls, *(region for region in scene.regions if region.secret)]


def _has_secret_terrain(scene: Scene) -> bool:
    """Doors too, since one may be taller than the wall that it passes for."""
    return any(map(attrgetter("secret"), chain(scene.obstacles, scene.regions)))


def _open_actors(scene: Scene) -> tuple[list[Token], list[Area]]:
    tokens = [token for token in scene.tokens if not token.secret]
    makers = {None, *(token.id for token in tokens)}
    return tokens, [area for area in scene.areas if not area.secret and area.source in makers]
