"""Finds a token's icon: the one that its name suggests, and those that a search turns up."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from defilade.scene.icon_words import ANIMALS, FOLK, MONSTERS, PEOPLE, VEHICLES
from defilade.scene.model import Token

# A token's icon once someone has chosen that it wear none, whatever its name may suggest.
NO_ICON = "none"
GROUPS = "people", "monsters", "animals", "vehicles"

# With how much each says of a token: a goblin archer is a goblin, but an elf ranger is a ranger.
_LISTS = (
    ("people", PEOPLE, 1),
    ("people", FOLK, 0),
    ("monsters", MONSTERS, 2),
    ("animals", ANIMALS, 2),
    ("vehicles", VEHICLES, 1),
)
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_PHRASE = 2


class Icon(NamedTuple):
    words: tuple[str, ...]
    group: str
    weight: int

    @property
    def label(self) -> str:
        return self.words[0].capitalize()


@cache
def icons() -> dict[str, Icon]:
    """Every icon, by name."""
    found = {}
    for group, lines, weight in _LISTS:
        for line in lines.strip().splitlines():
            name, words = line.split(": ")
            found[name] = Icon(tuple(words.split(", ")), group, weight)
    return found


def suggested_icon(name: str) -> str | None:
    """The icon for a token of this name, if any of its words has one."""
    return next(iter(suggested_icons(name)), None)


def icon_on_renaming(token: Token, name: str) -> str | None:
    """The icon follows the name, unless it was chosen by hand or the new name suggests none."""
    if token.icon in (None, suggested_icon(token.label)):
        return suggested_icon(name) or token.icon
    return token.icon


def suggested_icons(name: str) -> list[str]:
    """The icons for a name's words, best first. Of equals the last wins: a giant rat is a rat."""
    words = _WORD.findall(name.casefold())
    matches = [
        ((length, icons()[icon].weight, start), icon)
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(words) - length + 1)
        for icon in _listing(" ".join(words[start : start + length]))
    ]
    matches.sort(key=lambda match: match[0], reverse=True)
    return list(dict.fromkeys(icon for _, icon in matches))


def search_icons(typed: str) -> list[str]:
    """The icons that the text suggests, and then those with words that begin as its words do."""
    wanted = _WORD.findall(typed.casefold())
    begun = (
        name
        for name, words in _words_by_icon().items()
        if wanted and all(f" {start}" in words for start in wanted)
    )
    return list(dict.fromkeys([*suggested_icons(typed), *begun]))


def _listing(phrase: str) -> list[str]:
    """The icons that list a phrase, or else its singular."""
    index = _icons_by_phrase()
    return next((index[form] for form in _forms(phrase) if form in index), [])


def _forms(phrase: str) -> Iterator[str]:
    yield phrase
    for plural, singular in (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")):
        if phrase.endswith(plural):
            yield phrase.removesuffix(plural) + singular


@cache
def _icons_by_phrase() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for name, icon in icons().items():
        for phrase in icon.words:
            index.setdefault(phrase, []).append(name)
    return index


@cache
def _words_by_icon() -> dict[str, str]:
    return {name: " ".join(["", *icon.words, *name.split("-")]) for name, icon in icons().items()}
