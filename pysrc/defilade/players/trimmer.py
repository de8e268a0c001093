"""A team's copy, trimmed to the ground that the team knows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from defilade.geometry.cells import Cells
from defilade.players import answers
from defilade.players.contents import terrain_fields
from defilade.players.cutting import cut_to, is_on, known_picture, known_storeys
from defilade.players.exploring import entries
from defilade.players.sight import Ground, disc, frame_of, on, together
from defilade.players.terrain import TerrainCopier
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import Scene
from defilade.scene.storeys import pictures_of

# In squares: how much wider than its parties a lane is, each time that an answer is still wrong.
_SLACKS = (0.0, 1.5, 4.0)


class Trimmed(NamedTuple):
    """`ids` leads from a door or the like to its id before. `lanes` were kept for the answers."""

    context: Context
    ids: Mapping[str, str]
    ground: Ground
    lanes: Cells


class Trimmer:
    """What has not changed since the last time is the very same value."""

    def __init__(self) -> None:
        self._terrains: dict[frozenset[str], TerrainCopier] = {}
        self._context: Context | None = None

    def trimmed(
        self,
        whole: Context,
        known: Ground,
        lanes: Cells,
        shots: Sequence[answers.Shot] | None = None,
    ) -> Trimmed:
        """Beyond the `known` ground, only what stands in `lanes` or decides one of the shots."""
        shots = answers.shots_in(whole) if shots is None else shots
        context, ids = self._cut(whole, known, lanes)
        for slack in _SLACKS:
            wanted = answers.ground_wanted(whole, context, shots, on(known, None), slack)
            if not wanted:
                break
            lanes |= wanted
            context, ids = self._cut(whole, known, lanes)
        scene, frame = context.scene, frame_of(context)
        levels = context.terrain.relief.levels
        known = {key: cells.within(frame) for key, cells in known.items() if key in levels}
        explored = tuple(entries(scene, scene.audience or "", known))
        self._context = context.at(scene.model_copy(update={"explored": explored}))
        return Trimmed(self._context, ids, known, lanes)

    def _cut(
        self, whole: Context, known: Ground, lanes: Cells
    ) -> tuple[Context, Mapping[str, str]]:
        scene, everywhere = whole.scene, dict.fromkeys(whole.terrain.relief.levels, lanes)
        cut = cut_to(whole, together(known, everywhere) if lanes else known)
        # Only stand-ins have names, and they are made again below.
        lights = tuple(
            n for n in cut.lights if not n.name and is_on(on(known, n.storey), (n.x, n.y))
        )
        markings = tuple(m for m in scene.markings if on(known, m.storey).holds(m.points[0]))
        cut = cut.model_copy(update={"lights": lights, "markings": markings})
        used = {thing.storey for thing in edits.things(cut)}
        used |= {s.id for s in scene.storeys if known_picture(s.picture, on(known, s.id))}
        taken = frozenset(actor.id for actors in (scene.tokens, scene.areas) for actor in actors)
        terrain = self._terrains.setdefault(taken, TerrainCopier(taken)).copy(cut)
        self._terrains = {taken: self._terrains[taken]}
        parts = terrain_fields(terrain) | {"storeys": known_storeys(scene, known, used)}
        parts = {name: self._as_before(name, things) for name, things in parts.items()}
        cut = scene.model_copy(
            update={**parts, "picture": known_picture(scene.picture, on(known, None))}
        )
        cut = _without_spare_art(cut)
        context = self._context.at(cut) if self._context else Context.of(cut)
        return answers.as_lit(whole, context), terrain.stored_ids

    def _as_before(self, name: str, things: tuple[Any, ...]) -> tuple[Any, ...]:
        old: tuple[Any, ...] = getattr(self._context.scene, name) if self._context else ()
        by_id = {thing.id: thing for thing in old}
        same = [was if (was := by_id.get(t.id)) and vars(was) == vars(t) else t for t in things]
        return old if list(map(id, same)) == list(map(id, old)) else tuple(same)


def underfoot(context: Context, seen: Ground) -> Ground:
    """Whoever a team knows of stands on known ground, even if it is only sensed there."""
    unseen = (f for f in context.figures.values() if not on(seen, f.storey).holds(f.center))
    spots: Iterable[Ground] = ({f.storey: disc(f.center, 0.45 * f.size)} for f in unseen)
    return together(*spots)


def _without_spare_art(scene: Scene) -> Scene:
    used = {*(art.hash for art in pictures_of(scene)), *(token.portrait for token in scene.tokens)}
    assets = {key: url for key, url in scene.assets.items() if key in used}
    return scene if assets == scene.assets else scene.model_copy(update={"assets": frozen(assets)})
