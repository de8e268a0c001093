"""Fetches a pinned file once, and checks its hash on every use."""

import hashlib
import http.client
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from defilade.site import cache
from defilade.site.errors import BuildError
from defilade.site.pins import Pin

_PAUSES = (0.5, 2.0, 4.0)
_TIMEOUT = 30
_SECONDS_BETWEEN_REPORTS = 2


class _WrongContentError(Exception):
    pass


def fetch(pin: Pin, say: Callable[[str], None], pauses: Sequence[float] = _PAUSES) -> bytes:
    """The pinned file's bytes. A failed download is tried again after each of `pauses`."""
    path = cache.folder("downloads") / pin.filename
    with cache.lock(pin.filename):
        with suppress(FileNotFoundError):
            if _matches(pin, data := path.read_bytes()):
                return data
        say(f"Downloading {pin.name} {pin.version}")
        waits = iter(pauses)
        while True:
            try:
                data = _download(pin, say)
                break
            except (OSError, http.client.HTTPException, _WrongContentError) as error:
                pause = next(waits, None)
                if pause is None or _is_final(error):
                    raise BuildError(
                        f"Cannot download {pin.name} {pin.version}: {_cause(error)}.\n"
                        f"{_advice(pin, error)}\n"
                        f"You can also save {pin.url} as {path} yourself."
                    ) from error
                say(f"  {_cause(error)}; trying again")
                time.sleep(pause)
        cache.write_whole(path, data)
        return data


def _download(pin: Pin, say: Callable[[str], None]) -> bytes:
    request = urllib.request.Request(pin.url, headers={"User-Agent": "defilade"})
    data = bytearray()
    with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
        size = response.length or 0
        reported = time.monotonic()
        while chunk := response.read1(1 << 16):
            data += chunk
            if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                say(f"  {len(data) / 1e6:.1f}{f' of {size / 1e6:.1f}' if size else ''} MB")
    if len(data) < size:
        raise ConnectionError("the connection broke off")
    if not _matches(pin, bytes(data)):
        raise _WrongContentError("the file does not have the expected SHA-256 hash")
    return bytes(data)


def _matches(pin: Pin, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == pin.sha256


def _is_final(error: Exception) -> bool:
    if isinstance(error, urllib.error.HTTPError):
        return error.code < 500 and error.code not in (408, 429)
    return _is_untrusted(error)


def _is_untrusted(error: Exception) -> bool:
    return isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError)


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return f"the server answered {error.code} {error.reason}"
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    return str(getattr(reason, "strerror", None) or reason)


def _advice(pin: Pin, error: Exception) -> str:
    host = urlsplit(pin.url).netloc
    if isinstance(error, _WrongContentError):
        return f"It was not used. A proxy or a sign-in page may be answering for {host}."
    if isinstance(error, urllib.error.HTTPError):
        return f"Try again later, or check that no proxy blocks {host}."
    if _is_untrusted(error):
        return "Python lacks root certificates: install them, or name a bundle in SSL_CERT_FILE."
    return f"Are you offline? The first build needs to reach {host}; later ones need no network."
