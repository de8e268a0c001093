"""Each way in which stored work could vanish."""

import json
import time

import pytest

from defilade import loads
from tests.page.driver import DUEL, FULL, wall
from tests.page.test_storage import draw, names

DAY = 86400


def stock(ui, *titles):
    for title in titles:
        ui.load(name=title, **DUEL)
        draw(ui)
    return ui


def add_art(ui):
    ui.send("picture", "background", "ab12", 700, 700, None, "art.png")


def reloaded(visit, store):
    store.held.clear()
    return visit()


def backup_of(ui):
    ui.press("Menu", "My scenes", "Back up all", "Close")
    return ui.asked("download")[1].encode()


def test_a_deleted_scene_and_its_art_wait_in_the_bin_through_reloads(visit, store):
    ui = stock(visit(), "Mill", "Crypt")
    add_art(ui)
    crypt = ui.scene
    ui.press("Menu", "My scenes", "Delete Crypt")
    reloaded(visit, store)
    ui = reloaded(visit, store)
    assert names(ui) == ["Mill"]
    ui.press("Menu", "My scenes", "Bring back Crypt", "Open Crypt")
    assert (ui.scene.obstacles, ui.scene.assets) == (crypt.obstacles, crypt.assets)


def test_the_bin_is_emptied_only_on_a_second_word_and_leaves_nothing(visit, store):
    ui = stock(visit(), "Crypt")
    add_art(ui)
    ui.press("Menu", "My scenes", "Delete Crypt", "Empty the bin", "Keep them", "Empty the bin")
    assert store.pictures
    ui.press("Erase 1 scene for good")
    assert (store.texts, store.pictures) == ({}, set())


def test_deleting_twice_deletes_one_scene_without_complaint(visit):
    ui = stock(visit(), "Mill", "Crypt", "Tower")
    ui.press("Menu", "My scenes")
    delete = json.loads(ui.control("Delete Crypt", "buttons")["data-do"])
    ui.send(*delete)
    ui.send(*delete)
    assert "error" not in ui.app.notices.shown
    assert names(ui) == ["Mill", "Tower"]


@pytest.mark.parametrize(
    "meanwhile", [[], ["Bring it back"], ["Empty the bin", "Erase 1 scene for good"]], ids=str
)
def test_undo_after_deleting_the_open_scene_stores_it_again(visit, store, meanwhile):
    ui = stock(visit(), "Crypt")
    add_art(ui)
    ui.press("Menu", "My scenes", "Delete Crypt", *meanwhile, "Close", "Undo")
    assert "Saved" in ui.text("top")
    again = reloaded(visit, store)
    assert (again.outlines(), again.scene.assets) == (ui.outlines(), {"ab12": "asset:ab12"})
    assert names(again) == ["Crypt"]
    assert again.app.scenes.binned == []


def test_on_full_storage_a_scene_can_still_be_erased_to_make_room(visit, store):
    ui = stock(visit(), "Mill", "Crypt")
    store.problem = FULL
    draw(ui, 5)
    ui.press("Make room", "Delete Mill")
    assert "could not go to the bin" in ui.text("dialog")
    store.problem = None
    ui.press("Erase it for good")
    assert names(ui) == ["Crypt"]
    assert len(visit().outlines()) == 2


def test_a_picture_that_does_not_fit_is_never_called_saved(visit, store):
    ui = stock(visit(), "Crypt")
    store.room_for_pictures = False
    add_art(ui)
    draw(ui, 5)
    assert "Picture not saved" in ui.text("top")
    assert "reload will lose it" in ui.text("notices")
    store.room_for_pictures = True
    draw(ui, 6)
    assert ("Saved" in ui.text("top"), store.pictures) == (True, {"ab12"})
    assert "lose it" not in ui.text("notices")


def test_a_scene_whose_art_is_gone_says_so_and_exports_no_name_for_it(visit, store):
    add_art(stock(visit(), "Crypt"))
    store.pictures.clear()
    ui = reloaded(visit, store)
    assert "never stored, or has been erased" in ui.text("notices")
    assert ui.control("Add the picture", "buttons")
    for steps in (["Export as Universal VTT"], ["Download the scene"]):
        ui.press("Menu", *steps)
        assert "asset:" not in ui.asked("download")[1]
    assert b"asset:" not in backup_of(ui)
    add_art(ui)
    assert "erased" not in ui.text("notices")
    assert reloaded(visit, store).scene.assets


def test_a_restore_on_full_storage_tells_what_it_did_not_store(visit, store):
    backup = backup_of(stock(visit(), "Mill", "Crypt", "Tower", "Inn"))
    store.texts = {}
    ui = visit()
    store.problem, store.room = FULL, 2
    ui.send("open", backup, "backup.json")
    ui.press("Open all 4")
    assert "1 more scene went into My scenes" in ui.text("notices")
    assert "storage is full. Not stored: Crypt and Mill" in ui.text("notices")
    assert names(ui) == ["Inn", "Tower"]


@pytest.mark.parametrize("titles", [["Crypt"], ["Crypt", "Crypt", "Mill"]], ids=str)
def test_restoring_a_backup_again_adds_only_what_is_not_there(visit, store, titles):
    backup = backup_of(stock(visit(), *titles))
    store.texts = {}
    ui = visit()

    def restore():
        ui.send("open", backup, "backup.json")
        ui.send("open-ticked", True)
        return names(ui)

    assert restore() == titles
    ui.tap(6.5, 0.5)
    assert restore() == titles
    assert "Already in My scenes" in ui.text("notices")
    draw(ui, 9)
    assert len(restore()) == len(titles) + 1


