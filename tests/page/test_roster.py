"""The roster, teams, editing several tokens, and copying."""

import json

import pytest

import defilade
from defilade.scene import edits
from tests.page.driver import DUEL, FULL, MemoryStore, Page, token, wall
from tests.page.test_storage import at_once, rows
from tests.rules.scenes import box

HEROES = [
    token("a", 0.5, 0.5, name="Ash", team="Heroes", speed=25, stance="prone", fallen=True),
    token(
        "b", 40.5, 9.5, name="Birch", team="Heroes", size=2, attacks=[{"name": "Bow", "range": 80}]
    ),
    token(
        "t", 6.5, 0.5, name="Thorn", team="Red", stats={"guardian": {"armor": 17, "stealth_dc": 9}}
    ),
]


@pytest.fixture
def kept(ui):
    ui.load(version=2, tokens=HEROES, focus=DUEL["focus"])
    ui.send("picture", "portrait:a", "abc1", 9, 9, None, "face.png")
    ui.tap(0.5, 0.5)
    ui.press("Edit", "Keep all of Heroes")
    return ui


def names(ui):
    return [token.name for token in ui.scene.tokens]


def roster(ui):
    ui.send("dialog", "roster")
    return [party.name for party in ui.app.scenes.parties]


def test_a_team_goes_on_another_map_in_two_taps_with_its_portraits(kept, store, visit):
    kept.send("delete-scene", kept.app.document.home.id, True)
    store.held.clear()
    ui = visit().load(grid={"units": "m"}, obstacles=[wall(*box(8, 4, 12, 8))])
    ui.press("Token", "Heroes")
    ash, birch = ui.scene.tokens
    assert (ash.speed, ash.stance, ash.fallen, birch.attacks[0].range) == (
        7.5,
        "standing",
        False,
        24,
    )
    assert (ui.scene.assets, store.held) == ({"abc1": "asset:abc1"}, {"abc1"})
    assert all(t.x - t.size / 2.1 > 8 and t.x + t.size / 2.1 < 12 for t in (ash, birch))
    assert max(abs(ash.x - birch.x), abs(ash.y - birch.y)) >= 1.5


def test_a_third_tap_puts_them_elsewhere_and_one_undo_takes_them_off(kept):
    kept.load().press("Token", "Heroes")
    kept.tap(30.5, 30.5)
    assert (names(kept), kept.scene.tokens[0].x) == (["Ash", "Birch"], 30.5)
    kept.press("Undo")
    assert kept.scene.tokens == ()


def test_a_token_is_kept_without_its_play_state_and_kept_again_in_place(kept):
    kept.press("Thorn", "Keep in the roster")
    kept.enter("Armor Class", "19")
    kept.press("Keep in the roster")
    assert roster(kept) == ["Heroes", "Thorn"]
    kept.press("Place Thorn")
    assert (names(kept)[-1], kept.scene.tokens[-1].stats) == (
        "Thorn 2",
        {"guardian": {"armor": 19}},
    )


def test_another_team_of_the_same_name_replaces_nobody(kept):
    kept.load(tokens=[token("z", 1, 1, team="Heroes")]).send("keep-team", "Heroes")
    assert roster(kept) == ["Heroes", "Heroes 2"]


def default_party(ui, speed):
    """Two tokens as the Token tool names them, told apart from others only by their speed."""
    ui.press("Token")
    ui.enter("Team of new tokens", "Blue")
    for x in (0.5, 2.5):
        ui.tap(x, 0.5)
    set_speed(ui, speed)


def set_speed(ui, speed):
    ui.viewer.commit(edits.put(ui.scene, *(edits.revise(t, speed=speed) for t in ui.scene.tokens)))


def speeds(ui):
    ui.send("dialog", "roster")
    return {party.name: party.scene.tokens[0].speed for party in ui.app.scenes.parties}


@pytest.mark.parametrize("between", ["new scene", "new tab", "cleared map", "program"])
def test_another_party_with_the_same_default_names_replaces_nobody(visit, between):
    ui = visit().load(obstacles=[wall((0, 9), (4, 9))])
    default_party(ui, 25)
    first = names(ui)
    ui.send("keep-team", "Blue")
    if between == "cleared map":
        ui.viewer.commit(edits.amend(ui.scene, tokens=()))
    elif between == "new scene":
        ui.send("new")
    else:
        ui = (visit() if between == "new tab" else ui).load()
    default_party(ui, 40)
    assert names(ui) == first
    ui.send("keep-team", "Blue")
    assert speeds(ui) == {"Blue": 25, "Blue 2": 40}
    ui.press("Replace Blue with it")
    assert speeds(ui) == {"Blue": 40}
    ui.press("Keep the old one too")
    assert speeds(ui) == {"Blue": 40, "Blue (old)": 25}


