import asyncio
import json
from functools import partial
from random import Random

import pytest

from defilade import dumps, loads
from defilade.formats import links
from defilade.rules.schema import GAME_VERSION
from defilade.scene.model import VERSION
from defilade.storage.store import StorageError
from tests.formats.samples import FROZEN, FROZEN_2, FROZEN_3
from tests.page.driver import DUEL, Parsed, token, wall


def names(ui):
    ui.send("library")
    ui.press("Close")
    return sorted(entry.name for entry in ui.app.scenes.listings)


def draw(ui, x=3):
    ui.press("Wall")
    ui.drag((x, -2), (x, 3))


def at_once(ui, *commands):
    """Send them before storage has answered any."""

    async def send():
        for command in commands:
            ui.effects += ui.session.send(command)["effects"]

    ui.loop.run_until_complete(send())
    ui.send("dismiss", "note")


def rows(ui):
    """The name in each of the dialog's rows, or None where one was deleted."""
    return [a.get("value") for tag, a in Parsed(ui.regions["dialog"]).elements if tag == "input"]


def test_an_example_is_stored_only_once_it_is_changed(visit, store):
    ui = visit()
    ui.tap(7.5, 3.5)
    assert store.texts == {}
    draw(ui, 8)
    assert "Saved" in ui.text("top")
    again = visit()
    assert again.scene.obstacles == ui.scene.obstacles
    assert (again.viewer.source, again.viewer.target) == ("ranger", "orc")


def test_what_version_2_stored_opens_whole(visit, store):
    frozen = json.loads((FROZEN_2 / "storage.json").read_bytes())
    store.texts, store.pictures = frozen["texts"], set(frozen["pictures"])
    ui, expected = visit(last=frozen["scene"]), loads((FROZEN_2 / "scene.json").read_bytes())
    assert dumps(ui.viewer.focused(ui.scene), pictures=False) == dumps(expected, pictures=False)
    assert {url.removeprefix("asset:") for url in ui.scene.assets.values()} == store.held
    assert len(store.held) == len(expected.assets)
    ui.send("library")
    assert "Binned" in ui.text("dialog")
    assert names(ui) == ["Empty", expected.name]
    ui.send("dialog", "roster")
    assert [t.name for party in ui.app.scenes.parties for t in party.scene.tokens] == ["Falke"]


@pytest.mark.parametrize("way", ["storage.json", "backup.json"])
def test_version_3s_scenes_roster_and_games_come_back_whole(visit, store, way):
    def frozen(name):
        return json.loads((FROZEN_3 / name).read_bytes())

    def contents(backup, **versions):
        """The page holds no picture's bytes, so only their hashes are compared."""
        return {
            (key, file["name"]): file
            | {"assets": set(file.get("assets", ())), "version": versions.get(key, file["version"])}
            for key in ("scenes", "roster", "games")
            for file in backup[key]
        }

    if way == "storage.json":
        store.texts, store.pictures = frozen(way)["texts"], set(frozen(way)["pictures"])
    ui = visit()
    if way == "backup.json":
        ui.send("open", (FROZEN_3 / way).read_bytes(), way)
        ui.send("open-ticked", False)
    saved = {"scenes": [], "games": []}
    for name in names(ui):
        ui.press("Menu", "My scenes", f"Open {name}")
        saved["scenes"].append(json.loads(dumps(ui.viewer.focused(ui.scene))))
    ui.send("dialog", "roster")
    saved["roster"] = [json.loads(dumps(party.scene)) for party in ui.app.scenes.parties]
    ui.press("Close", "Game", "Another game")
    for name in ("Frontier", "Handful"):
        ui.press(f"Download {name}")
        saved["games"].append(json.loads(ui.asked("download")[1]))
    expected = contents(frozen("backup.json"), scenes=VERSION, roster=VERSION, games=GAME_VERSION)
    assert contents(saved) == expected


def test_version_3s_storage_opens_on_its_last_scene_and_keeps_its_bin(visit, store):
    frozen = json.loads((FROZEN_3 / "storage.json").read_bytes())
    store.texts, store.pictures = frozen["texts"], set(frozen["pictures"])
    ui = visit(last=frozen["scene"])
    assert ui.scene.name == "Zollhaus «Süd» 関所"
    assert {url.removeprefix("asset:") for url in ui.scene.assets.values()} == store.held
    assert len(store.held) == 2
    ui.send("library")
    assert "Binned" in ui.text("dialog")


