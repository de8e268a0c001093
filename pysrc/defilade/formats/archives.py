"""ZIP files. The page never gets this module: see web/js/unzip.js, which keeps the same rules."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defilade.scene import limits
from defilade.scene.errors import SceneError

_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_LOCKED = 1


def unpacked(data: bytes, name: str) -> list[tuple[str, bytes]]:
    """Each file's path and bytes. A ZIP inside, as a Dungeon Scrawl map is, is unpacked too."""
    room, count = limits.FILE_BYTES, 0

    def files(data: bytes, name: str, outer: bool) -> Iterator[tuple[str, bytes]]:
        nonlocal room, count
        with ZipFile(BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not _is_litter(entry.filename)]
            room -= sum(entry.file_size for entry in entries)
            count += len(entries)
            if room < 0 or count > limits.ARCHIVE_FILES:
                most = f"{limits.FILE_BYTES / 1e6:.0f} MB or {limits.ARCHIVE_FILES:,} files"
                raise SceneError(f"the archive unpacks to more than the limit of {most}")
            for entry in entries:
                if entry.flag_bits & _LOCKED or entry.compress_type not in (
                    ZIP_STORED,
                    ZIP_DEFLATED,
                ):
                    raise SceneError(
                        "the archive has a password or an unusual packing. Unpack it first"
                    )
                with archive.open(entry) as stream:
                    # No more than it declared is inflated, whatever it really holds.
                    content = stream.read(entry.file_size + 1)
                if outer and content.startswith(b"PK\x03\x04"):
                    yield from files(content, entry.filename, False)
                else:
                    # Dungeon Scrawl calls every map this.
                    yield name if entry.filename == "map" else entry.filename, content

    try:
        return list(files(data, name and f"{name}.ds", True))
    except SceneError:
        raise
    except _FAULTS:
        raise SceneError("the archive is damaged or cut short") from None


def _is_litter(path: str) -> bool:
    """Folders, and what a Mac adds."""
    last = path.replace("\\", "/").rpartition("/")[2]
    return not last or last.startswith(".") or path.startswith("__MACOSX")
