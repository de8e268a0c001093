"""Where people are pointing."""

from typing import NamedTuple

from defilade.geometry.plane import Point
from defilade.page.state.host import Host

_SHOWN_MS = 3000


class Ping(NamedTuple):
    """The GM's has no `name`."""

    at: Point
    storey: str | None
    name: str | None


class Pings:
    def __init__(self, host: Host) -> None:
        self._host, self._count = host, 0
        # By number. Each person has one at most.
        self.shown: dict[int, Ping] = {}
        # Those that the other devices have yet to be told of.
        self.unsent: list[Ping] = []

    def add(self, ping: Ping) -> None:
        self._count += 1
        self.shown = {key: old for key, old in self.shown.items() if old.name != ping.name}
        self.shown[self._count] = ping
        self._host.ask("later", _SHOWN_MS, ["expire-ping", self._count])

    def take_unsent(self) -> list[Ping]:
        unsent, self.unsent = self.unsent, []
        return unsent
