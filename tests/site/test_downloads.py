import hashlib
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from defilade.site import downloads
from defilade.site.downloads import fetch
from defilade.site.errors import BuildError
from defilade.site.pins import Pin

pytestmark = pytest.mark.usefixtures("empty_cache")

CONTENT = bytes(range(256)) * 1000
AT_ONCE = (0, 0)


class Registry(ThreadingHTTPServer):
    """Answers with each of `faults` in turn, and then properly."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Answer)
        self.faults: list[str] = []
        self.requests = 0
        url = f"http://127.0.0.1:{self.server_port}/part-1.0.tgz"
        self.pin = Pin("part", "1.0", "MIT", url, hashlib.sha256(CONTENT).hexdigest())


class Answer(BaseHTTPRequestHandler):
    server: Registry

    def do_GET(self) -> None:
        self.server.requests += 1
        fault = self.server.faults.pop(0) if self.server.faults else ""
        if fault.isdigit():
            self.send_error(int(fault))
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"": CONTENT, "short": CONTENT[:999], "wrong": CONTENT[::-1]}[fault])


@pytest.fixture
def registry() -> Iterator[Registry]:
    with Registry() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once(registry: Registry) -> None:
    said: list[str] = []
    assert [fetch(registry.pin, said.append) for _ in range(2)] == [CONTENT, CONTENT]
    assert registry.requests == 1
    assert said == ["Downloading part 1.0"]


def test_builds_at_the_same_time_share_one_download(registry: Registry) -> None:
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: fetch(registry.pin, print), range(4))) == [CONTENT] * 4
    assert registry.requests == 1


def test_a_slow_download_reports_progress(
    registry: Registry, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(downloads, "_SECONDS_BETWEEN_REPORTS", 0)
    said: list[str] = []
    fetch(registry.pin, said.append)
    assert said[-1] == "  0.3 of 0.3 MB"


@pytest.mark.parametrize("fault", ["503", "429", "short", "wrong"])
def test_a_passing_fault_is_retried(registry: Registry, fault: str) -> None:
    registry.faults = [fault, fault]
    assert fetch(registry.pin, print, AT_ONCE) == CONTENT
    assert registry.requests == 3


def test_a_missing_file_is_not_retried(registry: Registry) -> None:
    registry.faults = ["404"]
    with pytest.raises(BuildError, match=r"Cannot download part 1\.0: the server answered 404"):
        fetch(registry.pin, print, AT_ONCE)
    assert registry.requests == 1


def test_a_file_with_another_hash_is_never_kept(registry: Registry, empty_cache: Path) -> None:
    registry.faults = ["wrong"] * 3
    with pytest.raises(BuildError, match="SHA-256"):
        fetch(registry.pin, print, AT_ONCE)
    assert list((empty_cache / "downloads").iterdir()) == []


def test_a_damaged_cache_entry_is_replaced(registry: Registry, empty_cache: Path) -> None:
    fetch(registry.pin, print)
    (empty_cache / "downloads/part-1.0.tgz").write_bytes(b"damaged")
    assert fetch(registry.pin, print) == CONTENT


def test_being_offline_is_explained(registry: Registry, empty_cache: Path) -> None:
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        pin = replace(registry.pin, url=f"http://127.0.0.1:{deaf.getsockname()[1]}/part-1.0.tgz")
        with pytest.raises(BuildError, match="Are you offline") as caught:
            fetch(pin, print, AT_ONCE)
    assert str(empty_cache / "downloads/part-1.0.tgz") in str(caught.value)


def test_an_unusable_cache_folder_is_explained(registry: Registry, empty_cache: Path) -> None:
    empty_cache.write_text("a file")
    with pytest.raises(BuildError, match="Set DEFILADE_CACHE"):
        fetch(registry.pin, print)
