"""Edits that once went wrong, each with its relatives. Most run at several rotations."""

from itertools import pairwise
from math import cos, dist, radians, sin
from typing import get_args

import pytest
from pydantic import BaseModel

from defilade.analysis.steps import has_room
from defilade.editor.snapping import cell_center
from defilade.geometry.plane import distance_to_segment
from defilade.rules.catalog import Games
from defilade.scene import model
from defilade.scene.lengths import measures
from tests.formats.samples import every_model
from tests.page.driver import DUEL, token, wall
from tests.rules.scenes import box

TWO_WALLS = [wall((0, 5), (4, 5)), wall((0, 8), (4, 8))]


def there(ui, point, near=0.03):
    """The kinds of obstacle that run through a point."""
    return sorted(
        o.kind
        for o in ui.scene.obstacles
        if any(distance_to_segment(point, *side) < near for side in pairwise(o.points))
    )


class TestSelecting:
    @pytest.mark.parametrize("before", [None, (0.5, 0.5), (6.5, 0.5)])
    @pytest.mark.parametrize("marquee", [False, True])
    def test_picked_walls_go_without_a_token_that_was_only_aimed_with(self, ui, before, marquee):
        ui.load(obstacles=TWO_WALLS, **DUEL)
        if before:
            ui.tap(*before)
        if marquee:
            ui.press("Add", "Select several")
        for y in (5, 8):
            ui.tap(2, y, shift=not marquee)
        ui.drag((2, 5), (2, 6))
        assert [points[0][1] for points in ui.outlines()] == [6, 9]
        ui.press("Delete")
        assert (ui.outlines(), [t.y for t in ui.scene.tokens]) == ([], [0.5, 0.5])

    def test_a_token_that_is_picked_does_go(self, ui):
        ui.load(obstacles=TWO_WALLS, **DUEL)
        for place in ((2, 5), (0.5, 0.5)):
            ui.tap(*place, shift=True)
        ui.keys("Delete")
        assert ([t.id for t in ui.scene.tokens], len(ui.outlines())) == (["t"], 1)


class TestDoors:
    @pytest.mark.parametrize("kind", ["Door", "Window"])
    @pytest.mark.parametrize("to", [3.5, 6.5, 0.5, 8.5])
    def test_one_dragged_along_its_wall_takes_its_gap_with_it(self, ui, at, kind, to):
        ui.load(obstacles=[wall(at(0, 0), at(9, 0), top=12)]).press("Add", kind)
        ui.tap(*at(2.5, 0))
        ui.press("Select")
        ui.send("select", next(o.id for o in ui.scene.obstacles if o.kind != "wall"))
        ui.drag(at(2.5, 0), at(to, 0.1))
        for x in range(9):
            assert there(ui, at(x + 0.5, 0)) == [kind.lower() if x + 0.5 == to else "wall"]
        assert {o.top for o in ui.scene.obstacles if o.kind == "wall"} == {12}

    @pytest.mark.parametrize("kind", ["door", "wall"])
    def test_no_handle_shrinks_one_to_nothing(self, ui, at, kind):
        ui.load(obstacles=[wall(at(2, 0), at(3, 0), kind=kind, id="d")]).send("select", "d")
        ui.drag(at(2, 0), at(3, 0))
        assert ui.outlines() == [[at(2, 0), at(3, 0)]]

    def test_the_arrows_slide_it_too(self, ui):
        ui.load(obstacles=[wall((0, 0), (9, 0))]).press("Add", "Door")
        ui.tap(2.5, 0)
        ui.press("Select")
        ui.tap(2.5, 0, shift=True)
        ui.keys("ArrowRight")
        assert (there(ui, (2.5, 0)), there(ui, (3.5, 0))) == (["wall"], ["door"])

    @pytest.mark.parametrize("degrees", range(0, 360, 50))
    @pytest.mark.parametrize("how", ["tap", "drag"])
    def test_one_in_a_round_wall_cuts_it(self, ui, degrees, how):
        def rim(turn, out=4):
            return out * cos(radians(degrees + turn)), out * sin(radians(degrees + turn))

        ui.press("Wall", "Circle")
        ui.drag((0, 0), (4, 0))
        ui.press("Door")
        ui.tap(*rim(0)) if how == "tap" else ui.drag(rim(-12), rim(12))
        assert there(ui, rim(0), 0.06) == ["door"]
        assert there(ui, rim(30), 0.06) == there(ui, rim(-30), 0.06) == ["wall"]

    @pytest.mark.parametrize("how", ["drag", "taps", "room"])
    def test_a_wall_drawn_through_one_leaves_it_clear(self, ui, at, how):
        ui.load(obstacles=[wall(at(2, 0), at(3, 0), kind="door")]).press("Wall")
        if how == "taps":
            for corner in ((0, 3), (0, 0), (6, 0)):
                ui.tap(*at(*corner))
        else:
            ui.press("Rectangle" if how == "room" else "Line")
            ui.drag(at(0, 0), at(6, 4 * (how == "room")))
        assert [there(ui, at(x, 0)) for x in (1, 2.5, 4)] == [["wall"], ["door"], ["wall"]]

    @pytest.mark.parametrize("first", [(2.5, 0), (2.5, 3)])
    def test_a_double_tap_starts_no_door_across_the_room(self, ui, first):
        ui.load(obstacles=[wall(*box(0, 0, 6, 6))]).press("Add", "Door")
        for place in (first, first, (4.5, 6)):
            ui.tap(*place)
        assert {dist(*points) for points in ui.outlines("door")} == {1}
        assert len(ui.outlines("door")) == 1 + (first[1] == 0)

    @pytest.mark.parametrize("x", [0.85, 1, 1.2, 1.5])
    def test_beside_a_token_on_a_phone_it_has_half_a_finger_and_a_button(self, ui, x):
        ui.load(obstacles=[wall((1, 0), (1, 1), kind="door")], **DUEL)
        for command in ("down", "up"):
            ui.send(command, x, 0.5, 1 / 28, True)
        assert ui.scene.obstacles[0].open
        ui.tap(0.5, 0.5)
        ui.press("Shut the door")
        assert not ui.scene.obstacles[0].open

    @pytest.mark.parametrize("long", [True, False])
    def test_it_is_selected_without_opening_by_a_long_press_or_under_edit(self, ui, long):
        ui.load(obstacles=[wall((3, 0), (3, 1), kind="door", id="d"), *TWO_WALLS])
        if not long:
            ui.tap(2, 5)
            ui.press("Edit")
        ui.send("down", 3, 0.5)
        ui.send("up", 3, 0.5, 0.02, True, False, long)
        assert (ui.viewer.selection, ui.scene.obstacles[0].open) == (("d",), False)
        assert "checked" not in ui.control("Open")


