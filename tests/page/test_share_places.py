"""Share gives each place the one thing that works there."""

import html
import re
from random import Random
from xml.etree import ElementTree

import pytest

from defilade import loads
from defilade.formats import links
from defilade.page.panels.snapshot import snapshot_words
from tests.page.driver import ADDRESS, DUEL, Parsed, token, wall
from tests.page.test_cropped_pictures import ART
from tests.page.test_sharing import for_wiki, snippet, with_picture

SYNTAXES = ["Markdown", "MediaWiki", "BBCode", "HTML"]
ADDRESS_FIELD = "Upload it. Its address"
FIGHT = {"order": [{"token": "a"}, {"token": "t"}], "round": 3, "current": "a"}


def main_buttons(ui):
    buttons = Parsed(ui.regions["dialog"]).buttons
    return [name for name, attrs in buttons.items() if attrs.get("class") == "primary"]


def texts(ui):
    return [a["value"] for _, a in Parsed(ui.regions["dialog"]).elements if "readonly" in a]


@pytest.fixture
def painted(ui):
    ui.store.held.add("a1")
    ui.load(**DUEL, **ART, name="Ford").press("Share")
    return ui


@pytest.mark.parametrize(
    ("path", "main", "count"),
    [
        ([], "Copy image", 1),
        (["A wiki"], "Copy Markdown", 1),
        (["A frame"], "Copy HTML", 1),
        (["A frame", "Notion and the like"], "Copy address", 1),
        (["A file"], "Download the scene", 0),
    ],
)
def test_each_place_has_one_main_button(painted, path, main, count):
    painted.press(*path)
    assert (main_buttons(painted), len(texts(painted))) == ([main], count)
    assert 'id="preview"' in painted.regions["dialog"]


def test_what_is_offered_first_needs_no_upload(painted, visit):
    painted.press("A wiki")
    offered = [for_wiki(painted, syntax) for syntax in SYNTAXES]
    assert all("Ash to Thorn" in text for text in offered)
    painted.press("A frame", "Copy HTML")
    offered.append(painted.asked("copy")[0])
    painted.press("Notion and the like", "Copy address")
    offered.append(bare := painted.asked("copy")[0])
    assert re.fullmatch(rf"{ADDRESS}\?embed#map=[\w.-]+", bare)
    for text in offered:
        assert not re.search(r"\.png|\.svg|scene=", text)
        assert visit(embedded=True, link=text).viewer.target == "t"


@pytest.mark.parametrize(
    ("place", "extra", "copy"),
    [
        ("A wiki", "With a picture", "Copy Markdown"),
        ("A frame", "With its art", "Copy HTML"),
        ("A frame", "A picture that comes alive", "Copy HTML"),
    ],
)
def test_no_snippet_points_at_a_file_until_it_has_an_address(painted, place, extra, copy):
    painted.press(place)
    painted.enter(extra, True)
    assert texts(painted) == []
    assert "Upload the file first" in painted.send("copy-shared")["error"]
    painted.enter(ADDRESS_FIELD, f"{ADDRESS}up/Ford.svg")
    painted.press(copy)
    assert texts(painted) == [painted.asked("copy")[0]]
    assert f"{ADDRESS}up/Ford.svg" in texts(painted)[0]


def test_mediawiki_names_the_file_that_is_downloaded(painted):
    with_picture(painted, "")
    text = for_wiki(painted, "MediaWiki")
    painted.press("Download the picture")
    name = painted.asked("download-png")[0]
    assert text.startswith(f"[[File:{name}|")
    assert f"Upload it as {name}" in painted.text("dialog")


def test_art_on_another_site_comes_by_the_element_and_never_by_a_bare_address(painted):
    painted.press("A frame")
    painted.enter("With its art", True)
    painted.enter(ADDRESS_FIELD, "https://wiki.example/a.svg")
    tags = dict(Parsed(snippet(painted, "HTML")).elements)
    assert "carried" in tags["defilade-map"]
    painted.press("Notion and the like")
    assert "same site" in painted.send("copy-shared")["error"]
    painted.enter(ADDRESS_FIELD, f"{ADDRESS}a.svg")
    assert snippet(painted, "Address") == f"{ADDRESS}?embed&scene={ADDRESS}a.svg"


@pytest.mark.parametrize("teams", [(None, None), ("Blue", "Red")])
def test_an_argument_gets_past_the_question_in_one_tap(ui, teams):
    tokens = [one | {"team": team} for one, team in zip(DUEL["tokens"], teams, strict=True)]
    ui.load(tokens=tokens, focus=DUEL["focus"]).press("Share")
    ui.press(main_buttons(ui)[0], "Copy image")
    assert "Ash to Thorn" in ui.asked("copy-png")[1]
    assert ui.scene.party is None


def test_in_a_game_the_question_of_the_party_leads(ui):
    ui.load(tokens=[*DUEL["tokens"], token("b", 1.5, 1.5, team="Blue")]).press("Share")
    assert list(Parsed(ui.regions["dialog"]).buttons)[1:4] == ["Blue", "Red", "Whole map"]
    assert main_buttons(ui) == []


def test_it_says_when_the_partys_copy_has_no_answer(ui):
    ui.load(obstacles=[wall((3, -30), (3, 30))], **DUEL).press("Share", "Copy image")
    assert "Thorn" not in ui.asked("copy-png")[1]
    assert "has no answer" in ui.text("dialog")
    ui.press("Show the whole map", "Copy image")
    assert "Ash to Thorn" in ui.asked("copy-png")[1]


@pytest.mark.parametrize("seed", range(12))
def test_a_chats_picture_is_of_the_shot_with_its_answer_at_a_phones_size(ui, seed):
    rng = Random(seed)

    def place(reach):
        return rng.randint(-reach, reach) + 0.5, rng.randint(-reach, reach) + 0.5

    walls = [wall(place(9), place(9), kind=rng.choice(["wall", "low-wall"])) for _ in range(4)]
    pair = [token("a", 0.5, 0.5), token("t", rng.randint(2, 6) + 0.5, place(6)[1])]
    ui.load(tokens=[*pair, token("far", 60.5, 40.5)], obstacles=walls, focus=DUEL["focus"])
    grade = ui.app.card.verdict.cover_label
    ui.press("Share", "Whole map", "Copy image")
    root = ElementTree.fromstring(ui.asked("copy-png")[1])
    left, top, width, height = map(float, root.find("{*}svg").get("viewBox").split())
    assert all(left < t["x"] < left + width and top < t["y"] < top + height for t in pair)
    assert width < 13
    assert (root.get("viewBox").split()[2], root.get("width")) == ("400", "1200")
    assert grade in " ".join(one.text for one in root.findall("{*}text"))


@pytest.mark.parametrize("audience", ["team:Blue", "team:Red", "whole-map"])
def test_a_players_link_has_its_round(ui, visit, audience):
    words = "Snapshot of round 3. It does not update."
    ui.load(**DUEL, turns=FIGHT).press("Share")
    ui.enter("For", audience)
    assert words in ui.text("dialog")
    shared = [snippet(ui, "Link")]
    with_picture(ui)
    ui.enter("Shows", "fight")
    shared.append(html.unescape(snippet(ui, "Markdown")))
    for link in shared:
        assert snapshot_words(visit(link=link).viewer.scene) == words


def test_outside_a_fight_a_snapshot_has_no_round(duel):
    duel.press("Share")
    words = snapshot_words(loads(links.unpack(snippet(duel, "Link"))))
    assert words == "Snapshot of the map. It does not update."
