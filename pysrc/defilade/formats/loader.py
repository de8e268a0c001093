"""The one way in for files, links and stored scenes. A format is told by its shape."""

import gc
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from defilade.formats import bundles, game_file, links, native, packs, pictures, text
from defilade.formats.imported import Choice, Imported, clean_text, contents
from defilade.formats.packs import BACKUP as BACKUP
from defilade.formats.wrong_exports import WrongExportError, check_document, check_text
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import Scene, blank_scene

Source = bytes | str | Mapping[str, Any]
Reader = Callable[[dict[str, Any], str], list[Choice]]

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_SVG_SCENE = re.compile(r'<metadata\b[^<>]{0,500}\bid="defilade-scene"[^<>]{0,500}>([^<]*)<')
_SVG_ART = re.compile(r'<image data-key="([\w-]+)" href="([^"]*)"')
_STARTS_AS_JSON = re.compile(r"[\s\ufeff]*+(\{|\[\s*[\[{\]])")
_STARTS_AS_MARKUP = re.compile(r"[\s\ufeff]*+<")
_MOST_TOLD = 6
_UNKNOWN = (
    "this is not a map that Defilade can read. It reads its own scenes (which have "
    '"format": "defilade"), Universal VTT, Foundry scenes, One Page Dungeon, Dungeon Scrawl and '
    "pictures"
)


class _NoMapError(SceneError):
    """The file is sound, but of some other kind."""