class TestTheGrid:
    @staticmethod
    def on_cells(ui):
        grid = ui.scene.grid
        centers = [(t.x, t.y) for t in ui.scene.tokens]
        snapped = [cell_center(grid, (t.x, t.y), t.size) for t in ui.scene.tokens]
        return len(set(centers)) == len(centers) and max(map(dist, centers, snapped)) < 1e-3

    @pytest.mark.parametrize("sizes", ["2", "3", "4", "21", "32"])
    def test_a_new_size_stays_on_the_grid_and_on_its_side_of_a_wall(self, ui, at, sizes):
        room = wall(*(at(*corner) for corner in box(0, 0, 6, 6)))
        ui.load(obstacles=[room], tokens=[token("a", *at(0.5, 0.5))])
        for size in sizes:
            ui.send("set", "a", "size", size)
            figure = ui.viewer.context.figures["a"]
            assert self.on_cells(ui)
            assert has_room(ui.viewer.context, figure, figure.center)
            assert dist(figure.center, at(3, 3)) < dist(at(0, 0), at(3, 3))

    def test_one_with_no_room_is_told_of(self, ui):
        ui.load(obstacles=[wall(*box(0, 0, 1, 9))], tokens=[token("a", 0.5, 4.5)])
        ui.send("set", "a", "size", "2")
        assert "squeezing" in ui.text("notices")

    @pytest.mark.parametrize("grid", ["hex-pointy", "hex-flat"])
    def test_another_grid_moves_tokens_to_its_cells_and_says_so(self, ui, grid):
        tokens = [token("a", 0.5, 0.5), token("t", 6.5, 6.5), token("u", 6.5, 5.5)]
        ui.load(tokens=tokens, focus=DUEL["focus"]).press(
            "Menu", "Scene: name, grid, light, picture"
        )
        ui.enter("Grid", grid)
        assert "2 tokens moved" in ui.text("dialog")
        assert "was No cover at 30 ft, and is now" in ui.text("dialog")
        for command in (
            ["duplicate"],
            ["duplicate"],
            ["copy-things"],
            ["paste"],
            ["grid", "type", "square"],
        ):
            ui.send(*command)
            assert self.on_cells(ui)


