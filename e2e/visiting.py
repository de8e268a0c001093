"""Steps that the tests of start-up, offline use and the single file share."""

import re
from typing import Any

from playwright.sync_api import Page, expect

from defilade import bundled
from defilade.site import third_party
from defilade.site.esbuild import bundle
from defilade.site.files import read_folder, within
from e2e.stories.player import Player
from tests.formats.samples import foundry, png, zipped

PATIENCE_MS = 60_000
DUEL = {
    "format": "defilade",
    "version": 1,
    "name": "A duel",
    "tokens": [{"id": "a", "x": 0.5, "y": 0.5}, {"id": "b", "x": 6.5, "y": 0.5}],
}
WALLED_DUEL = {**DUEL, "obstacles": [{"id": "w", "kind": "wall", "points": [[3, -9], [3, 9]]}]}


def run_python(page: Page, code: str, argument: object = None) -> Any:
    """Call the function that the code ends on, in the page's worker."""
    call = "([code, argument]) => pyodide.runPython(code)(argument ?? undefined)"
    return page.workers[-1].evaluate(call, [code, argument])


def start(page: Page, url: str) -> None:
    page.goto(url)
    page.evaluate("defilade.ready")


def load(page: Page, scene: dict[str, Any]) -> None:
    page.evaluate("(scene) => defilade.load(scene)", scene)


def has_contact(page: Page) -> bool:
    return page.evaluate("defilade.check('a', 'b')")["contact"]


def wall_off_the_duel(page: Page) -> None:
    """Draw a wall between the two tokens, with the mouse."""
    a, b = (page.locator(f'#map [data-token="{name}"]').bounding_box() for name in "ab")
    assert a
    assert b
    x, y = (a["x"] + b["x"] + a["width"]) / 2, a["y"] + a["height"] / 2
    reach = (b["x"] - a["x"]) / 3
    page.get_by_role("button", name="Wall", exact=True).click()
    page.mouse.move(x, y - reach)
    page.mouse.down()
    page.mouse.move(x, y + reach, steps=3)
    page.mouse.up()


def module_script(name: str) -> str:
    """Return one of the page's modules as a bundle, to be imported by itself."""
    vendor = third_party.script_files(third_party.unpacked_packages(print))
    sources = read_folder(bundled.folder("web")) | within("vendor", vendor)
    return bundle(f"js/{name}", sources, print).decode()


def show_qr_code(page: Page) -> None:
    """Its encoder is a module that only the Share dialog loads."""
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Whole map").click()
    page.get_by_text("More options").click()
    expect(page.get_by_alt_text("QR code of the link")).to_have_attribute(
        "src", re.compile("^data:image/svg"), timeout=PATIENCE_MS
    )
    page.keyboard.press("Escape")


def opens_a_zip_and_exports_it(page: Page) -> None:
    """Unpacking and drawing on a canvas are modules that only these steps load."""
    player = Player(page)
    player.drop("inn.zip", zipped({"inn.json": foundry(), "inn.png": png(10, 8)}))
    wait_for_text(page, '"inn.png": The picture is where the map says')
    assert player.download("Share", "A file", "PNG", "Download PNG").startswith(b"\x89PNG")
    player.press("Close")


def shows_the_players_screen(page: Page) -> None:
    tokens = [{**token, "team": "Blue"} for token in DUEL["tokens"]]
    load(page, {**DUEL, "party": "Blue", "tokens": tokens})
    page.get_by_role("button", name="Menu").click()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Players' screen").click()
    with opened.value as window:
        expect(window.locator("[data-token]")).to_have_count(2, timeout=PATIENCE_MS)


def wait_for_text(page: Page, text: str) -> None:
    expect(page.get_by_text(text).first).to_be_visible(timeout=PATIENCE_MS)


def try_update(page: Page) -> str:
    """Look for a new version, and say how its install ended: `installed` or `redundant`."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        const found = new Promise((resolve) => {
            const look = () => registration.installing && resolve(registration.installing);
            registration.addEventListener("updatefound", look);
            look();
        });
        await registration.update();
        const worker = await found;
        while (worker.state === "installing")
            await new Promise((resolve) => (worker.onstatechange = resolve));
        return worker.state;
    }""")
