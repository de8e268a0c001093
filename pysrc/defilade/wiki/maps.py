"""Telling the GM's maps, and their art, from the other files of a site."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from defilade.formats import loader, pictures, text
from defilade.formats.bundles import stem
from defilade.formats.imported import Imported
from defilade.scene.errors import SceneError

# Enough of a file to tell whether it could be a map.
HEAD_BYTES = 512
_MAP_ENDINGS = (".dd2vtt", ".df2vtt", ".uvtt", ".ds", ".dungeondraft_map", ".defilade.json", ".ldb")
_CODE_ENDINGS = (".js", ".mjs", ".css", ".map")
_STARTS_AS_DATA = re.compile(rb"PK\x03\x04|[\s\xef\xbb\xbf\xfe\xff]*(\{|\[|/[/*]|```)")
# What a map has, even if it is too damaged to open.
_MAP_KEYS = re.compile(
    rb"""format["']?\s*:\s*["']defilade|"(obstacles|line_of_sight|walls)"\s*:\s*\[""", re.IGNORECASE
)


class Map(NamedTuple):
    """Its art is known by the `stems` of the files that it names, and `hashes` of what it holds."""

    stems: frozenset[str] = frozenset()
    hashes: frozenset[str] = frozenset()


def may_be_map(name: str, head: bytes) -> bool:
    if name.lower().endswith(_CODE_ENDINGS):
        return False
    # Without its zeros, the start of UTF-16 text reads like any other.
    starts_so = _STARTS_AS_DATA.match(head.replace(b"\0", b"")) or text.is_database(head)
    return bool(starts_so) or name.lower().endswith(_MAP_ENDINGS)


def gms_map(name: str, data: bytes) -> Map | None:
    """What is in a file, if that is a map and no team's copy."""
    opened = [one for one in _opened(data) if not one.is_bare]
    if not opened:
        is_damaged = _MAP_KEYS.search(data.replace(b"\0", b"")) or text.is_database(data)
        return Map() if is_damaged or name.lower().endswith(_MAP_ENDINGS) else None
    if all(one.scene.audience is not None and not one.scene.notes for one in opened):
        return None
    files = (file for one in opened for file in one.picture_files.values())
    urls = (url for one in opened for url in one.scene.assets.values())
    return Map(frozenset(map(stem, files)), frozenset(filter(None, map(_hash_of, urls))))


def is_plain_art(data: bytes) -> bool:
    """Whether it is a picture, and not one that Defilade has exported."""
    return pictures.media_type(data) is not None and pictures.carried_code(data) is None


def _opened(data: bytes) -> Iterator[Imported]:
    with suppress(SceneError):
        for choice in loader.all_in(data):
            with suppress(SceneError):
                yield choice.open()


def _hash_of(url: str) -> str | None:
    with suppress(ValueError):
        return sha256(b64decode(url.partition(",")[2] + "==")).hexdigest()
    return None
