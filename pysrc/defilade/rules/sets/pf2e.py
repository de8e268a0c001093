"""Pathfinder 2e: one line between centers, Take Cover, and flat checks."""

from dataclasses import replace

from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Source
from defilade.rules.play import d20
from defilade.rules.play.actions import Action, Attempt, Outcome, Rolled, has_target, resolve
from defilade.rules.play.card import DEFENSE, ROLL, Card
from defilade.rules.ruleset import NO_COVER, Form, Grade, RuleSet, Stage, number, setting
from defilade.rules.shot import Shot
from defilade.scene import edits
from defilade.scene.model import Scene
from defilade.world.figures import Figure

_BONUS = "+{bonus} to AC, Reflex against areas, and Stealth"
_CONCEALED = Stage("Concealed", "A DC 5 flat check to target it")
_FLAT_CHECKS = (1, 5, 5, 11)


class PathfinderStats(d20.D20Stats):
    save: int = number(0, "Reflex save")
    # Where the token stood when it took cover.
    took_cover: tuple[float, float] | None = setting(None, "Taking Cover", state=True)


def _big_creature(field: Battlefield, attacker: Figure, target: Figure, source: Source) -> None:
    if source.rule == "creature":
        between = field.figures[source.bodies[0].id]
        if between.category - max(attacker.category, target.category) >= 2:
            source.rank = max(source.rank, field.table.rank("standard"))


def _taking_cover(shot: Shot) -> None:
    if shot.theirs.took_cover == shot.target.center and shot.grade.id == "standard":
        text = f"{shot.target.label} has used Take Cover: {shot.field.table.called('greater')}."
        shot.give("greater", "take-cover", text)


def _degree(die: int, margin: int) -> int:
    """From 0, a critical failure, to 3. A 20 is one degree better, and a 1 one degree worse."""
    plain = (margin > -10) + (margin >= 0) + (margin >= 10)
    return min(3, max(0, plain + (die == 20) - (die == 1)))


def _naturals(die: int, margin: int) -> bool:
    return _degree(die, margin) >= 2


def _critical(die: int, margin: int) -> str:
    return {0: "A critical failure.", 3: "A critical success."}.get(_degree(die, margin), "")


def _card(shot: Shot, card: Card) -> None:
    if shot.attack.kind == "area":
        if shot.grade.id != "lesser":
            d20.cover_bonus(shot, card, save="Reflex save")
        else:
            card.notes.append("Lesser cover does not help against an area.")
        card.check = replace(
            d20.saving_throw(shot, card, "Reflex save"), naturals=_naturals, critical=_critical
        )
        return
    d20.cover_bonus(shot, card)
    if shot.target.stance == "prone":
        card.add(f"{shot.target.label} is prone, so off-guard", -2, DEFENSE, "to AC")
    if shot.attacker.stance == "prone":
        card.add(f"{shot.attacker.label} is prone", -2, ROLL, "to hit")
    flat = _FLAT_CHECKS[shot.perception.stage]
    if flat > 1:
        card.sway(shot.field.table.set.stages[shot.perception.stage].label, f"DC {flat} flat check")
    card.check = replace(
        d20.attack_roll(shot, card, naturals=_naturals), flat=flat, critical=_critical
    )


def _take_cover(attempt: Attempt, _: Form) -> Outcome:
    line = (
        f"{attempt.actor.label} takes cover: standard cover is greater until a move or an attack."
    )
    return attempt.told(
        line, scene=attempt.changed(attempt.actor, took_cover=list(attempt.actor.center))
    )


def _leave_cover(attempt: Attempt, _: Form) -> Outcome:
    scene = attempt.changed(attempt.actor, took_cover=None)
    return attempt.told(f"{attempt.actor.label} is no longer taking cover.", scene=scene)


def _attack(attempt: Attempt, form: Rolled) -> Outcome:
    lines = resolve(attempt.shot, attempt.rng, form.result)
    if not (attempt.shot.targetable and attempt.stats.took_cover):
        return attempt.told(*lines)
    left = _leave_cover(attempt, form)
    return attempt.told(*lines, *left.lines, scene=left.scene)


def _settle(field: Battlefield) -> Scene:
    scene = field.scene
    for figure in field.figures.values():
        if figure.token and field.stats(figure).took_cover not in (None, figure.center):
            scene = edits.set_stats(scene, figure.token, took_cover=None)
    return scene


RULE_SET = RuleSet(
    id="pf2e",
    grades=(
        NO_COVER,
        Grade("lesser", "Lesser cover", "+{bonus} to AC", 1),
        Grade("standard", "Standard cover", _BONUS, 2, share=0.4, lines=1),
        Grade("greater", "Greater cover", _BONUS, 4),
        Grade("total", "Total cover", "No line of effect"),
    ),
    stages=(
        Stage("Observed", "No flat check"),
        _CONCEALED,
        _CONCEALED,
        Stage("Hidden", "A DC 11 flat check to target it"),
    ),
    creature="lesser",
    leaning="standard",
    method="center-line",
    diagonals="alternating",
    stats=PathfinderStats,
    attack=d20.D20Attack,
    actions=(
        Action("roll", "Roll", _attack, Rolled, has_target, by_areas=True),
        Action("take-cover", "Take Cover", _take_cover, offered=lambda t: not t.stats.took_cover),
        Action(
            "leave-cover", "Leave cover", _leave_cover, offered=lambda t: bool(t.stats.took_cover)
        ),
    ),
    regrade=_big_creature,
    shot_steps=(_taking_cover,),
    card_steps=(_card, d20.roll_damage),
    settle=_settle,
)
