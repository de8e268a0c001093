"""What a page leaves to the next one: scenes that hung it, and work that storage refused."""

import json
from contextlib import contextmanager, suppress

import pytest

from defilade import dumps, loads
from defilade.formats import links
from defilade.page.screen import Screen
from defilade.page.start import begin
from defilade.storage.store import StorageError, Write
from tests.page import driver
from tests.page.driver import DUEL, FULL
from tests.page.sheet_pages import all_markup
from tests.page.test_lost_work import backup_of, stock
from tests.page.test_storage import draw, names

TOWER = loads({"format": "defilade", "version": 1, "name": "Tower", **DUEL})
LINK = "#map=" + links.pack(TOWER)


class HungError(Exception):
    pass


class Browser:
    """Keeps what the page's JavaScript keeps from one visit to the next."""

    def __init__(self, visit, store, monkeypatch):
        self._visit, self._store, self._monkeypatch = visit, store, monkeypatch
        self.marks, self.unfinished, self._own, self._page = set(), [], set(), None
        monkeypatch.setattr(driver, "begin", self._begin)

    def visit(self, **how):
        """Close the page, with no word to it, and open another."""
        for name, *arguments in self._page.effects if self._page else ():
            if name == "hand-over":
                writes, guards = json.loads(json.dumps(arguments))
                self.unfinished = [w for w in self.unfinished if w[0] not in guards] + writes
        self._page, self._own = None, set()
        self._page = self._visit(**how)
        return self._page

    async def _begin(self, app, *arguments):
        def mark(key):
            self.marks.add(key)
            self._own.add(key)

        def ask(effect, *rest, ask=app.host.ask):
            if effect == "opened":
                self.marks -= self._own
            ask(effect, *rest)

        app.host.ask = ask
        with suppress(StorageError):
            for write in self.unfinished:
                await self._store.write(write)
            self.unfinished = []
        app.scenes.openings.connect(self.marks, mark)
        await app.scenes.recover([Write(*write) for write in self.unfinished])
        await begin(app, *arguments)

    @contextmanager
    def hanging(self, frames=0):
        """The page hangs when it draws the tower, after so many frames that ask for another."""
        frame, drawn = Screen.frame, []

        def hang(screen, *how):
            if screen._app.document.scene.name != "Tower":
                return frame(screen, *how)
            if len(drawn) == frames:
                raise HungError
            drawn.append(screen)
            return frame(screen, *how) | {"again": True}

        with self._monkeypatch.context() as patch:
            patch.setattr(Screen, "frame", hang)
            with pytest.raises(HungError):
                yield


@pytest.fixture
def browser(visit, store, monkeypatch):
    return Browser(visit, store, monkeypatch)


def left_closed(ui):
    return ui.scene.tokens == () and "did not finish opening" in ui.text("notices")


@pytest.mark.parametrize("frames", [0, 2])
@pytest.mark.parametrize("way", ["file", "backup", "my scenes", "start", "undo"])
def test_a_scene_that_hung_the_page_is_left_closed(browser, store, way, frames):
    ui = stock(browser.visit(), "Mill", "Tower")
    backup = backup_of(ui)
    ui.send("new")
    if way in ("file", "backup"):
        store.texts = {}
    with browser.hanging(frames):
        if way == "file":
            ui.send("open", dumps(TOWER), "tower.json")
        elif way == "backup":
            ui.send("open", backup, "backup.json")
            ui.press("Open the ticked ones")
        elif way == "my scenes":
            ui.press("Menu", "My scenes", "Open Tower")
        elif way == "start":
            browser.visit()
        else:
            ui.press("Undo")
    tower = next(key for key, text in store.texts.items() if '"name": "Tower"' in text)
    for key in [key for key in store.texts if key.startswith("entry:") and key != tower]:
        store.texts[key] = json.dumps(json.loads(store.texts[key]) | {"saved": 1})
    for last in (tower.split(":")[1], "", "deleted"):
        assert left_closed(browser.visit(last=last))


@pytest.fixture
def after_a_hang(browser):
    stock(browser.visit(), "Mill", "Tower")
    with browser.hanging():
        browser.visit()
    return browser.visit()


