"""The center lines of the heaviest strokes: those of a tapped color, or else the darkest."""

from collections import Counter
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from defilade.geometry.joining import chains
from defilade.geometry.kernel import Plane, unlikeness
from defilade.geometry.plane import Point, Segment
from defilade.tracer.jobs import Job
from defilade.tracer.masks import Lookup, Mask, Runs, area
from defilade.tracer.sheet import SQUARE, Sheet, Taps, quantile
from defilade.tracer.tidying import length, tidied

# How far from the ink's color towards the paper's a pixel may be. Reducing the picture has turned
# hatching and grid lines gray, and left only heavy strokes this pure.
_PURITIES = 0.1, 0.18, 0.28, 0.4, 0.55
# A line's loose end counts against it as much as this length counts for it.
_LOOSE_END = 1.5 * SQUARE
# A blot deeper than this is solid rock, and the wall is its edge.
_DEEPEST = 6
_SPUR = 0.7 * SQUARE
_LEAST = 2.5 * SQUARE
# More pixels of center line than this share of all are a texture.
_MOST_LINES = 0.06


class Strokes(NamedTuple):
    """`paleness` is each pixel's distance from the first ink, and `paper` the usual one."""

    walls: list[Segment]
    paleness: Plane
    paper: float


def strokes_of(sheet: Sheet, taps: Taps) -> Job[Strokes]:
    planes = []
    for color in _inks(sheet, taps):
        paleness = unlikeness(sheet.colors, color)
        floors = [paleness.data[sheet.index(tap)] for tap in taps.floors]
        planes.append((paleness, max(quantile(paleness.data[::53], 0.5), quantile(floors, 0.5))))
        yield None
    tried = []
    for purity in _PURITIES:
        ink = reduce(or_, (Mask.up_to(paleness, purity * paper) for paleness, paper in planes))
        center = yield from _center_lines(ink - sheet.blank.of_points(taps.floors).grown(2))
        if len(center) > _MOST_LINES * center.width * center.height + 400:
            break
        patches = yield from center.patches()
        tried.append((_neatness(patches, Lookup(center.tips())), patches))
    _, patches = max(tried, key=lambda one: one[0], default=(0, []))
    wrong = Lookup(sheet.blank.of_points(taps.floors).grown(4))
    largest = max(map(area, patches), default=0)
    kept = [p for p in patches if area(p) >= (largest / 2 if wrong.count(p) else _LEAST)]
    pixels = {i for patch in kept for run in patch for i in range(*run)}
    lines = yield from _without_spurs(_links(pixels, sheet.frame.width))
    return Strokes(tidied(lines, sheet.frame), *planes[0])


def _center_lines(ink: Mask) -> Job[Mask]:
    ink -= ink.opened(_DEEPEST).shrunk(3)
    ink = yield from ink.without_specks(SQUARE // 2)
    ink = ~(yield from (~ink).without_specks(SQUARE * SQUARE // 4, by_corners=False))
    return (yield from ink.thinned())


def _neatness(patches: list[Runs], tips: Lookup) -> float:
    """Too little ink breaks the walls up, and too much joins the furniture to them."""
    return sum(max(0, area(patch) - _LOOSE_END * tips.count(patch)) for patch in patches)


def _inks(sheet: Sheet, taps: Taps) -> list[bytearray]:
    def color(i: int) -> bytearray:
        return bytearray(plane.data[i] for plane in sheet.colors)

    def apart(one: bytearray, other: bytearray) -> int:
        return sum(abs(a - b) for a, b in zip(one, other, strict=True))

    def near(x: float, y: float, steps: range) -> list[bytearray]:
        return [color(sheet.index((x + dx, y + dy))) for dx in steps for dy in steps]

    inks: list[bytearray] = []
    for tap in taps.walls:
        # A finger misses a thin line, so the ink is what stands out most close by.
        around = near(*tap, range(-SQUARE, SQUARE + 1, 4))
        paper = bytearray(int(quantile([c[i] for c in around], 0.5)) for i in range(3))
        ink = sorted(near(*tap, range(-5, 6)), key=lambda c: apart(c, paper))[-4]
        if all(apart(ink, other) > 60 for other in inks):
            inks.append(ink)
    size = len(sheet.shades[0].data)
    darkest = sorted(range(0, size, size // 20_000 | 1), key=sheet.shades[0].data.__getitem__)
    return inks[-4:] or [color(darkest[len(darkest) // 200])]


def _links(pixels: set[int], width: int) -> list[Segment]:
    """Between neighbors, and across a corner only where no pixel leads round it."""
    links = []
    for i in pixels:
        y, x = divmod(i, width)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            is_shortcut = dx and dy and (i + dx in pixels or i + width in pixels)
            if 0 <= x + dx < width and i + dy * width + dx in pixels and not is_shortcut:
                links.append(((float(x), float(y)), (float(x + dx), float(y + dy))))
    return links


def _without_spurs(links: list[Segment]) -> Job[list[list[Point]]]:
    lines = chains(links)
    for _ in range(2):
        yield None
        meeting = Counter(end for line in lines for end in (line[0], line[-1]))
        lines = chains(
            link
            for line in lines
            if min(meeting[line[0]], meeting[line[-1]]) > 1 or length(pairwise(line)) > _SPUR
            for link in pairwise(line)
        )
    return lines
