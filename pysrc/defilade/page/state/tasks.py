"""Work that waits on storage while the page goes on."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from defilade.page.state.notices import Notices
from defilade.scene.errors import SceneError
from defilade.storage.store import StorageError


class Tasks:
    """`wake` is called when one ends, for the page to be drawn again."""

    def __init__(self, notices: Notices, wake: Callable[[], object]) -> None:
        self._notices, self._wake = notices, wake
        self.running: set[asyncio.Future[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except (SceneError, StorageError) as error:
                self._notices.complain(error)
            finally:
                # First, or the frame that this brings could find the task still running.
                self.running.discard(task)
                self._wake()

        task: asyncio.Future[None] = asyncio.ensure_future(run())
        self.running.add(task)
        task.add_done_callback(self.running.discard)
