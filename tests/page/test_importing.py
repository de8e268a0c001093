import json
import re

from tests.formats import samples
from tests.formats.samples import foundry
from tests.formats.test_wrong_exports import each_file


def drop(ui, data, *names):
    """A map's file and some pictures of its shape, at once."""
    if data:
        ui.send("gather", json.dumps(data).encode(), "map.json")
    art = [[f"ab{i}", 1000, 800, None, name] for i, name in enumerate(names)]
    ui.send("open-gathered", "files", art)


def open_alone(ui, data):
    ui.send("open", json.dumps(data).encode(), "map.json")


def test_a_picture_goes_into_a_waiting_scene_only_when_asked_to(ui):
    open_alone(ui, foundry())
    ui.send("picture", "map", "ab12", 1000, 800, None, "cave.png")
    assert 'Where does "cave.png" go?' in ui.text("dialog")
    assert not ui.scene.assets
    ui.press("Into this scene")
    assert (ui.scene.name, list(ui.scene.assets), ui.text("dialog")) == ("Room", ["ab12"], "")


def test_it_can_be_a_new_map_instead_and_one_that_was_waved_away_is_forgotten(ui):
    open_alone(ui, foundry())
    ui.send("picture", "map", "ab12", 1000, 800, None, "wrong.png")
    ui.press("Close")
    ui.send("picture", "map", "cd34", 1000, 800, None, "cave.png")
    ui.press("As a new map")
    assert (ui.scene.name, ui.scene.obstacles, ui.text("dialog")) == ("cave", (), "")


def test_several_pictures_are_asked_about_in_turn(ui):
    open_alone(ui, samples.tower())
    ui.press("Open the ticked ones")
    drop(ui, None, "1.png", "2.png")
    ui.press("Into Loft", "Into Cellar")
    assert [storey.picture.hash for storey in ui.scene.storeys] == ["ab1", "ab0"]


def test_a_map_and_its_picture_fall_into_place_even_if_another_scene_waits(ui):
    open_alone(ui, foundry(name="Other"))
    drop(ui, foundry(), "anything.png")
    assert (ui.scene.name, ui.scene.picture.hash, ui.text("dialog")) == ("Room", "ab0", "")
    assert "Add" not in ui.text("notices")


def test_pictures_wait_while_a_floor_is_picked(ui):
    drop(ui, samples.tower(), "loft.png", "room.png")
    ui.press("Open the ticked ones")
    assert (ui.scene.picture.hash, ui.scene.storeys[1].picture.hash) == ("ab1", "ab0")
    assert "Add the picture for Cellar" in ui.text("notices")


def test_invisible_walls_can_be_made_windows_and_an_open_one_stays_open(ui):
    gate = {"c": [0, 0, 0, 100], "sight": 0, "door": 1, "ds": 1}
    open_alone(ui, foundry(walls=[{"c": [0, 0, 100, 0], "sight": 0}, gate]))
    ui.press("Make them windows")
    assert [(o.kind, o.open) for o in ui.scene.obstacles] == [("window", False), ("window", True)]


@each_file
def test_a_file_that_needs_another_export_says_which(ui, data, advice):
    ui.send("open", data, "map.txt")
    assert re.search(advice, ui.text("notices"))
