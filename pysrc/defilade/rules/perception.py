"""How well an observer perceives a target: sight, then haze, light and senses."""

from collections.abc import Sequence
from typing import NamedTuple

from defilade.geometry.rays import is_clear
from defilade.geometry.shapes import Body, Shapes
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Finding, Survey
from defilade.rules.cover.measure import is_opaque, sees
from defilade.world.figures import Figure

# From the worst to the mildest.
_HAZES = ("darkness", "fog", "foliage", "mist")
_LEAST_VEILED = 0.1


class Cause(NamedTuple):
    """`name` is a key of the rule set's obscurement, or the name of a sense that helps."""

    name: str
    stage: int
    bodies: Sequence[Body] = ()
    text: str = ""


class Perception(NamedTuple):
    causes: Sequence[Cause] = ()
    # Set by a rule set when the observer does not know where the target is.
    hidden: bool = False

    @property
    def stage(self) -> int:
        return max([cause.stage for cause in self.causes]) if self.causes else 0


def perceive(field: Battlefield, observer: Figure, target: Figure, found: Finding) -> Perception:
    if observer.token is None:
        return Perception([] if found.sight else [_cause(field, "no-sight")])
    if found.contact and _senses(field, observer, target, "blindsight"):
        return Perception([Cause("blindsight", 0)])
    causes = []
    if observer.token.blinded:
        causes.append(_cause(field, "blinded"))
    if target.token and target.token.invisible:
        causes.append(_cause(field, "invisible"))
    if not found.sight:
        return Perception([*causes, _cause(field, "no-sight")])
    return Perception(causes + _haze(field, target, found) + _light(field, observer, target))


def _cause(field: Battlefield, name: str, shapes: Shapes | None = None) -> Cause:
    return Cause(name, field.table.stage(name), shapes.bodies() if shapes else [])


def _senses(field: Battlefield, observer: Figure, target: Figure, sense: str) -> bool:
    senses = observer.token and observer.token.senses
    reach: float = getattr(senses, sense, 0)
    return reach > 0 and field.distance(observer, target) <= reach


def _light(field: Battlefield, observer: Figure, target: Figure) -> list[Cause]:
    level = field.world.light_on(target)
    if level == "bright":
        return []
    if _senses(field, observer, target, "darkvision"):
        still_dim = level == "dark" and field.table.set.darkvision_sees == "dim"
        return [Cause("darkvision", field.table.stage("dim") if still_dim else 0)]
    if level == "dim" and _senses(field, observer, target, "low_light"):
        return [Cause("low-light", 0)]
    return [_cause(field, level)]


def _haze(field: Battlefield, target: Figure, found: Finding) -> list[Cause]:
    survey = found.survey()
    airy = survey.shapes.where(lambda body: not body.solid)
    if not airy:
        return []
    causes = []
    opaque = worse = survey.shapes.where(is_opaque)
    views = [view for view in survey.views if sees(view, opaque)]
    for kind in _HAZES:
        haze = Shapes(
            [face for face in airy.faces if face.body.kind == kind],
            [prism for prism in airy.prisms if prism.body.kind == kind],
        )
        if not haze:
            continue
        if views:
            # A haze counts when it takes the last piece that is free of all worse ones.
            free = [view for view in views if sees(view, worse)]
            worse = worse + haze
            met = not any(sees(view, worse) for view in free) if free else _shades(survey, haze)
        else:
            met = found.peek is not None and not is_clear(found.peek, haze)
        if met or _stands_in(target, haze):
            causes.append(_cause(field, kind, haze))
    veils = airy.where(is_opaque)
    if _stands_in(target, veils):
        causes.append(_cause(field, "in-smoke", veils))
    elif veils and views and min(v.share(v.shadows(veils)) for v in views) >= _LEAST_VEILED:
        causes.append(_cause(field, "veiled", veils))
    return causes


def _shades(survey: Survey, haze: Shapes) -> bool:
    return not any(sees(view, haze) for view in survey.views)


def _stands_in(target: Figure, shapes: Shapes) -> bool:
    return any(prism.holds(target.head) for prism in shapes.prisms)
