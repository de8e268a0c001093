"""What a device sends that it should not: forbidden, malformed, oversized, twice, late."""

import json
from copy import deepcopy
from random import Random

import pytest

from defilade import dumps, loads
from defilade.fight.actions import actions_of
from defilade.page.commands.dispatch import tables
from defilade.page.live.patches import CopyWriter
from defilade.rules.catalog import Games
from tests.page.live.table import FIGHT, Table, as_text
from tests.page.test_players import the_gms
from tests.players.twins import HUSH, plain_scene, with_secrets


def change(key, **fields):
    return "edit", {"changed": {key: fields}}, "walk"


def area(**fields):
    new = {"id": "abcdef", "x": 2, "y": 2, "length": 10, "source": "a", **fields}
    return "edit", {"added": [new]}, "walk"


def perform(action, actor, target=None, **choices):
    return "perform", action, actor, target, {}, choices, None


FORBIDDEN = {
    "a foe's move": change("t", x=[4.5, 3.5]),
    "an ally's move": change("b", x=[1.5, 2.5]),
    "an ally's hit points": change("b", hp=[20, 1]),
    "someone unseen": change("lurker", x=[9.5, 8.5]),
    "through a wall": change("a", x=[1.5, 9.5]),
    "a leap": ("edit", {"changed": {"a": {"x": [1.5, 9.5]}}}, "place"),
    "its numbers": change("a", stats=[{"dnd5e": {"attack": 30}}, {"dnd5e": {"armor": 99}}]),
    "its senses": change("a", senses=[None, {"truesight": 999}]),
    "its team": change("a", team=["Blue", "Red"]),
    "its id": change("a", id=["a", "lurker"]),
    "a key of its own": change("a", mine=[None, 1]),
    "an unknown storey": change("a", storey=[None, "attic"]),
    "a bad choice": change("a", attacks=[None, [{"choices": {"dnd5e": {"damage": []}}}]]),
    "removing a token": ("edit", {"removed": ["t"]}, "walk"),
    "removing its own": ("edit", {"removed": ["a"]}, "walk"),
    "an ally's area": area(source="b"),
    "nobody's area": area(source=None),
    "a secret area": area(secret=True),
    "an area with a secret's id": area(id="lurker"),
    "an area with any other id": area(id="lich-king"),
    "an endless area": area(length=100_000),
    "an area with a key of its own": area(mine="x"),
    "an ally's attack": perform("roll", "b", "t"),
    "a foe's wound": perform("damage", "t", amount=5),
    "an attack on someone unseen": perform("hit", "a", "lurker"),
    "an attack by nobody": perform("roll", "nobody", "t"),
    "its own dice": (*perform("roll", "a", "t"), 12345),
    "an unknown action": perform("win", "a"),
    "the GM's step back": ("undo",),
}


@pytest.mark.parametrize("request_", FORBIDDEN.values(), ids=FORBIDDEN)
def test_a_forbidden_request_is_refused_and_changes_nothing(table, gm, mira, request_):
    before = gm.scene
    assert table.forge(mira, *request_) not in (None, "no answer")
    assert gm.scene is before
    assert "Lurker" not in str(mira.heard)


def test_the_same_requests_are_granted_when_they_are_allowed(table, gm, mira):
    for request in (change("a", x=[1.5, 2.5]), area(), perform("roll", "a", "t"), ("end-turn",)):
        before = gm.scene
        assert table.forge(mira, *request) is None
        assert gm.scene is not before


def test_a_door_is_within_reach_only_of_the_players_own_token(table, gm, mira):
    gm.drag((1.5, 3.5), (5.5, 2.5))
    table.carry()
    door = next(one.id for one in mira.scene.obstacles if one.kind == "door")
    assert "out of reach" in table.forge(mira, *change(door, open=[None, True]))


def test_none_of_the_pages_own_commands_can_be_asked_for(table, gm, mira):
    before = gm.scene
    for name in sorted({name for commands in tables() for name in commands} - {"undo", "edit"}):
        assert "no command called" in table.forge(mira, name)
    assert gm.scene is before


@pytest.mark.parametrize("game", Games().values(), ids=Games())
def test_no_action_that_is_the_gms_can_be_asked_for(visit, game):
    table = Table(visit().load(**FIGHT | {"rules": {"id": game.id}}))
    mira, before = table.seat("Mira", "a"), table.gm.scene
    for action in actions_of(game).values():
        actor = "a" if action.gm_only else "t"
        assert table.forge(mira, *perform(action.id, actor, "b")) == "Only the GM can do that."
    assert table.gm.scene is before


def test_a_device_that_speaks_before_it_says_who_it_is_is_hung_up_on(table, gm):
    gm.send("from-device", b'{"type": "ping", "x": 1, "y": 1}', 77)
    assert gm.asked("hang-up") == [77]


def test_a_screen_can_ask_for_nothing(table, gm):
    tv = table.seat("TV", "a", as_screen=True)
    assert table.forge(tv, "end-turn") == "no answer"
    assert gm.viewer.acting == "a"


def test_a_request_that_comes_twice_acts_once(table, gm, mira):
    mira.tap(4.5, 1.5)
    mira.send("act", "roll")
    table.carry()
    after = gm.scene
    gm.send("from-device", mira.said[-1].encode(), mira.wire)
    assert gm.scene is after
    assert len(gm.scene.log) == 1


