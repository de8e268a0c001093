"""The polygon that walls leave open to one eye, of those that fill all the heights in question.

The plane is cut into four quarter-turn wedges, each with its envelope of nearest faces. Points are
taken from the eye and turned a quarter for each wedge, so that `x` is always its depth and `y`
runs across it. A box tree is opened in rings that double, and a box behind the envelopes stays
shut, so the work follows what is in view and not the size of the map.

Heights enter in one place, `_meet`, which sets lesser faces aside for a viewshed.
"""

from collections.abc import Callable
from math import inf, sqrt

from defilade.geometry.kernel.beams import Footing
from defilade.geometry.kernel.bodies import (
    EARTH,
    GLASSY,
    GRADED,
    LIMITED,
    OPAQUE,
    ORDINARY,
    ROOTED,
    SOLID,
    Body,
)
from defilade.geometry.kernel.boxtree import Node
from defilade.geometry.kernel.corners import Corners, no_corners
from defilade.geometry.kernel.envelope import Envelope, envelope_at
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.segments import EPSILON, Box, Point, Point3, Span
from defilade.geometry.kernel.shapes import Face, Shape

# A frame this near to a square round the eye needs no sides of its own.
_SQUARE = 1e-6
_FIRST_RING = 1.5
# A narrower range of slopes is rounding error.
_HAIR = 1e-13
# To each side of a wedge's middle. The polygon then strays from its circle by a thousandth.
_ROUNDING = 12
# In its own distances from the eye. A farther end would hide too little to be worth adding.
_LONGEST_SHADOW = 8.0
# The nearness of a wall that shuts off some directions. No face has just this one.
BLINKER = 1.2345678e7
# In squares: far more than rounding moves anything.
_BOX_MARGIN = 0.001


