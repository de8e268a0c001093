"""Long dashed outlines are cut to the view, and what is in view stays as it was."""

import re
from itertools import pairwise
from math import atan2, cos, dist, sin, tau
from random import Random

import pytest

from defilade.render.dashes import cut_dashes, window_for
from defilade.render.markup import circle, line, path
from defilade.render.theme import DASHED, page_style

WINDOW = -20, -10, 30, 25


def strokes(markup):
    """Each straight step or arc in it, as its two ends and its radius or None."""
    for data in re.findall(r' d="([^"]*)"', markup):
        for command, text in re.findall(r"([MA])([^MA]*)", data):
            numbers = [float(word) for word in text.split()]
            if command == "M":
                points = list(zip(numbers[::2], numbers[1::2], strict=True))
                yield from ((a, b, None) for a, b in pairwise(points))
                at = points[-1]
            else:
                assert numbers[3:5] == [0, 1]
                yield at, (at := tuple(numbers[5:])), numbers[0]


def is_inside(point, margin=0.0):
    left, top, right, bottom = WINDOW
    return (
        left - margin <= point[0] <= right + margin and top - margin <= point[1] <= bottom + margin
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_cut_line_is_the_part_inside_the_window(seed):
    rng = Random(seed)
    points = [(-300, rng.choice([0, 40])), (300, rng.choice([0, 40]))]
    points += [(rng.randint(-60, 60), rng.randint(-60, 60)) for _ in range(rng.randrange(6))]
    closed = rng.random() < 0.5
    kept = list(strokes(cut_dashes(path(line(points, closed), "way"), WINDOW)))
    assert all(is_inside(end, 0.001) for a, b, _ in kept for end in (a, b))
    inside = 0
    for a, b in pairwise([*points, points[0]] if closed else points):
        shares = ((i + 0.5) / 2000 for i in range(2000))
        samples = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for t in shares]
        inside += dist(a, b) * sum(map(is_inside, samples)) / 2000
    assert sum(dist(a, b) for a, b, _ in kept) == pytest.approx(inside, abs=0.8)


@pytest.mark.parametrize("seed", range(40))
def test_a_cut_ring_is_the_part_inside_the_window(seed):
    rng = Random(seed)
    radius, turn = rng.choice([33, 40, 90, 300]), rng.uniform(0, tau)
    away = radius + rng.uniform(-35, 35)
    x, y = round(away * cos(turn), 2), round(away * sin(turn), 2)
    kept = list(strokes(cut_dashes(path(circle((x, y), radius), "night-sight"), WINDOW)))
    swept = 0
    for a, b, drawn_radius in kept:
        assert [drawn_radius, dist(a, (x, y)), dist(b, (x, y))] == pytest.approx(
            [radius] * 3, abs=0.002
        )
        assert is_inside(a, 0.002)
        assert is_inside(b, 0.002)
        swept += (atan2(b[1] - y, b[0] - x) - atan2(a[1] - y, a[0] - x)) % tau
    angles = (tau * i / 4000 for i in range(4000))
    inside = sum(is_inside((x + radius * cos(a), y + radius * sin(a))) for a in angles)
    assert swept == pytest.approx(tau * inside / 4000, abs=0.007)


def test_short_and_solid_outlines_stay_whole():
    short = path(line([(500, 0), (600, 0)]) + circle((900, 0), 24), "night-sight")
    solid = path(line([(-9000, 0), (9000, 0)]), "core-wall")
    assert cut_dashes(short + solid, WINDOW) == short + solid


def test_from_very_far_a_long_outline_is_solid():
    drawn = cut_dashes(path(circle((0, 0), 900), "night-sight"), window_for((-999, -999, 999, 999)))
    assert 'class="night-sight solid"' in drawn
    assert page_style().rstrip().endswith(".solid{stroke-dasharray:none}")


def test_nothing_that_is_cut_has_a_fill_to_lose():
    for cls in DASHED:
        (style,) = re.findall(rf"\.{cls}{{(.*)}}", page_style())
        assert re.findall(r"fill:([^;]*)", style) == ["none"]
