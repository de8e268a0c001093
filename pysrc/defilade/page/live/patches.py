"""A team's copy as lines of JSON, so that only the lines that have changed need be sent.

Each list has a line for each thing, and the head has the rest. Explored ground is the exception:
its lines are the cells that have come or gone. No file or browser storage but the device's own
last copy has this form.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel
from pydantic_core import from_json

from defilade.formats import game_file, native
from defilade.formats.checks import checked
from defilade.geometry.cells import Cells
from defilade.page.live.messages import Patch
from defilade.players.exploring import entries, remembered
from defilade.players.sight import Ground, on
from defilade.scene import edits, explored, limits
from defilade.scene.errors import SceneError
from defilade.scene.model import Explored, Scene

_HEAD, _GAMES, _ORDER, _FLIPPED = "head", "games", "order", "flipped"
_LISTS = tuple(name for name in native.LISTED if name not in ("explored", "last_seen", "steps"))

Lines = dict[str, list[str]]


class CopyWriter:
    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._lines: Lines = {}
        self._ground: Ground = {}

    def write(self, scene: Scene) -> Patch:
        """Take this as the copy, and return what leads to it from the last. That may be nothing."""
        old, self._lines = self._lines, self._lines_of(scene)
        patch = {
            name: _runs(old.get(name, []), lines)
            for name, lines in self._lines.items()
            if lines != old.get(name, [])
        }
        if self._scene is None or scene.explored != self._scene.explored:
            was, self._ground = self._ground, remembered(scene, scene.audience)
            patch |= _flipped(was, self._ground)
        self._scene = scene
        return patch

    def whole(self) -> Patch:
        return _whole(self._lines, self._ground)

    def _lines_of(self, scene: Scene) -> Lines:
        lines: Lines = {}
        for name in _LISTS:
            old, things = getattr(self._scene, name, ()), getattr(scene, name)
            known = dict(zip(map(id, old), self._lines.get(name, ()), strict=True))
            lines[name] = [known.get(id(one)) or _line(one) for one in things]
        head = native.plain(scene.model_copy(update=dict.fromkeys(native.LISTED, ())), False)
        lines[_GAMES] = list(map(native.to_json, head.pop("games", ())))
        lines[_ORDER] = list(map(native.to_json, head.get("turns", {}).pop("order", ())))
        return lines | {_HEAD: [native.to_json(head)]}


class CopyReader:
    """It checks each copy as a file is checked. A bad patch leaves it as it was."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._lines: Lines = {}
        self._ground: Ground = {}

    def read(self, patch: Patch) -> Scene:
        """What has not changed stays the same object, since a change is found by identity."""
        changes = {name: runs for name, runs in patch.items() if name != _FLIPPED}
        lines = self._lines | {
            name: _followed(self._lines.get(name, []), runs) for name, runs in changes.items()
        }
        scene = self._with_old_parts(checked(self._data(lines)).scene, lines)
        if not scene.audience:
            raise SceneError("audience: is missing")
        ground = _after_flips(self._ground, patch.get(_FLIPPED, []))
        if self._scene and ground is self._ground and scene.storeys == self._scene.storeys:
            known = self._scene.explored
        else:
            known = tuple(entries(scene, scene.audience, ground))
        self._scene = scene.model_copy(update={"explored": known})
        self._lines, self._ground = lines, ground
        return self._scene

    def whole(self) -> Patch:
        return _whole(self._lines, self._ground)

    def _known(self, name: str) -> dict[str, BaseModel]:
        return dict(zip(self._lines.get(name, ()), getattr(self._scene, name, ()), strict=True))

    def _data(self, lines: Lines) -> dict[str, Any]:
        head = _parsed("".join(lines.get(_HEAD, ())))
        data = {key: value for key, value in head.items() if key not in (*native.LISTED, "assets")}
        for name in _LISTS:
            known = self._known(name)
            data[name] = [known.get(line) or _parsed(line) for line in lines.get(name, ())]
        if self._scene and lines.get(_GAMES) is self._lines.get(_GAMES):
            data["games"] = self._scene.games
        else:
            data["games"] = game_file.checked_games(list(map(_parsed, lines.get(_GAMES, ()))))
        if isinstance(data.get("turns"), dict):
            data["turns"]["order"] = list(map(_parsed, lines.get(_ORDER, ())))
        return data

    def _with_old_parts(self, scene: Scene, lines: Lines) -> Scene:
        if (old := self._scene) is None:
            return scene
        parts = {
            name: getattr(old, name)
            for name in Scene.model_fields
            if name not in native.LISTED and getattr(old, name) == getattr(scene, name)
            if name in scene.model_fields_set
        }
        for name in _LISTS:
            if lines.get(name) is self._lines.get(name):
                parts[name] = getattr(old, name)
            else:
                known, pairs = (
                    self._known(name),
                    zip(lines[name], getattr(scene, name), strict=True),
                )
                parts[name] = tuple(known.get(line, thing) for line, thing in pairs)
        return scene.model_copy(update=parts)


def _line(value: BaseModel) -> str:
    return native.to_json(native.plain_value(value))


def _parsed(line: str) -> dict[str, Any]:
    try:
        value = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise SceneError(f"a line is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise SceneError("a line is not an object")
    return value


def _whole(lines: Lines, ground: Ground) -> Patch:
    whole: Patch = {name: [*part] for name, part in lines.items() if part}
    return whole | _flipped({}, ground)


def _runs(old: Sequence[str], new: Sequence[str]) -> list[str | tuple[int, int]]:
    places = {line: at for at, line in enumerate(old)}
    runs: list[str | tuple[int, int]] = []
    for line in new:
        last = runs[-1] if runs else ""
        if isinstance(last, tuple) and sum(last) < len(old) and old[sum(last)] == line:
            runs[-1] = last[0], last[1] + 1
        else:
            runs.append((places[line], 1) if line in places else line)
    return runs


def _followed(old: list[str], runs: Sequence[str | tuple[int, int]]) -> list[str]:
    lines: list[str] = []
    for run in runs:
        if not isinstance(run, str) and sum(run) > len(old):
            raise SceneError("the change is to another copy")
        lines += [run] if isinstance(run, str) else old[run[0] : sum(run)]
        if len(lines) > limits.SEGMENTS:
            raise SceneError(f"a list has more than {limits.SEGMENTS:,} entries")
    return lines


def _flipped(old: Mapping[str | None, Cells], new: Mapping[str | None, Cells]) -> Patch:
    lines: list[str | tuple[int, int]] = []
    for storey in sorted({*old, *new}, key=lambda key: key or ""):
        if rows := (on(old, storey) ^ on(new, storey)).rows:
            cells = {"storey": storey, "top": min(rows), "rows": explored.written(rows)}
            lines.append(native.to_json(cells))
    return {_FLIPPED: lines} if lines else {}


def _after_flips(ground: Ground, lines: Sequence[object]) -> Ground:
    for line in lines:
        entry = edits.make(Explored, **_parsed(str(line)) | {"team": "theirs"})
        flipped = Cells(explored.read(entry.rows, entry.top))
        ground = {**ground, entry.storey: on(ground, entry.storey) ^ flipped}
    return ground
