"""The MkDocs plugin: it draws the blocks, leaves the GM's files out, and adds Defilade's page."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel

from defilade.site.assembly import assemble
from defilade.site.builder import hosted_files
from defilade.site.errors import BuildError, file_errors_explained
from defilade.wiki.extension import BLOCK_CLASS, USUAL_SITE, is_elsewhere
from defilade.wiki.log import LOG
from defilade.wiki.site_files import SiteFiles

_EXTENSION = "defilade"


class Settings(Config):  # type: ignore[no-untyped-call]
    """One that is left out is the extension's, if that is listed too."""

    site = config_options.Optional(config_options.Type(str))
    base_path = config_options.Optional(config_options.Dir(exists=True))
    publish = config_options.Optional(config_options.ListOfItems(config_options.Type(str)))


class DefiladePlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        if _EXTENSION not in config.markdown_extensions:
            config.markdown_extensions.append(_EXTENSION)
        given = {name: value for name, value in self.config.items() if value is not None}
        config.mdx_configs[_EXTENSION] = {**_settings(config), **given}

    # Last, to see the files that other plugins add.
    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        settings = _settings(config)
        SiteFiles(files, settings.get("publish", ())).leave_out_maps()
        for page in files.documentation_pages(inclusion=InclusionLevel.is_in_serve):
            _redraw_if_it_has_blocks(page)
        if not is_elsewhere(site := settings.get("site", USUAL_SITE)):
            _add_the_page(files, site.strip("/"), config)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        if base := _settings(config).get("base_path"):
            server.watch(str(base))


def _settings(config: MkDocsConfig) -> dict[str, Any]:
    return config.mdx_configs.get(_EXTENSION, {})


def _redraw_if_it_has_blocks(page: File) -> None:
    """A dirty build would keep the old page, with whatever has been made secret since."""
    built = Path(page.abs_dest_path)
    if built.is_file() and BLOCK_CLASS.encode() in built.read_bytes():
        built.unlink()


def _add_the_page(files: Files, folder: str, config: MkDocsConfig) -> None:
    """It replaces a copy that was built by hand, which may be too old to read the blocks."""
    is_ours = files.get_file_from_path(f"{folder}/defilade-map.js") is not None
    taken = [file for file in files if file.dest_uri == f"{folder}/index.html"]
    if not folder or (taken and not is_ours):
        raise PluginError("defilade: the site has a page where Defilade would go. Set `site`.")
    for name, data in _page().items():
        if old := files.get_file_from_path(path := f"{folder}/{name}"):
            files.remove(old)
        files.append(File.generated(config, path, content=data))


@cache
def _page() -> dict[str, bytes]:
    """Built once, however often `mkdocs serve` builds the site."""
    try:
        with file_errors_explained():
            return hosted_files(assemble(LOG.info))
    except BuildError as error:
        raise PluginError(f"defilade: {error}") from None
