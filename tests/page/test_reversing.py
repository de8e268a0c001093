"""A change of grid, units, size or height, followed by its reverse, changes no answer."""

from itertools import permutations
from random import Random

import pytest

from defilade import dumps
from defilade.page.examples import GALLERY
from defilade.scene import edits
from tests.page.driver import token
from tests.page.test_storeys import draw, feet

GRIDS = ["square", "hex-pointy", "hex-flat", "gridless"]


def answers(ui, most=5):
    ids = [t.id for t in ui.scene.tokens][:most]
    verdicts = (ui.send("check", *pair)["result"] for pair in permutations(ids, 2))
    # Of two things in the very same place, either may be the one that is named.
    return [{**verdict, "reasons": None, "marks": None} for verdict in verdicts]


def places(ui):
    return [(t.x, t.y, t.storey, round(feet(ui, t.id), 6)) for t in ui.scene.tokens]


def select_run(ui, step):
    ui.send("tool", "select")
    ui.viewer.select(t.id for t in ui.scene.ground if (t.run or t.id) == (step.run or step.id))
    ui.send("tab", "edit")


def built(ui, rng):
    """A yard with one of each landform, an upper floor, a cellar and a crowd."""
    ui.load(tokens=[token(f"t{i}", 0.5 + 3 * i, 0.5 + rng.randrange(9)) for i in range(5)])
    draw(ui, "floor", (8, 0), (16, 10), height="-10")
    draw(ui, "stairs", (9.5, 8.5), (9.5 + rng.randint(1, 3), 8.5))
    ui.send("storey", "")
    draw(ui, "floor", (8, 0), (14, 6), height=str(rng.choice([10, 12, 15])))
    ui.viewer.commit(
        edits.put(ui.scene, edits.revise(ui.token("t4"), y=2.5, storey=ui.viewer.storey))
    )
    ui.send("storey", "")
    draw(ui, "stairs", (8.5, 2.5), (8.5 + rng.randint(1, 3), 2.5))
    draw(ui, "platform", (0, 0), (7, 4))
    for tool in ("hill", "pit", "ditch", "ramp"):
        x, y = rng.randint(0, 6), rng.randint(0, 8)
        draw(ui, tool, (x, y), (x + rng.randint(2, 3), y + 2 * (tool == "pit")))
    draw(ui, "low-wall", (5, 0), (5, 9))


@pytest.mark.parametrize("seed", range(10))
def test_any_change_and_its_reverse(ui, seed):
    rng = Random(seed)
    built(ui, rng)
    before = places(ui), answers(ui)
    for change in ("grid", "units", "size", "run", "run", "storey", "storey"):
        if change == "grid":
            for grid in (*rng.sample(GRIDS, 3), "square"):
                ui.send("grid", "type", grid)
        elif change == "units":
            ui.send("grid", "units", "m")
            ui.send("grid", "units", "ft")
        elif change == "size":
            key = rng.choice(ui.scene.tokens).id
            for size in (*rng.sample("234", 2), "1"):
                ui.send("set", key, "size", size)
        elif change == "run":
            select_run(ui, rng.choice(ui.scene.ground))
            name = "Depth, ft" if "Depth, ft" in ui.text("details") else "Height, ft"
            for typed in (str(rng.choice([0, 3, 15, 40])), ui.control(name)["value"]):
                assert "error" not in ui.enter(name, typed)
        else:
            storey = rng.choice(ui.scene.storeys)
            other = rng.choice([5, 8, 13, 35]) * (1 if storey.elevation > 0 else -1)
            for elevation in (other, storey.elevation):
                assert "error" not in ui.send("set-storey", storey.id, "elevation", elevation)
        assert (places(ui), answers(ui)) == before, change


@pytest.mark.parametrize("example", GALLERY)
def test_the_examples_come_back_from_another_grid_and_other_units_after_a_reload(ui, example):
    ui.send("example", example)
    grid, before = ui.scene.grid, (places(ui), answers(ui, 4))
    ui.send("grid", "type", "hex-flat" if grid.type == "square" else "square")
    ui.send("grid", "units", "m" if grid.units == "ft" else "ft")
    ui.send("load", dumps(ui.scene))
    ui.send("grid", "type", grid.type)
    ui.send("grid", "units", grid.units)
    assert (places(ui), answers(ui, 4)) == before


