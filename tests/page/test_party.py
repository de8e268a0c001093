"""The page never guesses the party: it asks once, and the scene keeps the answer."""

import pytest

from defilade import loads
from tests.page.driver import DUEL, Parsed, token, wall
from tests.page.sheet_pages import all_text
from tests.page.test_sharing import MARKUP, snippet

QUESTION = "Which team do the players play?"
SETTINGS = "Menu", "Scene: name, grid, light, picture"
# The monsters come first, and neither side sees the other.
APART = {"obstacles": [wall((3, -30), (3, 30))], "tokens": DUEL["tokens"][::-1]}


def shared_tokens(ui):
    return [one.id for one in loads(snippet(ui, "Link")).tokens]


@pytest.mark.parametrize("tokens", [APART["tokens"], APART["tokens"][:1]], ids=["two", "one"])
def test_share_hands_out_nothing_until_it_is_told_the_party(ui, tokens):
    ui.load(tokens=tokens)
    assert QUESTION not in all_text(ui)
    ui.press("Share")
    assert QUESTION in ui.text("dialog")
    assert not any(mark in ui.regions["dialog"] for mark in ("#map=", "preview", "Download"))
    for kind in ("json", "png", "svg", "embed"):
        reply = ui.send("download-shared", kind)
        assert ("which team" in reply["error"], reply["effects"]) == (True, [])


def test_one_tap_names_it_for_good(ui, visit):
    ui.load(**APART).send("set", "a", "y", "2.5")
    ui.press("Share", "Blue")
    assert shared_tokens(ui) == ["a"]
    ui.press("Close")
    ui.send("undo")
    assert (ui.token("a").y, ui.scene.party) == (0.5, "Blue")
    ui.send("redo")
    again = visit(last=ui.app.document.home.id)
    again.press("Share")
    assert (again.token("a").y, shared_tokens(again)) == (2.5, ["a"])


def test_the_answer_is_for_that_scene_alone(ui):
    ui.load(**APART, name="First").load(**APART, name="Second").press("Share", "Blue", "Close")
    ui.send("undo")
    assert (ui.scene.name, ui.scene.party) == ("First", None)


def test_it_is_changed_in_the_scenes_settings(ui):
    ui.load(**APART, party="Blue").press(*SETTINGS)
    ui.enter("Party", "Red")
    ui.press("Close", "Share")
    assert shared_tokens(ui) == ["t"]
    ui.press("Close", *SETTINGS)
    assert "Party" in ui.enter("Party", "Nobody")["error"]
    ui.enter("Party", "")
    ui.press("Close", "Share")
    assert QUESTION in ui.text("dialog")


def test_it_asks_again_when_no_token_is_in_the_party(ui):
    ui.load(**APART, party="Blue").send("set", "a", "team", "Owls")
    ui.press("Share")
    assert "Blue" not in ui.text("dialog")
    ui.press("Owls")
    assert (ui.scene.party, shared_tokens(ui)) == ("Owls", ["a"])


def test_with_no_teams_it_says_what_to_do_and_offers_the_whole_map(ui):
    ui.load(tokens=[token("a", 0.5, 0.5)]).press("Share")
    assert "set its Team under Edit" in ui.text("dialog")
    ui.press("Whole map")
    assert (shared_tokens(ui), ui.scene.party) == (["a"], None)


@pytest.mark.parametrize("audience", ["gm", "whole-map", "team:Red"])
@pytest.mark.parametrize("leave", [["dialog"], ["dialog", "menu"], ["download", "scene"]], ids=str)
def test_share_goes_back_to_the_party_each_time_it_opens(ui, audience, leave):
    ui.load(**APART, party="Blue").press("Share")
    first = ui.regions["dialog"]
    ui.enter("For", audience)
    assert "t" in shared_tokens(ui)
    ui.send(*leave)
    ui.send("dialog", "share")
    assert ui.regions["dialog"] == first


def test_view_as_and_fog_of_war_start_from_the_party_and_ask_for_it(ui):
    ui.load(**APART).press("Tactics", "View as the party")
    assert (ui.viewer.team, QUESTION in ui.text("dialog")) == (None, True)
    ui.press("Blue")
    assert (ui.viewer.team, list(ui.layers["tokens"]), ui.text("dialog")) == ("Blue", ["a"], "")
    assert "Only the GM" in ui.send("party", "Red")["error"]
    ui.press("Back to GM view", "View as Blue")
    assert ui.viewer.team == "Blue"
    ui.load(**APART).press("Tactics", "Fog of war", "Blue")
    assert ui.app.hand.tool.team == "Blue"


def test_a_teams_name_stays_text_in_the_question(ui):
    ui.load(tokens=[token("a", 0.5, 0.5, team=MARKUP)]).press("Share")
    parsed = Parsed(ui.regions["dialog"])
    assert "img" not in [tag for tag, _ in parsed.elements]
    ui.press(next(name for name in parsed.buttons if "<img" in name))
    assert ui.scene.party == MARKUP


@pytest.mark.parametrize(("audience", "party"), [("team:Red", "Red"), ("whole-map", None)])
def test_a_readers_own_copy_has_their_team_as_its_party(ui, visit, audience, party):
    ui.load(**DUEL).press("Share")
    ui.enter("For", audience)
    reader = visit(link=snippet(ui, "Link"))
    reader.press("Menu", "Make my own copy")
    assert (reader.scene.party, reader.scene.audience) == (party, None)
