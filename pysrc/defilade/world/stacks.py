"""Where tokens are drawn and picked when their true places would hide them. No ruling reads it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, dist, sqrt
from typing import NamedTuple

from defilade.geometry.plane import Point
from defilade.scene.model import Token
from defilade.world.figures import Figure

# Tokens share a space if their centers are within this part of its width, and neither is this many
# times as wide as the other.
_SHARING, _MUCH_LARGER = 0.45, 1.3
# The width of a token on a larger one, and of each of two in one space, as parts of their own.
_ON_A_LARGER, _OF_TWO = 0.8, 0.68


class Placement(NamedTuple):
    """A token's disc as it is drawn. Its signs are `zoom` times their size on the map."""

    at: Point
    size: float
    zoom: float = 1


# By id, and from the bottom up. They lie over all other tokens.
Placements = Mapping[str, Placement]


def placement_of(token: Token, placements: Placements) -> Placement:
    return placements.get(token.id) or Placement((token.x, token.y), token.size)


def unstacked(figures: Sequence[Figure]) -> dict[str, Placement]:
    """Place those that overlap: equals side by side in their space, and small ones on large."""
    sharing: dict[str, list[Figure]] = {}
    placed: dict[str, Placement] = {}
    # Each joins the first that it shares a space with, so that no group spreads along a crowd.
    joined: set[str] = set()
    for one, other in _overlapping(figures):
        small, large = sorted((one, other), key=lambda figure: figure.size)
        apart = dist(one.center, other.center)
        if large.size >= _MUCH_LARGER * small.size:
            if small.id not in placed or _hides_the_face(small, large):
                placed[small.id] = _on_a_larger(small, large)
        elif apart < _SHARING * small.size and joined.isdisjoint((one.id, other.id)):
            sharing.setdefault(one.id, [one]).append(other)
            joined.add(other.id)
    for group in sharing.values():
        placed |= _side_by_side(group)
    sizes = {one.id: one.size for one in figures if one.id in placed}
    return {key: placed[key] for key in sorted(sizes, key=lambda key: -sizes[key])}


def enlarged(pair: Iterable[Token], placements: Placements, least: float) -> dict[str, Placement]:
    """The placements with one or two tokens at least so wide, on top, and clear of each other."""
    grown = {token.id: placement_of(token, placements) for token in pair}
    if all(one.size >= least for one in grown.values()):
        return dict(placements)
    for key, (at, size, _) in grown.items():
        grown[key] = Placement(at, max(size, least), max(1, least / max(1, size)))
    if len(grown) == 2:
        grown = dict(zip(grown, _parted(*grown.values()), strict=True))
    return {key: one for key, one in placements.items() if key not in grown} | grown


def _overlapping(figures: Sequence[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """The pairs of which one has its center in the other's square, by a sweep from the left."""
    ordered = sorted(figures, key=lambda one: one.center[0] - one.size / 2)
    for i, one in enumerate(ordered):
        x, y = one.center
        for j in range(i + 1, len(ordered)):
            other = ordered[j]
            if other.center[0] - other.size / 2 >= x + one.size / 2:
                break
            across, down = abs(other.center[0] - x), abs(other.center[1] - y)
            if max(across, down) < max(one.size, other.size) / 2:
                yield one, other


def _on_a_larger(small: Figure, large: Figure) -> Placement:
    """A little smaller, and toward a corner if it would hide most of the other."""
    at, out = small.center, large.size * 0.27
    if _hides_the_face(small, large):
        at = large.center[0] - out, large.center[1] - out
    return Placement(at, small.size * _ON_A_LARGER)


def _hides_the_face(small: Figure, large: Figure) -> bool:
    return large.size <= 2 * small.size and dist(small.center, large.center) < small.size / 4


def _side_by_side(group: Sequence[Figure]) -> dict[str, Placement]:
    """In rows, with the highest first and the fallen last. Two lie along a diagonal."""
    group = sorted(group, key=lambda one: (-one.feet, bool(one.token and one.token.fallen), one.id))
    x, y = (sum(one.center[axis] for one in group) / len(group) for axis in (0, 1))
    space, across = max(one.size for one in group), ceil(sqrt(len(group)))
    if len(group) == 2:
        size, out = space * _OF_TWO, space * 0.24
        offsets = [(-out, -out), (out, out)]
    else:
        size, first = space / across, (1 - across) / 2
        offsets = [
            ((first + i % across) * size, (first + i // across) * size) for i in range(len(group))
        ]
    return {
        one.id: Placement((x + dx, y + dy), size)
        for one, (dx, dy) in zip(group, offsets, strict=True)
    }


def _parted(one: Placement, other: Placement) -> tuple[Placement, Placement]:
    """Each gives way by half, along the line between them."""
    apart = dist(one.at, other.at)
    step = max(0, (one.size + other.size) / 2 - apart) / 2
    dx, dy = ((b - a) / apart for a, b in zip(one.at, other.at, strict=True)) if apart else (1, 0)
    return (
        one._replace(at=(one.at[0] - dx * step, one.at[1] - dy * step)),
        other._replace(at=(other.at[0] + dx * step, other.at[1] + dy * step)),
    )
