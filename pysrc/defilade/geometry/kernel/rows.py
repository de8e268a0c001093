"""Ground as rows of small cells. A row is the sorted columns at which it starts and stops.

Everything here is in cells. No row is ever changed, so a result shares those that stay the same.
"""

from defilade.geometry.kernel.segments import Point, Span

# Beyond any map, so that cutting off a fraction rounds down.
_LIFT = 4000000

# What `combined` keeps: a bit each for only the first, only the second, and both.
EITHER = 14
BOTH = 8
ONLY_FIRST = 2
ONLY_ONE = 6
_ONLY_SECOND = 4


def merged(
    first: dict[int, list[int]], second: dict[int, list[int]], kept: int
) -> dict[int, list[int]]:
    """Two patches, `combined` row by row."""
    rows: dict[int, list[int]] = {}
    for y, ours in first.items():
        theirs = second.get(y)
        if theirs is not None:
            row = combined(ours, theirs, kept)
            if row:
                rows[y] = row
        elif kept & ONLY_FIRST:
            rows[y] = ours
    if kept & _ONLY_SECOND:
        for y, theirs in second.items():
            if y not in first:
                rows[y] = theirs
    return rows


def combined(first: list[int], second: list[int], kept: int) -> list[int]:
    """The cells of two rows that are `kept`. If those are the first row's, it is that very row."""
    if first is second:
        return first if kept & BOTH else []
    row: list[int] = []
    i: int = 0
    j: int = 0
    count: int = 0
    # Until it differs from the first row, the result is only counted.
    is_first = True
    one: int = first[0] if first else _LIFT
    other: int = second[0] if second else _LIFT
    while one != _LIFT or other != _LIFT:
        in_first: bool = one <= other
        if other <= one:
            j += 1
            other = second[j] if j < len(second) else _LIFT
        if in_first:
            i += 1
            one = first[i] if i < len(first) else _LIFT
        turns: bool = (kept >> ((i & 1) + 2 * (j & 1))) & 1 != count & 1
        if is_first and turns != in_first:
            row, is_first = first[:count], False
        if turns:
            count += 1
            if not is_first:
                row.append(first[i - 1] if in_first else second[j - 1])
    return first if is_first else row


def spans_on(rows: dict[int, list[int]], a: Point, b: Point) -> list[Span]:
    """The parts of a segment that lie on the cells. One may end where another starts."""
    spans: list[Span] = []
    dx, dy = b[0] - a[0], b[1] - a[1]
    # The part that is still growing.
    low, high = -1.0, -1.0
    for y in range(floored(min(a[1], b[1])), floored(max(a[1], b[1])) + 1):
        found = rows.get(y)
        if found is None:
            continue
        row: list[int] = found
        within = _between_lines(a[1], dy, y, y + 1)
        one, other = a[0] + dx * within[0], a[0] + dx * within[1]
        i: int = _stretch_at(row, floored(min(one, other)) - 1)
        last: int = floored(max(one, other)) + 1
        while i < len(row):
            column: int = row[i]
            if column > last:
                break
            along = _between_lines(a[0], dx, column, row[i + 1])
            start, end = max(within[0], along[0]), min(within[1], along[1])
            i += 2
            if start >= end:
                continue
            if start == high or end == low:
                low, high = min(low, start), max(high, end)
            else:
                if high > low:
                    spans.append((low, high))
                low, high = start, end
    if high > low:
        spans.append((low, high))
    return spans


def has_any_in(rows: dict[int, list[int]], left: int, top: int, right: int, bottom: int) -> bool:
    """Whether any of the cells is within a frame."""
    if not rows:
        return False
    if bottom - top > len(rows):
        top, bottom = max(top, min(rows)), min(bottom, max(rows) + 1)
    for y in range(top, bottom):
        found = rows.get(y)
        if found is not None:
            row: list[int] = found
            i: int = _stretch_at(row, left)
            if i < len(row) and row[i] < right:
                return True
    return False


def without_hairs(rows: dict[int, list[int]]) -> dict[int, list[int]]:
    """In each row, gaps of a cell or two close, and then stretches of one cell go."""
    smooth: dict[int, list[int]] = {}
    row: list[int]
    for y, row in rows.items():
        kept: list[int] = []
        i: int = 0
        while i < len(row):
            first: int = i
            start: int = row[i]
            end: int = row[i + 1]
            i += 2
            while i < len(row):
                following: int = row[i]
                if following - end > 2:
                    break
                end = row[i + 1]
                i += 2
            if end - start > 1:
                kept.append(row[first])
                kept.append(row[i - 1])
        if kept:
            smooth[y] = kept
    return smooth


def floored(value: float) -> int:
    lifted: int = int(value + _LIFT)
    return lifted - _LIFT


def _stretch_at(row: list[int], column: int) -> int:
    """The position of the start of the first stretch that stops beyond a column."""
    low: int = 0
    high: int = len(row) >> 1
    while low < high:
        middle: int = (low + high) >> 1
        end: int = row[2 * middle + 1]
        if end > column:
            high = middle
        else:
            low = middle + 1
    return 2 * low


def _between_lines(start: float, step: float, low: float, high: float) -> Span:
    if step == 0:
        return (0.0, 1.0) if low <= start < high else (1.0, 0.0)
    one, other = (low - start) / step, (high - start) / step
    return max(0.0, min(one, other)), min(1.0, max(one, other))
