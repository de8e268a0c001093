from math import dist

import pytest

from defilade.editor.tools.draw import PRESETS, label_of
from defilade.scene.kinds import KINDS
from tests.page.driver import DUEL, token, wall


def pick(ui, name):
    ui.send("dialog", "palette")
    ui.press(name)


def test_a_blank_map_answers_in_four_gestures(ui):
    ui.press("Menu", "New scene")
    ui.tap(1.3, 1.6)
    ui.tap(7.4, 1.2)
    assert "No cover" in ui.text("headline")
    ui.press("Wall")
    ui.drag((4.1, -2.1), (3.9, 4.1))
    assert ui.text("headline").startswith("Alpha Bravo 30 ft Full cover")


def test_a_dragged_wall_snaps_to_the_grid_and_is_one_undo_step(ui):
    ui.press("Wall")
    ui.drag((1.1, 0.9), (2, 2), (3, 3), (4.2, 2.9))
    assert ui.outlines() == [[(1, 1), (4, 3)]]
    ui.press("Undo")
    assert ui.outlines() == []
    assert not ui.drawn("walls")
    ui.press("Redo")
    assert ui.outlines() == [[(1, 1), (4, 3)]]


def test_a_drag_changes_nothing_until_it_is_let_go(ui):
    ui.press("Wall")
    ui.send("down", 0, 0)
    ui.send("move", 3, 0)
    assert ui.drawn("walls")
    assert ui.outlines() == []
    ui.send("release")
    ui.send("up", 3, 0)
    assert not ui.drawn("walls")
    assert ui.outlines() == []


def test_taps_run_corner_to_corner_and_stop_where_they_began(ui):
    ui.press("Wall")
    for corner in [(0, 0), (3, 0), (3, 2), (0, 0), (8, 8)]:
        ui.tap(*corner)
    assert ui.outlines() == [[(0, 0), (3, 0), (3, 2), (0, 0)]]
    ui.press("Undo")
    assert ui.outlines() == [[(0, 0), (3, 0), (3, 2)]]


def test_snapping_prefers_a_walls_end_and_can_be_switched_off(ui):
    ui.load(obstacles=[wall((0, 0), (2.3, 1.2))]).press("Wall")
    ui.drag((2.35, 1.1), (5.1, 5.1))
    ui.press("Snapping")
    ui.drag((2.35, 1.1), (5.1, 5.1))
    assert ui.outlines()[1:] == [[(2.3, 1.2), (5, 5)], [(2.35, 1.1), (5.1, 5.1)]]


def test_rectangles_circles_and_freehand(ui):
    ui.press("Wall", "Rectangle")
    ui.drag((0, 0), (3, 2))
    ui.press("Circle")
    ui.drag((10, 10), (12, 10))
    ui.press("Freehand")
    stroke = [(20 + i / 10, 0.01 * (i % 2)) for i in range(30)] + [(23, i / 10) for i in range(31)]
    ui.drag(*stroke)
    box, ring, freehand = ui.outlines()
    assert box == [(0, 0), (3, 0), (3, 2), (0, 2), (0, 0)]
    assert ring[0] == ring[-1]
    assert [dist(point, (10, 10)) for point in ring] == pytest.approx([2] * len(ring), abs=1e-3)
    assert freehand == [(20, 0), (23, 0), (23, 3)]


@pytest.mark.parametrize("tool", ["Door", "Window"])
def test_a_tap_cuts_a_fitting_into_a_wall(ui, tool):
    pick(ui.load(obstacles=[wall((0, 0), (6, 0), (6, 4), top=12)]), tool)
    ui.tap(2.7, 0.05)
    assert ui.outlines(tool.lower()) == [[(2, 0), (3, 0)]]
    assert ui.outlines("wall") == [[(0, 0), (2, 0)], [(3, 0), (6, 0), (6, 4)]]
    assert [obstacle.top for obstacle in ui.scene.obstacles if obstacle.kind == "wall"] == [
        12,
        12,
    ]
    ui.press("Undo")
    assert ui.outlines() == [[(0, 0), (6, 0), (6, 4)]]


