"""Taking many shadows from many pieces. The pieces come out as they would one shadow at a time."""

from collections.abc import Sequence
from math import inf

from defilade.geometry.kernel.segments import Box, boxes_meet
from defilade.geometry.kernel.slabs import Trapezoid, area_of, less

# More pieces than this are kept in batches, so that a shadow need not be tried on each.
MANY_PIECES = 12


class Batch:
    """A few pieces, or else a few smaller batches, with their box and their area."""

    pieces: list[Trapezoid]
    parts: "list[Batch]"
    box: Box
    area: float


def subtract(pieces: list[Trapezoid], shadows: Sequence[Trapezoid]) -> list[Trapezoid]:
    done = 0
    while pieces and done < len(shadows) and len(pieces) <= MANY_PIECES:
        pieces = less(pieces, shadows[done])
        done += 1
    if not pieces or done == len(shadows):
        return pieces
    batches = batched(pieces)
    for i in range(done, len(shadows)):
        batches = batches_less(batches, shadows[i])
    return _unbatched(batches)


def batches_less(batches: list[Batch], shadow: Trapezoid) -> list[Batch]:
    """As `less`. The batches are a tree, which grows a level when its top gets too wide."""
    kept = _each_less(batches, shadow)
    return _nested(kept) if len(kept) > MANY_PIECES else kept


def _each_less(batches: list[Batch], shadow: Trapezoid) -> list[Batch]:
    low, high = min(shadow.low[0], shadow.low[1]), max(shadow.high[0], shadow.high[1])
    box: Box = shadow.left, low, shadow.right, high
    kept: list[Batch] = []
    for batch in batches:
        if not boxes_meet(batch.box, box):
            kept.append(batch)
        elif batch.parts:
            kept.extend(_nested(_each_less(batch.parts, shadow)))
        else:
            kept.extend(batched(less(batch.pieces, shadow)))
    return kept


def batched(pieces: list[Trapezoid]) -> list[Batch]:
    """The pieces in order, in as many batches as they need."""
    if len(pieces) > MANY_PIECES:
        half = len(pieces) >> 1
        return batched(pieces[:half]) + batched(pieces[half:])
    left, low, right, high = inf, inf, -inf, -inf
    for piece in pieces:
        left, low = min(left, piece.left), min(low, piece.low[0], piece.low[1])
        right, high = max(right, piece.right), max(high, piece.high[0], piece.high[1])
    return [_batch(pieces, [], (left, low, right, high), area_of(pieces))] if pieces else []


def _nested(parts: list[Batch]) -> list[Batch]:
    """The same for smaller batches."""
    if len(parts) > MANY_PIECES:
        half = len(parts) >> 1
        return _nested(parts[:half]) + _nested(parts[half:])
    left, low, right, high, area = inf, inf, -inf, -inf, 0.0
    for part in parts:
        left, low = min(left, part.box[0]), min(low, part.box[1])
        right, high = max(right, part.box[2]), max(high, part.box[3])
        area += part.area
    return [_batch([], parts, (left, low, right, high), area)] if parts else []


def _batch(pieces: list[Trapezoid], parts: list[Batch], box: Box, area: float) -> Batch:
    made: Batch = Batch.__new__(Batch)
    made.pieces, made.parts, made.box, made.area = pieces, parts, box, area
    return made


def _unbatched(batches: list[Batch]) -> list[Trapezoid]:
    pieces: list[Trapezoid] = []
    for batch in batches:
        pieces.extend(_unbatched(batch.parts) if batch.parts else batch.pieces)
    return pieces
