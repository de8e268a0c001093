"""Saving after every gesture, one write at a time."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from defilade.scene import edits
from defilade.scene.model import Scene
from defilade.storage import records
from defilade.storage.library import Library, Pending, Saved, copy_name
from defilade.storage.records import Home
from defilade.storage.store import StorageError, Write

_FORK_NOTE = "from this tab"


class Listener(Protocol):
    def saved(self, home: Home, scene: Scene, whole: bool) -> None:
        """Unless `whole`, a picture did not fit."""

    def failed(self, home: Home, scene: Scene, error: StorageError) -> None: ...

    def forked(self, home: Home, name: str) -> None:
        """Another tab changed the scene, so this tab's is now a scene of its own."""


class Autosave:
    def __init__(
        self,
        library: Library,
        listener: Listener,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._library, self._listener, self._spawn = library, listener, spawn
        self._waiting: dict[Home, Pending] = {}
        # The scene and aim that need no saving: as last stored, or as opened from a link.
        self._settled: WeakKeyDictionary[Home, tuple[Scene, object]] = WeakKeyDictionary()
        self._failed: set[Home] = set()
        self._draining = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def is_storing_a_picture(self) -> bool:
        """Whether a waiting save has a new picture, which is too large to hand over."""
        return any(
            set(records.pictures_of(pending.scene))
            - set(records.listing_from("", home.entry or "").pictures)
            for home, pending in self._waiting.items()
        )

    def settle(self, home: Home, scene: Scene, aim: object) -> None:
        """Take a scene to need no saving until it changes."""
        self._settled[home] = scene, aim

    def unsettle(self, home: Home) -> None:
        """Store its scene when it is next open, changed or not."""
        self._settled.pop(home, None)

    def check(
        self, home: Home, scene: Scene, aim: object, focused: Callable[[Scene], Scene]
    ) -> None:
        """`aim` compares equal until the shot changes, and `focused` writes it into a scene."""
        old_scene, old_aim = self._settled.get(home, (None, None))
        # Merely aiming does not make an example or a link one of the user's own scenes.
        if scene is old_scene and (aim == old_aim or not (home.entry or home in self._waiting)):
            return
        self.settle(home, scene, aim)
        waiting = self._waiting.get(home)
        behind = home in self._failed or (waiting is not None and not waiting.aim_only)
        aim_only = scene is old_scene and not behind
        if aim_only and records.listing_from("", home.entry or "").sizes is None:
            # A new head cannot go over chunks of an older format.
            return
        self._queue(home, Pending(focused(scene), aim_only))

    def retry(self, home: Home, scene: Scene) -> None:
        if home not in self._waiting:
            self._failed.add(home)
            self._queue(home, Pending(scene))

    def unfinished(self, refused: Mapping[Home, Scene]) -> list[Write]:
        """What is left for the next start to write: what is waiting, and what storage refused."""
        pending = {home: Pending(scene) for home, scene in refused.items()}
        return self._library.unfinished(pending | self._waiting)

    def is_waiting(self, home: Home) -> bool:
        return home in self._waiting

    async def flush(self) -> None:
        async with self._draining:
            while self._waiting:
                home, pending = next(iter(self._waiting.items()))
                try:
                    await self._save(home, pending)
                finally:
                    if self._waiting[home] is pending:
                        del self._waiting[home]

    def _queue(self, home: Home, pending: Pending) -> None:
        idle, self._waiting[home] = not self._waiting, pending
        if idle:
            self._spawn(self.flush())

    async def _save(self, home: Home, pending: Pending) -> None:
        library = self._library
        try:
            saved = await library.save(home, *pending)
            if saved is Saved.CONFLICT and not pending.aim_only:
                library.fork(home)
                name = copy_name(pending.scene, _FORK_NOTE)
                saved = await library.save(home, edits.amend(pending.scene, name=name))
                self._listener.forked(home, name)
        except StorageError as error:
            if not pending.aim_only:
                self._failed.add(home)
                self._listener.failed(home, pending.scene, error)
        else:
            if not pending.aim_only:
                self._failed.discard(home)
                self._listener.saved(home, pending.scene, saved is Saved.WHOLE)
