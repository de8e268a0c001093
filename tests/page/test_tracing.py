"""From a bare picture to walls. The test plays the browser's part of reading pixels."""

import pytest
from PIL import Image, ImageDraw

from bench.art import art
from defilade.formats.pixels import reduced
from tests.tracer.drafting import length


class Tracing:
    def __init__(self, ui, image, name="keep.png"):
        self.ui, self.image, self.answered = ui, image, 0
        ui.send("picture", "map", "abc123", *image.size, None, name)

    def answer(self):
        ticket, _, part, size, channels = self.ui.asked("pixels")
        if ticket > self.answered:
            self.answered = ticket
            image = self.image.convert("L" if channels == 1 else "RGB")
            self.ui.send("pixels", reduced(image, part, size), ticket)
        return self

    def again(self):
        self.ui.send("tool", "trace")
        return self.answer()

    def press(self, *names):
        for name in names:
            self.ui.press(name)
            self.answer()


def placed(ui):
    picture = ui.scene.picture
    return pytest.approx((picture.x, picture.y, picture.width), abs=0.06)


@pytest.fixture
def keep(ui):
    """Three rooms, two doors, and two holes in the outer wall."""
    drawn = art("ink", 1, square=41)
    for x in (4, 11):
        ImageDraw.Draw(drawn.image).rectangle((x * 41, 50, x * 41 + 41, 110), "white")
    return Tracing(ui, drawn.image).answer()


def test_the_grid_is_found_and_can_be_doubled_halved_and_undone(ui):
    Tracing(ui, art("cave", 0, square=41, origin=(10.25, 20.5)).image).answer()
    assert "Found its grid: 41 pixels to a square" in ui.text("notices")
    assert placed(ui) == (-0.25, -0.5, 15.25)
    ui.press("\N{MULTIPLICATION SIGN}2")
    assert placed(ui) == (-0.125, -0.25, 7.625)
    ui.press("\N{DIVISION SIGN}2", "\N{DIVISION SIGN}2")
    assert placed(ui) == (-0.5, -1, 30.5)
    ui.press("Undo")
    assert placed(ui) == (-0.25, -0.5, 15.25)


def test_a_draft_that_is_accepted_twice_before_the_next_frame_is_added_once(ui, keep):
    keep.again()
    draft = ui.app.tracing.chosen
    for _ in range(2):
        ui.session.send(["accept-draft"])
    assert len(ui.scene.obstacles) == len(draft.walls) + len(draft.doors) > 0


def test_the_reports_buttons_do_not_change_when_the_answer_comes(ui):
    waiting = Tracing(ui, art("cave", 0, square=41).image)
    before = ui.app.notices.shown["report"].actions
    waiting.answer()
    assert "Found its grid" in ui.text("notices")
    assert ui.app.notices.shown["report"].actions == before


def test_no_grid_is_said_and_the_guess_stays(ui):
    Tracing(ui, Image.new("RGB", (600, 450), "tan")).answer()
    assert "No grid shows in this picture. Guessed: 50 pixels" in ui.text("notices")
    ui.press("Align picture")
    assert ui.app.hand.tool.name == "align"


def test_a_late_answer_changes_no_other_scene_and_no_picture_that_was_aligned(ui):
    waiting = Tracing(ui, art("cave", 0, square=41).image)
    ui.send("rescale-picture", 2)
    before = ui.scene
    waiting.answer()
    assert ui.scene is before
    waiting = Tracing(ui, art("cave", 0, square=41).image)
    ui.send("example")
    before = ui.scene
    waiting.answer()
    assert ui.scene is before


@pytest.mark.parametrize(("tool", "width"), [("align", 30), ("token", 16)])
def test_a_late_answer_brings_no_report_back_and_leaves_aligning_to_the_hand(ui, tool, width):
    waiting = Tracing(ui, art("cave", 0, square=41).image)
    ui.send("tool", tool)
    waiting.answer()
    assert (ui.text("notices"), placed(ui)) == ("", (0, 0, width))


def test_a_draft_is_no_part_of_the_scene_until_it_is_accepted_in_one_step(ui, keep):
    keep.press("Trace walls")
    assert "Only a draft" in ui.text("hint")
    assert 'class="draft"' in ui.drawn("guides")
    assert ui.outlines() == []
    keep.press("Accept")
    assert len(ui.outlines("door")) == 2
    assert 'class="draft"' not in ui.drawn("guides")
    ui.press("Undo")
    assert (ui.outlines(), placed(ui)) == ([], (0, 0, 16))


def test_each_gap_is_closed_in_a_tap(ui, keep):
    keep.press("Trace walls", "Accept")
    assert "2 wide gaps" in ui.text("hint")
    ui.tap(11.5, 2)
    ui.send("close-gap", "door")
    assert sorted(ui.outlines("door")[-1]) == [pytest.approx((x, 2), abs=0.2) for x in (11, 12)]
    before = ui.scene
    ui.press("Opening")
    assert (ui.scene is before, "No gaps left" in ui.text("hint")) == (True, True)
    ui.press("Done")
    ui.send("find-gaps")
    ui.send("close-gap", "wall", True)
    ui.press("Done")
    ui.send("find-gaps")
    assert "No gaps left" in ui.text("hint")


