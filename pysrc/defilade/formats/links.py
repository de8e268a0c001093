"""A scene packed into a URL's fragment: `#map=PACKING.LENGTH.DATA0`.

DATA is the scene file through zlib and URL-safe base64. Packing 2 squeezes it first. LENGTH tells a
link that was cut short from a damaged one, and the last 0 keeps chat apps from trimming a final
dash as punctuation. A link for players ends in `p` instead.
"""

import binascii
import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from defilade.formats import native
from defilade.formats.squeezing import PRIMER, restored, squeezed
from defilade.scene import limits
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene

FRAGMENT = "#map="

_PACKING = 2
_FOR_PLAYERS = "p"
_CODE = re.compile(r"(\d{1,9})(?:\.(\d{0,9})(?:\.([\w-]*))?)?", re.ASCII)
_ESCAPE = re.compile(r"%([0-7][0-9A-Fa-f])")
_CUT_SHORT = "this link was cut short, perhaps by a chat app. Ask for the whole link"
_NO_SCENE = f"this link has no scene in it (no {FRAGMENT}). Perhaps it was cut short"
_DAMAGED = "this link is damaged. Ask for it again"


def pack(scene: Scene, for_players: bool = False) -> str:
    """The part of a link after `#map=`. Pictures and the log stay out."""
    unlogged = scene.model_copy(update={"log": ()})
    text = native.to_json(squeezed(native.plain(unlogged, pictures=False))).encode()
    if len(text) > limits.LINK_BYTES:
        raise SceneError(f"the scene is over the {limits.LINK_BYTES // 10**6} MB that a link holds")
    deflater = zlib.compressobj(9 if len(text) < 1e5 else 6, zdict=PRIMER)
    data = urlsafe_b64encode(deflater.compress(text) + deflater.flush()).decode().rstrip("=")
    return f"{_PACKING}.{len(data)}.{data}{_FOR_PLAYERS if for_players else 0}"


def is_link(text: str) -> bool:
    """Whether text is a link, perhaps inside a chat message or an embed snippet."""
    return FRAGMENT in text or re.match(r"\s*(https?|file)://", text) is not None


def is_for_players(link: str) -> bool:
    found = _code_in(link)
    return (found[3] or "")[int(found[2] or 0) :].startswith(_FOR_PLAYERS)


def unpack(link: str) -> bytes:
    """The scene file in a link, or in the part of one after `#map=`."""
    found = _code_in(link)
    if int(found[1]) > _PACKING:
        raise SceneError("this link was made by a newer Defilade than this one")
    length, data = int(found[2] or 0), found[3] or ""
    if not data or len(data) < length:
        raise SceneError(_CUT_SHORT)
    inflater = zlib.decompressobj(zdict=PRIMER)
    try:
        text = inflater.decompress(urlsafe_b64decode(data[:length] + "=="), limits.LINK_BYTES + 1)
    except (binascii.Error, zlib.error):
        raise SceneError(_DAMAGED) from None
    if len(text) > limits.LINK_BYTES:
        raise SceneError(f"this link unpacks to over the limit of {limits.LINK_BYTES // 10**6} MB")
    if not inflater.eof:
        raise SceneError(_DAMAGED)
    return _unsqueezed(text) if int(found[1]) == _PACKING else text


def _code_in(link: str) -> re.Match[str]:
    if FRAGMENT not in link and is_link(link):
        raise SceneError(_NO_SCENE)
    code = "".join(link.rpartition(FRAGMENT)[2].split())
    found = _CODE.match(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), code))
    if not found:
        raise SceneError(_DAMAGED if code else _CUT_SHORT)
    return found


def _unsqueezed(text: bytes) -> bytes:
    try:
        return json.dumps(restored(json.loads(text))).encode()
    except (ValueError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise SceneError(_DAMAGED) from None
