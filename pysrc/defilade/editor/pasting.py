"""Things lifted out of one scene and set down in another, or again in the same."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from defilade.analysis.steps import is_walkable
from defilade.editor import placing, reshaping
from defilade.editor.belonging import is_fitting, new_wall_id
from defilade.editor.snapping import whole_cells
from defilade.editor.units import in_units
from defilade.editor.viewer import Viewer
from defilade.formats.native import used_assets
from defilade.geometry.plane import Point, middle_of
from defilade.rules.catalog import Games
from defilade.rules.own_games import brought_in
from defilade.scene import edits
from defilade.scene.model import (
    Area,
    Obstacle,
    Scene,
    Terrace,
    Thing,
    Token,
    blank_scene,
    points_of,
)
from defilade.scene.storeys import on_storey
from defilade.scene.unconfirmed import confirmed
from defilade.scene.words import unnumbered


def clipping(scene: Scene, things: Iterable[Thing]) -> Scene:
    """A scene of its own, so that it has its units and its portraits with it."""
    secret = {token.id for token in scene.tokens if token.secret}
    things = (confirmed(thing) if isinstance(thing, Token) else thing for thing in things)
    # A secret token's area may be set down without it, and must not then show.
    kept = (
        edits.revise(t, secret=True) if isinstance(t, Area) and t.source in secret else t
        for t in (on_storey(thing, None) for thing in things)
    )
    clip = edits.add(edits.amend(blank_scene(), grid=scene.grid, assets=scene.assets), *kept)
    used = [file for file in scene.games if any(file["id"] in t.stats for t in clip.tokens)]
    return edits.amend(clip, assets=used_assets(clip), games=used)


def center_of(clip: Scene) -> Point:
    return middle_of([point for thing in edits.things(clip) for point in points_of(thing)])


def paste(viewer: Viewer, clip: Scene, at: Point | None = None) -> list[Thing]:
    """Round `at`, or else a cell on from where they were. They are selected, and returned."""
    scene, middle = viewer.scene, center_of(clip)
    clip = brought_in(in_units(clip, scene.grid.units), Games(scene.games))
    shift = whole_cells(scene.grid, (at[0] - middle[0], at[1] - middle[1]) if at else (1, 1))
    fresh = viewer.fresh_ids("c")
    ids = {
        thing.id: viewer.actor_id() if isinstance(thing, Token | Area) else next(fresh)
        for thing in edits.things(clip)
    }
    copies = [
        on_storey(edits.revise(reshaping.shifted(thing, *shift), id=ids[thing.id]), viewer.storey)
        for thing in edits.things(clip)
    ]
    copies = list(_set_apart(viewer, copies, ids))
    tokens = _named(scene, clip.tokens, [thing for thing in copies if isinstance(thing, Token)])
    if not clip.obstacles:
        starts = [at or (token.x, token.y) for token in clip.tokens]
        tokens = _set_down(viewer, tokens, starts)
        tokens = tokens if clip.floors else [viewer.world.set_down(t) for t in tokens]
    others = [
        _with_maker(viewer, thing, ids) if isinstance(thing, Area) else thing
        for thing in copies
        if not isinstance(thing, Token)
    ]
    grown = reshaping.added(scene, *tokens, *others)
    viewer.commit(edits.amend(grown, assets={**clip.assets, **scene.assets}))
    viewer.select(ids.values())
    return [*tokens, *others]


def following(clip: Scene, pasted: Sequence[Thing]) -> Scene:
    """Moved to where it was just pasted, so that the next paste lands beyond that."""
    (x, y), now = center_of(clip), middle_of([p for thing in pasted for p in points_of(thing)])
    shift = whole_cells(clip.grid, (now[0] - x, now[1] - y))
    return edits.put(clip, *(reshaping.shifted(thing, *shift) for thing in edits.things(clip)))


def _set_apart(viewer: Viewer, copies: Sequence[Thing], ids: dict[str, str]) -> Iterator[Thing]:
    """They belong to each other as the originals do, and to none of those."""
    runs: dict[str, str] = {}
    walls = dict(ids)
    for copy in copies:
        if isinstance(copy, Terrace) and copy.run:
            yield edits.revise(copy, run=runs.setdefault(copy.run, copy.id))
        elif isinstance(copy, Obstacle) and (copy.part_of or is_fitting(copy)):
            part_of = walls.setdefault(copy.part_of or "", new_wall_id(viewer.world))
            yield edits.revise(copy, part_of=part_of)
        else:
            yield copy


def _named(scene: Scene, originals: Sequence[Token], copies: Sequence[Token]) -> list[Token]:
    """Only a name that is taken gets a number."""
    there = {token.label for token in scene.tokens}
    taken, named = there | {token.label for token in originals}, []
    for original, copy in zip(originals, copies, strict=True):
        name = original.label
        if name in there:
            stem = unnumbered(name)
            name = next(new for n in count(2) if (new := f"{stem} {n}") not in taken)
            taken.add(name)
        named.append(edits.revise(copy, name=name))
    return named


def _set_down(viewer: Viewer, tokens: Sequence[Token], starts: Sequence[Point]) -> list[Token]:
    """They keep their formation, but none is put beyond a wall from where it sets out."""
    context = viewer.context
    near = [
        token
        if is_walkable(context, context.world.figure_of(token), start, (token.x, token.y))
        else edits.revise(token, x=start[0], y=start[1])
        for token, start in zip(tokens, starts, strict=True)
    ]
    return placing.placed(context, near, placing.NEW)


def _with_maker(viewer: Viewer, area: Area, ids: dict[str, str]) -> Area:
    """A copy of its maker, or the maker itself if that is still here."""
    if area.source in ids:
        return edits.revise(area, source=ids[area.source])
    return area if area.source in viewer.context.figures else edits.without_maker(area, False)
