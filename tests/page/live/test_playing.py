"""A fight at a live table, as the GM and the players have it."""

import json
from random import Random

import pytest

from defilade import dumps, loads
from defilade.page.examples import example
from defilade.scene.model import find_token
from tests.page.driver import token
from tests.page.live.table import FIGHT, SKIRMISH, Table, as_text
from tests.page.test_any_order import wander


def place(scene, key):
    return find_token(scene, key).x, find_token(scene, key).y


def test_a_player_moves_opens_a_door_attacks_and_ends_the_turn(table, gm, mira, tom):
    assert "Your turn: Ash" in mira.text("top")
    assert "Ash's turn" in tom.text("top")
    mira.drag((1.5, 1.5), (5.5, 2.5))
    assert place(mira.scene, "a") == (5.5, 2.5), "it does not wait for the answer"
    table.carry()
    assert place(gm.scene, "a") == place(tom.scene, "a") == (5.5, 2.5)
    assert gm.scene.turns.moved == 20
    assert "Lurker" not in dumps(tom.scene)
    mira.press("Open the door")
    table.carry()
    assert "Lurker" in dumps(tom.scene)
    mira.tap(4.5, 1.5)
    mira.send("act", "hit")
    assert gm.token("t").hp == 500
    table.carry()
    damage = 500 - gm.token("t").hp
    assert 1 <= damage <= 20
    assert f"Thorn takes {damage}" in mira.text("why")
    assert f"Thorn takes {damage}" in tom.text("notices")
    assert f"{500 - damage} of 500" in gm.text("why")
    mira.press("End turn")
    table.carry()
    assert gm.viewer.acting == "b"
    assert "Your turn: Birch" in tom.text("top")
    assert tom.asked("buzz") == []
    assert "End turn" not in mira.text("play")


def test_a_player_keeps_their_own_hit_points_at_any_time(table, gm, tom):
    tom.send("hurt", "b", "damage", "7")
    table.carry()
    assert "Birch takes 7" in gm.text("notices")
    tom.send("condition", ["b"], "poisoned")
    table.carry()
    assert (gm.token("b").hp, gm.token("b").conditions[0].name) == (13, "poisoned")


def test_a_player_who_waits_aims_from_their_own_token(table, mira, tom):
    tom.tap(4.5, 1.5)
    assert (tom.viewer.source, tom.viewer.target) == ("b", "t")
    assert not tom.app.card.can_attack("roll")
    mira.drag((1.5, 1.5), (2.5, 2.5))
    table.carry()
    assert (tom.viewer.source, tom.viewer.target) == ("b", "t")


def test_what_is_tried_is_not_sent_and_outlasts_other_peoples_moves(table, gm, mira, tom):
    said, before = len(tom.said), gm.scene
    tom.drag((1.5, 3.5), (5.5, 2.5))
    tom.press("Open the door")
    tom.send("tool", "burst")
    tom.drag((3, 3), (5, 3))
    table.carry()
    assert (len(tom.said), gm.scene) == (said, before)
    assert "Only you see this" in tom.text("notices")
    assert "Lurker" not in dumps(tom.scene)
    assert place(loads(tom.send("scene")["result"]), "b") == (1.5, 3.5)
    mira.drag((1.5, 1.5), (2.5, 1.5))
    table.carry()
    assert (place(tom.scene, "a"), place(tom.scene, "b")) == ((2.5, 1.5), (5.5, 2.5))
    tom.press("Undo")
    assert not tom.scene.areas
    tom.press("Go back")
    assert as_text(tom.scene) == table.true_copy()


def test_a_stance_or_an_attack_is_only_tried_by_one_who_waits_until_it_is_made_real(table, gm, tom):
    said = len(tom.said)
    tom.send("stance", ["b"], "prone")
    tom.send("attack", "edge", "advantage")
    table.carry()
    assert len(tom.said) == said
    tom.press("Make it real")
    table.carry()
    assert (gm.token("b").stance, len(gm.token("b").attacks)) == ("prone", 1)


def test_a_shot_that_is_lined_up_is_still_there_when_the_turn_comes(table, gm, tom):
    tom.drag((1.5, 3.5), (2.5, 4.5))
    tom.tap(4.5, 1.5)
    assert "Make it real" not in tom.text("notices")
    gm.send("next-turn")
    table.carry()
    tom.press("Make it real")
    table.carry()
    assert (place(gm.scene, "b"), tom.viewer.target) == ((2.5, 4.5), "t")


def test_a_try_in_ones_own_turn_is_made_real_as_one_move(table, gm, mira):
    mira.press("Try")
    mira.drag((1.5, 1.5), (4.5, 4.5))
    mira.drag((4.5, 4.5), (2.5, 1.5))
    mira.tap(4.5, 1.5)
    for command in (["act", "roll"], ["next-turn"]):
        assert "only a try" in mira.send(*command)["error"]
    table.carry()
    assert place(gm.scene, "a") == (1.5, 1.5)
    mira.press("Make it real")
    table.carry()
    assert (place(gm.scene, "a"), gm.scene.turns.moved) == ((2.5, 1.5), 5)
    assert "Only you" not in mira.text("notices")


