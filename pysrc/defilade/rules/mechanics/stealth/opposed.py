"""A Stealth check that is held at once against each observer: observed, hidden or undetected.

A pair has `detected` while the hider is observed, and `aware` while its square is known.
"""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from defilade.rules.adjustments import Adjustment
from defilade.rules.forms import Fields, Form, number, setting
from defilade.rules.mechanics.stealth.base import Stealth, looks_at, recorded
from defilade.rules.perception import Cause
from defilade.rules.play.actions import Action, ActionContext, Rolled
from defilade.rules.play.events import Outcome
from defilade.rules.readings import sees_invisible
from defilade.rules.rolls.total import CRITICAL_FAILURE, SUCCESS, Check, Throw, summed
from defilade.rules.shot import Shot, take_shot
from defilade.rules.stages import STAGES, UNSEEN
from defilade.scene.model import Scene

State = Literal["observed", "hidden", "undetected"]

_STATES: tuple[State, ...] = ("undetected", "hidden", "observed")
_LINKS = {"observed": "observed by", "hidden": "hidden from", "undetected": "undetected by"}


class _Stats(Fields):
    stealth: int = number(0, "Stealth", rare=True)
    perception: int = number(0, "Perception", rare=True)
    hiding: bool = setting(
        False, "Hiding", "Undetected by all who cannot see it plainly.", rare=True
    )


class OpposedCheck(Stealth):
    stats, hiding_stat, open_stats = _Stats, "hiding", ("hiding",)
    keeps_track = True
    stop_label, stopped = "Stop hiding", "is no longer hiding"

    def perceived(self, shot: Shot) -> Iterator[Adjustment]:
        observer, hider = shot.attacker.label, shot.target.label
        if (shot.pair and shot.pair.detected) or self.is_exposed(shot):
            return
        state = "hidden" if shot.pair and shot.pair.aware else "undetected"
        text = f"{hider} is {_LINKS[state]} {observer}."
        if shot.context.is_foreign(shot.attacker):
            state, text = "hidden", _only_the_gm_knows(shot)
        cause = Cause("hiding", STAGES.index(UNSEEN), text=text)
        yield Adjustment(cause=cause, hidden=state == "undetected")

    def has_noticed(self, shot: Shot) -> bool:
        return _state(shot) == "observed"

    def hiding_actions(self) -> Iterator[Action]:
        yield Action("hide", "Hide", partial(self._check, False), Rolled)
        yield Action("sneak", "Sneak", partial(self._check, True), Rolled, _can_sneak)

    def finding_actions(self) -> Iterator[Action]:
        yield Action("seek", "Seek", _seek, Rolled, _is_sought)

    def after_attack(self, attempt: ActionContext, shot: Shot, scene: Scene) -> Outcome:
        if attempt.stats.hiding:
            return self.reveal(attempt, Form(), scene)
        return attempt.told(scene=scene)

    def _check(self, sneaking: bool, attempt: ActionContext, form: Rolled) -> Outcome:
        context, hider = attempt.context, attempt.actor
        die, shown = Throw().made(attempt.rng, form.result)
        scene, rows = attempt.changed(hider, hiding=True), []
        for shot in looks_at(context, hider):
            if context.is_foreign(shot.attacker):
                rows.append(_only_the_gm_knows(shot))
                continue
            state, why = self._after(shot, die, sneaking)
            scene = _in_state(scene, shot, state)
            rows.append(f"{_LINKS[state].capitalize()} {shot.attacker.label}: {why}.")
        total, does = summed(shown, die, attempt.stats.stealth), "sneaks" if sneaking else "hides"
        return attempt.told(f"{hider.label} {does}, with Stealth {total}.", *rows, scene=scene)

    def _after(self, shot: Shot, die: int, sneaking: bool) -> tuple[State, str]:
        """What one observer makes of a Stealth check, and why."""
        rules, before, natural = shot.context.rules, _state(shot), shot.found.natural
        if self.is_exposed(shot):
            return "observed", "no cover and no concealment"
        if not (natural.contact or natural.sight or shot.pair):
            return "undetected", "walled off"
        if sneaking and before == "observed":
            return before, "Hide comes first"
        if not sneaking and before != "observed":
            return before, "already out of sight"
        cover = self.rule.bonuses.get(rules.grades[self.cover(shot)].id, 0)
        bonus, dc = shot.theirs.stealth + cover, 10 + shot.ours.perception
        degree = Check("Stealth", bonus, dc, naturals="degrees").degree(die)
        with_cover = f" with {cover:+d} for cover" if cover else ""
        why = f"{die + bonus}{with_cover}, against DC {dc}"
        if not sneaking:
            return "hidden" if degree >= SUCCESS else "observed", why
        invisible = bool(shot.target.token and shot.target.token.invisible)
        spotted = degree == CRITICAL_FAILURE and (not invisible or sees_invisible(shot))
        return "undetected" if degree >= SUCCESS else "observed" if spotted else "hidden", why


def _state(shot: Shot) -> State:
    if shot.perception.hidden:
        return "undetected"
    return "hidden" if shot.stage == UNSEEN else "observed"


def _in_state(scene: Scene, shot: Shot, state: State) -> Scene:
    return recorded(scene, shot, aware=state != "undetected", detected=state == "observed")


def _only_the_gm_knows(shot: Shot) -> str:
    return f"Only the GM knows whether {shot.attacker.label} sees {shot.target.label}."


def _seek(attempt: ActionContext, form: Rolled) -> Outcome:
    seeker, hider, shot = attempt.actor, attempt.target, attempt.shot
    if not _is_sought(attempt):
        return attempt.told(f"{seeker.label} has no need to seek {hider.label}.")
    if attempt.context.is_foreign(hider):
        return attempt.told(f"Seek is a secret check: ask the GM to roll it for {seeker.label}.")
    dc = 10 + shot.theirs.stealth
    check = Check("Perception", attempt.stats.perception, dc, "Stealth DC", naturals="degrees")
    won, line, critical, *_ = check.roll(attempt.rng, form.result)
    steps = (2 if critical else 1) if won else 0
    state = _STATES[min(2, _STATES.index(_state(shot)) + steps)]
    scene = _in_state(attempt.context.scene, shot, state)
    # Darkness or invisibility may keep it from being observed all the same.
    state = _state(take_shot(attempt.context.at(scene), seeker, hider))
    return attempt.told(line, f"{hider.label} is {_LINKS[state]} {seeker.label}.", scene=scene)


def _is_sought(attempt: ActionContext) -> bool:
    causes = attempt.shot.perception.causes if attempt.chosen else ()
    return any(cause.name == "hiding" for cause in causes)


def _can_sneak(attempt: ActionContext) -> bool:
    return attempt.stats.hiding or bool(attempt.actor.token and attempt.actor.token.invisible)