def test_a_token_that_was_moved_meanwhile_does_not_jump_back(ui):
    ui.load(tokens=[token("a", 0.5, 0.5)]).send("set", "a", "size", "2")
    ui.drag((ui.token("a").x, ui.token("a").y), (9, 9))
    ui.send("set", "a", "size", "1")
    assert abs(ui.token("a").x - 9) == abs(ui.token("a").y - 9) == 0.5


class TestStairs:
    @pytest.mark.parametrize("to", [12, 7, 45])
    @pytest.mark.parametrize("way", [1, -1])
    def test_they_still_lead_to_a_storey_that_is_raised(self, ui, to, way):
        ui.load(tokens=[token("a", 0.5, 0.5)])
        draw(ui, "floor", (0, 0), (9, 3), height=str(10 * way))
        other = ui.viewer.storey
        low, high = (None, other)[::way]
        ui.send("storey", low or "")
        draw(ui, "stairs", (2.5, 0.5), (3.5, 0.5))
        ui.send("set", "a", "storey", low)
        ui.send("set-storey", other, "elevation", to * way)
        ui.send("tool", "select")
        ui.send("storey", low or "")
        ui.drag((0.5, 0.5), (6.5, 0.5))
        assert (ui.token("a").storey, feet(ui)) == (high, max(0, to * way))

    def test_those_that_start_from_it_still_reach_the_next(self, ui):
        ui.load(storeys=[{"id": "one", "elevation": 10}, {"id": "two", "elevation": 20}])
        ui.send("storey", "one")
        draw(ui, "stairs", (2.5, 0.5), (4.5, 0.5))
        ui.send("set-storey", "one", "elevation", 12)
        assert ui.scene.ground[-1].height == 8
        assert "neither can pass" in ui.send("set-storey", "one", "elevation", 25)["error"]

    @pytest.mark.parametrize("height", [None, "-10"])
    def test_over_a_cellar_each_step_is_drawn_and_in_it_those_that_go_down(self, ui, height):
        draw(ui, "floor", (0, 0), (9, 9), height="-10")
        cellar = ui.viewer.storey
        ui.send("storey", "")
        draw(ui, "stairs", (2.5, 4.5), (4.5, 4.5), height=height)
        risers = [f"M{x / 2:.3f} 4.000 {x / 2:.3f} 5.000" for x in range(5, 11)]
        assert all(riser in ui.drawn("backdrop") for riser in risers)
        ui.send("storey", cellar)
        assert {riser in ui.drawn("backdrop") for riser in risers} == {height is not None}


class TestHeights:
    @pytest.mark.parametrize(
        ("tool", "name", "way"), [("pit", "Depth", -1), ("platform", "Height", 1)]
    )
    @pytest.mark.parametrize("ground", [0, 20])
    def test_one_is_edited_by_the_figure_that_it_was_drawn_by(self, ui, tool, name, way, ground):
        ui.load(tokens=[token("a", 4.5, 4.5)])
        draw(ui, "platform", (0, 0), (9, 9), height=str(ground))
        draw(ui, tool, (3, 3), (6, 6), height="10")
        select_run(ui, ui.scene.ground[-1])
        assert ui.control(f"{name}, ft")["value"] == "10"
        ui.enter(f"{name}, ft", "15")
        assert feet(ui) == ground + 15 * way

    def test_a_flattened_hill_gets_its_slope_back(self, ui):
        draw(ui, "hill", (5, 5), (9, 5))
        select_run(ui, ui.scene.ground[0])
        for typed in ("0", "10"):
            ui.enter("Height, ft", typed)
        assert [t.height for t in ui.scene.ground] == [2.5, 5, 7.5, 10]

    @pytest.mark.parametrize(("height", "typed"), [(10, "3"), (10, "3.05"), (20, "6"), (-10, "-3")])
    def test_a_round_figure_in_meters_means_the_storey_that_is_there(self, ui, height, typed):
        ui.load(storeys=[{"id": "s", "elevation": height}]).send("grid", "units", "m")
        draw(ui, "stairs", (8.5, 0.5), (10.5, 0.5), height=typed)
        draw(ui, "balcony", (0, 0), (3, 2), height=typed)
        (storey,) = ui.scene.storeys
        assert (ui.scene.floors[0].storey, ui.scene.ground[-1].height) == ("s", storey.elevation)
