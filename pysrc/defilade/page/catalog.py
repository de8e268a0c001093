"""All that the Add dialog offers, in its groups, and the search through it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from defilade.editor.tools.area import AREAS
from defilade.editor.tools.draw import PRESETS, label_of
from defilade.editor.tools.floor import FLOORS
from defilade.editor.tools.ground import GROUND
from defilade.editor.tools.light import LIGHTS
from defilade.page.state.host import Command
from defilade.scene.creatures import CREATURES, FANTASY_CREATURES, MODERN_CREATURES
from defilade.scene.everyday import EVERYDAY, INDOORS, MODERN, OUTDOORS
from defilade.scene.kinds import OBSTACLE_KINDS, REGION_KINDS
from defilade.scene.words import folded


class Entry(NamedTuple):
    """`words` also find it."""

    label: str
    command: Command
    words: str


_BUILT = (
    *("wall", "door", "window", "low-wall", *PRESETS),
    *("curtain", "slit", "doorframe", "window-frame", "bars", "barrier", "shade"),
)
# The keys are those of everyday things, the names of creatures, and the names of tools.
GROUPS = {
    "Walls and doors": _BUILT,
    "Area effects": tuple(AREAS),
    "Creatures": (*FANTASY_CREATURES, "token"),
    "Indoors": tuple(INDOORS),
    "Outdoors": tuple(OUTDOORS),
    "Haze and light": (*REGION_KINDS, *LIGHTS),
    "Ground and storeys": (*GROUND, *FLOORS),
    "Modern and future": (*MODERN_CREATURES, *MODERN),
    "Cover of any shape": tuple(kind for kind in OBSTACLE_KINDS if kind not in _BUILT),
    "Words and arrows": ("label", "arrow"),
}
# What comes first, by the game's genre.
LEADS = {
    "fantasy": (
        *("Archer", "Fighter", "Goblin", "Ogre", "cart", "crate", "barrel", "table"),
        *("boulder", "bush", "thick-tree", "torch"),
    ),
    "modern": (
        *("Soldier", "Sniper", "Police", "Civilian", "car", "dumpster", "sandbags", "crate"),
        *("vehicle-door", "engine-block", "barricade", "smoke"),
    ),
    "future": (
        *("Soldier", "Robot", "Alien", "Drone", "crate", "console", "container", "boulder"),
        *("barricade", "hatch", "pillar", "smoke"),
    ),
}
# Those that work on the map, and put nothing ready-made on it.
ACTIONS = {
    "erase": Entry("Erase", ["tool", "erase"], "eraser delete remove rubber"),
    "ruler": Entry("Ruler", ["tool", "ruler"], "measure distance range"),
    "marquee": Entry("Select several", ["tool", "marquee"], "marquee lasso group"),
    "paste": Entry("Paste", ["paste"], "clipboard"),
    "roster": Entry("Roster", ["dialog", "roster"], "party heroes characters"),
    "trace": Entry("Trace walls", ["tool", "trace"], "picture art detect"),
}

_TOOL_WORDS = {
    "token": "creature character player npc",
    "door": "gate",
    "window": "glass",
    "low-wall": "parapet half",
    "secret-door": "hidden",
    "curtain": "tapestry drape",
    "slit": "arrow loophole",
    "bars": "portcullis grate cage",
    "barrier": "chasm edge",
    "shade": "shadow blocker",
    "unlit": "dark unlit night interior",
    "bullseye-lantern": "flashlight searchlight beam",
    "rubble": "debris ruins",
    "pillar": "column post",
    "armored-vehicle": "armoured tank",
    "smoke": "cloud gas",
    "foliage": "leaves forest woods undergrowth",
    "burst": "fireball sphere circle grenade explosion blast spell",
    "cone": "breath spell",
    "line": "beam lightning spell",
    "emanation": "aura spell",
    "lantern": "lamp",
    "torch": "fire campfire brazier",
    "hill": "mound slope",
    "pit": "hole",
    "ditch": "ditch moat",
    "platform": "dais stage ledge",
    "stairs": "steps staircase",
    "floor": "level upstairs cellar",
    "label": "text note",
}
_SORTS = {"area effect": [*AREAS], "light": [*LIGHTS], "ground": [*GROUND], "storey": [*FLOORS]}
_WORD = re.compile(r"[^\W_]+")
_ARTICLES = ("a", "an", "the")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("i", "us"))


@cache
def entries() -> dict[str, Entry]:
    found = {key: _entry(key) for keys in GROUPS.values() for key in keys}
    return found | ACTIONS


def _entry(key: str) -> Entry:
    if key in CREATURES:
        creature = CREATURES[key]
        return Entry(key, ["add", key], f"{creature.words} {creature.size} creature")
    if key in EVERYDAY:
        return Entry(EVERYDAY[key].label.capitalize(), ["add", key], EVERYDAY[key].words)
    words = _TOOL_WORDS.get(key, "")
    sort = next((name for name, keys in _SORTS.items() if key in keys), "")
    return Entry(label_of(key), ["tool", key], f"{words} {sort}")


def search(typed: str) -> list[str]:
    """The keys of what it finds: first by a whole name, then by a name's words, then by others."""
    wanted = _WORD.findall(typed.casefold())
    wanted = [word for word in wanted[:1] if word not in _ARTICLES or not wanted[1:]] + wanted[1:]
    ranks = {key: _rank(entry, wanted) for key, entry in entries().items()} if wanted else {}
    return [key for rank in range(4) for key in ranks if ranks[key] == rank]


def _rank(entry: Entry, wanted: list[str]) -> int | None:
    # Run together, so that "book case" and "lowwall" find theirs.
    name, together = folded(entry.label), "".join(wanted)
    if name in _singulars(together):
        return 0
    own = _WORD.findall(entry.label.casefold())
    if name.startswith(together) or all(_is_among(word, own) for word in wanted):
        return 1
    words = [*own, *entry.words.split()]
    if any(form in words for form in _singulars(together)):
        return 2
    return 3 if all(_is_among(word, words) for word in wanted) else None


def _is_among(typed: str, words: list[str]) -> bool:
    """Whether it starts one of the words, or is the plural of one."""
    return any(word.startswith(typed) for word in words) or any(
        form in words for form in _singulars(typed)
    )


def _singulars(word: str) -> Iterator[str]:
    """The word itself, and all that it might be the plural of."""
    yield word
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            yield word.removesuffix(plural) + singular
