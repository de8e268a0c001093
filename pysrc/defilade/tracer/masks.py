"""A set of pixels as one long integer, so that growing or thinning it is a few shifts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import dist

from defilade.geometry.kernel import Plane, traced
from defilade.geometry.plane import Point, Segment, between
from defilade.tracer.jobs import Job

# Stretches of pixels, each within one row, by their numbers in reading order.
Runs = list[tuple[int, int]]

_RUN = re.compile("1+")
# Clockwise from straight up.
_AROUND = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)


@dataclass(frozen=True)
class Mask:
    width: int
    height: int
    bits: int = 0

    @classmethod
    def up_to(cls, plane: Plane, most: float) -> "Mask":
        digits = plane.data.translate(bytes(48 + (level <= most) for level in range(256)))
        return cls(plane.width, plane.height, int(digits[::-1], 2))

    def _like(self, bits: int) -> "Mask":
        return Mask(self.width, self.height, bits)

    def __or__(self, other: "Mask") -> "Mask":
        return self._like(self.bits | other.bits)

    def __and__(self, other: "Mask") -> "Mask":
        return self._like(self.bits & other.bits)

    def __sub__(self, other: "Mask") -> "Mask":
        return self._like(self.bits ^ (self.bits & other.bits))

    def __invert__(self) -> "Mask":
        return self._like(self.bits ^ ((1 << self.width * self.height) - 1))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def of_runs(self, runs: Iterable[tuple[int, int]]) -> "Mask":
        """Another of the same size."""
        digits = bytearray(b"0") * (self.width * self.height)
        for start, end in runs:
            digits[start:end] = b"1" * (end - start)
        return self._like(int(digits[::-1], 2))

    def of_points(self, points: Iterable[Point]) -> "Mask":
        places = ((round(x), round(y)) for x, y in points)
        inside = (y * self.width + x for x, y in places if self.has_room_for(x, y))
        return self.of_runs((i, i + 1) for i in inside)

    def of_lines(self, segments: Iterable[Segment]) -> "Mask":
        return self.of_points(point for segment in segments for point in along(*segment))

    def has_room_for(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def rim(self, depth: int) -> "Mask":
        """The pixels near the sheet's border."""
        rows = range(depth, self.height - depth) if self.width > 2 * depth else ()
        return ~self.of_runs((y * self.width + depth, (y + 1) * self.width - depth) for y in rows)

    def shifted(self, dx: int, dy: int) -> "Mask":
        """Where the pixel one step that way is set."""
        by = dy * self.width + dx
        bits = self.bits >> by if by > 0 else self.bits << -by
        return self._like(bits & _with_neighbor(self.width, self.height, dx))

    def grown(self, by: int) -> "Mask":
        mask = self
        for _ in range(by):
            mask |= mask.shifted(1, 0) | mask.shifted(-1, 0)
            mask |= mask.shifted(0, 1) | mask.shifted(0, -1)
        return mask

    def shrunk(self, by: int) -> "Mask":
        """Not from the border, beyond which it is taken to go on."""
        return ~(~self).grown(by)

    def opened(self, by: int) -> "Mask":
        return self.shrunk(by).grown(by)

    def closed(self, by: int) -> "Mask":
        return self.grown(by).shrunk(by)

    def spread(self, through: "Mask", steps: int) -> "Mask":
        mask = self
        for _ in range(steps):
            mask |= mask.grown(1) & through
        return mask

    def thinned(self) -> Job["Mask"]:
        """Down to center lines one pixel wide, by Guo and Hall's rule."""
        mask, before = self, None
        while mask != before:
            before = mask
            for second in (False, True):
                n, ne, e, se, s, sw, w, nw = (mask.shifted(*way).bits for way in _AROUND)
                joins = _at_least(~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n))
                one = _at_least(nw | n, ne | e, se | s, sw | w)
                other = _at_least(n | ne, e | se, s | sw, w | nw)
                kept = (n | ne | ~se) & e if second else (s | sw | ~nw) & w
                middling = one[1] & other[1] & ~(one[3] & other[3])
                mask = self._like(mask.bits & ~(joins[0] & ~joins[1] & middling & ~kept))
                yield None
        return mask

    def tips(self) -> "Mask":
        """The pixels with one neighbor or none."""
        return self._like(self.bits & ~_at_least(*(self.shifted(*way).bits for way in _AROUND))[1])

    def digits(self) -> str:
        """A 0 or a 1 for each pixel, for looking many up."""
        return f"{self.bits:0{self.width * self.height}b}"[::-1]

    def rows(self) -> Iterator[Runs]:
        digits, width = self.digits(), self.width
        for start in range(0, len(digits), width):
            yield [run.span() for run in _RUN.finditer(digits, start, start + width)]

    def patches(self, by_corners: bool = True) -> Job[list[Runs]]:
        """Its parts that do not touch."""
        apart = 0 if by_corners else 1
        owners: dict[tuple[int, int], Runs] = {}
        above: Runs = []
        for number, row in enumerate(self.rows()):
            first = 0
            for run in row:
                own = owners[run] = [run]
                while first < len(above) and above[first][1] + self.width < run[0] + apart:
                    first += 1
                for over in above[first:]:
                    if over[0] + self.width + apart > run[1]:
                        break
                    if (other := owners[over]) is not own:
                        own, other = (own, other) if len(own) > len(other) else (other, own)
                        own += other
                        owners.update(dict.fromkeys(other, own))
            above = row
            if number % 64 == 0:
                yield None
        return list({id(patch): patch for patch in owners.values()}.values())

    def without_specks(self, least: int, by_corners: bool = True) -> Job["Mask"]:
        patches = yield from self.patches(by_corners)
        return self.of_runs(run for patch in patches if area(patch) >= least for run in patch)

    def outlines(self) -> list[list[Point]]:
        """Closed rings, which run along the border where it does."""
        rows: dict[int, list[int]] = defaultdict(list)
        for y, row in enumerate(self.rows()):
            for run in row:
                rows[y] += (at - y * self.width for at in run)
        return [[(x - 0.5, y - 0.5) for x, y in ring] for ring in traced(dict(rows))]


class Lookup:
    """Whether a mask has the pixel at a point."""

    def __init__(self, mask: Mask) -> None:
        self._mask, self._digits = mask, mask.digits()

    def __contains__(self, point: Point) -> bool:
        x, y = round(point[0]), round(point[1])
        return self._mask.has_room_for(x, y) and self._digits[y * self._mask.width + x] == "1"

    def count(self, patch: Runs) -> int:
        return sum(self._digits.count("1", *run) for run in patch)


def area(patch: Runs) -> int:
    return sum(end - start for start, end in patch)


def along(a: Point, b: Point, step: float = 1) -> list[Point]:
    """Both ends, and points at most a step apart between them."""
    count = int(dist(a, b) / step) + 1
    return [between(a, b, i / count) for i in range(count + 1)]


@lru_cache(maxsize=3)
def _with_neighbor(width: int, height: int, dx: int) -> int:
    row = "".join("01"[0 <= x + dx < width] for x in reversed(range(width)))
    return int(row * height, 2)


def _at_least(*votes: int) -> list[int]:
    """Where one of them is set, where two are, and so on."""
    counts = [0] * len(votes)
    for vote in votes:
        counts = [have | fewer & vote for have, fewer in zip(counts, [-1, *counts], strict=False)]
    return counts
