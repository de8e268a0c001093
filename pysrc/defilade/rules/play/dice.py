"""Dice expressions such as 2d6+3: their exact odds, and a roll."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Annotated

from pydantic import AfterValidator

_TERM = re.compile(r"([+-])(?:(\d{0,4})d(\d{1,4})|(\d{1,6}))")
_MOST_DICE, _MOST_SIDES = 40, 100
_SIZES = (4, 6, 8, 10, 12)


@dataclass(frozen=True)
class Dice:
    """Each of `terms` is a count, negative to subtract, and a number of sides."""

    terms: tuple[tuple[int, int], ...]
    plus: int = 0

    def __str__(self) -> str:
        parts = [f"{count:+d}d{sides}" for count, sides in self.terms]
        if self.plus or not parts:
            parts.append(f"{self.plus:+d}")
        return "".join(parts).removeprefix("+")

    def chances(self) -> Mapping[int, float]:
        return self._chances

    @cached_property
    def _chances(self) -> dict[int, float]:
        ways = Counter({self.plus: 1})
        for sign, sides in self._each():
            ways = add_die(ways, [sign * face for face in range(1, sides + 1)])
        every = ways.total()
        return {total: count / every for total, count in sorted(ways.items())}

    def roll(self, rng: Random) -> int:
        return self.plus + sum(sign * rng.randint(1, sides) for sign, sides in self._each())

    def resized(self, steps: int, past_d12: bool = False) -> "Dice":
        """Sizes stop at d4 and, unless allowed past it, at d12. Other dice keep their size."""
        sizes = (*_SIZES, 20) if past_d12 else _SIZES

        def step(sides: int) -> int:
            if sides not in sizes:
                return sides
            return sizes[min(len(sizes) - 1, max(0, sizes.index(sides) + steps))]

        return replace(self, terms=tuple((count, step(sides)) for count, sides in self.terms))

    def _each(self) -> list[tuple[int, int]]:
        return [(1 if n > 0 else -1, sides) for n, sides in self.terms for _ in range(abs(n))]


D20 = Dice(((1, 20),))


def add_die(ways: Counter[int], faces: list[int]) -> Counter[int]:
    """The number of ways to make each total, after one more die."""
    grown: Counter[int] = Counter()
    for total, count in ways.items():
        for face in faces:
            grown[total + face] += count
    return grown


def parse(text: str) -> Dice:
    spaced = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    tight = re.sub(r"\s*([+-])\s*", r"\1", spaced)
    tight = tight if tight.startswith(("+", "-")) else f"+{tight}"
    if _TERM.sub("", tight):
        raise ValueError("must be dice such as d20, 2d6 or 1d8+3")
    terms, plus = [], 0
    for sign, count, sides, flat in _TERM.findall(tight):
        if flat:
            plus += int(sign + flat)
        else:
            terms.append((int(sign + (count or "1")), int(sides)))
    if any(not count or not 2 <= sides <= _MOST_SIDES for count, sides in terms):
        raise ValueError(f"needs at least one die in each term, with 2 to {_MOST_SIDES} sides")
    if sum(abs(count) for count, _ in terms) > _MOST_DICE:
        raise ValueError(f"must have at most {_MOST_DICE} dice")
    return Dice(tuple(terms), plus)


DiceText = Annotated[str, AfterValidator(lambda text: str(parse(text)))]