def test_it_is_downloaded_backed_up_and_deleted_without_being_opened(browser, after_a_hang):
    ui = after_a_hang
    ui.press("Download it")
    assert len(loads(ui.asked("download")[1]).obstacles) == 1
    assert loads(backup_of(ui), pick="Tower").tokens
    assert left_closed(ui)
    ui.press("Delete it")
    assert (ui.scene.tokens, names(ui)) == ((), ["Mill"])
    assert browser.visit().scene.name == "Mill"


def test_a_scene_that_opens_when_asked_is_trusted_again(browser, after_a_hang):
    after_a_hang.press("Open it anyway")
    assert "did not finish" not in after_a_hang.text("notices")
    assert (browser.visit().scene.name, browser.marks) == ("Tower", set())


def test_opening_another_scene_does_not_clear_it(browser, after_a_hang):
    after_a_hang.press("Menu", "My scenes")
    assert "It did not finish opening" in after_a_hang.text("dialog")
    after_a_hang.press("Open Mill")
    assert browser.visit(last=after_a_hang.app.document.home.id).scene.name == "Mill"
    assert left_closed(browser.visit())


def test_the_players_are_told_without_its_name(browser, after_a_hang):
    ui = browser.visit(team="Blue")
    assert (left_closed(ui), ui.viewer.team, "Tower" in all_markup(ui)) == (True, "Blue", False)


@pytest.mark.parametrize("how", [{"link": LINK}, {"held": dumps(TOWER)}], ids=["link", "held"])
def test_a_link_or_a_pages_own_scene_that_hung_it_is_left_closed(browser, how):
    with browser.hanging():
        browser.visit(**how)
    ui = browser.visit(**how)
    assert left_closed(ui)
    if "link" in how:
        ui.press("Download it")
        assert loads(ui.asked("download")[1]).tokens == TOWER.tokens
    ui.press("Open it anyway")
    browser.marks.remove(*ui.asked("open-anyway"))
    assert browser.visit(**how).scene.name == "Tower"


@pytest.mark.parametrize("stored", [True, False], ids=["a stored scene", "a new one"])
def test_edits_that_storage_refused_come_back_and_are_not_called_saved(browser, store, stored):
    ui = stock(browser.visit(), "Crypt") if stored else browser.visit()
    store.problem = FULL
    if not stored:
        stock(ui, "Crypt")
    for x in (5, 6):
        draw(ui, x)
        assert ui.session.status()["isAtRisk"]
        drawn, ui = ui.outlines(), browser.visit(last=ui.asked("remember")[0])
        assert (ui.outlines(), "Not saved" in ui.text("top")) == (drawn, True)
        assert FULL in ui.text("notices")
    store.problem = None
    ui = browser.visit()
    assert (ui.outlines(), "Saved" in ui.text("top"), names(ui)) == (drawn, True, ["Crypt"])
    assert not ui.session.status()["isAtRisk"]


def test_a_scene_that_was_never_stored_is_listed_renamed_and_erased_for_good(browser, store):
    ui = browser.visit()
    store.problem = FULL
    stock(ui, "Crypt").press("Menu", "New scene", "Make room")
    ui.enter("Name of Crypt", "Vault")
    ui = browser.visit()
    ui.press("Make room", "Delete Vault", "Erase it for good")
    assert not ui.session.status()["isAtRisk"]
    store.problem = None
    assert names(browser.visit()) == []


@pytest.mark.parametrize("trouble", [None, "scene", "picture"])
def test_our_own_reload_asks_first_if_anything_is_unsaved(duel, store, trouble):
    store.problem, store.room_for_pictures = FULL if trouble == "scene" else None, not trouble
    duel.send("picture", "portrait:a", "ab12", 64, 64, None, "face.png")
    duel.send("new")
    duel.send("ask-to-reload")
    if trouble:
        assert ["reload"] not in duel.effects
        duel.press("Download it", "Reload anyway")
        assert loads(duel.asked("download")[1]).tokens
    assert ["reload"] in duel.effects


def test_leaving_asks_first_while_a_new_picture_is_being_stored(duel):
    async def asks_after(*command):
        duel.session.send(command)
        return duel.session.status()["isAtRisk"]

    picture = "picture", "portrait:a", "ab12", 64, 64, None, "face.png"
    assert duel.loop.run_until_complete(asks_after(*picture))
    duel.send("swap")
    assert not duel.loop.run_until_complete(asks_after("swap"))
    assert not duel.session.status()["isAtRisk"]
