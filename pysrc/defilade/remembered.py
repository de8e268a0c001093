"""Results that are kept until what they were made from changes."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Same:
    """Compares by identity, for inputs that are too large to compare by value."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


class Remembered:
    """The last result under each name."""

    def __init__(self) -> None:
        self._results: dict[Any, tuple[Any, Any]] = {}

    def has(self, name: Any, inputs: Any) -> bool:
        return name in self._results and self._results[name][0] == inputs

    def __call__(self, name: Any, inputs: Any, make: Callable[..., T], *arguments: Any) -> T:
        known = self._results.get(name)
        if known is None or known[0] != inputs:
            known = self._results[name] = inputs, make(*arguments)
        result: T = known[1]
        return result
