"""A team's copy, trimmed to the ground that the team knows."""

from collections.abc import Iterable, Mapping, Sequence
from operator import is_
from typing import Any, NamedTuple

from defilade.geometry.cells import Cells
from defilade.players import answers
from defilade.players.contents import terrain_fields
from defilade.players.cutting import Cutter, known_picture, known_storeys
from defilade.players.exploring import entries
from defilade.players.known_ground import is_on
from defilade.players.sight import Ground, disc, frame_of, on, together
from defilade.players.terrain import TerrainCopier, ids_like_terrain
from defilade.remembered import Remembered
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import Scene
from defilade.scene.storeys import from_the_bottom, pictures_of

# In squares: how much wider than its parties a lane is, each time that an answer is still wrong.
_SLACKS = (0.0, 1.5, 4.0)


class Trimmed(NamedTuple):
    """`ids` leads from a door or the like to its id before. `lanes` were kept for the answers."""

    context: Context
    ids: Mapping[str, str]
    ground: Ground
    lanes: Cells


class Trimmer:
    """What has not changed since the last time is the very same value.

    Terrain is numbered in order or, `by_place`, so that each thing keeps its id as others come.
    """

    def __init__(self, by_place: bool = False) -> None:
        # One for the known ground and one for each widening, so that each sees little change.
        self._drafts = [_Draft(by_place) for _ in range(1 + len(_SLACKS))]
        self._kept = Remembered()
        self._last: Scene | None = None

    def trimmed(
        self,
        whole: Context,
        known: Ground,
        lanes: Cells,
        shots: Sequence[answers.Shot] | None = None,
    ) -> Trimmed:
        """Beyond the `known` ground, only what stands in `lanes` or decides one of the shots."""
        shots = answers.shots_in(whole) if shots is None else shots
        draft = self._drafts[0]
        context, ids = draft.cut(whole, known, lanes, self._last)
        for slack, wider in zip(_SLACKS, self._drafts[1:], strict=True):
            is_whole = draft.cutter.is_whole
            wanted = answers.ground_wanted(whole, context, shots, on(known, None), slack, is_whole)
            if not wanted:
                break
            lanes, draft = lanes | wanted, wider
            context, ids = draft.cut(whole, known, lanes, self._last)
        scene, frame = context.scene, frame_of(context)
        levels, team = context.terrain.relief.levels, scene.audience or ""
        known = {key: cells.within(frame) for key, cells in known.items() if key in levels}
        inputs = known, team, from_the_bottom(scene)
        explored = self._kept("explored", inputs, lambda: tuple(entries(scene, team, known)))
        self._last = scene.model_copy(update={"explored": explored})
        return Trimmed(context.at(self._last), ids, known, lanes)


class _Draft:
    """One try at a copy, which follows from the same try at the copy before."""

    def __init__(self, by_place: bool) -> None:
        self.cutter, self._by_place = Cutter(), by_place
        self._kept = Remembered()
        self._context: Context | None = None

    def cut(
        self, whole: Context, known: Ground, lanes: Cells, last: Scene | None
    ) -> tuple[Context, Mapping[str, str]]:
        """What is as in the `last` copy is the very same value."""
        scene, everywhere = whole.scene, dict.fromkeys(whole.terrain.relief.levels, lanes)
        cut = self.cutter.cut(whole, together(known, everywhere) if lanes else known)
        # Only stand-ins have names, and they are made again below.
        lights = tuple(
            n for n in cut.lights if not n.name and is_on(on(known, n.storey), (n.x, n.y))
        )
        markings = tuple(m for m in scene.markings if on(known, m.storey).holds(m.points[0]))
        cut = cut.model_copy(update={"lights": lights, "markings": markings})
        used = {thing.storey for thing in edits.things(cut)} if scene.storeys else set()
        used |= {s.id for s in scene.storeys if known_picture(s.picture, on(known, s.id))}
        terrain = self._copier(scene).copy(cut)
        parts = terrain_fields(terrain) | {"storeys": known_storeys(scene, known, used)}
        earlier = list(filter(None, [self._context and self._context.scene, last]))
        parts = {
            name: _as_before(things, [getattr(one, name) for one in earlier])
            for name, things in parts.items()
        }
        cut = scene.model_copy(
            update={**parts, "picture": known_picture(scene.picture, on(known, None))}
        )
        cut = _without_spare_art(cut)
        self._context = self._context.at(cut) if self._context else Context.of(cut)
        return answers.as_lit(whole, self._context), terrain.stored_ids

    def _copier(self, scene: Scene) -> TerrainCopier:
        taken = ids_like_terrain([*scene.tokens, *scene.areas])
        return self._kept(
            "copier", taken, lambda: TerrainCopier(taken, self._by_place, is_cut=True)
        )


def _as_before(things: tuple[Any, ...], earlier: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    """The things, with the latest equal one in place of each. If it can be, an earlier list."""
    by_id = {thing.id: thing for old in earlier for thing in old}
    same = [was if vars(was := by_id.get(t.id, t)) == vars(t) else t for t in things]
    lists = (old for old in earlier if len(old) == len(same) and all(map(is_, same, old)))
    return next(lists, tuple(same))


def underfoot(context: Context, seen: Ground) -> Ground:
    """Whoever a team knows of stands on known ground, even if it is only sensed there."""
    unseen = (f for f in context.figures.values() if not on(seen, f.storey).holds(f.center))
    spots: Iterable[Ground] = ({f.storey: disc(f.center, 0.45 * f.size)} for f in unseen)
    return together(*spots)


def _without_spare_art(scene: Scene) -> Scene:
    used = {*(art.hash for art in pictures_of(scene)), *(token.portrait for token in scene.tokens)}
    assets = {key: url for key, url in scene.assets.items() if key in used}
    return scene if assets == scene.assets else scene.model_copy(update={"assets": frozen(assets)})
