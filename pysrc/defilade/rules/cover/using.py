"""Named obstacles that the target is fighting from, and creatures in the way."""

from math import atan2, dist

from defilade.geometry.grids import ring
from defilade.geometry.plane import EPSILON, distance_to_segment
from defilade.geometry.shadows import View
from defilade.geometry.shapes import Body, Shapes, extrude
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Source
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.cover.methods import Grader
from defilade.rules.cover.own_cover import (
    LOW,
    arms_length,
    crossings,
    filled_in,
    opening_at_hand,
    with_their_runs,
    without,
)
from defilade.rules.cover.viewpoints import Views, on_one_spot
from defilade.scene.kinds import PLAIN_KINDS
from defilade.world.figures import Figure

LEAST_SHARE = 0.05 - EPSILON
_CYLINDER_SIDES = 24


def used_cover(grader: Grader, solids: Shapes, views: Views, own: set[Body]) -> list[Source]:
    """One source for each kind of obstacle that the target is using. `own` is the attacker's."""
    field, attacker, target, central = grader.field, grader.attacker, grader.target, views.central
    candidates = [
        body
        for body in solids.bodies()
        if body.kind not in PLAIN_KINDS
        and (body.hole is None or opening_at_hand(field.terrain, target, body))
    ]
    if target.ducked or not candidates or on_one_spot(attacker, target):
        return []
    closed = filled_in(field.terrain, solids.where(candidates.__contains__))
    if own:
        # Filling an opening brings the whole obstacle back, the part that is ignored too.
        closed = without(own, attacker, target, closed)
    met = crossings(target.center, attacker.center, closed)
    crossed = {body for at, body in met if at <= arms_length(target)}

    by_kind: dict[str, set[Body]] = {}
    for run in {frozenset(with_their_runs(field.terrain, {body}, candidates)) for body in crossed}:
        body, shapes = next(iter(run)), closed.where(run.__contains__)
        low = body.top - target.feet <= LOW + EPSILON
        if (
            (low or body.kind in field.table.named)
            and central.share(central.shadows(shapes)) >= LEAST_SHARE
            and (low or body.hole or any(view.clear(view.shadows(shapes)) for view in views))
        ):
            by_kind.setdefault(body.kind, set()).update(run)

    sources = []
    for kind, bodies in sorted(by_kind.items()):
        shapes = solids.where(bodies.__contains__)
        rank = field.table.named_rank(kind, target.stance)
        share = central.share(central.shadows(shapes))
        if rank is None:
            source = grader.measured(central, shapes, share)._replace(rule="low-obstacle")
        else:
            origin = field.table.named_origin(kind)
            source = Source("using-cover", rank, shapes.bodies(), share, origin=origin)
        sources.append(CoverHooks.of(field.table.set).revise(field, attacker, target, source))
    return sources


def creature_cover(
    field: Battlefield, attacker: Figure, target: Figure, central: View
) -> list[Source]:
    if not field.table.options.creatures:
        return []
    start, end = attacker.center, target.center
    (x, y), (ux, uy) = start, central.forward
    sources = []
    for other in field.figures.values():
        center, radius = other.center, other.size / (5 if other.ducked else 2)
        if (
            abs((center[1] - y) * ux - (center[0] - x) * uy) >= radius - EPSILON
            or other.id in (attacker.id, target.id)
            or (other.token and other.token.fallen)
            or distance_to_segment(center, start, end) >= radius - EPSILON
            # Sharing a space with a creature is not standing behind it.
            or min(dist(center, start), dist(center, end)) < radius - EPSILON
        ):
            continue
        body = Body(other.id, "creature", other.feet, other.top, volume=True)
        outline = ring(center, radius, _CYLINDER_SIDES, atan2(uy, ux))
        share = central.share(central.shadows(extrude(outline, body)))
        if share >= LEAST_SHARE:
            source = Source("creature", field.table.creature, [body], share)
            sources.append(CoverHooks.of(field.table.set).revise(field, attacker, target, source))
    return sources
