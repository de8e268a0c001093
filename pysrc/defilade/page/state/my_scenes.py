"""The stored scenes as the page shows them, and what it says about saving."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from defilade.editor.document import Document
from defilade.editor.hand import Hand
from defilade.editor.viewer import Viewer
from defilade.fight import turns
from defilade.page.state.host import Host
from defilade.page.state.kept_parties import KeptParties
from defilade.page.state.notices import Notices
from defilade.page.state.openings import Openings
from defilade.page.state.rows import Rows
from defilade.page.state.tasks import Tasks
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene
from defilade.storage import backups, records, roster
from defilade.storage.autosave import Autosave
from defilade.storage.backups import Backups
from defilade.storage.library import Library, copy_name, new_home
from defilade.storage.records import Home, Listing
from defilade.storage.roster import Party
from defilade.storage.store import StorageError, Store, Write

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
        self.openings = Openings(host)
        # Commands that wait on storage take turns, so that each works on what the last one left.
        self.turn = asyncio.Lock()
        self.listings: list[Listing] = []
        self.rows = Rows[Listing](lambda listing: listing.id)
        self.binned: list[Listing] = []
        self.parties: list[Party] = []
        self.party_rows = Rows[Party](lambda party: party.key)
        self.kept = KeptParties(document)
        # The last that was taken off the roster, until the page closes.
        self.dropped: Party | None = None
        # Whether Empty the bin is waiting for a second press.
        self.emptying = False
        self.backups = Backups()
        # Whether the browser has promised to keep its storage.
        self.persistent = False
        # What storage would not take is held here, for backups, downloads and another try.
        self.unsaved: dict[Home, Unsaved] = {}
        # Whether another tab may have changed the open scene since this one last looked.
        self.may_be_behind = False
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
        stored = document.home.id if document.home.entry or self.trouble else None
        if stored != self._remembered:
            self._remembered = stored
            self._host.ask("remember", stored)

    def pin(self) -> None:
        """Have a reload bring this scene and no other, even if it is an unchanged example."""
        if (home := self._document.home).entry is None:
            self.autosave.unsettle(home)
            self._host.ask("remember", home.id)

    @property
    def is_at_risk(self) -> bool:
        """Whether closing the page could lose work, though it hands over what is unfinished."""
        return bool(self.unsaved) or self.autosave.is_storing_a_picture

    @property
    def is_stored(self) -> bool:
        """Whether the open scene needs no saving."""
        home = self._document.home
        return not (self.autosave.is_waiting(home) or home in self.unsaved)

    def unfinished(self) -> list[Write]:
        """Return the writes that are not made yet, which a closing page leaves to the next."""
        refused = {
            home: one.scene for home, one in self.unsaved.items() if one.trouble == _NOT_SAVED
        }
        return self.autosave.unfinished(refused)

    async def recover(self, writes: Sequence[Write]) -> None:
        """Take up the work in writes that an earlier page left, and try to store it again."""
        for scene_id in dict.fromkeys(records.id_in(write.guard) for write in writes):
            with suppress(SceneError, StorageError):
                if found := await self.library.with_writes(scene_id, writes):
                    scene, home = found
                    self.autosave.retry(home, scene)
        await self.autosave.flush()

    async def catch_up(self, hand: Hand) -> None:
        """Show what another tab made of the open scene, as one step that Undo can take back."""
        document = self._document
        await self.autosave.flush()
        home, before = document.home, document.now
        # If it cannot be read, an edit here is kept as a scene of its own.
        with suppress(SceneError, StorageError):
            if self.trouble or not (home.entry and await self.library.is_behind(home)):
                return
            self.openings.begin(home.id)
            scene, latest = await self.library.latest(home.id)
            if document.now is not before or hand.dragging or self.autosave.is_waiting(home):
                self.may_be_behind = True
                return
            self.library.advance(home, latest)
            hand.release()
            document.commit(self.library.without_lost_pictures(scene))
            hand.tool.travelled()
            self.settle()

    async def refresh(self, with_bin: bool = True) -> None:
        """Read the lists again. If storage fails, the rows show what was last read."""
        try:
            await self._read_lists(with_bin)
        finally:
            self.rows.update(self.listings)

    async def _read_lists(self, with_bin: bool) -> None:
        await self.autosave.flush()
        stored = await self.library.listings()
        ids = {listing.id for listing in stored}
        never_stored = [
            Listing(scene_id, scene.name or "", 0, [], [])
            for scene_id, scene in self.unsaved_by_id.items()
            if scene_id not in ids
        ]
        self.listings = never_stored + stored
        if self.listings:
            self.backups = await backups.read(self.library.store)
        if with_bin:
            self.binned = await self.library.listings(records.BIN)

    async def read_roster(self) -> None:
        # Where storage is denied, the first save says so.
        with suppress(StorageError):
            self.parties = await roster.read(self.library.store)
        self.party_rows.update(self.parties)

    async def delete(self, scene_id: str, for_good: bool = False) -> None:
        """If Undo brings the scene on screen again, it is stored again."""
        await self.autosave.flush()
        home = self._unsaved_home(scene_id) or self.library.home_of(scene_id)
        if home in self.unsaved and not (home.entry or for_good):
            raise StorageError("It was never stored.")
        await (self.library.erase([scene_id], False) if for_good else self.library.delete(scene_id))
        if home:
            self.autosave.unsettle(home)
            self._untroubled(home, scene_id)

    def retry(self) -> None:
        """There may be room now for what could not be saved."""
        for home, unsaved in self.unsaved.items():
            self.autosave.retry(home, unsaved.scene)

    async def load(self, scene_id: str) -> tuple[Scene, Home]:
        """The latest version, whether storage took it or not."""
        await self.autosave.flush()
        if home := self._unsaved_home(scene_id):
            return self.unsaved[home].scene, home
        return await self.library.load(scene_id)

    async def duplicate(self, scene_id: str) -> str:
        """Store a copy, and return its name."""
        scene, _ = await self.load(scene_id)
        name = copy_name(scene)
        await self.library.save(new_home(), edits.amend(scene, name=name))
        return name

    async def rename(self, scene_id: str, name: str | None) -> None:
        if home := self._unsaved_home(scene_id):
            self._rename_steps(home, name)
            self.retry()
            return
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
            self._untroubled(home, home.id)
            self.remind()
        else:
            words = "The picture could not be stored: a reload will lose it."
            self._warn(home, Unsaved(scene, _NO_PICTURE), words)

    def failed(self, home: Home, scene: Scene, error: StorageError) -> None:
        self._warn(home, Unsaved(scene, _NOT_SAVED), f"{error} Your work is not being saved.")
        # At once, for a tablet may close the page without a word.
        writes = self.unfinished()
        self._host.ask("hand-over", writes, [write.guard for write in writes])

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

    def _untroubled(self, home: Home, scene_id: str) -> None:
        """`scene_id` is the one that its work was handed over under. Erasing gives it another."""
        if self.unsaved.pop(home, None):
            self._host.ask("hand-over", [], [records.entry_key(scene_id)])
            if not self.unsaved:
                self._notices.dismiss("unsaved", "reload")

    def _unsaved_home(self, scene_id: str) -> Home | None:
        return next((home for home in self.unsaved if home.id == scene_id), None)

    def _aim(self) -> object:
        viewer = self._viewer
        return viewer.source, viewer.target, dict(viewer.attack)
