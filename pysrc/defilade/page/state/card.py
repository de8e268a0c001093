"""The shot in hand: its answers, and what has been typed and rolled for it."""

from collections.abc import Sequence
from typing import Any, Literal

from defilade.editor.books import Receipt
from defilade.editor.viewer import Viewer
from defilade.fight import turns
from defilade.fight.actions import actions_of
from defilade.fight.log import uses_real_dice
from defilade.page.fields import fields_of
from defilade.remembered import Remembered, Same
from defilade.rules.areas.reach import maker_has_contact
from defilade.rules.game import Game
from defilade.rules.judge import attempt_for, verdict_of
from defilade.rules.play.actions import Action, ActionContext, PlayHooks, Question
from defilade.rules.play.card import can_be_made
from defilade.rules.verdict import Verdict
from defilade.scene.model import Area, Token


def has_numbers(token: Token, rules: Game) -> bool:
    """Whether anyone has entered a bonus, a defense or a weapon's figures for it in this game."""
    usual = {
        one.name for one in fields_of(rules.stats_form) if one.type == "number" and not one.rare
    }
    stats = usual.intersection(token.stats.get(rules.id, {}))
    choices = (attack.choices.get(rules.id, {}) for attack in token.attacks)
    return bool(stats) or any(own.keys() - {"edge"} for own in choices)


def has_only_other_numbers(token: Token, game: Game) -> bool:
    stored = (token.stats, *(attack.choices for attack in token.attacks))
    elsewhere = any(given for kept in stored for key, given in kept.items() if key != game.id)
    return elsewhere and game.roll is not None and not has_numbers(token, game)


def needs_numbers(game: Game, role: str) -> bool:
    """Whether the game's roll takes a number from the stats of the attacker, or of the target."""
    return game.roll is not None and f'"{role}.' in game.roll.model_dump_json()


