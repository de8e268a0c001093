"""Reading and writing a game file."""

import json
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from defilade.formats.numbers import validated
from defilade.rules.catalog import Games, game_of
from defilade.rules.schema import FORMAT, GAME_VERSION, GameFile
from defilade.scene import limits
from defilade.scene.errors import Path, SceneError, place, placed, quote
from defilade.scene.words import meant

Json = dict[str, Any]


def is_game(data: Any) -> bool:
    return isinstance(data, Mapping) and meant(data.get("format"), [FORMAT]) is not None


def checked_game(data: Any, under: Path = ()) -> Json:
    """A game as it is stored in a scene. `under` is its place there."""
    # Most scenes bring no game, so a start does not load the checks.
    from defilade.formats.game_checks import check_game

    if not is_game(data):
        raise placed((place([*under, "format"]), f"must be {quote(FORMAT)} in a game file"))
    _check_size(data, under)
    data = {key: value for key, value in deepcopy(dict(data)).items() if key != "$schema"}
    version = data.get("version")
    if isinstance(version, int) and version > GAME_VERSION:
        why = f"this game was saved by a newer Defilade (version {version}). Update to open it"
        raise placed((place([*under, "version"]), why))
    if str(version).strip() in (str(GAME_VERSION), f"{GAME_VERSION}.0"):
        data["version"] = GAME_VERSION
    file = validated(GameFile, data, under).model_dump(mode="json", exclude_unset=True)
    if file["id"] in Games():
        why = f"{quote(file['id'])} is the id of one of Defilade's own games: choose another"
        raise placed((place([*under, "id"]), why))
    check_game(game_of(file), under)
    return file


def checked_games(games: Any) -> list[Json]:
    """The `games` of a scene file."""
    if not isinstance(games, list | tuple):
        raise SceneError("games: must be a list")
    if len(games) > limits.GAMES:
        raise SceneError(f"games: there are {len(games):,}, and the limit is {limits.GAMES}")
    files = [checked_game(game, ["games", i]) for i, game in enumerate(games)]
    for i, file in enumerate(files):
        if any(earlier["id"] == file["id"] for earlier in files[:i]):
            raise SceneError(f"games[{i}].id: {quote(file['id'])} is listed twice")
    return files


def schema() -> Json:
    described = GameFile.model_json_schema()
    described["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}


def _check_size(data: Mapping[str, Any], under: Path) -> None:
    try:
        size = len(json.dumps(data, ensure_ascii=False).encode())
    except (TypeError, ValueError):
        raise placed((place(under), "a game must be plain JSON values, in valid Unicode")) from None
    if size > limits.GAME_BYTES:
        why = f"the game has {size:,} bytes, and the limit is {limits.GAME_BYTES:,}"
        raise placed((place(under), why))
