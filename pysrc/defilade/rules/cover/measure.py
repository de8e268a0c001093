"""The shared judging steps: from two figures to contact, sight and a grade."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

from defilade.geometry.kernel import (
    EARTH,
    GRADED,
    OPAQUE,
    PIERCED,
    SOLID,
    UNUSUAL,
    Body,
    Exposure,
    Line,
    Shapes,
    View,
    is_clear,
    leaning_points,
    near_the_line,
)
from defilade.geometry.limited import seen_from
from defilade.rules.context import Context
from defilade.rules.cover.creatures import creature_cover
from defilade.rules.cover.grading import grader_for
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.cover.lane import Lane
from defilade.rules.cover.own_cover import less_own_cover
from defilade.rules.cover.peek_lines import PeekLines
from defilade.rules.cover.quick import quick_cover_for
from defilade.rules.cover.result import CoverDetail, CoverResult, LazyCoverDetail, Source
from defilade.rules.cover.return_fire import looks_back, return_fire
from defilade.rules.cover.standing_in import may_stand_in, stood_in
from defilade.rules.cover.target_cover import TargetCover, given_grades, less_at_hand, using
from defilade.rules.cover.vantages import Vantages
from defilade.rules.cover.viewpoints import not_underfoot, off_the_wall, on_one_spot
from defilade.world.draping import FILTER
from defilade.world.figures import Figure
from defilade.world.holes import with_holes
from defilade.world.room import under_ceiling
from defilade.world.shifting import as_met_by


def measure(context: Context, attacker: Figure, target: Figure) -> CoverResult:
    """Contact, sight and the grade. The detail behind them may wait until it is asked for."""
    quick = quick_cover_for(context.rules, context.grid.type)
    found = quick.grade(context, attacker, target.space, target)
    if found is None:
        return measure_in_full(context, attacker, target)
    rank, sight = found
    contact = rank < context.rules.last
    basis = LazyCoverDetail(not contact, measure_in_full, context, attacker, target)
    return CoverResult(contact, sight, rank, basis)


def measure_in_full(
    context: Context,
    attacker: Figure,
    target: Figure,
    only: Callable[[Shapes], Shapes] = lambda near: near,
) -> CoverResult:
    """`only` asks what would hold if some of the terrain were gone."""
    start, end, index = attacker.center, target.center, context.terrain.index
    radius = max(attacker.space.build.reach, target.space.build.reach)
    near = index.near(start, end, radius)
    graded = near.have(GRADED) and near.where(lambda body: context.ruled_grade(body) is not None)
    if near.have(PIERCED):
        near = index.near(start, end, max(radius, attacker.arm, target.arm))
    near = as_met_by(attacker, near, context.terrain, context.grid)
    near = only(with_holes(near, attacker, target))
    if near.have(FILTER):
        # A shade bears only on light, to which it is opaque.
        near = near.where(lambda body: body.opaque or body.kind != "shade")
    if on_one_spot(attacker, target):
        # Neither can step toward the other, and a wall under both is not between them.
        near = Shapes(not_underfoot(target, near.faces), near.prisms)
    found = _finding(context, attacker, target, near, False)
    if graded:
        ruled = _finding(context, attacker, target, near, True)
        contact = ruled.contact and ruled.rank < context.rules.last
        return ruled._replace(contact=contact, sight=found.sight, unruled=found)
    return found


def measure_without(
    context: Context, attacker: Figure, target: Figure, gone: Callable[[Body], bool]
) -> CoverResult:
    """What would hold if some things were not there."""
    return measure_in_full(
        context, attacker, target, lambda near: near.where(lambda b: not gone(b))
    )


def is_opaque(body: Body) -> bool:
    return body.opaque


def is_veil(body: Body) -> bool:
    return body.opaque and not body.solid


def sees(view: View, opaque: Shapes) -> bool:
    return bool(view.clear(view.shadows(seen_from(view.eye, opaque))))


def _finding(
    context: Context, attacker: Figure, target: Figure, near: Shapes, ruled: bool
) -> CoverResult:
    """What is measured, or the grade of a doorway or a trench that the target stands in."""
    found = _both_ways(context, attacker, target, near, ruled)
    if not (found.contact and may_stand_in(context, target, target.center, near)):
        return found
    for source in stood_in(context, Lane(attacker, target), found.detail().views[0], near):
        if source.rank >= found.rank:
            detail = found.detail()
            used = [*detail.used, *(body for body in source.bodies if not body.traits & EARTH)]
            found = found._replace(basis=detail._replace(used=used))
            found = _graded(found, [*detail.sources, source])
    return found


def _both_ways(
    context: Context, attacker: Figure, target: Figure, near: Shapes, ruled: bool
) -> CoverResult:
    found = _OneWay(context, attacker, target, near, ruled).finding()
    if target.ducked:
        if found.contact and target.token:
            upright = _OneWay(
                context, attacker, replace(target, ducked=False), near, ruled
            ).finding()
            if upright.contact and upright.rank > found.rank:
                return _graded(found, upright.detail().sources)
        return found
    if not looks_back(attacker, target) or (found.contact and found.sight):
        return found
    # Whoever looks out from behind a wall shows itself, but one behind smoke need not.
    detail = found.detail()
    veils = detail.shapes.having(UNUSUAL).where(is_veil)
    unveiled = not veils or any(sees(view, veils) for view in detail.views)
    if found.contact and not unveiled:
        return found
    back = _OneWay(context, target, attacker, _two_sided(near), ruled).finding()
    found = found._replace(sight=found.sight or (unveiled and back.sight))
    if found.contact or (line := back.witness) is None:
        return found
    sources = [*detail.sources, return_fire(context.rules)]
    return _peeking(found, (line[1], line[0]), sources)


def _peeking(found: CoverResult, line: Line, sources: Sequence[Source]) -> CoverResult:
    return _graded(found._replace(contact=True, basis=found.detail()._replace(peek=line)), sources)


def _graded(found: CoverResult, sources: Sequence[Source]) -> CoverResult:
    rank = max(source.rank for source in sources)
    return found._replace(rank=rank, basis=found.detail()._replace(sources=sources))


def _two_sided(near: Shapes) -> Shapes:
    """A one-way wall is there to be shot from in safety, so fire through it draws none back."""
    return Shapes([f.two_sided() if f.one_way else f for f in near.faces], near.prisms)


class _OneWay:
    """From the attacker to the target. With `ruled`, the GM's grades for obstacles count."""

    def __init__(
        self, context: Context, attacker: Figure, target: Figure, near: Shapes, ruled: bool
    ) -> None:
        walls = near.having(SOLID).faces
        by_attacker, by_target = attacker.space.around(walls), target.space.around(walls)
        attacker, target = (
            off_the_wall(attacker, target.center, by_attacker),
            off_the_wall(target, attacker.center, by_target),
        )
        if near.prisms:
            attacker, target = (under_ceiling(one, near.prisms) for one in (attacker, target))
        self._context, self._near = context, near
        self._is_ruled = ruled
        self._ruled: Callable[[Body], int | None] = context.ruled_grade if ruled else lambda _: None
        self._lane = Lane(attacker, target)
        self._grader = grader = grader_for(context.rules, context.grid.type)
        pattern = grader.pattern(attacker, target)
        self._exposure = Exposure(attacker.space, target.space, near, context.rules.alone, pattern)
        self._views = self._exposure.views

    def finding(self) -> CoverResult:
        """Cover at hand is first taken as passed, and then a real line must bear that out."""
        context, lane, near = self._context, self._lane, self._near
        counted, ignored = self._less_own_cover()
        use = using(context, lane, self._stopping(counted), self._views[0])
        found = self._found(counted, use, ignored)
        if (counted is near and not use.yielding) or not (found.contact or found.sight):
            return found
        moves = PeekLines(context, lane.attacker, lane.target, near)
        line, solids = None, self._stopping(near)
        if found.contact:
            view = found.detail().vantage.view
            clear = None if found.detail().peek else view.clear(view.shadows(solids))
            line = view.witness(clear) if clear else moves.line_past(solids)
        if found.sight and found.contact and _sight_is_contact(near):
            sight = line is not None
        else:
            sight = found.sight and moves.line_past(near.having(OPAQUE), sight=True) is not None
        if found.contact and line is None:
            found = self._found(near, TargetCover(solids, [], [], [], set(), set()), [])
        return found._replace(sight=sight, basis=found.detail()._replace(moved=line))

    def _stopping(self, shapes: Shapes) -> Shapes:
        return self._context.stopping(shapes) if self._is_ruled else shapes.having(SOLID)

    def _less_own_cover(self) -> tuple[Shapes, list[Source]]:
        context, lane = self._context, self._lane
        shapes, own = less_own_cover(context.terrain, lane, self._near)
        passed = [body for body in lane.crossed(own) if body.kind != "barrier"] if own else []
        ignored = [Source("own-cover", 0, passed)] if passed else []
        cleared = shapes
        for part in CoverHooks.of(context.rules.game):
            cleared = part.clear_away(lane.attacker, cleared)
        if cleared is not shapes:
            left = [*lane.crossed(cleared), *passed]
            if passed := [body for body in lane.crossed(shapes) if body not in left]:
                ignored.append(Source("own-cover", 0, passed, origin="text"))
        return cleared, ignored

    def _found(self, counted: Shapes, use: TargetCover, ignored: list[Source]) -> CoverResult:
        context, lane, views = self._context, self._lane, self._views
        solids = self._stopping(counted) if use.capped else use.measured
        bystanders = near_the_line(context.world.crowd, lane.attacker.space, lane.target.space)
        creatures = list(creature_cover(context, lane.attacker, lane.target, views[0], bystanders))
        fixed = [*use.sources, *creatures]
        if self._is_ruled or len(solids.faces) < len(counted.faces):
            for capped, source in given_grades(context, lane, counted, views[0], self._ruled):
                use.capped.append(capped)
                fixed += [source] if source else []

        vantages = Vantages(self._grader, self._exposure, lane, solids, use)
        fixed += vantages.across(views)
        floor = max((source.rank for source in fixed), default=0)
        best = vantages.best(views, floor)
        firm, contact = less_at_hand(lane, counted, use.yielding), bool(best.clear)
        if _sight_is_contact(firm):
            sight = contact
        else:
            opaque = firm.having(OPAQUE)
            sight = any(sees(view, opaque) for view in views)
        detail = CoverDetail(best, [*best.sources, *fixed], views, firm, ignored, use.used)
        found = CoverResult(contact, sight, max(floor, best.rank), detail)
        return self._leaning(found, fixed) if lane.target.lean else found

    def _leaning(self, found: CoverResult, fixed: Sequence[Source]) -> CoverResult:
        detail, target, rules = found.detail(), self._lane.target, self._context.rules
        solids, opaque = self._stopping(detail.shapes), detail.shapes.having(OPAQUE)
        lines: list[Line] = [
            (view.eye, (*point.at, target.eye))
            for point in leaning_points(target.space, self._exposure.by_other)
            for view in detail.views
        ]
        lines.sort(key=lambda line: dist(line[0][:2], line[1][:2]))
        if not found.sight:
            seen = any(is_clear(line, seen_from(line[0], opaque)) for line in lines)
            found = found._replace(sight=seen)
        if detail.vantage.rank < rules.leaning:
            return found
        peek = next((line for line in lines if is_clear(line, solids)), None)
        if peek is None:
            return found
        sources = [Source("leaning", rules.leaning), *fixed]
        return _peeking(found, peek, sources)


def _sight_is_contact(shapes: Shapes) -> bool:
    return all(b.solid == b.opaque and not b.limited for b in shapes.having(UNUSUAL).bodies())
