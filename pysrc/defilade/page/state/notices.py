"""The reports, tips and errors that are on show."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from defilade.page.state.host import Command, Host

Kind = Literal["note", "tip", "error"]
Actions = Sequence[tuple[str, Command]]

_BRIEF_MS = 4000


class Notice(NamedTuple):
    lines: Sequence[str]
    kind: Kind
    actions: Actions


class Notices:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.shown: dict[str, Notice] = {}
        self._notes_told = 0

    def tell(
        self, *lines: str, key: str = "note", kind: Kind = "note", actions: Actions = ()
    ) -> None:
        """A plain note goes by itself. Any other stays until it is dismissed or replaced."""
        self.shown[key] = Notice(lines, kind, actions)
        if key == "note":
            self._notes_told += 1
            self._host.ask("later", _BRIEF_MS, ["expire-note", self._notes_told])

    def expire_note(self, number: int) -> None:
        """Take that note away. A newer one may have crossed this command on its way, and stays."""
        if number == self._notes_told:
            self.dismiss("note")

    def offer_undo(self, *lines: str) -> None:
        self.tell(*lines, key="moved", actions=[("Undo the change", ["undo"])])

    def complain(self, error: Exception | str, lead: str = "") -> None:
        self.tell(*filter(None, [lead]), *str(error).splitlines(), key="error", kind="error")

    def dismiss(self, *keys: str) -> bool:
        """Whether any was there."""
        return bool([self.shown.pop(key) for key in keys if key in self.shown])

    def keep_only(self, *keys: str) -> None:
        self.shown = {key: notice for key, notice in self.shown.items() if key in keys}
