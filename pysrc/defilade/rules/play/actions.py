"""Things that a token does, which roll dice or change the scene."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from defilade.rules.battlefield import Battlefield
from defilade.rules.explain import sentence
from defilade.rules.play.card import card_for, refusals
from defilade.rules.ruleset import Form, RuleSet, number, setting
from defilade.rules.shot import Shot, take_shot
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Area, Coordinate, Scene, find_token
from defilade.world.figures import Figure


@dataclass(frozen=True)
class Outcome:
    """The scene after an action, and what happened, a line at a time."""

    scene: Scene
    lines: tuple[str, ...]


@dataclass
class Attempt:
    """Who acts, on whom, and with what. An area acts from its origin."""

    field: Battlefield
    actor: Figure
    chosen: Figure | None
    attack: Any
    rng: Random
    area: Area | None = None

    @property
    def target(self) -> Figure:
        if self.chosen is None:
            raise SceneError("this action needs a target")
        return self.chosen

    @property
    def stats(self) -> Any:
        return self.field.stats(self.actor)

    @cached_property
    def shot(self) -> Shot:
        return take_shot(self.field, self.actor, self.target, self.attack, self.area)

    def told(self, *lines: str, scene: Scene | None = None) -> Outcome:
        return Outcome(scene or self.field.scene, tuple(map(sentence, lines)))

    def changed(self, figure: Figure, scene: Scene | None = None, **stats: Any) -> Scene:
        scene = scene or self.field.scene
        return edits.set_stats(scene, find_token(scene, figure.id), **stats)


class Rolled(Form):
    result: int | None = number(None, "Dice showed", "Leave it empty to roll here.", rare=True)


class Placed(Form):
    """The page asks for a tap on the map."""

    x: Coordinate = setting(..., "x", state=True)
    y: Coordinate = setting(..., "y", state=True)


@dataclass(frozen=True)
class Action:
    id: str
    label: str
    run: Callable[[Attempt, Any], Outcome]
    form: type[Form] = Form
    # Whether the page shows it. Run anyway, it says why it cannot be done.
    offered: Callable[[Attempt], bool] = lambda _attempt: True
    by_areas: bool = False


def has_target(attempt: Attempt) -> bool:
    return attempt.chosen is not None


def observers(field: Battlefield, figure: Figure) -> list[Figure]:
    """Those that a figure might hide from: all but its allies and the fallen."""
    return [
        other
        for other in field.figures.values()
        if other.id != figure.id
        and not other.allied_with(figure)
        and not (other.token and other.token.fallen)
    ]


def resolve(shot: Shot, rng: Random, result: int | None) -> list[str]:
    if not shot.targetable:
        return refusals(shot)
    card = card_for(shot)
    if card.check is None:
        return ["There is nothing to roll.", *card.notes]
    won, line = card.check.roll(rng, result)
    lines = [line, card.aftermath[not won]] if card.aftermath[not won] else [line]
    if card.damage and (won or shot.attack.kind == "area"):
        rolled = max(0, card.damage.roll(rng))
        less = f", less {card.reduction:g} for hardness: {max(0, rolled - card.reduction):g}"
        dice = f"{card.damage} = " if card.damage.terms else ""
        lines.append(f"Damage: {dice}{rolled}{less if card.reduction else ''}.")
    return lines


def _roll(attempt: Attempt, form: Rolled) -> Outcome:
    return attempt.told(*resolve(attempt.shot, attempt.rng, form.result))


class _Ending(Form):
    only_actor: bool = setting(
        False, "Only this token's", "Its next turn is starting; others keep theirs.", rare=True
    )


def _end_turn(attempt: Attempt, form: _Ending) -> Outcome:
    scene, timed, lines = attempt.field.scene, attempt.field.table.set.timed, []
    for figure in [attempt.actor] if form.only_actor else attempt.field.figures.values():
        if any(getattr(attempt.field.stats(figure), name) for name in timed):
            scene = attempt.changed(figure, scene, **dict.fromkeys(timed))
            lines.append(f"{figure.label}'s timed effects end.")
    return attempt.told(*lines or ["No timed effect was running."], scene=scene)


ROLL = Action("roll", "Roll", _roll, Rolled, has_target, by_areas=True)
END_TURN = Action("end-turn", "End turn", _end_turn, _Ending)


def actions_of(rules: RuleSet) -> dict[str, Action]:
    offered = [ROLL, *rules.actions, *([END_TURN] if rules.timed else [])]
    return {action.id: action for action in offered}


def settled(scene: Scene) -> Scene:
    """The scene with its play state brought up to date: who has been spotted, what has ended."""
    field = Battlefield(scene)
    return field.table.set.settle(field)
