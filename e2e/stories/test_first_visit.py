import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from defilade import Query, judge, loads
from e2e.stories.scenes import DUEL, token, wall

CASES = json.loads((Path(__file__).parents[2] / "tests/data/cases.json").read_text())


def test_a_newcomer_sees_a_shot_and_answers_their_own_in_four_gestures(newcomer, site_url):
    player = newcomer(touch=True).visit(site_url)
    player.reads("#headline", "Half cover")
    player.reads("#reason", "the low wall")
    expect(player("#layer-marks .contact")).to_be_visible()
    expect(player("[data-token]")).to_have_count(3)

    player.press("Menu", "New scene")
    player.tap(3.5, 4.5)
    player.tap(10.5, 4.5)
    player.press("Wall")
    player.drag((7, 1), (7, 4), (7, 8))
    player.reads("#headline", "Total cover")
    player.reads("#headline", "No line of contact")


def test_the_archer_the_cart_and_the_ogre_take_eight_gestures_on_a_phone(newcomer, site_url):
    player = newcomer(touch=True)
    player.page.set_viewport_size({"width": 390, "height": 844})
    player.visit(site_url)
    player.page.evaluate("() => { window.presses = 0; onpointerdown = () => void presses++; }")
    for name in ("D&D 5e", "New scene", "Add", "Ogre", "Add", "Archer", "Add", "Cart"):
        # Scrolling to a button would be a gesture too.
        expect(player.button(name)).to_be_in_viewport(ratio=1)
        player.press(name)
    assert player.page.evaluate("presses") <= 8

    scene = player.scene
    assert scene["rules"]["id"] == "dnd5e"
    assert [(one["name"], one["size"]) for one in scene["tokens"]] == [("Ogre", 2), ("Archer", 1)]
    expect(player(".parties bdi")).to_have_text(["Ogre", "Archer"])
    expect(player("#grade")).to_have_text(re.compile("(Half|Three-quarters) cover"))
    player.reads("#reason", "the cart")
    for part in ("#grade", "#reason", "#glimpse"):
        expect(player(part)).to_be_in_viewport(ratio=1)
    expect(player("#roll")).to_have_count(0)
    for one in scene["tokens"]:
        player(f'[data-token="{one["id"]}"]').tap(trial=True)


def test_the_game_is_asked_for_once(newcomer, site_url):
    player = newcomer().visit(site_url)
    player.press("Pathfinder 2e")
    player.reload().reads("#grade", "Standard cover")
    expect(player("#welcome")).not_to_contain_text("Your game?")


def test_the_browser_agrees_with_cpython_on_every_case(desk):
    answers = desk.page.evaluate(
        "(scenes) => Promise.all(scenes.map((s) => (defilade.load(s), defilade.check('a', 't'))))",
        [case["scene"] for case in CASES],
    )
    for case, answer in zip(CASES, answers, strict=True):
        assert answer == judge(loads(case["scene"]), Query("a", "t")).to_json(), case["name"]


@pytest.mark.parametrize(
    ("scene", "place"),
    [
        ("'{not json'", "line 1"),
        ("[]", "not a map"),
        ("{...head, tokens: [{id: 'a', x: 1, y: 1, elevation: NaN}]}", "tokens[0].elevation"),
        ("{...head, tokens: [{id: 'a', x: 1, y: 1}, {id: 'a', x: 2, y: 2}]}", "tokens[1].id"),
        ("{...head, rules: {id: 'chess'}}", "rules.id"),
    ],
)
def test_bad_input_names_the_place_and_leaves_the_scene(desk, scene, place):
    before = desk.load(**DUEL).scene
    with pytest.raises(Error) as refused:
        desk.page.evaluate(
            f"(head) => defilade.load({scene})", {"format": "defilade", "version": 1}
        )
    assert place in refused.value.message
    desk.reads("#notices [role=alert]", place)
    assert desk.scene == before


def test_an_unknown_id_is_named(desk):
    with pytest.raises(Error, match='no token has the id "nobody"'):
        desk.load(**DUEL).page.evaluate("defilade.check('a', 'nobody')")


def test_shadows_and_badges_follow_a_drag(anyone):
    pane = wall((3, -2), (3, 2), kind="window")
    anyone.load(
        obstacles=[pane, wall((3, 2), (3, 4))],
        tokens=[*DUEL["tokens"], token("far", 4.5, 6.5)],
        focus=DUEL["focus"],
    )
    anyone.reads("#layer-badges", "Full, seen")
    expect(anyone("#layer-sight .seen-only")).to_be_visible()
    expect(anyone("#find-a-shot")).to_be_visible()
    at_rest = anyone("#layer-sight clipPath").count()

    anyone.hold((0.5, 0.5), (2, 3), (5.4, 3.6))
    anyone.reads("#headline", "No cover")
    expect(anyone("#layer-badges")).not_to_contain_text("Full")
    assert anyone("#layer-sight clipPath").count() < at_rest
    assert anyone.token("a")["x"] == 0.5
    anyone.let_go()
    assert (anyone.token("a")["x"], anyone.token("a")["y"]) == (5.5, 3.5)
    assert anyone("#layer-sight clipPath").count() == at_rest


def test_the_policy_forbids_other_origins_but_for_a_relays_socket(desk):
    policy = desk("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    policy = policy.replace("connect-src 'self' blob: wss: ws:;", "")
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"}
