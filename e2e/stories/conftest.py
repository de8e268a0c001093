"""Starting Python takes seconds, so most stories share one desktop page and one tablet page."""

import pytest

from e2e.stories.games import choose_game
from e2e.stories.player import Player

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
CHOSEN_GAME = "localStorage.getItem(`defilade:${location.pathname}:prefers-game`)"


@pytest.fixture(scope="session")
def faults():
    return []


@pytest.fixture(autouse=True)
def _no_faults(faults):
    yield
    found, faults[:] = list(faults), []
    assert not found, "\n".join(map(str, found))


@pytest.fixture(scope="session")
def open_page(faults):
    def opened(context):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        return page

    return opened


def _shared(browser, site_url, open_page, device):
    context = browser.new_context(service_workers="block", **device)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = Player(open_page(context), device is TABLET).visit(site_url)
    # Or the reminder to back up would come over the map in whichever story made the fortieth save.
    player.load().download("Menu", "My scenes", "Back up all")
    player.press("Close")
    yield player
    context.close()


def _cleared(player):
    """With a blank scene, and no notice or choice of game left by the story before."""
    player.load().settle()
    if player.frame.evaluate(CHOSEN_GAME) != "guardian":
        choose_game(player, "guardian")
    player("#notices [aria-label=Dismiss]").evaluate_all("(all) => all.forEach((b) => b.click())")
    return player


@pytest.fixture(scope="session")
def _desktop(browser, site_url, open_page):
    yield from _shared(browser, site_url, open_page, DESKTOP)


@pytest.fixture(scope="session")
def _tablet(browser, site_url, open_page):
    yield from _shared(browser, site_url, open_page, TABLET)


@pytest.fixture
def desk(_desktop):
    return _cleared(_desktop)


@pytest.fixture
def tablet(_tablet):
    _tablet.page.set_viewport_size(TABLET["viewport"])
    return _cleared(_tablet)


@pytest.fixture(params=["desk", "tablet"])
def anyone(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def newcomer(browser, open_page):
    """Makes a browser that has never seen the site. It has not yet visited anything."""
    contexts = []

    def arrive(touch=False, beside=None):
        if beside is None:
            contexts.append(
                browser.new_context(service_workers="block", **(TABLET if touch else DESKTOP))
            )
        return Player(open_page(beside.page.context if beside else contexts[-1]), touch)

    yield arrive
    for context in contexts:
        context.close()
