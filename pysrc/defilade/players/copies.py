"""A players' copy of a scene, built up from what they may know.

Two scenes that differ only in secrets give the same copy, down to its bytes. A secret wall or cloud
is left out, but whoever it hides from a team stays hidden.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from defilade.geometry.cells import Cells
from defilade.players import last_seen, presence
from defilade.players.answers import as_lit
from defilade.players.contents import assembled, terrain_fields
from defilade.players.exploring import remembered
from defilade.players.noticing import Look
from defilade.players.secret_doors import recesses
from defilade.players.secrets import has_secret_terrain, with_doors_walled_up, without_secret_ground
from defilade.players.sight import Ground, in_view, on, together
from defilade.players.terrain import NO_CLUES, KnownTerrain, TerrainCopier, ids_like_terrain
from defilade.players.trimmer import Trimmer, underfoot
from defilade.remembered import Remembered, Same
from defilade.rules.areas.aim import without_its_maker
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import FIXTURE_LISTS, Area, Scene, Token
from defilade.scene.unconfirmed import put_back


@dataclass(frozen=True, eq=False)
class Copy:
    """`stored_ids` leads from the id of a door or the like here to its id in the GM's scene.

    `in_view` is the part of a team's explored ground that it sees now.
    """

    context: Context
    stored_ids: Mapping[str, str]
    in_view: Ground

    @property
    def scene(self) -> Scene:
        return self.context.scene

    @classmethod
    def as_handed_out(cls, context: Context) -> "Copy":
        """A team's copy in its readers' hands. It has nothing beyond its ground, so that stays."""
        team = context.scene.audience or ""
        known, seen = remembered(context.scene, team), in_view(context, context.watchers(team))
        return cls(context, {}, {key: cells & on(known, key) for key, cells in seen.items()})


class Copier:
    """It follows a scene from edit to edit, and copies again only what has changed.

    A `live` one is for a view that follows play. In its team's copies a wall keeps its id, and so
    stays the very same value, as others are found. Ids that count up make shorter links.
    """

    def __init__(self, live: bool = False) -> None:
        self._kept, self._open = Remembered(), Remembered()
        self._terrains: dict[frozenset[str], TerrainCopier] = {}
        self._context: Context | None = None
        self.trimmer = Trimmer(by_place=live)

    def copy(
        self,
        stored: Context,
        team: str | None = None,
        more: Cells | None = None,
        found: Collection[str] = (),
    ) -> Copy:
        """With no team it is the whole map, and lacks only secrets and those who hide.

        A team's has only the ground that it has explored, and what stands on `more`, as it last saw
        them. `found` has the ids of secret doors that it knows for doors.
        """
        if team is None:
            return self.uncut(stored, None)
        whole, look, believed = self.view(stored, team)
        seen = look.ground
        if (believed := with_doors_found(believed, found)) is not stored.scene:
            whole = self.on_terrain(whole, believed)
        closed = self._kept("recesses", Same(believed.obstacles), _closed_ground, believed)
        explored = remembered(stored.scene, team)
        if closed:
            explored = {key: cells - on(closed, key) for key, cells in explored.items()}
        known = together(explored, seen, underfoot(whole.context, seen))
        cut = self.trimmer.trimmed(whole.context, known, more or Cells())
        ids = {key: whole.stored_ids[old] for key, old in cut.ids.items()}
        return Copy(
            cut.context, ids, {key: on(seen, key) & cells for key, cells in cut.ground.items()}
        )

    def look(self, stored: Context, team: str) -> tuple[Copy, Look]:
        """The team's `uncut` copy, and what it now takes in."""
        whole = self.uncut(stored, team)
        members = whole.context.watchers(team)
        return whole, Look(whole.context, members, in_view(whole.context, members), stored)

    def view(self, stored: Context, team: str) -> tuple[Copy, Look, Scene]:
        """The same, and the GM's scene with its terrain as the team believes it to be."""
        whole, look = self.look(stored, team)
        scene, memory = stored.scene, last_seen.of(stored.scene, team)
        inputs = _fixtures(scene), memory
        if not self._kept("may be wrong", inputs, last_seen.may_be_wrong, scene, memory):
            return whole, look, scene
        memory = last_seen.after_looking(scene, memory, look.shows, look.shows_glow_of)
        inputs = _fixtures(scene), memory
        believed = self._kept("believed", inputs, last_seen.as_last_seen, scene, memory)
        lists = {name: getattr(believed, name) for name in FIXTURE_LISTS}
        is_right = all(things is getattr(scene, name) for name, things in lists.items())
        return whole, look, scene if is_right else scene.model_copy(update=lists)

    def on_terrain(self, whole: Copy, scene: Scene) -> Copy:
        """An `uncut` copy with another scene's terrain. Its tokens are no worse lit for that."""
        return self._twin._with_terrain(whole, scene)

    @cached_property
    def _twin(self) -> "Copier":
        """For the terrain that a team believes in, so that each follows one line of edits."""
        return Copier()

    def _with_terrain(self, whole: Copy, scene: Scene) -> Copy:
        copy = whole.scene
        scene = with_doors_walled_up(without_secret_ground(scene, self._open), self._open)
        terrain = self._terrain(scene, copy.tokens, copy.areas)
        built = copy.model_copy(update=terrain_fields(terrain))
        self._context = context = self._context.at(built) if self._context else Context.of(built)
        return Copy(as_lit(whole.context, context), terrain.stored_ids, {})

    def uncut(self, stored: Context, team: str | None) -> Copy:
        """With all of the map that is no secret. For a team, that is too much to hand out."""
        if team is not None:
            stored = stored.at(put_back(stored.scene))
        scene = without_secret_ground(stored.scene, self._open)
        scene = with_doors_walled_up(scene, self._open, whole_map=team is None)
        tokens, areas = _open_actors(scene)
        areas = list(map(stored.world.placed, areas))
        public = self._built(scene, tokens, areas).context
        if team is None:
            missed = presence.undetected(public)
            tokens = [token for token in tokens if token.id not in missed]
            ids = [token.id for token in tokens]
            areas = [a for a in areas if a.source not in missed or presence.catches(public, a, ids)]
            return self._built(scene, tokens, _left_behind(public, areas, tokens))
        has_secrets = self._kept(
            "secrets", _fixtures(stored.scene), has_secret_terrain, stored.scene
        )
        contexts = [public, stored] if has_secrets else [public]
        ours = [token.id for token in tokens if token.team == team]
        for context in contexts:
            watchers = presence.Watchers(
                context, [context.figures[m.id] for m in public.watchers(team)]
            )
            tokens = [
                t for t in tokens if t.team == team or presence.is_placed(context, watchers, t.id)
            ]
        if doubtful := [area for area in areas if area.source not in ours]:
            seers = [self._built(scene, tokens, [], team).context]
            if stored in contexts:
                secret = (token for token in stored.scene.tokens if token.id not in public.figures)
                seers.append(stored.at(edits.remove(stored.scene, *secret)))
            views = [in_view(context, context.watchers(team)) for context in seers]
            unknown = {
                area.id
                for area in doubtful
                if not all(presence.catches(context, area, ours) for context in contexts)
                and not all(on(view, area.storey).holds((area.x, area.y)) for view in views)
            }
            areas = [area for area in areas if area.id not in unknown]
        copy = self._built(scene, tokens, _left_behind(public, areas, tokens), team)
        return Copy(as_lit(public, copy.context), copy.stored_ids, {})

    def _built(
        self, scene: Scene, tokens: Sequence[Token], areas: Sequence[Area], team: str | None = None
    ) -> Copy:
        terrain = self._terrain(scene, tokens, areas)
        built = assembled(scene, terrain, tokens, areas, team, self._kept)
        self._context = self._context.at(built) if self._context else Context.of(built)
        return Copy(self._context, terrain.stored_ids, {})

    def _terrain(
        self, scene: Scene, tokens: Sequence[Token], areas: Sequence[Area]
    ) -> KnownTerrain:
        taken = ids_like_terrain([*tokens, *areas])
        return self._terrains.setdefault(taken, TerrainCopier(taken)).copy(scene)


