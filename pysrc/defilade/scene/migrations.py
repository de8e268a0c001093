"""Bring an older scene file up to the current version, as raw data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from types import MappingProxyType
from typing import Any

from defilade.scene.edits import numbered_ids
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import LISTS, VERSION

Step = Callable[[dict[str, Any]], dict[str, Any]]

# Keys that version 2 has given a meaning, by the way to them. A star is every entry of a list.
_NEW_OPTIONS = ("least_cover", "lightly_from", "heavily_from")
_NEW_KEYS = {
    "": (
        *("audience", "turns", "log", "ground", "storeys", "floors"),
        *("markings", "explored", "steps"),
    ),
    "obstacles *": ("overrides", "storey", "see_within", "see_beyond"),
    "regions *": ("storey",),
    "lights *": ("storey",),
    "areas *": ("height", "choices", "storey"),
    "tokens *": ("attacks", "in_hand", "initiative_bonus", "storey"),
    "rules options": _NEW_OPTIONS,
    "other_rules * options": _NEW_OPTIONS,
    "tokens * stats pf2e": ("stealth", "perception", "reach", "hiding"),
}
# And those that version 3 has.
_NEW_IN_TOKENS = ("unconfirmed_from", "icon", "hp", "max_hp", "wounds", "conditions", "nudged")
_NEW_SENSES = ("sight", "devils_sight", "see_invisible", "truesight")
_NEW_IN_THE_LOG = ("told", "kind", "attacker", "real_dice", "changes", "dropped")

# Under any other id, an older file's stats, choices and grades were the user's own.
GAMES_IN_VERSION_2 = ("dnd5e", "pf2e", "guardian", "operator", "tide", "saga", "cold-dice")


def _to_version_2(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept unknown keys. Those whose names now have a meaning are moved aside."""
    for way, keys in _NEW_KEYS.items():
        data = _cleared(data, way.split(), keys)
    return _with_secret_flags(data, ("areas", "lights", "regions"))


def _to_version_3(data: dict[str, Any]) -> dict[str, Any]:
    """A `party` that names one of the scene's teams already means what it now does."""
    tokens = data.get("tokens") if isinstance(data.get("tokens"), list) else []
    teams = [token.get("team") for token in tokens or () if isinstance(token, dict)]
    if not (isinstance(data.get("party"), str) and data["party"] in teams):
        data = _cleared(data, [], ["party"])
    data = _cleared(data, [], ["last_seen", "games", "open_numbers"])
    if data.get("audience"):
        # A team's copy used to come with its foes' armor.
        data = {**data, "open_numbers": True}
    data = _cleared(data, ["turns"], ["moved", "odd_diagonals", "copies_share", "taken_out"])
    data = _cleared(data, ["log", "*"], _NEW_IN_THE_LOG)
    for way in ("tokens *", "steps * tokens *"):
        data = _cleared(data, way.split(), _NEW_IN_TOKENS)
        data = _changed(data, way.split(), _with_own_health)
        data = _cleared(data, [*way.split(), "attacks", "*"], ["angle", "width", "height", "wraps"])
        data = _cleared(data, [*way.split(), "senses"], _NEW_SENSES)
        data = _cleared(data, [*way.split(), "light"], ["angle", "priority"])
    for way in ("lights *", "steps * lights *"):
        data = _cleared(data, way.split(), ["angle", "direction", "priority"])
    for way in ("regions *", "steps * regions *"):
        data = _cleared(data, way.split(), ["priority"])
    for way in ("areas *", "steps * areas *"):
        data = _cleared(data, way.split(), ["pitch", "stays"])
    for way in ("rules options", "other_rules * options"):
        data = _cleared(data, way.split(), ["edition"])
    data = _cleared(data, ["obstacles", "*"], ["look", "stops_light", "part_of"])
    data = _cleared(data, ["ground", "*"], ["detached"])
    return _with_ids_kept(_with_secret_flags(data, ("ground", "floors", "storeys")))


