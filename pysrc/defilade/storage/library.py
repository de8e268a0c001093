"""The scenes in the browser's storage. No tab overwrites what it has not read."""

import asyncio
import json
import os
import time
from collections.abc import Mapping
from dataclasses import replace

from defilade.formats import native
from defilade.formats.loader import BACKUP, loads
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError
from defilade.scene.model import VERSION, Scene
from defilade.storage import records
from defilade.storage.records import Home, Listing
from defilade.storage.store import Store, Write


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
        # The write under way, and its scene's home once it lands.
        self._writing: tuple[Write, Home] | None = None

    async def entries(self) -> list[Listing]:
        """The latest first."""
        async with self._turn:
            texts = await self.store.read([records.ENTRIES])
        return sorted(map(records.listing_from, texts, texts.values()), key=lambda e: -e.saved)

    async def load(self, scene_id: str) -> tuple[Scene, Home]:
        entry, texts = await self._read(scene_id)
        scene = loads(records.file_text(entry, texts))
        await self.store.fetch_pictures(entry.pictures)
        text, home = texts[records.entry_key(scene_id)], self._homes.get(scene_id)
        if home is None or home.entry != text:
            home = self._homes[scene_id] = Home(scene_id, text, pictures=entry.pictures)
        home.chunks = records.chunks_as_read(entry, texts, scene)
        return scene, home

    async def save(self, home: Home, scene: Scene) -> bool:
        """False if another tab has changed it since. Nothing is written then."""
        async with self._turn:
            write, after = self._writing = _write_of(home, scene)
            try:
                if not await self.store.write(*write):
                    return False
            finally:
                self._writing = None
            home.entry, home.chunks, self._homes[home.id] = after.entry, after.chunks, home
            if (pictures := records.pictures_of(scene)) != home.pictures:
                await self.store.keep_pictures(pictures)
                home.pictures = pictures
            return True

    def unfinished(self, scenes: Mapping[Home, Scene]) -> list[Write]:
        """The write under way, then those that store `scenes`. Repeating one changes nothing."""
        writes, ahead = [], {}
        if self._writing:
            write, after = self._writing
            writes.append(write)
            ahead[after.id] = after
        return writes + [_write_of(ahead.get(h.id, h), scene)[0] for h, scene in scenes.items()]

    def fork(self, home: Home) -> None:
        """From now on the scene is stored as a new one."""
        self._homes.pop(home.id, None)
        home.id, home.entry, home.chunks, home.pictures = new_home().id, None, [], ()

    async def rename(self, scene_id: str, name: str) -> None:
        scene, home = await self.load(scene_id)
        await self.save(home, edits.amend(scene, name=name or None))

    async def duplicate(self, scene_id: str) -> None:
        scene, _ = await self.load(scene_id)
        await self.save(new_home(), edits.amend(scene, name=copy_name(scene)))

    async def delete(self, scene_id: str) -> dict[str, str]:
        """What `restore` needs to bring it back."""
        entry, texts = await self._read(scene_id)
        await self.store.fetch_pictures(entry.pictures)
        key = records.entry_key(scene_id)
        if not await self.store.write(key, texts[key], dict.fromkeys(texts)):
            raise SceneError("Another tab has just changed that scene, so it was kept.")
        if home := self._homes.pop(scene_id, None):
            self.fork(home)
        return texts

    async def restore(self, scene_id: str, texts: dict[str, str]) -> None:
        key = records.entry_key(scene_id)
        await self.store.write(key, None, texts)
        await self.store.keep_pictures(records.listing_from(key, texts[key]).pictures)

    async def text_of(self, scene_id: str) -> str:
        """The stored file as it is, even if it does not load."""
        entry, texts = await self._read(scene_id)
        await self.store.fetch_pictures(entry.pictures)
        return records.file_text(entry, texts, whole=False)

    async def backup(self) -> str:
        scenes = [_as_json(await self.text_of(entry.id)) for entry in await self.entries()]
        if not scenes:
            raise SceneError("There are no stored scenes to back up yet.")
        head = native.to_json({"format": BACKUP, "version": VERSION})[:-1]
        return head + ',"scenes":[\n' + ",\n".join(scenes) + "\n]}\n"

    async def _read(self, scene_id: str) -> tuple[Listing, dict[str, str]]:
        key = records.entry_key(scene_id)
        async with self._turn:
            texts = await self.store.read([key, records.parts_key(scene_id)])
        if key not in texts:
            raise MissingSceneError("That scene is no longer stored: another tab deleted it.")
        return records.listing_from(key, texts[key]), texts


class MissingSceneError(SceneError):
    pass


def _write_of(home: Home, scene: Scene) -> tuple[Write, Home]:
    key = records.entry_key(home.id)
    texts, chunks = records.changes(home, scene, time.time())
    return Write(key, home.entry, texts), replace(home, entry=texts[key], chunks=chunks)


def _as_json(text: str) -> str:
    """A damaged scene is carried as a text, so that it cannot spoil the rest of a backup."""
    try:
        json.loads(text)
    except ValueError:
        return json.dumps(text)
    return text
