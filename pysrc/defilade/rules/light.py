"""How well a figure is lit. A carried light reaches what its bearer can see within its radius."""

from math import dist, hypot

from defilade.remembered import Same
from defilade.rules.context import Context
from defilade.rules.cover.measure import measure, measure_in_full
from defilade.rules.darkness import driven_back
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp, held_out_by, is_unlit, shines_on
from defilade.world.shifting import as_met_by_light


def is_all_bright(context: Context) -> bool:
    """Whether everyone is in bright light, wherever the lamps are."""
    return context.scene.ambient == "bright" and not context.terrain.unlit


def has_dark_ground(context: Context) -> bool:
    """Whether there is darkness of any sort, in which a lamp could show what is unseen."""
    terrain = context.terrain
    return context.scene.ambient == "dark" or bool(terrain.unlit or terrain.darkness)


def light_on(context: Context, figure: Figure) -> str:
    """The brightest of the ambient light and of each lamp that reaches some part of the figure."""
    ambient = context.scene.ambient
    if is_all_bright(context):
        return ambient
    # A drag that moves no lamp leaves the light on all other figures as it was.
    inputs = Same(context.world.lamps), ambient, context.rules
    levels: dict[str, tuple[Figure, str]] = context.terrain.kept("lit", inputs, dict)
    known = levels.get(figure.id)
    if known is None or known[0] is not figure:
        known = levels[figure.id] = figure, _brightest(context, figure)
    return known[1]


def _brightest(context: Context, figure: Figure) -> str:
    level: str = context.scene.ambient
    if context.terrain.unlit and is_unlit(figure, context.terrain):
        level = "dark"
    if level == "bright":
        return level
    x, y = figure.center
    for lamp in context.world.lamps:
        if abs(lamp.at[0] - x) > lamp.dim or abs(lamp.at[1] - y) > lamp.dim:
            continue
        gap = max(0.0, figure.feet - lamp.at[2], lamp.at[2] - figure.top)
        away = hypot(dist(lamp.at[:2], figure.center), gap / context.grid.feet_per_square)
        bright = lamp.bright > 0 and away <= lamp.bright
        matters = bright or (level == "dark" and away <= lamp.dim)
        if matters and lamp.points_at(figure) and _reaches(context, lamp, figure):
            if bright:
                return "bright"
            level = "dim"
    return level


def _reaches(context: Context, lamp: Lamp, figure: Figure) -> bool:
    context = driven_back(context, lamp.priority)
    if shines_on(lamp, figure, context.terrain, context.grid):
        return True
    bearer, filters = held_out_by(lamp, context.terrain), context.terrain.filters
    if bearer is None or bearer.id == figure.id:
        return False
    if filters.root and filters.near(bearer.center, figure.center, max(bearer.arm, figure.arm)):
        return measure_in_full(context, bearer, figure, as_met_by_light).sight
    return measure(context, bearer, figure).sight
