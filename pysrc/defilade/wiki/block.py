"""One fenced block: the file that it names, drawn for readers."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from defilade.formats import loader
from defilade.render.exports import export_of
from defilade.render.markup import Markup, tag
from defilade.render.picture import Cropping, drawing_of
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import ASSET, check_team
from defilade.scene.storeys import opening_storey
from defilade.site.icons import load_icons_for
from defilade.site.publishing import NoPartyError, cutter, players_copy

_KEYS = ("scene", "team", "whole_map", "crop")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_AS_SETTINGS = "In a block, --team NAME is written `team: NAME`, and --whole-map `whole_map: true`"


class SceneFileError(SceneError):
    """Its cause lies in the GM's file and may name a secret, so readers get only `for_readers`."""

    def __init__(self, cause: str, for_readers: str) -> None:
        super().__init__(cause)
        self.for_readers = for_readers


def figure(
    lines: Sequence[str], folders: Sequence[Path], root: Path, tell: Callable[[str], None]
) -> Markup:
    """The file is looked for in each of the folders, and must lie within `root`."""
    given = _settings(lines)
    crop, team = given.get("crop", "map").casefold(), given.get("team") or None
    if crop not in ("fight", "map"):
        raise SceneError(f"crop: must be fight or map (found {quote(crop)})")
    whole_map = _FLAGS.get(given.get("whole_map", "false").casefold())
    if whole_map is None:
        raise SceneError(f"whole_map: must be true or false (found {quote(given['whole_map'])})")
    if whole_map and team:
        raise SceneError("team: is not allowed with whole_map")
    name = given["scene"]
    path = _found(name, folders, root)

    def note(words: str) -> None:
        tell(f"{name}: {words}")

    try:
        scene = loader.load(path, on_note=note)
    except SceneError as error:
        shown = "its file cannot be opened. The log of the site's build says why"
        raise SceneFileError(f"{name}: {error}", shown) from None
    held = {key: url for key, url in scene.assets.items() if not url.startswith(ASSET)}
    scene = scene.model_copy(update={"assets": held})
    try:
        team = team and check_team(scene, team, "team")
    except SceneError as error:
        shown = f"no token is in the team {quote(team)}"
        raise SceneFileError(f"{name}: {error}", shown) from None
    try:
        copy = players_copy(scene, team, whole_map, note)
    except NoPartyError as error:
        shown = f"its scene needs a party, or else --team or --whole-map. {_AS_SETTINGS}"
        raise SceneFileError(f"{name}: {error}. {_AS_SETTINGS}", shown) from None
    cropping = Cropping("map" if crop == "map" else "fight", step=0 if copy.steps else None)
    storey = None if copy.steps else opening_storey(copy)
    load_icons_for(copy, note)
    drawing = drawing_of(export_of(copy, storey, cropping, cutter(note), paged=True))
    source = f"data:image/svg+xml;base64,{b64encode(drawing.svg.encode()).decode()}"
    image = tag("img", src=source, alt=drawing.alt, style="max-width:100%")
    return tag("defilade-map", image, alt=drawing.alt, carried=True)


def files_named(lines: Sequence[str], folders: Sequence[Path]) -> Iterator[Path]:
    """Every file that a block may mean, however faulty the rest of it is."""
    for line in lines:
        for typed in (line, line.partition(":")[2]):
            yield from _places(typed.strip().strip("\"'"), folders)


def _settings(lines: Sequence[str]) -> dict[str, str]:
    """A line is a key with its value, or else the file's name alone."""
    given: dict[str, str] = {}
    for line in filter(None, map(str.strip, lines)):
        key, colon, value = line.partition(":")
        key, value = (key.strip().casefold().replace("-", "_"), value) if colon else ("scene", line)
        if key not in _KEYS:
            raise SceneError(f"{quote(key)} is no setting (choose from {', '.join(_KEYS)})")
        if key in given:
            raise SceneError(f"{key}: is given twice")
        given[key] = value.strip().strip("\"'")
    if not given.get("scene"):
        raise SceneError("the block names no scene file")
    return given


def _found(name: str, folders: Sequence[Path], root: Path) -> Path:
    """An article may be anyone's, so it reads nothing outside the site's own files."""
    for path in _places(name, [root] if name.startswith(("/", "\\")) else folders):
        if path.is_relative_to(root):
            return path
    raise SceneError(f"there is no file {quote(name)} in the folder {quote(root.name)}")


def _places(name: str, folders: Sequence[Path]) -> Iterator[Path]:
    for folder in folders:
        # No file has a name that is too long, or has a zero in it.
        with suppress(OSError, ValueError):
            if (path := (folder / name.replace("\\", "/").lstrip("/")).resolve()).is_file():
                yield path
