"""A GM at a desk, and a TV at the table."""

import base64
import json
import zipfile
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

import defilade
from e2e.stories.player import Player
from tests.players.tombs import FLOOR, tomb
from tests.players.twins import HUSH

# Keeps all that the window is sent.
LISTENING = """heard = []; blobs = [];
addEventListener("message", ({data}) => {
    heard.push(JSON.stringify(data));
    blobs.push(...(data.playersScreen?.pictures ?? []).map(([, blob]) => blob));
});"""
KEEPING_CALLS = """calls = [];
addEventListener("message", ({data, source}) => { calls.push(data); tv = source; });"""
# Counts the answers to a call from a window that is closing.
CALLING_LATE = """() => {
    let answers = 0;
    tv.postMessage = () => answers++;
    tv.close();
    dispatchEvent(new MessageEvent("message", {data: calls[0], source: tv, origin}));
    return answers;
}"""
LAST_PICTURE = (
    """async () => btoa(String.fromCharCode(...new Uint8Array(await blobs.at(-1).arrayBuffer())))"""
)


def crypt(beyond=1):
    scene = tomb(0, beyond) | {"ambient": "bright", "notes": HUSH, "party": "Blue"}
    scene["tokens"] = [
        {"id": "ash", "name": "Ash", "x": 3.5, "y": 3.5, "team": "Blue"},
        {"id": "imp", "name": "Imp", "x": 8.5, "y": 3.5, "team": "Red"},
        {"id": "spy", "name": HUSH, "x": 7.5, "y": 8.5, "team": "Red", "secret": True},
        {"id": "ogre", "name": "Ogre", "x": 13.5, "y": 5.5, "team": "Red"},
    ]
    return scene | {"focus": {"source": "ash", "target": "imp"}}


def switched_on(gm):
    gm.page.context.add_init_script(LISTENING)
    with gm.page.context.expect_page() as opened:
        gm.press("Menu", "Players' screen")
    opened.value.set_viewport_size({"width": 1920, "height": 1080})
    return Player(opened.value)


def shows(tv, *ids):
    expect(tv("[data-token]")).to_have_count(len(ids), timeout=30_000)
    assert {one.get_attribute("data-token") for one in tv("[data-token]").all()} == set(ids)


def test_the_tv_follows_the_fight_gets_no_secret_and_outlasts_reloads(newcomer, site_url, faults):
    gm = newcomer().visit(site_url).load(**crypt() | {"party": None})
    tv = switched_on(gm)
    tv.page.on("pageerror", faults.append)
    tv.reads("#headline", "Waiting for the GM")
    shows(tv)
    gm.press("Blue")
    shows(tv, "ash", "imp")
    tv.reads("#headline", "No cover")
    expect(tv("button, input, select")).to_have_count(0)
    art = Image.open(BytesIO(base64.b64decode(tv.page.evaluate(LAST_PICTURE))))
    assert (art.size, art.getpixel((20, 20))) == ((128, 128), pytest.approx(FLOOR, abs=8))

    gm.drag((7.5, 8.5), (7.5, 7), (6.5, 3.5))
    gm.press("Turns", "Start the fight")
    tv.reads("#turn h2", "Ash")
    gm.hold((3.5, 3.5), (6, 4), (8.5, 5.5))
    expect(tv("g:has(> [data-token=ash])")).to_have_attribute("transform", "translate(8.5 5.5)")
    gm.let_go()
    gm.press("Next turn")
    tv.reads("#turn h2", "The GM's turn")
    heard = tv.page.evaluate("heard.join()")
    assert not any(word in heard for word in (HUSH, "spy", "Ogre", "furniture"))

    gm.tap(10, 5.5)
    shows(tv, "ash", "imp", "ogre")
    gm.tap(10, 5.5)
    shows(tv, "ash", "imp")
    fog = tv("#layer-unexplored .fog").get_attribute("d")
    assert max(float(n) for n in fog.split("Z", 1)[1].strip("MZ").replace("ZM", " ").split()) > 13

    gm.saved()
    tv.page.reload()
    shows(tv, "ash", "imp")
    gm.reload()
    gm.drag((8.5, 3.5), (8, 4), (7.5, 2.5))
    expect(tv("g:has(> [data-token=imp])")).to_have_attribute("transform", "translate(7.5 2.5)")
    assert tv("#layer-unexplored .fog").get_attribute("d") == fog
    expect(tv("#layer-backdrop image[href^='blob:']")).to_be_visible()

    gm.press("What the players' screen shows")
    gm.enter("True size", True)
    gm.enter("Its diagonal, inches", "20")
    per_inch = tv.page.evaluate("Math.hypot(screen.width, screen.height) / 20")
    tv.page.wait_for_function(
        f"() => Math.abs(map.style.getPropertyValue('--pixel') * {per_inch} - 1) < 1e-6"
    )
    tv.page.mouse.click(300, 300)
    tv.page.wait_for_function("() => document.fullscreenElement")
    with tv.page.expect_event("close"):
        gm.press("Close the screen")

    gm.frame.evaluate("window.open = () => null")
    gm.press("Menu", "Players' screen")
    gm.reads("#notices", "Allow pop-ups")


def test_a_teams_downloads_have_none_of_the_pixels_beyond_its_ground(desk):
    made = []
    for beyond in (1, 2):
        desk.load(**crypt(beyond)).press("Share", "A file")
        file = desk.download("Download the scene")
        expect(desk("#preview image[href^='blob:']")).to_be_visible()
        made.append((file, *(desk.download(kind, f"Download {kind}") for kind in ("SVG", "PNG"))))
        desk.press("Close")
    assert made[0] == made[1]
    (url,) = json.loads(file)["assets"].values()
    art = Image.open(BytesIO(base64.b64decode(url.partition(",")[2])))
    assert {color for _, color in art.getcolors()} == {(*FLOOR, 255), (0, 0, 0, 0)}


def test_a_label_is_typed_by_touch_and_each_step_gets_a_picture(tablet):
    tablet.load(**crypt()).press("Add", "Label")
    tablet.tap(4, 7)
    tablet.page.keyboard.type("Mind the <pit>\n")
    tablet.reads("#layer-notes", "Mind the <pit>")
    tablet.press("Turns", "Record a step", "Record a step", "Share", "A file", "PNG")
    tablet.unfold("More options")
    tablet.enter("Width", "600")
    archive = zipfile.ZipFile(BytesIO(tablet.download("Download PNG")))
    pictures = [archive.read(name) for name in archive.namelist()]
    assert [Image.open(BytesIO(data)).width for data in pictures] == [600, 600]
    carried = defilade.loads(pictures[1])
    assert (len(tablet.scene["steps"]), len(carried.steps)) == (2, 1)
    assert {marking.text for marking in carried.markings} == {"The hall", "Mind the <pit>"}
    tablet.press("Close")


def test_late_calls_neither_restart_the_screen_nor_bring_a_closed_one_back(newcomer, site_url):
    gm = newcomer().visit(site_url).load(**crypt())
    # A busy page hears several calls before the window has its first answer.
    gm.frame.evaluate(KEEPING_CALLS)
    tv = switched_on(gm)
    shows(tv, "ash", "imp")
    tv.page.evaluate("opener.postMessage(opener.calls[0], location.origin)")
    gm.drag((3.5, 3.5), (4, 4), (4.5, 4.5))
    expect(tv("g:has(> [data-token=ash])")).to_have_attribute("transform", "translate(4.5 4.5)")
    assert tv.page.evaluate("heard.join()").count('"afresh":true') == 1
    assert gm.frame.evaluate(CALLING_LATE) == 0
