"""Map art: PNG, JPEG and WebP. In the page only its hash and size get this far."""

import binascii
import re
import struct
import sys
from base64 import b64encode
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from defilade.formats.imported import Imported, clean_text
from defilade.formats.native import new_scene, used_assets
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Picture, Scene
from defilade.scene.storeys import from_the_bottom, picture_on, pictures_of, with_picture

# The hash of a picture whose place is known, and whose bytes are still to come.
AWAITED = "awaited"

_PNG = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"defilade\0"
# The page has no Pillow. There the browser measures pictures, and shows what it can of them.
IN_PAGE = sys.platform == "emscripten"
_SIZE_IN_NAME = re.compile(r"(?<!\d)(\d{1,3})\s?[x\N{MULTIPLICATION SIGN}]\s?(\d{1,3})(?!\d)", re.I)
_USUAL_PIXELS = (140, 100, 70, 150, 200, 256, 128, 72, 50, 300)
_USUAL_SQUARES = range(8, 81)
_FALLBACK_SQUARES = 30


class Art(NamedTuple):
    """`url` is a data URL, or in the page a reference to bytes that it keeps."""

    hash: str
    url: str
    width: int
    height: int


def media_type(data: bytes) -> str | None:
    if data.startswith(_PNG):
        return "image/png"
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    return "image/webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def art_from(data: bytes) -> Art:
    return Art(*_hash_and_url(data), *_size(data))


def art_in_text(text: str) -> tuple[str, str]:
    """The hash and URL of a picture written as base64, bare or in a data URL."""
    if found := re.fullmatch(f"(?:bare-)?({ASSET}([0-9a-f]{{1,128}}))", text):
        return found[2], found[1]
    code = text.rpartition(",")[2].replace("-", "+").replace("_", "/")
    try:
        data = binascii.a2b_base64(code if code.endswith("=") else f"{code}==")
    except ValueError:
        raise SceneError("the picture is not valid base64") from None
    return _hash_and_url(data) if IN_PAGE else art_from(data)[:2]


def carried_code(data: bytes) -> str | None:
    """The packed scene that rides in one of our own PNGs."""
    for kind, body in _chunks(data) if data.startswith(_PNG) else ():
        if kind == b"tEXt" and body[: len(_KEYWORD)] == _KEYWORD:
            return bytes(body[len(_KEYWORD) :]).decode("latin-1")
    return None


def read(art: Art, name: str) -> Imported:
    scene, note = with_art(new_scene(name=clean_text(name) or None), art, name)
    return Imported(scene, [note], is_bare=True, named_grid=bool(square_in_name(art, name)))


def awaiting_art(scene: Scene) -> list[str | None]:
    """The storeys whose pictures have a place and no bytes."""
    placed = ((key, picture_on(scene, key)) for key in from_the_bottom(scene))
    return [key for key, picture in placed if picture and picture.hash not in scene.assets]


def wanting_art(scene: Scene, in_view: str | None) -> list[str | None]:
    """Those, and a storey that someone has turned to and that has none."""
    is_bare = in_view is not None and picture_on(scene, in_view) is None
    return [in_view] * is_bare + awaiting_art(scene)


def has_shape_of(art: Art, place: Picture) -> bool:
    return abs(art.width * place.height / (art.height * place.width) - 1) <= 0.02


def place_for(scene: Scene, art: Art, storey: str | None) -> Picture | None:
    """Where the scene says that it goes. The pictures of one building mostly share a frame."""
    old = picture_on(scene, storey) or next(iter(pictures_of(scene)), None)
    fits = old and (has_shape_of(art, old) or storey in awaiting_art(scene) or old.hash == art.hash)
    return old if fits else None


def with_art(scene: Scene, art: Art, name: str, storey: str | None = None) -> tuple[Scene, str]:
    """The storey over this picture, and a note on how it was placed."""
    if old := place_for(scene, art, storey):
        placed = {**old.model_dump(), "hash": art.hash, "pixels": art.width}
        note = "The picture is where the map says it goes."
        if not has_shape_of(art, old):
            note = "The picture has another shape than the map, and was stretched to fit."
    else:
        pixels, why = _pixels_per_square(art, name)
        size = {"width": art.width / pixels, "height": art.height / pixels}
        placed = {"hash": art.hash, "x": 0, "y": 0, **size, "pixels": art.width}
        note = f"Guessed: {pixels:.4g} pixels to a square, {why}. Align picture can correct it."
    scene = with_picture(scene, storey, placed)
    return edits.amend(scene, assets={**used_assets(scene), art.hash: art.url}), note


def square_in_name(art: Art, name: str) -> float | None:
    for first, second in _SIZE_IN_NAME.findall(name):
        # Some publishers put the height first.
        for across, down in permutations((int(first), int(second))):
            if across and abs(down * art.width / (across * art.height) - 1) < 0.02:
                return art.width / across
    return None


def _pixels_per_square(art: Art, name: str) -> tuple[float, str]:
    if named := square_in_name(art, name):
        return named, "from the file's name"
    for pixels in _USUAL_PIXELS:
        if art.width % pixels == art.height % pixels == 0 and art.width // pixels in _USUAL_SQUARES:
            return pixels, "which fits the picture's size"
    return max(art.width, art.height) / _FALLBACK_SQUARES, "for want of any clue"


def _chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at, view = len(_PNG), memoryview(png)
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, view[at + 8 : at + 8 + length]
        at += length + 12


def _hash_and_url(data: bytes) -> tuple[str, str]:
    # Imported here, because the page hashes pictures itself and starts without this module.
    from hashlib import sha256

    kind = media_type(data)
    if kind is None:
        raise SceneError("the picture is not a PNG, JPEG or WebP")
    return sha256(data).hexdigest(), f"data:{kind};base64,{b64encode(data).decode()}"


def _size(data: bytes) -> tuple[int, int]:
    if IN_PAGE:
        raise SceneError("a picture must be opened as a file")
    from defilade.formats.pixels import shown_size

    return shown_size(data, media_type(data) or "")
