"""Writes the site into a folder that may also hold the user's own files."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from defilade.site import cache
from defilade.site.errors import BuildError

# Lists what the last build wrote: the only files that the next one may replace or remove.
_RECORD = ".defilade-files.json"
# Written last, so that a visitor never gets a page before the files that it names.
_LAST = ("index.html", "sw.js")


def check_folder(directory: Path) -> None:
    if directory.exists() and not directory.is_dir():
        raise BuildError(f"{directory} is a file. Name a folder to build the site in.")


def write_folder(directory: Path, files: Mapping[str, bytes]) -> None:
    with cache.lock(str(directory.resolve())):
        ours = _recorded(directory)
        changed = [name for name, data in files.items() if not _holds(directory / name, data)]
        if taken := [name for name in changed if name not in ours and (directory / name).exists()]:
            raise BuildError(
                f"{directory} already has {', '.join(sorted(taken)[:3])}, which Defilade did not "
                "write. Nothing was changed. Build into another folder."
            )
        directory.mkdir(parents=True, exist_ok=True)
        # Recorded first, so that a build cut short still knows its own files.
        _record(directory, ours | set(files))
        for name in sorted(changed, key=lambda name: (name in _LAST, name)):
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            cache.write_whole(directory / name, files[name])
        for name in ours - set(files):
            _remove(directory, name)
        _record(directory, files)


def is_whole(directory: Path) -> bool:
    """Whether every file of the last build is still there."""
    names = _recorded(directory)
    return bool(names) and all((directory / name).is_file() for name in names)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _recorded(directory: Path) -> set[str]:
    try:
        names = json.loads((directory / _RECORD).read_bytes())
        root = directory.resolve()
        return {name for name in names if root in (root / name).resolve().parents}
    except (FileNotFoundError, ValueError, TypeError):
        return set()


def _record(directory: Path, names: Iterable[str]) -> None:
    cache.write_whole(directory / _RECORD, json.dumps(sorted(names), indent=0).encode())


def _remove(directory: Path, name: str) -> None:
    (directory / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (directory / parent).rmdir()
