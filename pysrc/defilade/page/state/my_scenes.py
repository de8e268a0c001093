"""The stored scenes as the page shows them, and what it says about saving."""

import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from defilade.editor.document import Document
from defilade.editor.viewer import Viewer
from defilade.page.state.host import Host
from defilade.page.state.notices import Notices
from defilade.page.state.tasks import Tasks
from defilade.rules.play import turns
from defilade.scene import edits
from defilade.scene.model import Scene
from defilade.storage import backups, records, roster
from defilade.storage.autosave import Autosave
from defilade.storage.backups import Backups
from defilade.storage.library import Library
from defilade.storage.records import Home, Listing
from defilade.storage.roster import Party
from defilade.storage.store import StorageError, Store

_NOT_SAVED, _NO_PICTURE = "Not saved", "Picture not saved"


class Unsaved(NamedTuple):
    scene: Scene
    trouble: str


class MyScenes:
    def __init__(
        self,
        store: Store,
        document: Document[Home],
        viewer: Viewer,
        host: Host,
        notices: Notices,
        tasks: Tasks,
    ) -> None:
        self._document, self._viewer, self._host, self._notices = document, viewer, host, notices
        self._tasks = tasks
        self.library = Library(store)
        self.autosave = Autosave(self.library, self, tasks.spawn)
        self.listings: list[Listing] = []
        self.binned: list[Listing] = []
        self.parties: list[Party] = []
        # The last that was taken off the roster, until the page closes.
        self.dropped: Party | None = None
        # Whether Empty the bin is waiting for a second press.
        self.emptying = False
        self.backups = Backups()
        # Whether the browser has promised to keep its storage.
        self.persistent = False
        # What storage would not take is held here, for backups, downloads and another try.
        self.unsaved: dict[Home, Unsaved] = {}
        self._edits = 0
        self._remembered: str | None = None
        self.settle()

    @property
    def trouble(self) -> str | None:
        unsaved = self.unsaved.get(self._document.home)
        return unsaved.trouble if unsaved else None

    @property
    def unsaved_by_id(self) -> dict[str, Scene]:
        return {home.id: unsaved.scene for home, unsaved in self.unsaved.items()}

    @property
    def status(self) -> str:
        if self.autosave.busy:
            return self.trouble or "Saving"
        return self.trouble or ("Saved" if self._document.home.entry else "")

    def settle(self) -> None:
        """Take the open scene to need no saving until it changes."""
        self.autosave.settle(self._document.home, self._document.scene, self._aim())

    def follow(self) -> None:
        document = self._document
        self.autosave.check(document.home, document.scene, self._aim(), self._viewer.focused)
        stored = document.home.id if document.home.entry else None
        if stored != self._remembered:
            self._remembered = stored
            self._host.ask("remember", stored)

    def pin(self) -> None:
        """Have a reload bring this scene and no other, even if it is an unchanged example."""
        if (home := self._document.home).entry is None:
            self.autosave.unsettle(home)
            self._host.ask("remember", home.id)

    def hand_over(self) -> None:
        """The page is going and cannot wait for storage, so the next start does what is left."""
        if writes := self.autosave.unfinished():
            self._host.ask("hand-over", writes)
        if self.autosave.is_waiting(self._document.home):
            self._host.ask("remember", self._document.home.id)

    async def refresh(self, with_bin: bool = True) -> None:
        await self.autosave.flush()
        self.listings = await self.library.listings()
        if self.listings:
            self.backups = await backups.read(self.library.store)
        if with_bin:
            self.binned = await self.library.listings(records.BIN)

    async def read_roster(self) -> None:
        # Where storage is denied, the first save says so.
        with suppress(StorageError):
            self.parties = await roster.read(self.library.store)

    async def delete(self, scene_id: str, for_good: bool = False) -> None:
        """If Undo brings the scene on screen again, it is stored again."""
        await self.autosave.flush()
        home = self.library.home_of(scene_id)
        await (self.library.erase([scene_id], False) if for_good else self.library.delete(scene_id))
        if home:
            self.autosave.unsettle(home)
            self._untroubled(home)

    def retry(self) -> None:
        """There may be room now for what could not be saved."""
        for home, unsaved in self.unsaved.items():
            self.autosave.retry(home, unsaved.scene)

    async def load(self, scene_id: str) -> tuple[Scene, Home]:
        """The latest version, whether storage took it or not."""
        await self.autosave.flush()
        held = ((one.scene, home) for home, one in self.unsaved.items() if home.id == scene_id)
        return next(held, None) or await self.library.load(scene_id)

    async def rename(self, scene_id: str, name: str | None) -> None:
        await self.library.rename(scene_id, name)
        if home := self.library.home_of(scene_id):
            self._rename_steps(home, name)

    async def note_backups(self, **times: float) -> None:
        self.backups = self.backups._replace(**times)
        # On full storage the backup itself matters more than this record of it.
        with suppress(StorageError):
            await backups.write(self.library.store, self.backups)

    def remind(self) -> None:
        """At most once a week, and neither in front of the players nor in the middle of a fight."""
        at_leisure = self._viewer.is_gm and not turns.is_running(self._viewer.scene)
        if at_leisure and self.backups.are_due(self.listings, self._edits):
            self._edits = 0
            self._tasks.spawn(self.note_backups(reminded=time.time()))
            words = "Your latest work is only in this browser, which can lose it. Keep a backup."
            actions = [("Back up all", ["backup"]), ("Tell me more", ["library"])]
            self._notices.tell(words, key="backup", actions=actions)

    def saved(self, home: Home, scene: Scene, whole: bool) -> None:
        self._edits += 1
        self._host.ask("saved")
        if whole:
            self._untroubled(home)
            self.remind()
        else:
            words = "The picture could not be stored: a reload will lose it."
            self._warn(home, Unsaved(scene, _NO_PICTURE), words)

    def failed(self, home: Home, scene: Scene, error: StorageError) -> None:
        self._warn(home, Unsaved(scene, _NOT_SAVED), f"{error} Your work is not being saved.")

    def forked(self, home: Home, name: str) -> None:
        self._rename_steps(home, name)
        self._notices.tell(
            "Another tab changed or deleted this scene. "
            f'Both versions are kept: yours is now "{name}".',
            key="storage",
            actions=[("Show my scenes", ["library"])],
        )

    def _rename_steps(self, home: Home, name: str | None) -> None:
        renamed = partial(edits.amend, name=name)
        self._document.rewrite(home, renamed)
        if unsaved := self.unsaved.get(home):
            self.unsaved[home] = unsaved._replace(scene=renamed(unsaved.scene))

    def _warn(self, home: Home, unsaved: Unsaved, words: str) -> None:
        known, self.unsaved[home] = self.unsaved.get(home), unsaved
        if known is None or known.trouble != unsaved.trouble:
            offers = [("Download the scene", ["download-unsaved"]), ("Make room", ["library"])]
            self._notices.tell(words, key="unsaved", kind="error", actions=offers)

    def _untroubled(self, home: Home) -> None:
        if self.unsaved.pop(home, None) and not self.unsaved:
            self._notices.dismiss("unsaved")

    def _aim(self) -> object:
        viewer = self._viewer
        return viewer.source, viewer.target, dict(viewer.attack)
