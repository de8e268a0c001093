"""Guardian: four degrees of cover, four stages of visibility, hiding and concentration."""

from defilade.rules.areas import lines_to
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Source
from defilade.rules.cover.own_cover import LOW
from defilade.rules.play import d20
from defilade.rules.play.card import Card
from defilade.rules.play.dice import parse
from defilade.rules.ruleset import NO_COVER, UNSEEN, Grade, RuleSet, Stage
from defilade.rules.sets.guardian import concentration, hiding
from defilade.rules.sets.guardian.forms import GuardianAttack, GuardianOptions, GuardianStats
from defilade.rules.shot import Shot, take_shot
from defilade.scene.model import Scene
from defilade.world.figures import Figure

_BONUS = "+{bonus} to AC and Dexterity saves"


def _flat_behind_low_cover(field: Battlefield, _: Figure, target: Figure, source: Source) -> None:
    floor = field.table.rank("three-quarters")
    if source.rule == "using-cover" and source.share == 1 and source.rank < floor:
        body = source.bodies[0]
        if body.top - target.feet <= LOW:
            source.rank, source.origin = floor, "ruling"
            source.text = (
                f"{target.label} is using {field.name_of(body)}, and is wholly hidden except "
                f"when attacking: {field.table.called(floor)}."
            )


def _needs(shot: Shot) -> None:
    needs = shot.attack.needs
    if needs == "contact":
        return
    if shot.area:
        _needs_of_origin(shot)
        return
    if shot.stage == UNSEEN:
        shot.refusals.append(f"This needs sight, and {shot.target.label} is unseen.")
    if needs == "sight-only":
        shot.reaches, shot.needs_contact = True, False


def _needs_of_origin(shot: Shot) -> None:
    maker, origin = shot.maker, shot.attacker
    if maker is origin:
        return
    if take_shot(shot.field, maker, origin.speck()).stage == UNSEEN:
        shot.refusals.append(f"This needs sight, and {maker.label} cannot see the origin.")
    elif shot.attack.needs == "sight" and not lines_to(shot.field, maker, origin)[0]:
        shot.refusals.append(f"{maker.label} sees the origin, but has no contact with it.")


def _card(shot: Shot, card: Card) -> None:
    attack = shot.attack
    d20.cover_bonus(shot, card, save="Payload save")
    if attack.kind == "area":
        card.check = d20.saving_throw(shot, card, "Payload save")
        if shot.targetable:
            card.notes.append(
                "Cover from the point of impact helps this save. Visibility does not."
            )
    else:
        card.check = d20.attack_roll(shot, card)
    if attack.needs == "sight-only" and not shot.found.contact and shot.targetable:
        card.notes.append("This needs only sight, so the lack of contact does not stop it.")
    if attack.form:
        flies = attack.kind != "melee" and attack.form in ("object", "energy-mass")
        card.notes.append("This is a projectile." if flies else "This is not a projectile.")
    if attack.damage:
        card.damage = parse(attack.damage).resized(attack.die_steps, attack.past_d12)
        if attack.die_steps:
            change = (
                "stays as it is" if str(card.damage) == attack.damage else f"becomes {card.damage}"
            )
            card.notes.append(f"Die size {attack.die_steps:+d}: {attack.damage} {change}.")
    elif attack.die_steps:
        card.notes.append("Enter the damage dice to see their new size.")


def _settle(field: Battlefield) -> Scene:
    return concentration.settle(field, hiding.settle(field))


RULE_SET = RuleSet(
    id="guardian",
    grades=(
        NO_COVER,
        Grade("partial", "Partial cover", _BONUS, 1, share=0.05),
        Grade("half", "Half cover", _BONUS, 2, share=0.5, lines=1),
        Grade("three-quarters", "Three-quarters cover", _BONUS, 5, share=0.7, lines=3),
        Grade("full", "Full cover", "Cannot be targeted directly"),
    ),
    stages=(
        Stage("Clearly visible", "Detected at once if hiding"),
        Stage("Lightly obscured", "A normal Perception check finds it if hiding"),
        Stage("Heavily obscured", "Disadvantage on Perception to find it if hiding"),
        Stage("Unseen", "Sight alone cannot find it if hiding"),
    ),
    named={
        "rubble": "partial",
        "furniture": "partial",
        "large-furniture": "half",
        "low-wall": "half",
        "narrow-tree": "half",
        "thick-tree": "three-quarters",
        "slit": "three-quarters",
        "armored-vehicle": "three-quarters",
    },
    creature="half",
    leaning="three-quarters",
    options=GuardianOptions,
    stats=GuardianStats,
    attack=GuardianAttack,
    actions=(*hiding.ACTIONS, *concentration.ACTIONS),
    regrade=_flat_behind_low_cover,
    shot_steps=(hiding.undetected, _needs),
    card_steps=(_card,),
    settle=_settle,
)
