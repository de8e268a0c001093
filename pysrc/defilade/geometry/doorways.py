"""How a door's leaf sits among the walls round it, and where walls would close its place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from defilade.geometry.joining import joined
from defilade.geometry.kernel import GAP
from defilade.geometry.plane import (
    Point,
    Segment,
    between,
    contains,
    distance_to_segment,
    nearest_on_segment,
)

# In squares: how far a door may have been drawn off the wall that it was meant for.
REACH = 0.3
# A deeper recess has room for a creature, so it is a place of its own.
_DEEPEST = 0.5 + GAP
# Tangents of the largest angles: of a wall to a door in line with it, and of a jamb to its passage.
_SKEW, _SPLAY = 0.27, 0.85


class Recess(NamedTuple):
    """A short passage with a door in it. Each of its two `mouths` runs the way the door does."""

    mouths: tuple[Segment, Segment]

    @property
    def outline(self) -> list[Point]:
        return [*self.mouths[0], *self.mouths[1][::-1]]

    def holds(self, point: Point) -> bool:
        on_a_mouth = any(distance_to_segment(point, *mouth) <= GAP for mouth in self.mouths)
        return on_a_mouth or contains(self.outline, point)

    def is_in_rock(self, walls: Iterable[Segment]) -> bool:
        """Whether its sides belong to closed outlines, which have floor on one side only."""
        around: dict[Point, list[Point]] = defaultdict(list)
        waiting = []
        for a, b in walls:
            around[a].append(b)
            around[b].append(a)
            if self.outside((a, b)) != [(a, b)]:
                waiting.append(a)
        reached = set(waiting)
        while waiting:
            new = set(around[waiting.pop()]) - reached
            reached |= new
            waiting += new
        return all(len(around[corner]) % 2 == 0 for corner in reached)

    def outside(self, side: Segment) -> list[Segment]:
        """What is left of a wall without the stretch that is a side of the recess."""
        for jamb in zip(*self.mouths, strict=True):
            if jamb[0] != jamb[1] and all(distance_to_segment(p, *side) <= GAP for p in jamb):
                near, far = sorted(jamb, key=partial(dist, side[0]))
                return [part for part in ((side[0], near), (far, side[1])) if dist(*part) > GAP]
            if all(distance_to_segment(end, *jamb) <= GAP for end in side):
                return []
        return [side]


class Doorway(NamedTuple):
    """A leaf from `a` to `b`."""

    a: Point
    b: Point

    def runs_along(self, side: Segment) -> bool:
        """Whether a wall is in line with the leaf, or nearly, and comes close to it."""
        (start, off), (end, far_off) = sorted(map(self._local, side))
        length = dist(*self)
        if end - start < 1e-9 or abs(far_off - off) > _SKEW * (end - start):
            return False
        nearest = min(max(length / 2, start), end)
        offset = off + (far_off - off) * (nearest - start) / (end - start)
        return end >= -REACH and start <= length + REACH and abs(offset) <= REACH

    def gaps(self, in_line: Sequence[Segment], walls: Sequence[Segment]) -> Iterator[Segment]:
        """What the leaf adds to the walls `in_line`. Its free ends close up to any of `walls`."""
        length = dist(*self)
        first, last = (snapped(end, walls, min(REACH, length / 3)) for end in self)
        corners = {point for side in walls for point in side}
        fits = all(
            p in corners and dist(p, end) <= GAP for p, end in ((first, self.a), (last, self.b))
        )
        near = [side for side in in_line if self.runs_along(side)]
        if fits:
            # A wall that runs just behind a door that fits its gap is another wall.
            near = [side for side in near if all(abs(self._local(p)[1]) <= GAP for p in side)]
        spans = sorted(sorted((self._local(p)[0], p) for p in side) for side in near)
        reached, start = -inf, first
        for (low, low_end), (high, high_end) in spans:
            if low > max(reached, 0) + GAP and reached < length - GAP and start != low_end:
                yield start, low_end
            if high > reached:
                reached, start = high, high_end
        sticks_out = reached > max(length - REACH, length / 2) and last == self.b
        if sticks_out and not any(distance_to_segment(last, *side) <= GAP for side in walls):
            return
        if reached < length - GAP and start != last:
            yield start, last

    def recess(self, walls: Sequence[Segment]) -> Recess | None:
        """The passage that the leaf stands across, if it opens out within half a square."""
        sides = [side for line in joined(walls) for side in pairwise(line)]
        leaf = snapped(self.a, sides, GAP), snapped(self.b, sides, GAP)
        mouths = [self._mouth(sides, way) or leaf for way in (-1, 1)]
        recess = Recess((mouths[0], mouths[1]))
        return recess if mouths != [leaf, leaf] else None

    def _mouth(self, sides: Sequence[Segment], way: int) -> Segment | None:
        """Across the passage on one side of the leaf, where the nearer of its jambs turns away."""
        left, right = (self._jamb(sides, end, way) for end in self)
        if not (left and right):
            return None
        depths = [way * self._local(jamb[1])[1] for jamb in (left, right)]
        depth = min(depths)
        if depth > _DEEPEST:
            if not self._halves_a_cell():
                return None
            # A dead end stops at the cell's edge, as other walls do.
            depth = 0.5
        ends = []
        for (foot, end), own, outward in zip((left, right), depths, (-1, 1), strict=True):
            if own > _DEEPEST:
                base = way * self._local(foot)[1]
                x, y = between(foot, end, (depth - base) / (own - base))
                ends.append((round(x, 6), round(y, 6)))
            elif self._turns(sides, end, outward):
                ends.append(end)
            else:
                return None
        mouth = ends[0], ends[1]
        return None if self._has_a_center([self.a, self.b, *mouth[::-1]]) else mouth

    def _jamb(self, sides: Sequence[Segment], end: Point, way: int) -> Segment | None:
        """The wall that leads away from one end of the leaf, with its far end last."""
        found = []
        for side in sides:
            foot, far = sorted(side, key=lambda point: way * self._local(point)[1])
            (foot_along, foot_off), (far_along, far_off) = self._local(foot), self._local(far)
            is_across = abs(far_along - foot_along) <= _SPLAY * abs(far_off - foot_off)
            gap = distance_to_segment(end, foot, far)
            if is_across and way * far_off > GAP and way * foot_off <= GAP and gap <= REACH:
                found.append((gap, (foot, far)))
        return min(found)[1] if found else None

    def _turns(self, sides: Sequence[Segment], corner: Point, outward: int) -> bool:
        """Whether a wall goes on from a jamb's end, away from the passage."""
        along = self._local(corner)[0]
        return any(
            outward * (self._local(point)[0] - along) > GAP
            for side in sides
            if distance_to_segment(corner, *side) <= GAP
            for point in side
        )

    def _halves_a_cell(self) -> bool:
        parts = {(x % 1, y % 1) for x, y in self}
        is_level = self.a[0] == self.b[0] or self.a[1] == self.b[1]
        return is_level and dist(*self) == 1 and parts in ({(0, 0.5)}, {(0.5, 0)})

    def _has_a_center(self, outline: Sequence[Point]) -> bool:
        """Whether a token that snaps to the squares could stand in it, clear of the leaf."""
        points = (between(p, q, 0.5) for p in outline for q in outline)
        centers = {(x // 1 + 0.5, y // 1 + 0.5) for x, y in points}
        return any(contains(outline, c) and abs(self._local(c)[1]) > GAP for c in centers)

    def _local(self, point: Point) -> Point:
        """How far a point is along the leaf from `a`, and how far to one side."""
        length = dist(*self)
        dx, dy = (self.b[0] - self.a[0]) / length, (self.b[1] - self.a[1]) / length
        x, y = point[0] - self.a[0], point[1] - self.a[1]
        return x * dx + y * dy, y * dx - x * dy


def snapped(point: Point, walls: Sequence[Segment], reach: float) -> Point:
    """The corner or the place on a wall that a door's end was meant to meet, if there is one."""
    corners = [corner for side in walls for corner in side]
    feet = [nearest_on_segment(point, *side) for side in walls]
    for within in (GAP, reach):
        for places in (corners, feet):
            gap, place = min(((dist(point, p), p) for p in places), default=(inf, point))
            if gap <= within:
                return place if places is corners else (round(place[0], 6), round(place[1], 6))
    return point
