"""A patch of ground of any shape, to an eighth of a square. Patches add and subtract exactly."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import ceil, floor

from defilade.geometry.kernel import (
    BOTH,
    EITHER,
    ONLY_FIRST,
    ONLY_ONE,
    Corners,
    Span,
    combined,
    has_any_in,
    merged,
    scanned,
    smoothly_traced,
    spans_on,
    without_hairs,
)
from defilade.geometry.plane import Box, Point, bounds

PER_SQUARE = 8
# In cells: a slanted edge strays no farther from its line.
_STAIR = 1.1

Rows = dict[int, list[int]]


class Cells:
    """`rows` has, for each row that holds any, the columns at which they start and stop."""

    def __init__(self, rows: Rows | None = None) -> None:
        self.rows = rows or {}

    @classmethod
    def of(cls, polygon: Sequence[Point] | Corners, frame: Box | None = None) -> "Cells":
        if not polygon:
            return cls()
        frame = frame or bounds(list(polygon), 1)
        left, top, right, bottom = (round(v * PER_SQUARE) for v in frame)
        return cls(scanned(polygon, PER_SQUARE, left, top, right, bottom))

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and self.rows == other.rows

    def __or__(self, other: "Cells") -> "Cells":
        return self._met(other, EITHER) if self and other else self or other

    def __and__(self, other: "Cells") -> "Cells":
        return (
            other._met(self, BOTH) if len(other.rows) < len(self.rows) else self._met(other, BOTH)
        )

    def __sub__(self, other: "Cells") -> "Cells":
        return self._met(other, ONLY_FIRST) if other else self

    def __xor__(self, other: "Cells") -> "Cells":
        return self._met(other, ONLY_ONE)

    def _met(self, other: "Cells", kept: int) -> "Cells":
        return Cells(merged(self.rows, other.rows, kept))

    def within(self, box: Box) -> "Cells":
        left, top, right, bottom = (round(value * PER_SQUARE) for value in box)
        if left >= right:
            return Cells()
        row = [left, right]
        return self & Cells({y: row for y in self.rows if top <= y < bottom})

    def reaches(self, box: Box) -> bool:
        """Whether any cell has a part in the box."""
        left, top, right, bottom = box
        return has_any_in(
            self.rows,
            floor(left * PER_SQUARE),
            floor(top * PER_SQUARE),
            floor(right * PER_SQUARE) + 1,
            floor(bottom * PER_SQUARE) + 1,
        )

    @cached_property
    def box(self) -> Box:
        """Out to whole squares."""
        rows = self.rows or {0: [0, 0]}
        left, right = min(row[0] for row in rows.values()), max(row[-1] for row in rows.values())
        return (
            floor(left / PER_SQUARE),
            floor(min(rows) / PER_SQUARE),
            ceil(right / PER_SQUARE),
            ceil((max(rows) + 1) / PER_SQUARE),
        )

    def holds(self, point: Point) -> bool:
        row = self.rows.get(floor(point[1] * PER_SQUARE), ())
        return bisect(row, floor(point[0] * PER_SQUARE)) % 2 == 1

    def along(self, a: Point, b: Point) -> list[Span]:
        """The parts of a segment that lie on it, in no order."""
        scale = PER_SQUARE
        return spans_on(self.rows, (a[0] * scale, a[1] * scale), (b[0] * scale, b[1] * scale))

    def coarser(self, cells: int) -> "Cells":
        """Every block of so many cells a side that it reaches into."""
        rows: Rows = {}
        for band, numbers in groupby(sorted(self.rows), lambda y: y // cells):
            whole: list[int] = []
            for row in map(self.rows.__getitem__, numbers):
                for start, end in zip(row[::2], row[1::2], strict=True):
                    whole = combined(whole, [start - start % cells, end + -end % cells], EITHER)
            rows |= dict.fromkeys(range(band * cells, (band + 1) * cells), whole)
        return Cells(rows)

    def whole_blocks(self, cells: int) -> "Cells":
        """Every block of so many cells a side that it fills."""
        rows: Rows = {}
        for top in [y for y in self.rows if y % cells == 0]:
            band, common = range(top, top + cells), self.rows[top]
            for y in band:
                common = combined(common, self.rows.get(y, []), BOTH)
            starts = (x + -x % cells for x in common[::2])
            ends = (x - x % cells for x in common[1::2])
            if row := [x for run in zip(starts, ends, strict=True) if run[0] < run[1] for x in run]:
                rows |= dict.fromkeys(band, row)
        return Cells(rows)

    def blocks(self) -> Iterator[Box]:
        """Rectangles that make it up, from the top."""
        numbered = enumerate(sorted(self.rows))
        for (_, row), run in groupby(numbered, lambda at: (at[1] - at[0], self.rows[at[1]])):
            numbers = [y for _, y in run]
            top, bottom = numbers[0] / PER_SQUARE, (numbers[-1] + 1) / PER_SQUARE
            for start, end in zip(row[::2], row[1::2], strict=True):
                yield start / PER_SQUARE, top, end / PER_SQUARE, bottom

    def outlines(self) -> list[Corners]:
        """Its rings, with their stairs smoothed away."""
        return smoothly_traced(self.rows, _STAIR, 1 / PER_SQUARE)

    def despeckled(self) -> "Cells":
        """Without the hairs, seen and unseen, that far trees split a view into."""
        return Cells(without_hairs(self.rows))


def union(patches: Iterable[Cells]) -> Cells:
    whole = Cells()
    for patch in patches:
        whole |= patch
    return whole
