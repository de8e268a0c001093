"""Find gaps, on maps that have their walls."""

import pytest

from defilade import judge
from defilade.geometry.clipping import is_in
from defilade.rules.verdict import Query
from tests.page.driver import DUEL, wall

# A hairline between the duellists, another further on, and a doorway.
LEAKY = [
    wall((3, -20), (3, 0.4)),
    wall((3, 0.6), (3, 12)),
    wall((3, 12.1), (3, 15)),
    wall((3, 16), (3, 30)),
]


def has_contact(ui):
    return judge(ui.scene, Query("a", "t")).contact


def is_framed(ui, point):
    (box,), *_ = ui.asked("fit")
    return is_in(box, point) and box[3] - box[1] < 12


@pytest.fixture
def leaky(ui):
    ui.load(obstacles=LEAKY, **DUEL).send("find-gaps")
    return ui


def test_all_hairlines_close_in_one_tap_and_then_the_wide_gaps_are_asked_about(leaky):
    assert "2 hairline gaps. Sight and shots slip through." in leaky.text("hint")
    assert (has_contact(leaky), is_framed(leaky, (3, 0.5))) == (True, True)
    assert "leak" in leaky.drawn("guides")
    leaky.press("Close all")
    assert "1 wide gap." in leaky.text("hint")
    assert (has_contact(leaky), is_framed(leaky, (3, 15.5))) == (False, True)
    leaky.send("close-gap", "door")
    assert leaky.outlines("door") == [[(3, 15), (3, 16)]]
    assert "No gaps left. Rings mark 2 loose wall ends." in leaky.text("hint")
    leaky.send("undo")
    leaky.send("undo")
    assert "2 hairline gaps" in leaky.text("hint")
    assert has_contact(leaky)


def test_each_hairline_is_brought_into_view_and_one_can_be_left_open(leaky):
    for y in (12, 0.4):
        leaky.press("Next")
        assert leaky.asked("reveal")[0] == (3, y)
    leaky.press("Leave open", "Close it")
    assert "1 wide gap." in leaky.text("hint")
    assert has_contact(leaky)
    assert [(3, 0.6), (3, 12), (3, 12.1)] in leaky.outlines()


def test_all_walls_leaves_the_hairlines_alone(ui):
    ui.load(obstacles=[*LEAKY, wall((3, 31), (3, 40))], **DUEL).send("find-gaps")
    ui.tap(3, 15.5)
    ui.press("All walls")
    assert len(ui.outlines()) == 7
    assert "2 hairline gaps" in ui.text("hint")


def test_only_the_storey_in_view_is_searched_and_mended(ui):
    upstairs = [{**one, "storey": "up"} for one in LEAKY]
    ui.load(obstacles=LEAKY + upstairs, storeys=[{"id": "up", "elevation": 10}], **DUEL)
    ui.send("find-gaps")
    ui.press("Leave open")
    ui.send("storey", "up")
    assert "2 hairline gaps" in ui.text("hint")
    before = ui.outlines()
    ui.press("Close all")
    assert (ui.outlines()[:4], len(ui.app.hand.tool.gaps)) == (before[:4], 1)


def test_a_large_map_is_searched_over_many_frames_and_only_once(ui):
    rows = [wall((x * 6, y * 6), (x * 6 + 5, y * 6)) for x in range(25) for y in range(20)]
    ui.load(obstacles=rows)
    ui.session.send(["find-gaps"])
    assert ui.paint()["again"]
    assert "Looking for gaps" in ui.text("hint")
    ui.send("close-gap", "wall", True)
    assert ("480 wide gaps" in ui.text("hint"), len(ui.outlines())) == (True, 500)
    ui.session.send(["close-gap", "door"])
    ui.paint()
    assert "479 wide gaps" in ui.text("hint")


def test_players_cannot_look_for_gaps(ui):
    ui.load(obstacles=LEAKY, **DUEL).send("view-as", "Blue")
    ui.send("find-gaps")
    assert ui.app.hand.tool.name == "select"
