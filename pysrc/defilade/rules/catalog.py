"""The games on offer: ours, which are the files in `games/`, and those that a scene brings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from defilade.remembered import Same
from defilade.rules.game import Game
from defilade.scene.errors import SceneError, explained, quote
from defilade.scene.frozen import FrozenDict
from defilade.scene.words import folded

FOLDER = Path(__file__).parents[1] / "games"

Json = Mapping[str, Any]


class Games(Mapping[str, Game]):
    """Ours and then a scene's own, by id. Each is checked and built when it is first used."""

    def __init__(self, own: Sequence[Json] = ()) -> None:
        self.own = {file["id"]: file for file in own}
        self.files: Mapping[str, Json] = {**_our_files(), **self.own}

    def __getitem__(self, game_id: str) -> Game:
        return game_of(self.own[game_id]) if game_id in self.own else _ours(game_id)

    def __contains__(self, game_id: object) -> bool:
        return game_id in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    @property
    def names(self) -> dict[str, str]:
        return {key: file["name"] for key, file in self.files.items()}

    @property
    def labels(self) -> dict[str, str]:
        """The longer names, for a list to choose from."""
        return {key: file.get("long_name") or file["name"] for key, file in self.files.items()}

    def meant(self, typed: object) -> str | None:
        """The id of the game that someone has typed the id, a name or an alias of."""
        if not isinstance(typed, str) or typed in self.files:
            return typed if isinstance(typed, str) else None
        wanted = folded(typed)
        for key, file in self.files.items():
            names = key, file["name"], file.get("long_name") or key, *file.get("aliases", ())
            if wanted in map(folded, names):
                return key
        return None

    def find(self, game_id: str, where: str = "rules.id") -> Game:
        if game_id not in self:
            known = ", ".join(self)
            raise SceneError(f"{where}: unknown game {quote(game_id)} (choose from {known})")
        return self[game_id]


def game_of(file: Json) -> Game:
    """The game in a file that has been checked."""
    return (
        _of_a_frozen_file(Same(file)) if isinstance(file, FrozenDict) else _built(json.dumps(file))
    )


@lru_cache(maxsize=64)
def _of_a_frozen_file(file: Same) -> Game:
    """A scene's own game is asked for many times in a frame, and writing it out is slow."""
    return _built(json.dumps(file.value))


@lru_cache(maxsize=64)
def _built(text: str) -> Game:
    return Game.model_validate_json(text)


@cache
def _ours(game_id: str) -> Game:
    file = _our_files()[game_id]
    with explained(file, [f"{game_id}.json"]):
        return Game.model_validate(file)


@cache
def _our_files() -> dict[str, Json]:
    files = (json.loads(path.read_bytes()) for path in FOLDER.glob("*.json"))
    last = Game.model_fields["order"].default
    return {f["id"]: f for f in sorted(files, key=lambda f: (f.get("order", last), f["name"]))}
