"""A scene as stored texts: an entry, a head, and its obstacles in chunks.

Put together they are an ordinary scene file. An edit rewrites only the chunk that it touches.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, pairwise
from operator import is_
from typing import Generic, NamedTuple, TypeVar

from defilade.formats import native
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, VERSION, Obstacle, Scene

ENTRIES = "entry:"
# A deleted scene's entry moves here, and its parts stay where they are.
BIN = "bin:"

_CHUNK = 250

T = TypeVar("T")


class Chunk(NamedTuple, Generic[T]):
    number: int
    things: tuple[T, ...]


class Listing(NamedTuple):
    """What the library lists. `saved` is in seconds since 1970.

    `sizes` counts each chunk's obstacles, and is None unless this version of the format wrote them.
    """

    id: str
    name: str
    saved: float
    chunks: list[int]
    pictures: list[str]
    sizes: list[int] | None = None


@dataclass(eq=False)
class Home:
    """Where an open scene is stored. `entry` is its entry's text as this tab last knew it."""

    id: str
    entry: str | None = None
    # Its entry's text while it is in the bin.
    binned: str | None = None
    chunks: list[Chunk[Obstacle]] = field(default_factory=list)
    # Those that are known to be stored.
    pictures: Sequence[str] = ()


def entry_key(scene_id: str) -> str:
    return f"{ENTRIES}{scene_id}:"


def bin_key(scene_id: str) -> str:
    return f"{BIN}{scene_id}:"


def parts_key(scene_id: str) -> str:
    return f"part:{scene_id}:"


def id_in(key: str) -> str:
    """The scene's id in the key of its entry."""
    return key.partition(":")[2].removesuffix(":")


def listing_from(key: str, text: str) -> Listing:
    """A damaged entry is still listed, so that its scene is not lost from sight."""
    scene_id = id_in(key)
    try:
        data = json.loads(text)
        chunks, pictures = list(map(int, data["chunks"])), list(map(str, data["pictures"]))
        sizes = list(map(int, data["sizes"])) if data.get("version") == VERSION else None
        return Listing(scene_id, str(data["name"]), float(data["saved"]), chunks, pictures, sizes)
    except (ValueError, TypeError, KeyError):
        return Listing(scene_id, "Damaged scene", 0, [-1], [])


def touched(entry: str, now: float) -> str:
    try:
        return json.dumps({**json.loads(entry), "saved": now})
    except (ValueError, TypeError):
        return entry


def changes(
    home: Home, scene: Scene, now: float
) -> tuple[dict[str, str | None], list[Chunk[Obstacle]]]:
    """The texts to write and to delete, and the chunks that are then stored."""
    parts = parts_key(home.id)
    free = max((chunk.number for chunk in home.chunks), default=-1) + 1
    chunks = rechunked(home.chunks, scene.obstacles, count(free))
    numbers = [chunk.number for chunk in chunks]
    entry = {
        "name": scene.name or "",
        "saved": now,
        "chunks": numbers,
        "pictures": pictures_of(scene),
        "version": VERSION,
        "sizes": [len(chunk.things) for chunk in chunks],
    }
    old = listing_from("", last).chunks if (last := home.entry or home.binned) else []
    texts: dict[str, str | None] = {f"{parts}{n}": None for n in set(old) - set(numbers)}
    stored = set(map(id, home.chunks))
    for chunk in chunks:
        if id(chunk) not in stored:
            listed = [native.plain_value(obstacle) for obstacle in chunk.things]
            texts[f"{parts}{chunk.number}"] = native.to_json(listed)[1:-1]
    if home.binned:
        texts[bin_key(home.id)] = None
    return {**texts, **head_of(home, scene), entry_key(home.id): json.dumps(entry)}, chunks


def head_of(home: Home, scene: Scene) -> dict[str, str]:
    """All of a scene but its obstacles, under its key."""
    head = native.plain(scene.model_copy(update={"obstacles": ()}))
    del head["obstacles"]
    return {f"{parts_key(home.id)}head": native.to_json(head)}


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


def chunks_as_read(entry: Listing, scene: Scene) -> list[Chunk[Obstacle]]:
    """Which of a loaded scene's obstacles are in which chunk. With none, a save writes them all."""
    sizes = entry.sizes or []
    if len(sizes) != len(entry.chunks) or sum(sizes) != len(scene.obstacles):
        return []
    ends = pairwise(accumulate(sizes, initial=0))
    return [Chunk(n, scene.obstacles[a:b]) for n, (a, b) in zip(entry.chunks, ends, strict=True)]


def pictures_of(scene: Scene) -> list[str]:
    urls = native.used_assets(scene).values()
    return sorted({url.removeprefix(ASSET) for url in urls if url.startswith(ASSET)})


def rechunked(
    old: Sequence[Chunk[T]], things: tuple[T, ...], numbers: Iterator[int]
) -> list[Chunk[T]]:
    """Old chunks that still match at either end are kept, and new ones take the next `numbers`."""

    def matches(chunk: Chunk[T], at: int) -> bool:
        now = things[at : at + len(chunk.things)]
        return len(now) == len(chunk.things) and all(map(is_, now, chunk.things))

    first, start = 0, 0
    while first < len(old) and matches(old[first], start):
        first, start = first + 1, start + len(old[first].things)
    last, end = len(old), len(things)
    while (
        last > first
        and (at := end - len(old[last - 1].things)) >= start
        and matches(old[last - 1], at)
    ):
        last, end = last - 1, at
    # New things join a short chunk before them, or each would get one of its own.
    if start < end and first and len(old[first - 1].things) < _CHUNK // 5:
        first -= 1
        start -= len(old[first].things)
    fresh = [
        Chunk(next(numbers), things[at : min(end, at + _CHUNK)]) for at in range(start, end, _CHUNK)
    ]
    return [*old[:first], *fresh, *old[last:]]