@pytest.mark.parametrize(
    "request_", [change("a", x=[1.5, 2.5]), area(), perform("roll", "a", "t"), ("end-turn",)]
)
def test_a_request_that_is_late_or_out_of_turn_does_nothing(table, gm, mira, request_):
    for _ in range(3):
        gm.send("next-turn")
        table.carry()
        before = gm.scene
        assert "moved on" in table.forge(mira, *request_, turn="1 a")
        if gm.viewer.acting != "a":
            assert "not your turn" in table.forge(mira, *request_)
        assert gm.scene is before
    assert "another scene" in table.forge(mira, *request_, scene=99)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b'["load", "{}"]',
        b"[" * 9000,
        b'{"type": "update", "whole": {}}',
        b'{"type": "request", "number": 1, "scene": 0, "command": []}',
        b'{"type": "request", "number": 1, "scene": 0, "command": ["undo", ""], "by_host": true}',
        b'{"type": "ping", "x": NaN, "y": 1}',
        b'{"type": "hello", "key": "another-key-of-22-letters", "name": "Tom"}',
        json.dumps(
            {"type": "request", "number": 1, "scene": 0, "command": ["x" * 16_000]}
        ).encode(),
    ],
    ids=lambda data: repr(data[:40]),
)
def test_a_malformed_or_oversized_message_ends_the_connection(table, gm, mira, tom, data):
    before = gm.scene
    gm.send("from-device", data, mira.wire)
    table.carry()
    assert (mira.wire, gm.scene) == (None, before)
    assert "Something went wrong" not in gm.text()
    assert tom.wire


ODD = [
    None,
    True,
    0,
    -1,
    1e300,
    10**30,
    2.5,
    "",
    "t0",
    "t2",
    "o2",
    "x" * 600,
    [],
    [[]],
    {},
    {"": 1},
]


def mangled(value, rng):
    """With one of its parts swapped for something odd."""
    value = deepcopy(value)
    holder, key = value, rng.randrange(1, len(value))
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = deepcopy(rng.choice(ODD))
    return value


@pytest.mark.parametrize("seed", range(10))
def test_no_mangled_request_breaks_the_scene_or_brings_back_a_secret(visit, seed):
    scene, rng = with_secrets(plain_scene(seed), seed, "Blue"), Random(seed)
    scene |= {"party": "Blue", "turns": scene["turns"] | {"round": 2, "current": "t1"}}
    table = Table(visit().load(**scene))
    gm, mira = table.gm, table.seat("Mira", "t0", "t1")
    before, wire = the_gms(gm.scene), mira.wire
    attack = {"name": "Sling", "range": 5, "choices": {scene["rules"]["id"]: {"damage": "1d4"}}}
    condition = {"name": "x", "rounds": 2, "since_turn_of": "t1"}
    sound = [
        change("t1", attacks=[None, [attack]], facing=[None, 9], conditions=[None, [condition]]),
        change("ours", x=[4, 5], length=[10, 15], shape=[None, "cone"], source=["t0", "t1"]),
        area(source="t1", shape="line", width=5, choices={}),
        ("perform", "hit", "t1", "t2", {"kind": "ranged", "range": 60}, {"damage": "3"}, "Bow"),
        ("perform", "roll", "ours", None, {"kind": "area"}, {"result": "3"}, None),
        perform("damage", "t0", amount=1),
    ]
    for number in range(1, 120):
        name, *arguments = mangled(list(rng.choice(sound)), rng)
        request = {"type": "request", "number": number, "scene": mira.app.device.scene}
        request["command"] = [name, "2 t1", *arguments]
        gm.send("from-device", json.dumps(request).encode(), wire)
    table.carry()
    assert HUSH not in str(mira.heard)
    assert the_gms(gm.scene) == before
    assert dumps(loads(dumps(gm.scene))) == dumps(gm.scene)
    assert as_text(mira.scene) == table.true_copy()


@pytest.mark.parametrize(
    "patch",
    [
        {"tokens": ["not JSON"]},
        {"tokens": ["[]"]},
        {"tokens": ['{"id": "a", "x": "left", "y": 1}']},
        {"tokens": [[0, 1], [0, 1]]},
        {"tokens": [[0, 99]]},
        {"order": ['{"token": "nobody"}']},
        {"head": ['{"format": "defilade", "version": 3}']},
        {"head": ['{"format": "defilade", "version": 3, "audience": "B", "rules": {"id": "x"}}']},
        {"games": ['{"format": "defilade-game"}']},
        {"flipped": ['{"top": 0, "rows": "=3,1"}']},
    ],
    ids=str,
)
def test_a_device_checks_a_copy_like_a_file_and_asks_for_a_sound_one(table, gm, mira, patch):
    before = mira.scene
    mira.send("from-gm", json.dumps({"type": "update", "patch": patch}).encode())
    assert mira.scene is before
    assert "cannot be read" in mira.text("notices")
    gm.drag((4.5, 1.5), (4.5, 4.5))
    table.carry()
    assert as_text(mira.scene) == table.true_copy()
    assert mira.app.device.is_playing


def test_words_from_the_gms_page_stay_words(table, gm, mira):
    markup = "<img src=x>"
    copy = loads(dumps(mira.scene).replace("Ash", markup))
    seat = {"name": markup, "scene": 7, "tokens": ["a"]}
    answers = [{"number": 1, "lines": [markup]}, {"number": 2, "error": markup}]
    update = {"type": "update", "seat": seat, "whole": CopyWriter().write(copy), "answers": answers}
    for message in (update, {"type": "ping", "x": 1, "y": 1, "name": markup}):
        mira.send("from-gm", json.dumps(message).encode())
    page = "".join(mira.regions.values()) + mira.drawn()
    assert (markup in page, page.count("&lt;img") >= 4) == (False, True)
