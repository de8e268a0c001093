import pytest

from defilade.editor.gesture import Pointer
from defilade.page import session
from defilade.page.map_badges import BATCH
from tests.page.driver import DUEL, token, wall


def shot(ui):
    return ui.viewer.source, ui.viewer.target


def test_taps_choose_the_attacker_then_the_target_and_never_swap_them(ui):
    ui.load(tokens=DUEL["tokens"])
    ui.tap(0.5, 0.5)
    assert shot(ui) == ("a", None)
    assert "unseen" in ui.drawn("sight")
    assert list(ui.layers["badges"]) == ["t"]
    ui.tap(6.5, 0.5)
    assert shot(ui) == ("a", "t")
    ui.tap(6.5, 0.5)
    assert shot(ui) == ("a", "t")
    ui.tap(0.5, 0.5)
    assert (shot(ui), ui.viewer.selection) == (("a", "t"), ("a",))
    ui.tap(3, 8)
    assert (shot(ui), ui.viewer.selection) == (("a", "t"), ())
    ui.tap(3, 8)
    assert shot(ui) == (None, None)


def test_badges_and_the_headline_follow_a_drag_that_lands_on_the_grid(ui):
    ui.load(obstacles=[wall((3, 2), (3, 30))], **DUEL)
    ui.send("down", 0.5, 0.5)
    ui.app.hand.move(Pointer((0.6, 12.3)))
    ui.paint(hurried=True)
    assert "Full" in ui.drawn("badges")
    assert "Full cover" in ui.text("headline")
    assert ui.token("a").y == 0.5
    ui.send("up", 0.6, 12.3)
    assert (ui.token("a").x, ui.token("a").y) == (0.5, 12.5)


def _behind_a_wall(ui, count):
    """The attacker in mid-drag, and a function that moves it on and gives the badges' grades."""
    others = [{"id": f"t{i}", "x": 6.5 + i % 2, "y": 8.5 + i} for i in range(count)]
    ui.load(obstacles=[wall((3, -9), (3, 200))], tokens=[{"id": "a", "x": 6.5, "y": 0.5}, *others])
    ui.tap(6.5, 0.5)
    ui.tap(6.5, 26.5)
    ui.send("down", 6.5, 0.5)

    def walled_off(x, y):
        ui.app.hand.move(Pointer((x, y)))
        ui.paint(hurried=True)
        return {key: "Full" in markup for key, (markup, _) in ui.layers["badges"].items()}

    return walled_off


def test_on_the_slowest_device_a_fight_has_every_badge_fresh_in_every_frame(ui, monkeypatch):
    monkeypatch.setattr(session, "_DRAG_SECONDS", -1)
    walled_off = _behind_a_wall(ui, BATCH)
    for x, hidden in ((0.5, True), (12.5, False), (1.5, True)):
        assert list(walled_off(x, 20).values()) == [hidden] * BATCH


def test_a_crowd_gets_its_far_badges_in_later_frames_and_none_is_stale(ui, monkeypatch):
    monkeypatch.setattr(session, "_DRAG_SECONDS", -1)
    monkeypatch.setattr(session, "_SLICE_SECONDS", -1)
    walled_off = _behind_a_wall(ui, 100)
    first = walled_off(0.5, 90)
    assert list(first.values()) == [True] * BATCH
    assert {"t18", "t81"} <= first.keys()
    progress = [ui.paint()["state"]["progress"] for _ in range(3)]
    assert progress == [0.64, 0.96, 1]
    assert ui.drawn("badges").count("<title>Full") == 100
    assert not any(walled_off(12.5, 20).values())


def test_what_is_drawn_at_rest_equals_a_fresh_drawing(visit):
    ui = visit()
    ui.drag((3.5, 6.5), (5, 3), (8.4, 2.6))
    ui.tap(13.5, 6)
    ui.press("Wall")
    ui.drag((9, 5), (9, 9))
    ui.press("Undo", "Redo", "Select")
    fresh = visit()
    assert fresh.scene.obstacles == ui.scene.obstacles
    for layer in ("sight", "badges", "tokens"):
        assert ui.layers[layer] == fresh.layers[layer]
    assert ui.layers["marks"]["marks"] == fresh.layers["marks"]["marks"]


