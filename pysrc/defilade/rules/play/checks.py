"""A roll against a number: what it needs, its exact odds, and how it falls."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from defilade.rules.play.dice import D20, Dice
from defilade.scene.errors import SceneError


class Result(NamedTuple):
    won: bool
    line: str
    critical: bool = False


class Rollable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def terms(self) -> str:
        """What is rolled, and against what."""

    @property
    def brief(self) -> str:
        """For a row in a list."""

    @property
    def needed(self) -> int | None: ...
    @property
    def odds(self) -> float: ...
    def roll(self, rng: Random, result: int | None = None) -> Result: ...


@dataclass(frozen=True)
class Check:
    """`luck` is 1 to keep the better of two rolls, and -1 to keep the worse."""

    name: str
    bonus: int
    against: int
    against_name: str = "DC"
    dice: Dice = D20
    luck: int = 0
    ties_win: bool = True
    # A game's own say on natural rolls: given the dice and the margin, whether it succeeds.
    naturals: Callable[[int, int], bool] | None = None
    # Given the same, a game's words for a critical result, if this is one.
    critical: Callable[[int, int], str] = lambda _die, _margin: ""
    # A plain d20 that must reach this number first.
    flat: int = 1
    outcomes: tuple[str, str] = ("success", "failure")
    # Whether it is the target's roll, which each creature in an area makes for itself.
    is_save: bool = False

    @property
    def brief(self) -> str:
        if self.is_save:
            return f"{self.name} {self.bonus:+d}"
        return f"{self.bonus:+d} against {self._goal}"

    @property
    def terms(self) -> str:
        luck = {1: " with advantage", 0: "", -1: " with disadvantage"}[self.luck]
        bonus = f"{self.bonus:+d}" if self.bonus else ""
        flat = f", after a DC {self.flat} flat check" if self.flat > 1 else ""
        return f"{self.dice}{bonus}{luck} against {self._goal}{flat}"

    @property
    def needed(self) -> int:
        """What the dice must show, even if they cannot."""
        plain = self.against - self.bonus + (not self.ties_win)
        return next((total for total in self.dice.chances() if self.succeeds(total)), plain)

    @property
    def odds(self) -> float:
        once = sum(chance for total, chance in self.dice.chances().items() if self.succeeds(total))
        kept = {1: 1 - (1 - once) ** 2, 0: once, -1: once**2}[self.luck]
        return round(kept * (21 - self.flat) / 20, 12)

    def succeeds(self, total: int) -> bool:
        margin = total + self.bonus - self.against - (not self.ties_win)
        return self.naturals(total, margin) if self.naturals else margin >= 0

    def roll(self, rng: Random, result: int | None = None) -> Result:
        """`result` is what real dice showed."""
        lead = ""
        if result is None and self.flat > 1:
            lead = f"Flat check: {(flat := D20.roll(rng))} against DC {self.flat}"
            if flat < self.flat:
                return Result(False, f"{lead}: {self.outcomes[1]}.")
            lead += ". "
        elif self.flat > 1:
            lead = f"The DC {self.flat} flat check is taken as passed. "
        kept, shown = throw(self.dice, rng, result, self.luck)
        won = self.succeeds(kept)
        margin = kept + self.bonus - self.against
        why = ""
        if won != (margin >= (not self.ties_win)):
            why = f", on a natural {kept}"
        elif not margin and not won:
            why = ", on a tie"
        total = f"{summed(shown, kept, self.bonus)} against {self._goal}"
        line = f"{lead}{self.name}: {total}: {self.outcomes[not won]}{why}."
        critical = self.critical(kept, margin)
        return Result(won, f"{line} {critical}".strip(), bool(critical))

    @property
    def _goal(self) -> str:
        return f"{self.against_name} {self.against}"


def summed(shown: str, kept: int, bonus: int) -> str:
    return f"{shown} {'-' if bonus < 0 else '+'} {abs(bonus)} = {kept + bonus}" if bonus else shown


def throw(dice: Dice, rng: Random, result: int | None, luck: int = 0) -> tuple[int, str]:
    """The result that counts, and how to show it."""
    if result is not None:
        if result not in dice.chances():
            raise SceneError(f"{dice} cannot show {result}")
        return result, str(result)
    if not luck:
        return (kept := dice.roll(rng)), str(kept)
    rolls = dice.roll(rng), dice.roll(rng)
    kept, name = (max(rolls), "advantage") if luck > 0 else (min(rolls), "disadvantage")
    return kept, f"{kept} ({name}: {rolls[0]} and {rolls[1]})"