def test_a_door_dragged_along_a_slanted_wall_replaces_that_stretch_and_leaks_nothing(ui):
    tokens = [token("a", 0.5, 3.5), token("t", 5.5, -2.5)]
    pick(ui.load(obstacles=[wall((-30, -13.7), (30, 14.1))], tokens=tokens), "Door")
    ui.drag((2, 1.15), (4, 2.1))
    assert [obstacle.kind for obstacle in ui.scene.obstacles].count("wall") == 2
    assert not ui.send("check", "a", "t")["result"]["contact"]
    ui.press("Select")
    ui.tap(3, 1.6)
    ui.send("set", "t", "y", "0")
    assert ui.send("check", "a", "t")["result"]["contact"]


def test_a_door_across_a_corridor_cuts_nothing(ui):
    sides = [[(0, 0), (6, 0)], [(0, 1), (6, 1)]]
    pick(ui.load(obstacles=[wall(*side) for side in sides]), "Door")
    ui.drag((3, 0), (3, 1))
    assert ui.outlines("wall") == sides


@pytest.mark.parametrize("name", [*KINDS, *PRESETS])
def test_the_palette_draws_every_kind(ui, name):
    pick(ui, label_of(name))
    ui.drag((1, 1), (4, 3))
    [thing] = [*ui.scene.obstacles, *ui.scene.regions]
    assert all(getattr(thing, k) == v for k, v in PRESETS.get(name, {"kind": name}).items())
    assert "<path" in ui.drawn("walls", "regions")


@pytest.mark.parametrize("name", ["Smoke", "Pillar", "Armored vehicle", "Torch", "Cone"])
def test_one_tap_places_what_has_a_usual_size(ui, name):
    pick(ui, name)
    ui.tap(3.4, 3.4)
    scene = ui.scene
    assert len([*scene.obstacles, *scene.regions, *scene.lights, *scene.areas]) == 1


def test_a_drag_that_goes_nowhere_draws_nothing(ui):
    ui.press("Wall")
    ui.drag((1, 1), (3, 3), (1.05, 1))
    assert ui.outlines() == []


def test_the_eraser_takes_only_the_segments_it_touches_in_one_step(ui):
    room = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]
    pick(ui.load(obstacles=[wall(*room)], tokens=[token("a", 2.5, 2.5)]), "Erase")
    ui.drag((2.5, 2.5), (6, 2.5))
    assert ui.outlines() == [[(4, 4), (0, 4), (0, 0), (4, 0)]]
    assert ui.scene.tokens == ()
    ui.press("Undo")
    assert ui.outlines() == [room]
    assert len(ui.scene.tokens) == 1


def test_the_ruler_counts_as_the_table_does(ui):
    pick(ui, "Ruler")
    ui.drag((0.5, 0.5), (3.5, 4.5))
    assert "20 ft (25 ft straight)" in ui.drawn("labels")


def test_two_marks_align_a_picture(ui):
    ui.send("picture", "background", "ab12", 901, 601, None, "art.png")
    ui.press("Align picture")
    ui.tap(2.2, 3.1)
    ui.tap(17.2, 3.1)
    ui.enter("Squares between the marks", "7,5")
    art = ui.scene.picture
    assert (art.x, art.y, art.width, art.height) == pytest.approx((0.9, 1.45, 15, 10), abs=0.01)


def test_leaks_are_shown_and_closed_in_one_tap(ui):
    ui.load(obstacles=[wall((3, -9), (3, 0.4)), wall((3, 0.6), (3, 9))], **DUEL)
    assert "Full cover" not in ui.text("headline")
    ui.press("Tactics", "Find gaps")
    assert "1 hairline gap" in ui.text("hint")
    ui.press("Close it")
    assert "Full cover" in ui.text("headline")
    assert "No gaps left" in ui.text("hint")


def test_a_run_of_taps_goes_on_after_an_undo(ui):
    ui.press("Wall")
    for corner in [(0, 0), (3, 0), (9, 9)]:
        ui.tap(*corner)
    ui.press("Undo")
    ui.tap(3, 2)
    assert ui.outlines() == [[(0, 0), (3, 0), (3, 2)]]
