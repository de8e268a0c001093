"""How well an observer perceives a target: sight, then haze, light and senses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from defilade.geometry.kernel import OPAQUE, UNUSUAL, Body, Shadow, Shapes, View, is_clear
from defilade.geometry.limited import seen_from
from defilade.geometry.plane import EPSILON, between
from defilade.rules.active import ActiveRules
from defilade.rules.conditions import blinding
from defilade.rules.context import Context
from defilade.rules.cover.measure import is_veil, measure_without, sees
from defilade.rules.cover.result import CoverResult, LazyCoverDetail
from defilade.rules.darkness import driven_back
from defilade.rules.light import is_all_bright, light_on
from defilade.rules.senses import (
    IN_THE_DARK,
    OF_THE_INVISIBLE,
    in_range,
    reach,
    senses_of,
    through_magic,
)
from defilade.rules.stages import HEAVY, LIGHT, STAGES
from defilade.scene.kinds import REGION_KINDS
from defilade.world.draping import DARKNESS
from defilade.world.figures import Figure
from defilade.world.lighting import LEVELS
from defilade.world.room import squares_reached

_LIGHT, _HEAVY = STAGES.index(LIGHT), STAGES.index(HEAVY)


class Cause(NamedTuple):
    """`name` is a key of the game's obscurement, "veiled", or a sense that helps."""

    name: str
    stage: int
    bodies: Sequence[Body] = ()
    text: str = ""
    # How much of the target a haze hides, if that is what sets the stage.
    share: float | None = None


class Perception(NamedTuple):
    causes: Sequence[Cause] = ()
    # Set by a game when the observer does not know where the target is.
    hidden: bool = False

    @property
    def stage(self) -> int:
        worst = 0
        for cause in self.causes:
            if cause.stage > worst:
                worst = cause.stage
        return worst


_PLAINLY = Perception()


def perceive(context: Context, observer: Figure, target: Figure, found: CoverResult) -> Perception:
    if observer.token is None:
        return _PLAINLY if found.sight else _out_of_sight(context.rules)
    senses = observer.token.senses
    if found.contact and senses and in_range(context, observer, target, "blindsight"):
        return Perception([Cause("blindsight", 0)])
    causes = []
    if observer.token.blinded or (
        observer.token.conditions and blinding(context.rules.game, observer.token)
    ):
        causes.append(_cause(context, "blinded"))
    if target.token and target.token.invisible:
        looks = found.sight and not causes
        sense = looks and in_range(context, observer, target, *OF_THE_INVISIBLE)
        causes.append(
            Cause(sense, 0) if sense == "truesight" else _cause(context, sense or "invisible")
        )
    if not found.sight:
        return (
            Perception([*causes, _cause(context, "no-sight")])
            if causes
            else _out_of_sight(context.rules)
        )
    if not isinstance(found.basis, LazyCoverDetail):
        causes += [c for c in _haze(context, observer, target, found) if c not in causes]
    if (senses and senses.sight is not None) or not is_all_bright(context):
        causes += [c for c in _light(context, observer, target, found) if c not in causes]
    return Perception(causes) if causes else _PLAINLY


@lru_cache(maxsize=8)
def _out_of_sight(rules: ActiveRules) -> Perception:
    return Perception((Cause("no-sight", rules.stage("no-sight")),))


def rank_to_hide_behind(
    context: Context, observer: Figure, target: Figure, found: CoverResult
) -> int:
    """The cover that also keeps eyes off: not glass or bars, nor what is only the GM's word."""
    natural = found.natural
    if not natural.sight:
        return context.rules.last
    if not all(body.opaque for body in natural.detail().shapes.bodies()):
        natural = measure_without(context, observer, target, lambda body: not body.opaque).natural
    # A name may hold the grade down, but not how much of the body is out of sight.
    reached = (
        rank for share, rank in context.rules.thresholds if natural.blocked >= share - EPSILON
    )
    return max([natural.rank, *reached])


def is_haze(body: Body) -> bool:
    """Whether it obscures without stopping a shot, and is not mere darkness."""
    return (is_veil(body) or body.kind in REGION_KINDS) and body.kind != "darkness"


def _cause(context: Context, name: str) -> Cause:
    return Cause(name, context.rules.stage(name))


def _light(context: Context, observer: Figure, target: Figure, found: CoverResult) -> list[Cause]:
    rules, sight = context.rules, senses_of(observer).sight
    is_too_far = sight is not None and (not sight or context.distance(observer, target) > sight)
    level = _best_lit(context, target, found)
    if level == "bright" and not is_too_far:
        return []
    sense = in_range(context, observer, target, *IN_THE_DARK)
    if sense == "devils-sight" and level == "dim" and not rules.devils_sight_in_dim:
        sense = in_range(context, observer, target, "darkvision")
        is_too_far = False
    if sense:
        is_dim = (sense, level, rules.game.sight.darkvision_sees) == ("darkvision", "dark", "dim")
        return [Cause(sense, rules.stage("dim") if is_dim else 0)]
    if is_too_far:
        return [_cause(context, "too-far")]
    if level == "dim" and in_range(context, observer, target, "low-light"):
        return [Cause("low-light", 0)]
    return [_cause(context, level)]


