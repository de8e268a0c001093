"""The library's store, over the page's IndexedDB."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from defilade.storage.store import StorageError, Write


class BrowserStore:
    def __init__(self, call: Callable[[str], Awaitable[str]], holds: Callable[[str], bool]) -> None:
        self._call, self._holds = call, holds

    async def read(self, prefixes: Sequence[str]) -> dict[str, str]:
        return dict(await self._ask("read", prefixes))

    async def write(self, write: Write) -> bool:
        return bool(await self._ask("write", *write))

    def holds_picture(self, key: str) -> bool:
        return self._holds(key)

    async def fetch_pictures(self, hashes: Sequence[str]) -> None:
        await self._ask("fetchPictures", hashes)

    async def drop_unused_pictures(self) -> None:
        await self._ask("dropUnusedPictures")

    async def _ask(self, *request: Any) -> Any:
        reply = json.loads(await self._call(json.dumps(request)))
        if "error" in reply:
            raise StorageError(reply["error"])
        return reply.get("result")