class TestUnits:
    # Every other fractional number in a scene is a length, and must have a length's type.
    PLAIN = "x y size facing direction pitch angle hardness hit_points share initiative"
    PLAIN += " initiative_bonus"

    def test_every_length_has_its_type(self):
        def is_fractional(kind):
            return kind is float or any(map(is_fractional, get_args(kind)))

        kinds = every_model()
        for rules in Games().values():
            kinds += [rules.options_form, rules.stats_form, rules.attack_form]
        assert all(issubclass(kind, BaseModel) for kind in kinds)
        untyped = {
            name if kind is not model.Picture else "x"
            for kind in kinds
            for name, field in kind.model_fields.items()
            if is_fractional(field.annotation) and name not in measures(kind)
        }
        assert untyped <= {*self.PLAIN.split(), "points", "shift", "to", "took_cover"}

    @pytest.mark.parametrize("rules_id", list(Games()))
    def test_every_length_of_a_rule_set_follows_under_any_rules(self, ui, rules_id):
        rules = Games()[rules_id]
        stats, choices, options = (
            {name: 30 for name, measure in measures(form).items() if not isinstance(measure, tuple)}
            for form in (rules.stats_form, rules.attack_form, rules.options_form)
        )
        attack = {"range": choices.pop("range"), "choices": {rules_id: choices}}
        one = token("a", 0.5, 0.5, stats={rules_id: stats}, attacks=[attack])
        ui.load(version=2, rules={"id": rules_id, "options": options}, tokens=[one])
        ui.send("rules", "saga" if rules_id != "saga" else "tide")
        ui.send("grid", "units", "m")
        ui.send("rules", rules_id)
        ui.send("aim", "source", "a")
        now = {**ui.token("a").stats[rules_id], **ui.viewer.attack, **ui.scene.rules.options}
        assert {now[name] for name in {"range", *stats, *choices, *options}} == {9}
        assert rules_id != "tide" or stats

    def test_what_was_copied_in_feet_is_pasted_in_meters(self, ui):
        ui.load(obstacles=[wall((0, 0), (4, 0), top=3)]).tap(2, 0)
        ui.press("Edit", "Copy")
        ui.send("grid", "units", "m")
        ui.press("Paste")
        assert [o.top for o in ui.scene.obstacles] == pytest.approx([0.9144] * 2)


class TestKeyboard:
    def test_the_arrows_move_the_attacker_which_is_marked(self, ui):
        ui.load(tokens=DUEL["tokens"]).keys("a", "z", "ArrowDown")
        assert (ui.token("a").y, ui.token("t").y, ui.viewer.target) == (1.5, 0.5, "t")
        assert list(ui.layers["selection"]) == ["a"]

    def test_the_cursor_follows_the_tool_between_centers_and_corners(self, ui):
        ui.keys("t", "ArrowUp")
        for key, part in [("w", 0), ("t", 0.5), ("d", 0), ("l", 0), ("v", 0.5)]:
            ui.keys(key)
            assert ui.app.layout.cursor == (10 + part, 6 + part)


class TestErasing:
    @pytest.mark.parametrize("height", [4, 2])
    def test_both_walls_between_two_rooms_go_and_no_more(self, ui, at, height):
        rooms = box(0, 0, 4, 4), box(4, 0, 8, height)
        ui.load(obstacles=[wall(*(at(*p) for p in room)) for room in rooms]).press("Erase")
        ui.tap(*at(4, 1))
        assert (there(ui, at(4, 1)), there(ui, at(4, 3))) == ([], ["wall"] * (height == 2))

    @pytest.mark.parametrize("path", [[(2, 5)], [(2, 4), (2, 6)]])
    def test_smoke_stays_when_a_wall_in_it_goes(self, ui, path):
        smoke = {"kind": "smoke", "points": box(0, 3, 4, 7)[:4]}
        ui.load(obstacles=TWO_WALLS[:1], regions=[smoke]).press("Erase")
        ui.drag(*path) if path[1:] else ui.tap(*path[0])
        assert (ui.outlines(), len(ui.scene.regions)) == ([], 1)
        ui.tap(2, 4)
        assert ui.scene.regions == ()

    @pytest.mark.parametrize(
        "tool", ["pillar", "token", "furniture", "smoke", "torch", "thick-tree"]
    )
    @pytest.mark.parametrize("place", [(2.5, 2.5), (2.05, 2.95)])
    def test_a_double_tap_places_one(self, ui, tool, place):
        ui.send("tool", tool)
        for _ in range(2):
            ui.tap(*place)
        scene = ui.scene
        assert len([*scene.obstacles, *scene.tokens, *scene.regions, *scene.lights]) == 1

    def test_a_partition_stays_when_the_wall_that_it_ends_on_moves(self, ui, at):
        ui.load(obstacles=[wall(at(0, 0), at(8, 0)), wall(at(4, 0), at(4, 5))]).tap(*at(2, 0))
        ui.drag(at(8, 0), at(8, -2))
        ui.drag(at(2, -0.5), at(2, -2.5))
        assert ui.outlines() == [[at(0, -2), at(8, -4)], [at(4, 0), at(4, 5)]]


def test_align_has_an_ok_button_and_takes_the_guess_away(ui):
    ui.press("D&D 5e")
    ui.send("picture", "background", "abc1", 600, 400, None, "cellar.png")
    assert ui.text("notices")
    ui.press("Align picture")
    ui.tap(2, 2)
    ui.tap(12, 2)
    ui.press("OK")
    assert "Type the number" in ui.text("notices")
    ui.enter("Squares between the marks", "5")
    assert (ui.text("notices"), ui.text("hint")) == ("", "")


@pytest.mark.parametrize(("tool", "stays"), [("token", False), ("wall", True), ("select", True)])
def test_an_imports_report_gives_way_to_placing_tokens(ui, tool, stays):
    ui.send("open", b'{"line_of_sight": []}', "inn.uvtt")
    ui.send("tool", tool)
    assert ("Take it back" in ui.text("notices")) == stays