class Sweep:
    """Faces with one of the `traits` block. For SOLID, `stops` is asked of a GRADED body instead.

    For other traits, a limited face blocks only behind another.
    """

    eye: Point
    _height: float
    reach: float
    # Whether a lesser face may hide a creature, and whether one is seen through but stops a shot.
    uneven: bool
    glazed: bool
    # Every line in question keeps between two heights, and some line to each place is `_under`.
    _low: float
    _high: float
    _under: float
    # The traits of what reaches down far enough wherever it starts, and of what is left out.
    _rooted: int
    _absent: int
    _lesser: list[Face]
    # Round all that it has met which may stop sight and not a shot, or the other way about.
    _unusual: list[Box]
    _traits: int
    _limiting: bool
    _stops: Callable[[Body], bool] | None
    _wedges: list[Envelope]
    # The nearest limited faces, which lines pass.
    _fronts: list[Envelope]
    _glass: list[Face]
    # The bodies that the eye may be inside, once they are known. Any other hides its own far sides.
    _around: list[Body] | None

    def look(self, root: Node | None, index: Index | None) -> None:
        """Through a tree of faces, with the seals of the index that it belongs to, if any."""
        x, y = self.eye
        if index is not None:
            self._around = [prism.body for prism in index.prisms_in((x, y, x, y))]
        waiting: list[Node] = [] if root is None else [root]
        ring = _FIRST_RING
        while waiting:
            pending: list[Node] = waiting
            waiting = []
            while pending:
                node = pending.pop()
                box = node.box
                gap = max(box[0] - x, x - box[2], box[1] - y, y - box[3])
                if gap > ring:
                    if gap <= self.reach:
                        waiting.append(node)
                elif gap > 0 and not self.may_show(box):
                    continue
                elif not node.leaf:
                    pending.extend(node.children)
                else:
                    self._meet(node.children if index is None else index.sealed(node).faces)
            ring *= 2

    def _meet(self, faces: list[Face]) -> None:
        for face in faces:
            deep: bool = face.bottom <= self._low or (
                face.traits & self._rooted != 0 and face.bottom == face.body.bottom
            )
            whole: bool = deep and face.top >= self._high
            if face.traits & self._absent or not (whole or self._bears_on(face)):
                continue
            self._note_if_unusual(face)
            if not whole or face.traits & LIMITED:
                self._lesser.append(face)
            if not whole:
                if face.top >= self._under and face.traits & (self._traits | SOLID | GRADED):
                    self.uneven = True
                    self.glazed = self.glazed or face.traits & (GLASSY | GRADED) != 0
                    if deep and face.traits & ORDINARY and face.traits & self._traits:
                        self._add_its_end(face)
                continue
            if face.inward and face.traits & ORDINARY and self._is_far_side(face):
                continue
            if face.traits & (GLASSY | GRADED):
                self._glass.append(face)
            if self._is_stopped_by(face.body) and not (
                face.one_way and face.lets_through(self.eye)
            ):
                self.add(face.a, face.b, self._limiting and face.traits & LIMITED != 0)

    def _note_if_unusual(self, shape: Shape) -> None:
        if not shape.traits & ORDINARY and shape.traits & (SOLID | OPAQUE | GRADED):
            self._unusual.append(shape.box)

    def _is_far_side(self, face: Face) -> bool:
        """Whether the nearer sides of its own prism hide it."""
        x, y = self.eye
        turn = (face.a[0] - x) * (face.b[1] - y) - (face.a[1] - y) * (face.b[0] - x)
        around = self._around
        return turn * face.inward > 0 and around is not None and face.body not in around

    def _add_its_end(self, face: Face) -> None:
        """A line that clears a top above the eye climbs on, and at some depth is over everyone."""
        x, y = self.eye
        rise = face.top - self._height
        if rise * _LONGEST_SHADOW > self._high - self._height and rise > 0:
            scale = (self._high - self._height) / rise + EPSILON
            a: Point = x + (face.a[0] - x) * scale, y + (face.a[1] - y) * scale
            b: Point = x + (face.b[0] - x) * scale, y + (face.b[1] - y) * scale
            self.add(a, b, False)

    def _bears_on(self, shape: Shape) -> bool:
        return (
            shape.bottom < self._high and shape.top >= self._low and not shape.traits & self._absent
        )

    def _is_stopped_by(self, body: Body) -> bool:
        if body.traits & GRADED and self._traits == SOLID and self._stops is not None:
            return self._stops(body)
        return body.traits & self._traits != 0

    def add(self, a: Point, b: Point, limited: bool) -> None:
        self._pass(a, b, limited, False)

    def _pass(self, a: Point, b: Point, limited: bool, only_asking: bool) -> bool:
        """Lay a segment into each wedge that it reaches, or only ask whether it shows in one."""
        x, y = self.eye
        ax, ay, bx, by = a[0] - x, a[1] - y, b[0] - x, b[1] - y
        turn = ax * by - ay * bx
        if turn < 0:
            ax, ay, bx, by, turn = bx, by, ax, ay, -turn
        if turn <= EPSILON * (abs(bx - ax) + abs(by - ay)):
            return False
        if limited and not self._fronts:
            self._fronts = _four_wedges(self.reach)
        # Turn to the wedge that it starts in, and go on from there until it ends.
        i = 0
        if ay < -ax or (ay == -ax and ax < 0):
            i, ax, ay, bx, by = 2, -ax, -ay, -bx, -by
        if ay >= ax:
            i, ax, ay, bx, by = i + 1, ay, -ax, by, -bx
        start = ay / ax
        for _ in range(3):
            ends: bool = bx > 0 and by < bx
            end = by / bx if ends else 1.0
            if start < end:
                wedge, base, rate = self._wedges[i], (by - ay) / turn, (ax - bx) / turn
                if only_asking:
                    if wedge.is_open(start, end, base, rate):
                        return True
                elif limited:
                    wedge.lift_behind(self._fronts[i], start, end, base, rate)
                else:
                    wedge.lift(start, end, base, rate)
            if ends:
                break
            i, start = (i + 1) & 3, -1.0
            ax, ay, bx, by = ay, -ax, by, -bx
        return False

    def may_show(self, box: Box) -> bool:
        """A box is tried as if all of it were as near as its nearest point."""
        x, y = self.eye
        near, low, far, high = box[0] - x, box[1] - y, box[2] - x, box[3] - y
        if near <= 0 <= far and low <= 0 <= high:
            return True
        for wedge in self._wedges:
            if far > 0 and low < far and high > -far:
                start, end = _slopes_of((near, low, far, high))
                if wedge.is_open(start, end, 1 / max(near, low, -high), 0.0):
                    return True
            near, low, far, high = low, -far, high, -near
        return False

    def _look_only_toward(self, boxes: list[Box]) -> None:
        """Put a BLINKER across every direction in which none of the boxes lies."""
        x, y = self.eye
        marks = _four_wedges(inf)
        box: Box
        for box in boxes:
            near, low = box[0] - x - _BOX_MARGIN, box[1] - y - _BOX_MARGIN
            far, high = box[2] - x + _BOX_MARGIN, box[3] - y + _BOX_MARGIN
            if near <= 0 <= far and low <= 0 <= high:
                return
            for marked in marks:
                if far > 0 and low < far and high > -far:
                    start, end = _slopes_of((near, low, far, high))
                    marked.lift(start, end, 1.0, 0.0)
                near, low, far, high = low, -far, high, -near
        for i in range(4):
            for stretch in marks[i].stretches:
                if stretch.base == 0:
                    self._wedges[i].lift(stretch.start, stretch.end, BLINKER, 0.0)

    def stop_at_glass(self, stops: Callable[[Body], bool]) -> bool:
        """Make what it sees through, but cannot reach through, block too. False if none shows."""
        any_shows = False
        for face in self._glass:
            if (
                (face.traits & LIMITED or not face.traits & self._traits)
                and (not face.traits & GRADED or stops(face.body))
                and not face.lets_through(self.eye)
                and (any_shows or self._pass(face.a, face.b, False, True))
            ):
                any_shows = True
                self.add(face.a, face.b, False)
        return any_shows

    def round_off(self) -> None:
        """End on a circle's tangents, and not on a square."""
        for wedge in self._wedges:
            for i in range(-_ROUNDING, _ROUNDING + 1):
                slope = i / (1.0 * _ROUNDING)
                base = 1 / (self.reach * sqrt(1 + slope * slope))
                wedge.lift(-1.0, 1.0, base, base * slope)

    def corners(self) -> Corners:
        """They depend on the walls alone, and not on the order in which those were met."""
        x, y = self.eye
        points = no_corners()
        ux, uy, least = 1.0, 0.0, 1 / self.reach
        for wedge in self._wedges:
            last, rate = -1.0, 0.0
            for line in wedge.stretches:
                if line.end - line.start < _HAIR:
                    continue
                slope, first = line.start, line.base + line.rate * line.start
                if last < 0 or abs(first - last) > EPSILON * last * last:
                    depth = 1 / first if first > least else self.reach
                    points._add(x + depth * (ux - uy * slope), y + depth * (uy + ux * slope))
                elif abs(line.rate - rate) <= EPSILON * last * last:
                    # One face runs straight on from the last.
                    points._corners.pop()
                slope, last, rate = line.end, line.base + line.rate * line.end, line.rate
                depth = 1 / last if last > least else self.reach
                points._add(x + depth * (ux - uy * slope), y + depth * (uy + ux * slope))
            ux, uy = -uy, ux
        return points


