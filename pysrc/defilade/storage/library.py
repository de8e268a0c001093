"""The scenes in the browser's storage. No tab overwrites what it has not read."""

import asyncio
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from defilade.formats.loader import loads
from defilade.remembered import Remembered, Same
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Scene
from defilade.storage import records
from defilade.storage.records import Home, Listing
from defilade.storage.store import StorageError, Store, Write


class MissingSceneError(SceneError):
    pass


class Saved(Enum):
    WHOLE = "whole"
    WITHOUT_PICTURES = "without pictures"
    # Another tab has changed it since, so nothing was written.
    CONFLICT = "conflict"


class Pending(NamedTuple):
    """A scene to store. With `aim_only`, it differs from what is stored in its focus alone."""

    scene: Scene
    aim_only: bool = False


def new_home() -> Home:
    return Home(os.urandom(8).hex())


def copy_name(scene: Scene, note: str = "copy") -> str:
    return f"{(scene.name or 'Untitled')[: limits.TEXT - 30]} ({note})"


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._homes: dict[str, Home] = {}
        # One write at a time, or this tab would take its own last write for another tab's.
        self._turn = asyncio.Lock()
        # What is being stored, its write, and its scene's home once that lands.
        self._writing: tuple[Pending, Write, Home] | None = None
        self._prepared = Remembered()

    def home_of(self, scene_id: str) -> Home | None:
        """If this tab has had the scene open."""
        return self._homes.get(scene_id)

    async def listings(self, under: str = records.ENTRIES) -> list[Listing]:
        """The latest first."""
        async with self._turn:
            texts = await self.store.read([under])
        return sorted(map(records.listing_from, texts, texts.values()), key=lambda e: -e.saved)

    async def load(self, scene_id: str) -> tuple[Scene, Home]:
        scene, latest = await self.latest(scene_id)
        home = self._homes.get(scene_id)
        if home is None or home.entry != latest.entry:
            home = self._homes[scene_id] = latest
        home.chunks = latest.chunks
        return scene, home

    async def latest(self, scene_id: str) -> tuple[Scene, Home]:
        """The scene as it is stored now, and a home for it that this tab does not yet use."""
        entry, texts = await self._read(scene_id)
        scene = loads(records.file_text(entry, texts))
        await self.store.fetch_pictures(entry.pictures)
        text = texts[records.entry_key(scene_id)]
        return scene, Home(scene_id, text, chunks=records.chunks_as_read(entry, scene))

    async def is_behind(self, home: Home) -> bool:
        """Whether another tab has stored a newer version of its scene."""
        key = records.entry_key(home.id)
        async with self._turn:
            return (await self.store.read([key])).get(key, home.entry) != home.entry

    def advance(self, home: Home, latest: Home) -> None:
        """Have later saves build on what `latest` read."""
        vars(home).update(vars(latest))
        self._homes[home.id] = home

    async def with_writes(
        self, scene_id: str, writes: Sequence[Write]
    ) -> tuple[Scene, Home] | None:
        """The scene as these writes would leave it, or None if they would not change it."""
        key, binned = records.entry_key(scene_id), records.bin_key(scene_id)
        async with self._turn:
            texts = await self.store.read([key, binned, records.parts_key(scene_id)])
        home = Home(scene_id, texts.get(key), texts.get(binned))
        for write in writes:
            if write.guard == key and write.expected == texts.get(key):
                texts = {
                    k: text for k, text in {**texts, **write.texts}.items() if text is not None
                }
        if texts.get(key) == home.entry:
            return None
        entry = records.listing_from(key, texts[key])
        scene = loads(records.file_text(entry, texts))
        await self.store.fetch_pictures(entry.pictures)
        self._homes[scene_id] = home
        return scene, home

    async def text_of(self, scene_id: str) -> str:
        """The stored file as it is, even if it does not load."""
        entry, texts = await self._read(scene_id)
        await self.store.fetch_pictures(entry.pictures)
        return records.file_text(entry, texts, whole=False)

    def without_lost_pictures(self, scene: Scene) -> Scene:
        """Their places stay, so that the art falls back into them when it is added again."""
        held = {
            key: url
            for key, url in scene.assets.items()
            if not url.startswith(ASSET) or self.store.holds_picture(url.removeprefix(ASSET))
        }
        return scene if len(held) == len(scene.assets) else edits.amend(scene, assets=held)

    async def save(self, home: Home, scene: Scene, aim_only: bool = False) -> Saved:
        """If its pictures do not fit, the rest is still stored."""
        async with self._turn:
            pending = Pending(scene, aim_only)
            write, after = self._prepare(home, pending)
            self._writing = pending, write, after
            try:
                saved = await self._written(write)
            finally:
                self._writing = None
                # Or every scene that was ever stored would stay in memory.
                self._prepared = Remembered()
        if saved is not Saved.CONFLICT and not aim_only:
            home.entry, home.chunks, home.binned = after.entry, after.chunks, None
            home.pictures = records.pictures_of(scene) if saved is Saved.WHOLE else ()
            self._homes[home.id] = home
        return saved

    def unfinished(self, pending: Mapping[Home, Pending]) -> list[Write]:
        """The write under way, then those still to make. Repeating one changes nothing."""
        if self._writing is None:
            return [self._prepare(home, todo)[0] for home, todo in pending.items()]
        under_way, write, after = self._writing
        return [write] + [
            self._prepare(after if home.id == after.id else home, todo)[0]
            for home, todo in pending.items()
            if home.id != after.id or todo.scene is not under_way.scene
        ]

    def fork(self, home: Home) -> None:
        """From now on the scene is stored as a new one."""
        if self._homes.get(home.id) is home:
            del self._homes[home.id]
        vars(home).update(vars(new_home()))

    async def rename(self, scene_id: str, name: str | None) -> None:
        scene, home = await self.load(scene_id)
        if await self.save(home, edits.amend(scene, name=name)) is Saved.CONFLICT:
            raise SceneError("Another tab has just changed that scene, so it keeps its name.")

    async def delete(self, scene_id: str) -> None:
        """Move it to the bin, unless it is gone already."""
        key, binned = records.entry_key(scene_id), records.bin_key(scene_id)
        async with self._turn:
            if (text := (await self.store.read([key])).get(key)) is None:
                return
            if not await self.store.write(Write(key, text, {key: None, binned: text})):
                raise SceneError("Another tab has just changed that scene, so it was kept.")
        # A home that is behind another tab must not write over the newer scene in the bin.
        if (home := self._homes.get(scene_id)) and home.entry != text:
            self.fork(home)
        elif home:
            home.entry, home.binned, home.chunks, home.pictures = None, text, [], ()

    async def bring_back(self, scene_id: str) -> None:
        key, binned = records.entry_key(scene_id), records.bin_key(scene_id)
        async with self._turn:
            found = await self.store.read([key, binned])
            if key in found:
                return
            text = found.get(binned)
            # It may be in no backup, so it counts as changed.
            entry = text and records.touched(text, time.time())
            if not (
                text and await self.store.write(Write(binned, text, {key: entry, binned: None}))
            ):
                raise MissingSceneError("That scene is no longer in the bin.")
        if (home := self._homes.get(scene_id)) and home.binned == text:
            home.entry, home.binned = entry, None

    async def erase(self, scene_ids: list[str], binned: bool = True) -> None:
        """For good. It only removes, so it works even when storage is full."""
        for scene_id in scene_ids:
            key = (records.bin_key if binned else records.entry_key)(scene_id)
            async with self._turn:
                texts = await self.store.read([key, records.parts_key(scene_id)])
                gone = key in texts and await self.store.write(
                    Write(key, texts[key], dict.fromkeys(texts))
                )
            if gone and (home := self._homes.get(scene_id)):
                self.fork(home)
        await self.store.drop_unused_pictures()

    def _prepare(self, home: Home, pending: Pending) -> tuple[Write, Home]:
        """Return the write and the home after it. The page is told of each before it is made."""
        stored = home.entry, home.binned, Same(home.chunks), tuple(home.pictures)
        inputs = stored, Same(pending.scene), pending.aim_only
        return self._prepared(home.id, inputs, _write_of, home, pending)

    async def _written(self, write: Write) -> Saved:
        try:
            return Saved.WHOLE if await self.store.write(write) else Saved.CONFLICT
        except StorageError:
            if not write.pictures:
                raise
        written = await self.store.write(write._replace(pictures=()))
        return Saved.WITHOUT_PICTURES if written else Saved.CONFLICT

    async def _read(self, scene_id: str) -> tuple[Listing, dict[str, str]]:
        key = records.entry_key(scene_id)
        async with self._turn:
            texts = await self.store.read([key, records.parts_key(scene_id)])
        if key not in texts:
            raise MissingSceneError("That scene is no longer stored: another tab deleted it.")
        return records.listing_from(key, texts[key]), texts


def _write_of(home: Home, pending: Pending) -> tuple[Write, Home]:
    key = records.entry_key(home.id)
    if pending.aim_only:
        # The entry stays as it is, so that no other tab takes this for an edit.
        return Write(key, home.entry, records.head_of(home, pending.scene)), home
    texts, chunks = records.changes(home, pending.scene, time.time())
    pictures = [key for key in records.pictures_of(pending.scene) if key not in home.pictures]
    after = replace(home, entry=texts[key], chunks=chunks, binned=None)
    return Write(key, home.entry, texts, pictures), after