@pytest.mark.parametrize("way", ["storage.json", "backup.json"])
@pytest.mark.parametrize("folder", [FROZEN, FROZEN_2, FROZEN_3], ids=lambda folder: folder.name)
def test_what_a_release_stored_is_edited_and_saved_again_whole(visit, store, folder, way):
    expected, frozen = loads((folder / "scene.json").read_bytes()), (folder / way).read_bytes()
    if way == "storage.json":
        stored = json.loads(frozen)
        store.texts, store.pictures = stored["texts"], set(stored["pictures"])
    ui = visit()
    if way == "backup.json":
        ui.send("open", frozen, way)
        ui.send("open-ticked", False)
    before = names(ui)
    ui.press("Menu", "My scenes", f"Open {expected.name}")
    assert dumps(ui.viewer.focused(ui.scene), pictures=False) == dumps(expected, pictures=False)
    draw(ui, -40)
    again = visit(last=ui.app.document.home.id)
    assert dumps(again.scene) == dumps(ui.viewer.focused(ui.scene))
    assert len(again.scene.obstacles) == len(expected.obstacles) + 1
    assert (again.scene.version, len(again.scene.assets)) == (VERSION, len(expected.assets))
    assert names(again) == before


def test_a_scene_keeps_its_party_in_storage_a_duplicate_and_a_backup(visit, store):
    ui = visit().load(version=3, name="Crypt", **DUEL | {"party": "Red"})
    ui.send("swap")
    assert visit().scene.party == "Red"
    ui.press("Menu", "My scenes", "Duplicate Crypt", "Back up all")
    store.texts = {}
    other = visit()
    other.send("open", ui.asked("download")[1].encode(), "backup.json")
    other.press("Open the ticked ones")
    assert names(other) == ["Crypt", "Crypt (copy)"]
    assert [visit(last=one.id).scene.party for one in other.app.scenes.listings] == ["Red"] * 2


def test_a_version_2_backup_brings_its_scenes_and_its_roster(visit):
    ui = visit()
    ui.send("open", (FROZEN_2 / "backup.json").read_text("utf-8"), "backup.json")
    ui.send("open-ticked", True)
    assert names(ui) == ["Empty", loads((FROZEN_2 / "scene.json").read_bytes()).name]
    ui.send("dialog", "roster")
    assert [t.name for party in ui.app.scenes.parties for t in party.scene.tokens] == ["Falke"]


def test_an_edit_rewrites_only_its_own_chunk_even_after_a_reload(visit, store):
    visit().load(obstacles=[wall((i, 5), (i, 6), kind="door") for i in range(2000)])
    ui = visit()
    for gesture in (lambda: ui.tap(900, 5.5), lambda: draw(ui), lambda: ui.keys("Delete")):
        gesture()
        assert sum(len(text or "") for text in store.written[-1].values()) < 20_000
    assert len(ui.scene.obstacles) == 2000
    assert visit().scene.obstacles == ui.scene.obstacles
    assert sum(map(len, store.texts.values())) < 140_000


def test_two_tabs_never_overwrite_each_other(visit):
    first = visit().load(name="Crypt", **DUEL)
    second = visit()
    draw(first, 2)
    draw(second, 4)
    assert "Both versions are kept" in second.text("notices")
    draw(second, 5)
    draw(first, 1)
    assert names(first) == ["Crypt", "Crypt (from this tab)"]
    stored = {e.name: visit(last=e.id).outlines() for e in first.app.scenes.listings}
    assert stored == {"Crypt": first.outlines(), "Crypt (from this tab)": second.outlines()}


@pytest.mark.parametrize("seed", range(4))
def test_tabs_that_take_turns_catch_up_and_fork_nothing(visit, seed):
    tabs, rng = [visit().load(name="Crypt", **DUEL), visit(), visit()], Random(seed)
    for x in range(12):
        ui = rng.choice(tabs)
        rng.choice([partial(draw, ui, x), partial(ui.send, "swap"), partial(draw, ui, -x)])()
        for other in tabs:
            other.send("catch-up")
            assert other.outlines() == ui.outlines()
    assert names(tabs[0]) == ["Crypt"]
    assert visit().outlines() == tabs[0].outlines() != []


