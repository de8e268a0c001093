import asyncio
import json

import pytest

from defilade import dumps, loads
from defilade.formats import links
from tests.formats.samples import FROZEN_2
from tests.page.driver import DUEL, wall


def names(ui):
    ui.send("library")
    ui.press("Close")
    return sorted(entry.name for entry in ui.app.scenes.listings)


def draw(ui, x=3):
    ui.press("Wall")
    ui.drag((x, -2), (x, 3))


def test_an_example_is_stored_only_once_it_is_changed(visit, store):
    ui = visit()
    ui.tap(2.5, 3.5)
    ui.tap(11.5, 8.5)
    assert store.texts == {}
    draw(ui, 8)
    assert "Saved" in ui.text("top")
    again = visit()
    assert again.scene.obstacles == ui.scene.obstacles
    assert (again.viewer.source, again.viewer.target) == ("knight", "bandit")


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


@pytest.mark.parametrize("new", [False, True])
@pytest.mark.parametrize("steps", range(5))
def test_a_closing_page_hands_over_its_saves_however_far_they_got(visit, store, steps, new):
    ui = visit() if new else visit().load(**DUEL)
    ui.press("Wall")

    async def draw_twice_and_leave():
        for x, pause in ((8, 1), (9, steps)):
            for name, y in (("down", -2), ("move", 3), ("up", 3)):
                ui.session.send([name, x, y, 0.02, False, False])
            for _ in range(pause):
                await asyncio.sleep(0)
        ui.effects += ui.session.send(["leaving"])["effects"]
        for task in ui.app.tasks.running:
            task.cancel()
        for write in [w for name, *a in ui.effects if name == "hand-over" for w in a[0]] * 2:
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


def test_a_backup_restores_every_scene_beside_what_is_there(visit, store):
    ui = visit().load(name="Crypt", **DUEL)
    draw(ui)
    ui.load(name="Mill").press("Menu", "My scenes", "Back up all")
    backup = ui.asked("download")[1]
    store.texts = {}
    ui = visit().load(name="Tower")
    ui.send("open", backup.encode(), "backup.json")
    ui.press("Open all 2")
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


def test_a_link_never_overwrites_the_readers_work(visit):
    author = visit().load(name="Crypt", **DUEL)
    reader = visit(link="#map=" + links.pack(author.scene))
    assert names(reader) == ["Crypt"]
    draw(reader)
    assert names(reader) == ["Crypt", "Crypt"]
    assert visit(last=author.app.document.home.id).outlines() == []


def test_a_link_that_was_cut_short_says_so_and_the_last_scene_opens(visit):
    author = visit().load(name="Crypt", **DUEL)
    reader = visit(link="#map=" + links.pack(author.scene)[:-20])
    assert "cut short" in reader.text("notices")
    assert reader.scene.name == "Crypt"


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
    ui.enter("Rule set", "dnd5e")
    ui.send("open", b'{"line_of_sight": []}', "inn.uvtt")
    assert ui.scene.rules.id == "dnd5e"
    ui.send("open", b'{"format": "defilade", "version": 1}', "own.json")
    assert ui.scene.rules.id == "guardian"


def test_a_picture_named_in_the_address_is_stored_only_once_it_is_changed(visit, store):
    visit().send("picture", "visit", "ab12", 700, 700, None, "")
    assert store.texts == {}
