"""A mapping that is never changed, but whose changed copies cost little however large it is."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

V = TypeVar("V")

_MOST_CHANGES = 500


class Layered(Mapping[str, V]):
    """A shared base under a few changes, in which None marks a key that has gone."""

    def __init__(
        self, base: dict[str, V] | None = None, changes: dict[str, V | None] | None = None
    ) -> None:
        self._base, self._changes = base or {}, changes or {}

    def changed(self, gone: Iterable[str], new: Mapping[str, V]) -> "Layered[V]":
        changes = {**self._changes, **dict.fromkeys(gone), **new}
        copy = Layered(self._base, changes)
        return copy if len(changes) <= _MOST_CHANGES else Layered(copy._flat())

    def __getitem__(self, key: str) -> V:
        value = self._changes[key] if key in self._changes else self._base[key]
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._flat())

    def __len__(self) -> int:
        return len(self._flat())

    def _flat(self) -> dict[str, V]:
        merged = {**self._base, **self._changes}
        return {key: value for key, value in merged.items() if value is not None}
