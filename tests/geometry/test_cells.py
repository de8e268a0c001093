from itertools import product
from random import Random

import pytest

from defilade.geometry.cells import PER_SQUARE, Cells, union
from defilade.geometry.plane import between, contains, distance_to_segment, edges
from defilade.scene import explored

MIDDLES = [
    ((x + 0.5) / PER_SQUARE, (y + 0.5) / PER_SQUARE) for x, y in product(range(-32, 32), repeat=2)
]


def scribble(rng):
    return [(rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(rng.randint(3, 7))]


def held(cells):
    return {point for point in MIDDLES if cells.holds(point)}


def away_from(rings, point):
    return min(distance_to_segment(point, *side) for ring in rings for side in edges(ring))


@pytest.mark.parametrize("seed", range(6))
def test_cells_are_those_whose_middles_lie_inside_and_combine_as_sets_do(seed):
    rng = Random(seed)
    outlines = scribble(rng), scribble(rng)
    a, b = map(Cells.of, outlines)
    strays = held(a) ^ {point for point in MIDDLES if contains(outlines[0], point)}
    assert all(away_from(outlines[:1], point) < 1e-3 for point in strays)
    assert held(a | b) == held(a) | held(b)
    assert held(a & b) == held(a) & held(b)
    assert held(a - b) == held(a) - held(b)
    assert (a - b) | (a & b) == a
    assert held(a) <= held(a.coarser(4))
    assert a.whole_blocks(4) == a - (a.coarser(4) - a).coarser(4)
    boxes = ([(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, y0, x1, y1 in a.blocks())
    assert union(map(Cells.of, boxes)) == a


@pytest.mark.parametrize("seed", range(6))
def test_their_outlines_their_text_and_a_line_across_them_agree_with_them(seed):
    rng = Random(seed)
    cells = Cells.of(scribble(rng)) | (Cells.of(scribble(rng)) - Cells.of(scribble(rng)))
    # From a row higher, so that it is not found among those that were just written.
    assert explored.read(";" + explored.written(cells.rows), min(cells.rows) - 1) == cells.rows
    rings = [list(ring) for ring in cells.outlines() if ring]
    inside = {p for p in MIDDLES if sum(contains(ring, p) for ring in rings) % 2}
    assert all(away_from(rings, point) < 0.2 for point in inside ^ held(cells))
    a, b, *_ = scribble(rng)
    spans = cells.along(a, b)
    for part in (rng.random() for _ in range(200)):
        assert cells.holds(between(a, b, part)) == any(s <= part <= e for s, e in spans)


@pytest.mark.parametrize(
    "text", ["=1", "=3,2", "=1,2;1", "1,2", "=1,2;x", "=1,9999999", "=1,2;0,-1"]
)
def test_rows_that_make_no_sense_are_refused(text):
    with pytest.raises(ValueError, match="pairs of rising columns"):
        explored.read(text, 0)
