"""A scene cut down to what a cropped picture shows of it.

It is built up from a list of fields and numbered afresh, so that scenes which differ only outside
the crop give the same bytes.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from defilade.geometry.cells import Cells
from defilade.geometry.clipping import is_in, line_within, polygon_within
from defilade.geometry.plane import Box, Point, between
from defilade.players.answers import as_lit
from defilade.players.art import Cutter, with_art_in
from defilade.players.exploring import entries, remembered
from defilade.players.walls import is_plain, redrawn
from defilade.render.glimpses import Glimpses
from defilade.render.picture import judged
from defilade.rules.catalog import Games
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import (
    LISTS,
    Area,
    Light,
    Marking,
    Obstacle,
    Outlined,
    Scene,
    Step,
    Storey,
    Terrace,
    Thing,
    Token,
)
from defilade.scene.steps import STEP_LISTS, at_step
from defilade.scene.storeys import opening_storey

# What a picture keeps of the scene itself. Notes, for one, may tell of anything.
_HEAD = (
    "name",
    "party",
    "audience",
    "grid",
    "rules",
    "other_rules",
    "games",
    "ambient",
    "picture",
    "assets",
)
_PREFIXES = {
    "obstacles": "o",
    "ground": "g",
    "floors": "f",
    "regions": "r",
    "lights": "l",
    "markings": "m",
}


def cropped(scene: Scene, box: Box, storey: str | None, make: Cutter) -> Scene:
    """The part of the scene, and of each of its steps, that shows in a box on this storey."""
    moments = [at_step(scene, number) for number in range(len(scene.steps))]
    seen = Glimpses(box)
    seen.add(scene, storey)
    for moment in moments:
        seen.add(moment, opening_storey(moment))
    lists = [_things_in(moment, seen) for moment in (scene, *moments)]
    things = [thing for moment in lists for group in moment.values() for thing in group]
    storeys = _storeys(scene, seen, things)
    taken = {thing.id for thing in things if isinstance(thing, Token | Area)}
    new, *later = (
        _assembled(moment, _numbered(kept, taken, Games(moment.games)), storeys, seen)
        for moment, kept in zip((scene, *moments), lists, strict=True)
    )
    if later:
        new = new.model_copy(update={"steps": tuple(map(_step, scene.steps, later))})
    blocks = {key: list(cells.blocks()) for key, cells in seen.beneath.items()}
    return with_art_in(new, blocks | {key: [box] for key in seen.viewed}, make)


def _things_in(scene: Scene, seen: Glimpses) -> dict[str, list[Any]]:
    context = Context.of(scene)
    placed = scene.model_copy(update={"areas": tuple(map(context.world.placed, scene.areas))})
    shot = scene.focus.source if scene.focus else None
    return {
        name: [part for thing in getattr(placed, name) for part in _parts(thing, seen, shot)]
        for name in LISTS.values()
    }


def _parts(thing: Thing, seen: Glimpses, shot: str | None) -> Sequence[Thing]:
    """What is left of a thing: nothing, all of it, or its pieces."""
    shows = thing.storey in seen.viewed
    if isinstance(thing, Token | Area | Light):
        if isinstance(thing, Token):
            shows = shows or thing.id in seen.drawn
        elif isinstance(thing, Area):
            shows = shows or thing.id == shot
        return [_plain(thing)] if shows and is_in(seen.box, (thing.x, thing.y)) else []
    if isinstance(thing, Marking):
        shows = shows and all(is_in(seen.box, point) for point in thing.points)
        # Each step gets a list of its own.
        return [_plain(thing, every_step=None)] if shows else []
    ground = None if shows or thing.id in seen.drawn else seen.ground_of(thing.storey)
    return [_plain(thing, points=points) for points in _outlines(thing, seen.box, ground)]


def _outlines(thing: Outlined, box: Box, ground: Cells | None) -> list[Sequence[Point]]:
    if not isinstance(thing, Obstacle) or (thing.filled and len(thing.points) > 2):
        ring = polygon_within(box, thing.points)
        return [ring] if ring and (ground is None or ground & Cells.of(ring)) else []
    pieces = line_within(box, thing.points)
    if ground is not None:
        pieces = [part for piece in pieces for part in _on(ground, piece)]
    if pieces and thing.has_opening:
        # Its gap is in the middle of its length, and would move.
        return [thing.points]
    return list(pieces)


def _on(ground: Cells, line: Sequence[Point]) -> Iterator[list[Point]]:
    for a, b in pairwise(line):
        runs: list[list[float]] = []
        for start, end in sorted(ground.along(a, b)):
            if runs and start - runs[-1][1] < 1e-9:
                runs[-1][1] = end
            else:
                runs.append([start, end])
        for run in runs:
            ends = [(round(x, 4), round(y, 4)) for x, y in (between(a, b, part) for part in run)]
            if ends[0] != ends[1]:
                yield ends


def _plain(thing: Thing, **instead: Any) -> Thing:
    """The thing without its unknown keys, and those that may tell of somewhere else."""
    names = (thing.model_fields_set & vars(thing).keys()) - {"notes", "unconfirmed_from"}
    return edits.make(type(thing), **{name: vars(thing)[name] for name in names} | instead)


def _numbered(
    lists: Mapping[str, list[Any]], taken: set[str], games: Games
) -> dict[str, list[Any]]:
    """Plain walls are joined afresh too, since their order and joints follow from the rest."""
    walls, others = list[Obstacle](), list[Obstacle]()
    for obstacle in lists["obstacles"]:
        (walls if is_plain(obstacle) and not obstacle.secret else others).append(obstacle)
    new = {**lists, "obstacles": [*(Obstacle(id="o", **w) for w in redrawn(walls, games)), *others]}
    for name, prefix in _PREFIXES.items():
        ids = edits.numbered_ids(prefix, taken)
        runs: dict[str, str] = {}
        renamed = []
        for thing, key in zip(new[name], ids, strict=False):
            is_step = isinstance(thing, Terrace) and thing.run
            run = {"run": runs.setdefault(thing.run, key)} if is_step else {}
            renamed.append(thing.model_copy(update={"id": key, **run}))
        new[name] = renamed
    return new


def _storeys(scene: Scene, seen: Glimpses, things: Sequence[Thing]) -> list[Storey]:
    """A storey's name shows only if it is viewed, or on the label of a token that stands there."""
    named = seen.viewed | {thing.storey for thing in things if isinstance(thing, Token)}
    used = named | {thing.storey for thing in things}
    kept = []
    for storey in scene.storeys:
        if storey.id in used or (storey.picture and seen.beneath.get(storey.id)):
            names = storey.model_fields_set & vars(storey).keys()
            if storey.id not in named:
                names.discard("name")
            kept.append(edits.make(Storey, **{name: vars(storey)[name] for name in names}))
    return kept


