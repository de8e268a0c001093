"""Pathfinder 2e: one line between centers, Take Cover, and flat checks."""

from collections.abc import Iterator
from dataclasses import replace

from defilade.rules.adjustments import Adjustment, give
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Source
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.play import d20
from defilade.rules.play.actions import (
    Action,
    Attempt,
    Outcome,
    PlayHooks,
    Rolled,
    has_target,
    resolve,
)
from defilade.rules.play.card import DEFENSE, ROLL, Card, CardHooks, modifier, note
from defilade.rules.ruleset import NO_COVER, Form, Grade, Options, RuleSet, Stage, number, setting
from defilade.rules.shot import Shot, ShotHooks
from defilade.rules.verdict import Modifier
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


_Field = Battlefield[Options, PathfinderStats, d20.D20Attack]
_Shot = Shot[Options, PathfinderStats, d20.D20Attack]
_Attempt = Attempt[Options, PathfinderStats, d20.D20Attack]


def _big_creature(field: Battlefield, attacker: Figure, target: Figure, source: Source) -> Source:
    if source.rule == "creature":
        between = field.figures[source.bodies[0].id]
        if between.category - max(attacker.category, target.category) >= 2:
            return source._replace(rank=max(source.rank, field.table.rank("standard")))
    return source


def _taking_cover(shot: _Shot) -> Iterator[Adjustment]:
    if shot.theirs.took_cover == shot.target.center and shot.grade.id == "standard":
        text = f"{shot.target.label} has used Take Cover: {shot.field.table.called('greater')}."
        yield give(shot.field.table.rank("greater"), "take-cover", text)


def _degree(die: int, margin: int) -> int:
    """From 0, a critical failure, to 3. A 20 is one degree better, and a 1 one degree worse."""
    plain = (margin > -10) + (margin >= 0) + (margin >= 10)
    return min(3, max(0, plain + (die == 20) - (die == 1)))


def _naturals(die: int, margin: int) -> bool:
    return _degree(die, margin) >= 2


def _critical(die: int, margin: int) -> str:
    return {0: "A critical failure.", 3: "A critical success."}.get(_degree(die, margin), "")


def _modifiers(shot: _Shot, _: Card) -> Iterator[Card]:
    if shot.attack.kind == "area":
        if shot.grade.id != "lesser":
            yield d20.cover_bonus(shot, save="Reflex save")
        else:
            yield note("Lesser cover does not help against an area.")
        return
    yield d20.cover_bonus(shot)
    if shot.target.stance == "prone":
        yield modifier(f"{shot.target.label} is prone, so off-guard", -2, DEFENSE, "to AC")
    if shot.attacker.stance == "prone":
        yield modifier(f"{shot.attacker.label} is prone", -2, ROLL, "to hit")
    flat = _FLAT_CHECKS[shot.perception.stage]
    if flat > 1:
        stage = shot.field.table.set.stages[shot.perception.stage]
        yield Card((Modifier(stage.label, f"DC {flat} flat check", ROLL),))


def _check(shot: _Shot, card: Card) -> Iterator[Card]:
    if shot.attack.kind == "area":
        check = d20.saving_throw(shot, card, "Reflex save")
    else:
        check = replace(d20.attack_roll(shot, card), flat=_FLAT_CHECKS[shot.perception.stage])
    yield Card(check=replace(check, naturals=_naturals, critical=_critical))


def _take_cover(attempt: _Attempt, _: Form) -> Outcome:
    line = (
        f"{attempt.actor.label} takes cover: standard cover is greater until a move or an attack."
    )
    return attempt.told(
        line, scene=attempt.changed(attempt.actor, took_cover=list(attempt.actor.center))
    )


def _leave_cover(attempt: _Attempt, _: Form) -> Outcome:
    scene = attempt.changed(attempt.actor, took_cover=None)
    return attempt.told(f"{attempt.actor.label} is no longer taking cover.", scene=scene)


def _attack(attempt: _Attempt, form: Rolled) -> Outcome:
    lines = resolve(attempt.shot, attempt.rng, form.result)
    if not (attempt.shot.targetable and attempt.stats.took_cover):
        return attempt.told(*lines)
    left = _leave_cover(attempt, form)
    return attempt.told(*lines, *left.lines, scene=left.scene)


def _settle(field: _Field) -> Scene:
    scene = field.scene
    for figure in field.figures.values():
        if figure.token and field.stats(figure).took_cover not in (None, figure.center):
            scene = edits.set_stats(scene, figure.token, took_cover=None)
    return scene


_ACTIONS: tuple[Action[Options, PathfinderStats, d20.D20Attack], ...] = (
    Action("roll", "Roll", _attack, Rolled, has_target, by_areas=True),
    Action("take-cover", "Take Cover", _take_cover, Form, lambda t: not t.stats.took_cover),
    Action("leave-cover", "Leave cover", _leave_cover, Form, lambda t: bool(t.stats.took_cover)),
)

RULE_SET: RuleSet[Options, PathfinderStats, d20.D20Attack] = RuleSet(
    id="pf2e",
    grades=(
        NO_COVER,
        Grade("lesser", "Lesser cover", "+{bonus} to AC", 1, short="Lesser"),
        Grade("standard", "Standard cover", _BONUS, 2, share=0.4, lines=1, short="Standard"),
        Grade("greater", "Greater cover", _BONUS, 4, short="Greater"),
        Grade("total", "Total cover", "No line of effect", short="Total"),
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
    options=Options,
    stats=PathfinderStats,
    open_stats=("armor", "attack", "save", "took_cover"),
    places_invisible=True,
    attack=d20.D20Attack,
    hooks=(
        CoverHooks(revise=_big_creature),
        ShotHooks(steps=(_taking_cover,)),
        CardHooks(steps=(_modifiers, _check, d20.roll_damage)),
        PlayHooks(actions=_ACTIONS, settle=_settle),
    ),
)