class CardState:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.kept = Remembered()
        # The area that choosing an area attack put on the map. Left as it is, it goes again.
        self.trial_area: Area | None = None
        # Whether someone has asked to attack in this scene.
        self.wants_dice = False
        self._result: tuple[object, Sequence[str]] = None, ()
        self._struck: Sequence[str] = ()
        self._choices: tuple[object, dict[str, Any]] = None, {}

    def clear(self) -> None:
        self.trial_area = None
        self._result, self._choices = (None, ()), (None, {})

    @property
    def result(self) -> Sequence[str]:
        """What the last action came to, until anything about the shot changes."""
        if self._result[0] != self._subject():
            self._result = None, ()
        return self._result[1]

    @property
    def struck(self) -> Sequence[str]:
        """The tokens whose hit points that changed."""
        return self._struck if self.result and self.viewer.is_gm else ()

    def show(self, receipt: Receipt, keeping_area: bool = False) -> None:
        """Of what has just been done. With `keeping_area`, it follows an area's results."""
        lines, struck = receipt
        if keeping_area and self.viewer.area:
            lines, struck = (*self.result, *lines), [*self.struck, *struck]
        self._result, self._struck = (self._subject(), tuple(lines)), struck

    @property
    def questions(self) -> list[Question]:
        """Those that the game has for this viewer's tokens."""
        viewer, context = self.viewer, self.viewer.context
        asked = (q for part in PlayHooks.of(context.rules.game) for q in part.questions(context))
        return [one for one in asked if viewer.may_move(viewer.world.find(one.token))]

    @property
    def choices(self) -> dict[str, Any]:
        """What has been typed for this attacker's next action."""
        if self._choices[0] != (whose := (self.viewer.source, self.viewer.scene.rules.id)):
            self._choices = whose, {}
        return self._choices[1]

    def typed_for(self, action: Action) -> dict[str, Any]:
        return {k: v for k, v in self.choices.items() if k in action.form.model_fields and v != ""}

    def _subject(self) -> object:
        """An area's results last while its dead are marked, and until it moves or is undone."""
        viewer = self.viewer
        if area := viewer.area:
            attacks = [entry for entry in viewer.scene.log if entry.kind == "attack"]
            return {**vars(area), "stays": None}, attacks[-1:], viewer.acting
        return Same(viewer.shown.scene), viewer.source, viewer.target, dict(viewer.attack)

    @property
    def attempt(self) -> ActionContext | None:
        """The attacker, the target and the attack that the card is about."""
        viewer, context = self.viewer, self.viewer.shown
        # A gesture under way may have erased either party.
        source = viewer.source if viewer.source in context.figures or viewer.area else None
        target = viewer.target if viewer.target in context.figures else None
        if source is None:
            return None
        inputs = context, source, target, dict(viewer.attack)
        return self.kept("attempt", inputs, attempt_for, *inputs)

    @property
    def verdict(self) -> Verdict | None:
        attempt = self.attempt
        if attempt is None or attempt.chosen is None:
            return None
        return self.kept("verdict", Same(attempt), verdict_of, attempt.shot)

    @property
    def shows_dice(self) -> bool:
        """Unasked, no roll is offered on numbers that nobody entered."""
        attempt = self.attempt
        if self.viewer.context.rules.game.roll is None:
            return False
        if self.wants_dice or any(entry.kind == "attack" for entry in self.viewer.scene.log):
            return True
        if attempt is None:
            return False
        pair = (figure.token for figure in (attempt.actor, attempt.chosen) if figure)
        rules = attempt.context.rules.game
        return bool(attempt.area) or any(token and has_numbers(token, rules) for token in pair)

    @property
    def is_aimed(self) -> bool:
        return bool(self.attempt and (self.attempt.chosen or self.attempt.area))

    @property
    def origin_in_reach(self) -> tuple[bool, str] | None:
        """Whether the area's maker can put it where it is, and that in words."""
        attempt = self.attempt
        if not (attempt and attempt.area) or attempt.area.shape == "emanation":
            return None
        if (maker := attempt.context.figures.get(attempt.area.source or "")) is None:
            return None
        can = maker_has_contact(attempt.context, maker, attempt.actor)
        return can, f"{maker.label} {'can' if can else 'cannot'} reach the origin."

    @property
    def has_nothing_to_roll(self) -> bool:
        """Whether the game has no dice, or none for this attack, though it can be made."""
        if self.viewer.context.rules.game.roll is None:
            return True
        verdict = None if self.rolls_for_all else self.verdict
        return verdict is not None and not (verdict.attack.roll or verdict.attack.refusals)

    @property
    def dice_on_the_bar(self) -> Literal["ours", "real"] | None:
        """Those that the attacker's side used last. The Attack tab has the others."""
        viewer, running = self.viewer, turns.is_running(self.viewer.scene)
        if viewer.context.rules.game.roll is None:
            return "real" if running else None
        if not (self.shows_dice and (running or self.is_aimed)):
            return None
        maker = viewer.world.find(viewer.area.source if viewer.area else viewer.source)
        team = maker.team if isinstance(maker, Token) else None
        is_real = self.has_nothing_to_roll or uses_real_dice(viewer.scene, team, viewer.own or ())
        return "real" if is_real else "ours"

    def can_attack(self, how: Literal["roll", "hit"]) -> bool:
        attempt = self.attempt
        if (
            attempt is None
            or self.viewer.is_waiting
            or all(action.id != how for action in self.actions)
        ):
            return False
        if self.rolls_for_all:
            return any(shot.targetable for shot in attempt.in_the_area)
        return can_be_made(attempt.shot) and not (how == "roll" and self.has_nothing_to_roll)

    @property
    def rolls_for_all(self) -> bool:
        """An area is rolled for everyone, unless what real dice showed is entered for one."""
        typed = self.choices.get("result") not in (None, "")
        return self.viewer.area is not None and not (typed and self.viewer.target)

    def is_for_the_gm(self, action: Action) -> bool:
        """A player acts only with their own, and never on the terrain."""
        viewer = self.viewer
        return action.gm_only or not viewer.may_move(viewer.world.find(viewer.source))

    @property
    def actions(self) -> list[Action]:
        """Those that the card offers."""
        attempt = self.attempt
        return [
            action
            for action in actions_of(self.viewer.context.rules.game).values()
            if attempt and (action.by_areas or not attempt.area) and action.offered(attempt)
            if self.viewer.is_gm or not self.is_for_the_gm(action)
        ]