def test_undo_retraces_the_answers_in_order_and_shows_each_gap_again(ui, keep):
    keep.press("Trace walls", "Accept")
    tool, accepted = ui.app.hand.tool, ui.scene
    first, second = tool.gaps
    for answers in (("opening", "wall"), ("door", "opening"), ("opening", "opening")):
        for kind in answers:
            ui.send("close-gap", kind)
        ui.press("Undo")
        assert (tool.gaps, ui.asked("reveal")) == ([second], list(second))
        ui.press("Undo")
        assert (tool.gaps, ui.asked("reveal")) == ([first, second], list(first))
        assert ui.scene is accepted
    ui.press("Undo")
    assert (ui.outlines(), ui.app.hand.tool.name) == ([], "select")


def test_a_tap_can_be_undone_in_a_scene_with_no_history(ui, keep):
    ui.app.document.forget()
    keep.press("Trace walls")
    ui.tap(9, 8)
    ui.press("Undo")
    assert ui.app.hand.tool.taps == ()
    assert "disabled" in ui.control("Undo", "buttons")


@pytest.mark.parametrize("has_walls", [False, True])
def test_every_way_of_moving_a_picture_says_that_its_walls_stay(ui, keep, has_walls):
    def warned():
        text = ui.text("notices")
        ui.app.notices.keep_only()
        return "walls stay where they were" in text

    if has_walls:
        keep.press("Trace walls", "Accept")
    ui.send("rescale-picture", 2)
    assert warned() == has_walls
    ui.send("find-grid")
    keep.answer()
    assert (placed(ui), warned()) == ((0, 0, 16), has_walls)
    ui.send("tool", "align")
    ui.tap(0, 0)
    ui.tap(4, 0)
    ui.send("align", "2")
    assert (placed(ui), warned()) == ((0, 0, 8), has_walls)


def test_a_preview_is_picked_and_tracing_again_adds_only_the_rest(ui):
    keep = Tracing(ui, art("ink", 1, square=41).image).answer()
    keep.press("Trace walls", "Outline", "Accept")
    assert len(ui.outlines()) == 1
    keep.again().press("Accept")
    assert len(ui.outlines("door")) == 2
    keep.again()
    assert "No new walls found" in ui.text("hint")


def test_taps_and_a_region_refine_it_and_can_be_taken_back(ui, keep):
    keep.press("Trace walls")
    whole = ui.drawn("guides")
    ui.press("Floor")
    ui.tap(9, 8)
    assert ui.drawn("guides") != whole
    ui.tap(9, 8)
    assert ui.drawn("guides") == whole
    ui.press("Region")
    ui.drag((0, 0), (7, 12))
    keep.answer().press("Accept")
    assert max(x for line in ui.outlines() for x, _ in line) == pytest.approx(7, abs=0.15)


def test_undo_takes_back_a_tap_before_anything_else_and_taps_outlast_the_tool(ui, keep):
    keep.press("Trace walls")
    ui.press("Floor")
    whole, scene = ui.app.tracing.chosen, ui.scene
    ui.tap(9.09, 8)
    without = ui.app.tracing.chosen
    assert length(whole.segments) - length(without.segments) == pytest.approx(4)
    ui.send("tool", "select")
    keep.again()
    assert ui.app.tracing.chosen == without
    ui.press("Undo")
    assert (ui.app.tracing.chosen, ui.scene) == (whole, scene)
    ui.press("Undo", "Undo")
    assert (ui.app.hand.tool.name, ui.scene.picture) == ("select", None)


def test_no_shadow_hides_the_art(ui, keep):
    keep.press("Trace walls", "Accept", "Token")
    ui.tap(3.5, 8.5)
    ui.tap(12.5, 8.5)
    assert "unseen" in ui.drawn("sight")
    keep.again()
    assert "unseen" not in ui.drawn("sight")
    ui.send("tool", "align")
    assert "unseen" not in ui.drawn("sight")


def test_an_upper_storey_gets_its_own_walls(ui):
    ui.send("add-storey", 1)
    up = Tracing(ui, art("ink", 1, square=41).image)
    up.press(f"Into {ui.scene.storeys[0].label}")
    up.press("Trace walls", "Accept")
    assert {one.storey for one in ui.scene.obstacles} == {ui.scene.storeys[0].id}


def test_pixels_that_cannot_be_read_are_reported(ui, keep):
    ui.press("Trace walls")
    ui.send("pixels", b"", ui.asked("pixels")[0])
    assert "could not read the picture" in ui.text("notices")


def test_players_never_see_a_draft(ui, keep):
    ui.send("tool", "token")
    ui.tap(3.5, 3.5)
    ui.send("tool", "trace")
    keep.answer()
    ui.send("view-as", ui.scene.tokens[0].team)
    assert "draft" not in ui.drawn() + ui.regions["hint"]
