"""From a file's bytes to JSON values, whatever editor saved it."""

import json
import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from defilade.formats.imported import counted
from defilade.scene import limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.words import folded

# The earlier value of one of these could have kept something from players.
_GUARDS = ("secret", "hidden", "party")
# Files that people may take for a map, by how they start.
_OTHER_FILES = (
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!", "an archive, but no ZIP. Unpack it, and open the map inside"),
    (rb"%PDF-", "a PDF. Save the map's page as a PNG, JPEG or WebP, and open that"),
    (
        rb"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|8BPS|....ftyp|\x1a\x45\xdf\xa3",
        "a kind of picture or video that Defilade cannot read. Save it as a PNG, JPEG or WebP",
    ),
)
EXPORT_DATA = "In Foundry, right-click the scene and choose Export Data"
# LevelDB's tables end alike. Its log starts with a key, and its two other files with their names.
_TABLE_END = (0xDB4775248B80FB57).to_bytes(8, "little")
_DATABASE = re.compile(
    rb".{0,64}\0.{0,64}![a-z.]{4,}!|.{0,16}leveldb\.Bytewise|MANIFEST-\d+\s*$", re.DOTALL
)
_NOT_BRACKETS = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)++', re.DOTALL)
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}
_FENCE = re.compile(r"[\s\ufeff]*+```\w*")
_PACK_LINE = re.compile(r"\}\r?\n\{")
_BLANK = re.compile(r"[\s\ufeff\x00\x1a]*")


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise SceneError(
            f"the file has {size / 1e6:.0f} MB, and the limit is {limits.FILE_BYTES / 1e6:.0f} MB"
        )


def is_database(data: bytes) -> bool:
    return data.endswith(_TABLE_END) or bool(_DATABASE.match(data[:200]))


def decode(data: bytes) -> str:
    for start, what in _OTHER_FILES:
        if re.match(start, data[:200], re.DOTALL):
            raise SceneError(f"this is {what}")
    if is_database(data):
        raise SceneError(f"this is part of a Foundry database. {EXPORT_DATA}")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise SceneError(_not_text(error)) from None


def _not_text(error: UnicodeDecodeError) -> str:
    before = error.object[: error.start].decode(error.encoding)
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    where = f"line {line}, column {column}"
    if error.encoding != "utf-8" or error.reason == "unexpected end of data":
        return f"the text is damaged or cut short at {where}"
    return (
        f"this is not UTF-8 text: {where} has the byte 0x{error.object[error.start]:02X}. "
        "Save the file as UTF-8, or retype that character"
    )


def unfenced(text: str) -> str:
    """The text inside a Markdown code block, which is how a scene comes out of a chat."""
    start = _FENCE.match(text)
    return text[start.end() :].rstrip().removesuffix("```") if start else text


def documents(text: str, on_note: Callable[[str], object] = lambda _: None) -> list[Any]:
    """One value, or several in a row as in a Foundry pack."""
    twice: Counter[str] = Counter()
    contradicted: list[str] = []

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            twice.update(Counter(key for key, _ in pairs) - Counter(found.keys()))
            contradicted.extend(k for k, v in pairs if folded(k) in _GUARDS and v != found[k])
        return found

    decoder = json.JSONDecoder(object_pairs_hook=as_object)
    try:
        found = _values(text, decoder)
    except SceneError:
        twice.clear()
        if not (found := _sound_lines(text, decoder, on_note)):
            raise
    if contradicted:
        key = quote(contradicted[0])
        raise SceneError(f"the key {key} is written twice in one place, with two values: keep one")
    if twice:
        keys = ", ".join(quote(key) for key, _ in twice.most_common(5))
        on_note(f"Left out: the earlier value of each key that is written twice ({keys}).")
    return found


def _sound_lines(
    text: str, decoder: json.JSONDecoder, on_note: Callable[[str], object]
) -> list[Any]:
    """A crash can leave half a line in a pack. Foundry reads the other lines, and so do we."""
    if not _PACK_LINE.search(text):
        return []
    found, damaged = [], []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            found += _values(line, decoder) if _skip(line, 0) < len(line) else []
        except SceneError:
            damaged.append(number)
    records = sum(isinstance(value, dict) and "_id" in value for value in found)
    if not damaged or records < max(len(damaged), len(found) - records):
        return []
    on_note(f"Left out: {counted(len(damaged), 'damaged line~')}, starting at line {damaged[0]}.")
    return found


def _values(text: str, decoder: json.JSONDecoder) -> list[Any]:
    # Checked first: deep nesting overflows the browser's stack before Python can object.
    depths = accumulate(map(_DEPTH.__getitem__, _NOT_BRACKETS.sub("", text)))
    if max(depths, default=0) > limits.NESTING:
        raise SceneError(f"the file is nested deeper than the limit of {limits.NESTING} levels")
    found, at = [], _skip(text, 0)
    while at < len(text):
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise SceneError(_not_json(error)) from None
        except ValueError:
            raise SceneError("the file holds a number with too many digits") from None
        found.append(value)
        at = _skip(text, end)
    if not found:
        raise SceneError("the file is empty")
    return found


def _skip(text: str, start: int) -> int:
    blank = _BLANK.match(text, start)
    return blank.end() if blank else start


def _not_json(error: json.JSONDecodeError) -> str:
    where = f"line {error.lineno}, column {error.colno}"
    if error.msg.startswith("Unterminated") or _skip(error.doc, error.pos) >= len(error.doc):
        return f"this is not valid JSON: it is cut short ({where})"
    problem = error.msg.removesuffix(" at")
    if error.doc.startswith(("//", "/*", "#"), error.pos):
        problem = "JSON allows no comments"
    elif (
        error.doc.startswith(("]", "}"), error.pos) and error.doc[: error.pos].rstrip()[-1:] == ","
    ):
        problem = "JSON allows no comma after the last entry"
    else:
        problem = problem[:1].lower() + problem[1:]
    return f"this is not valid JSON: {where}: {problem}"
