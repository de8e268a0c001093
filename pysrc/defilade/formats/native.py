"""Our own scene file."""

import json
import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from pydantic import BaseModel

from defilade.formats import game_file, keys
from defilade.formats.checks import checked
from defilade.formats.ids import with_ids
from defilade.formats.imported import Imported
from defilade.formats.spelling import carry_choices_over, respell, respell_party, set_aside_misfits
from defilade.rules.catalog import Games
from defilade.scene.errors import SceneError, quote
from defilade.scene.migrations import migrate, version_of
from defilade.scene.model import VERSION, Obstacle, Scene, Token
from defilade.scene.storeys import pictures_of
from defilade.scene.words import folded, meant

_STEERING = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Written even when they are defaults, so that a file shows what it means.
_SPELLED_OUT: dict[type[BaseModel], tuple[str, ...]] = {
    Obstacle: ("kind",),
    Token: ("size", "stance"),
}
# In this version, a change of rules left the old game's choices in the focus.
_LEFT_CHOICES_BEHIND = 2
_ALWAYS = ("obstacles", "regions", "tokens")
_IF_ANY = (
    *("storeys", "ground", "floors", "lights", "areas", "markings"),
    *("pairs", "log", "explored", "last_seen", "steps"),
)
# The fields that are written one thing at a time.
LISTED = (*_ALWAYS, *_IF_ANY)


def new_scene(**fields: Any) -> Scene:
    """A checked scene. Things without an id get one."""
    return read({"format": "defilade", "version": VERSION, **fields}).scene


def converted(**fields: Any) -> Scene:
    """Like `new_scene`, for another tool's map. Its messages cannot name a place in that file."""
    try:
        return new_scene(**fields)
    except SceneError as error:
        raise SceneError(f"the map does not fit in a scene: {error}") from None


def is_ours(data: Mapping[str, Any]) -> bool:
    return meant(_typed(data, "format"), ["defilade"]) is not None


def read(data: Mapping[str, Any]) -> Imported:
    if not is_ours(data):
        found = f"found {quote(data['format'])}" if "format" in data else "it is missing"
        raise SceneError(f'format: must be "defilade" ({found})')
    data = {key: value for key, value in data.items() if key != "$schema"}
    version = version_of({"version": _typed(data, "version")})
    slips, is_old = keys.slips_in(data), version < VERSION
    if not (slips and is_old):
        return _read(data, version, keys.mend(slips, is_old))
    mended = deepcopy(data)
    try:
        return _read(mended, version, keys.mend(keys.slips_in(mended), is_old))
    except SceneError as error:
        # Older versions kept such keys as the user's own, with any value.
        for slip in slips:
            if slip.name != "secret":
                keys.set_aside(slip)
        try:
            return _read(data, version, keys.mend(keys.slips_in(data), is_old))
        except SceneError:
            raise error from None


def _typed(data: Mapping[str, Any], name: str) -> Any:
    near = (value for key, value in data.items() if folded(key) == name)
    return data[name] if name in data else next(near, None)


def _read(data: dict[str, Any], version: int, notes: list[str]) -> Imported:
    respell_party(data)
    data = with_ids(migrate(data))
    if version < VERSION:
        set_aside_misfits(data)
    if data.get("games") is not None:
        data["games"] = game_file.checked_games(data["games"])
    respell(data, Games(data.get("games") or ()))
    if version == _LEFT_CHOICES_BEHIND:
        notes += carry_choices_over(data)
    imported = checked(data)
    imported.notes[:0] = notes
    return imported


def plain(scene: Scene, pictures: bool = True) -> dict[str, Any]:
    """The scene as JSON values, with only the pictures that it uses."""
    lists = [*_ALWAYS, *(name for name in _IF_ANY if getattr(scene, name))]
    head = scene.model_dump(mode="json", exclude_unset=True, exclude={*LISTED, "assets"})
    data = {
        **_without_nulls(head, Scene),
        "grid": plain_value(scene.grid, "type", "distance", "units"),
        "rules": plain_value(scene.rules, "id", "options"),
    }
    data = _in_order(data, Scene)
    data |= {name: [plain_value(thing) for thing in getattr(scene, name)] for name in lists}
    if pictures and (assets := used_assets(scene)):
        data["assets"] = assets
    return data


def plain_value(value: BaseModel, *always: str) -> dict[str, Any]:
    written = value.model_dump(mode="json", exclude_unset=True)
    if None in written.values():
        written = _without_nulls(written, type(value))
    missing = [name for name in always or _SPELLED_OUT.get(type(value), ()) if name not in written]
    if not missing:
        return written
    return _in_order(written | {name: getattr(value, name) for name in missing}, type(value))


def _without_nulls(data: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """A null field is read as a missing one. An unknown key keeps its null."""
    return {k: v for k, v in data.items() if v is not None or k not in model.model_fields}


def _in_order(data: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Keys keep one order, so that saving a file again changes nothing."""
    return {name: data[name] for name in model.model_fields if name in data} | data


def used_assets(scene: Scene) -> dict[str, str]:
    used = {token.portrait for token in scene.tokens}
    used.update(token.portrait for step in scene.steps for token in step.tokens or ())
    used.update(picture.hash for picture in pictures_of(scene))
    return {key: url for key, url in scene.assets.items() if key in used}


def dumps(scene: Scene, *, pictures: bool = True) -> str:
    """The text of a scene file, with each thing on a line of its own."""
    parts: list[str] = []
    for key, value in plain(scene, pictures).items():
        parts += [",\n  " if parts else "{\n  ", to_json(key), ": "]
        if isinstance(value, list) and value:
            parts += ["[\n    ", _tamed(",\n    ".join(map(_encoder(None).encode, value))), "\n  ]"]
        else:
            parts.append(to_json(value))
    return "".join([*parts, "\n}\n"])


def to_json(value: Any, indent: int | None = None) -> str:
    return _tamed(_encoder(indent).encode(value))


def _encoder(indent: int | None) -> json.JSONEncoder:
    gaps = (",", ": " if indent else ":")
    return json.JSONEncoder(ensure_ascii=False, separators=gaps, allow_nan=False, indent=indent)


def _tamed(text: str) -> str:
    """Names stay readable in any script, but characters that steer a terminal are escaped."""
    if text.isascii() and "\x7f" not in text:
        return text
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def schema() -> dict[str, Any]:
    described = Scene.model_json_schema()
    # Only a scene that brings a game may name one that is not ours.
    ours = {"properties": {"id": {"enum": list(Games())}}}
    described |= {"if": {"required": ["games"]}, "else": {"properties": {"rules": ours}}}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}
