"""Words by tokens. Each label goes where it lies on no token and on no other label."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil, dist, inf
from typing import NamedTuple

from defilade.geometry.kernel import meets_any
from defilade.geometry.plane import Box, Point
from defilade.render import chips
from defilade.render.markup import Markup, escaped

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
        return _pixels(self.lines)


@lru_cache(maxsize=64)
def _pixels(lines: tuple[str, ...]) -> Point:
    widest = max([chips.text_width(text, _FONT) for text in lines])
    return ceil(widest) + 2 * _PADDING, _LINE * len(lines) + 5


def plate(label: Label) -> Markup:
    """Drawn round its middle, in pixels. A drag writes one in each frame, so it spares `tag`."""
    width, height = label.pixels
    ink = "plate-text" if label.cls == "plate" else "pill-text"
    box = f'x="{-width / 2:g}" y="{-height / 2:g}" width="{width}" height="{height}"'
    parts = [f'<rect class="{label.cls}" rx="6" {box}></rect>']
    for i, text in enumerate(label.lines):
        cls, y = f"{ink} lesser" if i else ink, _LINE * (i + 1) - 0.5 - height / 2
        parts.append(f'<text class="{cls}" y="{y:g}">{escaped(text)}</text>')
    return Markup("".join(parts))


def placed(
    labels: Iterable[Label], taken: Sequence[Box], pixel: float, stage: Box | None = None
) -> Iterator[tuple[Label, Box]]:
    """In order, so the first get the best places. One that finds none is left out."""
    taken = list(taken)
    for label in labels:
        (x, y), (width, height) = label.at, label.pixels
        half = width * pixel / 2, height * pixel / 2
        inside = stage and stage[0] <= x <= stage[2] and stage[1] <= y <= stage[3]
        left, top, right, bottom = stage if stage and inside else (-inf, -inf, inf, inf)
        for box in _places(label, half, _GAP * pixel):
            fits = left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom
            if fits and not meets_any(box, taken):
                taken.append(box)
                yield label, box
                break


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _places(label: Label, half: Point, gap: float) -> Iterator[Box]:
    (x, y), (across, down) = label.at, half
    sides: Sequence[Point] = _SIDES if label.leader else _SIDES[:2]
    if away := label.away:
        dx, dy, half_way = away[0] - x, away[1] - y, (dist(away, label.at) or 1) / 2
        toward = [side for side in sides if side[0] * dx + side[1] * dy > half_way]
        sides = [side for side in sides if side not in toward] + toward
    for step in range(_FARTHEST if label.leader else 1):
        out = label.size / 2 + gap + step / 2
        for right, below in sides:
            cx, cy = x + right * (out + across), y + below * (out + down)
            # A wide label may slide along its token, to clear a neighbor's corner.
            for slide in (0,) if right or not label.leader else (0, 1, -1):
                at = cx + slide * max(0, across - label.size / 2 + gap)
                yield at - across, cy - down, at + across, cy + down
