"""Operator: cover that stops rounds, concealment that does not, and ways to defeat and make it."""

from dataclasses import replace

from defilade.rules.play import d20
from defilade.rules.play.card import ROLL, Card
from defilade.rules.play.override import exposed
from defilade.rules.ruleset import CLEAR, NO_COVER, Grade, RuleSet, Stage
from defilade.rules.sets.operator import defeating, gear
from defilade.rules.sets.operator.forms import (
    ZONE_PENALTIES,
    OperatorAttack,
    OperatorOptions,
    OperatorStats,
)
from defilade.rules.shot import Shot
from defilade.world.distance import feet_text

_BONUS = "+{bonus} to AC and Dexterity saves"
_CONCEALED = "Disadvantage on attacks against it"
_CROUCH_RANGE = 5


def _aimed(shot: Shot) -> str | None:
    zone: str | None = shot.attack.zone
    return None if shot.attack.suppressing else zone


def _only_exposed_zones(shot: Shot) -> None:
    zone = _aimed(shot)
    if not zone or not shot.reaches or shot.attack.weapon == "penetrating":
        return
    if zone not in exposed(shot):
        shot.refusals.append(f"{shot.target.label}'s {zone} is behind cover.")


def _zones_on_offer(shot: Shot, card: Card) -> None:
    showing = exposed(shot)
    if shot.attack.kind == "area" or shot.attack.suppressing or shot.attack.weapon == "penetrating":
        return
    if 0 < len(showing) < len(ZONE_PENALTIES):
        zones = [f"{zone} ({ZONE_PENALTIES[zone]})" for zone in showing]
        card.notes.append(f"Only these can be aimed at: {', '.join(zones)}.")


def _zones_to_choose(shot: Shot) -> dict[str, tuple[str, ...]]:
    return {} if shot.attack.weapon == "penetrating" else {"zone": exposed(shot)}


def _card(shot: Shot, card: Card) -> None:
    attack, zone = shot.attack, _aimed(shot)
    if not zone or shot.options.zone_keeps_cover:
        d20.cover_bonus(shot, card)
    if attack.kind == "area":
        card.check = d20.saving_throw(shot, card)
        return
    if attack.suppressing:
        card.notes.append(
            "The text gives suppression no roll of its own: the GM sets its effect."
            if shot.reaches
            else "Full cover stops suppression, unless the GM rules that the fire walks past it."
        )
    if zone:
        card.add(f"Aimed at the {zone}", ZONE_PENALTIES[zone], ROLL, "to hit")
    feet_away = shot.distance * shot.field.grid.feet_per_unit
    if shot.target.stance == "crouched" and attack.kind == "ranged" and feet_away > _CROUCH_RANGE:
        card.add(
            f"Crouched, beyond {feet_text(_CROUCH_RANGE, shot.field.grid)}", -2, ROLL, "to hit"
        )
    if shot.stage != CLEAR:
        card.sway("Concealment", "disadvantage")
    card.check = replace(d20.attack_roll(shot, card), ties_win=not shot.options.ties_miss)


RULE_SET = RuleSet(
    id="operator",
    grades=(
        NO_COVER,
        Grade("half", "Half cover", _BONUS, 2, share=0.4, lines=1),
        Grade("three-quarters", "Three-quarters cover", _BONUS, 5, share=0.7, lines=3),
        Grade("full", "Full cover", "Cannot be targeted directly"),
    ),
    stages=(
        Stage("In plain view", "No concealment"),
        Stage("Lightly concealed", _CONCEALED),
        Stage("Heavily concealed", _CONCEALED),
        Stage("Unseen", _CONCEALED),
    ),
    named={
        "low-wall": {"standing": "half", "crouched": "half", "prone": "three-quarters"},
        "slit": "three-quarters",
        "doorframe": "half",
        "hatch": "three-quarters",
        "fortification": "three-quarters",
        "vehicle-door": "half",
        "engine-block": "three-quarters",
    },
    creature="half",
    leaning="three-quarters",
    options=OperatorOptions,
    stats=OperatorStats,
    attack=OperatorAttack,
    actions=(*defeating.ACTIONS, *gear.ACTIONS),
    shot_steps=(gear.shield, gear.blanket, defeating.defeat_cover, _only_exposed_zones),
    card_steps=(_card, _zones_on_offer, d20.roll_damage, defeating.reduce_damage),
    offered_choices=_zones_to_choose,
    settle=gear.settle,
)
