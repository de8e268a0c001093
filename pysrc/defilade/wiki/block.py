"""One fenced block: the file that it names, drawn for readers."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path

from defilade.formats import loader
from defilade.formats.art_cutter import cut_picture
from defilade.players.art import with_art_cut
from defilade.players.cautions import cautions
from defilade.players.handouts import handout
from defilade.render.markup import Markup, tag
from defilade.render.picture import Cropping, picture_of
from defilade.rules.battlefield import Battlefield
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import ASSET, check_team
from defilade.scene.storeys import opening_storey

_KEYS = ("scene", "team", "crop")


def figure(
    lines: Sequence[str], folders: Sequence[Path], root: Path, tell: Callable[[str], None]
) -> Markup:
    """The file is looked for in each of the folders, and must lie within `root`."""
    given = _settings(lines)
    crop, team = given.get("crop", "fight").casefold(), given.get("team")
    if crop not in ("fight", "map"):
        raise SceneError(f"crop: must be fight or map (found {quote(crop)})")
    name = given["scene"]
    path = _found(name, folders, root)
    try:
        scene = loader.load(path, on_note=tell)
    except SceneError as error:
        raise SceneError(f"{name}: {error}") from None
    held = {key: url for key, url in scene.assets.items() if not url.startswith(ASSET)}
    scene = scene.model_copy(update={"assets": held})
    copy = handout(Battlefield.of(scene), team and check_team(scene, team, "team"))
    for words in cautions(scene, copy, team):
        tell(f"{name}: {words}")
    shown = with_art_cut(copy.scene, cut_picture) if team else copy.scene
    cropping = Cropping("map" if crop == "map" else "fight", step=0 if shown.steps else None)
    storey = None if shown.steps else opening_storey(shown)
    drawing = picture_of(shown, storey=storey, cropping=cropping)
    source = f"data:image/svg+xml;base64,{b64encode(drawing.svg.encode()).decode()}"
    image = tag("img", src=source, alt=drawing.alt, style="max-width:100%")
    return tag("defilade-map", image, alt=drawing.alt, carried=True)


def _settings(lines: Sequence[str]) -> dict[str, str]:
    """A line is a key with its value, or else the file's name alone."""
    given: dict[str, str] = {}
    for line in filter(None, map(str.strip, lines)):
        key, colon, value = line.partition(":")
        key, value = (key.strip().casefold(), value) if colon else ("scene", line)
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
    typed = name.replace("\\", "/")
    for folder in [root] if typed.startswith("/") else folders:
        path = (folder / typed.lstrip("/")).resolve()
        if path.is_relative_to(root) and path.is_file():
            return path
    raise SceneError(f"there is no file {quote(name)} in the folder {quote(root.name)}")
