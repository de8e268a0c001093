"""Marks the scenes that are being opened, so that a later visit knows which hung the page."""

from collections.abc import Callable, Collection
from zlib import crc32

from defilade.page.state.host import Host


def key_of(source: str) -> str:
    """The key of a scene that is not stored, from its link, its address or its text."""
    return f"source-{crc32(source.encode(errors='replace')):x}"


class Openings:
    """A stored scene's key is its id."""

    def __init__(self, host: Host) -> None:
        self._host = host
        # Those that an earlier page began to open, and never finished.
        self.stalled: set[str] = set()
        self._mark: Callable[[str], object] = lambda key: None
        self._under_way: set[str] = set()

    def connect(self, stalled: Collection[str], mark: Callable[[str], object]) -> None:
        """`mark` is called at once. An effect would wait for a reply, which may never come."""
        self.stalled, self._mark = set(stalled), mark

    def begin(self, key: str) -> None:
        self._under_way.add(key)
        self._mark(key)

    def finish(self) -> None:
        """Have the marks taken off, now that the map is drawn and its answer is given."""
        if self._under_way:
            self.stalled -= self._under_way
            self._under_way.clear()
            self._host.ask("opened")
