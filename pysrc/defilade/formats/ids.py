"""Ids for the things in a file that have none."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from defilade.scene.model import LISTS

Json = dict[str, Any]

# Players get the ids of these, so theirs must not count the others.
_ACTORS = ("tokens", "areas")
_SIGNS, _LENGTH = "bcdfghjkmnpqrstvwxz23456789", 5


def with_ids(data: Json) -> Json:
    groups = {name: data[name] for name in LISTS.values() if isinstance(data.get(name), list)}
    things = [thing for group in groups.values() for thing in group if isinstance(thing, dict)]
    if all(thing.get("id") is not None for thing in things):
        return data
    taken = {str(thing.get("id")) for thing in things}
    for name, group in groups.items():
        data[name] = list(group)
        missing = {i: t for i, t in enumerate(group) if isinstance(t, dict) and t.get("id") is None}
        for i, ids in _candidates(name, missing):
            taken.add(new := next(key for key in ids if key not in taken))
            data[name][i] = {"id": new} | group[i] | {"id": new}
    return data


def opaque_ids(prefix: str, seed: str) -> Iterator[str]:
    """Ids that look random, and are always the same for one seed. Take the first that is free."""
    rng = Random(seed.encode(errors="replace"))
    while True:
        yield prefix + "".join(_SIGNS[int(rng.random() * len(_SIGNS))] for _ in range(_LENGTH))


def _candidates(name: str, missing: dict[int, Json]) -> Iterator[tuple[int, Iterator[str]]]:
    """Each thing's place in the list `name`, with the ids that it may take."""
    if name not in _ACTORS:
        numbered = (f"{name[0]}{n}" for n in count(1))
        yield from ((i, numbered) for i in missing)
        return
    series: dict[str, Iterator[str]] = {}
    # Of several on one spot, a secret one must not take the id that another would have had.
    for i in sorted(missing, key=lambda i: bool(missing[i].get("secret"))):
        spot = _spot(missing[i])
        yield i, series.setdefault(spot, opaque_ids(name[0], spot))


def _spot(thing: Json) -> str:
    """Its place, as the same text however the numbers were typed."""
    typed = (str(thing.get(axis)).strip().replace(",", ".") for axis in "xy")
    try:
        return repr([thing.get("storey"), *(float(number) + 0.0 for number in typed)])
    except ValueError:
        return ""
