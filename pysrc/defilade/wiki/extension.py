"""The Python-Markdown extension: a fenced `defilade` block becomes a picture that comes alive."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from defilade.page.snippets import element_script
from defilade.render.markup import Markup, tag
from defilade.scene.errors import SceneError
from defilade.wiki.block import SceneFileError, figure, files_named
from defilade.wiki.log import LOG

if TYPE_CHECKING:
    from defilade.wiki.site_files import SiteFiles

USUAL_SITE = "defilade/"
BLOCK_CLASS = "defilade-block"

_FENCE = re.compile(r"(?P<lead>[ >]*)(?P<fence>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
# After whitespace is normalized, and before any other reader of fences.
_PRIORITY = 28


class DefiladeExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {
            "site": [USUAL_SITE, "Where Defilade is: a URL, or a path from the site's root"],
            "base_path": ["", "The folder that holds the scene files"],
            "publish": [[], "Patterns of maps and art that MkDocs is to publish as they are"],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.preprocessors.register(_Blocks(md, **self.getConfigs()), "defilade", _PRIORITY)


def is_elsewhere(site: str) -> bool:
    """Whether an address is absolute, and not a path from the site's root."""
    return re.match(r"/|\w+://", site) is not None


class _Blocks(Preprocessor):
    def __init__(
        self, md: Markdown, site: str, base_path: str | os.PathLike[str], publish: list[str] | str
    ) -> None:
        super().__init__(md)
        self._site, self._base = str(site).rstrip("/") + "/", base_path
        self._publish = [publish] if isinstance(publish, str) else publish

    def run(self, lines: list[str]) -> list[str]:
        # MkDocs copies the other files only once it has read every page.
        if files := self._site_files():
            files.leave_out_maps()
        return list(self._replaced(iter(lines)))

    def _replaced(self, lines: Iterator[str]) -> Iterator[str]:
        """Other fences are passed over whole, for one may show a block of ours as an example."""
        script = element_script(self._address())
        for line in lines:
            if (start := _FENCE.fullmatch(line)) is None:
                yield line
                continue
            lead, end = start["lead"], re.compile(rf"[ >]*{start['fence']}+\s*")
            if start["info"].strip("{.} ") != "defilade":
                yield line
                yield from _through(lines, end)
                continue
            inner = [text for text in _through(lines, end) if not end.fullmatch(text)]
            drawn = self._figure([text.lstrip(" >") for text in inner])
            block = tag("div", drawn, script, cls=BLOCK_CLASS)
            yield from (lead.rstrip(), lead + self.md.htmlStash.store(block), lead.rstrip())
            script = Markup()

    def _figure(self, lines: list[str]) -> Markup:
        page = self._page()
        root = Path(os.fspath(self._base) or (page.config["docs_dir"] if page else ".")).resolve()
        folders = [_folder_of(page), root] if page else [root]
        where = f"{page.file.src_uri}: " if page else ""
        if files := self._site_files():
            files.leave_out(files_named(lines, folders))
        try:
            return figure(lines, folders, root, lambda words: LOG.info("%s%s", where, words))
        except SceneError as error:
            LOG.warning("%sa defilade block could not be drawn: %s", where, error)
            cause = error.for_readers if isinstance(error, SceneFileError) else str(error)
            return tag("p", tag("strong", "This map could not be drawn: "), cause)

    def _address(self) -> str:
        page = self._page()
        if page is None or is_elsewhere(self._site):
            return self._site
        return "../" * str(page.file.dest_uri).count("/") + self._site

    def _site_files(self) -> "SiteFiles | None":
        if (page := self._page()) is None:
            return None
        # Imported here, because other users of Python-Markdown have no MkDocs.
        from defilade.wiki.site_files import SiteFiles

        return SiteFiles(page.files, self._publish)

    def _page(self) -> Any:
        """MkDocs tells extensions of the page only through the one that mends its links."""
        processors = self.md.treeprocessors
        return processors["relpath"] if "relpath" in processors else None  # noqa: SIM401


def _folder_of(page: Any) -> Path:
    """Where a page is among the docs, or would be if another plugin had not generated it."""
    return Path(page.config["docs_dir"], page.file.src_uri).parent


def _through(lines: Iterator[str], end: re.Pattern[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if end.fullmatch(line):
            return
