"""What the library needs of the browser's storage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class StorageError(Exception):
    """Storage is full or denied. The message is for the user."""


class Write(NamedTuple):
    """The arguments of `Store.write`."""

    guard: str
    expected: str | None
    texts: Mapping[str, str | None]


class Store(Protocol):
    """Texts by key. Pictures are named by hash, and their bytes never pass through Python."""

    async def read(self, prefixes: Sequence[str]) -> dict[str, str]:
        """Every key with one of these starts, all as of one moment."""

    async def write(
        self, guard: str, expected: str | None, texts: Mapping[str, str | None]
    ) -> bool:
        """All or nothing, and only if `guard` still holds `expected`. None deletes."""

    async def keep_pictures(self, hashes: Sequence[str]) -> None: ...

    async def fetch_pictures(self, hashes: Sequence[str]) -> None: ...

    async def drop_unused_pictures(self) -> None:
        """Those whose hash is in no scene's entry."""
