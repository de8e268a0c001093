"""The players' view: it shows no secret, and changes only what is theirs."""

import json
import random
import re
from itertools import product
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from defilade import dumps, loads
from defilade.editor.rights import Right
from defilade.editor.viewer import Viewer
from defilade.fight.actions import actions_of
from defilade.formats import links
from defilade.page.commands.dispatch import tables
from defilade.remembered import Remembered, Same
from defilade.rules.catalog import Games
from defilade.scene import edits
from defilade.scene.model import Area, Obstacle, Token
from tests.page.driver import DUEL, MemoryStore, Page, Parsed, token, wall
from tests.page.sheet_pages import all_text, every_page
from tests.page.test_any_order import wander
from tests.players.twins import HUSH, plain_scene, with_secrets
from tests.rules.scenes import box

COMMANDS = {name: handler for table in tables() for name, handler in table.items()}
OWN = (
    "x",
    "y",
    "storey",
    "stance",
    "lean",
    "ducked",
    "fallen",
    "facing",
    "stats",
    "attacks",
    "in_hand",
    "hp",
    "max_hp",
    "conditions",
)
_LAST = Remembered()


def as_blue(ui, scene):
    """In a fight it is the turn of Blue's last before a foe, so Blue may end just one."""
    if "current" in scene["turns"]:
        scene = scene | {"turns": scene["turns"] | {"current": "t1"}}
    ui.send("load", json.dumps(scene))
    ui.send("view", 0, 0, 5, 3, 0.02)
    assert "error" not in ui.send("view-as", "Blue")
    ui.effects.clear()
    return ui


def seen(ui):
    """All that reaches the screen under any tab, the clipboard or a file."""
    handed = [effect for effect in ui.effects if effect[0] not in ("remember", "hand-over")]
    return unpacked(json.dumps([ui.regions, every_page(ui), ui.layers, handed], sort_keys=True))


def unpacked(text):
    """With the scenes in links and pictures, which hide any word and spell others by chance."""
    # A pattern that starts with plain text is much faster to search for.
    packed = r"2\.(?:(?<=#map=2\.)|(?<=>2\.))\d+\.[\w-]{20,}"
    return re.sub(packed, lambda found: links.unpack(found[0]).decode(), text)


def the_gms(scene):
    """All of a scene that Blue may not change. A scene is frozen, and many steps keep it."""
    return _LAST("the GM's", Same(scene), _the_gms, scene)


def _the_gms(scene):
    ours = {t.id for t in scene.tokens if t.team == "Blue" and not t.secret}

    def fixed(thing):
        if isinstance(thing, Token) and thing.id in ours:
            return thing.model_dump(exclude=set(OWN)), thing.stats.get("gm_notes")
        if isinstance(thing, Token):
            # Blue's attacks take hit points off, and the log says how many.
            first = next((c for e in scene.log for c in e.changes if c.token == thing.id), None)
            return thing.model_dump(exclude={"max_hp"}) | ({"hp": first.before} if first else {})
        if isinstance(thing, Obstacle) and thing.kind == "door" and not thing.secret:
            return thing.model_dump(exclude={"open"})
        return thing

    def is_ours(thing):
        return isinstance(thing, Area) and thing.source in ours and not thing.secret

    things = [fixed(thing) for thing in edits.things(scene) if not is_ours(thing)]
    overrides = [pair for pair in scene.pairs if pair.overrides]
    lists = {
        "tokens",
        "areas",
        "obstacles",
        "regions",
        "lights",
        "pairs",
        "focus",
        "log",
        "explored",
        "last_seen",
        "turns",
    }
    order = [turn.token for turn in scene.turns.order]
    may_be_acting = None, *order[order.index("t1") :][:2]
    turns = (
        scene.turns.model_dump(exclude={"current", "moved", "odd_diagonals"}),
        scene.turns.current in may_be_acting,
    )
    log = [entry for entry in scene.log if entry.team != "Blue" and "Blue" not in entry.told]
    return things, overrides, log, turns, scene.model_dump(exclude=lists)


