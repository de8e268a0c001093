import socket
import threading
import urllib.error
from collections.abc import Iterator
from pathlib import Path
from urllib.request import urlopen

import pytest

from defilade.site import server
from defilade.site.errors import BuildError
from defilade.site.server import listen, serve

pytestmark = pytest.mark.usefixtures("empty_cache")


@pytest.fixture
def address(tmp_path: Path) -> Iterator[str]:
    (tmp_path / "site/icons").mkdir(parents=True)
    (tmp_path / "secret.txt").write_text("outside")
    with listen(0, tmp_path / "site") as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield "http://{}:{}/".format(*running.server_address)
        running.shutdown()


@pytest.fixture
def busy_port() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_it_listens_on_loopback_only(address: str) -> None:
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("a.wasm", "application/wasm"),
        ("a.js", "text/javascript"),
        ("a.webmanifest", "application/manifest+json"),
        ("a.bin", "application/octet-stream"),
    ],
)
def test_files_come_with_their_type_and_for_any_origin(
    address: str, tmp_path: Path, name: str, media_type: str
) -> None:
    (tmp_path / "site" / name).write_bytes(b"")
    with urlopen(address + name) as response:
        assert response.headers.get_content_type() == media_type
        assert response.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("path", ["icons/", "../secret.txt", "%2e%2e/secret.txt"])
def test_nothing_but_the_sites_files_is_served(address: str, path: str) -> None:
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urlopen(address + path)


def test_a_busy_port_is_reported_before_any_building(busy_port: int) -> None:
    said: list[str] = []
    with pytest.raises(BuildError, match=f"Port {busy_port} is already in use"):
        serve(busy_port, said.append)
    assert said == []


def test_with_no_port_named_a_busy_one_is_passed_over(
    busy_port: int, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(server, "_USUAL_PORTS", (busy_port, 0))
    with listen(None, tmp_path) as running:
        assert running.server_port != busy_port
