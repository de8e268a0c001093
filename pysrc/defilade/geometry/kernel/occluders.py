"""A quick proof that walls wholly part two spaces, without casting a shadow.

Take a chain of joined faces that crosses the line between two centers just once, and whose two
ends lie outside the corridor round that line. Any other way from center to center within the
corridor makes a loop with the line, and a chain that starts and ends outside a loop crosses it an
even number of times. So every such way meets the chain. Viewpoints and bodies stay on their
center's side of a wall, so the chain parts them all.
"""

from defilade.geometry.kernel.bodies import ORDINARY
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.segments import (
    Point,
    apart,
    box_holds,
    distance_to_segment,
    is_same,
)
from defilade.geometry.kernel.shapes import GAP, JOINED, Face, Shapes
from defilade.geometry.kernel.spaces import Space

# A fight's worth of targets, each behind its own wall.
_REMEMBERED = 24
# Giving up only means that shadows must settle it.
_LONGEST_CHAIN = 48
_MOST_TRIES = 32


class Passage:
    """The room between two spaces, from the lower one's feet to above both.

    A point right on the line between their centers counts as lying to its left.
    """

    start: Point
    end: Point
    forward: Point
    length: float
    radius: float
    bottom: float
    top: float
    # No face with one of these traits closes it.
    excluded: int

    def _is_blank(self, face: Face) -> bool:
        """Whether it stops every line here, and may be part of a chain."""
        return (
            face.traits & (ORDINARY | self.excluded) == ORDINARY
            and face.bottom <= self.bottom
            and face.top >= self.top
        )

    def depth_of(self, point: Point) -> float:
        ux, uy = self.forward
        return (point[0] - self.start[0]) * ux + (point[1] - self.start[1]) * uy

    def side_of(self, point: Point) -> float:
        ux, uy = self.forward
        return (point[1] - self.start[1]) * ux - (point[0] - self.start[0]) * uy

    def _is_crossed(self, a: Point, b: Point) -> bool:
        side_a, side_b = self.side_of(a), self.side_of(b)
        if (side_a > 0) == (side_b > 0):
            return False
        depth = self.depth_of(a)
        return 0 < depth + (self.depth_of(b) - depth) * side_a / (side_a - side_b) < self.length

    def _is_stood_on(self, a: Point, b: Point) -> bool:
        return (
            min(distance_to_segment(self.start, a, b), distance_to_segment(self.end, a, b)) <= GAP
        )


def passage_between(one: Space, other: Space, excluded: int, height: float) -> Passage:
    """It is at least `height` feet high above the feet of both."""
    made: Passage = Passage.__new__(Passage)
    made.start, made.end = one.center, other.center
    made.length = length = apart(one.center, other.center)
    dx, dy = other.center[0] - one.center[0], other.center[1] - one.center[1]
    made.forward = dx / length if length else 1.0, dy / length if length else 0.0
    made.radius = max(one.build.reach, other.build.reach)
    made.bottom = min(one.feet, other.feet)
    made.top = max(one.top, other.top, max(one.feet, other.feet) + height)
    made.excluded = excluded
    return made


class Occluders:
    """Finds the chains in an index. What it remembers only makes it quicker.

    A chain's faces rise `height` feet above the feet of both spaces, and have no `excluded` trait.
    """

    _index: Index
    # The faces of each chain that lately closed a passage, led by the one that crossed it.
    _recent: list[list[Face]]

    def __init__(self, index: Index) -> None:
        self._index, self._recent = index, []

    def near_unless_parted(
        self, one: Space, other: Space, excluded: int, height: float
    ) -> Shapes | None:
        """The shapes near the line between two spaces, or None if a chain is found to part them."""
        return self._near(passage_between(one, other, excluded, height))

    def first_unparted(
        self,
        crowd: list[Space],
        start: int,
        other: Space,
        within: float,
        excluded: int,
        height: float,
    ) -> int:
        """From `start` on, the first that is near enough and not parted from the other, or -1."""
        for i in range(max(0, start), len(crowd)):
            passage = passage_between(crowd[i], other, excluded, height)
            if passage.length <= within and self._near(passage) is not None:
                return i
        return -1

    def _near(self, passage: Passage) -> Shapes | None:
        if self._recall(passage):
            return None
        near = self._index.near(passage.start, passage.end, passage.radius)
        return None if self._find(passage, near.faces) else near

    def _recall(self, passage: Passage) -> bool:
        """Whether a chain that closed a recent passage closes this one too."""
        for i in range(len(self._recent)):
            faces: list[Face] = self._recent[i]
            if _chain_through(passage, faces[0], faces) is not None:
                self._recent[i], self._recent[i // 2] = self._recent[i // 2], faces
                return True
        return False

    def _find(self, passage: Passage, faces: list[Face]) -> bool:
        tries = 0
        for face in faces:
            if not (passage._is_blank(face) and passage._is_crossed(face.a, face.b)):
                continue
            tries += 1
            if tries > _MOST_TRIES:
                break
            chain = _chain_through(passage, face, faces)
            if chain is not None:
                self._recent.insert(0, chain)
                if len(self._recent) > _REMEMBERED:
                    self._recent.pop()
                return True
        return False


def _chain_through(passage: Passage, face: Face, faces: list[Face]) -> list[Face] | None:
    a, b = face.a, face.b
    if not passage._is_blank(face) or not passage._is_crossed(a, b) or passage._is_stood_on(a, b):
        return None
    chain = [face]
    if _leads_out(passage, a, faces, chain) and _leads_out(passage, b, faces, chain):
        return chain
    return None


def _leads_out(passage: Passage, here: Point, faces: list[Face], chain: list[Face]) -> bool:
    """Whether faces lead from a point out of the corridor without crossing the line."""
    if distance_to_segment(here, passage.start, passage.end) > passage.radius:
        return True
    for face in faces:
        if (
            box_holds(face.box, here)
            and passage._is_blank(face)
            and distance_to_segment(here, face.a, face.b) <= JOINED
            and len(chain) < _LONGEST_CHAIN
            and face not in chain
        ):
            chain.append(face)
            if _leads_on(passage, here, face.a, faces, chain):
                return True
            if _leads_on(passage, here, face.b, faces, chain):
                return True
    return False


def _leads_on(
    passage: Passage, here: Point, there: Point, faces: list[Face], chain: list[Face]
) -> bool:
    if (
        is_same(here, there)
        or passage._is_crossed(here, there)
        or passage._is_stood_on(here, there)
    ):
        return False
    return _leads_out(passage, there, faces, chain)
