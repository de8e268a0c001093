"""What version 3 adds. What the page stored must open for ever: never regenerate the samples."""

import json

import pytest
from pydantic import BaseModel

import defilade
from defilade.formats import game_file, links
from defilade.rules.schema import GAME_VERSION, GameFile
from defilade.scene.fight import Condition, HitPointChange
from defilade.scene.model import VERSION, LastSeen, Nudge, Spot
from tests.formats.samples import FROZEN_3, fields_left_out, opened

ADDED_IN_3 = {("Scene", "party"), *((kind, "secret") for kind in ("Terrace", "Floor", "Storey"))}
ADDED_IN_3 |= {("Scene", "last_seen"), ("Token", "unconfirmed_from")}
ADDED_IN_3 |= {("Token", "icon"), ("Obstacle", "look"), ("Area", "pitch"), ("Scene", "games")}
ADDED_IN_3 |= {("NamedAttack", name) for name in ("angle", "width", "height", "wraps")}
ADDED_IN_3 |= {(kind.__name__, name) for kind in (LastSeen, Spot) for name in kind.model_fields}
ADDED_IN_3 |= {("Nudge", name) for name in Nudge.model_fields}
FOR_THE_FIGHT = {
    "Scene": ["open_numbers"],
    "Area": ["stays"],
    "Token": ["hp", "max_hp", "wounds", "conditions"],
    "Turns": ["moved", "odd_diagonals", "copies_share", "taken_out"],
    "LogEntry": ["told", "kind", "attacker", "real_dice", "changes", "dropped"],
    "Condition": list(Condition.model_fields),
    "HitPointChange": list(HitPointChange.model_fields),
}
ADDED_IN_3 |= {(kind, name) for kind, names in FOR_THE_FIGHT.items() for name in names}
FOR_LIGHT_AND_EDITS = {
    "Obstacle": ["stops_light", "part_of"],
    "Terrace": ["detached"],
    "Region": ["priority"],
    "Light": ["angle", "direction", "priority"],
    "Glow": ["angle", "priority"],
    "Senses": ["sight", "devils_sight", "see_invisible", "truesight"],
    "Token": ["nudged"],
}
ADDED_IN_3 |= {(kind, name) for kind, names in FOR_LIGHT_AND_EDITS.items() for name in names}

SQUARE = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
ADDITIONS = {
    "format": "defilade",
    "version": 3,
    "party": "Blue",
    "games": [
        {
            "format": "defilade-game",
            "version": 1,
            "id": "frontier",
            "name": "Frontier",
            "grades": [{"id": "brush", "label": "Brush", "share": 0.2}],
        }
    ],
    "storeys": [{"id": "s", "elevation": 10.0, "secret": True}],
    "ground": [{"id": "g", "points": SQUARE, "height": -10.0, "secret": True, "detached": True}],
    "floors": [{"id": "f", "points": SQUARE, "secret": True, "storey": "s"}],
    "obstacles": [
        {"id": "o", "kind": "large-furniture", "look": "cart", "points": SQUARE},
        {"id": "w", "kind": "shade", "points": SQUARE, "stops_light": True, "part_of": "f"},
    ],
    "regions": [{"id": "r", "kind": "darkness", "points": SQUARE, "priority": 2}],
    "lights": [{"id": "l", "x": 1.0, "y": 1.0, "angle": 60.0, "direction": 90.0, "priority": 3}],
    "areas": [
        {
            "id": "z",
            "shape": "cone",
            "x": 0.0,
            "y": 0.0,
            "length": 15.0,
            "pitch": -30.0,
            "stays": False,
        }
    ],
    "tokens": [
        {
            "id": "t",
            "x": 0.5,
            "y": 0.5,
            "size": 1.0,
            "stance": "standing",
            "icon": "ogre",
            "hp": 12,
            "max_hp": 20,
            "wounds": "hurt",
            "conditions": [{"name": "Restrained", "rounds": 2, "since_turn_of": "t"}],
            "attacks": [{"angle": 90.0, "width": 10.0, "height": 20.0, "wraps": False}],
            "unconfirmed_from": {"x": 2.5, "y": 0.5, "storey": "s"},
            "light": {"angle": 60.0, "priority": 3},
            "senses": {
                "sight": 30.0,
                "devils_sight": 60.0,
                "see_invisible": 5.0,
                "truesight": 10.0,
            },
            "nudged": {"x": 1.0, "y": 1.0, "size": 2.0, "grid": "square", "to": [0.5, 0.5]},
        }
    ],
    "open_numbers": True,
    "turns": {
        "order": [],
        "moved": 15.0,
        "odd_diagonals": True,
        "copies_share": True,
        "taken_out": ["t"],
    },
    "log": [
        {"lines": ["Dropped."], "dropped": 3},
        {
            "lines": ["Hit."],
            "told": {"Blue": ["Hit."]},
            "kind": "attack",
            "attacker": "z",
            "real_dice": True,
            "changes": [
                {
                    "token": "t",
                    "damage": 8,
                    "before": 20,
                    "after": 12,
                    "saved": False,
                    "passing_stats": {"on": 1},
                }
            ],
        },
    ],
    "last_seen": [
        {
            "team": "Blue",
            "doors": {"d": True},
            "unseen": ["g"],
            "ground": [{"id": "g", "points": SQUARE, "height": 5.0}],
            "floors": [{"id": "f2", "points": SQUARE}],
            "obstacles": [{"id": "w", "points": SQUARE}],
            "regions": [{"id": "r", "kind": "mist", "points": SQUARE}],
            "lights": [{"id": "l", "x": 1.0, "y": 1.0}],
            "follows": {"f2": "f", "w": ""},
        }
    ],
}