def test_catching_up_writes_nothing_and_keeps_the_view_the_aim_and_the_history(visit, store):
    first = visit().load(name="Crypt", **DUEL)
    draw(first, 8)
    second = visit()
    first.send("swap")
    draw(second, 9)
    first.effects, writes = [], len(store.written)
    first.send("catch-up")
    assert (len(first.outlines()), first.viewer.source, len(store.written)) == (2, "t", writes)
    assert "fit" not in [name for name, *_ in first.effects]
    first.press("Undo", "Undo")
    assert first.outlines() == []


def test_a_scene_that_undo_brings_back_catches_up(visit):
    first = visit().load(name="Crypt", **DUEL)
    second = visit()
    first.send("new")
    draw(second, 2)
    first.press("Undo")
    draw(first, 4)
    assert (len(first.outlines()), names(first)) == (2, ["Crypt"])


def test_a_tab_with_unsaved_edits_does_not_catch_up(visit, store):
    first, second = visit().load(name="Crypt", **DUEL), visit()
    store.problem = "Full."
    draw(second, 2)
    store.problem = None
    draw(first, 4)
    second.send("catch-up")
    assert [points[0][0] for points in second.outlines()] == [2]


@pytest.mark.parametrize("new", [False, True])
@pytest.mark.parametrize("steps", range(5))
def test_a_closing_page_hands_over_its_saves_however_far_they_got(visit, store, steps, new):
    ui = visit() if new else visit().load(**DUEL)
    ui.press("Wall")

    async def draw_twice_and_leave():
        writes = []
        for x, pause in ((8, 1), (9, steps)):
            for name, y in (("down", -2), ("move", 3), ("up", 3)):
                ui.session.send([name, x, y, 0.02, False, False])
                writes = ui.session.status().get("writes", writes)
            for _ in range(pause):
                await asyncio.sleep(0)
        for task in ui.app.tasks.running:
            task.cancel()
        for write in writes * 2:
            await store.write(json.loads(json.dumps(write)))

    ui.loop.run_until_complete(draw_twice_and_leave())
    again = visit()
    assert [points[0][0] for points in again.outlines()[-2:]] == [8, 9]
    assert again.outlines() == ui.outlines()
    assert len(names(again)) == 1


def test_full_storage_is_told_and_a_download_offered(duel, store):
    store.problem = "This browser's storage is full."
    draw(duel)
    assert "storage is full" in duel.text("notices")
    assert "Not saved" in duel.text("top")
    duel.press("Download the scene")
    assert len(loads(duel.asked("download")[1]).obstacles) == 1
    store.problem = None
    draw(duel, 4)
    assert "full" not in duel.text("notices")
    assert "Saved" in duel.text("top")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"version":3', '"version":99'), "newer Defilade"),
        (lambda text: text[:40], "JSON"),
        (lambda text: None, "missing"),
    ],
)
def test_a_stored_scene_that_fails_to_load_is_kept(visit, store, damage, cause):
    visit().load(name="Crypt", obstacles=[wall((0, 0), (1, 1))])
    key = next(key for key in store.texts if key.endswith("head"))
    store.texts = {k: t for k, t in {**store.texts, key: damage(store.texts[key])}.items() if t}
    kept = dict(store.texts)
    ui = visit()
    assert cause in ui.text("notices")
    draw(ui)
    assert kept.items() <= store.texts.items()
    ui.press("Menu", "My scenes", "Download Crypt")
    assert "[1.0,1.0]" in ui.asked("download")[1]
    ui.press("Back up all")
    assert len(json.loads(ui.asked("download")[1])["scenes"]) == 2


def test_the_library_renames_duplicates_deletes_and_brings_back(visit):
    ui = visit().load(name="Crypt", **DUEL)
    ui.press("Menu", "My scenes", "Duplicate Crypt")
    ui.enter("Name of Crypt (copy)", "Склеп")
    ui.enter("Name of Crypt", "Vault")
    ui.press("Delete Vault")
    assert ui.scene.tokens == ()
    assert [entry.name for entry in ui.app.scenes.listings] == ["Склеп"]
    ui.press("Bring it back", "Open Vault")
    assert len(ui.scene.tokens) == 2
    draw(ui)
    assert names(ui) == ["Vault", "Склеп"]


def three_scenes(visit):
    ui = visit()
    for name in ("Mill", "Inn", "Crypt"):
        draw(ui.load(name=name, **DUEL))
    ui.press("Menu", "My scenes")
    return ui


