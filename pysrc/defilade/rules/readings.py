"""How each fact in `facts.py` is read from a shot, where that takes more than a line."""

from collections.abc import Iterator
from itertools import product
from math import ceil, dist

from defilade.geometry import grids
from defilade.geometry.kernel import UNUSUAL, Body, Point3, crossings, is_clear, pulled_back
from defilade.geometry.limited import seen_from
from defilade.geometry.plane import EPSILON, distance_to_segment
from defilade.rules.areas.reach import maker_has_contact
from defilade.rules.conditions import can_fight
from defilade.rules.cover.lane import filled_in
from defilade.rules.cover.measure import measure_without
from defilade.rules.cover.result import Source
from defilade.rules.cover.struck import struck_obstacles
from defilade.rules.perception import is_haze, rank_to_hide_behind
from defilade.rules.senses import OF_THE_INVISIBLE
from defilade.rules.shot import Shot, take_shot
from defilade.rules.stages import HEAVY, UNSEEN
from defilade.world.figures import INSET, Figure

CLOSE_FEET = 5
_NARROW_FEET = 1


def cover(shot: Shot) -> str:
    """The GM's grade is applied last, but every rule goes by it."""
    ruled = shot.ruled_rank
    return shot.context.rules.grades[shot.found.rank if ruled is None else ruled].id


def _deciding(shot: Shot) -> list[Source]:
    """The sources that give the grade."""
    found = shot.found
    final = [source for source in found.added if source.final]
    return final[-1:] or [s for s in found.sources() if found.rank and s.rank >= found.rank]


def cover_from(shot: Shot) -> str | None:
    rules = {source.rule for source in _deciding(shot)}
    return rules.pop() if len(rules) == 1 else None


def is_beside_cover(shot: Shot) -> bool:
    """Whether less than a square lies between the target and what gives it its grade."""
    sources, target = _deciding(shot), shot.target
    if any(source.rule in ("leaning", "return-fire") for source in sources):
        return True
    near = shot.context.terrain.index.near(target.center, target.center, target.arm)
    bodies = {body for source in sources for body in source.bodies}
    faces = (near + shot.found.detail().shapes).of(bodies).faces
    return any(distance_to_segment(target.center, f.a, f.b) < target.arm - EPSILON for f in faces)


def is_through_narrow_opening(shot: Shot) -> bool:
    context, line = shot.context, shot.found.witness
    if line is None or shot.ruled_rank == 0:
        return False
    start, end = line[0][:2], line[1][:2]
    widest = _NARROW_FEET / context.grid.feet_per_square + EPSILON
    narrow = context.terrain.index.near(start, end, 0).where(
        lambda body: body.hole is not None and (body.kind == "slit" or body.hole.width <= widest)
    )
    rise = (line[1][2] - line[0][2]) / (dist(start, end) or 1)
    met = crossings(start, end, filled_in(context.terrain, narrow))
    return any(body.bottom <= line[0][2] + rise * at <= body.top for at, body in met)


def is_leaning(shot: Shot) -> bool:
    return shot.target.lean and any(source.rule == "leaning" for source in shot.found.sources())


def opaque_cover(shot: Shot) -> str:
    rank = rank_to_hide_behind(shot.context, shot.attacker, shot.target, shot.found)
    return shot.context.rules.grades[rank].id


def is_behind_graded(shot: Shot) -> bool:
    def is_graded(body: Body) -> bool:
        return shot.context.ruled_grade(body) is not None

    if shot.found.sight or shot.found.unruled is None:
        return False
    return measure_without(shot.context, shot.attacker, shot.target, is_graded).sight


def is_by_blindsight(shot: Shot) -> bool:
    return any(cause.name == "blindsight" for cause in shot.perception.causes)


def sees_invisible(shot: Shot) -> bool:
    return any(cause.name in OF_THE_INVISIBLE for cause in shot.perception.causes)


