"""Setting lights, darkness and senses on the page, and what is then drawn."""

import re
from random import Random
from xml.etree import ElementTree

import defilade
from defilade.render.picture import bare_map
from tests.geometry.worlds import rounds
from tests.page.driver import DUEL, token
from tests.rules.gloom import gloomy

SPELL = {"id": "spell", "kind": "darkness", "points": [[4, -3], [9, -3], [9, 3], [4, 3]]}
BEARER = token("a", 0.5, 0.5, team="Blue", light={"bright": 60, "angle": 60}, facing=180)


def visibility(ui):
    return defilade.judge(ui.scene, defilade.Query("a", "t")).visibility


def test_a_bullseye_lantern_is_placed_and_aimed_in_one_drag_and_turned_by_its_handle(ui):
    ui.load(**DUEL, ambient="dark").send("tool", "bullseye-lantern")
    ui.drag((6.4, 5.6), (7, 6), (6.5, 9))
    (light,) = ui.scene.lights
    assert (light.x, light.y, light.direction, visibility(ui)) == (6.5, 5.5, 90, "unseen")
    ui.send("tool", "select")
    ui.send("edit", light.id)
    ui.drag(ui.app.hand.tool.handles[0], (6.6, 2))
    assert (ui.scene.lights[0].direction, visibility(ui)) == (270, "clearly-visible")


def test_a_carried_cone_is_turned_by_its_handle_and_the_team_remembers_what_it_lit(ui):
    ui.load(**DUEL | {"tokens": [BEARER, DUEL["tokens"][1]]}, ambient="dark")
    ui.send("select", "a")
    ui.drag(ui.app.hand.tool.handles[0], (5, 0.5))
    assert (ui.token("a").x, ui.token("a").facing, visibility(ui)) == (0.5, 0, "clearly-visible")
    assert ui.scene.explored


def test_priorities_and_senses_are_set_under_edit(ui):
    ui.load(**DUEL, regions=[SPELL], lights=[{"id": "sun", "x": 2, "y": 0, "bright": 60}])
    whole = ui.drawn("regions")
    ui.send("edit", "sun")
    ui.enter("Priority", "3")
    assert visibility(ui) == "clearly-visible"
    assert ui.drawn("regions") != whole
    ui.send("edit", "spell")
    ui.enter("Priority", "3")
    assert (visibility(ui), ui.drawn("regions")) == ("unseen", whole)
    ui.send("edit", "a")
    ui.enter("Devil's Sight, ft", "120")
    assert visibility(ui) == "clearly-visible"


def test_a_sight_of_nothing_is_shown_as_that(ui):
    ui.load(tokens=[token("a", 0.5, 0.5, senses={"sight": 0})])
    ui.send("edit", "a")
    assert ui.control("Sees by light to, ft")["value"] == "0"


def test_ordinary_darkness_and_a_shade_are_drawn_from_add(ui):
    ui.load(**DUEL, lights=[{"x": 2, "y": 0, "bright": 60}])
    assert not ui.drawn("light")
    for name, corners in (("Ordinary darkness", [(4, -3), (9, 3)]), ("Shade", [(3, -9), (3, 9)])):
        assert visibility(ui) == "clearly-visible"
        ui.send("dialog", "palette")
        ui.press(name)
        ui.drag(*corners)
        ui.send("tool", "select")
    assert visibility(ui) == "unseen"
    assert "night-dark" in ui.drawn("light")
    ui.send("edit", ui.scene.obstacles[0].id)
    ui.enter("Stops light", "false")
    assert visibility(ui) == "clearly-visible"


def test_a_picture_has_all_that_it_refers_to():
    for seed in rounds(6):
        svg = bare_map(gloomy(Random(seed)), 600)
        ids = [
            element.get("id") for element in ElementTree.fromstring(svg).iter() if element.get("id")
        ]
        assert len(set(ids)) == len(ids), seed
        assert set(re.findall(r"url\(#([^)]+)\)", svg)) <= set(ids), seed
