"""The browser round the page: where it runs, and what Python has asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

# A command's name and its arguments, as the page sends them.
Command = Sequence[Any]


@dataclass
class Host:
    """An embed shows the party's copy, unless it is to keep `secrets` or show the `whole_map`."""

    address: str = ""
    embedded: bool = False
    secrets: bool = False
    whole_map: bool = False
    # Whether it was opened by an invitation to a live table.
    invited: bool = False
    offline: bool = False
    # Small choices that this browser keeps from visit to visit, such as the game.
    preferences: dict[str, str] = field(default_factory=dict)
    _effects: list[list[Any]] = field(default_factory=list)

    def ask(self, effect: str, *arguments: Any) -> None:
        """For something that Python cannot do itself."""
        self._effects.append([effect, *arguments])

    def prefer(self, name: str, value: str) -> None:
        self.preferences[name] = value
        self.ask("prefer", name, value)

    def take_effects(self) -> list[list[Any]]:
        asked, self._effects = self._effects, []
        return asked