def _with_own_health(token: dict[str, Any]) -> dict[str, Any]:
    """Guardian had stats for what every token now has."""
    stats = token.get("stats")
    if not (isinstance(stats, dict) and isinstance(stats.get("guardian"), dict)):
        return token
    kept, moved = dict(stats["guardian"]), dict[str, Any]()
    if (health := kept.pop("health", None)) is not None:
        moved["hp"] = health
    if not _says_no(kept.pop("incapacitated", None)):
        moved["conditions"] = [{"name": "incapacitated"}]
    return {**token, **moved, "stats": {**stats, "guardian": kept}}


def _with_ids_kept(data: dict[str, Any]) -> dict[str, Any]:
    """Tokens and areas with no id used to be numbered. Those that the file names keep that id."""
    groups = {name: data[name] for name in LISTS.values() if isinstance(data.get(name), list)}
    ids = [one.get("id") for group in groups.values() for one in group if isinstance(one, dict)]
    if None not in ids:
        return data
    taken = set(map(str, ids))
    named = set(_texts([data.get(key) for key in ("focus", "pairs", "turns", "areas", "steps")]))
    for name in groups.keys() & {"tokens", "areas"}:
        numbered = numbered_ids(name[0], taken)
        kept = [
            {**one, "id": key}
            if isinstance(one, dict) and one.get("id") is None and (key := next(numbered)) in named
            else one
            for one in groups[name]
        ]
        data = {**data, name: kept}
    return data


def _texts(part: Any) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, list | dict):
        for item in part.values() if isinstance(part, dict) else part:
            yield from _texts(item)


def _with_secret_flags(data: dict[str, Any], lists: Sequence[str]) -> dict[str, Any]:
    for name in lists:
        if isinstance(data.get(name), list):
            data = {**data, name: [_with_secret_flag(thing) for thing in data[name]]}
    return data


def _cleared(data: dict[str, Any], way: Sequence[str], keys: Sequence[str]) -> Any:
    return _changed(
        data, way, lambda part: reduce(_set_aside, filter(part.__contains__, keys), part)
    )


def _changed(part: Any, way: Sequence[str], change: Step) -> Any:
    """With the change made to each object at the end of the way."""
    if not way:
        return change(part) if isinstance(part, dict) else part
    if way[0] == "*" and isinstance(part, list):
        return [_changed(entry, way[1:], change) for entry in part]
    if isinstance(part, dict) and way[0] in part:
        return {**part, way[0]: _changed(part[way[0]], way[1:], change)}
    return part


def _with_secret_flag(thing: Any) -> Any:
    written = thing.get("secret") if isinstance(thing, dict) else None
    if written is None or isinstance(written, bool):
        return thing
    return {**_set_aside(thing, "secret"), "secret": not _says_no(written)}


def _says_no(written: Any) -> bool:
    return not written or str(written).strip().casefold() in ("false", "no", "off", "0")


def _set_aside(data: dict[str, Any], key: str) -> dict[str, Any]:
    free = aside_key(data, key)
    return {free if name == key else name: value for name, value in data.items()}


def aside_key(data: Mapping[str, Any], key: str) -> str:
    """A free key that means nothing, to keep the value of `key` under."""
    free = f"old_{key}"
    while free in data:
        free = f"old_{free}"
    return free


# The step under N turns version N into version N + 1.
STEPS: Mapping[int, Step] = MappingProxyType({1: _to_version_2, 2: _to_version_3})


def migrate(
    data: dict[str, Any], steps: Mapping[int, Step] = STEPS, current: int = VERSION
) -> dict[str, Any]:
    for step in range(version_of(data, current), current):
        data = steps[step](data)
    return {**data, "version": current}


def version_of(data: Mapping[str, Any], current: int = VERSION) -> int:
    """The version that a file was written in, if it is one that can be read."""
    written = data.get("version")
    if written is None:
        raise SceneError(f"version: is missing (the current one is {current})")
    digits = str(written).strip().removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) >= 1):
        raise SceneError(f"version: must be a whole number from 1 (found {quote(written)})")
    if int(digits) > current:
        raise SceneError(
            f"version: this scene was saved by a newer Defilade (version {int(digits)}; "
            f"this one reads up to {current}). Update Defilade to open it"
        )
    return int(digits)
