"""A scene as stored texts: an entry, a head, and its obstacles in chunks.

Put together they are an ordinary scene file. An edit rewrites only the chunk that it touches.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import is_
from typing import Any, NamedTuple

from defilade.formats import native
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Obstacle, Scene

ENTRIES = "entry:"

_CHUNK = 250


class Chunk(NamedTuple):
    number: int
    obstacles: tuple[Obstacle, ...]


class Listing(NamedTuple):
    """What the library lists. `saved` is in seconds since 1970."""

    id: str
    name: str
    saved: float
    chunks: list[int]
    pictures: list[str]


@dataclass(eq=False)
class Home:
    """Where an open scene is stored. `entry` is its entry's text as this tab last knew it."""

    id: str
    entry: str | None = None
    # The scene and shot that need no saving: as last stored, or as opened from an example or link.
    settled: tuple[Scene, Any] | None = None
    chunks: list[Chunk] = field(default_factory=list)
    pictures: Sequence[str] = ()


def entry_key(scene_id: str) -> str:
    return f"{ENTRIES}{scene_id}:"


def parts_key(scene_id: str) -> str:
    return f"part:{scene_id}:"


def listing_from(key: str, text: str) -> Listing:
    """A damaged entry is still listed, so that its scene is not lost from sight."""
    scene_id = key.removeprefix(ENTRIES).removesuffix(":")
    try:
        data = json.loads(text)
        chunks, pictures = list(map(int, data["chunks"])), list(map(str, data["pictures"]))
        return Listing(scene_id, str(data["name"]), float(data["saved"]), chunks, pictures)
    except (ValueError, TypeError, KeyError):
        return Listing(scene_id, "Damaged scene", 0, [-1], [])


def changes(home: Home, scene: Scene, now: float) -> tuple[dict[str, str | None], list[Chunk]]:
    """The texts to write and to delete, and the chunks that are then stored."""
    parts = parts_key(home.id)
    chunks = _rechunked(home.chunks, scene.obstacles)
    numbers = [chunk.number for chunk in chunks]
    head = native.plain(scene.model_copy(update={"obstacles": ()}))
    del head["obstacles"]
    entry = {
        "name": scene.name or "",
        "saved": now,
        "chunks": numbers,
        "pictures": pictures_of(scene),
    }
    old = listing_from("", home.entry).chunks if home.entry else []
    texts: dict[str, str | None] = {f"{parts}{n}": None for n in set(old) - set(numbers)}
    stored = set(map(id, home.chunks))
    for chunk in chunks:
        if id(chunk) not in stored:
            listed = [native.plain_value(obstacle) for obstacle in chunk.obstacles]
            texts[f"{parts}{chunk.number}"] = native.to_json(listed)[1:-1]
    texts[f"{parts}head"], texts[entry_key(home.id)] = native.to_json(head), json.dumps(entry)
    return texts, chunks


def file_text(entry: Listing, texts: Mapping[str, str], whole: bool = True) -> str:
    """Unless `whole`, missing parts are passed over, to rescue the rest."""
    parts = parts_key(entry.id)
    keys = [f"{parts}{part}" for part in ("head", *entry.chunks)]
    if not all(key in texts for key in keys):
        if whole:
            raise SceneError("a part of it is missing from the browser's storage")
        keys[1:] = [key for key in texts if key.startswith(parts) and key != keys[0]]
    obstacles = ",".join(texts[key] for key in keys[1:])
    return f'{texts.get(keys[0], "{}")[:-1]},"obstacles":[{obstacles}]}}'


def chunks_as_read(entry: Listing, texts: Mapping[str, str], scene: Scene) -> list[Chunk]:
    """Which of a loaded scene's obstacles are in which stored chunk."""
    chunks, start = [], 0
    for number in entry.chunks:
        # Each obstacle has this key once, and inside a text its quotes would be escaped.
        end = start + texts[f"{parts_key(entry.id)}{number}"].count('"points":')
        chunks.append(Chunk(number, scene.obstacles[start:end]))
        start = end
    return chunks if start == len(scene.obstacles) else []


def pictures_of(scene: Scene) -> list[str]:
    urls = native.used_assets(scene).values()
    return sorted({url.removeprefix(ASSET) for url in urls if url.startswith(ASSET)})


def _rechunked(old: Sequence[Chunk], obstacles: tuple[Obstacle, ...]) -> list[Chunk]:
    """Old chunks that still match at either end are kept."""

    def matches(chunk: Chunk, at: int) -> bool:
        now = obstacles[at : at + len(chunk.obstacles)]
        return len(now) == len(chunk.obstacles) and all(map(is_, now, chunk.obstacles))

    first, start = 0, 0
    while first < len(old) and matches(old[first], start):
        first, start = first + 1, start + len(old[first].obstacles)
    last, end = len(old), len(obstacles)
    while (
        last > first
        and (at := end - len(old[last - 1].obstacles)) >= start
        and matches(old[last - 1], at)
    ):
        last, end = last - 1, at
    # New walls join a short chunk before them, or each would get one of its own.
    if start < end and first and len(old[first - 1].obstacles) < _CHUNK // 5:
        first -= 1
        start -= len(old[first].obstacles)
    free = max((chunk.number for chunk in old), default=-1) + 1
    fresh = [
        Chunk(free + i, obstacles[at : min(end, at + _CHUNK)])
        for i, at in enumerate(range(start, end, _CHUNK))
    ]
    return [*old[:first], *fresh, *old[last:]]
