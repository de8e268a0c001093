"""The closed list of what a game's rules may test about a shot, and name in their sentences.

Games arrive in links, so there are no expressions: only these facts, those that a game's mechanics
and plug-ins add, and its settings.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from defilade.rules import conditions, readings
from defilade.rules.adjustments import Adjustment
from defilade.rules.forms import leaves_of
from defilade.rules.game import Game, Part
from defilade.rules.schema import Conditional, Sentence, passes
from defilade.rules.shot import Shot
from defilade.rules.stages import OBSCUREMENT, STAGES
from defilade.scene.model import Stance
from defilade.world.distance import feet_text, length_text

FactType = Literal["switch", "number", "word", "grade", "stage", "text"]

PLACEHOLDER = re.compile(r"\{([a-z0-9_.]+)\}|\{(\d{1,4}) ft\}")


class Fact(NamedTuple):
    """One that `looks_back` judges another shot, so no rule that shapes a shot may test it."""

    label: str
    type: FactType
    read: Callable[[Shot], Any]
    words: tuple[str, ...] = ()
    looks_back: bool = False


class FactHooks(Part):
    def facts(self) -> Mapping[str, Fact]:
        """Those that it adds to the list."""
        return {}


class Facts:
    """The facts of one shot. Each is read once, and only if a rule asks for it."""

    def __init__(self, shot: Shot, **known: Any) -> None:
        self.shot, self._known, self._list = shot, known, facts_of(shot.context.rules.game)

    def __getitem__(self, name: str) -> Any:
        if name not in self._known:
            self._known[name] = self._list[name].read(self.shot)
        return self._known[name]

    def adjust(self, adjustment: Adjustment) -> None:
        """Become the facts of the shot as a rule has changed it."""
        self.shot, self._known = self.shot.adjusted(adjustment), {}

    def with_level(self, level: int) -> "Facts":
        """Become the facts for the effects of a condition at this level."""
        self._known["level"] = level
        return self

    def is_withheld(self, name: object) -> bool:
        """Whether it is a foe's number, and this is a team's copy that lacks those."""
        context = self.shot.context
        if context.scene.audience is None or context.scene.open_numbers:
            return False
        owner, _, stat = str(name).partition(".")
        figure = {"attacker": self.shot.maker, "target": self.shot.target}.get(owner)
        is_foes = figure is not None and context.is_foreign(figure)
        return is_foes and stat in context.rules.game.rolled_stats

    def amount(self, given: Any) -> Any:
        """A value from a game's file, which may be the name of the setting that holds it."""
        return self[given] if isinstance(given, str) and given in self._list else given

    def allow(self, rule: Conditional) -> bool:
        return self.all_hold(rule.when) and not self.any_holds(rule.unless)

    def all_hold(self, tests: Mapping[str, Any]) -> bool:
        return all(passes(self[name], test) for name, test in tests.items())

    def any_holds(self, tests: Mapping[str, Any]) -> bool:
        return any(passes(self[name], test) for name, test in tests.items())

    def sentences(self, rules: Iterable[Sentence]) -> Iterator[str]:
        """The text of each of these rules that applies."""
        return (self.filled_in(rule.text) for rule in rules if self.allow(rule))

    def filled_in(self, text: str) -> str:
        """With each fact's name in braces replaced. All else stays as it was written."""
        return PLACEHOLDER.sub(self._shown, text)

    def _shown(self, found: re.Match[str]) -> str:
        name, feet, context = found[1], found[2], self.shot.context
        if feet:
            return feet_text(int(feet), context.grid)
        if name not in self._list:
            return found[0]
        value, kind = self[name], self._list[name].type
        if value is None:
            return ""
        if kind == "grade":
            return context.rules.grades[context.rules.rank(value)].label
        if kind == "stage":
            return context.rules.stages[STAGES.index(value)].label
        if name in ("attack.range", "attack.long_range"):
            return length_text(value, context.grid)
        return f"{round(value, 1):g}" if isinstance(value, float) else str(value)


def facts_of(game: Game) -> Mapping[str, Fact]:
    """Every fact that the game's rules may name."""
    found: dict[str, Fact] | None = game.parts_by_class.get(Fact)
    if found is None:
        found = game.parts_by_class[Fact] = {}
        owners = (
            ("attack", game.attack_form, "attack", ""),
            ("attacker", game.stats_form, "ours", "Attacker: "),
            ("target", game.stats_form, "theirs", "Target: "),
            ("option", game.options_form, "options", "Option: "),
        )
        for prefix, form, owner, lead in owners:
            for name, field in form.model_fields.items():
                kind, words = _type_of(field)
                read = partial(_setting, owner, name)
                found[f"{prefix}.{name}"] = Fact(f"{lead}{field.title}", kind, read, words)
        found |= FACTS
        for key, rule in game.all_conditions.items():
            for prefix, owner in (("target", "target"), ("attacker", "maker")):
                label, read = (
                    f"{prefix.capitalize()} is {rule.label.lower()}",
                    partial(_level, owner, key),
                )
                fact = Fact(label, "number" if rule.levels > 1 else "switch", read)
                found.setdefault(f"{prefix}.{key}", fact)
        for part in FactHooks.of(game):
            found |= part.facts()
    return found


def _setting(owner: str, name: str, shot: Shot) -> Any:
    return getattr(getattr(shot, owner), name)


def _level(owner: str, key: str, shot: Shot) -> int:
    borne = conditions.in_effect(shot.context.rules.game, getattr(shot, owner).token).get(key)
    return borne.level if borne else 0