def _best_lit(context: Context, target: Figure, found: CoverResult) -> str:
    """The light on the best-lit square that is in view, or with none in view, on the worst."""
    squares = squares_reached(target, context.terrain.index)
    if len(squares) == 1:
        return light_on(context, squares[0])
    lit = [(light_on(context, square), square) for square in squares]
    lit.sort(key=lambda pair: -LEVELS.index(pair[0]))
    darkest = lit[-1][0]
    for level, square in lit:
        if level == darkest:
            break
        detail = found.detail()
        opaque = detail.shapes.having(OPAQUE)
        lines = ((view.eye, end) for view in detail.views for end in (square.head, square.middle))
        if any(is_clear(line, seen_from(line[0], opaque)) for line in lines):
            return level
    return darkest


def _haze(context: Context, observer: Figure, target: Figure, found: CoverResult) -> list[Cause]:
    detail = found.detail()
    airy = detail.shapes.having(UNUSUAL).where(lambda b: is_veil(b) or b.kind in REGION_KINDS)
    if not airy:
        return []
    opaque = detail.shapes.having(OPAQUE)
    seeing = [view for view in detail.views if sees(view, opaque)]

    def through(hazes: Shapes) -> list[Cause]:
        each = [_from_view(context, view, hazes, opaque) for view in seeing or detail.views]
        # One that only peers out could be anywhere on its outline, so the worst view counts.
        cause = (min if seeing else max)(each, key=lambda c: (c.stage, c.share or c.stage))
        return [cause] if cause.stage else []

    if not airy.have(DARKNESS):
        return through(airy)
    others = airy.where(lambda body: not body.traits & DARKNESS)
    way = observer.center, target.center, max(observer.arm, target.arm)
    dark = driven_back(context).terrain.filters.near(*way).having(DARKNESS)
    causes = through(others + dark)
    sense = max(through_magic(context.rules), key=lambda name: reach(observer, name))
    if causes and (farthest := reach(observer, sense)):
        rest = through(others + _farther(context, observer, target, dark, farthest))
        if Perception(rest).stage < Perception(causes).stage:
            return [*rest, Cause(sense, 0)]
    if not causes and driven_back(context) is not context and through(airy):
        return [Cause("driven-back", 0, airy.having(DARKNESS).bodies())]
    return causes


def _farther(
    context: Context, observer: Figure, target: Figure, shapes: Shapes, length: float
) -> Shapes:
    """The parts that are more than that far along the way from the observer to the target."""
    away, (x, y) = context.distance(observer, target), observer.center
    if away <= length:
        return Shapes()
    nx, ny = target.center[0] - x, target.center[1] - y
    x, y = between(observer.center, target.center, length / away)
    return shapes.parted(nx, ny, nx * x + ny * y)[0] if nx or ny else shapes


def _from_view(context: Context, view: View, hazes: Shapes, opaque: Shapes) -> Cause:
    """A haze has its whole effect on a target that it wholly hides, and less by the share.

    Each counts together with all that are thicker than it is.
    """
    rules, options = context.rules, context.rules.options
    shadows = view.shadows(seen_from(view.eye, hazes))
    levels = [_HEAVY if s.body.opaque else rules.stage(s.body.kind) for s in shadows]
    worst = Cause("veiled", 0)
    for level in sorted(set(levels), reverse=True):
        if level <= worst.stage:
            break
        cast = [shadow for shadow, own in zip(shadows, levels, strict=True) if own >= level]
        share = view.share(cast)
        thin = [shadow for shadow in cast if not shadow.body.opaque]
        walls = view.shadows(seen_from(view.eye, opaque)) if thin else []
        if thin and view.share(thin) > EPSILON and not view.clear([*walls, *thin]):
            bodies = _casters(view, thin)
            return Cause(bodies[0].kind, level, bodies)
        percent = share * 100 + EPSILON
        stage = (
            _HEAVY
            if percent >= options.heavily_from
            else _LIGHT * (percent >= options.lightly_from)
        )
        if min(stage, level) > worst.stage:
            worst = Cause("veiled", min(stage, level), _casters(view, cast), share=share)
    return worst


def _casters(view: View, shadows: Sequence[Shadow]) -> list[Body]:
    return list(dict.fromkeys(shadow.body for shadow in view.foremost(shadows) or shadows))