def test_notes_are_stored_while_they_are_typed_and_undone_as_one(duel, visit):
    duel.press("Menu", "Scene: name, grid, light, picture")
    for notes in ("The", "The butler", "The butler did it"):
        duel.enter("GM notes", notes)
        assert visit().scene.notes == notes
    duel.press("Close", "Undo")
    assert duel.scene.notes is None
    assert duel.scene.tokens


def test_tapping_tokens_in_two_tabs_forks_nothing(visit):
    first = stock(visit(), "Crypt")
    first.press("Select")
    second = visit()
    for ui in (first, second, first):
        ui.tap(6.5, 0.5)
    draw(second, 4)
    first.tap(0.5, 0.5)
    assert names(first) == ["Crypt"]
    assert len(visit().outlines()) == 2


def test_an_aim_alone_is_still_there_after_a_reload(duel, visit):
    duel.send("swap")
    assert visit().viewer.source == "t"


def test_taking_back_an_import_takes_all_its_scenes_out_of_my_scenes(visit, store):
    backup = backup_of(stock(visit(), "Mill", "Inn"))
    store.texts = {}
    ui = stock(visit(), "Crypt")
    mine = ui.scene
    ui.send("open", backup, "backup.json")
    ui.press("Open all 2", "Take it back")
    ui.send("open", b'{"line_of_sight": []}', "cave.uvtt")
    draw(ui)
    ui.press("Take it back")
    assert ui.scene is mine
    assert names(ui) == ["Crypt"]
    assert visit().scene.name == "Crypt"
    ui.press("Redo")
    assert names(ui) == ["Crypt", "cave"]


def test_a_closed_scene_keeps_its_new_name_through_undo_and_later_edits(visit):
    ui = stock(visit(), "Crypt")
    ui.press("Menu", "New scene", "Menu", "My scenes")
    ui.enter("Name of Crypt", "Vault")
    ui.press("Close", "Undo", "Undo")
    draw(ui, 5)
    assert names(ui) == ["Vault"]


def test_my_scenes_says_whether_storage_is_persistent_and_what_is_not_backed_up(visit):
    ui = stock(visit(), "Crypt")
    ui.press("Menu", "My scenes")
    for words in ("not persistent", "Safari", "install Defilade", "No backup"):
        assert words in ui.text("dialog")
    ui.send("persistent", True)
    ui.press("Back up all", "Close")
    draw(ui, 5)
    ui.press("Menu", "My scenes")
    assert "Storage is persistent" in ui.text("dialog")
    assert "Last backup: just now, and 1 scene changed since" in ui.text("dialog")


def test_a_backup_is_asked_for_when_there_is_much_to_lose_and_at_most_weekly(visit, monkeypatch):
    def reminded(days):
        monkeypatch.setattr(time, "time", lambda: now + days * DAY)
        return "Keep a backup" in visit().text("notices")

    now = time.time()
    stock(visit(), "Crypt")
    assert [reminded(days) for days in (0, 4, 5, 12)] == [False, True, False, True]
    backup_of(visit())
    assert not reminded(40)


def test_a_long_sitting_brings_the_reminder_without_a_reload(ui):
    for x in range(30):
        draw(ui, x)
    assert "Keep a backup" not in ui.text("notices")
    for x in range(30, 45):
        draw(ui, x)
    ui.press("Back up all")
    assert "Keep a backup" not in ui.text("notices")
    assert len(loads(ui.asked("download")[1]).obstacles) == 45


def test_a_wall_whose_unknown_key_has_points_of_its_own_is_stored_in_its_right_chunk(visit, store):
    walls = [wall((i, 5), (i, 6), kind="door", old={"points": []}) for i in range(600)]
    visit().load(obstacles=walls)
    ui = visit()
    ui.tap(300, 5.5)
    assert len(store.written[-1]) == 4
    assert visit().scene.obstacles == ui.scene.obstacles


def test_work_that_storage_refused_is_in_backups_and_downloads_and_is_stored_once_it_fits(
    visit, store
):
    ui = stock(visit(), "Spare", "Mill", "Crypt")
    store.problem = FULL
    draw(ui, 5)
    assert len(loads(backup_of(ui), pick="Crypt").obstacles) == 2
    ui.press("Make room")
    assert "latest changes are not stored" in ui.text("dialog")
    for steps in (["Download Crypt"], ["Open Mill", "Download the scene"]):
        ui.press(*steps)
        assert len(loads(ui.asked("download")[1]).obstacles) == 2
    ui.press("Make room", "Open Crypt")
    assert (len(ui.scene.obstacles), "Not saved" in ui.text("top")) == (2, True)
    ui.press("Make room", "Open Mill", "Make room", "Delete Spare")
    store.problem = None
    ui.press("Erase it for good")
    assert len(visit().scene.obstacles) == 2


def test_a_scene_from_the_bin_counts_as_not_backed_up(visit):
    ui = stock(visit(), "Mill", "Crypt")
    ui.press("Menu", "My scenes", "Delete Mill", "Back up all", "Bring back Mill")
    assert "1 scene changed since" in ui.text("dialog")


def test_taking_back_an_import_leaves_a_deleted_scene_in_the_bin(visit):
    ui = stock(visit(), "Crypt")
    ui.send("open", b'{"line_of_sight": []}', "cave.uvtt")
    ui.press("Menu", "My scenes", "Delete Crypt", "Close", "Take it back")
    assert names(ui) == []
