"""Explored ground as text: rows of cells from the top down, with a semicolon between them.

A row lists the columns at which the ground starts and stops. After `=` they are written out, and
otherwise each is a change from the row above. An empty text repeats that row.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from operator import add, sub

from defilade.scene import limits

Rows = dict[int, list[int]]

_ROW = re.compile(r"=?(-?\d{1,7}(,-?\d{1,7})*)?", re.ASCII)


def written(rows: Mapping[int, list[int]]) -> str:
    """From the first row that holds any."""
    texts, above = [], list[int]()
    for y in range(min(rows), max(rows) + 1):
        row = rows.get(y, [])
        if row == above:
            texts.append("")
        elif len(row) == len(above):
            texts.append(",".join(map(str, map(sub, row, above))))
        else:
            texts.append("=" + ",".join(map(str, row)))
        above = row
    text = ";".join(texts)
    if len(texts) + sum(map(len, rows.values())) <= limits.EXPLORED:
        _read(text, min(rows))[:] = [dict(rows)]
    return text


def read(text: str, top: int) -> Rows:
    found = _read(text, top)
    if not found:
        found.append(_parsed(text, top))
    return found[0]


@lru_cache(maxsize=16)
def _read(text: str, top: int) -> list[Rows]:
    """A place for a text's rows, so that what was just written need not be parsed."""
    return []


def _parsed(text: str, top: int) -> Rows:
    rows, row, count = {}, list[int](), 0
    for y, part in enumerate(text.split(";"), top):
        if part:
            row = _row(part, row, y - top + 1)
        if row:
            rows[y] = row
        if (count := count + 1 + len(row)) > limits.EXPLORED:
            raise ValueError(f"has more than the limit of {limits.EXPLORED:,} rows and columns")
    return rows


def _row(text: str, above: list[int], number: int) -> list[int]:
    if _ROW.fullmatch(text):
        numbers = [int(part) for part in text.removeprefix("=").split(",") if part]
        whole = text.startswith("=")
        row = numbers if whole else list(map(add, above, numbers))
        fits = len(row) % 2 == 0 and (whole or len(numbers) == len(above))
        near = all(abs(x) <= limits.CELL for x in (*row[:1], *row[-1:]))
        if fits and near and all(a < b for a, b in pairwise(row)):
            return row
    raise ValueError(f"row {number} must list pairs of rising columns")
