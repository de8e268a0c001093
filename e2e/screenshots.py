"""Retakes the pictures in the docs: `python -m e2e.screenshots`."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from bench.art import art
from defilade import dumps
from defilade.page.examples import example
from defilade.site.builder import build
from e2e.hosting import serve_folder
from e2e.relay import Relay
from e2e.stories.live import People
from e2e.stories.player import Player

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take_all(browser, url):
    def arrive(width, height, **device):
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, service_workers="block", **device)
        player = Player(page).visit(url)
        player("#map [data-icon]").first.wait_for()
        if width > height:
            player.press("D&D 5e")
        return player

    def in_the_crypt(player):
        player.press("Menu", "Examples")
        player.page.get_by_role("button", name="Fight in the crypt").click()
        player.settle()
        player.tap(14.5, 10.5)
        return player

    desk = in_the_crypt(arrive(1180, 820))
    desk.page.screenshot(path=IMAGES / "fight.png")
    desk.press("Add")
    desk("#dialog").screenshot(path=IMAGES / "palette.png")

    desk.press("Close", "Share")
    desk("#dialog").screenshot(path=IMAGES / "share.png")

    desk.press("Close", "Menu")
    with desk.page.context.expect_page() as opened:
        desk.press("Players' screen")
    with opened.value as screen:
        screen.set_viewport_size({"width": 1280, "height": 720})
        screen.locator("#grade").wait_for()
        screen.wait_for_timeout(500)
        screen.screenshot(path=IMAGES / "screen.png")

    inn = arrive(1180, 820)
    inn.press("Menu", "Examples")
    inn.page.get_by_role("button", name="The two-storey inn").click()
    inn.settle()
    inn.press("Storey above")
    inn("#reason").click()
    inn("#side-view").scroll_into_view_if_needed()
    inn.page.screenshot(path=IMAGES / "storeys.png")

    tablet = arrive(1180, 820, color_scheme="dark")
    tablet.press("Menu", "Examples")
    tablet.page.get_by_role("button", name="Street firefight").click()
    tablet.settle()
    tablet.press("Tactics", "From the attacker")
    tablet("#study-done").wait_for()
    tablet.page.screenshot(path=IMAGES / "tactics.png")

    tracing = arrive(1180, 820)
    tracing.drop("House.jpg", art("painted", 2, (22, 14), 70).saved("JPEG", quality=90))
    tracing.reads("#notice-report", "Found its grid")
    tracing.press("Trace walls")
    tracing("#tracing[aria-busy=false]").wait_for()
    tracing.settle()
    tracing.page.screenshot(path=IMAGES / "tracing.png")

    phone, strip = arrive(390, 720), Image.new("RGB", (3 * 390 + 2 * 24, 720), "white")
    stages = [], ["D&D 5e", "New scene", "Add"], ["Ogre", "Add", "Archer", "Add", "Cart"]
    for number, presses in enumerate(stages):
        phone.press(*presses)
        phone.page.wait_for_timeout(600)
        strip.paste(Image.open(BytesIO(phone.page.screenshot())), (number * (390 + 24), 0))
    strip.save(IMAGES / "argument.png")


def take_the_live_table(people, url, relay):
    gm = people.arrive({"viewport": {"width": 390, "height": 720}}).visit(
        f"{url}?relay={relay.url}"
    )
    gm.frame.evaluate("(scene) => defilade.load(scene)", dumps(example("crypt-fight")))
    invitation, players = gm.start_table(), []
    for name, tokens in (("Player 1", ["Ranger"]), ("Player 2", ["Cleric", "Wizard"])):
        player = people.arrive({"viewport": gm.page.viewport_size}).knock(invitation, name)
        players.append(gm.admit(player, name, *tokens))
    players[0].tap(14.5, 10.5)
    players[1].tap(5.5, 8.5)
    players[1].drag((5.5, 8.5), (8.5, 10.5))
    players[1].tap(14.5, 10.5)
    strip = Image.new("RGB", (3 * 390 + 2 * 24, 720), "white")
    for number, person in enumerate((*players, gm)):
        person.page.wait_for_timeout(600)
        strip.paste(Image.open(BytesIO(person.page.screenshot())), (number * (390 + 24), 0))
    strip.save(IMAGES / "live.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(site := Path(folder, "site"), print)
        options = {"executable_path": shutil.which("chromium")}
        with serve_folder(site) as address:
            take_all(playwright.chromium.launch(**options), address)
            with Relay(Path(folder)) as relay, People(playwright.chromium, options) as people:
                take_the_live_table(people, address, relay)
