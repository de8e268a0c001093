"""Sets of pixels, written as the digits 0 and 1: their patches, and lines drawn in them."""

from collections.abc import Sequence

from defilade.geometry.kernel.planes import Plane
from defilade.geometry.kernel.segments import Point, apart

_CLEAR, _SET = 48, 49


class Patches:
    """They are numbered from 0, and `areas` has the size of each."""

    areas: list[int]
    _size: int
    _starts: list[int]
    _ends: list[int]
    _owners: list[int]

    def __init__(self, digits: Plane, by_corners: bool) -> None:
        self._size, self._starts, self._ends, self._owners = len(digits.data), [], [], []
        data: bytearray = digits.data
        width: int = digits.width
        slack: int = 1 if by_corners else 0
        above: int = 0
        for y in range(digits.height):
            first: int = len(self._starts)
            limit: int = (y + 1) * width
            start: int = data.find(_SET, y * width, limit)
            while start >= 0:
                end: int = start
                while end < limit and data[end] == _SET:
                    end += 1
                above = self._add(start, end, above, first, width, slack)
                start = data.find(_SET, end, limit)
            above = first
        self._number()

    def _add(self, start: int, end: int, above: int, first: int, width: int, slack: int) -> int:
        """Joins a run to those in the row above, and says where the next one's search starts."""
        own: int = len(self._starts)
        self._starts.append(start)
        self._ends.append(end)
        self._owners.append(own)
        for other in range(above, first):
            begins: int = self._starts[other]
            stops: int = self._ends[other]
            if begins + width >= end + slack:
                break
            if stops + width + slack <= start:
                above = other + 1
            else:
                mine, theirs = self._root(own), self._root(other)
                self._owners[max(mine, theirs)] = min(mine, theirs)
        return above

    def _root(self, run: int) -> int:
        owner: int = self._owners[run]
        while owner != run:
            further: int = self._owners[owner]
            self._owners[run] = further
            run, owner = owner, further
        return run

    def _number(self) -> None:
        """A run's owner comes before it, and so has its patch's number already."""
        self.areas = []
        for run in range(len(self._owners)):
            owner: int = self._owners[run]
            if owner == run:
                self._owners[run] = len(self.areas)
                self.areas.append(0)
            else:
                self._owners[run] = self._owners[owner]
            self.areas[self._owners[run]] += self._ends[run] - self._starts[run]

    def sums(self, plane: Plane, less: int) -> list[int]:
        """Of each patch's pixels in a plane, with so much taken from every one."""
        data: bytearray = plane.data
        totals: list[int] = [0] * len(self.areas)
        for run in range(len(self._owners)):
            start: int = self._starts[run]
            end: int = self._ends[run]
            total: int = 0
            for i in range(start, end):
                total += data[i] - less
            totals[self._owners[run]] += total
        return totals

    def only(self, kept: list[bool]) -> bytearray:
        digits: bytearray = bytearray([_CLEAR]) * self._size
        for run in range(len(self._owners)):
            if kept[self._owners[run]]:
                start: int = self._starts[run]
                end: int = self._ends[run]
                for i in range(start, end):
                    digits[i] = _SET
        return digits


def drawn(segments: Sequence[tuple[Point, Point]], width: int, height: int) -> bytearray:
    digits: bytearray = bytearray([_CLEAR]) * (width * height)
    a: Point
    b: Point
    for a, b in segments:
        steps: int = int(apart(a, b))
        for step in range(steps + 2):
            part: float = step / (steps + 1.0)
            x, y = a[0] + (b[0] - a[0]) * part + 0.5, a[1] + (b[1] - a[1]) * part + 0.5
            if 0 <= x < width and 0 <= y < height:
                column: int = int(x)
                row: int = int(y)
                digits[row * width + column] = _SET
    return digits
