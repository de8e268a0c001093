"""Tokens that are kept for any map. Each party is stored as a scene that holds nothing else."""

import os
from contextlib import suppress
from typing import NamedTuple

from defilade.formats import native
from defilade.formats.loader import loads
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene
from defilade.storage import records
from defilade.storage.store import StorageError, Store, Write

_KEY = "roster:"
_CHANGED = "Another tab has just changed that party, so it was left as it is."


class Party(NamedTuple):
    """`text` is as it is stored. One that is damaged has no `scene`."""

    key: str
    text: str
    scene: Scene | None

    @property
    def name(self) -> str:
        return (self.scene.name or "Unnamed") if self.scene else "Damaged party"


async def read(store: Store) -> list[Party]:
    """In the order of their names, and with their portraits at hand."""
    parties = [_party(key, text) for key, text in (await store.read([_KEY])).items()]
    scenes = [party.scene for party in parties if party.scene]
    await store.fetch_pictures([key for scene in scenes for key in records.pictures_of(scene)])
    return sorted(parties, key=lambda party: party.name.casefold())


async def keep(store: Store, scene: Scene, instead_of: Party | None = None) -> str:
    """Store a party, and return its key."""
    key, old = instead_of[:2] if instead_of else (f"{_KEY}{os.urandom(8).hex()}:", None)
    await _write(store, scene, key, old)
    return key


async def put_back(store: Store, scene: Scene, key: str) -> None:
    """Store a party under the key that it had before it was dropped."""
    await _write(store, scene, key, None)


async def _write(store: Store, scene: Scene, key: str, old: str | None) -> None:
    write = Write(key, old, {key: native.dumps(scene)}, records.pictures_of(scene))
    if not await store.write(write):
        raise StorageError(_CHANGED)


async def drop(store: Store, party: Party) -> None:
    if not await store.write(Write(party.key, party.text, {party.key: None})):
        raise StorageError(_CHANGED)


def is_same(one: Scene | None, other: Scene) -> bool:
    return one is not None and native.plain(one, False) == native.plain(other, False)


def _party(key: str, text: str) -> Party:
    with suppress(SceneError):
        if (scene := loads(text)).tokens:
            return Party(key, text, scene)
    return Party(key, text, None)
