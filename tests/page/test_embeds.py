"""What an embed shows of the scenes that it loads."""

import json
import re
from random import Random

import pytest

from defilade import dumps, loads
from defilade.formats import links
from defilade.page.examples import GALLERY, example
from defilade.scene import edits
from defilade.scene.model import Token
from tests.page.driver import DUEL, token, wall
from tests.page.test_sharing import snippet
from tests.players.twins import HUSH
from tests.rules.scenes import box

LAIR = {
    "format": "defilade",
    "version": 3,
    "name": "Lair",
    "obstacles": [wall(*box(20, -2, 26, 4))],
    "tokens": [*DUEL["tokens"], token("lich", 22.5, 0.5, team="Red")],
    "focus": DUEL["focus"],
}
SPY = token("spy", 3.5, 3.5, name=HUSH, secret=True)
MARKS = [
    {"notes": HUSH},
    {"tokens": [*LAIR["tokens"], SPY]},
    {"tokens": [{**one, "notes": HUSH} for one in LAIR["tokens"]]},
    {"steps": [{"tokens": [*LAIR["tokens"], SPY]}]},
]
WAYS = ["link", "visit", "load"]


@pytest.fixture
def embedded(visit):
    def opened(scene, way="link", **address):
        if way == "link":
            return visit(True, link=links.FRAGMENT + links.pack(loads(scene)), **address)
        embed = visit(True, held='{"format":"defilade","version":1}', **address)
        embed.send(way, json.dumps(scene))
        return embed

    return opened


def ids(embed):
    return [one["id"] for one in embed.send("scene")["result"].get("tokens", ())]


@pytest.mark.parametrize("way", WAYS)
def test_it_shows_the_partys_copy_unless_its_address_says_otherwise(embedded, way):
    scene = LAIR | {"party": "Blue", "tokens": [*LAIR["tokens"], SPY]}
    embed = embedded(scene, way)
    assert (ids(embed), bool(embed.drawn("unexplored"))) == (["a", "t"], True)
    assert embed.send("check", "a", "t")["result"]["cover"] == "none"
    assert "lich" not in dumps(loads(embed.send("editor-link")["result"]))
    whole = embedded(scene, way, whole_map=True)
    assert (ids(whole), whole.drawn("unexplored")) == (["a", "t", "lich"], "")
    assert ids(embedded(scene, way, secrets=True)) == ["a", "t", "lich", "spy"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("more", [*MARKS, {"party": "Heroes"}])
def test_a_gms_scene_without_a_party_shows_nothing_and_says_what_to_do(embedded, way, more):
    embed = embedded(LAIR | more, way)
    told = embed.text("notices")
    assert (ids(embed), '"party"' in told, "&whole-map" in told) == ([], True, True)
    assert not any(word in embed.text() for word in ("Lair", "Blue", "Red", "Heroes", "lich", HUSH))
    assert ids(embedded(LAIR | more, way, whole_map=True)) == ["a", "t", "lich"]


def test_without_a_party_it_shows_an_unmarked_scene_or_one_that_gives_nothing_away(embedded):
    assert ids(embedded(LAIR)) == ["a", "t", "lich"]
    assert ids(embedded(LAIR | {"tokens": [*DUEL["tokens"], SPY]})) == ["a", "t"]


def test_it_drops_those_who_hide_undetected(visit):
    gm = visit()
    gm.send("example", "night-infiltration")
    embed = visit(True, link=links.FRAGMENT + links.pack(gm.scene), whole_map=True)
    assert {t.label for t in gm.scene.tokens} - {t.label for t in embed.scene.tokens} == {"Thief"}


@pytest.mark.parametrize("audience", ["team:Blue", "team:Red", "whole-map"])
def test_a_copy_is_shown_as_it_came_less_any_secrets(ui, visit, audience):
    ui.load(**LAIR, party="Blue").press("Share")
    ui.enter("For", audience)
    copy = loads(link := snippet(ui, "Link"))
    embed = visit(True, link=link)
    embed.drag((0.5, 0.5), (1.5, 1.5))
    embed.press("Reset")
    assert dumps(embed.scene) == dumps(copy)
    added = edits.amend(edits.add(copy, Token(**SPY)), notes=HUSH)
    shown = visit(True, link=links.FRAGMENT + links.pack(added, for_players=True)).scene
    assert (shown.tokens, shown.explored, shown.notes) == (copy.tokens, copy.explored, None)


def test_its_art_is_cut_afresh_for_each_picture_and_loads_back(embedded):
    embed, names = embedded(LAIR), set()
    for key in ("aa11", "bb22"):
        art = {"picture": {"hash": key, "width": 30, "height": 4}, "assets": {key: f"asset:{key}"}}
        embed.send("load", json.dumps(LAIR | art | {"party": "Blue"}))
        name, _, source, *_ = embed.asked("cut")
        names.add(name)
        assert (source, key in dumps(embed.scene)) == (key, False)
        embed.send("load", json.dumps(embed.send("scene")["result"]))
        assert f"asset:{name}" in embed.drawn("backdrop")
    assert len(names) == 2


EDITORS_WORDS = re.compile(
    r"\b(tool|Add|Edit|Menu|Undo|Tactics|Turns|Compare|switches|a file|Update|[Pp]ress)\b"
)


@pytest.mark.parametrize("name", GALLERY)
def test_an_embed_never_mentions_tools_that_it_lacks(visit, name):
    rng, scene = Random(name), example(name)
    embed = visit(True, link=links.FRAGMENT + links.pack(scene), whole_map=True)
    embed.send("tab", "shot")
    for _ in range(4):
        one = rng.choice(embed.scene.tokens)
        embed.tap(one.x, one.y)
        assert not EDITORS_WORDS.search(embed.text())
        embed.drag((one.x, one.y), (one.x + rng.randint(-7, 7), one.y + rng.randint(-7, 7)))
        assert not EDITORS_WORDS.search(embed.text())


@pytest.mark.parametrize("code", ["2.99.abc", "9.1.a", "x"])
def test_nor_does_it_when_its_link_is_bad(visit, code):
    embed = visit(True, link=links.FRAGMENT + code)
    assert "Could not open the link" in embed.text()
    assert not EDITORS_WORDS.search(embed.text())