def test_no_row_moves_while_my_scenes_is_open(visit):
    ui = three_scenes(visit)
    ui.enter("Name of Mill", "Old mill")
    ui.press("Delete Inn", "Duplicate Crypt")
    assert rows(ui) == ["Crypt", None, "Old mill", "Crypt (copy)"]
    ui.press("Bring it back")
    assert rows(ui) == ["Crypt", "Inn", "Old mill", "Crypt (copy)"]
    ui.press("Delete Crypt", "Close", "Menu", "My scenes")
    assert rows(ui) == ["Inn", "Crypt (copy)", "Old mill"]


@pytest.mark.parametrize("opener", [["library"], ["dialog", "roster"]], ids=["scenes", "roster"])
@pytest.mark.parametrize("seed", range(4))
def test_a_list_shows_no_button_until_it_shows_what_is_stored_now(visit, store, opener, seed):
    ui, other, random, read = visit(), visit(), Random(seed), store.read
    painted = []

    async def read_between_frames(prefixes):
        await asyncio.sleep(0)
        ui.session.wake()
        ui.paint()
        painted.append(list(Parsed(ui.regions["dialog"]).buttons))
        return await read(prefixes)

    for number in range(5):
        team = [token("a", 0.5, 0.5, name=f"Hero {number}", team=f"Team {number}")]
        draw(other.load(name=f"Scene {number}", tokens=team))
        other.send("keep-team", f"Team {number}")
        if random.random() < 0.4:
            other.send("delete-scene", other.app.document.home.id)
        painted.clear()
        store.read = read_between_frames
        ui.send(*opener)
        store.read = read
        assert painted
        assert all(buttons == ["Close"] for buttons in painted)
        stored = names(other) if opener == ["library"] else [f"Team {n}" for n in range(number + 1)]
        assert sorted(rows(ui)) == stored
        ui.press("Close")


@pytest.mark.parametrize(
    ("opener", "offer"), [(["library"], "New scene"), (["dialog", "roster"], "Keep all of Blue")]
)
def test_a_list_that_storage_will_not_read_stops_waiting(duel, store, opener, offer):
    async def refuse(prefixes):
        raise StorageError("This browser does not let the page store anything.")

    store.read = refuse
    duel.send(*opener)
    assert offer in Parsed(duel.regions["dialog"]).buttons


@pytest.mark.parametrize("name", ["Mill", "Crypt"])
@pytest.mark.parametrize("action", ["Open", "Duplicate", "Download", "Delete"])
def test_a_click_straight_after_typing_a_name_acts_on_the_renamed_scene(visit, action, name):
    ui = three_scenes(visit)
    rename = [*json.loads(ui.control(f"Name of {name}")["data-set"]), "Vault"]
    at_once(ui, rename, json.loads(ui.control(f"{action} {name}", "buttons")["data-do"]))
    assert "error" not in ui.app.notices.shown
    if action == "Open":
        assert (ui.scene.name, ui.app.layout.dialog) == ("Vault", None)
    elif action == "Duplicate":
        assert "Vault (copy)" in names(ui)
    elif action == "Download":
        assert loads(ui.asked("download")[1]).name == "Vault"
    else:
        assert "Vault is in the bin" in ui.text("dialog")


@pytest.mark.parametrize("dialog", ["library", None])
def test_deleting_the_open_scene_leaves_my_scenes_as_the_gm_has_it_by_then(visit, dialog):
    ui = three_scenes(visit)
    delete = json.loads(ui.control("Delete Crypt", "buttons")["data-do"])
    at_once(ui, delete, ["dialog", dialog])
    assert (ui.scene.tokens, ui.app.layout.dialog) == ((), dialog)


@pytest.mark.parametrize("name", ["Mill", "Crypt"])
@pytest.mark.parametrize("action", ["Open", "Duplicate", "Download", "Delete"])
def test_what_storage_finishes_late_never_shows_players_a_gms_scene(visit, action, name):
    ui = three_scenes(visit)
    slow = json.loads(ui.control(f"{action} {name}", "buttons")["data-do"])
    at_once(ui, slow, ["dialog"], ["view-as", "Blue"])
    assert ui.app.layout.dialog is None
    if (action, name) == ("Delete", "Crypt"):
        assert (ui.scene.tokens, ui.scene.obstacles, ui.viewer.can_undo) == ((), (), False)
    else:
        assert (ui.viewer.team, ui.scene.name) == ("Blue", "Crypt")


