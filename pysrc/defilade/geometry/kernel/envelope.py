"""The nearest walls in one quarter turn round an eye.

A direction is a `slope` from -1 to 1. A face's nearness (1 / depth) is linear in it, as
`base + rate * slope`, so what is seen is the upper envelope of straight lines.
"""

from defilade.geometry.kernel.segments import EPSILON


class Stretch:
    """The line that is nearest between two slopes."""

    start: float
    end: float
    base: float
    rate: float


class Envelope:
    """Its stretches are in order, and run from -1 to 1 with no gap."""

    stretches: list[Stretch]
    _last: int

    def _at(self, slope: float) -> int:
        """Faces come with their neighbors, so the last answer is tried before halving."""
        stretches = self.stretches
        low, high = 0, len(stretches) - 1
        middle = min(self._last, high)
        while True:
            stretch = stretches[middle]
            if slope < stretch.start and middle > low:
                high = middle - 1
            elif slope >= stretch.end and middle < high:
                low = middle + 1
            else:
                self._last = middle
                return middle
            middle = (low + high) >> 1

    def is_open(self, start: float, end: float, base: float, rate: float) -> bool:
        """Whether any of a line is nearer than the envelope, between two slopes."""
        for i in range(self._at(start), len(self.stretches)):
            old = self.stretches[i]
            more, rise, stop = base - old.base, rate - old.rate, min(old.end, end)
            if more + rise * start > 0 or more + rise * stop > 0:
                return True
            if stop >= end:
                break
            start = stop
        return False

    def lift(self, start: float, end: float, base: float, rate: float) -> None:
        """Raise the envelope to a line wherever that is higher, between two slopes."""
        i = self._at(start)
        while start < end:
            old = self.stretches[i]
            low, high = start, (old.end if old.end < end else end)
            start = high
            more, rise = base - old.base, rate - old.rate
            at_low, at_high = more + rise * low, more + rise * high
            if at_low > 0 or at_high > 0:
                if at_low < 0:
                    low = max(low, -more / rise)
                elif at_high < 0:
                    high = min(high, -more / rise)
                if low < high:
                    i = self._put(i, low, high, base, rate)
            i += 1

    def _put(self, i: int, start: float, end: float, base: float, rate: float) -> int:
        """Into the stretch at `i`. Gives the position of the last one that now lies there."""
        stretches = self.stretches
        old = stretches[i]
        tail: int = 1 if end < old.end else 0
        if tail:
            stretches.insert(i + 1, _stretch(end, old.end, old.base, old.rate))
        if start > old.start:
            old.end = start
            stretches.insert(i + 1, _stretch(start, end, base, rate))
            return i + 1 + tail
        if i and stretches[i - 1].base == base and stretches[i - 1].rate == rate:
            stretches[i - 1].end = end
            stretches.pop(i)
            return i - 1 + tail
        old.end, old.base, old.rate = end, base, rate
        return i + tail

    def lift_behind(
        self, front: "Envelope", start: float, end: float, base: float, rate: float
    ) -> None:
        """Of a limited face and the nearest earlier one, kept in `front`, the farther blocks."""
        for i in range(front._at(start), front._at(end) + 1):
            old = front.stretches[i]
            low, high = max(old.start, start), min(old.end, end)
            more, rise = base - old.base, rate - old.rate
            if high - low >= EPSILON and abs(more) + abs(rise) >= EPSILON:
                middle = min(high, max(low, -more / rise)) if rise else high
                self._lift_farther(low, middle, old, base, rate)
                self._lift_farther(middle, high, old, base, rate)
        front.lift(start, end, base, rate)

    def _lift_farther(
        self, start: float, end: float, old: Stretch, base: float, rate: float
    ) -> None:
        if base - old.base + (rate - old.rate) * (start + end) / 2 > 0:
            base, rate = old.base, old.rate
        self.lift(start, end, base, rate)


def envelope_at(reach: float) -> Envelope:
    made: Envelope = Envelope.__new__(Envelope)
    made.stretches, made._last = [_stretch(-1.0, 1.0, 1 / reach, 0.0)], 0
    return made


def _stretch(start: float, end: float, base: float, rate: float) -> Stretch:
    made: Stretch = Stretch.__new__(Stretch)
    made.start, made.end, made.base, made.rate = start, end, base, rate
    return made
