"""The first screen: one line, one question, and an answer."""

import pytest

from defilade.page.examples import example
from defilade.rules.catalog import Games
from tests.page.driver import DUEL, Parsed, wall

A_FOREIGN_MAP = b'{"line_of_sight": [[{"x": 0, "y": 0}, {"x": 4, "y": 0}]]}'


def test_it_says_what_to_do_and_asks_which_game_with_the_best_known_first(visit):
    ui = visit()
    assert ui.text("hint").startswith("Is it in cover? Drag a token")
    assert list(Parsed(ui.regions["hint"]).buttons) == ["D&D 5e", "Pathfinder 2e"]
    assert (ui.app.layout.dialog, ui.text("notices")) == (None, "")


@pytest.mark.parametrize("game", list(Games()))
def test_the_game_is_taken_by_the_example_by_new_scenes_and_by_imports(visit, store, game):
    ui = visit()
    ui.enter("Other games", game)
    assert (ui.scene.rules.id, ui.asked("prefer")) == (game, ["game", game])
    assert ("Your game?" in ui.text("hint"), store.texts) == (False, {})
    for command in (["new"], ["open", A_FOREIGN_MAP, "inn.uvtt"]):
        ui.send("example", "operator-street" if game != "operator" else "skirmish")
        ui.send(*command)
        assert ui.scene.rules.id == game


def test_a_file_with_no_rules_still_means_guardian(visit):
    ui = visit()
    ui.press("Pathfinder 2e")
    ui.send("open", b'{"format": "defilade", "version": 2}', "old.json")
    assert ui.scene.rules.id == "guardian"


def test_a_later_visit_asks_nothing_and_opens_on_that_game(visit):
    ui = visit(preferences={"game": "pf2e"})
    assert (ui.scene.rules.id, "Your game?" in ui.text("hint")) == ("pf2e", False)


def test_a_stored_game_that_is_unknown_is_asked_again(visit):
    ui = visit(preferences={"game": "gone"})
    assert (ui.scene.rules.id, "Your game?" in ui.text("hint")) == (example().rules.id, True)


def test_answering_late_keeps_what_was_done_so_far(visit):
    ui = visit()
    ui.drag((3.5, 6.5), (1.5, 6.5))
    ui.tap(1.5, 4.5)
    ui.press("Pathfinder 2e")
    assert (ui.scene.rules.id, ui.token("ranger").x) == ("pf2e", 1.5)


def test_a_new_scene_asks_again_if_nobody_has_answered(visit):
    ui = visit()
    ui.press("Menu", "New scene", "Pathfinder 2e")
    assert (ui.scene.rules.id, ui.scene.tokens) == ("pf2e", ())


def test_an_embed_asks_nothing(visit):
    assert visit(embedded=True).text("hint") == ""


class TestDice:
    @pytest.mark.parametrize("rules_id", list(Games()))
    @pytest.mark.parametrize("key", ["o", "h", "j"], ids=["roll", "hit", "miss"])
    def test_an_attack_with_no_target_says_what_to_do(self, ui, rules_id, key):
        ui.load(rules={"id": rules_id}, **{**DUEL, "focus": {"source": "a"}})
        ui.keys(key)
        assert "Tap another token to aim at it first." in ui.text("notices")

    @pytest.mark.parametrize("rules_id", list(Games()))
    def test_none_show_until_someone_asks_to_attack(self, ui, rules_id):
        ui.load(rules={"id": rules_id}, **DUEL)
        assert (ui.text("play"), ui.text("details")) == ("", "")
        ui.press("Attack", "Less")
        # With no cover, Cold dice has nothing to roll.
        assert ("Miss Hit" if rules_id == "cold-dice" else "Roll") in ui.text("play")
        assert ui.load(rules={"id": rules_id}, **DUEL).text("play") == ""

    @pytest.mark.parametrize("who", "at")
    def test_they_show_once_a_token_has_numbers_in_this_game(self, duel, who):
        duel.send("stat", who, "armor", 15)
        assert "Roll" in duel.text("play")
        duel.send("rules", "pf2e")
        assert duel.text("play") == ""

    @pytest.mark.parametrize("rules_id", ["guardian", "pf2e", "tide"])
    def test_hiding_is_no_number(self, ui, rules_id):
        ui.load(rules={"id": rules_id}, obstacles=[wall((3, -9), (3, 9))], **DUEL)
        ui.send("token-act", "t", "hide")
        assert ui.text("play") == ""

    def test_a_fight_without_numbers_offers_to_attack_and_then_to_roll(self, duel):
        duel.press("Turns", "Start the fight")
        duel.tap(6.5, 0.5)
        assert list(Parsed(duel.regions["play"]).buttons) == ["Next turn", "Attack"]
        duel.press("Attack")
        assert list(Parsed(duel.regions["play"]).buttons) == ["Next turn", "Roll"]


class TestTheAnswer:
    def test_a_clear_shot_is_the_grade_and_one_sentence(self, duel):
        assert duel.text("headline") == "Ash Thorn 30 ft No cover"
        assert duel.text("why") == duel.app.card.verdict.reasons[0].text

    @pytest.mark.parametrize("rules_id", list(Games()))
    def test_a_tap_on_the_reason_gives_the_rule_and_a_way_to_change_it(self, ui, rules_id):
        cover = wall((6, -2), (6, 3), kind="low-wall")
        ui.load(rules={"id": rules_id}, obstacles=[cover], **DUEL)
        assert 'role="img"' in ui.regions["corner"]
        ui.press(ui.text("why"))
        rule = Parsed(ui.regions["details"].partition("</section>")[0])
        assert "The rule" in rule.text
        (way,) = rule.buttons
        ui.press(way)
        assert ui.app.layout.dialog == "rules" or ui.app.layout.is_open("edit")

    def test_an_embed_gives_the_rule_and_no_tool(self, visit):
        ui = visit(embedded=True)
        ui.press(ui.text("why"))
        assert "The rule" in ui.text("details")
        assert (Parsed(ui.regions["details"]).buttons, "Edit" in ui.text()) == ({}, False)


def test_size_is_on_the_tokens_bar_and_keeps_the_aim(duel):
    for place, key in (((6.5, 0.5), "t"), ((0.5, 0.5), "a")):
        duel.tap(*place)
        duel.press("Size", "Large")
        assert (duel.token(key).size, duel.viewer.source, duel.viewer.target) == (2, "a", "t")
        assert "Tiny" not in duel.text("hint")
