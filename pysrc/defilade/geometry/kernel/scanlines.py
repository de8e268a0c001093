"""The rows of cells that a polygon covers. A cell belongs to it if its middle does."""

from collections.abc import Sequence

from defilade.geometry.kernel.corners import Corners
from defilade.geometry.kernel.rows import floored
from defilade.geometry.kernel.segments import Point

# A hair off the middle, which a sight line at 45 degrees would otherwise graze in every row.
_MIDDLE_X = 0.5013
_MIDDLE_Y = 0.4992
# A wide view has tens of thousands of columns, and these need no memory of their own.
_SHARED = 2048
_numbers = list(range(-_SHARED, _SHARED))


class ScanEdge:
    """A side of a polygon, in cells. It crosses the rows before `stop`."""

    stop: int
    x: float
    y: float
    slant: float
    # Where it crosses the row that is being scanned.
    column: int


def scanned(
    outline: Sequence[Point] | Corners, scale: float, left: int, top: int, right: int, bottom: int
) -> dict[int, list[int]]:
    """The rows of a polygon within a frame, by the even-odd rule. `scale` turns it into cells.

    The sides that cross a row are kept in order, which changes little from one row to the next.
    """
    starting: dict[int, list[ScanEdge]] = {}
    if isinstance(outline, Corners):
        made: Corners = outline
        for ring in made._rings():
            _note_edges(ring, scale, top, bottom, starting)
    else:
        _note_edges(outline, scale, top, bottom, starting)
    rows: dict[int, list[int]] = {}
    edges: list[ScanEdge] = []
    numbers: list[int] = _numbers
    y: int = min(starting) if starting else 0
    while edges or starting:
        _step_down(edges, y, left, right)
        if y in starting:
            fresh: list[ScanEdge] = starting.pop(y)
            for edge in fresh:
                edge.column = _column_of(edge, y, left, right)
                _insert_edge(edges, edge)
        row = _unpaired(edges, numbers)
        if row:
            rows[y] = row
        y += 1
    return rows


def _note_edges(
    ring: Sequence[Point], scale: float, top: int, bottom: int, starting: dict[int, list[ScanEdge]]
) -> None:
    """Put each side that crosses a row into `starting`, under the first such row."""
    if not ring:
        return
    a: Point = ring[len(ring) - 1]
    b: Point
    for b in ring:
        # From its upper end, so that a side that is walked both ways cancels out.
        high: Point = a if a[1] < b[1] else b
        low: Point = b if a[1] < b[1] else a
        a = b
        first: int = max(top, floored(high[1] * scale - _MIDDLE_Y) + 1)
        stop: int = min(bottom, floored(low[1] * scale - _MIDDLE_Y) + 1)
        if first < stop:
            edge: ScanEdge = ScanEdge.__new__(ScanEdge)
            edge.stop = stop
            edge.x, edge.y = high[0] * scale - _MIDDLE_X, high[1] * scale - _MIDDLE_Y
            edge.slant = (low[0] - high[0]) / (low[1] - high[1])
            starting.setdefault(first, []).append(edge)


def _column_of(edge: ScanEdge, y: int, left: int, right: int) -> int:
    return min(right, max(left, floored(edge.x + (y - edge.y) * edge.slant) + 1))


def _step_down(edges: list[ScanEdge], y: int, left: int, right: int) -> None:
    """Drop the edges that have ended, and put the rest in their order on row `y`."""
    count = 0
    highest: int = left
    for i in range(len(edges)):
        edge = edges[i]
        if edge.stop > y:
            edge.column = _column_of(edge, y, left, right)
            at = count
            while edge.column < highest and at and edges[at - 1].column > edge.column:
                edges[at] = edges[at - 1]
                at -= 1
            if at != i:
                edges[at] = edge
            highest = max(highest, edge.column)
            count += 1
    del edges[count:]


def _insert_edge(edges: list[ScanEdge], edge: ScanEdge) -> None:
    low, high = 0, len(edges)
    while low < high:
        middle = (low + high) >> 1
        if edges[middle].column > edge.column:
            high = middle
        else:
            low = middle + 1
    edges.insert(low, edge)


def _unpaired(edges: list[ScanEdge], numbers: list[int]) -> list[int]:
    """The columns at which an odd number of them cross."""
    row: list[int] = []
    column: int = 0
    is_odd = False
    for edge in edges:
        if is_odd and edge.column != column:
            row.append(numbers[column + _SHARED] if abs(column) < _SHARED else column)
        else:
            is_odd = not is_odd
        column = edge.column
    if is_odd:
        row.append(column)
    return row