def arguments_for(handler, rng, words):
    run = getattr(handler.run, "__wrapped__", handler.run)

    def one(kind):
        if get_origin(kind) is Literal:
            return rng.choice(get_args(kind))
        if get_origin(kind) is list:
            return [one(get_args(kind)[0]) for _ in range(rng.choice([1, 4]))]
        if get_args(kind):
            return one(rng.choice(get_args(kind)))
        values = {bool: [True, False], int: [0, 1, -1], float: [0.5, 3.0, 7.5], type(None): [None]}
        return rng.choice(values.get(kind, words))

    return [one(kind) for name, kind in list(run.__annotations__.items())[1:] if name != "return"]


@pytest.mark.parametrize("seed", range(14))
def test_views_of_scenes_that_differ_only_in_secrets_stay_the_same_whatever_is_done(visit, seed):
    plain, loop = plain_scene(seed), visit().loop
    twins = plain, with_secrets(plain, seed, "Blue")
    pages = [as_blue(Page(loop, MemoryStore()), twin) for twin in twins]
    before = the_gms(pages[1].scene)
    for step in range(60):
        for ui in pages:
            random.seed(step)
            wander(ui, Random(seed * 1000 + step), but=["gm-view"])
        assert seen(pages[0]) == seen(pages[1])
        assert the_gms(pages[1].scene) == before


@pytest.mark.parametrize("seed", range(7))
def test_no_command_shows_a_player_a_secret_or_changes_what_is_the_gms(ui, seed):
    rng = Random(seed)
    ui.send("example", "bunker")
    as_blue(ui, with_secrets(plain_scene(seed), seed, "Blue"))
    before, home = the_gms(ui.scene), ui.app.document.home
    ids = [thing.id for thing in edits.things(ui.viewer.scene)]
    words = [*ids, *Token.model_fields, "open", "wall", "erase", "burst", "Red", "gm", "team:Red"]
    words += ["", "3", "dnd5e", "half", "bunker", home.id, dumps(ui.viewer.scene), "Ctrl+z"]
    commands = [name for name in COMMANDS if name != "gm-view"] * 4
    for name in rng.sample(commands, len(commands)):
        reply = ui.send(name, *arguments_for(COMMANDS[name], rng, words), by_host=False)
        assert HUSH not in seen(ui) + unpacked(json.dumps(reply)), name
        assert (the_gms(ui.scene), ui.viewer.team) == (before, "Blue"), name
        assert ui.app.document.home is home
        ui.effects.clear()
    assert dumps(loads(dumps(ui.scene))) == dumps(ui.scene)


def test_no_field_of_anything_can_be_set_by_a_player_unless_it_is_theirs(ui):
    as_blue(ui, with_secrets(plain_scene(0), 0, "Blue"))
    before, session = the_gms(ui.scene), ui.session

    async def set_everything():
        for thing in (*edits.things(ui.scene), *edits.things(ui.viewer.scene)):
            for name, value in product([*type(thing).model_fields, "x1"], [True, "2", "t2", ""]):
                session.send(["set", thing.id, name, value])

    ui.loop.run_until_complete(set_everything())
    assert the_gms(ui.scene) == before
    assert ui.token("t0").lean is False
    assert ui.token("t0").x != plain_scene(0)["tokens"][0]["x"]


