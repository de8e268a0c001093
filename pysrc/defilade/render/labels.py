"""Words by tokens. Each label goes where it lies on no token and on no other label."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, dist, inf
from typing import NamedTuple

from defilade.geometry.plane import Box, Point
from defilade.render import chips
from defilade.render.markup import Markup, joined, tag
from defilade.scene.model import Token

# In pixels.
_FONT, _LINE, _PADDING, _GAP = 11.5, 14, 7, 5
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
# How far from its token a label may go, in steps of half a square.
_FARTHEST = 16


class Label(NamedTuple):
    """`cls` colors its plate. It keeps `away` from a point if it can, and may have a `leader`."""

    key: str
    at: Point
    size: float
    lines: tuple[str, ...]
    cls: str
    away: Point | None = None
    leader: bool = True

    @property
    def pixels(self) -> Point:
        widths = (chips.text_width(text, _FONT) for text in self.lines)
        return ceil(max(widths)) + 2 * _PADDING, _LINE * len(self.lines) + 5


def plate(label: Label) -> Markup:
    """Drawn round its middle, in pixels."""
    width, height = label.pixels
    ink = "plate-text" if label.cls == "plate" else "pill-text"
    rows = (
        tag("text", text, cls=f"{ink} lesser" if i else ink, y=_LINE * (i + 1) - 0.5 - height / 2)
        for i, text in enumerate(label.lines)
    )
    box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    return joined([tag("rect", cls=label.cls, rx=6, **box), rows])


def placed(
    labels: Iterable[Label], taken: Sequence[Box], pixel: float, stage: Box | None = None
) -> Iterator[tuple[Label, Box]]:
    """In order, so the first get the best places. One that finds none is left out."""
    taken = list(taken)
    for label in labels:
        (x, y), (width, height) = label.at, label.pixels
        half = width * pixel / 2, height * pixel / 2
        reach = label.size / 2 + _FARTHEST / 2 * label.leader + 2 * half[0] + 1
        near = [box for box in taken if _meet(box, (x - reach, y - reach, x + reach, y + reach))]
        within = stage if stage and _meet(stage, (x, y, x, y)) else (-inf, -inf, inf, inf)
        free = (
            box
            for box in _places(label, half, _GAP * pixel)
            if _holds(within, box) and not any(_meet(box, other) for other in near)
        )
        if found := next(free, None):
            taken.append(found)
            yield label, found


def space_of(token: Token) -> Box:
    half = token.size / 2
    return token.x - half, token.y - half, token.x + half, token.y + half


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _places(label: Label, half: Point, gap: float) -> Iterator[Box]:
    (x, y), (across, down) = label.at, half
    sides: Sequence[Point] = _SIDES if label.leader else _SIDES[:2]
    if away := label.away:
        length = dist(away, label.at) or 1
        dx, dy = (away[0] - x) / length, (away[1] - y) / length
        sides = sorted(sides, key=lambda side: side[0] * dx + side[1] * dy > 0.5)
    for step in range(_FARTHEST if label.leader else 1):
        out = label.size / 2 + gap + step / 2
        for right, below in sides:
            cx, cy = x + right * (out + across), y + below * (out + down)
            # A wide label may slide along its token, to clear a neighbor's corner.
            for slide in (0,) if right or not label.leader else (0, 1, -1):
                at = cx + slide * max(0, across - label.size / 2 + gap)
                yield at - across, cy - down, at + across, cy + down


def _meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))
