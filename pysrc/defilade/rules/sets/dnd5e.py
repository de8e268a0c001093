"""D&D 5e: lines from a corner to the corners of one square of the target."""

from collections.abc import Iterator
from dataclasses import replace

from defilade.rules.play import d20
from defilade.rules.play.card import Card, CardHooks, advantage, disadvantage
from defilade.rules.ruleset import HEAVY, NO_COVER, UNSEEN, Grade, Options, RuleSet, Stage

_BONUS = "+{bonus} to AC and Dexterity saves"
_UNSEEN = "Disadvantage to hit it, and advantage on its own attacks"


def _naturals(die: int, margin: int) -> bool:
    return die == 20 or (die != 1 and margin >= 0)


def _critical(die: int, _margin: int) -> str:
    return "A critical hit: roll the damage dice once more." if die == 20 else ""


def _modifiers(shot: d20.D20Shot, _: Card) -> Iterator[Card]:
    yield d20.cover_bonus(shot)
    if shot.attack.kind == "area":
        return
    if shot.stage in (HEAVY, UNSEEN):
        yield disadvantage(f"{shot.attacker.label} cannot see {shot.target.label}")
    if shot.attacker.token and shot.back.stage in (HEAVY, UNSEEN):
        yield advantage(f"{shot.target.label} cannot see {shot.attacker.label}")
    if shot.target.stance == "prone":
        close = shot.field.steps_between(shot.attacker, shot.target) <= 1
        yield (advantage if close else disadvantage)(f"{shot.target.label} is prone")
    if shot.attacker.stance == "prone":
        yield disadvantage(f"{shot.attacker.label} is prone")


def _check(shot: d20.D20Shot, card: Card) -> Iterator[Card]:
    if shot.attack.kind == "area":
        yield Card(check=d20.saving_throw(shot, card))
    else:
        roll = d20.attack_roll(shot, card, naturals=_naturals)
        yield Card(check=replace(roll, critical=_critical))


RULE_SET: RuleSet[Options, d20.D20Stats, d20.D20Attack] = RuleSet(
    id="dnd5e",
    grades=(
        NO_COVER,
        Grade("half", "Half cover", _BONUS, 2, share=0.4, lines=1, short="Half"),
        Grade("three-quarters", "Three-quarters cover", _BONUS, 5, share=0.7, lines=3, short="3/4"),
        Grade("total", "Total cover", "Cannot be targeted directly", short="Total"),
    ),
    stages=(
        Stage("In plain view", "No modifier"),
        Stage("Lightly obscured", "Disadvantage on Perception by sight"),
        Stage("Heavily obscured", _UNSEEN),
        Stage("Unseen", _UNSEEN),
    ),
    creature="half",
    leaning="three-quarters",
    method="lines",
    lines_from=("corner",),
    lines_to_one_square=True,
    darkvision_sees="dim",
    options=Options,
    stats=d20.D20Stats,
    open_stats=("armor", "attack", "save"),
    places_invisible=True,
    attack=d20.D20Attack,
    hooks=(CardHooks(steps=(_modifiers, _check, d20.roll_damage)),),
)
