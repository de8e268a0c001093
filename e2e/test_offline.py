"""The real page with its server gone, and through an update."""

from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from defilade import bundled
from defilade.rules.catalog import Games
from defilade.site.builder import with_service_worker
from defilade.site.files import read_folder
from defilade.site.output import write_folder
from e2e import visiting
from e2e.hosting import Host
from e2e.visiting import DUEL, has_contact, load, start, wait_for_text, wall_off_the_duel

NEXT_APP = "app-0123456789ab"


@pytest.fixture
def host(site_dir: Path) -> Iterator[Host]:
    with Host({"/play/": site_dir}) as host:
        yield host


@pytest.fixture(scope="module")
def next_version(site_dir: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The same site, with its code under another name, as after any change."""
    app = next(site_dir.glob("app-*")).name
    files = {name.replace(app, NEXT_APP): data for name, data in read_folder(site_dir).items()}
    files["index.html"] = files["index.html"].replace(app.encode(), NEXT_APP.encode())
    files["sw.js"] = (bundled.folder("web") / "sw.js").read_bytes()
    folder = tmp_path_factory.mktemp("next")
    write_folder(folder, with_service_worker(files))
    return folder


def runs_next_version(page: Page) -> bool:
    return page.locator(f'script[src^="{NEXT_APP}"]').count() > 0


def wait_until_saved(page: Page, text: str) -> None:
    found = page.evaluate(
        """async (text) => {
            const result = (request) => new Promise((resolve) => {
                request.onsuccess = () => resolve(request.result);
            });
            const base = await result(indexedDB.open(`defilade:${location.pathname}`));
            for (let tries = 0; tries < 300; tries++) {
                const texts = await result(base.transaction("texts").objectStore("texts").getAll());
                if (texts.join().includes(text)) return true;
                await new Promise((resolve) => setTimeout(resolve, 100));
            }
        }""",
        text,
    )
    assert found


def test_after_one_visit_everything_works_with_the_server_stopped(page: Page, host: Host) -> None:
    start(page, f"{host.origin}/play/")
    wait_for_text(page, "Ready for offline use")
    host.stop()

    start(page, f"{host.origin}/play/")
    load(page, DUEL)
    assert has_contact(page)
    wall_off_the_duel(page)
    assert not has_contact(page)
    page.get_by_role("button", name="Undo").click()
    assert has_contact(page)

    # None of this was opened while the server ran.
    visiting.show_qr_code(page)
    for rules in Games():
        load(page, {**DUEL, "rules": {"id": rules}})
        assert page.evaluate("defilade.check('a', 'b')")["rules"] == rules
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export as Universal VTT").click()
    assert download.value.suggested_filename.endswith(".dd2vtt")
    visiting.opens_a_zip_and_exports_it(page)
    visiting.shows_the_players_screen(page)

    start(page, f"{host.origin}/play/?embed")
    expect(page.locator("#map [data-token]").first).to_be_visible()


def test_an_update_changes_nothing_until_it_is_whole_and_the_user_agrees(
    page: Page, host: Host, next_version: Path
) -> None:
    start(page, f"{host.origin}/play/")
    wait_for_text(page, "Ready for offline use")
    load(page, visiting.WALLED_DUEL)
    wait_until_saved(page, "A duel")

    host.folders["/play/"] = next_version
    host.cut_short = ("program.bin",)
    assert visiting.try_update(page) == "redundant"
    start(page, f"{host.origin}/play/")
    assert not runs_next_version(page)
    assert not has_contact(page)
    expect(page.get_by_text("A new version is ready")).to_have_count(0)

    host.cut_short = ()
    # The check that this visit began may still be failing.
    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        await registration.update();
        while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
        dispatchEvent(new Event("online"));
    }""")
    wait_for_text(page, "A new version is ready")
    assert not runs_next_version(page)

    host.stop()
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload now").click()
    page.evaluate("defilade.ready")
    assert runs_next_version(page)
    assert page.evaluate("defilade.scene()")["name"] == "A duel"
    assert not has_contact(page)
