"""Getting in to a live table, coming back to it, and being shut out."""

import json
from pathlib import Path

import pytest

from defilade import dumps
from defilade.page.checkpoints import restore
from tests.page.driver import MemoryStore, Page, token
from tests.page.live.table import FIGHT, INVITATION, SKIRMISH, Device, Table, as_text


def test_a_device_gets_nothing_until_it_is_admitted(table, gm):
    mira = table.knock("Mira")
    gm.drag((1.5, 1.5), (2.5, 2.5))
    assert table.forge(mira, "end-turn", turn="1 a") == "no answer"
    gm.send("from-device", b'{"type": "ping", "x": 1, "y": 1}', mira.wire)
    assert mira.heard == ['{"type":"waiting"}']
    assert (gm.viewer.acting, gm.app.pings.shown) == ("a", {})
    assert "Waiting for the GM to admit you" in mira.text("dialog")
    assert "Mira wants to join" in gm.text("notices")
    gm.press("Admit")
    table.carry()
    assert as_text(mira.scene) == table.true_copy()
    assert "You have no token yet" in mira.text("top")
    assert "Hold a finger" in mira.text("notices")
    gm.press("Birch")
    table.carry()
    assert "You play Birch" in mira.text("top")


def test_nobody_can_take_the_gms_name_or_anothers_or_write_markup(table, gm, mira):
    names = ["mira", " GM ", "G\u200bM\u202e", "<img src=x onerror=f()>" + "x" * 99]
    for name in names:
        table.seat(name, "a").send("down", 3, 3)
        table.devices[-1].send("held")
    table.carry()
    gm.press("Who is at the table")
    assert [seat.name for seat in gm.app.table.seats][1:4] == ["mira (2)", "GM (2)", "GM (3)"]
    assert "&lt;img src=x" in gm.regions["dialog"]
    assert "&lt;img src=x" in mira.drawn()
    assert "<img src=x" not in gm.regions["dialog"] + gm.drawn() + mira.drawn()
    gm.send("from-device", b'{"type": "ping", "x": 1, "y": 1, "name": "GM (2)"}', mira.wire)
    assert list(gm.app.pings.shown.values())[-1].name == "Mira"


def test_a_player_comes_back_as_the_same_player_and_answers_meanwhile(table, gm, mira):
    table.cut(mira)
    assert "map as it last was" in mira.text("notices")
    mira.drag((1.5, 1.5), (2.5, 2.5))
    mira.tap(4.5, 1.5)
    assert "No cover" in mira.text("headline")
    mira.press("Go back")
    assert "GM's page" in mira.send("act", "roll")["error"]
    gm.drag((4.5, 1.5), (4.5, 4.5))
    table.connect(mira)
    assert as_text(mira.scene) == table.true_copy()
    assert (mira.viewer.target, mira.text("notices").count("last was")) == ("t", 0)
    assert "Your turn" in mira.text("top")
    assert not gm.app.table.waiting


def test_a_reloaded_device_answers_from_the_copy_that_it_kept(table, gm, mira):
    mira.drag((1.5, 1.5), (5.5, 2.5))
    table.carry()
    mira.send(*mira.asked("later")[1])
    again = Device(gm.loop, mira.key)
    again.send("from-gm", mira.asked("keep-copy")[0].encode())
    assert as_text(again.scene) == table.true_copy()
    assert "Not connected You play Ash" in again.text("top")
    assert not again.regions["dialog"]


def test_the_table_outlasts_the_gms_reload_and_her_worker(table, gm, mira, visit):
    saved = gm.asked("remember-table")[0]
    table.gm = visit(last=gm.app.document.home.id)
    table.gm.send("table-opened", saved, INVITATION, by_host=True)
    mira.send("reached", "calling", by_host=True)
    table.connect(mira)
    mira.drag((1.5, 1.5), (2.5, 2.5))
    table.carry()
    assert table.gm.token("a").x == 2.5

    checkpoint, table.gm = table.gm.checkpoint, Page(gm.loop, MemoryStore())
    restore(table.gm.app, checkpoint, [])
    table.gm.send("view", 0, 0, 9, 9, 0.02)
    table.carry()
    mira.drag((2.5, 2.5), (3.5, 2.5))
    table.carry()
    assert table.gm.token("a").x == 3.5
    assert as_text(mira.scene) == table.true_copy()


def test_a_table_that_was_stored_with_version_3_goes_on(visit):
    gm = visit().load(**FIGHT)
    stored = (Path(__file__).parents[2] / "data/v3/table.json").read_text("utf-8")
    gm.send("table-opened", stored, INVITATION, by_host=True)
    seats = [(one.name, one.key[-2:], one.tokens, one.quarter_turns) for one in gm.app.table.seats]
    assert seats == [("Mira", "00", {"a": "Ash"}, 0), ("TV", "01", {}, 1)]
    assert all(one.is_admitted and one.wire is None for one in gm.app.table.seats)


def test_a_second_tab_takes_the_seat_and_the_first_stops(table, gm, mira):
    table.devices.append(second := Device(gm.loop, mira.key))
    table.connect(second)
    assert "another tab" in mira.text("dialog")
    assert mira.asked("stop-calling") == [False]
    assert "Your turn" in second.text("top")


def test_a_removed_player_loses_the_copy_and_must_knock_again(table, gm, mira):
    gm.press("Who is at the table", "Remove Mira")
    table.carry()
    assert "removed you" in mira.text("dialog")
    assert (mira.scene.tokens, mira.asked("stop-calling")) == ((), [True])
    mira.heard.clear()
    table.connect(mira)
    assert mira.heard == ['{"type":"waiting"}']


