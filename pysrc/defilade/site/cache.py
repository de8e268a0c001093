"""The user's cache: downloads, the compiler and compiled code. Deleting it is always safe."""

import hashlib
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock

from defilade.site.errors import BuildError

_KEPT_PER_KIND = 6


def folder(name: str) -> Path:
    root = os.environ.get("DEFILADE_CACHE") or platformdirs.user_cache_dir("defilade", False)
    path = Path(root).expanduser().absolute() / name
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BuildError(
            f"Cannot use the cache folder {root}: {error.strerror}. "
            "Set DEFILADE_CACHE to a folder that you can write to."
        ) from error
    return path


def lock(subject: str) -> BaseFileLock:
    """Makes builds take turns. The system releases it if its holder dies."""
    return FileLock(folder("locks") / hashlib.sha256(os.fsencode(subject)).hexdigest()[:16])


def remembered(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, from an earlier build if one had the same key."""
    path = folder(f"built/{kind}") / key
    with lock(kind):
        with suppress(FileNotFoundError):
            stored = path.read_bytes()
            if stored[:32] == hashlib.sha256(stored[32:]).digest():
                path.touch()
                return stored[32:]
        data = make()
        write_whole(path, hashlib.sha256(data).digest() + data)
        by_age = sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime_ns)
        for stale in by_age[:-_KEPT_PER_KIND]:
            stale.unlink()
        return data


def write_whole(path: Path, data: bytes) -> None:
    """Write so that a reader finds the old file or the new one, never a part."""
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