def frozen(name):
    return json.loads((FROZEN_3 / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "holds", "without"),
    [
        ("scene.json", "scene.json", ()),
        ("backup.json", "scene.json", ()),
        ("picture.svg", "scene.json", ("log",)),
        ("link.txt", "scene.json", ("log", "assets")),
        ("picture.png", "scene.json", ("log", "assets")),
        ("players.json", "players.json", ()),
        ("players-link.txt", "players-link.json", ()),
        ("own-game.json", "own-game.json", ()),
        ("backup.json", "own-game.json", ()),
    ],
)
def test_a_frozen_sample_opens_whole(name, holds, without):
    expected = {key: value for key, value in frozen(holds).items() if key not in without}
    scene, notes = opened((FROZEN_3 / name).read_bytes(), pick=expected["name"])
    assert (json.loads(defilade.dumps(scene)), notes) == (expected | {"version": VERSION}, "")


def test_the_frozen_game_opens_whole():
    game = frozen("game.json")
    assert game_file.checked_game(game) == game | {"version": GAME_VERSION}


def test_only_the_frozen_players_link_opens_as_a_players_page():
    texts = ((FROZEN_3 / name).read_text() for name in ("link.txt", "players-link.txt"))
    assert [links.is_for_players(text) for text in texts] == [False, True]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("link.txt", ("guardian", "three-quarters", "clearly-visible", 10)),
        ("players-link.txt", ("guardian", "three-quarters", "clearly-visible", 10)),
        ("own-game.json", ("frontier", "brush", "lightly-obscured", 7)),
    ],
)
def test_a_frozen_sample_keeps_its_verdict(name, answer):
    verdict = defilade.judge(defilade.load(FROZEN_3 / name), defilade.Query("a", "b"))
    assert (verdict.rules, verdict.cover, verdict.visibility, verdict.attack.needed) == answer


def test_the_frozen_scenes_use_every_field():
    """A new field needs a new version, with samples of its own."""
    assert fields_left_out(*map(frozen, ("scene.json", "players.json", "own-game.json"))) == set()


