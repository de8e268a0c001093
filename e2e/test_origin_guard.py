"""The guard that every other browser test relies on."""

import threading
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from defilade.site.server import listen
from e2e.hosting import serve_folder

FETCH = "(url) => fetch(url).then((response) => response.text(), () => 'blocked')"


def test_only_the_tests_own_hosts_are_reached(
    page: Page, origin_guard: Any, tmp_path: Path
) -> None:
    (tmp_path / "index.html").write_text("reached")
    with serve_folder(tmp_path) as ours, listen(0, tmp_path) as unlisted:
        threading.Thread(target=unlisted.serve_forever, args=(0.01,), daemon=True).start()
        other = f"http://127.0.0.1:{unlisted.server_port}/"
        page.goto(ours)
        answers = [page.evaluate(FETCH, url) for url in (ours, other)]
        unlisted.shutdown()
    assert answers == ["reached", "blocked"]
    assert origin_guard.blocked == [other]
    origin_guard.blocked.clear()
