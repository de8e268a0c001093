import json
import os
import re

import pytest
from playwright.sync_api import expect

from defilade import loads
from defilade.scene.model import VERSION
from e2e.stories.scenes import COVERED, DUEL, png
from tests.formats.samples import FROZEN, FROZEN_2, before_house_rules_became_a_game

DENY_STORAGE = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
        configurable: true, get() { throw new DOMException("denied", "SecurityError"); },
    });
}"""
FILL_STORAGE = """({ texts, pictures, scene }) => new Promise((resolve) => {
    const name = `defilade:${new URL(".", location).pathname}`;
    if (scene) localStorage.setItem(`${name}:scene`, scene);
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
        const [kept, art] = ["texts", "pictures"].map((n) => request.result.createObjectStore(n));
        for (const [key, text] of Object.entries(texts)) kept.put(text, key);
        for (const [hash, { type, bytes }] of Object.entries(pictures)) {
            const { buffer } = Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0));
            art.put({ type, bytes: buffer }, hash);
        }
    };
    request.onsuccess = () => resolve(request.result.close());
})"""

HOLD_STORAGE = """new Promise((resolve) => {
    indexedDB.open(`defilade:${new URL(".", location).pathname}`).onsuccess = ({ target }) => {
        const texts = target.result.transaction("texts", "readwrite").objectStore("texts");
        const again = () => (texts.get("").onsuccess = () => (resolve(), window.freed || again()));
        again();
    };
})"""

# The page's clock jumps as it draws a token, as if that had taken a minute.
FREEZE = """{
    const [now, date] = [performance.now.bind(performance), Date.now];
    performance.now = () => now() + (document.querySelector("[data-token]") ? 60000 : 0);
    Date.now = () => date() - 60000;
}"""
LISTED = "#scenes li:not([aria-hidden])"


def draw(player, x):
    player.press("Wall")
    player.drag((x, -1), (x, 1), (x, 2))


def hold_storage(other_tab, site_url):
    """Storage answers no tab until the function that this returns is called."""
    other_tab.page.goto(f"{site_url}NOTICES.txt")
    other_tab.page.evaluate(HOLD_STORAGE)
    return lambda: other_tab.page.evaluate("freed = true")


def stored_names(player):
    player.press("Menu", "My scenes")
    expect(player("#scenes")).to_be_visible()
    names = player("#scenes input").evaluate_all("(fields) => fields.map((field) => field.value)")
    player.press("Close")
    return sorted(names)


def test_work_survives_a_reload_two_tabs_and_a_link(newcomer, site_url):
    first = newcomer().visit(site_url).load(name="Crypt", **DUEL)
    first.press("Menu", "Scene: name, grid, light, picture")
    first.choose_file("Choose a picture", "floor 10x5.png", png(200, 100))
    first.press("Dismiss")
    first.saved()
    draw(first, 2)
    assert first.reload().outlines() == [[[2, -1], [2, 2]]]
    expect(first("#layer-backdrop image[href^='blob:']")).to_be_visible()
    first.reads("#headline", "Thorn")

    second = newcomer(beside=first).visit(site_url)
    draw(first, 3)
    second.until("(scene) => scene.obstacles.length === 2")
    second.press("Wall")
    second.hold((4, -1), (4, 1), (4, 2))
    draw(first, 5)
    first.saved()
    second.let_go()
    second.reads("#notices", "Both versions are kept")
    assert stored_names(first) == ["Crypt", "Crypt (from this tab)"]
    assert [points[0][0] for points in first.reload().outlines()] == [2, 3, 5]

    first.load(name="Ambush", **COVERED).press("Share")
    link = first.field("Link").input_value()
    expect(first("#qr")).to_have_attribute("src", re.compile("^data:image/svg"))
    first.press("Close")
    second.page.goto(link)
    second.reads("#headline", "Half cover")
    expect(second.button("Wall")).to_have_count(0)
    second.press("Menu", "Make my own copy")
    draw(second, 1)
    second.saved()
    assert second.page.url == site_url
    assert stored_names(second) == ["Ambush", "Ambush", "Crypt", "Crypt (from this tab)"]
    second.page.goto(link[:-30])
    second.reads("#notices", "cut short")
    second.reload().page.wait_for_timeout(300)
    second.reads("#notices", "cut short")
    assert second.scene["tokens"] == []

    backup = first.download("Menu", "My scenes", "Back up all")
    assert loads(backup, pick="Crypt").assets
    first.press("Delete Crypt")
    expect(first(LISTED)).to_have_count(3)
    first.press("Bring it back")
    expect(first(LISTED)).to_have_count(4)


def test_a_reload_does_not_lose_what_slow_storage_has_yet_to_save(newcomer, site_url):
    player = newcomer().visit(site_url).load(name="Crypt", **DUEL)
    player.saved()
    free_storage = hold_storage(newcomer(beside=player), site_url)
    draw(player, 2)
    draw(player, 3)
    player.reads("#save-status", "Saving")
    player.page.reload()
    free_storage()
    assert [points[0][0] for points in player.ready().outlines()] == [2, 3]
    assert stored_names(player) == ["Crypt"]


def test_my_scenes_waits_for_slow_storage_and_shows_no_old_list(newcomer, site_url):
    player = newcomer().visit(site_url).load(name="Crypt", **DUEL)
    assert stored_names(player) == ["Crypt"]
    player.press("Menu", "New scene")
    player.tap(*player.middle)
    player.saved()
    free_storage = hold_storage(newcomer(beside=player), site_url)
    player.press("Menu", "My scenes")
    expect(player(LISTED)).to_have_count(0)
    player.reads("#dialog", "Reading your scenes")
    free_storage()
    expect(player(LISTED)).to_have_count(2)


@pytest.mark.parametrize("frozen", [FROZEN, FROZEN_2], ids=["version 1", "version 2"])
def test_what_a_release_stored_opens_whole(newcomer, site_url, frozen):
    player = newcomer()
    player.page.goto(f"{site_url}NOTICES.txt")
    player.page.evaluate(FILL_STORAGE, json.loads((frozen / "storage.json").read_bytes()))
    saved = player.visit(site_url).download("Menu", "Download the scene")
    expected = json.loads((frozen / "scene.json").read_bytes()) | {"version": VERSION}
    assert before_house_rules_became_a_game(loads(saved)) == expected


def test_full_storage_is_told_and_a_download_offered(newcomer, site_url):
    player = newcomer()
    origin = site_url.split("/games")[0]
    cdp = player.page.context.new_cdp_session(player.page)
    cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 200_000})
    player.visit(site_url)
    noise = [
        {**DUEL["tokens"][0], "id": f"n{i}", "notes": os.urandom(9000).hex()} for i in range(60)
    ]
    player.load(tokens=noise)
    player.reads("#notices [role=alert]", "storage is full")
    player.reads("#save-status", "Not saved")
    assert len(loads(player.download("Download the scene")).tokens) == 60
    asked = []
    player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    assert (len(player.reload().scene["tokens"]), asked) == (60, ["beforeunload"])
    player.reads("#save-status", "Not saved")


def test_a_scene_that_froze_the_page_is_not_reopened_unasked(newcomer, site_url):
    first = newcomer()
    first.page.add_init_script(FREEZE)
    first.page.goto(f"{site_url}NOTICES.txt")
    first.page.evaluate(FILL_STORAGE, json.loads((FROZEN_2 / "storage.json").read_bytes()))
    name = first.visit(site_url).scene["name"]
    second = newcomer(beside=first)
    first.page.close()
    second.visit(site_url).reads("#notices", f"{name} did not finish opening")
    assert second.scene["tokens"] == []
    second.press("Open it anyway")
    second.reads("h1", name)
    assert second.reload().scene["name"] == name


def test_denied_storage_is_told_and_the_page_still_works(newcomer, site_url):
    player = newcomer()
    player.page.add_init_script(DENY_STORAGE)
    player.visit(site_url).load(**DUEL)
    draw(player, 3)
    player.reads("#headline", "Full cover")
    player.reads("#notices [role=alert]", "does not let the page store")


@pytest.mark.parametrize("touch", [False, True])
def test_two_slow_clicks_delete_one_scene_and_the_bin_outlasts_a_reload(newcomer, site_url, touch):
    player = newcomer(touch).visit(site_url)
    for name in ("Mill", "Inn", "Crypt", "Tower"):
        draw(player.load(name=name, **DUEL), 2)
    player.press("Menu", "My scenes", "Delete Tower")
    expect(player(LISTED)).to_have_count(3)
    box = player.button("Delete Crypt").bounding_box()
    for _ in range(2):
        (player.page.touchscreen.tap if touch else player.page.mouse.click)(
            box["x"] + 20, box["y"] + 20
        )
        player.page.wait_for_timeout(600)
    player.reads("#dialog", "Crypt is in the bin")
    assert stored_names(player.reload()) == ["Inn", "Mill"]
    player.press("Menu", "My scenes")
    player.reads("#safety", "not persistent")
    player.unfold("Bin (2)")
    player.press("Bring back Crypt", "Delete Inn", "Close", "Undo")
    player.saved()
    assert player.reload().scene["name"] == "Inn"
    assert stored_names(player) == ["Crypt", "Inn", "Mill"]


def test_notes_being_typed_survive_a_reload(newcomer, site_url):
    player = newcomer().visit(site_url).load(name="Crypt", **DUEL)
    player.press("Menu", "Scene: name, grid, light, picture")
    player("#dialog textarea").press_sequentially("The butler")
    player.until("(scene) => scene.notes === 'The butler'")
    player.page.keyboard.type(" did it")
    assert player.reload().scene["notes"] == "The butler did it"


def test_a_reload_during_an_import_keeps_the_map_and_asks_for_its_art(newcomer, site_url):
    player = newcomer().visit(site_url)
    free_storage = hold_storage(newcomer(beside=player), site_url)
    player.page.bring_to_front()
    player.drop("Floor 10x5.png", png(200, 100))
    player.reads("#save-status", "Saving")
    player.page.reload()
    free_storage()
    player.ready().reads("#notices", "picture of this scene was never stored")
    assert b"asset:" not in player.download("Menu", "Export as Universal VTT")
    player.choose_file("Add the picture", "floor.png", png(200, 100))
    expect(player("#layer-backdrop image[href^='blob:']")).to_be_visible()
    player.saved()
    expect(player.reload()("#layer-backdrop image[href^='blob:']")).to_be_visible()


def test_art_that_does_not_fit_is_not_called_saved(newcomer, site_url):
    player = newcomer()
    cdp = player.page.context.new_cdp_session(player.page)
    quota = {"origin": site_url.split("/games")[0], "quotaSize": 1_000_000}
    cdp.send("Storage.overrideQuotaForOrigin", quota)
    player.visit(site_url).drop("Floor 10x5.png", png(200, 100) + os.urandom(3_000_000))
    player.reads("#save-status", "Picture not saved")
    player.reads("#notices [role=alert]", "a reload will lose it")
    assert player.reload().scene["name"] == "Floor 10x5"
    player.reads("#notices", "Add the picture")