def test_a_player_undoes_their_own_step_but_no_roll_and_nobody_elses(table, gm, mira, tom):
    mira.drag((1.5, 1.5), (2.5, 1.5))
    table.carry()
    assert table.forge(tom, "undo")
    mira.press("Undo")
    table.carry()
    assert place(gm.scene, "a") == (1.5, 1.5)
    mira.tap(4.5, 1.5)
    mira.send("act", "roll")
    table.carry()
    assert not mira.viewer.can_undo
    assert table.forge(mira, "undo")
    assert gm.scene.log


def test_the_gm_is_told_when_her_undo_takes_back_a_players_step(table, gm, mira):
    gm.drag((4.5, 1.5), (4.5, 4.5))
    mira.send("condition", ["a"], "poisoned")
    table.carry()
    gm.press("Undo")
    assert "was Mira's" in gm.text("notices")
    gm.press("Redo it")
    assert (len(gm.token("a").conditions), gm.text("notices")) == (1, "")
    gm.drag((4.5, 4.5), (4.5, 3.5))
    gm.press("Undo")
    assert gm.text("notices") == ""


def test_each_player_keeps_the_dice_that_they_used_and_old_rolls_are_no_news(table, gm, mira, tom):
    for player, action in ((mira, "roll"), (tom, "miss")):
        player.tap(4.5, 1.5)
        player.send("act", action)
        table.carry()
        player.press("End turn")
        table.carry()
    assert [one.app.card.dice_on_the_bar for one in (mira, tom)] == ["ours", "real"]
    mira.press("Dismiss")
    gm.send("delete", "b")
    table.carry()
    assert mira.text("notices") == ""


def test_both_are_warned_of_an_area_that_its_maker_cannot_reach(visit):
    screen = {"points": [[3, 0], [3, 2.8]]}
    table = Table(visit().load(**FIGHT | {"obstacles": [*FIGHT["obstacles"], screen]}))
    mira = table.seat("Mira", "a")
    mira.send("tool", "burst")
    mira.drag((4, 2), (5, 2))
    assert "Ash cannot reach the origin" in mira.text("why")
    mira.send("act", "hit")
    table.carry()
    assert "Ash cannot reach the origin" in table.gm.text("why")
    table.gm.send("undo")
    table.gm.send("undo")
    table.carry()
    assert mira.viewer.source == "a"


def test_an_area_is_cast_rolled_and_taken_back_as_on_the_gms_page(visit):
    table = Table(visit().load(**json.loads(dumps(example("crypt-fight")))))
    gm, wizard = table.gm, table.seat("Tom", "wizard", "ranger")
    wizard.send("shot", "wizard", "skeleton-2")
    for number, areas in ((1, 1), (0, 0), (1, 1)):
        wizard.send("hold-attack", number)
        table.carry()
        assert len(gm.scene.areas) == areas
    wizard.send("act", "roll")
    table.carry()
    assert len(gm.scene.log[-1].changes) > 2
    assert "Skeleton 2" in wizard.text("why", "details")


def test_a_move_that_a_secret_wall_stops_goes_back_with_its_reason(visit):
    hidden = {"points": [[3, 0], [3, 6]], "secret": True}
    table = Table(visit().load(**FIGHT | {"obstacles": [*FIGHT["obstacles"], hidden]}))
    mira = table.seat("Mira", "a")
    mira.drag((1.5, 1.5), (4.5, 4.5))
    table.carry()
    assert place(mira.scene, "a") == place(table.gm.scene, "a") == (1.5, 1.5)
    assert "something is in the way" in mira.text("notices")


@pytest.mark.parametrize("gm_is_first", [True, False])
def test_two_moves_of_one_token_at_once_end_the_same_everywhere(table, gm, mira, tom, gm_is_first):
    mira.drag((1.5, 1.5), (2.5, 1.5))
    if not gm_is_first:
        table.carry_from(mira)
    gm.send("set", "a", "y", "4.5")
    table.carry()
    end = (1.5, 4.5) if gm_is_first else (2.5, 4.5)
    assert [place(one.scene, "a") for one in (gm, mira, tom)] == [end] * 3
    assert ("changed that first" in mira.text("notices")) == gm_is_first


def test_a_drag_and_a_move_that_arrives_during_it_both_count(table, gm, mira):
    for dragger, start, end in ((gm, (4.5, 1.5), (4.5, 4.5)), (mira, (1.5, 1.5), (2.5, 2.5))):
        dragger.send("down", *start)
        dragger.send("move", *end)
    mira.send("up", 2.5, 2.5)
    table.carry()
    mira.send("down", 2.5, 2.5)
    mira.send("move", 3.5, 2.5)
    gm.send("up", 4.5, 4.5)
    table.carry()
    mira.send("up", 3.5, 2.5)
    table.carry()
    for page in (gm, mira):
        assert (place(page.scene, "a"), place(page.scene, "t")) == ((3.5, 2.5), (4.5, 4.5))


