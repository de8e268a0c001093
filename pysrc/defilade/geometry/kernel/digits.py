"""Points as text. A wide view has thousands of corners, and Python's own formatting is slow."""

from collections.abc import Sequence

from defilade.geometry.kernel.segments import Point

# In thousandths: far beyond any map, and well within a C integer.
_LARGEST = 1e15
_MOST_CHARACTERS = 19
_SPACE = 32
_MINUS = 45
_STOP = 46
_ZERO = 48


def coordinates(points: Sequence[Point]) -> str:
    """Each x and y to three places, with spaces between. They are written from the last digit."""
    count = len(points)
    at: int = 2 * _MOST_CHARACTERS * count
    text = bytearray(at)
    for i in range(count - 1, -1, -1):
        point: Point = points[i]
        at = _written_before(text, _written_before(text, at, point[1]), point[0])
    return text[at + 1 :].decode("ascii")


def _written_before(text: bytearray, at: int, value: float) -> int:
    scaled = abs(value) * 1000 + 0.5
    rest: int = int(scaled if scaled < _LARGEST else _LARGEST)
    places = 0
    while rest or places < 4:
        if places == 3:
            at -= 1
            text[at] = _STOP
        at -= 1
        text[at] = _ZERO + rest % 10
        rest //= 10
        places += 1
    if value < 0:
        at -= 1
        text[at] = _MINUS
    text[at - 1] = _SPACE
    return at - 1
