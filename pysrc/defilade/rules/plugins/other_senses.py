"""Targeting and locating by hearing, scent or touch, and being blinded by standing in darkness."""

from collections.abc import Iterator, Mapping
from typing import Literal

from defilade.rules.adjustments import Adjustment
from defilade.rules.facts import Fact, FactHooks
from defilade.rules.forms import Fields, Stats, number, setting
from defilade.rules.light import light_on
from defilade.rules.perception import Cause
from defilade.rules.play.actions import Action, ActionContext, PlayHooks, Rolled
from defilade.rules.play.events import Outcome
from defilade.rules.rolls.total import Check, Throw
from defilade.rules.senses import IN_THE_DARK, reach
from defilade.rules.shot import Shot, ShotHooks, are_separated
from defilade.rules.stages import STAGES, UNSEEN
from defilade.rules.ways import way_to
from defilade.scene import edits
from defilade.scene.lengths import Reach

Sense = Literal["hearing", "scent", "touch"]

_SENSE_FEET = 30


class _Options(Fields):
    darkness_blinds_observer: bool = setting(
        True, "Standing in darkness conceals everyone", "Even those who stand in light."
    )


class _Stats(Fields):
    targets_by: Sense | None = setting(None, "Can also target by", rare=True)
    sense_range: Reach | None = setting(
        None, "Range of that sense", "30 ft if empty. Touch goes as far as reach.", rare=True
    )
    sensory: int = number(0, "Sensory skill", rare=True)


class OtherSenses(ShotHooks, FactHooks, PlayHooks):
    options, stats = _Options, _Stats

    def protect(self, shot: Shot) -> Iterator[Adjustment]:
        for in_the_dark in _observer_in_dark(shot):
            shot = shot.adjusted(in_the_dark)
            yield in_the_dark
        observer, target, sense = shot.attacker, shot.target, shot.ours.targets_by
        if shot.perception.stage and _is_sensed(shot):
            text = f"{observer.label} targets {target.label} by {sense}, so sight does not matter."
            yield Adjustment(cause=Cause(sense, 0, text=text), sole=True)

    def facts(self) -> Mapping[str, Fact]:
        return {"sensed": Fact("Attacker targets it by another sense", "switch", _is_sensed)}

    def senses_round_walls(self, stats: Stats) -> bool:
        return bool(stats.targets_by)

    def actions(self) -> Iterator[Action]:
        yield Action("locate", "Locate the target", _locate, _Locating, _unlocated)


def _observer_in_dark(shot: Shot) -> Iterator[Adjustment]:
    observer = shot.attacker
    if observer.token is None:
        return
    sees_in_dark = 0 < reach(observer, *IN_THE_DARK) >= shot.distance
    if (
        shot.options.darkness_blinds_observer
        and shot.stage != UNSEEN
        and not sees_in_dark
        and not any(cause.name == "blindsight" for cause in shot.perception.causes)
        and light_on(shot.context, observer) == "dark"
    ):
        text = f"{observer.label} stands in darkness, so everyone has superior concealment."
        yield Adjustment(cause=Cause("observer-in-dark", STAGES.index(UNSEEN), text=text))


def _is_sensed(shot: Shot) -> bool:
    sense = shot.ours.targets_by
    return bool(sense and shot.attacker.token and _carries(shot, sense))


def _carries(shot: Shot, sense: str) -> bool:
    """Touch needs contact within reach. Sound and scent go round walls, within range."""
    context = shot.context
    if are_separated(context, shot.maker, shot.target):
        return False
    if sense == "touch":
        apart = context.steps_between(shot.attacker, shot.target)
        return shot.found.natural.contact and apart <= context.rules.reach(shot.attacker.token)
    farthest = shot.ours.sense_range
    if farthest is None:
        farthest = context.grid.from_book_feet(_SENSE_FEET)
    if shot.distance > farthest:
        return False
    longest = context.grid.to_squares(farthest)
    return shot.found.natural.contact or bool(way_to(context, shot.attacker, shot.target, longest))


class _Locating(Rolled):
    sense: Sense = setting("hearing", "By")
    difficulty: int = number(10, "Difficulty", "The rules give none: the GM sets it.")


def _locate(attempt: ActionContext, form: _Locating) -> Outcome:
    if not attempt.shot.perception.hidden:
        return attempt.told(f"{attempt.actor.label} already knows where {attempt.target.label} is.")
    if not _carries(attempt.shot, form.sense):
        return attempt.told(
            f"{attempt.actor.label} cannot sense {attempt.target.label} by {form.sense} from there."
        )
    check = Check(
        f"Sensory check ({form.sense})",
        attempt.stats.sensory,
        form.difficulty,
        "difficulty",
        Throw(attempt.context.rules.dice),
        outcomes=("located", "still Hidden"),
    )
    found, line, *_ = check.roll(attempt.rng, form.result)
    scene = edits.set_pair(
        attempt.context.scene, attempt.actor.id, attempt.target.id, detected=found
    )
    return attempt.told(line, scene=scene)


def _unlocated(attempt: ActionContext) -> bool:
    return attempt.chosen is not None and attempt.shot.perception.hidden


PART = OtherSenses