def framed_sweep(
    eye: Point3, traits: int, frame: Box, footing: Footing, stops: Callable[[Body], bool] | None
) -> Sweep:
    """The polygon ends on the frame, which must hold the eye."""
    left, top, right, bottom = frame
    sweep = sweep_at(eye, traits, max(eye[0] - left, right - eye[0], eye[1] - top, bottom - eye[1]))
    if min(right - left, bottom - top) < 2 * sweep.reach - _SQUARE:
        sweep.add((left, top), (right, top), False)
        sweep.add((right, top), (right, bottom), False)
        sweep.add((right, bottom), (left, bottom), False)
        sweep.add((left, bottom), (left, top), False)
    sweep._stops = stops
    sweep._low = min(eye[2], footing.lowest)
    sweep._high = max(eye[2], footing.highest + footing.stature[1])
    sweep._under = min(eye[2], footing.lowest + footing.stature[1])
    sweep._rooted, sweep._absent = (0 if footing.bare else ROOTED), (EARTH if footing.bare else 0)
    return sweep


def sweep_at(eye: Point3, traits: int, reach: float) -> Sweep:
    """For level lines."""
    made: Sweep = Sweep.__new__(Sweep)
    made.eye = eye[0], eye[1]
    made._height = made._low = made._high = made._under = eye[2]
    made._rooted, made._absent, made._traits, made._stops = 0, 0, traits, None
    made.uneven, made.glazed, made._lesser, made._around = False, False, [], None
    made._unusual = []
    made.reach, made._limiting = max(reach, EPSILON), traits != SOLID
    made._wedges, made._fronts, made._glass = _four_wedges(made.reach), [], []
    return made


def _slopes_of(box: Box) -> Span:
    """Those that a box spans in a wedge that it reaches. It is taken from the eye, and turned."""
    near, low, far, high = box
    depth = max(near, low, -high)
    start, end = low / (far if low > 0 else depth), high / (depth if high > 0 else far)
    return max(start, -1.0), min(end, 1.0)


def _four_wedges(reach: float) -> list[Envelope]:
    return [envelope_at(reach), envelope_at(reach), envelope_at(reach), envelope_at(reach)]