def test_a_backup_restores_every_scene_beside_what_is_there(visit, store):
    ui = visit().load(name="Crypt", **DUEL)
    draw(ui)
    ui.load(name="Mill").press("Menu", "My scenes", "Back up all")
    backup = ui.asked("download")[1]
    store.texts = {}
    ui = visit().load(name="Tower")
    ui.send("open", backup.encode(), "backup.json")
    ui.press("Open the ticked ones")
    assert names(ui) == ["Crypt", "Mill", "Tower"]


def test_an_import_is_a_new_scene_and_can_be_undone(visit):
    ui = visit().load(name="Crypt", **DUEL)
    mine = ui.scene
    portal = {"bounds": [{"x": 1, "y": 0}, {"x": 2, "y": 0}], "closed": False}
    ui.send("open", json.dumps({"line_of_sight": [], "portals": [portal]}).encode(), "Inn.UVTT")
    assert "Came in: 1 door" in ui.text("notices")
    ui.press("Make them windows")
    assert ui.outlines("window") == [[(1, 0), (2, 0)]]
    ui.press("Undo", "Undo")
    assert ui.scene is mine
    assert names(ui) == ["Crypt", "Inn"]


@pytest.mark.parametrize(
    "text", [b"", b"{", b"[1]", b'{"format":"defilade","version":1,"tokens":[{}]}']
)
def test_a_bad_file_leaves_the_open_scene_alone(duel, text):
    before = duel.scene
    duel.send("open", text, "map.json")
    assert "Could not open map.json" in duel.text("notices")
    assert duel.scene is before


def test_what_the_page_sends_by_itself_dismisses_no_error(duel):
    duel.send("open", b"{", "map.json")
    duel.send("screen-restored", None, False, False, None)
    for name in ("catch-up", "update"):
        duel.send(name)
    assert "Could not open map.json" in duel.text("notices")


def test_a_link_never_overwrites_the_readers_work(visit):
    author = visit().load(name="Crypt", **DUEL)
    reader = visit(link="#map=" + links.pack(author.scene))
    assert names(reader) == ["Crypt"]
    draw(reader)
    assert names(reader) == ["Crypt", "Crypt"]
    assert visit(last=author.app.document.home.id).outlines() == []


@pytest.mark.parametrize("team", ["", "Blue"])
def test_a_link_that_was_cut_short_says_so_and_no_other_map_opens(visit, team):
    author = visit().load(name="Crypt", **DUEL)
    reader = visit(link="#map=" + links.pack(author.scene)[:-20], team=team)
    reader.tap(1, 1)
    assert "cut short" in reader.text("notices")
    assert reader.scene.tokens == ()
    reader.press("Show my scenes", "Open Crypt")
    assert "cut short" not in reader.text("notices")


def test_a_program_that_loads_again_and_again_fills_one_place(ui):
    for name in "ABC":
        ui.load(name=name)
    draw(ui)
    ui.load(name="D")
    assert names(ui) == ["C", "D"]


def test_pictures_are_stored_once_and_only_by_hash(duel, store):
    duel.send("picture", "background", "ab12", 700, 700, None, "art.png")
    duel.send("picture", "portrait:a", "cd34", 64, 64, None, "face.png")
    assert store.pictures == {"ab12", "cd34"}
    assert 'href="asset:cd34"' in duel.drawn("tokens")
    duel.send("load", json.dumps(duel.send("scene")["result"]))
    assert 'href="asset:ab12"' in duel.drawn("backdrop")


def test_another_tools_map_keeps_the_tables_rules_and_our_own_brings_its_own(ui):
    ui.press("Game")
    ui.enter("Game", "dnd5e")
    ui.press("Close")
    ui.send("open", b'{"line_of_sight": []}', "inn.uvtt")
    assert ui.scene.rules.id == "dnd5e"
    ui.send("open", b'{"format": "defilade", "version": 1}', "own.json")
    assert ui.scene.rules.id == "guardian"


def test_a_picture_named_in_the_address_is_stored_only_once_it_is_changed(visit, store):
    visit().send("picture", "visit", "ab12", 700, 700, None, "")
    assert store.texts == {}
