"""Labels and arrows on the map, and the trails of tokens from one step to the next."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import atan2, ceil, degrees, dist

from defilade.geometry.plane import Box, Point, between, bounds
from defilade.render import chips
from defilade.render.markup import Markup, Piece, circle, joined, line, path, tag
from defilade.rules.areas.shapes import toward
from defilade.scene.markings import lines_of
from defilade.scene.model import Marking, Token

# In pixels.
_FONT, _LINE, _PADDING = 14, 18, 9
# In squares.
_HEAD = 0.42


def arrows(markings: Iterable[Marking]) -> dict[str, Piece]:
    return {
        one.id: Piece(_faded(one, _arrow(one.points[0], one.points[-1], "pointing")))
        for one in markings
        if len(one.points) == 2
    }


def words(markings: Iterable[Marking], pixel: float) -> dict[str, Piece]:
    """They keep their size on screen. An arrow's stand at its tail."""
    return {
        one.id: Piece(_faded(one, chips.chip(_plate(lines), pixel)), one.points[0])
        for one in markings
        if (lines := lines_of(one))
    }


def boxes(markings: Iterable[Marking], pixel: float) -> list[Box]:
    return [
        (
            x - width * pixel / 2,
            y - height * pixel / 2,
            x + width * pixel / 2,
            y + height * pixel / 2,
        )
        for one in markings
        if (lines := lines_of(one))
        for (x, y), (width, height) in [(one.points[0], _size(lines))]
    ]


def taken(markings: Sequence[Marking], pixel: float) -> list[Box]:
    """What no token's name should cover: their words, and the arrows' heads."""
    tips = (one.points[1] for one in markings if len(one.points) == 2)
    return [*boxes(markings, pixel), *(bounds([tip], _HEAD / 2) for tip in tips)]


def trails(moves: Iterable[tuple[Token, Token]], storey: str | None) -> Markup:
    """From a ring where each stood, to its rim."""
    parts = []
    for old, new in (move for move in moves if storey in (move[0].storey, move[1].storey)):
        a, b = (old.x, old.y), (new.x, new.y)
        parts += [path(circle(a, old.size * 0.3), cls) for cls in ("trail-edge", "trail")]
        if (length := dist(a, b)) > new.size:
            ends = between(a, b, old.size * 0.3 / length), between(b, a, new.size * 0.55 / length)
            parts.append(_arrow(*ends, "trail", 0.28))
    return joined(parts)


def _arrow(tail: Point, tip: Point, cls: str, head: float = _HEAD) -> Markup:
    back = degrees(atan2(tail[1] - tip[1], tail[0] - tip[0]))
    head = min(head, dist(tail, tip) * 0.7)
    shaft = line([tail, toward(tip, back, head * 0.8)])
    point = line([toward(tip, back - 26, head), tip, toward(tip, back + 26, head)], True)
    return joined([path(shaft, f"{cls}-edge"), path(point, f"{cls}-head"), path(shaft, cls)])


def _faded(marking: Marking, drawn: Markup) -> Markup:
    return tag("g", drawn, cls="faint") if marking.secret else drawn


@lru_cache(maxsize=128)
def _size(lines: tuple[str, ...]) -> Point:
    widest = max(chips.text_width(text, _FONT) for text in lines)
    return ceil(widest * 0.94) + 2 * _PADDING, _LINE * len(lines) + 8


@lru_cache(maxsize=128)
def _plate(lines: tuple[str, ...]) -> Markup:
    width, height = _size(lines)
    box = tag("rect", cls="note", x=-width / 2, y=-height / 2, width=width, height=height, rx=4)
    rows = (
        tag("text", text, cls="note-text", y=_LINE * (i + 1) - height / 2)
        for i, text in enumerate(lines)
    )
    return joined([box, rows])
