"""What the library needs of the browser's storage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class StorageError(Exception):
    """Storage is full or denied. The message is for the user."""


class Write(NamedTuple):
    """Texts and pictures to store, only if `guard` still holds `expected`. None deletes."""

    guard: str
    expected: str | None
    texts: Mapping[str, str | None]
    pictures: Sequence[str] = ()


class Store(Protocol):
    """Texts by key. Pictures are named by hash, and their bytes never pass through Python."""

    async def read(self, prefixes: Sequence[str]) -> dict[str, str]:
        """Every key with one of these starts, all as of one moment."""

    async def write(self, write: Write) -> bool:
        """All or nothing. False if the guard failed."""

    async def fetch_pictures(self, hashes: Sequence[str]) -> None:
        """Have the page hold those that are stored."""

    def holds_picture(self, key: str) -> bool:
        """Whether the page has its bytes at hand."""

    async def drop_unused_pictures(self) -> None:
        """Those whose hash is in no scene's entry, in the bin or out of it, and in no party."""
