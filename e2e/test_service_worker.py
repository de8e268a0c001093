"""The real sw.js and offline.js under a page with no Python, where a reload costs nothing."""

from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import BrowserContext, Page, expect

from defilade import bundled
from defilade.site.builder import with_service_worker
from defilade.site.files import read_folder
from defilade.site.output import write_folder
from e2e.hosting import Host
from e2e.visiting import try_update

MAIN = """
import { keepOffline } from "./offline.js";
const show = (text) => document.body.insertAdjacentHTML("beforeend", `<p>${text}`);
window.lazy = async () => (await import("./lazy.js")).default;
keepOffline({
  onReady: () => show("ready"),
  onUpdate: (apply) => { window.apply = apply; show("update"); },
});
"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory: pytest.TempPathFactory) -> dict[int, Path]:
    folders = {}
    for n in (1, 2):
        texts = {
            "index.html": f'<p>page{n}</p><script type="module" src="app-{n}/main.js"></script>',
            "top.txt": f"top{n}",
            f"app-{n}/main.js": MAIN,
            f"app-{n}/lazy.js": f"export default {n};",
            "runtime-0/large.bin": "the same in both",
        }
        files = {name: text.encode() for name, text in texts.items()}
        files[f"app-{n}/offline.js"] = (bundled.folder("web") / "js/offline.js").read_bytes()
        files["sw.js"] = (bundled.folder("web") / "sw.js").read_bytes()
        folders[n] = tmp_path_factory.mktemp("version")
        write_folder(folders[n], {**with_service_worker(files), "mine.txt": b"not the site's"})
    return folders


@pytest.fixture
def host(versions: dict[int, Path]) -> Iterator[Host]:
    with Host({"/a/": versions[1]}) as host:
        yield host


def opened(context: BrowserContext, url: str, showing: str) -> Page:
    page = context.new_page()
    page.goto(url)
    shows(page, showing)
    return page


def shows(page: Page, text: str) -> None:
    """The page shows these words and no others, in any order."""
    words = page.locator("body > p")
    for word in text.split():
        expect(words.filter(has_text=word)).to_have_count(1, timeout=30_000)
    expect(words).to_have_count(len(text.split()))


def switch_version(page: Page) -> None:
    """`apply` reloads the page, so its promise may never come back."""
    with page.expect_event("load"):
        page.evaluate("void apply()")


def fetched(page: Page, path: str) -> str:
    return page.evaluate("(path) => fetch(path).then((response) => response.text())", path)


def test_each_tab_keeps_its_version_until_its_user_switches(
    context: BrowserContext, host: Host, versions: dict[int, Path]
) -> None:
    first = opened(context, f"{host.origin}/a/", "page1 ready")
    host.folders["/a/"] = versions[2]
    host.requested.clear()
    second = opened(context, f"{host.origin}/a/", "page1 ready update")
    shows(first, "page1 ready update")
    assert "/a/runtime-0/large.bin" not in host.requested

    switch_version(second)
    shows(second, "page2 ready")
    assert (first.evaluate("lazy()"), second.evaluate("lazy()")) == (1, 2)
    switch_version(first)
    shows(first, "page2 ready")

    first.close()
    # The old version goes on a visit after the browser has let go of the closed tab.
    for _ in range(10):
        second.reload()
        shows(second, "page2 ready")
        if len(second.evaluate("caches.keys()")) == 1:
            break
    assert len(second.evaluate("caches.keys()")) == 1


def test_a_stale_http_cache_does_not_get_into_an_update(
    context: BrowserContext, host: Host, versions: dict[int, Path]
) -> None:
    # Routing turns the HTTP cache off. Requests to other origins are still recorded.
    context.unroute_all()
    host.cache_control = "max-age=3600"
    page = opened(context, f"{host.origin}/a/", "page1 ready")
    host.folders["/a/"] = versions[2]
    page.reload()
    shows(page, "page1 ready update")
    switch_version(page)
    shows(page, "page2 ready")
    assert fetched(page, "top.txt") == "top2"


def test_a_half_uploaded_version_is_not_offered(
    context: BrowserContext, host: Host, versions: dict[int, Path], tmp_path: Path
) -> None:
    page = opened(context, f"{host.origin}/a/", "page1 ready")
    write_folder(tmp_path, {**read_folder(versions[2]), "top.txt": b"top1"})
    host.folders["/a/"] = tmp_path
    assert try_update(page) == "redundant"
    page.reload()
    shows(page, "page1 ready")


def test_copies_side_by_side_and_nested_leave_each_other_alone(
    context: BrowserContext, host: Host, versions: dict[int, Path]
) -> None:
    host.folders |= {"/a/inner/": versions[2], "/ab/": versions[1]}
    expected = {"/a/": "page1 ready", "/a/inner/": "page2 ready", "/ab/": "page1 ready"}
    for path, text in expected.items():
        opened(context, host.origin + path, text).close()

    host.folders["/a/"] = versions[2]
    page = opened(context, f"{host.origin}/a/", "page1 ready update")
    switch_version(page)
    shows(page, "page2 ready")

    host.stop()
    for path, text in (expected | {"/a/": "page2 ready"}).items():
        opened(context, f"{host.origin}{path}?embed#scene", text)


def test_other_files_come_from_the_network(context: BrowserContext, host: Host) -> None:
    page = opened(context, f"{host.origin}/a/", "page1 ready")
    host.requested.clear()
    assert fetched(page, "mine.txt") == "not the site's"
    assert fetched(page, "top.txt") == "top1"
    assert [path for path in host.requested if path.endswith(".txt")] == ["/a/mine.txt"]


def test_an_emptied_cache_is_refilled_before_the_page_says_ready(
    context: BrowserContext, host: Host
) -> None:
    page = opened(context, f"{host.origin}/a/", "page1 ready")
    page.evaluate("async () => caches.delete((await caches.keys())[0])")
    page.reload()
    shows(page, "page1 ready")
    host.stop()
    page.reload()
    shows(page, "page1 ready")
    assert page.evaluate("lazy()") == 1
