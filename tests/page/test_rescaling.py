"""Halving and doubling the squares of a grid that was found."""

import pytest

from bench.art import art
from tests.page.test_tracing import Tracing

DOUBLE, HALVE = "\N{MULTIPLICATION SIGN}2", "\N{DIVISION SIGN}2"


@pytest.mark.parametrize("origin", [(0, 0), (10.25, 20.5), (33, 27)])
@pytest.mark.parametrize(("there", "back"), [(HALVE, DOUBLE), (DOUBLE, HALVE)])
def test_each_is_one_step_and_the_other_brings_the_placement_back(ui, origin, there, back):
    Tracing(ui, art("cave", 0, square=41, origin=origin).image).answer()
    assert f"{DOUBLE} makes the squares larger" in ui.text("notices")
    placements = [ui.scene.picture]
    for name in (there, there, back, back):
        ui.press(name)
        placements.append(ui.scene.picture)
    assert placements[1].width == placements[0].width * (2 if there == HALVE else 0.5)
    assert placements == placements[::-1]
    for placement in placements[-2::-1]:
        ui.press("Undo")
        assert ui.scene.picture == placement
