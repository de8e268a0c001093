"""The Python-Markdown extension: a fenced `defilade` block becomes a picture that comes alive."""

import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from defilade.page.snippets import element_script
from defilade.render.markup import Markup, tag
from defilade.scene.errors import SceneError
from defilade.wiki.block import figure

# Under this name MkDocs shows a warning, and `--strict` fails on it.
_LOG = logging.getLogger("mkdocs.defilade")
_FENCE = re.compile(r"(?P<lead>[ >]*)(?P<fence>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
# After whitespace is normalized, and before any other reader of fences.
_PRIORITY = 28


class DefiladeExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {
            "site": ["defilade/", "Where Defilade is: a URL, or a path from the site's root"],
            "base_path": ["", "The folder that holds the scene files"],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        blocks = _Blocks(md, str(self.getConfig("site")), self.getConfig("base_path"))
        md.preprocessors.register(blocks, "defilade", _PRIORITY)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, site: str, base: str | os.PathLike[str]) -> None:
        super().__init__(md)
        self._site, self._base = site.rstrip("/") + "/", base

    def run(self, lines: list[str]) -> list[str]:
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
            block = tag("div", self._figure([text.lstrip(" >") for text in inner]), script)
            yield from (lead.rstrip(), lead + self.md.htmlStash.store(block), lead.rstrip())
            script = Markup()

    def _figure(self, lines: list[str]) -> Markup:
        page = self._page()
        root = Path(os.fspath(self._base) or (page.config["docs_dir"] if page else ".")).resolve()
        folders = [Path(page.file.abs_src_path).parent, root] if page else [root]
        where = f"{page.file.src_uri}: " if page else ""
        try:
            return figure(lines, folders, root, lambda words: _LOG.info("%s%s", where, words))
        except SceneError as error:
            _LOG.warning("%sa defilade block could not be drawn: %s", where, error)
            return tag("p", tag("strong", "This map could not be drawn: "), str(error))

    def _address(self) -> str:
        page = self._page()
        if page is None or re.match(r"/|\w+://", self._site):
            return self._site
        return "../" * str(page.file.url).count("/") + self._site

    def _page(self) -> Any:
        """MkDocs tells extensions of the page only through the one that mends its links."""
        processors = self.md.treeprocessors
        return processors["relpath"] if "relpath" in processors else None  # noqa: SIM401


def _through(lines: Iterator[str], end: re.Pattern[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if end.fullmatch(line):
            return
