"""Python runs in a worker. The map does not wait for it, and it can be stopped and replaced."""

import json

import pytest
from playwright.sync_api import expect

from defilade import bundled
from e2e.stories.conftest import TABLET
from e2e.stories.player import Player
from e2e.stories.scenes import DUEL
from e2e.visiting import PATIENCE_MS, run_python

# Keeps the newest worker within a test's reach, and holds Python back while `held` is set.
WATCH_WORKERS = """{
    const { postMessage } = Worker.prototype;
    const waiting = [];
    window.letThrough = () => (window.held = false, waiting.splice(0).forEach((post) => post()));
    Worker.prototype.postMessage = function (...message) {
        window.worker = this;
        const post = () => postMessage.apply(this, message);
        if (window.held && !["boot", "part", undefined].includes(message[0].defilade?.type)) {
            waiting.push(post);
        } else post();
    };
}"""
# The page never gets the checkpoint that has the next edit.
KILL_AFTER_NEXT_EDIT = """void worker.addEventListener("message", function kill(event) {
    const texts = JSON.parse(event.data.defilade?.aftermath ?? "{}").checkpoint?.texts ?? {};
    const heads = Object.values(texts).filter((text) => text?.startsWith('{"rest"'));
    const log = heads.length && JSON.parse(heads.at(-1)).chunks.log;
    if (!log) return;
    window.logBefore = texts[log.at(-1)].split("\\n").map((line) => JSON.parse(line));
    event.stopImmediatePropagation();
    worker.terminate();
}, true)"""
# A tab that was showing Blue's view. It keeps every frame that Python sends.
IN_BLUES_VIEW = """{
    sessionStorage.setItem(`defilade:${location.pathname}:view`, "Blue");
    window.framesSent = [];
    window.Worker = class extends Worker {
        constructor(script) {
            super(script);
            this.addEventListener("message", ({ data }) => framesSent.push(data.defilade?.frame));
        }
    };
}"""
# From now on, any edit that makes a wall at x = 7 never ends.
HANG = """
from defilade.editor.document import Document
commit = Document.commit
def hang(document, scene, *rest):
    while any(one.points[0][0] == 7 for one in scene.obstacles):
        pass
    commit(document, scene, *rest)
Document.commit = hang
lambda _=None: None
"""


@pytest.fixture(scope="module")
def _watched(browser, site_url, open_page):
    with browser.new_context(service_workers="block", **TABLET) as context:
        context.add_init_script(WATCH_WORKERS)
        yield Player(open_page(context), True).visit(site_url)


@pytest.fixture
def gm(_watched):
    _watched.load(name="Crypt", **DUEL)
    _watched("#notices [aria-label=Dismiss]").evaluate_all("(b) => b.forEach((b) => b.click())")
    _watched.saved()
    return _watched


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def restarted(player, words):
    expect(player("#notices")).to_contain_text(words, timeout=PATIENCE_MS)
    player.settle()


def test_a_token_follows_the_finger_and_the_map_pans_while_python_is_silent(gm):
    first = DUEL["tokens"][0]
    disc = gm(f'[data-token="{first["id"]}"]')
    gm.page.evaluate("held = true")
    gm.hold((first["x"], first["y"]), (1.2, 1.4), (2.3, 2.6))
    assert middle_of(disc) == pytest.approx(gm.on_screen(2.3, 2.6), abs=2)
    gm.fingers("touchEnd")
    expect(gm("#answer")).to_have_css("opacity", "0.4")
    assert middle_of(disc) == pytest.approx(gm.on_screen(2.3, 2.6), abs=2)

    gm.hold((2.3, 2.6), (2.8, 2.6), (3.3, 2.6))
    assert middle_of(disc) == pytest.approx(gm.on_screen(3.3, 2.6), abs=2)
    gm.fingers("touchMove", gm.on_screen(2.3, 2.6))
    gm.fingers("touchEnd")

    left = gm.view[0]
    gm.hold((4, -2), (3.5, -2), (3, -2))
    gm.fingers("touchEnd")
    assert gm.view[0] == pytest.approx(left + 1, abs=0.05)
    gm.page.evaluate("letThrough()")
    gm.settle()
    assert gm.view[0] == pytest.approx(left + 1, abs=0.05)
    assert middle_of(disc) == pytest.approx(gm.on_screen(2.5, 2.5), abs=2)
    expect(gm("#answer")).to_have_css("opacity", "1")
    expect(gm("#carried > *")).to_have_count(0)


def test_a_label_that_is_typed_before_its_field_shows_keeps_its_words(gm):
    gm.press("Add", "Label")
    gm.page.evaluate("held = true")
    gm.page.touchscreen.tap(*gm.on_screen(3, 2))
    expect(gm("#stand-in")).to_be_focused()
    gm.page.keyboard.type("Pit\n")
    gm.page.evaluate("letThrough()")
    gm.settle()
    assert [one["text"] for one in gm.scene["markings"]] == ["Pit"]


def test_a_dialog_that_was_closed_is_not_reopened_by_a_late_frame(gm):
    gm.press("Menu")
    gm.page.evaluate("held = true; void defilade.scene()")
    gm.page.keyboard.press("Escape")
    expect(gm("#dialog")).to_be_hidden()
    gm("#dialog").evaluate(
        """(dialog) => {
            window.toggles = 0;
            new MutationObserver(() => toggles++).observe(dialog, { attributeFilter: ["open"] });
            letThrough();
        }"""
    )
    gm.settle()
    assert gm.page.evaluate("toggles") == 0
    gm.press("Menu")
    expect(gm("#dialog")).to_be_visible()
    gm.press("Close")


