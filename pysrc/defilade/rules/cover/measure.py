"""The shared judging steps: from two figures to contact, sight and a grade."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import dist

from defilade.geometry.limited import seen_from
from defilade.geometry.plane import EPSILON
from defilade.geometry.rays import is_clear
from defilade.geometry.screens import Passage
from defilade.geometry.shadows import Shadow, View
from defilade.geometry.shapes import Body, Face, Line, Shapes
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover import own_cover
from defilade.rules.cover.finding import Finding, Foregone, Source, Survey, Vantage
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.cover.methods import Grader
from defilade.rules.cover.using import creature_cover, used_cover
from defilade.rules.cover.viewpoints import (
    Views,
    around,
    not_underfoot,
    off_the_wall,
    on_one_spot,
    outer_points,
    reach,
)
from defilade.scene.kinds import PLAIN_KINDS
from defilade.world.figures import Figure


def measure(
    field: Battlefield,
    attacker: Figure,
    target: Figure,
    only: Callable[[Shapes], Shapes] | None = None,
) -> Finding:
    """`only` asks what would hold if some of the terrain were gone."""
    start, end, radius = attacker.center, target.center, max(reach(attacker), reach(target))
    index, screens = field.terrain.index, field.terrain.screens
    if only:
        return _both_ways(field, attacker, target, only(index.near(start, end, radius)))

    # Viewpoints and bodies stay on their center's side of a wall, so a screen parts them all. It
    # must be too high to be anyone's own cover.
    bottom, feet = sorted((attacker.feet, target.feet))
    top = max(attacker.top, target.top, feet + own_cover.LOW + 2 * EPSILON)
    passage = Passage(start, end, radius, bottom, top)
    if screens.recall(passage):
        return _walled_off(field, lambda: measure(field, attacker, target, lambda near: near))
    near = index.near(start, end, radius)
    if screens.find(passage, near.faces):
        return _walled_off(field, lambda: _both_ways(field, attacker, target, near))
    return _both_ways(field, attacker, target, near)


def _walled_off(field: Battlefield, in_full: Callable[[], Finding]) -> Finding:
    return Finding(False, False, field.table.last, Foregone(in_full))


def _both_ways(field: Battlefield, attacker: Figure, target: Figure, near: Shapes) -> Finding:
    if on_one_spot(attacker, target):
        # Neither can step toward the other, and a wall under both is not between them.
        near = Shapes(not_underfoot(target, near.faces), near.prisms)
    found = _one_way(field, attacker, target, near)
    if target.ducked and found.contact:
        upright = _one_way(field, attacker, replace(target, ducked=False), near)
        if upright.contact and upright.rank > found.rank:
            return _graded(found, upright.rank, upright.survey().sources)
    elif not found.contact and not target.ducked and attacker.size:
        return _return_fire(field, found, _one_way(field, target, attacker, _two_sided(near)))
    return found


def _graded(found: Finding, rank: int, sources: Sequence[Source]) -> Finding:
    return found._replace(rank=rank, basis=found.survey()._replace(sources=sources))


def is_solid(body: Body) -> bool:
    return body.solid


def is_opaque(body: Body) -> bool:
    return body.opaque


def sees(view: View, opaque: Shapes) -> bool:
    return bool(view.clear(view.shadows(seen_from(view.eye[:2], opaque))))


def _one_way(field: Battlefield, attacker: Figure, target: Figure, near: Shapes) -> Finding:
    walls = [face for face in near.faces if face.body.solid]
    by_attacker, by_target = around(attacker, walls), around(target, walls)
    attacker, target = (
        off_the_wall(attacker, target.center, by_attacker),
        off_the_wall(target, attacker.center, by_target),
    )
    own = own_cover.own_cover(field.terrain, attacker, target, near)
    shapes, ignored = _less_own_cover(field, attacker, target, near, own)
    solids = shapes.where(is_solid)

    views = Views(field, attacker, target, by_attacker, by_target)
    grader = Grader(field, attacker, target, by_target)
    fixed = used_cover(grader, solids, views, own)
    used = [body for source in fixed for body in source.bodies]
    fixed += creature_cover(field, attacker, target, views.central)
    if used:
        shapes = shapes.where(lambda body: body not in used)

    floor = max((source.rank for source in fixed), default=0)
    best = _best_vantage(grader, views.placed(), solids, used, floor)
    contact = bool(best.clear)
    if all(body.solid == body.opaque and not body.limited for body in shapes.bodies()):
        sight = contact
    else:
        opaque = shapes.where(is_opaque)
        sight = any(sees(view, opaque) for view in views)
    survey = Survey(best, [*best.sources, *fixed], views, shapes, ignored, used)
    found = Finding(contact, sight, max(floor, best.rank), survey)
    if target.lean and best.rank >= field.table.leaning:
        return _lean(field, found, target, by_target, fixed)
    return found


def _less_own_cover(
    field: Battlefield, attacker: Figure, target: Figure, near: Shapes, own: set[Body]
) -> tuple[Shapes, list[Source]]:
    shapes, ignored = near, []
    if own:
        shapes = own_cover.without(own, attacker, target, near)
        ignored.append(Source("own-cover", 0, [body for body in near.bodies() if body in own]))
    cleared = CoverHooks.of(field.table.set).clear_away(attacker, shapes)
    if cleared is not shapes:
        met = own_cover.crossings(attacker.center, target.center, shapes)
        left = own_cover.crossings(attacker.center, target.center, cleared)
        if len(met) > len(left):
            nearest = min(met, key=lambda crossing: (crossing in left, crossing[0]))[1]
            ignored.append(Source("own-cover", 0, [nearest], origin="text"))
    return cleared, ignored


def _best_vantage(
    grader: Grader,
    placed: Iterable[tuple[str, View]],
    solids: Shapes,
    used: Sequence[Body],
    floor: int,
) -> Vantage:
    """The lowest grade, then the lowest share."""
    groups = _by_source(solids.where(lambda body: body not in used) if used else solids)
    if grader.table.method == "lines":
        placed = sorted(placed, key=lambda p: (not grader.may_use(p[0]), p[1].distance))
    tried = []
    for place, view in placed:
        vantage = _vantage(grader, view, solids, used, groups)
        barred = not grader.may_use(place)
        if barred and vantage.clear:
            rank = grader.table.last - 1
            vantage = vantage._replace(rank=rank, sources=[Source("no-line", rank)])
        tried.append(((max(floor, vantage.rank), barred, round(vantage.blocked, 9)), vantage))
        if tried[-1][0] == (floor, False, 0):
            break
    return min(tried, key=lambda scored: scored[0])[1]


def _vantage(
    grader: Grader, view: View, solids: Shapes, used: Sequence[Body], groups: dict[str, Shapes]
) -> Vantage:
    shadows = view.shadows(solids)
    breaking = [shadow for shadow in shadows if shadow.body not in used] if used else shadows
    clear = view.clear(breaking)
    if not clear:
        return Vantage(view, shadows, clear, 1.0, grader.table.last, [])
    blocked = view.share(shadows) if used else view.hidden(clear)
    sources = []
    for name, shapes in groups.items():
        own = shadows if len(groups) == 1 and not used else _cast_by(name, breaking)
        share = blocked if len(own) == len(shadows) else view.share(own)
        sources.append(grader.measured(view, shapes, share))
    if not sources and grader.table.method != "share":
        sources = [grader.measured(view, Shapes(), 0.0)]
    rank = max((source.rank for source in sources), default=0)
    return Vantage(view, shadows, clear, blocked, rank, sources)


def _cast_by(source: str, shadows: Sequence[Shadow]) -> list[Shadow]:
    return [shadow for shadow in shadows if source_of(shadow.body) == source]


def source_of(body: Body) -> str:
    """Plain obstacles and measured openings are one source, and each other kind is another."""
    return "plain" if body.kind in PLAIN_KINDS or body.hole else body.kind


def _by_source(solids: Shapes) -> dict[str, Shapes]:
    groups: dict[str, Shapes] = defaultdict(Shapes)
    for face in solids.faces:
        groups[source_of(face.body)].faces.append(face)
    for prism in solids.prisms:
        groups[source_of(prism.body)].prisms.append(prism)
    return groups


def _lean(
    field: Battlefield,
    found: Finding,
    target: Figure,
    by_target: Sequence[Face],
    fixed: Sequence[Source],
) -> Finding:
    survey = found.survey()
    solids, opaque = survey.shapes.where(is_solid), survey.shapes.where(is_opaque)
    lines: list[Line] = [
        (view.eye, (x, y, target.eye))
        for x, y in outer_points(target, field.grid.type, by_target)
        for view in survey.views
    ]
    lines = [line for line in lines if is_clear(line, solids)]
    if not lines:
        return found
    seen = [line for line in lines if is_clear(line, seen_from(line[0][:2], opaque))]
    peek = min(seen or lines, key=lambda line: dist(line[0][:2], line[1][:2]))
    found = found._replace(contact=True, sight=found.sight or bool(seen), peek=peek)
    sources = [Source("leaning", field.table.leaning), *fixed]
    return _graded(found, max(source.rank for source in sources), sources)


def _two_sided(near: Shapes) -> Shapes:
    """A one-way wall is there to be shot from in safety, so fire through it draws none back."""
    return Shapes([replace(f, one_way=()) if f.one_way else f for f in near.faces], near.prisms)


def _return_fire(field: Battlefield, found: Finding, back: Finding) -> Finding:
    line, rank = back.witness, field.table.last - 1
    if line is None:
        return found
    found = found._replace(contact=True, sight=found.sight or back.sight, peek=(line[1], line[0]))
    return _graded(found, rank, [*found.survey().sources, Source("return-fire", rank)])
