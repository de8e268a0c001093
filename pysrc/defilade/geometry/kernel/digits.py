"""Points as text. A wide view has thousands of corners, and Python's own formatting is slow."""

from collections.abc import Sequence

from defilade.geometry.kernel.corners import Corners
from defilade.geometry.kernel.segments import Point

# Far beyond any map, and within a 32-bit integer.
_LARGEST = 1e9
_MOST_CHARACTERS = 16
_SPACE = 32
_MINUS = 45
_STOP = 46
_ZERO = 48
_MOVE = 77


def coordinates(points: Sequence[Point] | Corners) -> str:
    """Each x and y to three places, with spaces between. They are written from the last digit.

    An M starts each further ring, as in an SVG path.
    """
    count = len(points)
    at: int = 2 * _MOST_CHARACTERS * count
    text = bytearray(at)
    point: Point
    parted: bool
    for i in range(count - 1, -1, -1):
        if isinstance(points, Corners):
            made: Corners = points
            point, parted = made._corners[i].at, made._corners[i].parted
        else:
            point, parted = points[i], False
        at = _written_before(text, _written_before(text, at, point[1]), point[0])
        if parted:
            text[at] = _MOVE
    return text[at + 1 :].decode("ascii")


def _written_before(text: bytearray, at: int, value: float) -> int:
    size = abs(value) + 0.0005 if abs(value) < _LARGEST else _LARGEST
    whole: int = int(size)
    at = _digits_before(text, at, int((size - whole) * 1000), 3) - 1
    text[at] = _STOP
    at = _digits_before(text, at, whole, 1)
    if value < 0:
        at -= 1
        text[at] = _MINUS
    text[at - 1] = _SPACE
    return at - 1


def _digits_before(text: bytearray, at: int, number: int, least: int) -> int:
    end = at
    while number or end - at < least:
        at -= 1
        text[at] = _ZERO + number % 10
        number //= 10
    return at
