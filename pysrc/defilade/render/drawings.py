"""Everyday things as seen from above.

Each is drawn in a square from -1 to 1, with its length along x, which is then stretched over its
outline. One that is a line is drawn again and again along it. Later shapes lie over earlier ones.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point


class Shape(NamedTuple):
    """A `smooth` one is a curve through the middles of its sides. One with no paint is a line."""

    paint: str | None
    points: Sequence[Point]
    smooth: bool = False


def _pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _written(paint: str, points: str, smooth: bool = False) -> Shape:
    """A shape from a list of points as SVG writes them."""
    return Shape(paint, _pairs([float(n) for n in points.replace(",", " ").split()]), smooth)


def _polygon(paint: str, *numbers: float) -> Shape:
    return Shape(paint, _pairs(numbers))


def _line(*numbers: float) -> Shape:
    return Shape(None, _pairs(numbers))


def _box(paint: str, left: float = -1, top: float = -1, right: float = 1, low: float = 1) -> Shape:
    return _polygon(paint, left, top, right, top, right, low, left, low)


def _pad(paint: str, left: float, top: float, right: float, low: float) -> Shape:
    """A box with round corners."""
    dx, dy = (right - left) * 0.3, (low - top) * 0.3
    upper = [(left, top + dy), (left, top), (left + dx, top), (right - dx, top), (right, top)]
    half = [*upper, (right, top + dy)]
    return Shape(paint, [*half, *((left + right - x, top + low - y) for x, y in half)], True)


def _oval(paint: str, x: float, y: float, wide: float, tall: float | None = None) -> Shape:
    # The curve passes inside its points.
    points = ring((0, 0), 1.08, 8)
    return Shape(paint, [(x + u * wide, y + v * (tall or wide)) for u, v in points], True)


def _tuft(paint: str, x: float, y: float, radius: float, lobes: int, dip: float = 0.7) -> Shape:
    """A round shape with a bumpy edge."""
    bumps = enumerate(ring((0, 0), radius, 3 * lobes))
    scaled = ((u, v, 1.06 if i % 3 else dip) for i, (u, v) in bumps)
    return Shape(paint, [(x + u * scale, y + v * scale) for u, v, scale in scaled], True)


def _shaggy(paint: str, shift: float, radius: float, wisps: int) -> Shape:
    """A round shape with a ragged edge."""
    tips = enumerate(ring((0, 0), radius, 2 * wisps))
    scaled = ((u, v, 0.86 if i % 2 else 1 - i * i % 7 * 0.02) for i, (u, v) in tips)
    return Shape(paint, [(shift + u * scale, shift + v * scale) for u, v, scale in scaled])


def _straws() -> list[Shape]:
    starts = enumerate([*ring((-0.1, -0.15), 0.42, 7), *ring((-0.1, -0.15), 0.13, 2)])
    return [_line(x, y, x + (i % 3 - 1) * 0.14 + 0.04, y + 0.2) for i, (x, y) in starts]


def _across(xs: Sequence[float], top: float = -1, low: float = 1) -> list[Shape]:
    return [_line(x, top, x, low) for x in xs]


def _along(ys: Sequence[float], left: float = -1, right: float = 1) -> list[Shape]:
    return [_line(left, y, right, y) for y in ys]


def _spokes(inner: float, outer: float, count: int, first: float = 0) -> list[Shape]:
    ends = zip(ring((0, 0), inner, count, first), ring((0, 0), outer, count, first), strict=True)
    return [Shape(None, pair) for pair in ends]


def _wheels(
    paint: str, xs: Sequence[float], half: float, inner: float, outer: float
) -> list[Shape]:
    sides = ((-outer, -inner), (inner, outer))
    return [_box(paint, x - half, top, x + half, low) for x in xs for top, low in sides]


def _books() -> list[Shape]:
    paints = ("accent", "pane", "leaf", "sand", "cloth")
    return [
        _box(paints[i % 5], -0.88 + i * 0.22, -0.6, -0.66 + i * 0.22, (0.75, 0.35, 0.6)[i % 3])
        for i in range(8)
    ]


DRAWINGS: Mapping[str, Sequence[Shape]] = {
    "table": [
        _box("wood"),
        *_along((-0.33, 0.33)),
        _oval("daylight", -0.52, 0, 0.23, 0.4),
        _oval("daylight", 0.52, 0, 0.23, 0.4),
        _oval("lamp", 0, 0, 0.09, 0.16),
    ],
    "chair": [
        _pad("wood", -0.9, -0.8, 0.9, 1),
        _box("dark-wood", -1, -0.8, -0.65, 0.5),
        _box("dark-wood", 0.65, -0.8, 1, 0.5),
        _pad("dark-wood", -1.1, -1.1, 1.1, -0.45),
    ],
    "bench": [
        _box("wood"),
        *_along((0.3,)),
        _box("dark-wood", -1, -1.2, 1, -0.4),
        _box("dark-wood", -1, -1.2, -0.86, 1.15),
        _box("dark-wood", 0.86, -1.2, 1, 1.15),
    ],
    "bed": [
        _box("dark-wood"),
        _box("daylight", -0.86, -0.88, 0.92, 0.88),
        _pad("daylight", -0.78, -0.6, -0.42, 0.6),
        _box("pane", -0.1, -1, 0.92, 1),
        _box("daylight", -0.3, -1, -0.1, 1),
    ],
    "chest": [
        _box("dark-wood"),
        *_along((-0.35, 0.35)),
        _box("lamp", -0.72, -1, -0.48, 1),
        _box("lamp", 0.48, -1, 0.72, 1),
        _box("lamp", -0.18, 0.5, 0.18, 1.2),
    ],
    "crate": [
        _box("wood"),
        _box("dark-wood", -0.72, -0.72, 0.72, 0.72),
        _written("wood", "-.72,.52 .52,-.72 .72,-.72 .72,-.52 -.52,.72 -.72,.72"),
        _written("wood", "-.72,-.72 -.52,-.72 .72,.52 .72,.72 .52,.72 -.72,-.52"),
    ],
    "barrel": [
        _oval("dark-wood", 0, 0, 1.05),
        _oval("steel", 0, 0, 0.88),
        _oval("wood", 0, 0, 0.7),
        *_across((-0.24, 0.24), -0.64, 0.64),
    ],
    "desk": [
        _pad("dark-wood", -0.35, 0.6, 0.35, 1.8),
        _box("wood"),
        _box("olive", -0.5, -0.55, 0.5, 0.75),
        _written("daylight", "-.3,-.3 .12,-.48 .22,.45 -.2,.62"),
        _oval("lamp", 0.74, -0.42, 0.14, 0.28),
    ],
    "counter": [
        *(_oval("accent", x, 1.45, 0.12, 0.48) for x in (-0.66, 0, 0.66)),
        _box("dark-wood"),
        _box("wood", -1, -1, 1, 0.55),
        *(_oval("lamp", x, -0.2, 0.07, 0.28) for x in (-0.62, 0.1, 0.58)),
    ],
    "bookcase": [_box("dark-wood"), *_books()],
    "altar": [
        _box("stone"),
        _box("accent", -0.42, -1.12, 0.42, 1.12),
        _written("lamp", "0,-.7 .09,-.18 .3,0 .09,.18 0,.7 -.09,.18 -.3,0 -.09,-.18"),
        _oval("lamp", -0.71, 0, 0.12, 0.24),
        _oval("lamp", 0.71, 0, 0.12, 0.24),
    ],
    "statue": [
        _box("dark-stone"),
        _box("stone", -0.5, 0.58, 0.5, 0.85),
        _written("daylight", "-.5,-.2 .5,-.2 .55,.12 .2,.58 -.2,.58 -.55,.12"),
        _oval("daylight", 0, -0.48, 0.3, 0.36),
    ],
    "sarcophagus": [
        _box("dark-stone"),
        _written("stone", "-.92,-.45 -.45,-.85 .92,-.42 .92,.42 -.45,.85 -.92,.45"),
        _line(-0.65, 0, 0.55, 0),
        _line(-0.35, -0.45, -0.35, 0.45),
    ],
    "cart": [
        _box("wood", 0.9, -0.6, 1.6, -0.34),
        _box("wood", 0.9, 0.34, 1.6, 0.6),
        _box("dark-wood", -0.16, -1.3, -0.04, 1.3),
        *_wheels("steel", (-0.1,), 0.52, 0.88, 1.18),
        _box("dark-wood", -1, -0.8, 1, 0.8),
        _box("wood", -0.88, -0.6, 0.88, 0.6),
        *_along((-0.2, 0.2), -0.88, 0.88),
    ],
    "wagon": [
        _box("wood", 0.9, -0.1, 1.5, 0.1),
        _box("wood", 1.28, -0.5, 1.38, 0.5),
        *_wheels("steel", (-0.58, 0.55), 0.28, 0.92, 1.18),
        _box("wood", -1, -0.8, 1, 0.8),
        _pad("daylight", -0.95, -0.88, 0.7, 0.88),
        *(_line(x, -0.86, x + 0.06, -0.3, x + 0.06, 0.3, x, 0.86) for x in (-0.65, -0.32, 0, 0.32)),
    ],
    "boulder": [
        _written(
            "dark-stone", "1.02,.1 .72,.75 0,1.02 -.7,.78 -1.03,.05 -.75,-.7 -.1,-1.03 .7,-.75"
        ),
        _written("stone", ".5,-.05 .1,.42 -.55,.25 -.62,-.42 -.1,-.72 .4,-.55"),
        _line(0.5, -0.05, 1.02, 0.1),
        _line(0.1, 0.42, 0.25, 0.7, 0, 1.02),
        _line(-0.55, 0.25, -0.7, 0.78),
    ],
    "log": [
        _written("dark-wood", "-.3,-.8 -.08,-1.8 .04,-1.6 -.08,-.8"),
        _written("dark-wood", "-.95,-1 .88,-1 .88,1 -.95,1 -1,.4 -.94,0 -1,-.45"),
        _line(-0.8, -0.4, -0.1, -0.4),
        _line(-0.5, 0.4, 0.4, 0.4),
        _line(0.1, -0.2, 0.6, -0.2),
        _oval("sand", 0.87, 0, 0.14, 1),
        _oval("sand", 0.87, 0, 0.06, 0.45),
    ],
    "stump": [
        _tuft("dark-wood", 0, 0, 1.2, 5, 0.5),
        _oval("sand", 0, 0, 0.75),
        _oval("sand", 0.03, 0, 0.46),
        _oval("sand", 0.05, 0, 0.18),
    ],
    "bush": [
        _tuft("leaf", 0, 0, 1.05, 8),
        _tuft("leaf", -0.08, -0.08, 0.55, 5),
        *(_oval("accent", x, y, 0.09) for x, y in ((0.62, 0.25), (-0.3, 0.66), (0.35, -0.62))),
    ],
    "hedge": [_tuft("leaf", 0, 0, 1.35, 6), _line(-0.5, 0.1, -0.2, -0.35, 0.1, 0, 0.45, -0.3)],
    "fence": [
        _box("dark-wood", -1, -0.2, 1, 0.2),
        _written("wood", "-.55,-.6 0,-1.15 .55,-.6 .55,.9 -.55,.9"),
    ],
    "well": [
        _oval("stone", 0, 0, 1),
        *_spokes(0.6, 1, 10, 0.31),
        _oval("pane", 0, 0, 0.62),
        _box("dark-wood", -1.1, -0.09, 1.1, 0.09),
        _oval("wood", 0, 0, 0.24),
    ],
    "tombstone": [
        _written("stone", "-.85,1 -.85,-2.2 -.65,-3.3 -.25,-3.9 .25,-3.9 .65,-3.3 .85,-2.2 .85,1"),
        _box("dark-stone", -1, 0, 1, 1),
        _line(0, -3.1, 0, -0.7),
        _line(-0.35, -2.2, 0.35, -2.2),
    ],
    "tent": [
        *(_line(x, y, x * 1.18, y * 1.22) for x in (-1, 1) for y in (-1, 1)),
        _written("daylight", "-1,-1 1,-1 .55,0 -.75,0"),
        _written("sand", "-1,1 -.75,0 .55,0 1,1"),
        _written("sand", "-1,-1 -.75,0 -1,1"),
        _written("sand", "1,-1 1,1 .55,0"),
        _written("edge", "1,-.42 1,.42 .58,0"),
    ],
    "haystack": [_shaggy("sand", 0, 1.05, 19), _shaggy("lamp", -0.08, 0.74, 14), *_straws()],
    "stall": [
        _box("wood"),
        *(
            _oval(paint, x, 0.68, 0.13, 0.2)
            for paint, x in (("leaf", -0.6), ("lamp", 0), ("leaf", 0.6))
        ),
        *(
            _polygon(
                "daylight" if i % 2 else "accent",
                x,
                -1,
                x + 0.4,
                -1,
                x + 0.4,
                0.2,
                x + 0.2,
                0.38,
                x,
                0.2,
            )
            for i, x in enumerate((-1, -0.6, -0.2, 0.2, 0.6))
        ),
    ],
    "boat": [
        _written("dark-wood", "-1,-.8 -1,-.8 .45,-1.3 1.05,0 1.05,0 .45,1.3 -1,.8 -1,.8", True),
        _written("wood", "-.9,-.58 -.9,-.58 .4,-1 .88,0 .88,0 .4,1 -.9,.58 -.9,.58", True),
        _box("sand", -0.6, -0.7, -0.42, 0.7),
        _box("sand", 0.05, -0.76, 0.23, 0.76),
    ],
    "car": [
        *_wheels("edge", (-0.6, 0.6), 0.16, 0.8, 1.1),
        _pad("accent", -1, -1, 1, 1),
        _written("pane", "-.7,-.66 .42,-.78 .5,0 .42,.78 -.7,.66"),
        _box("accent", -0.5, -0.66, 0.16, 0.66),
        _oval("lamp", 0.9, -0.55, 0.05, 0.18),
        _oval("lamp", 0.9, 0.55, 0.05, 0.18),
    ],
    "truck": [
        *_wheels("edge", (-0.72, -0.42, 0.68), 0.12, 0.8, 1.12),
        _pad("accent", 0.42, -0.92, 1, 0.92),
        _written("pane", ".7,-.66 .85,-.76 .85,.76 .7,.66"),
        _box("daylight", -1, -1, 0.42, 1),
        *_across((-0.65, -0.29, 0.07)),
    ],
    "dumpster": [
        _box("steel", -1.12, -0.3, 1.12, 0.3),
        _box("leaf"),
        _box("dark-stone", -0.88, -0.85, -0.04, 0.7),
        _box("dark-stone", 0.04, -0.85, 0.88, 0.7),
        *_across((-0.6, -0.32, 0.32, 0.6), -0.6, 0.45),
    ],
    "sandbags": [
        _pad("sand", -1, -1, 1, 0.1),
        _pad("sand", -1, -0.1, 1, 1),
        _pad("sand", -0.8, -0.55, 0.8, 0.55),
    ],
    "roadblock": [
        _box("stone"),
        _box("daylight", -1, -0.55, 1, 0.55),
        *(
            _polygon("accent", x, 0.55, x + 0.15, -0.55, x + 0.38, -0.55, x + 0.23, 0.55)
            for x in (-0.92, -0.43, 0.06, 0.55)
        ),
    ],
    "container": [
        _box("steel"),
        _box("pane", -0.94, -0.85, 0.94, 0.85),
        *_across([i * 0.17 - 0.765 for i in range(10)], -0.85, 0.85),
    ],
    "sofa": [
        _pad("cloth", -1, -1, 1, 0.2),
        _pad("cloth", -0.78, -0.4, 0, 1),
        _pad("cloth", 0, -0.4, 0.78, 1),
        _pad("cloth", -1, -0.6, -0.74, 1),
        _pad("cloth", 0.74, -0.6, 1, 1),
    ],
    "console": [
        _box("steel"),
        _box("pane", -0.85, -0.75, -0.05, 0.15),
        _box("pane", 0.05, -0.75, 0.85, 0.15),
        _box("edge", -0.8, 0.42, 0.1, 0.72),
        _oval("accent", 0.38, 0.57, 0.09, 0.22),
        _oval("lamp", 0.7, 0.57, 0.09, 0.22),
    ],
}
# For those that are lines, in squares: the length and the width of one repeat.
REPEATS = {"hedge": (0.42, 0.42), "fence": (0.25, 0.3), "sandbags": (0.5, 0.46)}
