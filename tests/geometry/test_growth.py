"""A first verdict's cost grows as its scene does. Calls are counted, so no clock is read."""

import json
import sys

import pytest

import defilade
from bench import scaling
from bench.scaling import circle, duel
from defilade.rules.context import Context
from defilade.rules.judge import judge


def _cellars(count):
    scene = scaling.tower(count)
    storeys = [{**storey, "elevation": -storey["elevation"]} for storey in scene["storeys"]]
    return {**scene, "storeys": storeys}


def _dense_wall(corners):
    """So small that many corners are within a hairline of each other."""
    return duel("", obstacles=[{"points": circle(corners, 9.5, 0.5, 0.1), "top": 3}])


def _one_terrace_again(count):
    return duel("", ground=[{"points": circle(8), "height": 2}] * count)


def _calls(scene):
    text, count = json.dumps(scene), 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        judge(Context.of(defilade.loads(text)), defilade.Query("a", "t"))
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    ("scene_with", "small"),
    [
        (scaling.tower, 5),
        (_cellars, 5),
        (_dense_wall, 20),
        (scaling.round_floor, 50),
        (scaling.round_terrace, 50),
        (scaling.terraces, 8),
        (_one_terrace_again, 20),
        (scaling.stacked_walls, 30),
        (scaling.overlapping_walls, 30),
    ],
)
def test_ten_times_as_much_takes_at_most_fifteen_times_the_calls(scene_with, small):
    # The first of all also imports, and builds the models.
    defilade.judge(defilade.loads(scene_with(small)), defilade.Query("a", "t"))
    assert _calls(scene_with(10 * small)) <= scaling.TARGET * _calls(scene_with(small))
