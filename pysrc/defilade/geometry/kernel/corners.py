"""A polygon that the kernel made. Most go straight to text, and so never need Python's tuples."""

from collections.abc import Iterator

from defilade.geometry.kernel.segments import Point


class Corner:
    at: Point


class Corners:
    _corners: list[Corner]

    def __len__(self) -> int:
        return len(self._corners)

    def __iter__(self) -> Iterator[Point]:
        return iter([corner.at for corner in self._corners])

    def _add(self, x: float, y: float) -> None:
        corner: Corner = Corner.__new__(Corner)
        corner.at = x, y
        self._corners.append(corner)


def no_corners() -> Corners:
    made: Corners = Corners.__new__(Corners)
    made._corners = []
    return made