def test_the_end_of_a_turn_does_not_take_the_gm_out_of_her_form(table, gm, mira):
    gm.send("edit", "t")
    mira.press("End turn")
    table.carry()
    assert (gm.viewer.acting, gm.viewer.selection) == ("b", ("t",))


def test_a_long_press_pings_every_screen(table, gm, mira, tom):
    tv = table.seat("TV", as_screen=True)
    gm.send("screen-opened", True, by_host=True)
    aim = tom.viewer.source, tom.viewer.target
    tom.send("down", 4.5, 1.5)
    tom.send("held")
    tom.send("up", 4.5, 1.5, 0.02, True, False, True)
    table.carry()
    assert (tom.viewer.source, tom.viewer.target) == aim
    for page in (gm, mira, tom):
        assert page.drawn("guides").count(">Tom<") == 1
    assert ">Tom<" in str(tv.asked("as-screen"))
    assert ">Tom<" in str(gm.asked("to-screen"))
    gm.send(*gm.asked("later")[1])
    assert ">Tom<" not in gm.drawn("guides")


@pytest.mark.parametrize(
    ("at", "pings"),
    [
        *((known, True) for known in [(3.5, 3), (4.5, 1.5), (6, 2.5)]),
        *((unknown, False) for unknown in [(9.5, 2.5), (12, 3), (2.5, 4.5)]),
    ],
)
def test_the_gm_holds_what_players_do_not_know_of_to_edit_it_and_pings_nobody(visit, at, pings):
    ghost = token("ghost", 2.5, 4.5, secret=True)
    table = Table(visit().load(**SKIRMISH | {"tokens": [*SKIRMISH["tokens"], ghost]}))
    gm, mira = table.gm, table.seat("Mira", "a")
    before = gm.scene
    gm.send("down", *at)
    gm.send("held")
    gm.send("up", *at, 0.02, True, False, True)
    table.carry()
    assert (">GM<" in mira.drawn("guides"), gm.app.layout.is_open("edit")) == (pings, not pings)
    assert gm.scene is before


def test_a_screen_shows_the_gms_shot_and_can_be_turned(table, gm):
    tv = table.seat("TV", as_screen=True)
    gm.send("shot", "a", "t")
    table.carry()
    assert "Thorn" in tv.asked("as-screen")[0]["regions"]["headline"]
    gm.send("shot", "a", "lurker")
    gm.press("Who is at the table")
    for turns in (1, 2, 3, 0):
        gm.press("Turn")
        table.carry()
        assert tv.asked("as-screen")[0]["camera"]["turns"] == turns
    assert "lurker" not in str(tv.heard).lower()


def test_the_gms_own_screen_is_turned_too_and_stays_so(gm):
    gm.send("screen-opened", True, by_host=True)
    gm.press("What the players' screen shows", "Turn it")
    assert gm.asked("to-screen")[0]["camera"]["turns"] == 1
    kept = gm.asked("remember-screen")[0]
    gm.send("turn-screen")
    gm.send("screen-restored", *kept, by_host=True)
    assert gm.app.screen.quarter_turns == 1


@pytest.mark.parametrize("seed", range(6))
def test_whatever_everyone_does_and_however_late_all_end_on_the_gms_copy(visit, seed):
    rng, name = Random(seed), ["crypt-fight", "two-storey-inn", "night-infiltration"][seed % 3]
    table = Table(visit().load(**json.loads(dumps(example(name)))))
    gm, party = table.gm, table.gm.scene.party
    gm.app.document.forget()
    ours = [one.id for one in gm.scene.tokens if one.team == party]
    players = [table.seat("Mira", *ours[::2]), table.seat("Tom", *ours[1::2], ours[0])]
    for _ in range(90):
        who = rng.choice([gm, *players, *players])
        if who is not gm and who.viewer.is_trying and rng.random() < 0.4:
            who.send("do-the-try" if who.viewer.may_do_the_try else "try")
        elif who is not gm and rng.random() < 0.3:
            moved = who.token(rng.choice(sorted(who.viewer.own)))
            who.drag((moved.x, moved.y), (moved.x + 1, moved.y + rng.randint(-2, 2)))
        elif who is not gm:
            wander(who, rng, but=["leave-table"])
        elif rng.random() < 0.3:
            gm.send(rng.choice(["next-turn", "undo"]))
        else:
            moved = rng.choice(gm.viewer.here.tokens)
            gm.drag((moved.x, moved.y), (moved.x + rng.randint(-3, 3), moved.y + 1))
        for player in players:
            if rng.random() < 0.6:
                table.carry_from(player)
        if rng.random() < 0.6:
            table.carry_from_the_gm()
    for player in players:
        player.send("release")
        player.viewer.stop_trying()
    table.carry()
    assert all(player.wire for player in players)
    assert [as_text(player.scene) for player in players] == [table.true_copy(party)] * 2
    assert dumps(loads(dumps(gm.scene))) == dumps(gm.scene)
    assert any('"request"' in text for player in players for text in player.said)