def test_dice_that_were_shown_fall_the_same_after_a_restart(gm):
    gm.load(**json.loads((bundled.folder("static") / "examples/crypt-fight.json").read_bytes()))
    gm.settle()
    gm.page.evaluate(KILL_AFTER_NEXT_EDIT)
    gm.button("Roll").tap()
    restarted(gm, "Your scene is whole")
    assert gm.scene["log"] == gm.page.evaluate("logBefore") != []


def test_a_worker_that_is_killed_in_the_middle_of_an_edit_loses_nothing(gm):
    gm.page.evaluate("window.sameVisit = true")
    gm.press("Wall")
    gm.drag((2, -1), (2, 1), (2, 2))
    view = gm.view
    gm.hold((4, -1), (4, 0), (4, 1))
    gm.page.evaluate("worker.terminate()")
    gm.fingers("touchMove", gm.on_screen(4, 2))
    gm.fingers("touchEnd")
    restarted(gm, "Your scene is whole")
    walls = [[[2, -1], [2, 2]], [[4, -1], [4, 2]]]
    assert (gm.outlines(), gm.view, gm.page.evaluate("sameVisit")) == (walls, view, True)
    gm.reads("#headline", "Full cover")
    gm.press("Undo", "Undo")
    assert gm.outlines() == []
    gm.press("Redo", "Redo")
    gm.saved()
    assert gm.reload().outlines() == walls
    expect(gm("#notices")).not_to_contain_text("Both versions")


def test_a_worker_that_hangs_is_replaced_and_the_players_see_no_more(gm):
    lurker = {"id": "lurker", "x": 3.5, "y": 2.5, "team": "Red", "secret": True}
    gm.load(**{**DUEL, "party": "Blue", "tokens": [*DUEL["tokens"], lurker]})
    gm.press("Menu")
    with gm.page.context.expect_page() as opened:
        gm.press("Players' screen")
    with opened.value as screen:
        expect(screen.locator("[data-token]")).to_have_count(2)
        gm.page.bring_to_front()
        gm.page.workers[-1].evaluate("void setTimeout(() => { for (;;); })")
        first = DUEL["tokens"][0]
        before = screen.locator("#layer-tokens").inner_html()
        gm.hold((first["x"], first["y"]), (1, 1), (1.5, 2.5))
        gm.fingers("touchEnd")
        restarted(gm, "Your scene is whole")
        assert (gm.token(first["id"])["x"], gm.token(first["id"])["y"]) == (1.5, 2.5)
        expect(screen.locator('[transform="translate(1.5 2.5)"] > [data-token]')).to_have_count(1)
        assert screen.locator("#layer-tokens").inner_html() != before
        expect(screen.locator("[data-token]")).to_have_count(2)


def test_long_work_shows_progress_and_can_be_stopped(gm):
    gm.press("Wall")
    gm.drag((2, -1), (2, 1), (2, 2))
    run_python(gm.page, HANG)
    gm.hold((7, -1), (7, 1), (7, 2))
    gm.fingers("touchEnd")
    expect(gm.page.get_by_role("progressbar", name="Still working")).to_be_visible()
    gm.button("Stop").tap()
    restarted(gm, "Stopped")
    assert gm.outlines() == [[[2, -1], [2, 2]]]
    gm.drag((4, -1), (4, 1), (4, 2))
    assert len(gm.outlines()) == 2
    gm.press("Undo", "Undo")
    assert gm.outlines() == []


def test_the_first_picture_pans_and_takes_taps_before_python_has_started(newcomer, site_url):
    player = newcomer(touch=True)
    player.page.add_init_script(f"{WATCH_WORKERS}; window.held = true")
    player.page.goto(site_url)
    expect(player("#map image")).to_be_visible()
    left = player.view[0]
    player.hold((2, 6), (1.5, 6), (1, 6))
    player.fingers("touchEnd")
    view = player.view
    assert view[0] == pytest.approx(left + 1, abs=0.05)
    orc = (7.5, 3.5)
    player.page.touchscreen.tap(*player.on_screen(*orc))
    expect(player(".early-tap")).to_have_count(1)
    assert player.page.evaluate("document.body.dataset.state") == "starting"

    player.page.evaluate("letThrough()")
    player.ready().reads("#headline", "Orc")
    assert player.view == view
    expect(player("#map image, .early-tap")).to_have_count(0)

    player.press("Wall")
    player.page.evaluate("held = true")
    player.hold((1, 5), (1, 6), (1, 7))
    player.fingers("touchEnd")
    expect(player.button("Stop")).to_be_visible()
    player.page.reload()
    player.page.evaluate("letThrough()")
    assert player.ready().outlines()[-1] == [[1, 5], [1, 7]]


def test_a_file_that_opens_in_a_teams_view_is_never_drawn_for_the_gm(newcomer, site_url):
    lurker = {"id": "lurker", "x": 3.5, "y": 2.5, "team": "Red", "secret": True}
    scene = {"format": "defilade", "version": 3, **DUEL, "tokens": [*DUEL["tokens"], lurker]}
    player = newcomer()
    player.page.route("**/crypt.json", lambda route: route.fulfill(json=scene))
    player.page.add_init_script(IN_BLUES_VIEW)
    player.visit(f"{site_url}?scene=crypt.json").settle()
    expect(player("[data-token]")).to_have_count(2)
    frames = player.page.evaluate("framesSent.join()")
    assert "Thorn" in frames
    assert "lurker" not in frames
