"""Keeping the GM's files out of the site that MkDocs builds, which would copy them all."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from weakref import WeakSet

from mkdocs.structure.files import File, Files, InclusionLevel

from defilade.formats.bundles import stem
from defilade.formats.pictures import media_type
from defilade.page.examples import GALLERY, WORKED
from defilade.wiki import maps
from defilade.wiki.log import LOG

# In an inline link, a reference or an attribute.
_ADDRESS = re.compile(r"""(?:\]\(|\]:|\b(?:src|href)=)\s*["'<]?([^"'<>()\n#?]+)""")
_SWEPT: WeakSet[Files] = WeakSet()


class SiteFiles:
    """The files of one build. Those that match a pattern to `publish` are never left out."""

    def __init__(self, files: Files, publish: Sequence[str]) -> None:
        self._files, self._publish = files, publish

    def leave_out_maps(self) -> None:
        """Leave out every map but a team's copy, and their art. A second call does nothing."""
        if self._files in _SWEPT:
            return
        _SWEPT.add(self._files)
        stems, hashes, art = set[str](), set[str](), list[File]()
        for file in self._static():
            if media_type(head := _head(file)):
                art.append(file)
            elif maps.may_be_map(file.src_uri, head) and (
                found := maps.gms_map(file.src_uri, file.content_bytes)
            ):
                stems.update(name.casefold() for name in (stem(file.src_uri), *found.stems))
                hashes |= found.hashes
                self._leave_out(file, "a GM's map")
        for file in art if stems else ():
            data = file.content_bytes
            belongs = stem(file.src_uri).casefold() in stems or sha256(data).hexdigest() in hashes
            if belongs and maps.is_plain_art(data) and not self._is_shown(file):
                self._leave_out(file, "the art of a GM's map")

    def leave_out(self, paths: Iterable[Path]) -> None:
        """Leave out the files that a block names, by whichever path they are in the site."""
        wanted = set(paths)
        for file in self._static():
            if file.abs_src_path and Path(file.abs_src_path).resolve() in wanted:
                self._leave_out(file, "named in a defilade block")

    def _static(self) -> list[File]:
        return [
            file
            for file in self._files
            if not file.is_documentation_page()
            and file.inclusion is not InclusionLevel.EXCLUDED
            and not any(fnmatchcase(file.src_uri, pattern) for pattern in self._publish)
            and not self._is_an_example(file)
        ]

    def _is_an_example(self, file: File) -> bool:
        """Whether it is one of the scenes that come with Defilade's own page."""
        path = PurePosixPath(file.src_uri)
        script = str(path.parent.parent / "defilade-map.js")
        is_ours = path.parent.name == "examples" and path.stem in GALLERY + WORKED
        return is_ours and self._files.get_file_from_path(script) is not None

    def _leave_out(self, file: File, why: str) -> None:
        """MkDocs then warns of any link to it. A dirty build may still have an earlier copy."""
        LOG.info("Left out of the site: %s, which is %s.", file.src_uri, why)
        self._files.remove(file)
        if file.abs_src_path is None or not _is_same(file.abs_dest_path, file.abs_src_path):
            Path(file.abs_dest_path).unlink(missing_ok=True)

    def _is_shown(self, picture: File) -> bool:
        """Whether a page has it as an image or a link, and so its author chose to show it."""
        name = PurePosixPath(picture.src_uri).name
        return any(PurePosixPath(address).name == name for address in self._addresses)

    @cached_property
    def _addresses(self) -> set[str]:
        pages = self._files.documentation_pages()
        texts = (page.content_bytes.decode(errors="replace") for page in pages)
        return {unquote(found).strip() for text in texts for found in _ADDRESS.findall(text)}


def _head(file: File) -> bytes:
    """Nothing for a link that leads nowhere, which MkDocs tells of itself."""
    if file.abs_src_path is None:
        return file.content_bytes[: maps.HEAD_BYTES]
    if not Path(file.abs_src_path).is_file():
        return b""
    with Path(file.abs_src_path).open("rb") as stream:
        return stream.read(maps.HEAD_BYTES)


def _is_same(one: str, other: str) -> bool:
    return Path(one).resolve() == Path(other).resolve()