def test_a_new_invitation_goes_only_to_those_who_are_admitted(table, gm, mira):
    stranger = table.knock("Stranger")
    gm.press("Who is at the table", "Change the invitation")
    gm.send("table-opened", "", "table=new.gm", by_host=True)
    table.carry()
    assert mira.asked("new-invitation") == ["table=new.gm"]
    assert "new" not in str(stranger.heard)
    assert stranger.wire is None


def test_a_player_who_leaves_gives_up_the_seat_and_an_ended_table_says_so(table, gm, mira, tom):
    mira.press("Menu", "Live table", "Leave the table")
    table.carry()
    assert [seat.name for seat in gm.app.table.seats] == ["Tom"]
    gm.press("Who is at the table", "End the table", "End it")
    table.carry()
    assert "ended the table" in tom.text("dialog")
    assert tom.scene.tokens
    assert "Start the table" in gm.text("dialog")


def test_only_so_many_may_wait_and_only_of_this_version(table, gm):
    def knock(wire, **more):
        hello = {"type": "hello", "key": f"{wire:022}", "name": "x", **more}
        gm.send("from-device", json.dumps(hello).encode(), wire)

    knock(99, protocol=2)
    assert "version" in gm.asked("hang-up")[1]
    for wire in range(100, 120):
        knock(wire)
    assert "full" in gm.asked("hang-up")[1]
    assert len(gm.app.table.seats) == 8


def test_players_follow_to_another_scene_only_when_the_gm_brings_them(table, gm, mira):
    mira.drag((1.5, 1.5), (2.5, 2.5))
    gm.send("example", "bunker")
    cave = [token("z", 2.5, 2.5, name="Ash", team="Us"), token("y", 4.5, 2.5, team="Trolls")]
    gm.load(name="Next week", party="Us", tokens=cave)
    table.carry()
    assert "Next week" not in str(mira.heard)
    assert "another scene" in mira.text("notices")
    assert "getting a scene ready" in mira.text("notices")
    gm.press("Bring them here")
    table.carry()
    assert as_text(mira.scene) == table.true_copy("Us")
    assert mira.viewer.own == {"z"}


def test_nothing_is_sent_until_the_party_is_named_and_another_team_gets_its_own(visit):
    table = Table(visit().load(**SKIRMISH | {"party": None}))
    gm, mira, tom = table.gm, table.seat("Mira"), table.seat("Tom")
    assert "Ash" not in str(mira.heard)
    assert "getting a scene ready" in mira.text("dialog")
    gm.press("Choose", "Blue")
    gm.enter("Team of Tom", "Red")
    table.carry()
    assert as_text(mira.scene) == table.true_copy("Blue")
    assert as_text(tom.scene) == table.true_copy("Red")


def test_a_players_page_stores_nothing_and_opens_nothing_else(table, mira):
    mira.drag((1.5, 1.5), (2.5, 2.5))
    table.carry()
    assert "live table" in mira.send("load", json.dumps({"format": "defilade", **FIGHT}))["error"]
    for command in (["own-copy"], ["leave"], ["gm-view"], ["new"], ["dialog", "live"]):
        mira.send(*command)
    assert as_text(mira.scene) == table.true_copy()
    assert mira.store.texts == {}
    assert "Ash" in dumps(mira.scene)


@pytest.mark.parametrize(
    ("typed", "called", "named"),
    [
        ({}, ["", ""], "five public Nostr relays and Google's and Cloudflare's STUN servers"),
        ({"Nostr relay": " Relay.example/x "}, ["wss://Relay.example/x", ""], "Relay.example, w"),
        ({"Nostr relay": "Https://r.example"}, ["wss://r.example", ""], "the relay r.example, w"),
        (
            {"TURN server": "t.example:3478", "TURN user": "u", "TURN password": "p"},
            ["", "turn:t.example:3478"],
            "five public Nostr relays and the server t.example:3478, which",
        ),
    ],
)
def test_the_page_says_whom_it_will_call_before_it_calls(duel, typed, called, named):
    duel.press("Menu", "Live table")
    for label, value in typed.items():
        duel.enter(label, value)
    assert named in duel.text("dialog")
    assert all(effect[0] != "start-table" for effect in duel.effects)
    duel.press("Start the table")
    assert [duel.asked("start-table")[0][name] for name in ("relay", "turn")] == called


@pytest.mark.parametrize(
    ("label", "value"), [("Nostr relay", "not a host"), ("TURN server", "turn:t.example")]
)
def test_a_server_that_cannot_work_starts_nothing_and_no_public_one_stands_in(duel, label, value):
    duel.press("Menu", "Live table")
    duel.enter(label, value)
    assert duel.send("start-table")["error"]
    assert all(effect[0] != "start-table" for effect in duel.effects)


@pytest.mark.parametrize(
    "pasted",
    [
        "https://maps.example/#table=ab.c-d&relay=ws%3A%2F%2Fr",
        "  Join us: <https://maps.example/#table=ab.c-d&relay=ws%3A%2F%2Fr>\r\n",
        "table=ab.c-\r\n d&relay=ws%3A%2F%2Fr. See you",
    ],
)
def test_a_code_is_found_in_whatever_is_pasted(duel, pasted):
    duel.press("Menu", "Live table")
    duel.enter("The GM's code", pasted)
    assert duel.asked("go-to-table") == ["table=ab.c-d&relay=ws%3A%2F%2Fr"]
    assert "no code" in duel.enter("The GM's code", "hello")["error"]
    assert "player's reply" in duel.enter("The GM's code", "reply=abc")["error"]


def test_an_embed_has_no_way_to_a_table(visit):
    embed = visit(embedded=True)
    for command in (["dialog", "live"], ["dialog", "join"], ["start-table"], ["pair"], ["scan"]):
        assert embed.send(*command)["error"]