@pytest.mark.parametrize("rules_id", list(Games()))
def test_no_action_shows_a_player_a_secret_or_changes_what_is_the_gms(ui, rules_id):
    seed = list(Games()).index(rules_id)
    scene = with_secrets(plain_scene(seed) | {"ambient": "bright"}, seed, "Blue")
    as_blue(ui, scene)
    before, actors, done = the_gms(ui.scene), list(ui.viewer.context.figures), set()
    places = [(t.x, t.y) for t in ui.scene.tokens if t.secret or t.id == "o2"]
    for action, source, target in product(actions_of(Games()[rules_id]), [*actors, "ours"], actors):
        ui.send("shot", source, target)
        refused = "error" in ui.send("act", action)
        if ui.app.hand.tool.name == "spot":
            ui.tap(*places[len(done) % len(places)])
        done.add((action, source, target, refused))
        assert HUSH not in seen(ui)
        assert the_gms(ui.scene) == before
        assert refused or source == "ours" or ui.token(source).team == "Blue"
    assert any(action == "roll" and not refused for action, _, _, refused in done)


@pytest.mark.parametrize(
    "command",
    [
        ["nonsense"],
        ["tab", "secrets"],
        ["down", "left", 2],
        ["down", float("nan"), 2],
        ["zoom"],
        ["undo", 1],
        ["tool", "laser"],
        ["act", "fly"],
        ["aim", "target", "nobody"],
        ["set", "a", "id", "b"],
        ["set", "a", "stats", {"guardian": {"armor": "x"}}],
    ],
    ids=str,
)
def test_a_command_with_wrong_arguments_is_refused_with_a_reason(duel, command):
    before = duel.scene
    assert duel.send(*command)["error"]
    assert duel.scene is before


def test_every_command_has_a_name_of_its_own_and_a_type_for_each_argument():
    for name, handler in COMMANDS.items():
        run = getattr(handler.run, "__wrapped__", handler.run)
        parameters = run.__code__.co_varnames[: run.__code__.co_argcount]
        assert set(parameters) <= set(run.__annotations__), name
    assert len(COMMANDS) == sum(map(len, tables()))


def test_a_players_hide_tells_nothing_of_the_guards_and_still_counts(ui):
    guards = [
        token("guard", 6.5, 0.5, name="Guard", team="Red", stats={"guardian": {"passive": 17}}),
        token("far", 0.5, 9.5, name="Far", team="Red", invisible=True),
    ]
    ui.load(ambient="dim", tokens=[DUEL["tokens"][0], *guards], focus={"source": "a"})
    ui.press("Attack")
    ui.send("choice", "result", "2")
    ui.press("Hide")
    assert "passive Perception of 17" in ui.text("why")
    assert edits.find_pair(ui.scene, "far", "a").detected
    ui.send("view-as", "Blue")
    ui.send("choice", "result", "15")
    ui.press("Hide")
    assert "Only the GM knows whether Guard has noticed" in ui.text("why")
    ui.send("shot", "guard", "a")
    assert not any(words in all_text(ui) for words in ("17", "Far", "passive"))
    noticed = {pair.source for pair in ui.scene.pairs if pair.detected}
    assert noticed == {"guard"}


@pytest.mark.parametrize(("x", "felt"), [(3.5, "someone"), (4.5, "nothing"), (9.5, "nothing")])
def test_a_wild_swing_tells_a_team_only_whether_it_hit(ui, x, felt):
    hiding = {"team": "Red", "invisible": True, "stats": {"tide": {"hidden": True}}}
    tokens = [DUEL["tokens"][0], token("near", 3.5, 0.5, **hiding), token("in", 9.5, 0.5, **hiding)]
    ui.load(rules={"id": "tide"}, tokens=tokens, obstacles=[wall(*box(8, -1, 11, 2))])
    ui.send("view-as", "Blue")
    ui.press("Attack")
    ui.send("choice", "result", "20")
    ui.press("Wild Swing at a square")
    ui.tap(x, 0.5)
    assert ui.app.card.result == (f"The dice show 20: the Wild Swing hits {felt}.",)
    assert ui.text("why") == ui.app.card.result[0]


