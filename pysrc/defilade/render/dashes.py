"""Cuts long dashed outlines to the view.

A browser skips what is off screen of a solid line, but works out every dash of a dashed one.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import acos, asin, cos, dist, pi, sin, tau

from defilade.geometry.clipping import encloses, is_in, line_within
from defilade.geometry.plane import Box, Point
from defilade.render.markup import Markup, joined, line, num, path
from defilade.render.theme import DASHED

# In squares. A shorter outline stays whole, so a pan over an ordinary map finds nothing missing.
_LONG = 200
# In a wider window the dashes are specks, and too many, so long outlines are drawn solid.
_WIDEST_DASHED = 500

_DASHED_PATH = re.compile(rf'<path class="({"|".join(DASHED)})" d="([^"]*)"/>')
# One part of a path, as `line` or `circle` writes it.
_LINE = re.compile(r"M([-\d. ]+)(Z?)")
_CIRCLE = re.compile(r"M([-\d.]+) ([-\d.]+)a([\d.]+) [^M]*")
_PART = re.compile(r"M[^M]*")


def window_for(view: Box, last: Box | None = None) -> Box:
    """Return the view with room to pan on every side, or `last` while that still serves."""
    left, top, right, bottom = view
    room = max(right - left, bottom - top)
    if last and encloses(last, _grown(view, room / 2)) and encloses(_grown(view, room * 2), last):
        return last
    return _grown(view, room)


def has_long_dashes(markup: Markup) -> bool:
    parts = (part for _, data in _DASHED_PATH.findall(markup) for part in _PART.findall(data))
    return any(map(_is_long, parts))


def cut_dashes(markup: Markup, window: Box) -> Markup:
    """Return the markup without what lies outside the window of each long dashed outline."""

    def cut(found: re.Match[str]) -> str:
        cls, short, long = found[1], [], []
        for part in _PART.findall(found[2]):
            if _is_long(part):
                long.append(_within(part, window))
            else:
                short.append(part)
        if not long:
            return found[0]
        is_solid = window[2] - window[0] > _WIDEST_DASHED
        return joined(
            [path("".join(short), cls), path("".join(long), f"{cls} solid" if is_solid else cls)]
        )

    return Markup(_DASHED_PATH.sub(cut, markup))


def _is_long(part: str) -> bool:
    if found := _CIRCLE.fullmatch(part):
        return tau * float(found[3]) > _LONG
    return sum(dist(a, b) for a, b in pairwise(_points(part))) > _LONG


def _points(part: str) -> list[Point]:
    """Return a line's points, with the first again if it is closed. A door's swing has none."""
    if not (found := _LINE.fullmatch(part)):
        return []
    numbers = [float(word) for word in found[1].split()]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    return [*points, points[0]] if found[2] else points


def _within(part: str, window: Box) -> str:
    if found := _CIRCLE.fullmatch(part):
        left, y, radius = map(float, found.groups())
        return "".join(_arcs_within((left + radius, y), radius, window))
    return "".join(map(line, line_within(window, _points(part))))


def _arcs_within(center: Point, radius: float, window: Box) -> Iterator[str]:
    """Split the circle where it crosses the window's sides, and keep the arcs inside."""
    x, y = center

    def at(angle: float) -> Point:
        return x + radius * cos(angle), y + radius * sin(angle)

    # Two ends fix an arc poorly when it nears half a turn, so none passes a quarter.
    angles = {quarter * pi / 2 for quarter in range(5)}
    for side in window[::2]:
        if abs(share := (side - x) / radius) < 1:
            angles |= {acos(share), tau - acos(share)}
    for side in window[1::2]:
        if abs(share := (side - y) / radius) < 1:
            angles |= {asin(share) % tau, pi - asin(share)}
    reached = None
    for start, end in pairwise(sorted(angles)):
        if is_in(window, at((start + end) / 2)):
            if start != reached:
                yield line([at(start)])
            yield f"A{num(radius)} {num(radius)} 0 0 1 {' '.join(map(num, at(end)))}"
            reached = end


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by
