"""Icons arrive after the first answer, wherever the page runs."""

from pathlib import Path

from playwright.sync_api import Frame, Page, Route, expect

import defilade
from defilade.site.single_file import build_single_file
from e2e.hosting import Host, serve_folder
from e2e.visiting import DUEL, PATIENCE_MS, has_contact, load, start

WITH_ICONS = {
    **DUEL,
    "version": 3,
    "party": "Blue",
    "tokens": [{**token, "team": "Blue", "icon": "ogre"} for token in DUEL["tokens"]],
}


def shows_icons(page: Page | Frame) -> None:
    expect(page.locator("#map [data-token] [data-icon=ogre]")).to_have_count(2, timeout=PATIENCE_MS)


def test_the_page_answers_without_them_and_asks_again_if_they_fail(
    page: Page, site_url: str
) -> None:
    held: list[Route] = []
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.route("**/icons.json", lambda route: held.append(route))
    with page.expect_request("**/icons.json", timeout=PATIENCE_MS):
        start(page, site_url)
    load(page, WITH_ICONS)
    assert has_contact(page)
    expect(page.locator('#map [data-token="a"]')).to_have_text("A")

    page.route("**/icons.json", lambda route: route.continue_())
    held[0].fulfill(body="<p>Sign in to this network")
    shows_icons(page)
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Players' screen").click()
    with opened.value as screen:
        shows_icons(screen)


def test_they_show_with_the_server_gone(page: Page, site_dir: Path) -> None:
    with Host({"/play/": site_dir}) as host:
        start(page, f"{host.origin}/play/")
        page.wait_for_function("() => navigator.serviceWorker.controller", timeout=PATIENCE_MS)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    page.evaluate("defilade.ready")
    load(page, WITH_ICONS)
    shows_icons(page)


def test_they_show_in_a_sandboxed_embed(page: Page, site_url: str, tmp_path: Path) -> None:
    frame = f'<iframe sandbox="allow-scripts" src="{site_url}?embed" width="600" height="500">'
    (tmp_path / "index.html").write_text(frame)
    with serve_folder(tmp_path) as wiki:
        page.goto(wiki)
        embed = page.frames[1]
        embed.evaluate("defilade.ready")
        embed.evaluate("(scene) => defilade.load(scene)", WITH_ICONS)
        shows_icons(embed)


def test_they_show_in_the_single_file(page: Page, tmp_path: Path) -> None:
    build_single_file(path := tmp_path / "duel.html", defilade.loads(WITH_ICONS), print)
    page.context.set_offline(True)
    start(page, path.as_uri())
    shows_icons(page)
