"""A row of scenes as texts that share what the scenes share, so an edit adds only what it touched.

Each list in a scene is cut into chunks, which have one thing on a line. A head has the rest of the
scene, and the numbers of its chunks. No file or browser storage has this form.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, count
from typing import NamedTuple

from pydantic import BaseModel

from defilade.formats import native
from defilade.scene.model import VERSION, Scene
from defilade.storage.records import Chunk, rechunked


class _Written(NamedTuple):
    scene: Scene
    head: int
    chunks: Mapping[str, Sequence[Chunk[BaseModel]]]


class HistoryWriter:
    def __init__(self) -> None:
        self._numbers = count()
        # By the identity of the scene.
        self._written: dict[int, _Written] = {}
        self._held: set[int] = set()
        self._last: Mapping[str, Sequence[Chunk[BaseModel]]] = {}

    def write(self, scenes: Sequence[Scene]) -> tuple[list[str], dict[str, str | None]]:
        """Return each scene's key, and the texts to add and to delete since the last call."""
        texts: dict[str, str | None] = {}
        written: dict[int, _Written] = {}
        for scene in scenes:
            known = written.get(id(scene)) or self._written.get(id(scene))
            written[id(scene)] = known or self._add(scene, texts)
        held = {one.head for one in written.values()}
        for one in written.values():
            held.update(chunk.number for chunk in chain(*one.chunks.values()))
        texts |= dict.fromkeys(map(str, self._held - held))
        self._written, self._held = written, held
        return [str(written[id(scene)].head) for scene in scenes], texts

    def _add(self, scene: Scene, texts: dict[str, str | None]) -> _Written:
        chunks = self._last = {
            name: rechunked(self._last.get(name, ()), things, self._numbers)
            for name in native.LISTED
            if (things := getattr(scene, name))
        }
        for number, things in chain(*chunks.values()):
            if number not in self._held and str(number) not in texts:
                texts[str(number)] = "\n".join(
                    native.to_json(native.plain_value(t)) for t in things
                )
        rest = native.plain(scene.model_copy(update=dict.fromkeys(chunks, ())), pictures=False)
        rest["assets"] = native.used_assets(scene)
        numbers = {name: [chunk.number for chunk in listed] for name, listed in chunks.items()}
        head = next(self._numbers)
        texts[str(head)] = native.to_json({"rest": rest, "chunks": numbers})
        return _Written(scene, head, chunks)


def read_history(keys: Sequence[str], texts: Mapping[str, str]) -> list[Scene]:
    """Equal things come back as one object, since a change is found by identity."""
    things: dict[tuple[str, str], BaseModel] = {}

    @cache
    def chunk(name: str, number: int) -> list[BaseModel]:
        lines = texts[str(number)].split("\n")
        new = [line for line in lines if (name, line) not in things]
        data = {"format": "defilade", "version": VERSION, name: list(map(json.loads, new))}
        for line, thing in zip(new, getattr(Scene.model_validate(data), name), strict=True):
            things[name, line] = thing
        return [things[name, line] for line in lines]

    @cache
    def listed(name: str, *numbers: int) -> tuple[BaseModel, ...]:
        return tuple(chain.from_iterable(chunk(name, number) for number in numbers))

    def scene(key: str) -> Scene:
        head = json.loads(texts[key])
        lists = {name: listed(name, *numbers) for name, numbers in head["chunks"].items()}
        return Scene.model_validate(head["rest"]).model_copy(update=lists)

    return list(map(scene, keys))
