"""A players' copy of a scene, built up from what they may know.

Two scenes that differ only in secrets give the same copy, down to its bytes. A secret wall or cloud
is left out, but whoever it hides from a team stays hidden.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

from defilade.players import presence
from defilade.players.known import (
    known,
    known_choices,
    known_rules,
    known_token,
    known_turns,
    settings,
)
from defilade.players.sight import TeamSight
from defilade.players.terrain import KnownTerrain, TerrainCopier
from defilade.remembered import Remembered, Same
from defilade.rules.areas.shapes import ORIGIN_HEIGHT
from defilade.rules.battlefield import Battlefield
from defilade.rules.catalog import LABELS, rule_set
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import (
    VERSION,
    Area,
    Focus,
    Obstacle,
    Pair,
    Region,
    Scene,
    Token,
    find_token,
)
from defilade.scene.storeys import pictures_of

# An id that the copy's terrain might be given.
_NUMBERED = re.compile(r"[fglor]\d+")


@dataclass(frozen=True, eq=False)
class Copy:
    """`stored_ids` leads from the id of a door here to its id in the GM's scene."""

    field: Battlefield
    stored_ids: Mapping[str, str]

    @property
    def scene(self) -> Scene:
        return self.field.scene

    def sight(self, storey: str | None) -> TeamSight:
        if storey not in self._sights:
            self._sights[storey] = TeamSight(self.field, self.scene.audience or "", storey)
        return self._sights[storey]

    @cached_property
    def _sights(self) -> dict[str | None, TeamSight]:
        return {}


class Copier:
    """It follows a scene from edit to edit, and copies again only what has changed."""

    def __init__(self) -> None:
        self._kept = Remembered()
        self._terrains: dict[frozenset[str], TerrainCopier] = {}
        self._field: Battlefield | None = None

    def copy(self, stored: Battlefield, team: str | None = None) -> Copy:
        """With no team it is for any reader, and lacks only secrets and those who hide."""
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
            views = [self._built(scene, tokens, [], team)]
            if stored in fields:
                secret = (token for token in scene.tokens if token.secret)
                whole = edits.remove(scene, *secret).model_copy(update={"audience": team})
                views.append(Copy(stored.at(whole), {}))
            unknown = {
                area.id
                for area in doubtful
                if not all(presence.catches(field, area, ours) for field in fields)
                and not all(view.sight(area.storey).shows((area.x, area.y)) for view in views)
            }
            areas = [area for area in areas if area.id not in unknown]
        return self._built(scene, tokens, areas, team)

    def _built(
        self, scene: Scene, tokens: Sequence[Token], areas: Sequence[Area], team: str | None = None
    ) -> Copy:
        actors: list[Token | Area] = [*tokens, *areas]
        taken = frozenset(actor.id for actor in actors if _NUMBERED.fullmatch(actor.id))
        terrain = self._terrains.setdefault(taken, TerrainCopier(taken)).copy(scene)
        built = _assembled(scene, terrain, tokens, areas, team, self._kept)
        self._field = self._field.at(built) if self._field else Battlefield.of(built)
        return Copy(self._field, terrain.stored_ids)


def for_embed(scene: Scene) -> Scene:
    """Only the secrets go. Its reader can fetch the whole scene, and a program needs its ids."""
    taken = {thing.id for thing in edits.things(scene)}
    terrain = TerrainCopier(taken, keeps_ids=True).copy(scene)
    return _assembled(scene, terrain, *_open_actors(scene), None, Remembered())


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


def _assembled(
    scene: Scene,
    terrain: KnownTerrain,
    tokens: Sequence[Token],
    areas: Sequence[Area],
    team: str | None,
    kept: Remembered,
) -> Scene:
    ours = {token.id for token in tokens if team in (None, token.team)}
    makers = {token.id for token in tokens}
    ids = makers | {area.id for area in areas}
    pictures = {*(art.hash for art in pictures_of(scene)), *(token.portrait for token in tokens)}
    fields: dict[str, Any] = {
        "rules": kept("rules", Same(scene.rules), known_rules, scene.rules),
        "other_rules": tuple(map(known_rules, scene.other_rules)),
        "storeys": terrain.storeys,
        "ground": terrain.ground,
        "floors": terrain.floors,
        "obstacles": terrain.obstacles,
        "regions": terrain.regions,
        "lights": terrain.lights,
        "tokens": tuple(
            kept((token.id, foreign), Same(token), known_token, token, foreign)
            for token in tokens
            for foreign in [token.id not in ours]
        ),
        "areas": tuple(
            _area(scene, area, makers, team is None or area.source in ours) for area in areas
        ),
        "pairs": tuple(_pairs(scene.pairs, ids, ours)),
        "focus": _focus(
            scene, ids, ours | {area.id for area in areas if area.source in ours}, team
        ),
        "turns": scene.turns and known_turns(scene.turns, makers, ours),
        "log": tuple(known(entry) for entry in scene.log if team and entry.team == team),
        "assets": frozen({k: scene.assets[k] for k in sorted(scene.assets) if k in pictures}),
    }
    head = known(scene, version=VERSION, audience=scene.audience if team is None else team)
    return head.model_copy(update={name: part for name, part in fields.items() if part})


def _area(scene: Scene, area: Area, makers: Collection[str], own: bool) -> Area:
    choices = known_choices(area.choices) if own else None
    if area.source is None or area.source in makers:
        return known(area, choices=choices)
    # It keeps the height that it had from its maker.
    up = find_token(scene, area.source).elevation
    elevation = area.elevation
    if elevation is None and up:
        elevation = up + ORIGIN_HEIGHT / scene.grid.feet_per_unit
    return known(area, source=None, elevation=elevation, choices=choices)


def _pairs(pairs: Iterable[Pair], ids: Collection[str], ours: Collection[str]) -> Iterable[Pair]:
    """A team is not told whether the other side has noticed it."""
    for pair in sorted(pairs, key=lambda pair: (pair.source, pair.target)):
        mind = {} if pair.source in ours else {"aware": False, "detected": False}
        new = known(pair, overrides=settings(pair.overrides, LABELS) or None, **mind)
        if (
            pair.source in ids
            and pair.target in ids
            and (new.aware or new.detected or new.overrides)
        ):
            yield new


def _focus(
    scene: Scene, ids: Collection[str], ours: Collection[str], team: str | None
) -> Focus | None:
    focus = scene.focus
    if focus is None or focus.source not in ids:
        return None
    own = team is None or focus.source in ours
    names = rule_set(scene.rules.id).attack.model_fields if own else ["kind"]
    target = focus.target if focus.target in ids else None
    return known(focus, target=target, attack=settings(focus.attack, names) or None)