def test_the_same_tokens_kept_again_are_brought_up_to_date_with_a_way_back(ui):
    default_party(ui, 25)
    ui.send("keep-team", "Blue")
    set_speed(ui, 30)
    ui.send("keep-team", "Blue")
    assert speeds(ui) == {"Blue": 30}
    ui.press("Keep the old one too")
    assert speeds(ui) == {"Blue": 30, "Blue (old)": 25}


def test_a_party_that_is_kept_unchanged_is_not_doubled(kept, visit):
    again = visit()
    again.send("keep-team", "Heroes")
    assert roster(again) == ["Heroes"]


def test_the_rows_stay_in_place_and_a_click_after_a_new_name_counts(kept):
    kept.send("keep-team", "Red")
    roster(kept)
    delete = json.loads(kept.control("Delete Heroes", "buttons")["data-do"])
    at_once(kept, [*json.loads(kept.control("Name of Heroes")["data-set"]), "Tuesday"], delete)
    assert "Tuesday is off the roster" in kept.text("dialog")
    assert rows(kept) == [None, "Red"]
    kept.press("Bring it back")
    assert rows(kept) == ["Tuesday", "Red"]


def test_a_party_is_renamed_deleted_and_brought_back(kept):
    roster(kept)
    kept.enter("Name of Heroes", "<Tuesday>")
    kept.press("Delete <Tuesday>")
    assert (kept.app.scenes.parties, rows(kept)) == ([], [None])
    kept.press("Bring it back")
    assert roster(kept) == ["<Tuesday>"]


@pytest.mark.parametrize("with_scenes", [True, False])
def test_a_backup_restores_the_roster_once(kept, with_scenes):
    kept.send("backup")
    backup = json.loads(kept.asked("download")[1])
    backup["scenes"] *= with_scenes
    other = Page(kept.loop, MemoryStore())
    for _ in range(2):
        other.send("open", json.dumps(backup).encode(), "backup.json")
    assert roster(other) == ["Heroes"]
    assert other.app.scenes.parties[0].scene == kept.app.scenes.parties[0].scene
    if with_scenes:
        assert len(defilade.loads(backup).tokens) == 3
    else:
        with pytest.raises(defilade.SceneError, match="a roster and no scene"):
            defilade.loads(backup)


def test_a_damaged_party_is_listed_backed_up_and_spoils_no_other(kept, store):
    store.texts["roster:bad:"] = '{"format": "defi'
    assert roster(kept) == ["Damaged party", "Heroes"]
    kept.send("backup")
    other = Page(kept.loop, MemoryStore())
    other.send("open", kept.asked("download")[1].encode(), "backup.json")
    assert "Could not open a party" in other.text("notices")
    assert roster(other) == ["Heroes"]


def test_full_storage_is_told(kept, store):
    store.problem = FULL
    kept.send("keep-team", "Red")
    assert FULL in kept.text("notices")


def test_the_token_tool_shows_and_sets_the_team(duel):
    duel.press("Token")
    assert 'value="Red" selected' in duel.regions["hint"]
    for x, team in enumerate(["Blue", "Green", ""]):
        duel.enter("Team of new tokens", team)
        duel.tap(x + 0.5, 5.5)
    assert [t.team for t in duel.scene.tokens[2:]] == ["Blue", "Green", None]


@pytest.mark.parametrize(("typed", "team"), [("red ", "Red"), (" RED", "Red"), ("blue", "blue")])
def test_a_typed_team_joins_the_one_that_was_meant(duel, typed, team):
    duel.tap(0.5, 0.5)
    duel.press("Edit")
    duel.enter("Team", typed)
    assert duel.token("a").team == team


def test_on_a_map_the_team_stays_as_it_is_shown(ui):
    ui.load(obstacles=[wall((x, 9), (x, 12)) for x in range(20)]).press("Token")
    for x in range(4):
        ui.tap(x + 0.5, 0.5)
    assert {one.team for one in ui.scene.tokens} == {"Blue"}


def test_several_tokens_are_edited_at_once_in_one_step(duel):
    duel.press("Add", "Select several")
    duel.drag((-1, -1), (9, 2))
    duel.press("Edit")
    assert duel.control("Team")["placeholder"] == "mixed"
    for name, value in {"Team": "Owls", "Armor Class": "16", "Darkvision, ft": "60"}.items():
        duel.enter(name, value)
    duel.press("Prone")
    for one in duel.scene.tokens:
        assert (one.team, one.stance, one.senses.darkvision) == ("Owls", "prone", 60)
        assert one.stats == {"guardian": {"armor": 16}}
    duel.press("Undo")
    assert {one.stance for one in duel.scene.tokens} == {"standing"}


def test_copy_and_paste_by_buttons_rename_only_on_a_clash(duel):
    duel.tap(0.5, 0.5)
    duel.press("Edit", "Copy", "Paste")
    assert names(duel) == ["Ash", "Thorn", "Ash 2"]
    duel.load().send("view", 100, 100, 110, 110, 0.02)
    duel.press("Add", "Paste")
    assert (names(duel), 100 < duel.scene.tokens[0].x < 110) == (["Ash"], True)
