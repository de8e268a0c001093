"""Names and initials, cut so that no two tokens look alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import count, islice, takewhile
from operator import attrgetter, eq
from string import punctuation

from defilade.render.markup import shortened
from defilade.scene.model import Scene

_CUT = "\N{HORIZONTAL ELLIPSIS}"
_NUMBER = re.compile(r"(?<=\D)\d{1,2}$")
_ID_AND_NAME = attrgetter("id", "name")

# A token with no name goes by its id.
_Labels = tuple[tuple[str, str], ...]


def short_names(scene: Scene, most: int) -> dict[str, str]:
    """By id. A name loses its end, or its middle if the end is what tells it apart."""
    return _short_names(_labels(scene), most)


def telling_names(scene: Scene, most: int) -> dict[str, str]:
    """For places that cut ends by themselves: whole, unless the first letters do not tell."""
    return _telling_names(_labels(scene), most)


def initials(scene: Scene) -> dict[str, str]:
    return _initials(_labels(scene))


def _labels(scene: Scene) -> _Labels:
    return tuple(map(_ID_AND_NAME, scene.tokens))


@lru_cache(maxsize=8)
def _short_names(labels: _Labels, most: int) -> dict[str, str]:
    plain = {key: " ".join((label or key).split()) for key, label in labels}
    short: dict[str, str] = {}
    for cut, names in _grouped(set(plain.values()), lambda name: shortened(name, most)).items():
        short |= _apart(names, most) if len(names) > 1 else {names[0]: cut}
    return {key: short[name] for key, name in plain.items()}


@lru_cache(maxsize=4)
def _telling_names(labels: _Labels, most: int) -> dict[str, str]:
    short = _short_names(labels, most)
    named = {key: name or key for key, name in labels}
    return {k: name if short[k] == shortened(name, most) else short[k] for k, name in named.items()}


def _apart(names: Sequence[str], most: int) -> dict[str, str]:
    """They begin alike. Each shows its end, or else the place where it parts from its likest."""
    head = (most - 1) // 3
    room = most - 1 - head
    ends = {name: f"{name[:head].rstrip()}{_CUT}{name[-room:].lstrip()}" for name in names}
    if len(set(ends.values())) == len(names):
        return ends
    found = {}
    for i, name in enumerate(names):
        beside = [*names[max(0, i - 1) : i], *names[i + 1 : i + 2]]
        parts = max(sum(takewhile(bool, map(eq, name, other))) for other in beside)
        start = max(name.rfind(" ", 0, parts) + 1, parts - room + 3)
        found[name] = f"{name[:head].rstrip()}{_CUT}{shortened(name[start:], room)}"
    return found if len(set(found.values())) == len(names) else _numbered(names, most)


def _numbered(names: Sequence[str], most: int) -> dict[str, str]:
    return {name: f"{shortened(name, most - 3)} {i}" for i, name in enumerate(names, 1)}


@lru_cache(maxsize=4)
def _initials(labels: _Labels) -> dict[str, str]:
    labels = tuple((key, name or key) for key, name in labels)
    usual = {key: _usual(name) for key, name in labels}
    shared, twins = Counter(usual.values()), Counter(name for _, name in labels)
    taken = {letters for letters, times in shared.items() if times == 1}
    numbers: dict[str, count[int]] = defaultdict(lambda: count(1))
    for key, name in labels:
        if shared[letters := usual[key]] > 1:
            others = islice(filter(str.isalpha, name.strip()[1:] * (twins[name] == 1)), 12)
            tail = letters[1:] if _NUMBER.search(name) else ""
            tries = (f"{letters[0]}{other.lower()}{tail}" for other in others)
            counted = (f"{letters[0]}{number}" for number in numbers[letters[0]])
            usual[key] = next(new for way in (tries, counted) for new in way if new not in taken)
            taken.add(usual[key])
    return usual


def _usual(name: str) -> str:
    words = [word.lstrip(punctuation) for word in name.split() if word.strip(punctuation)] or ["?"]
    number = _NUMBER.search(name)
    return (words[0][0] + (number[0] if number else words[-1][0] * (len(words) > 1))).upper()


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in sorted(names):
        groups[key(name)].append(name)
    return groups
