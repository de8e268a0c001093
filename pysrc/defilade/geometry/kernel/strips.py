"""What beams show, joined side by side into few polygons."""

from defilade.geometry.kernel.beams import Reach, Ruled
from defilade.geometry.kernel.corners import Corners, no_corners
from defilade.geometry.kernel.segments import EPSILON, Point

# As a part of their nearness.
_STRAY = 0.03


class Border:
    """The near or the far side of a strip. It ends on `line`, at the nearness `last`."""

    corners: Corners
    line: Ruled
    last: float


class Strip:
    near: Border
    far: Border


class Strips:
    """`axis` is the middle of the wedge that slopes are now taken in."""

    axis: Point
    _eye: Point
    _open: list[Strip]
    _done: Corners

    def _extend(self, start: float, end: float, shown: list[Reach], sure: bool) -> None:
        """Unless they are `sure` to hold to the end, lines are kept from straying far."""
        before = self._open
        self._open = []
        i = 0
        for reach in shown:
            nearest = reach.near[0] + reach.near[1] * start
            while i < len(before) and before[i].far.last > nearest:
                self._close(before[i])
                i += 1
            if i < len(before) and before[i].near.last >= reach.far[0] + reach.far[1] * start:
                strip = before[i]
                i += 1
            else:
                strip = _strip_of_nothing()
            self._run(strip.near, reach.near, start, end, sure)
            self._run(strip.far, reach.far, start, end, sure)
            self._open.append(strip)
        for j in range(i, len(before)):
            self._close(before[j])

    def _run(self, border: Border, line: Ruled, start: float, end: float, sure: bool) -> None:
        first = line[0] + line[1] * start
        if not sure and abs(line[1]) * (end - start) > _STRAY * first:
            rate = (_STRAY if line[1] > 0 else -_STRAY) * first / (end - start)
            line = first - rate * start, rate
        if start > -1 and line[0] == border.line[0] and line[1] == border.line[1]:
            border.corners._corners.pop()
        elif abs(first - border.last) > EPSILON * first * border.last:
            self._put(border, start, first)
        elif start > -1 and abs(line[1] - border.line[1]) <= EPSILON * first * border.last:
            border.corners._corners.pop()
        border.line, border.last = line, line[0] + line[1] * end
        self._put(border, end, border.last)

    def _put(self, border: Border, slope: float, nearness: float) -> None:
        x, y = self._eye
        ux, uy = self.axis
        depth = 1 / max(nearness, EPSILON)
        border.corners._add(x + depth * (ux - uy * slope), y + depth * (uy + ux * slope))

    def _close(self, strip: Strip) -> None:
        first = len(self._done._corners)
        self._done._corners.extend(strip.far.corners._corners)
        self._done._corners.extend(reversed(strip.near.corners._corners))
        self._done._part_at(first)

    def _closed(self) -> Corners:
        self._extend(1.0, 1.0, [], True)
        return self._done


def strips_round(eye: Point) -> Strips:
    made: Strips = Strips.__new__(Strips)
    made.axis, made._eye, made._open, made._done = (1.0, 0.0), eye, [], no_corners()
    return made


def _strip_of_nothing() -> Strip:
    made: Strip = Strip.__new__(Strip)
    made.near, made.far = _border(), _border()
    return made


def _border() -> Border:
    made: Border = Border.__new__(Border)
    made.corners, made.line, made.last = no_corners(), (0.0, 0.0), -1.0
    return made
