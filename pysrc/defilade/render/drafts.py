"""Walls that are not in the scene yet: a traced draft with its taps, and the gaps to close."""

from collections.abc import Iterable, Sequence
from math import dist

from defilade.geometry.plane import Box, Point, Segment, between
from defilade.render.markup import Markup, circle, joined, line, path


def draft(walls: Iterable[Sequence[Point]], doors: Iterable[Segment]) -> Markup:
    lines, leaves = "".join(map(line, walls)), "".join(map(line, doors))
    return joined(
        [path(lines + leaves, "draft-edge"), path(lines, "draft"), path(leaves, "draft-door")]
    )


def taps(walls: Iterable[Point], floors: Iterable[Point], radius: float) -> Markup:
    """A wall's mark is a disc, and a floor's a ring."""
    discs, rings = ("".join(circle(at, radius) for at in places) for places in (walls, floors))
    return joined([path(discs, "draft-tap"), path(rings, "draft-edge"), path(rings, "draft-door")])


def region(box: Box) -> Markup:
    left, top, right, bottom = box
    return path(line([(left, top), (right, top), (right, bottom), (left, bottom)], True), "marquee")


def gaps(found: Sequence[Segment], current: Segment | None, loose: Iterable[Point]) -> Markup:
    rings = "".join(circle(between(*gap, 0.5), 0.5) for gap in found if gap != current)
    rings += "".join(circle(end, 0.2) for end in loose)
    halo = _halo(current) if current else ""
    return joined(
        [
            path(rings, "leak"),
            path("".join(map(line, found)), "no-contact"),
            path(halo, "draft-edge"),
            path(halo, "draft-door"),
        ]
    )


def _halo(gap: Segment) -> str:
    """A ring round the gap, and a line across it unless that would hide it."""
    middle = between(*gap, 0.5)
    return circle(middle, 1.1) + line(gap) if dist(*gap) > 0.4 else circle(middle, 0.6)
