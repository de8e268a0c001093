"""The floors that are stacked in one Foundry scene."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite

from defilade.formats.foundry.document import Document, Light, Region, Token, Wall
from defilade.formats.numbers import with_point
from defilade.scene import limits
from defilade.scene.errors import SceneError

# A height band is taken for a storey if it is this many cells high and this many walls use it.
_LEAST_HEIGHT, _LEAST_WALLS = 1.2, 3


@dataclass(frozen=True)
class Floor:
    """Walls reach its ceiling at `top`. Things stand on it from `lowest` up to `next_up`.

    `sees` has the ids of the levels that are in view from it, if the file says.
    """

    name: str = ""
    bottom: float = 0.0
    top: float = inf
    id: str | None = None
    picture: str | None = None
    lowest: float = -inf
    next_up: float = inf
    guessed: bool = False
    sees: tuple[str, ...] | None = None

    def has(self, thing: Wall | Region | Light | Token) -> bool:
        if isinstance(thing, Token):
            return self._holds(
                thing.elevation, thing.elevation, [thing.level] if thing.level else []
            )
        if isinstance(thing, Wall | Region):
            return self._holds(thing.bottom, thing.top, thing.levels)
        top = thing.elevation if thing.top is None else thing.top
        return self._holds(thing.elevation, top, thing.levels)

    def _holds(self, bottom: float | None, top: float | None, levels: Sequence[str]) -> bool:
        if self.id is not None and levels:
            return self.id in levels
        low, high = -inf if bottom is None else bottom, inf if top is None else top
        return low < self.next_up and (high > self.lowest or low >= self.lowest)


def floors_of(document: Document) -> list[Floor]:
    """The one that Foundry shows first comes first."""
    floors = _levels(document) or _listed_bands(document) or _stacked_bands(document)
    if len(floors) > limits.NEW_STOREYS:
        raise SceneError(f"levels: there are more than the limit of {limits.NEW_STOREYS} floors")
    if len(floors) < 2:
        return [replace(floors[0], name="", top=inf, id=None)] if floors else [Floor()]
    bottoms = sorted({floor.bottom for floor in floors})
    floors = [
        replace(
            floor,
            lowest=floor.bottom if floor.bottom > bottoms[0] else -inf,
            next_up=next((bottom for bottom in bottoms if bottom > floor.bottom), inf),
        )
        for floor in sorted(floors, key=lambda floor: floor.bottom)
    ]
    return sorted(floors, key=lambda f: (not f.id or f.id != document.first_level, f.bottom < 0))


def _levels(document: Document) -> list[Floor]:
    return [
        Floor(
            level.name or f"Level {number}",
            level.bottom or 0.0,
            inf if level.top is None else level.top,
            level.id,
            level.picture,
            sees=level.sees,
        )
        for number, level in enumerate(document.levels, 1)
    ]


def _listed_bands(document: Document) -> list[Floor]:
    floors = []
    for band in document.bands if isinstance(document.bands, list) else ():
        try:
            bottom, top = float(with_point(band[0])), float(with_point(band[1]))
        except (LookupError, TypeError, ValueError, OverflowError):
            continue
        if isfinite(bottom) and top > bottom:
            floors.append(
                Floor(str(band[2]) if band[2:] and band[2] else _name(bottom, top), bottom, top)
            )
    return _one_to_a_height(floors)


def _one_to_a_height(floors: list[Floor]) -> list[Floor]:
    """Of bands that start together, the tallest that ends under the next, or else the lowest."""
    kept: list[Floor] = []
    for floor in sorted(floors, key=lambda floor: (-floor.bottom, floor.top)):
        if not kept or kept[-1].bottom != floor.bottom:
            kept.append(floor)
        elif len(kept) == 1 or floor.top <= kept[-2].bottom:
            kept[-1] = floor
    return kept


def _stacked_bands(document: Document) -> list[Floor]:
    least = _LEAST_HEIGHT * max(document.distance or 5, 0.001)
    bands = Counter(
        (wall.bottom, wall.top)
        for wall in document.walls
        if wall.bottom is not None and wall.top is not None and wall.top - wall.bottom >= least
    )
    floors: list[Floor] = []
    for (bottom, top), count in bands.most_common(limits.STOREYS):
        if count >= _LEAST_WALLS and all(top <= f.bottom or bottom >= f.top for f in floors):
            floors.append(Floor(_name(bottom, top), bottom, top, guessed=True))
    return floors if len(floors) > 1 else []


def _name(bottom: float, top: float) -> str:
    return f"Heights {bottom:g} to {top:g}"