def test_a_tap_opens_and_shuts_a_door(ui):
    walls = [wall((3, -9), (3, -1)), wall((3, -1), (3, 2), kind="door"), wall((3, 2), (3, 9))]
    ui.load(obstacles=walls, **DUEL)
    ui.tap(3, 1)
    assert "No cover" in ui.text("headline")
    ui.tap(3, 1)
    assert "Full cover" in ui.text("headline")


def test_a_wall_moves_only_once_it_is_selected(ui):
    ui.load(obstacles=[wall((0, 0), (4, 0))])
    ui.drag((2, 0), (2, 3))
    assert ui.outlines() == [[(0, 0), (4, 0)]]
    ui.tap(2, 0)
    ui.drag((2, 0), (3.1, 2.9))
    assert ui.outlines() == [[(1, 3), (5, 3)]]


@pytest.mark.parametrize("both", [True, False])
def test_a_corner_moves_in_the_walls_that_are_selected(ui, both):
    ui.load(obstacles=[wall((0, 0), (4, 0)), wall((4, 0), (4, 4))])
    ui.tap(2, 0)
    if both:
        ui.tap(4, 2, shift=True)
    ui.drag((4, 0), (5.1, -1))
    assert ui.outlines() == [[(0, 0), (5, -1)], [(5, -1) if both else (4, 0), (4, 4)]]


def test_several_things_move_duplicate_and_go_together(ui):
    ui.load(obstacles=[wall((1, 2), (3, 2)), wall((20, 0), (20, 4))], **DUEL)
    ui.press("Add", "Select several")
    ui.drag((-1, -1), (4, 4))
    ui.drag((0.5, 0.5), (0.5, 5.5))
    assert ui.outlines()[0] == [(1, 7), (3, 7)]
    ui.press("Duplicate")
    assert [t.name for t in ui.scene.tokens] == ["Ash", "Thorn", "Ash 2"]
    assert ui.outlines()[2] == [(2, 8), (4, 8)]
    ui.press("Delete")
    assert (len(ui.scene.tokens), len(ui.scene.obstacles)) == (2, 2)


def test_shift_adds_to_the_selection(duel):
    duel.tap(0.5, 0.5)
    duel.tap(6.5, 0.5, shift=True)
    assert duel.viewer.selection == ("a", "t")


def test_deleting_the_target_ends_the_shot(duel):
    duel.tap(6.5, 0.5)
    duel.press("Edit", "Delete")
    assert shot(duel) == ("a", None)
    assert "nobody to aim at" in duel.text("headline")


def test_the_inspector_sets_a_tokens_properties(duel):
    duel.tap(6.5, 0.5)
    duel.press("Edit", "Crouched")
    entries = {"Name": "棘", "Team": "Wild", "Size": "2", "Elevation, ft": "7,5", "Facing": "-90"}
    for name, value in {**entries, "Darkvision, ft": "60", "Armor Class": "17"}.items():
        duel.enter(name, value)
    t = duel.token("t")
    assert (t.name, t.team, t.size, t.elevation, t.facing) == ("棘", "Wild", 2, 7.5, -90)
    assert (t.stance, t.senses.darkvision, t.stats) == ("crouched", 60, {"guardian": {"armor": 17}})
    duel.enter("Darkvision, ft", "")
    assert duel.token("t").senses is None


