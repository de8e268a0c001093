"""Static hosts on loopback for the browser tests."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from defilade.site.server import SiteHandler, SiteServer


@contextmanager
def serve_folder(path: Path, under: str = "/") -> Iterator[str]:
    """Serve a folder on an origin of its own, and yield its address, which ends in a slash."""
    with Host({under: path}) as host:
        yield host.origin + under


def running_origins() -> set[str]:
    return {thread.origin for thread in threading.enumerate() if isinstance(thread, Host)}


class Host(threading.Thread):
    """A server whose folders, and faults, a test can change while it runs."""

    def __init__(self, folders: dict[str, Path], cache_control: str = "no-cache") -> None:
        super().__init__(daemon=True)
        self.folders = folders
        self.cache_control = cache_control
        # A request for a path with one of these endings loses its connection halfway.
        self.cut_short: tuple[str, ...] = ()
        self.requested: list[str] = []
        self.connections: list[socket.socket] = []
        self._server = SiteServer(("127.0.0.1", 0), partial(_Handler, self))
        self._released = threading.Event()
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> "Host":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._released.set()
        self.join()

    def run(self) -> None:
        self._server.serve_forever(poll_interval=0.05)
        # A stopped host still counts as the tests' own until its block ends.
        self._released.wait()

    def stop(self) -> None:
        """Close the port and every open connection."""
        self._server.shutdown()
        self._server.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(SiteHandler):
    def __init__(self, host: Host, request: socket.socket, *rest: object) -> None:
        self.host = host
        host.connections.append(request)
        super().__init__(request, *rest)

    def do_GET(self) -> None:  # noqa: N802
        path = urlsplit(self.path).path
        self.host.requested.append(path)
        prefixes = [prefix for prefix in self.host.folders if path.startswith(prefix)]
        if not prefixes:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.prefix = max(prefixes, key=len)
        self.directory = str(self.host.folders[self.prefix])
        # File times tell nothing when a test swaps one folder for another.
        del self.headers["If-Modified-Since"]
        if not path.endswith(self.host.cut_short):
            super().do_GET()
        elif source := self.send_head():
            with source:
                data = source.read()
            self.wfile.write(data[: len(data) // 2])
            self.close_connection = True

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix))

    def cache_control(self) -> str:
        return self.host.cache_control