def is_wall_between(shot: Shot) -> bool:
    """Whether any line at eye height between the corners of the two spaces is blocked."""
    context, one, other = shot.context, shot.attacker, shot.target
    near = context.terrain.index.near(one.center, other.center, max(one.size, other.size))
    solids = context.stopping(near)

    def corners(figure: Figure) -> Iterator[Point3]:
        """Those that no wall cuts off from its center."""
        for corner in grids.corners(context.grid.type, figure.center, figure.size, -INSET):
            if pulled_back(figure.center, corner, figure.eye, solids.faces) == corner:
                yield *corner, figure.eye

    return not all(is_clear(line, solids) for line in product(corners(one), corners(other)))


def is_through_haze(shot: Shot) -> bool:
    """Whether smoke, haze or a curtain hides enough to obscure, whatever the light and senses."""
    context, one, other = shot.context, shot.attacker, shot.target
    near = context.terrain.index.near(one.center, other.center, max(one.size, other.size))
    if not near.having(UNUSUAL).where(is_haze):
        return False
    detail, least = shot.found.detail(), shot.options.lightly_from / 100 - EPSILON
    hazes = detail.shapes.where(lambda body: is_haze(body) and context.ruled_grade(body) is None)
    return all(v.share(v.shadows(seen_from(v.eye, hazes))) >= least for v in detail.views)


def obscured_by(shot: Shot) -> str | None:
    worst = max(shot.perception.causes, key=lambda cause: cause.stage, default=None)
    return worst.name if worst and worst.stage else None


def extra_ranges(shot: Shot) -> int:
    if shot.attack.kind != "ranged" or not shot.attack.range:
        return 0
    return max(0, ceil((shot.distance - EPSILON) / shot.attack.range) - 1)


def _is_foe(shot: Shot, other: Figure) -> bool:
    """A foe is the target, one of its side, or anyone on a team that is not the attacker's."""
    attacker, token = shot.maker, other.token
    if token is None or other.id == attacker.id or other.allied_with(attacker):
        return False
    if not can_fight(shot.context.rules.game, token):
        return False
    on_teams = bool(token.team and attacker.token and attacker.token.team)
    return on_teams or other.id == shot.target.id or other.allied_with(shot.target)


def foe_beside(shot: Shot) -> str | None:
    context, attacker = shot.context, shot.maker
    for other in context.figures.values() if attacker.token else ():
        is_beside = _is_foe(shot, other) and context.steps_between(attacker, other) <= 1
        if is_beside and take_shot(context, other, attacker).found.contact:
            return other.label
    return None


def foe_watching(shot: Shot) -> str | None:
    context, attacker = shot.context, shot.attacker
    for other in context.figures.values() if attacker.token else ():
        is_close = _is_foe(shot, other) and context.within_feet(attacker, other, CLOSE_FEET)
        if is_close and take_shot(context, other, attacker).stage not in (HEAVY, UNSEEN):
            return other.label
    return None


def allies_beside(shot: Shot, side: Figure, beside: Figure) -> int:
    context = shot.context
    return sum(
        other.allied_with(side)
        and other.id not in (shot.attacker.id, shot.target.id)
        and can_fight(context.rules.game, other.token)
        and context.steps_between(other, beside) <= 1
        and take_shot(context, other, beside).found.contact
        for other in context.figures.values()
    )


def ganging_up(shot: Shot) -> int:
    ours = allies_beside(shot, shot.attacker, shot.target)
    return ours and max(0, ours - allies_beside(shot, shot.target, shot.target))


def is_beyond_reach(shot: Shot) -> bool:
    context = shot.context
    apart = context.steps_between(shot.attacker, shot.target)
    is_bare_melee = shot.attack.kind == "melee" and not shot.attack.range
    return is_bare_melee and apart > context.rules.reach(shot.attacker.token)


def origin_visibility(shot: Shot) -> str | None:
    """Judged on a speck at the origin, so that light and haze count as they do for a creature."""
    if shot.maker is shot.attacker:
        return None
    return take_shot(shot.context, shot.maker, shot.attacker.speck()).stage


def is_origin_cut_off(shot: Shot) -> bool:
    maker, origin = shot.maker, shot.attacker
    return maker is not origin and not maker_has_contact(shot.context, maker, origin)


def obstacle(shot: Shot) -> str:
    struck = struck_obstacles(shot.found)
    return shot.context.name_of(struck[0]) if struck else "the barrier"
