"""Serves the site to this computer alone."""

import errno
import os
import sys
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from defilade import bundled
from defilade.site import cache
from defilade.site.assembly import assemble
from defilade.site.builder import hosted_files
from defilade.site.errors import BuildError, file_errors_explained
from defilade.site.files import digest, media_type, read_folder, within
from defilade.site.output import is_whole, write_folder

# Browsers keep saved scenes per port, so the same one is tried first every time. It is an unusual
# one, because the service worker would go on answering for any other project served there.
_USUAL_PORTS = range(8642, 8662)


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        # The system's table is not to be trusted: on Windows it may call scripts plain text.
        return media_type(os.fspath(path))

    def list_directory(self, path: str | os.PathLike[str]) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        # A sandboxed frame has no origin, so even the site's own files are foreign to it.
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", self.cache_control())
        super().end_headers()

    def cache_control(self) -> str:
        return "no-cache"

    def log_message(self, format: str, *args: object) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would share a port that is in use.
    allow_reuse_address = os.name != "nt"

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            print(f"A request failed: {sys.exception()}", file=sys.stderr)


def serve(port: int | None, say: Callable[[str], None]) -> None:
    """Build the site if its sources changed, and serve it until interrupted."""
    # One folder for each installed copy of Defilade.
    directory = cache.folder("sites") / digest({"": os.fsencode(bundled.__file__)})
    with listen(port, directory) as server:
        with file_errors_explained():
            _refresh(directory, say)
        if port is None and server.server_port != _USUAL_PORTS[0]:
            say(f"Port {_USUAL_PORTS[0]} is in use. Scenes saved there will not show on this one.")
        try:
            say(f"Defilade is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)")
            server.serve_forever()
        except KeyboardInterrupt:
            say("Stopped")


def listen(port: int | None, directory: Path) -> SiteServer:
    handler = partial(SiteHandler, directory=str(directory))
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return SiteServer(("127.0.0.1", candidate), handler)
        except OverflowError:
            raise BuildError(f"{port} is not a port. Choose one from 1 to 65535.") from None
        except OSError as error:
            if port is not None:
                busy = error.errno == errno.EADDRINUSE
                cause = "is already in use" if busy else f"cannot be used ({error.strerror})"
                raise BuildError(f"Port {port} {cause}. Choose another with --port.") from error
    first, last = _USUAL_PORTS[0], _USUAL_PORTS[-1]
    raise BuildError(f"Ports {first} to {last} are all in use. Choose another with --port.")


def _refresh(directory: Path, say: Callable[[str], None]) -> None:
    sources = read_folder(Path(bundled.__file__).parent)
    sources |= within("_web", read_folder(bundled.folder("web")))
    sources |= within("_static", read_folder(bundled.folder("static")))
    stamp = directory.with_suffix(".sources")
    with cache.lock(str(stamp)):
        if stamp.exists() and stamp.read_text() == digest(sources) and is_whole(directory):
            return
        stamp.unlink(missing_ok=True)
        say("Building the site")
        site = assemble(say)
        write_folder(directory, hosted_files(site))
        # A slow site is built again next time, in case a compiler has turned up.
        if site.precompiled:
            stamp.write_text(digest(sources))
