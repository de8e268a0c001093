"""Sites that MkDocs builds, with the plugin or with the extension alone."""

import json
import logging
import os
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import defilade
from defilade.cli.main import main
from tests.formats import samples
from tests.players.tombs import tomb
from tests.players.twins import HUSH

PLUGIN, EXTENSION = "plugins: [search, defilade]", "markdown_extensions: [defilade]"
SCENE = tomb(0, 1) | {"version": 3, "party": "Blue", "notes": HUSH}
BLOCK = "# Tomb\n\n```defilade\ntomb.json\n```\n"
PAGE = {"index.html": b"Defilade", "defilade-map.js": b"new"}


class Site:
    def __init__(self, folder):
        self.folder, self.built = folder, folder / "site"

    def write(self, files):
        for name, data in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = json.dumps(data) if isinstance(data, dict) else data
            path.write_bytes(data.encode() if isinstance(data, str) else data)

    def build(self, settings, strict=True, **how):
        """The site's own files, by their paths."""
        # A theme of our own is quicker to copy.
        head = "site_name: Wiki\ntheme: {name: null, custom_dir: theme}"
        self.write({"mkdocs.yml": f"{head}\n{settings}", "theme/main.html": "{{ page.content }}"})
        build(load_config(str(self.folder / "mkdocs.yml"), strict=strict), **how)
        paths = (path for path in self.built.rglob("*") if path.is_file())
        found = {path.relative_to(self.built).as_posix(): path.read_bytes() for path in paths}
        assert [name for name, data in found.items() if HUSH.encode() in data] == []
        return {k: v for k, v in found.items() if not k.startswith(("search/", "sitemap"))}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr("defilade.wiki.plugin._page", lambda: PAGE)
    # Whatever else has used MkDocs's command line may have turned this off.
    monkeypatch.setattr(logging.getLogger("mkdocs"), "propagate", True)
    made = Site(tmp_path)
    made.write({"docs/index.md": BLOCK, "docs/tomb.json": SCENE})
    return made


@pytest.fixture(params=[PLUGIN, EXTENSION])
def either(request):
    return request.param


def own(files):
    return {name for name in files if not name.startswith("defilade/")}


def zipped(name, text):
    with ZipFile(stream := BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return stream.getvalue()


def test_the_gms_maps_and_their_art_are_left_out_and_all_else_is_published(site, either):
    (url,) = SCENE["assets"].values()
    hers = {
        "unnamed.json": SCENE,
        "old/tomb.json.bak": SCENE,
        "wide.txt": json.dumps(SCENE).encode("utf-16"),
        "cut-short.json": json.dumps(SCENE | {"name": HUSH})[:-9],
        "packed.zip": zipped("a.json", json.dumps(SCENE)),
        "cave.dd2vtt": samples.uvtt(),
        "Cave.png": samples.png(50, 40),
        "tower.json": samples.foundry(background={"src": "maps/keep.png"}),
        "art/keep.png": samples.png(30, 40),
        "art/original.png": b64decode(url.partition(",")[2]),
    }
    theirs = {
        "data.json": {"format": "csv", "rows": []},
        "logo.png": samples.png(9, 9),
        "tomb.png": samples.png(8, 8),
        "pictures.zip": zipped("a.png", samples.png(5, 5)),
        "captions.vtt": "WEBVTT",
    }
    site.write({f"docs/{name}": data for name, data in (hers | theirs).items()})
    site.write({"docs/index.md": f"{BLOCK}\n![The entrance](tomb.png)"})
    files = site.build(either)
    assert own(files) == {"index.html", *theirs}
    assert b"<defilade-map" in files["index.html"]


def test_what_was_made_for_players_or_is_listed_is_published(site):
    docs = site.folder / "docs"
    assert main(["render", str(docs / "tomb.json"), "-o", str(docs / "tomb.svg")]) == 0
    copy = defilade.dumps(defilade.load(docs / "tomb.svg"))
    site.write({"docs/copy.json": copy, "docs/open/duel.json": samples.duel()})
    files = site.build("plugins: [defilade: {publish: [open/*]}]")
    assert own(files) == {"index.html", "tomb.svg", "copy.json", "open/duel.json"}


@pytest.mark.parametrize("fault", ["team: Green", "colour: red", f"scene: {HUSH}.json", ""])
def test_a_block_that_fails_tells_readers_nothing_and_fails_a_strict_build(site, either, fault):
    scene = SCENE | {"party": None}
    site.write({"docs/tomb.json": scene, "docs/index.md": BLOCK.replace("json", f"json\n{fault}")})
    files = site.build(either, strict=False)
    assert (own(files), b"could not be drawn" in files["index.html"]) == ({"index.html"}, True)
    assert b"tomb.json" not in files["index.html"]
    with pytest.raises(Abort):
        site.build(either)


def test_a_picture_that_a_block_names_is_left_out(site, either):
    site.write({"docs/a.png": samples.png(700, 700), "docs/b.md": "```defilade\na.png\n```"})
    assert own(site.build(either)) == {"index.html", "b/index.html"}


def test_a_link_to_the_gms_file_fails_a_strict_build(site, either):
    site.write({"docs/about.md": "[The file](tomb.json)"})
    with pytest.raises(Abort):
        site.build(either)


def test_a_block_in_a_generated_page_is_drawn(site, either):
    hook = (
        "from mkdocs.structure.files import File\n"
        "def on_files(files, config):\n"
        f"    files.append(File.generated(config, 'made/up.md', content={BLOCK!r}))\n"
    )
    site.write({"hook.py": hook})
    assert b"<defilade-map" in site.build(f"{either}\nhooks: [hook.py]")["made/up/index.html"]


@pytest.mark.parametrize("folders", ["true", "false"])
def test_every_page_finds_the_page_that_the_plugin_adds(site, folders):
    site.write({"docs/a/b.md": BLOCK, "docs/a/index.md": BLOCK})
    site.write({"docs/defilade/defilade-map.js": "old", "docs/defilade/index.html": "old"})
    files = site.build(f"{PLUGIN}\nuse_directory_urls: {folders}")
    assert {name: files[f"defilade/{name}"] for name in PAGE} == PAGE
    assert len(own(files)) == 3
    for name in own(files):
        assert f'src="{"../" * name.count("/")}defilade/defilade-map.js"'.encode() in files[name]


def test_the_plugin_overwrites_no_page_of_the_wiki(site):
    site.write({"docs/defilade.md": "# About the maps"})
    with pytest.raises(Abort):
        site.build(PLUGIN)
    assert "maps/index.html" in site.build("plugins: [defilade: {site: maps}]")


def test_the_plugin_takes_the_extensions_settings(site):
    extension = "markdown_extensions: [defilade: {site: 'https://maps.example/'}]"
    files = site.build(f"{PLUGIN}\n{extension}")
    assert (set(files), files["index.html"].count(b"https://maps.example/")) == ({"index.html"}, 1)


def test_a_dirty_preview_drops_an_old_copy_and_redraws_a_page_that_has_not_changed(site):
    before = site.build(PLUGIN)["index.html"]
    site.write({"site/tomb.json": SCENE, "docs/tomb.json": SCENE | {"name": "Renamed"}})
    os.utime(site.folder / "docs/index.md", (0, 0))
    files = site.build(PLUGIN, strict=False, dirty=True, serve_url="http://127.0.0.1:8000/")
    assert own(files) == {"index.html"}
    assert (b"Renamed" in before, b"Renamed" in files["index.html"]) == (False, True)
