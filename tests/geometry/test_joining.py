from itertools import pairwise
from math import cos, sin
from random import Random

import pytest

from defilade.geometry.joining import joined
from defilade.geometry.plane import between, distance_to_segment


def sides(lines):
    return [side for line in lines for side in pairwise(line)]


def lies_on(segments, others):
    points = (between(a, b, part) for a, b in segments for part in (0, 0.3, 0.5, 1))
    return all(min(distance_to_segment(p, *side) for side in others) < 1e-3 for p in points)


@pytest.mark.parametrize("seed", range(60))
def test_lines_are_the_same_however_they_were_cut_turned_or_listed(seed):
    rng = Random(seed)
    steps = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1)]
    whole = list(
        {
            ((x, y), (x + dx, y + dy)): None
            for _ in range(25)
            for x, y, (dx, dy) in [(rng.randint(0, 4), rng.randint(0, 4), rng.choice(steps))]
        }
    )
    pieces = []
    for a, b in whole:
        cut = tuple(round(value, 4) for value in between(a, b, rng.uniform(0.1, 0.4)))
        pieces += [side[:: rng.choice([1, -1])] for side in ((a, cut), (cut, b))]
    rng.shuffle(pieces)
    assert joined(pieces) == joined(whole)
    assert lies_on(whole, sides(joined(whole)))
    assert lies_on(sides(joined(whole)), whole)


def test_a_gentle_curve_is_not_taken_for_straight():
    curve = [(100 * cos(i / 1000), 100 * sin(i / 1000)) for i in range(200)]
    assert joined(pairwise(curve)) == [curve[::-1]]
