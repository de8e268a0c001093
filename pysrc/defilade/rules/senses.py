"""What a creature's senses reach."""

from defilade.rules.active import ActiveRules
from defilade.rules.context import Context
from defilade.scene.model import Senses
from defilade.world.figures import Figure

# Each sense by the name that a reason gives it, with its field.
SENSES = {
    "blindsight": "blindsight",
    "darkvision": "darkvision",
    "low-light": "low_light",
    "devils-sight": "devils_sight",
    "see-invisible": "see_invisible",
    "truesight": "truesight",
}
# Those that see with no light, and those that see the invisible. The better come first.
IN_THE_DARK = ("truesight", "devils-sight", "darkvision")
OF_THE_INVISIBLE = ("truesight", "see-invisible")

_PLAIN = Senses()


def senses_of(figure: Figure) -> Senses:
    return (figure.token and figure.token.senses) or _PLAIN


def reach(figure: Figure, *senses: str) -> float:
    """The longest of those senses' ranges, in the scene's units."""
    own = senses_of(figure)
    return max(float(getattr(own, SENSES[sense])) for sense in senses)


def in_range(context: Context, observer: Figure, target: Figure, *senses: str) -> str | None:
    """The first of those senses that reaches the target."""
    for sense in senses if senses_of(observer) is not _PLAIN else ():
        if (farthest := reach(observer, sense)) and context.distance(observer, target) <= farthest:
            return sense
    return None


def through_magic(rules: ActiveRules) -> tuple[str, ...]:
    """Those that see through magical darkness."""
    return IN_THE_DARK if rules.game.sight.darkvision_in_magic else IN_THE_DARK[:-1]


def sight_limit(figure: Figure) -> float | None:
    """How far it sees by light or in the dark, if that has an end."""
    sight = senses_of(figure).sight
    return None if sight is None else max(sight, reach(figure, *IN_THE_DARK))