def load(
    path: str | PathLike[str],
    *,
    pick: int | str | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Scene:
    """Read any supported map file.

    Of several scenes or floors, `pick` takes one by name or by number from 1; the default is the
    first scene, with all its storeys. `on_note` hears what came in, what was guessed and what was
    left out.
    """
    return chosen(choices_in(read_file(Path(path)), Path(path).stem), pick, on_note)


def loads(
    source: Source,
    *,
    pick: int | str | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Scene:
    """Like `load`, for a file's contents, a share link or plain JSON values."""
    return chosen(choices_in(source), pick, on_note)


def load_game(path: Path) -> dict[str, Any]:
    """Read and check a game file."""
    source = text.unfenced(text.decode(read_file(path)))
    try:
        return game_file.checked_game(text.documents(source)[0])
    except SceneError as error:
        raise SceneError(f"{path}: {error}") from None


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir() and (path / "CURRENT").is_file():
            raise SceneError(f"{path} is a Foundry database. {text.EXPORT_DATA}")
        text.check_size(path.stat().st_size)
        with path.open("rb") as stream:
            # A pipe has no size to check beforehand.
            return stream.read(-1 if path.is_file() else limits.FILE_BYTES + 1)
    except OSError as error:
        raise SceneError(f"cannot read {path}: {error.strerror or error}") from None


def choices_in(source: Source, name: str = "") -> list[Choice]:
    """The maps in a file. `name` is for a map that has none of its own."""
    return maps_in(all_in(source, name))


def maps_in(found: Sequence[Choice]) -> list[Choice]:
    """Those that are maps, of which there must be one at least."""
    if maps := [choice for choice in found if choice.is_map]:
        return maps
    if not (found[0].party or found[0].backed_up):
        raise SceneError("this is a game, not a map: name it with --rules, or list it under games")
    held = "a roster" if found[0].party else "games"
    raise SceneError(f"this backup has {held} and no scene: restore it in the page")


def all_in(source: Source, name: str = "") -> list[Choice]:
    """The maps in a file, and any games and parties."""
    if isinstance(source, bytes) and source.startswith(_ZIP):
        return _in_archive(source, name)
    notes: list[str] = []
    with _collector_paused():
        found = sorted(_choices(source, clean_text(name), notes), key=lambda c: bool(c.whole))
    return [c._replace(name=clean_text(c.name), open=partial(_opened, c, notes)) for c in found]


def together(files: Sequence[tuple[str, bytes]], art: Sequence[bundles.Loose]) -> list[Choice]:
    """The maps among files that came at once, each with those of the pictures that are its own."""
    found, notes, strays = [], [], []
    for path, data in files:
        try:
            if data.startswith(_ZIP):
                raise SceneError("it is an archive that is packed too deep. Open it by itself")
            if pictures.media_type(data):
                raise SceneError("the picture is damaged or cut short")
            found += [(path, choice) for choice in all_in(data, bundles.stem(path))]
        except SceneError as error:
            if len(files) == 1 and not art:
                raise
            meant = bundles.is_meant_as_map(path, data) and not isinstance(error, _NoMapError)
            if meant or isinstance(error, WrongExportError):
                notes.append(f"Left out: {quote(path)}: {error}.")
            else:
                strays.append(path)
    if any(text.is_database(data) for _, data in files):
        notes.append(f"Left out: a Foundry database. {text.EXPORT_DATA}.")
    loose = [one for one in art if not one.code]
    for one in art if not found else (one for one in art if one.code):
        found += [("", choice) for choice in picture_choices(one.art, one.code, one.stem)]
        loose = [other for other in loose if other is not one]
    if not found:
        raise SceneError("\n".join(["there is no map or picture in it", *notes[-_MOST_TOLD:]]))
    if strays:
        notes.append(f"Left out, as neither maps nor pictures: {bundles.some_of(strays)}.")
    return bundles.furnished(found, loose, notes[-_MOST_TOLD:])


def _in_archive(data: bytes, name: str) -> list[Choice]:
    if pictures.IN_PAGE:
        raise SceneError("an archive must be opened as a file")
    # Imported here, because the page unpacks in JavaScript and lacks this module.
    from defilade.formats.archives import unpacked

    files, art = [], []
    for path, content in unpacked(data, name):
        with suppress(SceneError):
            if pictures.media_type(content):
                code = pictures.carried_code(content)
                art.append(bundles.Loose(path, pictures.art_from(content), code))
                continue
        files.append((path, content))
    return together(files, art)


def picture_choices(art: pictures.Art, code: str | None, name: str) -> list[Choice]:
    if code:
        return _in_link(code, name)
    return [Choice(name, partial(_reported, partial(pictures.read, art, name)))]


def chosen(
    choices: Sequence[Choice], pick: int | str | None, on_note: Callable[[str], object] | None
) -> Scene:
    listing = "; ".join(f"{i} {quote(choice.name)}" for i, choice in enumerate(choices, 1))
    choice = usual(choices) if pick is None else _picked(choices, pick, listing)
    others = [f"This is the first of {len(choices)} to pick from: {listing}."]
    if choice.whole:
        others = [f"This has every floor as a storey. To pick from: {listing}."]
    if pick is not None or len(choices) == 1:
        others.clear()
    try:
        imported = choice.open()
    except SceneError as error:
        raise SceneError("\n".join([str(error), *others])) from None
    if on_note:
        for note in [*imported.notes, *others]:
            on_note(note)
    return imported.scene


def usual(choices: Sequence[Choice]) -> Choice:
    mark = choices[0].floor_of
    return next((c for c in choices if mark and c.whole is mark and not c.guessed), choices[0])


def _picked(choices: Sequence[Choice], pick: int | str, listing: str) -> Choice:
    """Whole buildings come last, and are picked only by what picks no single floor."""
    for among in ([choice for choice in choices if not choice.whole], choices):
        if len(matches := _matches([choice.name.casefold() for choice in among], pick)) == 1:
            return among[matches[0]]
    raise SceneError(f"pick: {quote(pick)} must name exactly one of: {listing}")


def _matches(names: list[str], pick: int | str) -> list[int]:
    """By number, else by whole name, else by part of a name."""
    wanted = str(pick).strip().casefold()
    found = [i for i in range(len(names)) if wanted == str(i + 1)]
    if not found and isinstance(pick, str):
        found = [i for i, name in enumerate(names) if wanted == name]
    if not found and isinstance(pick, str) and not wanted.isdecimal():
        found = [i for i, name in enumerate(names) if wanted in name]
    return found


def _choices(source: Source, name: str, notes: list[str]) -> list[Choice]:
    if isinstance(source, bytes):
        text.check_size(len(source))
        if pictures.media_type(source):
            if code := pictures.carried_code(source):
                return _in_link(code, name)
            return picture_choices(pictures.art_from(source), None, name)
        source = text.decode(source)
    if not isinstance(source, str):
        source = _as_text(source)
    text.check_size(len(source))
    source = text.unfenced(source)
    if not _STARTS_AS_JSON.match(source):
        check_text(source)
        is_markup = _STARTS_AS_MARKUP.match(source)
        if is_markup and (carried := _SVG_SCENE.search(source)):
            return _in_svg(source, carried[1], name)
        if links.is_link(source):
            return _in_link(source, name)
        if is_markup:
            raise _NoMapError(f"no scene rides in this markup, and {_UNKNOWN}")
    return _in_documents(text.documents(source, notes.append), name, notes)


def _as_text(values: Any) -> str:
    try:
        return json.dumps(dict(values) if isinstance(values, Mapping) else values)
    except (TypeError, ValueError, RecursionError) as error:
        raise SceneError(f"a scene must be plain JSON values ({error})") from None


def _in_link(link: str, name: str) -> list[Choice]:
    return _own(text.documents(text.decode(links.unpack(link)))[0], name)


def _in_svg(source: str, code: str, name: str) -> list[Choice]:
    [carried] = _in_link(code, name)

    def with_pictures() -> Imported:
        imported = carried.open()
        imported.scene = edits.amend(imported.scene, assets=dict(_SVG_ART.findall(source)))
        return imported

    return [Choice(carried.name, with_pictures)]


def _in_documents(documents: list[Any], name: str, notes: list[str]) -> list[Choice]:
    first = documents[0]
    if len(documents) == 1:
        if packs.is_backup(first):
            scenes, parties, games = packs.backed_up(first)
            return [
                *(c._replace(backed_up=True) for scene in scenes for c in _own(scene, name)),
                *(c._replace(party=True) for party in parties for c in _own(party, "")),
                *(c._replace(backed_up=True) for game in games for c in _game(game, "")),
            ]
        if isinstance(first, list):
            documents = first
        elif not packs.is_adventure(first) or _reader_for(first):
            return _in_document(first, name)
    documents = packs.current(documents)
    maps = [d for d in documents if isinstance(d, dict) and _reader_for(d)]
    if not maps:
        raise _NoMapError(_UNKNOWN)
    notes += packs.strays(len(documents) - len(maps))
    found = []
    for document in maps:
        try:
            found += _in_document(document, name)
        except SceneError as error:
            # One damaged scene should not keep the others shut.
            found.append(Choice(str(document.get("name") or name), partial(_refuse, error)))
    return found


def _in_document(document: Any, name: str) -> list[Choice]:
    if isinstance(document, dict):
        if not native.is_ours(document):
            check_document(document)
        if reader := _reader_for(document):
            return reader(document, name)
    raise _NoMapError(_UNKNOWN)


def _reader_for(data: dict[str, Any]) -> Reader | None:
    if native.is_ours(data):
        return _own
    if game_file.is_game(data):
        return _game
    # Imported here, so that the page starts without them.
    from defilade.formats import foundry, scrawl, uvtt, watabou

    def single(read: Callable[[dict[str, Any], str], Imported]) -> Reader:
        return lambda data, name: [Choice(name, partial(_reported, partial(read, data, name)))]

    def several(read: Reader) -> Reader:
        return lambda data, name: [
            choice._replace(open=partial(_reported, choice.open)) for choice in read(data, name)
        ]

    if uvtt.fits(data):
        return single(uvtt.read)
    if watabou.fits(data):
        return single(watabou.read)
    if scrawl.fits(data):
        return several(scrawl.choices)
    if foundry.fits(data):
        return several(foundry.choices)
    return _own if {"obstacles", "format"} & data.keys() else None


def _own(data: Any, name: str) -> list[Choice]:
    if not isinstance(data, dict):
        return [Choice(name, partial(_refuse, SceneError("a scene must be an object")))]
    return [Choice(clean_text(str(data.get("name") or name)), partial(native.read, data))]


def _game(data: Any, name: str) -> list[Choice]:
    def read() -> Imported:
        return Imported(edits.amend(blank_scene(), games=[game_file.checked_game(data)]))

    named = data.get("name") if isinstance(data, dict) else None
    return [Choice(str(named or name), read, game=True)]


def _reported(read: Callable[[], Imported]) -> Imported:
    imported = read()
    imported.foreign = True
    imported.notes.insert(0, contents(imported.scene))
    return imported


def _opened(choice: Choice, notes: list[str]) -> Imported:
    with _collector_paused():
        imported = choice.open()
    imported.notes += notes
    return imported


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many objects and no cycles, so searching them for cycles is wasted time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _refuse(error: SceneError) -> Imported:
    raise error