def test_a_player_opens_a_door_in_view_and_cannot_find_one_under_the_fog(ui):
    doors = [wall((x, -20), (x, 20), kind="door", id=f"door{x}") for x in (3, 5)]
    ui.load(obstacles=doors, **DUEL).send("view-as", "Blue")
    before = seen(ui)
    ui.tap(5, 3)
    assert seen(ui) == before
    ui.drag((0.5, 0.5), (2.5, 2.5))
    ui.tap(3, 3.4)
    assert [door.open for door in ui.scene.obstacles] == [True, False]
    ui.drag((2.5, 2.5), (4.5, 2.5))
    assert "Thorn" not in all_text(ui)
    ui.tap(5, 3.4)
    assert "Thorn" in all_text(ui)


def test_players_are_offered_nothing_that_destroys_cover_or_acts_for_a_foe(ui):
    ui.load(rules={"id": "operator"}, obstacles=[wall((6, -2), (6, 3), kind="low-wall")], **DUEL)
    ui.press("Attack")
    assert "Destroy the cover" in ui.text("details")
    ui.send("view-as", "Blue")
    assert "Destroy the cover" not in all_text(ui)
    assert "Only the GM" in ui.send("act", "destroy-cover")["error"]
    assert ui.control("Roll", "buttons")
    ui.send("swap")
    elements = Parsed("".join(every_page(ui))).elements
    assert [a.get("id") for _, a in elements if '["act"' in a.get("data-do", "")] == ["roll"]
    assert "disabled" in ui.control("Roll", "buttons")


def test_no_other_scene_leads_a_player_back_to_the_gms(ui):
    as_blue(ui, with_secrets(plain_scene(0), 0, "Blue")).press("Menu")
    assert "Examples" not in ui.text("dialog")
    assert "Only the GM" in ui.send("example", "bunker")["error"]
    ui.load(**DUEL).keys("Ctrl+z")
    assert HUSH not in seen(ui)


def test_a_team_whose_last_token_has_gone_is_not_shown_the_gms_view(ui, visit):
    ui.load(tokens=[token("t", 6.5, 0.5, name=HUSH, team="Red")])
    again = visit(team="Blue")
    assert HUSH not in seen(again)
    again.press("Back to GM view")
    assert HUSH in seen(again)


def test_two_viewers_of_one_document_each_keep_their_own_view_and_steps(duel):
    gm, player = duel.viewer, Viewer(duel.app.document, Right.PLAY)
    player.view_as("Blue")
    gm.commit(edits.put(gm.scene, edits.revise(duel.token("t"), secret=True)))
    assert (gm.target, player.target, player.can_undo) == ("t", None, False)
    player.commit(edits.put(player.scene, edits.revise(player.scene.tokens[0], x=2.5)))
    assert (gm.context.figures["a"].center, player.can_undo) == ((2.5, 0.5), True)
    assert duel.token("t").secret


def test_a_reload_in_front_of_the_players_brings_their_scene_or_none(ui, visit):
    ui.load(name=HUSH, tokens=[token("t", 6.5, 0.5, team="Party")])
    ui.send("example", "night-infiltration")
    ui.send("view-as", "Party")
    assert visit(last=ui.asked("remember")[0], team="Party").scene.name == ui.scene.name
    assert "Nobody is here" in (lost := visit(last="erased", team="Party")).text("headline")
    assert HUSH not in seen(lost)


def test_share_does_not_show_the_table_the_map_under_the_fog(ui):
    vault = [wall(*box(20, -2, 26, 4)), wall((22, 0), (22, 2), kind="rubble")]
    ui.load(obstacles=vault, **DUEL).press("Share", "A file", "SVG")
    ui.enter("Shows", "map")
    assert "rubble" not in ui.regions["dialog"]
    ui.enter("For", "whole-map")
    assert "rubble" in ui.regions["dialog"]
    ui.send("view-as", "Blue")
    ui.press("Share", "A file", "SVG")
    ui.enter("Shows", "map")
    assert 'id="preview"' in ui.regions["dialog"]
    assert "rubble" not in ui.regions["dialog"]
