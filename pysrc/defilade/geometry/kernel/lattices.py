"""Which sides of a lattice are walls, when walls would rather go on than turn or stop.

Each side has a gain for being a wall, and each corner charges for what the walls do there. Corners
tell their sides what they would gain (max-product belief propagation) until nothing changes. So a
wall is carried across a door, and a lone table's edge is dropped.
"""

from defilade.geometry.kernel.planes import Plane

# Evidence is a byte: this many to a unit of log odds, counted from `EVEN_ODDS`.
PER_ODDS = 8
EVEN_ODDS = 128
NO_WALL = -1000.0
_END, _TURN, _FORK = 14.0, 3.0, 2.0
_SETTLED = 0.2
# Of two parallel lines nearer than this, in pixels, only the better is kept.
_DOUBLED = 9


class Lattice:
    """A corner's sides are left, right, up and down. Walls may end at a `free` one for little."""

    _width: int
    _gains: list[float]
    _told: list[float]
    _free: bytearray
    _stale: bytearray

    def __init__(self, width: int, gains: list[float], free: bytearray) -> None:
        self._width, self._gains, self._free = width, gains, free
        self._told = [0.0] * len(gains)
        self._stale = bytearray([1]) * len(free)

    def sweep(self, backwards: bool) -> bool:
        """Whether any corner had something new to tell."""
        count: int = len(self._free)
        changed: bool = False
        for number in range(count):
            corner: int = count - 1 - number if backwards else number
            if self._stale[corner]:
                self._stale[corner] = 0
                left, right = self._heard(corner, 0), self._heard(corner, 1)
                up, down = self._heard(corner, 2), self._heard(corner, 3)
                changed |= self._tell(corner, 0, _worth(right, up, down))
                changed |= self._tell(corner, 1, _worth(left, up, down))
                changed |= self._tell(corner, 2, _worth(down, left, right))
                changed |= self._tell(corner, 3, _worth(up, left, right))
        return changed

    def is_wall(self, corner: int, side: int) -> bool:
        told: float = self._told[4 * corner + side]
        return self._heard(corner, side) + told > 0

    def _beyond(self, corner: int, side: int) -> int:
        return corner + (1 if side < 2 else self._width) * (1 if side % 2 else -1)

    def _heard(self, corner: int, side: int) -> float:
        gain: float = self._gains[4 * corner + side]
        if gain <= NO_WALL:
            return gain
        told: float = self._told[4 * self._beyond(corner, side) + (side ^ 1)]
        return gain + told

    def _tell(self, corner: int, side: int, worth: float) -> bool:
        gain: float = self._gains[4 * corner + side]
        old: float = self._told[4 * corner + side]
        change: float = (-_FORK if self._free[corner] else worth) - old
        if gain <= NO_WALL or -_SETTLED < change < _SETTLED:
            return False
        # Part of the way, or loops would swing for ever.
        self._told[4 * corner + side] = old + 0.7 * change
        self._stale[corner] = self._stale[self._beyond(corner, side)] = 1
        return True


def _worth(ahead: float, one: float, other: float) -> float:
    """How much better a corner does with a wall on one side than without."""
    aside: float = max(one, other)
    both: float = one + other
    forked: float = max(ahead + aside, both, ahead + both) - _FORK
    with_it: float = max(-_END, ahead, aside - _TURN, forked)
    turning: float = ahead + aside - _TURN
    return with_it - max(0.0, max(ahead, aside) - _END, both, turning, ahead + both - _FORK)


def evidence_of(likeness: Plane, ridges: Plane, usual_ridge: float, on_grid: list[float]) -> Plane:
    """From how like a wall each place is, how sharply it is edged, and how near a grid line."""
    width: int = likeness.width
    likes: bytearray = likeness.data
    edges: bytearray = ridges.data
    out: bytearray = bytearray(len(likes))
    for y in range(likeness.height):
        base: float = on_grid[y]
        base = 2 * base - 7.5
        for i in range(y * width, (y + 1) * width):
            edged: float = edges[i] / usual_ridge
            odds: float = base + 0.04 * likes[i] + 4 * (edged if edged < 1 else 1.0)
            level: int = int(EVEN_ODDS + PER_ODDS * odds)
            out[i] = level
    return Plane(width, likeness.height, out)


def crests(evidence: Plane, smoothed: Plane) -> Plane:
    """Only the best of any lines that lie side by side, made three pixels wide."""
    width: int = evidence.width
    data: bytearray = evidence.data
    means: bytearray = smoothed.data
    size: int = len(data)
    out: bytearray = bytearray(size)
    for i in range(width, size - width):
        own: int = means[i]
        best: bool = True
        for away in range(1, _DOUBLED + 1):
            above: int = i - away * width
            below: int = i + away * width
            if (above >= 0 and means[above] > own) or (below < size and means[below] > own):
                best = False
                break
        if best:
            value: int = data[i]
            out[i] = max(out[i], value)
            out[i - width] = max(out[i - width], value - 1)
            out[i + width] = max(out[i + width], value - 1)
    return Plane(width, evidence.height, out)


def best_run(row: bytearray, even: int) -> int:
    """The most that a stretch of the row sums to, counted from `even`."""
    best: int = 0
    run: int = 0
    for i in range(len(row)):
        run += row[i] - even
        if run < 0:
            run = 0
        elif run > best:
            best = run
    return best


def gains_along(rows: list[bytearray], stops: list[float]) -> list[float]:
    """Between each two stops, the evidence of whichever row has most."""
    gains: list[float] = []
    row: bytearray
    for number in range(len(stops) - 1):
        start: float = stops[number]
        end: float = stops[number + 1]
        best: float = NO_WALL
        for row in rows:
            total: float = 0.0
            first: int = int(start)
            last: int = int(end)
            for i in range(first, min(last + 1, len(row))):
                level: int = row[i]
                total += (min(end, i + 1.0) - max(start, i + 0.0)) * (level - EVEN_ODDS)
            best = max(best, total / PER_ODDS)
        gains.append(best)
    return gains