def test_the_inspector_sets_heights_and_openings(ui):
    ui.load(obstacles=[wall((3, -9), (3, 10))], **DUEL)
    ui.tap(3, 4)
    ui.press("Edit")
    ui.enter("Top, ft", "1")
    assert "No line of contact" not in ui.text("headline")
    ui.enter("Top, ft", "")
    assert "No line of contact" in ui.text("headline")
    ui.enter("Width, ft", "10")
    assert "No cover" in ui.text("headline")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("Elevation, ft", "high", "Elevation, ft: must be a number"),
        ("Elevation, ft", "nan", "must be a finite number"),
        ("Armor Class", "1e99", "Armor Class: must"),
        ("Name", "x" * 501, "at most 500 characters"),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(duel, name, value, message):
    duel.tap(0.5, 0.5)
    duel.press("Edit")
    before = duel.scene
    duel.enter(name, value)
    assert message in duel.text("notices")
    assert duel.scene is before


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "hex-flat", "gridless"])
def test_arrows_move_a_token_there_and_back(ui, grid):
    ui.load(grid={"type": grid}, **DUEL)
    for there, back in [("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]:
        ui.keys(there)
        assert (ui.token("a").x, ui.token("a").y) != (0.5, 0.5)
        ui.keys(back)
        assert (ui.token("a").x, ui.token("a").y) == pytest.approx((0.5, 0.5), abs=1e-3)


def test_the_keyboard_alone_builds_and_judges_a_scene(ui):
    ui.keys("t", "Enter", *["ArrowRight"] * 4, "Enter")
    ui.keys("w", "ArrowLeft", "ArrowLeft", *["ArrowUp"] * 3, " ", *["ArrowDown"] * 6, " ")
    assert "Alpha to Bravo: Full cover" in ui.text("announcer")
    ui.keys("x", "Ctrl+z")
    assert "Bravo to Alpha: No cover" in ui.text("announcer")
    ui.keys("?")
    assert "Swap attacker and target" in ui.text("dialog")


def test_changing_units_keeps_every_verdict_and_range(ui):
    seer = token("a", 0.5, 0.5, senses={"darkvision": 30}, elevation=2)
    low = wall((3, -9), (3, 9), top=4.4)
    ui.load(obstacles=[low], tokens=[seer, token("t", 6.5, 0.5)], ambient="dark")
    before = ui.send("check", "a", "t")["result"]
    ui.press("Menu", "Scene: name, grid, light, picture")
    ui.enter("Units", "m")
    after = ui.send("check", "a", "t")["result"]
    assert (ui.scene.grid.distance, ui.token("a").senses.darkvision) == (1.5, 9)
    assert [after[k] for k in ("cover", "visibility")] == [
        before[k] for k in ("cover", "visibility")
    ]
    assert after["blocked"] == pytest.approx(before["blocked"], abs=1e-6)


def test_a_door_opens_though_a_token_stands_against_it(ui):
    ui.load(obstacles=[wall((1, 0), (1, 1), kind="door")], **DUEL)
    for command in ("down", "up"):
        ui.send(command, 0.97, 0.5, 0.025, True)
    assert ui.scene.obstacles[0].open


def test_undoing_a_delete_brings_the_shot_back(duel):
    duel.tap(6.5, 0.5)
    duel.press("Edit", "Delete", "Undo")
    assert shot(duel) == ("a", "t")


def test_a_third_token_takes_the_place_of_the_one_on_its_own_side(ui):
    others = [token("friend", 0.5, 3.5, team="Blue"), token("foe", 6.5, 3.5, team="Red")]
    ui.load(tokens=[*DUEL["tokens"], *others], focus=DUEL["focus"])
    ui.tap(0.5, 3.5)
    assert shot(ui) == ("friend", "t")
    ui.drag((6.5, 3.5), (6.5, 4), (6.5, 4.5))
    assert shot(ui) == ("friend", "foe")


def test_a_room_with_a_door_is_selected_and_moved_whole(ui):
    room = [wall((0, 0), (2, 0)), wall((2, 0), (3, 0), kind="door"), wall((3, 0), (3, 3), (0, 0))]
    ui.load(obstacles=[*room, wall((9, 9), (9, 12))])
    ui.tap(1, 0)
    ui.press("Edit", "Select all that is joined to it")
    ui.drag((1, 0), (1, 5))
    assert [points[0][1] for points in ui.outlines()] == [5, 5, 5, 9]


def test_copy_and_paste(duel):
    duel.keys("Ctrl+c")
    for _ in range(2):
        duel.send("open", duel.asked("copy")[0].encode(), "")
    assert [(t.name, t.x) for t in duel.scene.tokens[2:]] == [("Ash 2", 1.5), ("Ash 3", 2.5)]


def test_a_length_may_be_typed_with_its_own_unit_and_an_error_goes_when_mended(duel):
    duel.tap(0.5, 0.5)
    duel.press("Edit")
    duel.enter("Elevation, ft", "3 m")
    assert "must be a number" in duel.text("notices")
    duel.enter("Elevation, ft", "10 ft")
    assert (duel.token("a").elevation, duel.text("notices")) == (10, "")
