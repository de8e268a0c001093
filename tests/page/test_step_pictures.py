"""A step's picture opens that step, and the list of steps survives a double click."""

import json
import re
from random import Random

import pytest

from defilade import loads
from defilade.page.panels.snapshot import snapshot_words
from defilade.scene.steps import at_step
from tests.page.driver import DUEL, Parsed, token, wall
from tests.page.test_sharing import for_wiki, with_picture

AUDIENCES = ["team:Blue", "whole-map", "gm"]


def step(number):
    tokens = [token("a", 0.5, number + 0.5, name="Ash", team="Blue"), DUEL["tokens"][1]]
    opened = ["door"] if number == 2 else []
    told = {"caption": f"Part {number}", "round": number + 4}
    return {"tokens": tokens, "focus": DUEL["focus"], "open": opened, **told}


@pytest.fixture
def story(ui):
    door = wall((3, -2), (3, -1), kind="door", id="door")
    return ui.load(**DUEL, name="Ford", obstacles=[door], steps=[step(n) for n in (1, 2, 3)])


def moment(scene):
    return scene.tokens[0].y, scene.obstacles[0].open, scene.focus.target


@pytest.mark.parametrize("audience", AUDIENCES)
@pytest.mark.parametrize("part", ["map", "fight"])
def test_its_link_and_its_files_open_that_step_and_no_other(story, visit, audience, part):
    story.press("Share")
    with_picture(story)
    story.enter("For", audience)
    story.enter("Shows", part)
    story.press("Download 3 pictures")
    addresses = re.findall(r"url=(.*?)\]", for_wiki(story, "BBCode"))
    files = story.asked("download-zip")[1]
    assert len(files) == 3
    for number, (link, (name, svg, code)) in enumerate(zip(addresses, files, strict=True), 1):
        by_svg, by_png = visit(), visit()
        by_svg.send("open", svg)
        by_png.send("picture", "map", "ab", 9, 9, code, name)
        for page in (visit(link=link), by_svg, by_png):
            assert (page.token("a").y, page.viewer.target) == (number + 0.5, "t")
            assert page.scene.name == f"Ford, step {number} of 3"
            assert f"Part {number}" in page.text("notices")
            assert [one.caption for one in page.scene.steps] == [f"Part {number}"]
            assert f"round {number + 4}" in snapshot_words(page.scene)
        embed = visit(embedded=True, link=link)
        assert (embed.token("a").y, embed.viewer.target) == (number + 0.5, "t")
        assert f"Part {number}" in embed.text()


@pytest.mark.parametrize("audience", AUDIENCES)
def test_a_frames_picture_opens_the_step_that_it_shows_and_keeps_the_rest(story, visit, audience):
    story.press("Share", "A frame")
    story.enter("For", audience)
    story.enter("A picture that comes alive", True)
    story.press("Download the picture")
    svg = story.asked("download")[1]
    assert "Step 1 of 3" in svg
    dropped = visit()
    dropped.send("open", svg)
    assert dropped.token("a").y == 1.5
    moments = [moment(at_step(loads(svg), number)) for number in range(3)]
    assert moments == [(1.5, False, "t"), (2.5, True, "t"), (3.5, False, "t")]


def test_a_link_with_all_the_steps_opens_on_the_map_as_it_stands(story, visit):
    story.press("Share", "Copy link")
    page = visit(link=story.asked("copy")[0])
    assert (page.token("a").y, len(page.scene.steps)) == (0.5, 3)
    assert "Part" not in page.text("notices")


def delete_buttons(ui):
    """The command of each row's Delete, from the top, or None where it has none."""
    rows = re.findall(r"<li\b.*?</li>", ui.regions["dialog"])
    found = (Parsed(row).buttons for row in rows)
    return [next((a["data-do"] for n, a in row.items() if "Delete" in n), None) for row in found]


@pytest.mark.parametrize("seed", range(6))
def test_no_delete_slides_under_the_pointer(ui, seed):
    ui.load(**DUEL, steps=[{"caption": str(n)} for n in range(6)]).send("dialog", "steps")
    left = list(range(6))
    for row in Random(seed).sample(left, 5):
        ui.send(*json.loads(delete_buttons(ui)[row]))
        left.remove(row)
        assert [n for n, command in enumerate(delete_buttons(ui)) if command] == left
        assert [one.caption for one in ui.scene.steps] == [str(n) for n in left]
    ui.press("Undo")
    assert len(ui.scene.steps) == len(delete_buttons(ui)) == 2
