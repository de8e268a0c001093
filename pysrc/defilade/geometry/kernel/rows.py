"""Ground as rows of small cells. A row is the sorted columns at which it starts and stops.

Everything here is in cells, and a cell belongs to a polygon if its middle does.
"""

from collections.abc import Sequence

from defilade.geometry.kernel.segments import Point, Span

# A hair off the middle, which a sight line at 45 degrees would otherwise graze in every row.
_MIDDLE_X = 0.5013
_MIDDLE_Y = 0.4992
# Beyond any map, so that cutting off a fraction rounds down.
_LIFT = 4000000

# What `combined` keeps: a bit each for only the first, only the second, and both.
EITHER = 14
BOTH = 8
ONLY_FIRST = 2


def scanned(
    outline: Sequence[Point], scale: float, left: int, top: int, right: int, bottom: int
) -> dict[int, list[int]]:
    """The rows of a polygon within a frame, by the even-odd rule. `scale` turns it into cells."""
    crossings: dict[int, list[int]] = {}
    a: Point = outline[len(outline) - 1]
    b: Point
    for b in outline:
        # From its upper end, so that a side that is walked both ways cancels out.
        high: Point = a if a[1] < b[1] else b
        low: Point = b if a[1] < b[1] else a
        a = b
        first: int = max(top, _floored(high[1] * scale - _MIDDLE_Y) + 1)
        last: int = min(bottom, _floored(low[1] * scale - _MIDDLE_Y) + 1)
        for y in range(first, last):
            part = ((y + _MIDDLE_Y) / scale - high[1]) / (low[1] - high[1])
            x = (high[0] + (low[0] - high[0]) * part) * scale
            column: int = min(right, max(left, _floored(x - _MIDDLE_X) + 1))
            if y in crossings:
                crossings[y].append(column)
            else:
                crossings[y] = [column]
    rows: dict[int, list[int]] = {}
    for key in crossings:
        row = _unpaired(sorted(crossings[key]))
        if row:
            rows[key] = row
    return rows


def combined(first: list[int], second: list[int], kept: int) -> list[int]:
    row: list[int] = []
    i: int = 0
    j: int = 0
    while i < len(first) or j < len(second):
        one: int = first[i] if i < len(first) else _LIFT
        other: int = second[j] if j < len(second) else _LIFT
        if one <= other:
            i += 1
        if other <= one:
            j += 1
        if (kept >> (i % 2 + 2 * (j % 2))) % 2 != len(row) % 2:
            row.append(min(one, other))
    return row


def spans_on(rows: dict[int, list[int]], a: Point, b: Point) -> list[Span]:
    """The parts of a segment that lie on the cells, row by row."""
    spans: list[Span] = []
    dx, dy = b[0] - a[0], b[1] - a[1]
    for y in range(_floored(min(a[1], b[1])), _floored(max(a[1], b[1])) + 1):
        if y not in rows:
            continue
        row: list[int] = rows[y]
        within = _between_lines(a[1], dy, y, y + 1)
        for i in range(0, len(row), 2):
            along = _between_lines(a[0], dx, row[i], row[i + 1])
            start, end = max(within[0], along[0]), min(within[1], along[1])
            if start < end:
                spans.append((start, end))
    return spans


def without_hairs(row: list[int]) -> list[int]:
    """Gaps of a cell or two close, and then stretches of one cell go."""
    kept: list[int] = []
    i: int = 0
    while i < len(row):
        start: int = row[i]
        while i + 2 < len(row) and row[i + 2] - row[i + 1] <= 2:
            i += 2
        end: int = row[i + 1]
        if end - start > 1:
            kept.append(start)
            kept.append(end)
        i += 2
    return kept


def _floored(value: float) -> int:
    lifted: int = int(value + _LIFT)
    return lifted - _LIFT


def _unpaired(columns: list[int]) -> list[int]:
    row: list[int] = []
    for column in columns:
        if row and row[len(row) - 1] == column:
            row.pop()
        else:
            row.append(column)
    return row


def _between_lines(start: float, step: float, low: float, high: float) -> Span:
    if step == 0:
        return (0.0, 1.0) if low <= start < high else (1.0, 0.0)
    one, other = (low - start) / step, (high - start) / step
    return max(0.0, min(one, other)), min(1.0, max(one, other))
