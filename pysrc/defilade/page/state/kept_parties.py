"""Which of the roster's parties were made from tokens that are still on this map.

Names and ids recur from map to map, so only these are sure to be the same party when kept again.
"""

from collections.abc import Sequence

from defilade.editor.document import Document, Revision
from defilade.scene.model import Token
from defilade.storage.records import Home


class KeptParties:
    """Each goes by the name that it was kept under."""

    def __init__(self, document: Document[Home]) -> None:
        self._document = document
        self._tokens: dict[str, set[str]] = {}
        self._keys: dict[str, str] = {}
        document.watchers.append(self._follow)

    def watch(self, name: str, tokens: Sequence[Token]) -> None:
        """Take these as the party's tokens. If one of the last is missing, it is another party."""
        ids = {token.id for token in tokens}
        if not self._tokens.get(name, set()) <= ids:
            self._keys.pop(name, None)
        self._tokens[name] = ids

    def note(self, name: str, key: str) -> None:
        """Say where in the roster the party went."""
        if name in self._tokens:
            self._keys[name] = key

    def key_of(self, name: str) -> str | None:
        return self._keys.get(name)

    def _follow(self, left: Revision[Home]) -> None:
        if not self._tokens:
            return
        now = self._document.now
        ids = {token.id for token in now.scene.tokens} if left.opening is now.opening else set()
        self._tokens = {name: ours for name, ours in self._tokens.items() if ours <= ids}
        self._keys = {name: key for name, key in self._keys.items() if name in self._tokens}
