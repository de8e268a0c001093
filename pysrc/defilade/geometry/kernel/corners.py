"""A polygon that the kernel made. Most go straight to text, and so never need Python's tuples."""

from collections.abc import Iterator

from defilade.geometry.kernel.segments import Point, clip_polygon


class Corner:
    at: Point
    # Whether another ring starts here.
    parted: bool


class Corners:
    """One ring, or several that do not overlap."""

    _corners: list[Corner]

    def __len__(self) -> int:
        return len(self._corners)

    def __iter__(self) -> Iterator[Point]:
        """As one outline, which goes out to each further ring and comes back the same way."""
        rings = self._rings()
        points = list(rings[0])
        for i in range(1, len(rings)):
            points += [rings[0][0], *rings[i], rings[i][0]]
        return iter(points)

    def clipped(self, halves: list[tuple[float, float, float]]) -> "Corners":
        """The part where `nx * x + ny * y >= offset`, for each such three."""
        kept = no_corners()
        half: tuple[float, float, float]
        point: Point
        for points in self._rings():
            for half in halves:
                points = clip_polygon(points, half[0], half[1], half[2])
            first = len(kept._corners)
            for point in points:
                kept._add(point[0], point[1])
            kept._part_at(first)
        return kept

    def _rings(self) -> list[list[Point]]:
        rings: list[list[Point]] = [[]]
        for corner in self._corners:
            if corner.parted:
                rings.append([])
            rings[len(rings) - 1].append(corner.at)
        return rings

    def _add(self, x: float, y: float) -> None:
        corner: Corner = Corner.__new__(Corner)
        corner.at, corner.parted = (x, y), False
        self._corners.append(corner)

    def _part_at(self, first: int) -> None:
        if 0 < first < len(self._corners):
            self._corners[first].parted = True


def no_corners() -> Corners:
    made: Corners = Corners.__new__(Corners)
    made._corners = []
    return made
