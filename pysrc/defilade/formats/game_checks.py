"""What the models alone cannot check in a game file: that each name in it refers to something."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, NoReturn, get_args

from pydantic import TypeAdapter

from defilade.fight.actions import all_actions
from defilade.rules.facts import FACTS, facts_of
from defilade.rules.forms import Attack, Options, Stats, type_of
from defilade.rules.game import Game
from defilade.rules.rolls.dice import Dice, parse
from defilade.rules.rulebook import is_shared_rule
from defilade.rules.schema import Conditional, ConditionRule, Roll, Setting
from defilade.rules.stages import OBSCUREMENT, STAGES
from defilade.scene.errors import Path, explained, place, placed, quote
from defilade.scene.kinds import OBSTACLE_KINDS, PLAIN_KINDS
from defilade.scene.model import Stance

_STANCES = get_args(Stance)
_LARGEST = 999
# Badges judge these for every token, so they may not ask about other shots.
_SHAPING_A_SHOT = ("cover_rules", "sight_rules", "needs_no_contact", "refusals")
_ON_THE_CARD = (
    "cover_exceptions",
    "missing_choices",
    "when_stopped",
    "modifiers",
    "notes",
    "actions",
    "after_attack",
)


def check_game(game: Game, under: Path = ()) -> None:
    _Checker(game, under).check()


def takes_a_name(kind: str) -> bool:
    """Whether a game may give this kind of obstacle a grade under `named`."""
    return kind not in PLAIN_KINDS and OBSTACLE_KINDS[kind].solid


class _Checker:
    def __init__(self, game: Game, under: Path) -> None:
        self.game, self.under = game, under
        self.ids = [grade.id for grade in game.all_grades]

    def check(self) -> None:
        """The forms and facts can be built only from good grades and settings."""
        game = self.game
        self._grades()
        self._given_grades()
        for form in ("options", "stats", "choices"):
            for name, setting in getattr(game, form).items():
                self._setting(setting, form, name)
        self._mechanics()
        self._names()
        if game.roll:
            self._roll(game.roll)
        for key in ("bursts_wrap", "wrapping_leaves_cover"):
            self._by_option(getattr(game.areas, key), "areas", key)
        self._by_option(game.sight.devils_sight_in_dim, "sight", "devils_sight_in_dim")
        if called := game.mechanics.called_shots:
            for key in ("unless", "any_zone_when"):
                self._tests(getattr(called, key), True, "mechanics", "called_shots", key)
        for name in (*_SHAPING_A_SHOT, *_ON_THE_CARD):
            for i, rule in enumerate(getattr(game, name)):
                self._rule(rule, name, i)
        for key, condition in game.conditions.items():
            self._condition(condition, "conditions", key)

    def _refuse(self, why: str, *path: str | int) -> NoReturn:
        raise placed((place([*self.under, *path]), why))

    def _one_of(self, given: Any, known: Iterable[str], *path: str | int) -> None:
        known = list(known)
        if given not in known:
            self._refuse(f"must be one of {', '.join(known)} (found {quote(given)})", *path)

    def _grade(self, given: str | None, *path: str | int) -> None:
        """One short of total cover, which only a lack of contact gives."""
        if given is not None:
            self._one_of(given, self.ids[:-1], *path)

    def _grades(self) -> None:
        grades = self.game.grades
        if self.ids[0] == self.ids[-1]:
            self._refuse("must differ from the id of no cover", "total", "id")
        for i, grade in enumerate(grades):
            if grade.id in (self.ids[0], self.ids[-1]):
                why = 'every game has this grade already: rename it under "none" or "total"'
                self._refuse(why, "grades", i, "id")
            if grade.id in self.ids[1 : i + 1]:
                self._refuse(f"{quote(grade.id)} is listed twice", "grades", i, "id")
        if not any(grade.share for grade in grades):
            self._refuse("needs a share for at least one grade, such as 0.5", "grades")
        for key, shown in (("share", "{:.0%}"), ("lines", "{} lines")):
            starts = [(i, g) for i, g in enumerate(grades) if getattr(g, key)]
            for (_, lower), (i, higher) in pairwise(starts):
                low, high = getattr(lower, key), getattr(higher, key)
                if high <= low:
                    order = f"{higher.label.lower()} ({shown.format(high)}) must start above "
                    order += f"{lower.label.lower()} ({shown.format(low)})"
                    self._refuse(f"the thresholds are out of order: {order}", "grades", i, key)

    def _given_grades(self) -> None:
        game = self.game
        for key in ("creature", "large_creature", "leaning", "bars"):
            self._grade(getattr(game, key), key)
        self._grade(game.measure.at_hand, "measure", "at_hand")
        for kind, given in game.named.items():
            if not takes_a_name(kind):
                why = "is always measured" if kind in PLAIN_KINDS else "gives no cover"
                why = 'has a key of its own, "bars"' if kind == "bars" else why
                self._refuse(f"a {kind} {why}, so it takes no grade", "named", kind)
            if not isinstance(given, dict):
                self._one_of(given, self.ids[:-1], "named", kind)
                continue
            for stance in dict.fromkeys([*_STANCES, *given]):
                self._one_of(stance, [*_STANCES, "ducked"], "named", kind)
                self._one_of(given.get(stance), self.ids[:-1], "named", kind, stance)
        for cause in game.sight.obscurement:
            self._one_of(cause, OBSCUREMENT, "sight", "obscurement")

    def _setting(self, setting: Setting, *path: str) -> None:
        if setting.type == "choice" and not setting.choices:
            self._refuse("is missing", *path, "choices")
        if setting.choices and setting.type not in ("choice", "dice"):
            self._refuse('needs the type "choice" or "dice"', *path, "choices")
        if setting.min > setting.max:
            self._refuse("must not be more than max", *path, "min")
        for value in setting.choices if setting.type == "dice" else ():
            self._dice(value, *path, "choices")
        if setting.default is not None:
            with explained(setting.default, [*self.under, *path, "default"]):
                TypeAdapter(type_of(setting)).validate_python(setting.default, strict=True)

    def _mechanics(self) -> None:
        mechanics, roll = self.game.mechanics, self.game.roll
        for i, grade in enumerate(mechanics.shields.grades if mechanics.shields else ()):
            self._grade(grade, "mechanics", "shields", "grades", i)
        for key, grade in mechanics.taking_cover or ():
            self._grade(grade, "mechanics", "taking_cover", key)
        if stealth := mechanics.stealth:
            self._grade(stealth.cover, "mechanics", "stealth", "cover")
            for grade in stealth.bonuses:
                self._one_of(grade, self.ids, "mechanics", "stealth", "bonuses")
        has_own_dice = mechanics.shields and roll and roll.cover == "own-dice"
        if "shield-block" in self.game.plugins and not has_own_dice:
            self._refuse('shield-block needs shields, and a roll of "own-dice"', "plugins")
        for part in self.game.parts:
            if missing := [grade for grade in part.needs_grades if grade not in self.ids]:
                self._refuse(f"one of them needs the grade {quote(missing[0])}", "plugins")

    def _names(self) -> None:
        """A setting or an action may not have the name of another, or of a fact."""
        game = self.game
        facts = {name.rpartition(".")[2] for name in FACTS if name.startswith(("att", "target."))}
        facts |= {"blinded", "invisible", *game.conditions}
        for form, base in (("options", Options), ("stats", Stats), ("choices", Attack)):
            added = (getattr(part, form) for part in game.parts)
            taken = {name for model in (base, *added) if model for name in model.model_fields}
            taken |= facts if form == "stats" else set()
            taken |= {"edge"} if form == "choices" else set()
            for name in getattr(game, form):
                if name in taken or hasattr(base, name) or name.startswith("model_"):
                    self._refuse("this name is taken: choose another", form, name)
        times = Counter(action.id for action in all_actions(game))
        for i, action in enumerate(game.actions):
            if times[action.id] > 1:
                self._refuse("this id is taken: choose another", "actions", i, "id")

    def _roll(self, roll: Roll) -> None:
        every = self._amount(roll.dice, "dice", "roll", "dice")
        self._amount(roll.against, "number", "roll", "against")
        self._amount(roll.plus, "number", "roll", "plus")
        self._amount(roll.ties_miss, "switch", "roll", "ties_miss")
        self._tests(roll.unless, False, "roll", "unless")
        if roll.wild_die is not None:
            self._amount(roll.wild_die, "dice", "roll", "wild_die", optional=True)
        if roll.melee and roll.melee.dice is not None:
            every += self._amount(roll.melee.dice, "dice", "roll", "melee", "dice")
        if roll.melee and roll.melee.against is not None:
            self._amount(roll.melee.against, "number", "roll", "melee", "against")
        if isinstance(roll.advantage, str) and roll.advantage != "reroll":
            die = self._dice(roll.advantage, "roll", "advantage")
            if die.plus or [(t.number, t.explodes) for t in die.terms] != [(1, False)]:
                self._refuse("must be one plain die, such as 1d6", "roll", "advantage")
        elif roll.advantage != "reroll" and not _is_whole(roll.advantage, 1, 50):
            self._refuse('must be "reroll", a number from 1 to 50, or a die', "roll", "advantage")
        if roll.save:
            self._amount(roll.save.plus, "number", "roll", "save", "plus")
            setting = self._setting_named(roll.save.damage)
            for damage in (setting.choices or [""]) if setting else [roll.save.damage or "half"]:
                self._one_of(damage, ("half", "none"), "roll", "save", "damage")
        if roll.successes is not None:
            self._pool(roll, every)
        elif roll.cover == "own-dice":
            self._refuse('"own-dice" is for a pool, so the roll needs successes', "roll", "cover")

    def _pool(self, roll: Roll, every: list[Dice | None]) -> None:
        if any(d is None or d.plus or len(d.terms) != 1 or d.terms[0].number < 0 for d in every):
            self._refuse("a pool must be one kind of die, such as 5d6", "roll", "dice")
        sides = {dice.terms[0].sides for dice in every if dice}
        setting = self._setting_named(roll.successes)
        if setting and setting.type == "faces" and setting.default and sides == {6}:
            return
        if not _is_whole(roll.successes, 1, min(sides)):
            why = f"must be the least face that succeeds, from 1 to {min(sides)}"
            self._refuse(f"{why} (found {quote(roll.successes)})", "roll", "successes")

    def _amount(
        self, given: Any, kind: str, *path: str, optional: bool = False
    ) -> list[Dice | None]:
        """Returns the dice that it could be, with None for any that a player types in."""
        if setting := self._setting_named(given):
            if setting.type != kind or not (
                setting.default is not None or optional or kind == "switch"
            ):
                self._refuse(f"{given} must be of the type {quote(kind)}, with a default", *path)
            return [parse(dice) for dice in setting.choices] or [None]
        if kind == "dice":
            return [self._dice(given, *path)]
        if not (isinstance(given, bool) if kind == "switch" else _is_whole(given)):
            plain = "true or false" if kind == "switch" else f"a whole number up to {_LARGEST}"
            why = f"must be {plain}, or name one of the file's settings, as target.armor would"
            self._refuse(f"{why} (found {quote(given)})", *path)
        return []

    def _dice(self, given: Any, *path: str) -> Dice:
        try:
            dice = parse(given if isinstance(given, str) else "")
        except ValueError as error:
            self._refuse(f"{error} (found {quote(given)})", *path)
        if not dice.terms:
            self._refuse(f"needs at least one die (found {quote(given)})", *path)
        return dice

    def _setting_named(self, name: Any) -> Setting | None:
        game, (owner, _, key) = self.game, str(name).partition(".")
        forms = {"option": game.options, "attack": game.choices}
        return (forms | dict.fromkeys(("attacker", "target"), game.stats)).get(owner, {}).get(key)

    def _by_option(self, given: Any, *path: str) -> None:
        if isinstance(given, bool):
            return
        options = {f"option.{name}" for name in self.game.options_form.model_fields}
        if not (isinstance(given, dict) and given.keys() <= options):
            self._refuse('must be true, false, or such as {"option.edition": "2014"}', *path)
        self._tests(given, True, *path)

    def _condition(self, condition: ConditionRule, *path: str) -> None:
        for i, key in enumerate(condition.includes):
            self._one_of(key, self.game.all_conditions, *path, "includes", i)
        for side in ("attacks", "attacked", "saves"):
            for i, effect in enumerate(getattr(condition, side)):
                self._tests(effect.when, False, *path, side, i, "when")
                self._tests(effect.unless, False, *path, side, i, "unless")
                self._per(effect.per, *path, side, i, "per")
        for i, change in enumerate(condition.speed):
            self._tests(change.when, True, *path, "speed", i, "when")
            if not all(name == "level" or name.startswith("option.") for name in change.when):
                self._refuse("can test only the level and options", *path, "speed", i, "when")

    def _per(self, given: str | None, *path: str | int) -> None:
        if given is not None:
            numbers = (key for key, fact in facts_of(self.game).items() if fact.type == "number")
            self._one_of(given, numbers, *path)

    def _rule(self, rule: Conditional, name: str, i: int) -> None:
        shapes_a_shot, given = name in _SHAPING_A_SHOT, dict(rule)
        self._tests(rule.when, shapes_a_shot, name, i, "when")
        self._tests(rule.unless, shapes_a_shot, name, i, "unless")
        facts = facts_of(self.game)
        for fact in facts if shapes_a_shot else ():
            if facts[fact].looks_back and f"{{{fact}}}" in given.get("text", ""):
                self._refuse(f"only a modifier or a note can name {fact}", name, i, "text")
        self._per(given.get("per"), name, i, "per")
        if "sets" in given:
            switches = (key for key, stat in self.game.stats.items() if stat.type == "switch")
            self._one_of(given["sets"], switches, name, i, "sets")
        # A lack of sight gives no grade under the shared rules, so a game may give it one.
        is_taken = is_shared_rule(given.get("id")) and (name, given["id"]) != (
            "cover_rules",
            "no-sight",
        )
        if is_taken and name != "actions":
            self._refuse("this id is taken: choose another", name, i, "id")
        if name == "cover_rules":
            if bool(given["becomes"]) == bool(given["at_least"]):
                self._refuse("needs either becomes or at_least", name, i)
            self._grade(given["at_least"], name, i, "at_least")
            self._one_of(given["becomes"] or self.ids[0], self.ids, name, i, "becomes")

    def _tests(self, tests: Mapping[str, Any], shapes_a_shot: bool, *path: str | int) -> None:
        facts = facts_of(self.game)
        for name, test in tests.items():
            fact, where = facts.get(name), (*path, name)
            if fact is None:
                near = get_close_matches(name[:60], facts, 1)
                self._refuse("is not a fact" + (f": is it {near[0]}?" if near else ""), *where)
            if fact.looks_back and shapes_a_shot:
                self._refuse("only a modifier, a note or an action can test this", *where)
            if isinstance(test, bool):
                continue
            if fact.type == "switch":
                self._refuse(f"must be true or false (found {quote(test)})", *where)
            elif fact.type == "number" and not _is_number_test(test):
                self._refuse('must be a number, or such as {"over": 5, "up_to": 30}', *where)
            elif fact.type != "number":
                words = {"grade": self.ids, "stage": STAGES, "word": fact.words}.get(fact.type)
                for word in test if isinstance(test, list) else [test]:
                    if words:
                        self._one_of(word, words, *where)
                    elif not isinstance(word, str):
                        self._refuse(f"must be text (found {quote(word)})", *where)


def _is_whole(given: Any, least: int = -_LARGEST, most: int = _LARGEST) -> bool:
    return type(given) is int and least <= given <= most


def _is_number_test(test: Any) -> bool:
    if isinstance(test, dict):
        return (
            bool(test) and test.keys() <= {"over", "up_to"} and all(map(_is_number, test.values()))
        )
    return _is_number(test)


def _is_number(given: Any) -> bool:
    return type(given) in (int, float) and abs(given) < 1e9