def _assembled(
    scene: Scene, lists: Mapping[str, list[Any]], storeys: Sequence[Storey], seen: Glimpses
) -> Scene:
    tokens = {token.id for token in lists["tokens"]}
    areas = [
        area if area.source is None or area.source in tokens else _unowned(scene, area)
        for area in lists["areas"]
    ]
    ids = tokens | {area.id for area in areas}
    pairs = [pair for pair in scene.pairs if pair.source in ids and pair.target in ids]
    parts = {**lists, "areas": areas, "pairs": pairs, "storeys": storeys}
    fields = {name: value for name in _HEAD if (value := getattr(scene, name))}
    fields |= {name: tuple(things) for name, things in parts.items() if things}
    new = Scene(format=scene.format, version=scene.version).model_copy(update=fields)
    if scene.audience is not None:
        ground = {
            key: cells.within(seen.box) if key in seen.viewed else cells & seen.ground_of(key)
            for key, cells in remembered(scene, scene.audience).items()
        }
        new = new.model_copy(update={"explored": tuple(entries(new, scene.audience, ground))})
    new = as_lit(Context.of(scene), Context.of(new)).scene
    return _with_shot(new, scene, ids)


def _unowned(scene: Scene, area: Area) -> Area:
    """An area whose maker is outside the crop."""
    is_secret = any(token.secret for token in scene.tokens if token.id == area.source)
    return edits.without_maker(area, is_secret)


def _with_shot(new: Scene, old: Scene, ids: set[str]) -> Scene:
    """The shot stays only if all that decides it is in the picture."""
    focus = old.focus
    if focus is None or focus.source not in ids:
        return new
    aimed = new.model_copy(update={"focus": focus})
    if focus.target is None or (focus.target in ids and _ruling(aimed) == _ruling(old)):
        return aimed
    return new.model_copy(update={"focus": edits.make(type(focus), source=focus.source)})


def _ruling(scene: Scene) -> object:
    verdict = judged(scene)[1]
    assert verdict
    names = "contact", "sight", "targetable", "cover", "visibility", "hidden"
    return [getattr(verdict, name) for name in names]


def _step(old: Step, moment: Scene) -> Step:
    acting = old.acting if any(token.id == old.acting for token in moment.tokens) else None
    parts: dict[str, Any] = {
        "caption": old.caption,
        "round": old.round,
        "acting": acting,
        "pairs": moment.pairs,
    }
    if moment.focus:
        parts |= {"focus": moment.focus, "rules": moment.rules.id}
    return edits.make(
        Step,
        **{name: part for name, part in parts.items() if part},
        **{name: getattr(moment, name) for name in STEP_LISTS},
        open=[obstacle.id for obstacle in moment.obstacles if obstacle.open],
    )
