"""The stretches of walls that have known ground beside them.

Nothing on the far side may show in the result: not the stub of a wall that meets one from behind.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from defilade.geometry.cells import Cells
from defilade.geometry.kernel import PolygonSet, Span
from defilade.geometry.plane import Point, Segment, between, bounds, distance_to_segment, meeting
from defilade.scene.model import Obstacle

# In squares. This far from a wall, a point's cell has its middle on the same side.
FLANK = 0.1
# Cells that straddle a wall reach no farther along one behind it.
_STUB = 0.25
# Cells do not reach into a sharp corner, so a stretch that ends this near one goes on to it.
_CORNER = 0.35
# Nor into a crack in a cave's wall.
_CRACK = 0.6

_Line = Sequence[Point]


def is_beside(cells: Cells, line: _Line) -> bool:
    return any(_beside(cells, a, b) for a, b in pairwise(line))


def parallels(a: Point, b: Point, away: float = FLANK) -> list[Segment]:
    scale = away / dist(a, b)
    dx, dy = (b[1] - a[1]) * scale, (a[0] - b[0]) * scale
    return [((a[0] + x, a[1] + y), (b[0] + x, b[1] + y)) for x, y in ((dx, dy), (-dx, -dy))]


class KnownLine:
    """An obstacle, with the spans of each side that have known ground beside them.

    Only the lines in the boxes of its `loose_ends` have a say in where its pieces end.
    """

    def __init__(self, obstacle: Obstacle, spans: Sequence[Sequence[Span]]) -> None:
        self.obstacle, self.spans = obstacle, spans
        self.box = bounds(obstacle.points)
        sides = list(zip(pairwise(obstacle.points), spans, strict=True))
        self.stretches = [
            (between(a, b, start), between(a, b, end))
            for (a, b), own in sides
            for start, end in own
        ]
        self.loose_ends = [
            bounds([between(a, b, part)], 3 * _CORNER)
            for (a, b), own in sides
            for span in own
            for part in span
            if 0 < part < 1
        ]
        # The same sides from end to end, for their true corners.
        self.sides = [side for side, own in sides if own]

    @classmethod
    def whole(cls, obstacle: Obstacle) -> "KnownLine":
        return cls(obstacle, [[(0.0, 1.0)]] * (len(obstacle.points) - 1))


def spans_beside(
    cells: Cells, line: _Line, before: KnownLine | None, changed: Cells
) -> list[Sequence[Span]]:
    """For each side. Those that no `changed` cell is near are as they were `before`."""
    return [
        before.spans[i]
        if before and not changed.reaches(bounds(side, 2 * FLANK))
        else _beside(cells, *side)
        for i, side in enumerate(pairwise(line))
    ]


def known_pieces(
    lines: Sequence[KnownLine], others: Sequence[KnownLine]
) -> Iterator[list[list[Point]]]:
    """For each line, the pieces that are left of it.

    They may end on the `others`, which must include every known line at their loose ends.
    """
    plots = (
        PolygonSet([stretch for line in others for stretch in line.stretches]),
        PolygonSet([side for line in others for side in line.sides]),
    )
    return (list(_pieces(line.obstacle.points, line.spans, plots)) for line in lines)


def runs_on(cells: Cells, lines: Sequence[Segment]) -> list[Span]:
    """Where any of some parallel lines lies on the cells, for longer than a stub would."""
    length, runs = dist(*lines[0]), list[Span]()
    for start, end in sorted(span for line in lines for span in cells.along(*line)):
        if runs and (start - runs[-1][1]) * length < _STUB:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    return [(s, e) for s, e in runs if (e - s) * length >= min(_STUB, 0.6 * length)]


def _beside(cells: Cells, a: Point, b: Point) -> list[Span]:
    is_near = a != b and cells.reaches(bounds([a, b], 2 * FLANK))
    return runs_on(cells, parallels(a, b)) if is_near else []


def _pieces(
    line: _Line, sides: Sequence[Sequence[Span]], plots: tuple[PolygonSet, PolygonSet]
) -> Iterator[list[Point]]:
    piece: list[Point] = []
    # The corners that were passed since the piece last grew.
    passed: list[Point] = []
    for (a, b), spans in zip(pairwise(line), sides, strict=True):
        for span in spans:
            start, end = (_to_a_corner(a, b, part, *plots) for part in span)
            gap = [*piece[-1:], *passed, start]
            if piece and sum(dist(p, q) for p, q in pairwise(gap)) <= _CRACK:
                piece = piece[:-1] if piece[-1] not in line else piece
                piece += [point for point in passed if point != piece[-1]]
            else:
                yield from [piece] * (len(piece) > 1)
                piece = [start]
            piece += [end] * (end != piece[-1])
            passed = []
        passed.append(b)
    yield from [piece] * (len(piece) > 1)


def _to_a_corner(a: Point, b: Point, part: float, plots: PolygonSet, sides: PolygonSet) -> Point:
    """The nearest end of the side, or place where a known wall meets it, if one is close."""
    at, reach = between(a, b, part), _CORNER / dist(a, b)
    if min(part, 1 - part) * dist(a, b) < 1e-6:
        return a if part < 0.5 else b
    corners = [a, b]
    near = between(a, b, max(0, part - reach)), between(a, b, min(1, part + reach))
    for side in plots.sides_in(bounds([at], 2 * _CORNER)):
        more = _CORNER / dist(side.a, side.b)
        longer = between(side.a, side.b, -more), between(side.a, side.b, 1 + more)
        along = all(distance_to_segment(p, a, b) < 1e-3 for p in (side.a, side.b))
        if not along and (span := meeting(*near, *longer)):
            corners.append(between(*near, span[0]))
    corner = min(corners, key=lambda point: (dist(point, at), point))
    x, y = corner if dist(corner, at) <= _CORNER else at
    ends = [a, b, *sorted(side.a for side in sides.sides_in((x, y, x, y)))]
    return next((end for end in ends if dist(end, (x, y)) < 1e-3), (round(x, 5), round(y, 5)))
