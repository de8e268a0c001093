"""Sets of files held in memory, and archives of them that come out the same on every build."""

import hashlib
import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import deflate

from defilade.site.errors import BuildError

# Contents by relative path, with forward slashes.
Files = dict[str, bytes]

_MEDIA_TYPES: Mapping[str, str] = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
}


def media_type(path: str) -> str:
    return _MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")


def read_folder(folder: Path) -> Files:
    """Every file under a folder, less hidden ones, editors' backups and Python's caches."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(found.items())
        if path.is_file()
        and not name.endswith("~")
        and not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }


def within(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def digest(files: Mapping[str, bytes]) -> str:
    """A short name that changes when any path or content does."""
    total = hashlib.sha256()
    for name, data in sorted(files.items()):
        total.update(f"{name}\0{len(data)}\0".encode())
        total.update(data)
    return total.hexdigest()[:12]


def patched(name: str, text: str, changes: Mapping[str, str]) -> str:
    """Replace each key by its value. A miss would only show in a browser, so it fails here."""
    for old, new in changes.items():
        if (count := text.count(old)) != 1:
            raise BuildError(f"Cannot adapt {name}: expected `{old}` once, found it {count} times.")
        text = text.replace(old, new)
    return text


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {item.filename: archive.read(item) for item in archive.filelist if not item.is_dir()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def untarred(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {
            item.name: stream.read()
            for item in archive
            if item.isfile() and (stream := archive.extractfile(item))
        }


def tarred(files: Mapping[str, bytes]) -> bytes:
    """A gzipped tar, in the plain ustar layout that web/js/start/archive.js reads."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            item = tarfile.TarInfo(name)
            item.size = len(data)
            archive.addfile(item, io.BytesIO(data))
    return gzipped(buffer.getvalue(), level=12)


def gzipped(data: bytes, level: int = 7) -> bytes:
    """libdeflate's levels go up to 12, which is 4% smaller than zlib's best, and as fast."""
    return bytes(deflate.gzip_compress(data, level))
