"""A scene file made shorter for a link, with nothing lost."""

import re
from itertools import accumulate, pairwise
from typing import Any

from defilade.scene.model import LISTS

# Words that most scenes have, which zlib may refer back to. Links depend on every byte of it.
PRIMER = (
    b'"steps":[{"caption":"","round":1,"acting":"","open":[],"markings":[{"text":"","explored":'
    b'[{"team":"","top":,"rows":"=;;;;;;;;;;;;;;;;;"audience":"","storeys":[{"elevation":10.0,'
    b'"ground":[{"height":"run":"floors":[{"storey":"s1","hex-pointy","gridless","units":"m",'
    b'"operator","tide","saga","cold-dice","dnd5e","pf2e","ambient":"dark","dim","notes":"'
    b'"secret":true,"filled":true,"limited":true,"one_way":"bottom":0.0,"top":"window","low-wall",'
    b'"pillar","furniture","smoke","pairs":[{"aware":true,"detected":true,"overrides":{"areas":[{'
    b'"shape":"burst","length":"direction":"turns":{"order":[{"token":"","initiative":"round":1,'
    b'"current":"senses":{"darkvision":60.0},"light":{"speed":30.0,"fallen":true,"prone","crouched"'
    b'"attacks":[{"name":"","kind":"melee","range":"choices":{"damage":"1d8+","stats":{"guardian":{'
    b'"lights":[{"bright":20.0,"dim":40.0,"id":"l1","x":,"y":,"color":"#ff"}]}'
    b'{"format":"defilade","version":2,"name":"","grid":{"type":"square","distance":5.0,"units":"ft"'
    b'},"rules":{"id":"guardian","options":{}},"picture":{"hash":"","x":0.0,"y":0.0,"width":.0,'
    b'"height":.0,"pixels":},"focus":{"source":"","target":"","attack":{"kind":"ranged"}},'
    b'"obstacles":[{"id":"o1","kind":"wall","points":"1 "},{"kind":"door","points":"256 ",'
    b'"open":true}],"regions":[],"tokens":[{"id":"t1","name":"","x":.5,"y":.5,"size":1.0,'
    b'"stance":"standing","team":"Blue"},{"name":"","x":.5,"y":.5,"size":1.0,"stance":"standing",'
    b'"team":"Red"}]'
)

# Most maps are drawn on a grid, in pixels, or to so many decimals.
_PARTS = (1, 2, 4, 10, 100, 140, 256, 1000, 10_000, 100_000, 1_000_000)
_DECIMALS = 6
_NUMBERED = re.compile(r"(.*?)([1-9]\d{0,8})", re.DOTALL | re.ASCII)


def squeezed(data: dict[str, Any]) -> dict[str, Any]:
    """An id that counts on from the one before goes, and points become steps in whole numbers."""
    lists = {}
    for name in data.keys() & LISTS.values():
        expected = [None, *(_after(thing["id"]) for thing in data[name])]
        lists[name] = [
            {
                key: _as_steps(value) if key == "points" and _has_points(name) else value
                for key, value in thing.items()
                if (key, value) != ("id", counted)
            }
            for thing, counted in zip(data[name], expected, strict=False)
        ]
    return data | lists


def restored(data: dict[str, Any]) -> dict[str, Any]:
    """Damage shows as a `ValueError`, a `TypeError` or the like."""
    for name in data.keys() & LISTS.values():
        expected = None
        for thing in data[name]:
            expected = _after(thing.setdefault("id", expected))
            if _has_points(name) and isinstance(thing.get("points"), str):
                parts, *steps = map(int, thing["points"].split())
                xs, ys = ([_value(n, parts) for n in accumulate(steps[i::2])] for i in (0, 1))
                thing["points"] = list(zip(xs, ys, strict=True))
    return data


def _has_points(name: str) -> bool:
    """On anything else, a key of that name is the user's own."""
    return name not in ("tokens", "areas", "lights")


def _after(key: str) -> str | None:
    found = _NUMBERED.fullmatch(key)
    return f"{found[1]}{int(found[2]) + 1}" if found else None


def _as_steps(points: list[list[float]]) -> Any:
    """How many parts a square has, and then how far each point is from the last, in those."""
    values = [value for point in points for value in point]
    for parts in _PARTS:
        if all(_value(round(value * parts), parts) == value for value in values):
            whole = [(0, 0), *((round(x * parts), round(y * parts)) for x, y in points)]
            return f"{parts} " + " ".join(
                f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(whole)
            )
    return points


def _value(number: int, parts: int) -> float:
    return round(number / parts, _DECIMALS)