def with_doors_found(scene: Scene, ids: Collection[str]) -> Scene:
    """Those of them that are secret become nameless doors, open or shut."""
    doors = (o for o in scene.obstacles if o.secret and o.kind == "door" and o.id in ids)
    return edits.put(scene, *(edits.revise(door, secret=False, **NO_CLUES) for door in doors))


def _fixtures(scene: Scene) -> list[Same]:
    return [Same(getattr(scene, name)) for name in (*FIXTURE_LISTS, "storeys")]


def _closed_ground(scene: Scene) -> Ground:
    """The recesses of shut secret doors, which would show as notches in the explored ground."""
    return together(*({key: Cells.of(one.outline)} for key, one in recesses(scene.obstacles)))


def _left_behind(context: Context, areas: Sequence[Area], tokens: Sequence[Token]) -> list[Area]:
    """An area whose maker is not among the tokens keeps its aim, as taken at those tokens alone."""
    ids, found = {token.id for token in tokens}, []
    for area in areas:
        if area.source is None or area.source in ids:
            found.append(area)
            continue
        unknown = (t for t in context.scene.tokens if t.id not in ids and t.id != area.source)
        found.append(without_its_maker(context.at(edits.remove(context.scene, *unknown)), area))
    return found


def _open_actors(scene: Scene) -> tuple[list[Token], list[Area]]:
    tokens = [token for token in scene.tokens if not token.secret]
    makers = {None, *(token.id for token in tokens)}
    return tokens, [area for area in scene.areas if not area.secret and area.source in makers]
