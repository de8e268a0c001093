"""The built site, a host for it, and a Chromium that can reach nothing else."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, BrowserContext, Error, Page, Playwright, Request

from defilade.site.assembly import Site, assemble
from defilade.site.builder import hosted_files
from defilade.site.output import write_folder
from e2e.hosting import running_origins, serve_folder
from run import SYSTEM_BROWSERS

# Most pages here close within seconds, so optimizing any but the hottest WebAssembly is half of
# their cost and never pays. Nor does emulating a GPU.
QUICK_START = ("--js-flags=--wasm-tiering-budget=1000000000", "--disable-gpu")


class OriginGuard:
    """Blocks and records requests to any origin but the servers that the tests started."""

    def __init__(self) -> None:
        self.blocked: list[str] = []
        self._known: set[str] = set()

    def watch(self, context: BrowserContext) -> None:
        context.on("request", self._record)
        context.route(self._is_foreign, lambda route: route.abort("blockedbyclient"))

    def _record(self, request: Request) -> None:
        if self._is_foreign(request.url):
            self.blocked.append(request.url)

    def _is_foreign(self, url: str) -> bool:
        self._known |= running_origins()
        scheme, host = urlsplit(url)[:2]
        return scheme in ("http", "https", "ws", "wss") and f"{scheme}://{host}" not in self._known


@pytest.fixture(scope="session")
def site() -> Site:
    return assemble(print)


@pytest.fixture(scope="session")
def site_dir(site: Site, tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("site")
    write_folder(directory, hosted_files(site))
    return directory


@pytest.fixture(scope="session")
def site_url(site_dir: Path) -> Iterator[str]:
    with serve_folder(site_dir, under="/games/defilade/") as url:
        yield url


@pytest.fixture(scope="session")
def browser_type_launch_args(
    browser_type_launch_args: dict[str, Any], playwright: Playwright
) -> dict[str, Any]:
    options = dict(browser_type_launch_args)
    options["args"] = [*options.get("args", []), *QUICK_START]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options["args"].append("--no-sandbox")
    if "channel" not in options and not _has_own_chromium(playwright):
        # The shell cannot be `--headed`.
        names = SYSTEM_BROWSERS if options.get("headless", True) else SYSTEM_BROWSERS[1:]
        options["executable_path"] = next(filter(None, map(shutil.which, names)), None)
    return options


def _has_own_chromium(playwright: Playwright) -> bool:
    """Playwright's build may be absent, or there without the system libraries that it needs."""
    try:
        playwright.chromium.launch().close()
    except Error:
        return False
    return True


@pytest.fixture(scope="session")
def origin_guard() -> OriginGuard:
    return OriginGuard()


@pytest.fixture(scope="session")
def browser(browser: Browser, origin_guard: OriginGuard) -> Iterator[Browser]:
    """Guarded at the source, so that contexts shared by several tests are guarded too."""
    new_context, new_page = browser.new_context, browser.new_page

    def guarded_context(**options: Any) -> BrowserContext:
        context = new_context(**options)
        origin_guard.watch(context)
        return context

    def guarded_page(**options: Any) -> Page:
        page = new_page(**options)
        origin_guard.watch(page.context)
        return page

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(browser, "new_context", guarded_context)
        patch.setattr(browser, "new_page", guarded_page)
        yield browser


@pytest.fixture(autouse=True)
def _no_other_origin(origin_guard: OriginGuard) -> Iterator[None]:
    yield
    blocked, origin_guard.blocked = origin_guard.blocked, []
    assert not blocked, f"The page asked other origins for {blocked}"
