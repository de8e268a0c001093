"""What is left of a rectangle once trapezoids are taken from it, exactly.

All that is clear is held as trapezoids with upright sides. A shadow overlaps one of them along a
single stretch, since each of its edges is straight. So it leaves four pieces at most: to the left
and the right of that stretch, and below and above it. Pieces never overlap, and their number
follows the outline of what is clear, not the number of shadows.
"""

from operator import attrgetter

from defilade.geometry.kernel.segments import Point, Span, above_zero, overlap

# Narrower pieces, and lower ones, are rounding error.
_SLIVER = 1e-10
_IN_LINE = 1e-7

# A straight edge across a trapezoid: its height at the left side and at the right.
Edge = tuple[float, float]


class Trapezoid:
    """Its left and right sides are upright."""

    left: float
    right: float
    low: Edge
    high: Edge

    def area(self) -> float:
        height = self.high[0] + self.high[1] - (self.low[0] + self.low[1])
        return (self.right - self.left) * height / 2

    def middle(self) -> Point:
        heights = (self.low[0] + self.low[1]) + (self.high[0] + self.high[1])
        return (self.left + self.right) / 2, heights / 4

    def _span(self, left: float, right: float) -> Span:
        width = self.right - self.left
        return (left - self.left) / width, (right - self.left) / width

    def _part(self, left: float, right: float) -> "Trapezoid":
        span = self._span(left, right)
        return trapezoid(left, right, _along(self.low, span), _along(self.high, span))


def trapezoid(left: float, right: float, low: Edge, high: Edge) -> Trapezoid:
    made: Trapezoid = Trapezoid.__new__(Trapezoid)
    made.left, made.right, made.low, made.high = left, right, low, high
    return made


def less(pieces: list[Trapezoid], shadow: Trapezoid) -> list[Trapezoid]:
    for piece in pieces:
        if min(piece.right, shadow.right) - max(piece.left, shadow.left) > _SLIVER:
            break
    else:
        return pieces
    kept: list[Trapezoid] = []
    for piece in pieces:
        _keep_unshaded(piece, shadow, kept)
    return kept


def area_of(pieces: list[Trapezoid]) -> float:
    total = 0.0
    for piece in pieces:
        total += piece.area()
    return total


def _keep_unshaded(piece: Trapezoid, shadow: Trapezoid, kept: list[Trapezoid]) -> None:
    left, right = max(piece.left, shadow.left), min(piece.right, shadow.right)
    if right - left <= _SLIVER:
        kept.append(piece)
        return
    own, cast = piece._span(left, right), shadow._span(left, right)
    floor, ceiling = _along(piece.low, own), _along(piece.high, own)
    low, high = _along(shadow.low, cast), _along(shadow.high, cast)
    shaded = overlap(_over(high, floor), _over(ceiling, low))
    left, right = _along((left, right), shaded)
    if right - left <= _SLIVER:
        kept.append(piece)
        return
    if left - piece.left > _SLIVER:
        kept.append(piece._part(piece.left, left))
    _keep_between(left, right, _along(floor, shaded), _along(low, shaded), kept)
    _keep_between(left, right, _along(high, shaded), _along(ceiling, shaded), kept)
    if piece.right - right > _SLIVER:
        kept.append(piece._part(right, piece.right))


def _keep_between(left: float, right: float, low: Edge, high: Edge, kept: list[Trapezoid]) -> None:
    if max(high[0] - low[0], high[1] - low[1]) > _SLIVER:
        span = _over(high, low)
        left, right = _along((left, right), span)
        if right - left > _SLIVER:
            kept.append(trapezoid(left, right, _along(low, span), _along(high, span)))


def _along(edge: Edge, span: Span) -> Edge:
    rise = edge[1] - edge[0]
    return edge[0] + rise * span[0], edge[1] if span[1] == 1 else edge[0] + rise * span[1]


def _over(upper: Edge, lower: Edge) -> Span:
    return above_zero(upper[0] - lower[0], upper[1] - lower[1])


def decompose(polygon: list[Point]) -> list[Trapezoid]:
    """Any polygon as trapezoids, by the even-odd rule.

    Cut upright at each corner and wherever two sides cross, its sides pair off from the bottom.
    """
    pieces: list[Trapezoid] = []
    stops = sorted({corner[0] for corner in polygon})
    # By the x of its left end, where each side comes in the polygon.
    starting: dict[float, list[int]] = {}
    for i in range(len(polygon)):
        starting.setdefault(min(polygon[i - 1][0], polygon[i][0]), []).append(i)
    reaching: list[int] = []
    for i in range(1, len(stops)):
        slab: Span = stops[i - 1], stops[i]
        reaching = sorted(reaching + starting.get(slab[0], []))
        reaching = [n for n in reaching if max(polygon[n - 1][0], polygon[n][0]) > slab[0]]
        across = [_side_across(polygon[n - 1], polygon[n], slab) for n in reaching]
        parts = _crossing_parts(across)
        for j in range(1, len(parts)):
            span: Span = parts[j - 1], parts[j]
            left, right = _along(slab, span)
            edges = sorted([_along(edge, span) for edge in across], key=sum)
            for k in range(1, len(edges) if right - left > _SLIVER else 0, 2):
                pieces.append(trapezoid(left, right, edges[k - 1], edges[k]))
    return pieces


def _side_across(a: Point, b: Point, slab: Span) -> Edge:
    if a[0] > b[0]:
        a, b = b, a
    width = b[0] - a[0]
    return _along((a[1], b[1]), ((slab[0] - a[0]) / width, (slab[1] - a[0]) / width))


def _crossing_parts(edges: list[Edge]) -> list[float]:
    """0, 1, and each part of a slab's width at which two edges cross.

    From their order at the left they are sorted into that at the right. Each swap is a crossing.
    """
    parts = {0.0, 1.0}
    edges = sorted(edges)
    for i in range(1, len(edges)):
        first: Edge = edges[i]
        for j in range(i, 0, -1):
            second: Edge = edges[j - 1]
            at_left, at_right = first[0] - second[0], first[1] - second[1]
            if at_right >= 0:
                break
            parts.add(at_left / (at_left - at_right))
            edges[j - 1], edges[j] = edges[j], edges[j - 1]
    return sorted(parts)


def largest(pieces: list[Trapezoid]) -> Trapezoid:
    """Cuts that only mark a joint between two walls in line are first mended."""
    whole: list[Trapezoid] = []
    # The places of those that reach as far as the piece in hand.
    reaching: list[int] = []
    piece: Trapezoid
    i: int
    for piece in sorted(pieces, key=attrgetter("left", "right", "low")):
        reaching = [i for i in reaching if piece.left - whole[i].right < _IN_LINE]
        for i in reaching:
            if _runs_on(whole[i], piece):
                whole[i] = _joined(whole[i], piece)
                break
        else:
            reaching.append(len(whole))
            whole.append(piece)
    best = whole[0]
    for piece in whole:
        if piece.area() > best.area():
            best = piece
    return best


def _joined(old: Trapezoid, piece: Trapezoid) -> Trapezoid:
    return trapezoid(
        old.left, piece.right, (old.low[0], piece.low[1]), (old.high[0], piece.high[1])
    )


def _runs_on(old: Trapezoid, piece: Trapezoid) -> bool:
    if abs(old.right - piece.left) >= _IN_LINE:
        return False
    seam = _joined(old, piece)._part(old.right, piece.left)
    low = max(abs(seam.low[0] - old.low[1]), abs(seam.low[1] - piece.low[0]))
    return max(low, abs(seam.high[0] - old.high[1]), abs(seam.high[1] - piece.high[0])) < _IN_LINE