def test_the_frozen_games_use_every_field():
    """As above, with the game file's own version."""

    def used(value):
        if isinstance(value, BaseModel):
            yield from ((type(value).__name__, name) for name in value.model_fields_set)
            value = dict(value)
        if isinstance(value, dict | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                yield from used(item)

    schema = GameFile.model_json_schema()
    parts = schema["$defs"] | {"GameFile": schema}
    every = {(kind, name) for kind, part in parts.items() for name in part["properties"]}
    games = map(game_file.checked_game, frozen("backup.json")["games"])
    assert every - set(used(tuple(map(GameFile.model_validate, games)))) == set()


def test_the_sample_uses_every_new_field():
    assert fields_left_out(ADDITIONS).isdisjoint(ADDED_IN_3)


def test_the_new_fields_outlast_a_file_and_a_link():
    scene = defilade.loads(ADDITIONS)
    file, link = defilade.dumps(scene), links.FRAGMENT + links.pack(scene)
    for text, keys in (file, ADDITIONS.keys()), (link, ADDITIONS.keys() - {"log"}):
        saved = json.loads(defilade.dumps(opened(text)[0]))
        assert {key: saved[key] for key in keys} == {key: ADDITIONS[key] for key in keys}


def test_an_older_file_keeps_what_it_had_under_the_new_names():
    old = {
        "format": "defilade",
        "version": 2,
        "tokens": [{"id": "t", "x": 0.5, "y": 0.5, "icon": {"file": "orc.png"}}],
        "obstacles": [{"id": "o", "points": SQUARE, "look": "mossy"}],
    }
    scene = defilade.loads(old)
    (token,), (obstacle,) = scene.tokens, scene.obstacles
    assert (token.icon, token.model_extra) == (None, {"old_icon": {"file": "orc.png"}})
    assert (obstacle.look, obstacle.model_extra) == (None, {"old_look": "mossy"})


@pytest.mark.parametrize(
    ("kind", "key"), [(kind, key) for kind, keys in FOR_LIGHT_AND_EDITS.items() for key in keys]
)
def test_an_older_file_keeps_its_own_keys_for_light_and_belonging(kind, key):
    own, place = {key: "mine"}, {"id": "x", "x": 0.5, "y": 0.5}
    name, thing = {
        "Obstacle": ("obstacles", {"points": SQUARE, **own}),
        "Terrace": ("ground", {"points": SQUARE, "height": 5, **own}),
        "Region": ("regions", {"kind": "mist", "points": SQUARE, **own}),
        "Light": ("lights", {**place, **own}),
        "Glow": ("tokens", {**place, "light": own}),
        "Senses": ("tokens", {**place, "senses": own}),
        "Token": ("tokens", {**place, **own}),
    }[kind]
    saved = defilade.dumps(defilade.loads({"format": "defilade", "version": 2, name: [thing]}))
    assert f'"old_{key}"' in saved
    assert f'"{key}"' not in saved


def test_an_older_file_keeps_its_own_keys_on_an_attack():
    token = {"id": "t", "x": 0.5, "y": 0.5, "attacks": [{"width": "broad"}]}
    (attack,) = (
        defilade.loads({"format": "defilade", "version": 2, "tokens": [token]}).tokens[0].attacks
    )
    assert (attack.width, attack.model_extra) == (None, {"old_width": "broad"})


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("key", FOR_THE_FIGHT["Token"])
def test_an_older_token_keeps_its_own_hit_points_and_conditions(version, key):
    token = {"id": "t", "x": 0.5, "y": 0.5, key: "7 of 2d8"}
    (kept,) = defilade.loads({"format": "defilade", "version": version, "tokens": [token]}).tokens
    assert (kept.hp, kept.conditions, kept.model_extra) == (None, (), {f"old_{key}": "7 of 2d8"})


@pytest.mark.parametrize("version", [1, 2])
def test_guardians_health_becomes_the_tokens_own(version):
    stats = {"guardian": {"armor": 14, "health": "31", "incapacitated": True}}
    token = {"id": "t", "x": 0.5, "y": 0.5, "stats": stats}
    (kept,) = defilade.loads({"format": "defilade", "version": version, "tokens": [token]}).tokens
    assert (kept.hp, kept.conditions[0].name) == (31, "incapacitated")
    assert kept.stats == {"guardian": {"armor": 14}}
