"""The one picture of a Universal VTT file, which its readers take for the whole map."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from math import ceil, floor, remainder, sqrt
from typing import NamedTuple

from defilade.formats.imported import Report
from defilade.geometry.plane import Box, Point, bounds
from defilade.scene.model import Picture, Scene

# From a picture's address, a box in parts of its sides and a size in pixels, a new one's address.
Repaint = Callable[[str, Box, tuple[int, int]], str]

_USUAL_PIXELS = 70
# Safari draws on no larger canvas, and a WebP has no longer side.
_MOST_PIXELS, _LONGEST_SIDE = 16e6, 16_383
_NEAR = 0.01
_PAPER = b"\xf2\xee\xe4"


class Sheet(NamedTuple):
    """Its place is in squares, and it has `pixels` to each. With no art it is `blank`."""

    left: float
    top: float
    width: float
    height: float
    pixels: int
    url: str
    blank: bool = False


def sheet_for(scene: Scene, points: Sequence[Point], repaint: Repaint, report: Report) -> Sheet:
    """It holds the points, and starts on the grid. Art that already does both is left as it is."""
    art = scene.picture
    url = scene.assets.get(art.hash) if art else None
    pixels = max(1, round(art.pixels / art.width)) if art and art.pixels else _USUAL_PIXELS
    corner = scene.grid.shift
    if art and scene.grid.type != "square":
        corner = art.x, art.y
    if art and url and _will_do(art, pixels, points, corner):
        return Sheet(art.x, art.y, art.width, art.height, pixels, url)
    frame = bounds(points) if points else None
    ends = [frame[:2], frame[2:]] if frame else []
    if art:
        # A hair of the art is not worth another row of squares.
        ends += [(art.x + _NEAR, art.y + _NEAR)]
        ends += [(art.x + art.width - _NEAR, art.y + art.height - _NEAR)]
    x0, y0, x1, y1 = bounds(ends or [(0, 0)])
    left, top = (by + floor(at - by) for at, by in zip((x0, y0), corner, strict=True))
    width, height = max(1, ceil(x1 - left)), max(1, ceil(y1 - top))
    most = min(sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    fewer = min(pixels, floor(most) or most)
    size = max(1, round(width * fewer)), max(1, round(height * fewer))
    if not (art and url):
        return Sheet(left, top, width, height, ceil(fewer), _blank(*size), blank=True)
    x, y = (left - art.x) / art.width, (top - art.y) / art.height
    url = repaint(url, (x, y, x + width / art.width, y + height / art.height), size)
    report.remark(
        f"The picture was redrawn as {width} by {height} whole squares that hold everything"
        + (f", at {fewer:.4g} pixels to a square in place of {pixels}." if fewer < pixels else ".")
    )
    return Sheet(left, top, width, height, ceil(fewer), url)


def _will_do(art: Picture, pixels: int, points: Sequence[Point], corner: Point) -> bool:
    on_grid = all(abs(remainder(off, 1)) <= _NEAR for off in (art.x - corner[0], art.y - corner[1]))
    to_scale = not art.pixels or abs(art.pixels - pixels * art.width) <= 1
    inside = all(
        0 <= round(x - art.x, 6) <= art.width and 0 <= round(y - art.y, 6) <= art.height
        for x, y in points
    )
    return on_grid and to_scale and inside


def _blank(width: int, height: int) -> str:
    """A PNG of one color. It is a few thousand bytes, and the page has no Pillow to make it."""
    chunks = (
        b"IHDR" + struct.pack(">II5B", width, height, 1, 3, 0, 0, 0),
        b"PLTE" + _PAPER,
        b"IDAT" + zlib.compress(bytes((1 + (width + 7) // 8) * height)),
        b"IEND",
    )
    body = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(body)).decode()