def _stance(owner: str, shot: Shot) -> str:
    figure = getattr(shot, owner)
    return conditions.stance_of(shot.context.rules.game, figure.token, figure.stance)


def _type_of(field: FieldInfo) -> tuple[FactType, tuple[str, ...]]:
    leaves = leaves_of(field.annotation)
    if words := tuple(leaf for leaf in leaves if isinstance(leaf, str)):
        return "word", words
    if bool in leaves or get_origin(field.annotation) is tuple or leaves.count(float) > 1:
        return "switch", ()
    return "number" if int in leaves or float in leaves else "text", ()


_STANCES: tuple[str, ...] = get_args(Stance)

FACTS: Mapping[str, Fact] = {
    "distance": Fact("Distance, in feet", "number", lambda s: s.context.grid.to_feet(s.distance)),
    "squares": Fact(
        "Distance, in squares", "number", lambda s: s.context.steps_between(s.attacker, s.target)
    ),
    "within_5_ft": Fact(
        "Within 5 ft",
        "switch",
        lambda s: s.context.within_feet(s.attacker, s.target, readings.CLOSE_FEET),
    ),
    "extra_ranges": Fact("Long range: ranges past the first", "number", readings.extra_ranges),
    "beyond_reach": Fact("Beyond the attacker's reach", "switch", readings.is_beyond_reach),
    "height": Fact("Feet above the target", "number", lambda s: s.attacker.feet - s.target.feet),
    "larger_by": Fact(
        "Sizes that the target is larger",
        "number",
        lambda s: s.target.category - s.attacker.category,
    ),
    "cover": Fact("Target's cover", "grade", readings.cover),
    "cover_from": Fact("The rule that gives the cover", "text", readings.cover_from),
    "beside_cover": Fact("Target is next to its cover", "switch", readings.is_beside_cover),
    "opaque_cover": Fact("Its cover that also blocks sight", "grade", readings.opaque_cover),
    "leaning": Fact("Target is leaning out from cover", "switch", readings.is_leaning),
    "narrow_opening": Fact(
        "Through a narrow opening", "switch", readings.is_through_narrow_opening
    ),
    "wall_between": Fact("A wall on any corner line", "switch", readings.is_wall_between),
    "visibility": Fact("Target's visibility", "stage", lambda s: s.stage),
    "obscured_by": Fact(
        "What obscures the target", "word", readings.obscured_by, (*OBSCUREMENT, "veiled")
    ),
    "blindsight": Fact("Target is within blindsight", "switch", readings.is_by_blindsight),
    "sees_invisible": Fact("Attacker sees through invisibility", "switch", readings.sees_invisible),
    "through_haze": Fact("Through smoke, haze or a curtain", "switch", readings.is_through_haze),
    "hidden": Fact("Target is undetected", "switch", lambda s: s.perception.hidden),
    "contact": Fact("Line of contact", "switch", lambda s: s.found.contact),
    "sight": Fact("Line of sight", "switch", lambda s: s.found.sight),
    "reaches": Fact("The attack gets there", "switch", lambda s: s.reaches),
    "targetable": Fact("The attack is allowed", "switch", lambda s: s.targetable),
    "overridden": Fact("The GM has set the grade", "switch", lambda s: s.ruled_rank is not None),
    "behind_graded": Fact(
        "Only what the GM has graded blocks sight", "switch", readings.is_behind_graded
    ),
    "target.stance": Fact("Target's stance", "word", partial(_stance, "target"), _STANCES),
    "attacker.stance": Fact("Attacker's stance", "word", partial(_stance, "maker"), _STANCES),
    "attacker.cover": Fact(
        "Attacker's own cover", "grade", lambda s: s.back and s.back.grade.id, looks_back=True
    ),
    "attacker.visibility": Fact(
        "Attacker's own visibility", "stage", lambda s: s.back and s.back.stage, looks_back=True
    ),
    "foe_beside": Fact(
        "A foe is next to the attacker", "text", readings.foe_beside, looks_back=True
    ),
    "foe_watching": Fact(
        "A foe within 5 ft sees the attacker", "text", readings.foe_watching, looks_back=True
    ),
    "allies_by_target": Fact(
        "Attacker's allies next to the target",
        "number",
        lambda s: readings.allies_beside(s, s.attacker, s.target),
        looks_back=True,
    ),
    "ganging_up": Fact(
        "Allies next to the target, less its own", "number", readings.ganging_up, looks_back=True
    ),
    "placed": Fact("From an area on the map", "switch", lambda s: s.area is not None),
    "origin.visibility": Fact(
        "Origin's visibility to its maker", "stage", readings.origin_visibility
    ),
    "origin.cut_off": Fact(
        "Origin is walled off from its maker", "switch", readings.is_origin_cut_off
    ),
    "attacker": Fact("Attacker's name", "text", lambda s: s.attacker.label),
    "maker": Fact("The same, or an area's maker's", "text", lambda s: s.maker.label),
    "target": Fact("Target's name", "text", lambda s: s.target.label),
    "obstacle": Fact("What a shot would strike", "text", readings.obstacle),
    # Each condition gives this to its own effects.
    "level": Fact("The condition's level", "number", lambda _: 1),
    # The card gives these to its notes.
    "net_modifier": Fact("Sum of the modifiers to the roll", "number", lambda _: 0),
    "rolled": Fact("There is a roll", "switch", lambda _: False),
}
