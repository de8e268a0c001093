"""A list on screen whose rows stay where they are, so that none slides under a finger."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Rows(Generic[T]):
    """Iterating gives each row's item, and whether it is gone. A gone item keeps its row."""

    def __init__(self, key: Callable[[T], str]) -> None:
        self._key = key
        self._items: dict[str, T] = {}
        self._present: set[str] = set()
        # False from a restart until the next update. Until then, no row should be shown.
        self.is_current = False

    def __iter__(self) -> Iterator[tuple[T, bool]]:
        return ((item, key not in self._present) for key, item in self._items.items())

    def __len__(self) -> int:
        return len(self._items)

    def restart(self) -> None:
        """Let the next update set the order, and drop the rows of what is gone."""
        self.is_current = False

    def update(self, items: Sequence[T]) -> None:
        """Take the items as they are now. New ones go at the end."""
        now = {self._key(item): item for item in items}
        self._items = self._items | now if self.is_current else now
        self._present, self.is_current = set(now), True
