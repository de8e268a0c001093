"""The real site, built with the user's cache."""

import gzip
import hashlib
import json
import re
import struct
from dataclasses import replace

import pytest

from defilade.formats.native import schema
from defilade.site.assembly import Site, assemble
from defilade.site.builder import hosted_files
from defilade.site.errors import BuildError
from defilade.site.esbuild import bundle
from defilade.site.files import Files, tarred, untarred
from defilade.site.packing import unpacked
from defilade.site.single_file import single_page


@pytest.fixture(scope="module")
def files(site: Site) -> Files:
    return hosted_files(site)


def named(files: Files, ending: str) -> str:
    (name,) = (name for name in files if name.endswith(ending))
    return name


def test_the_whole_site_gzips_to_eight_and_a_half_megabytes_or_less(files: Files) -> None:
    assert sum(len(gzip.compress(data, 6)) for data in files.values()) <= 8_500_000


def test_the_site_has_no_socket_event_loop(site: Site) -> None:
    shipped = unpacked(untarred(site.files[named(site.files, "library.bin")]))
    library = {name.rpartition(".")[0] for name in shipped}
    assert "lib/python3.14/asyncio/tasks" in library
    assert not library & {"lib/python3.14/asyncio/base_events", "lib/python3.14/ssl"}


def test_two_builds_are_identical(files: Files) -> None:
    assert hosted_files(assemble(print)) == files


def test_an_archive_does_not_depend_on_the_order_of_its_files() -> None:
    assert tarred({"a": b"1", "b": b"2"}) == tarred({"b": b"2", "a": b"1"})


def test_the_service_worker_lists_every_file_with_its_hash(files: Files) -> None:
    listed = re.search(rb"const HASHES = (\{.*?\});", files["sw.js"], re.DOTALL)
    assert listed
    assert json.loads(listed[1]) == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items() if name != "sw.js"
    }


def test_everything_that_the_page_links_to_is_there(files: Files) -> None:
    links = re.findall(
        r'<(?:link|script)\b[^>]*(?:href|src)="([^"]+)"', files["index.html"].decode()
    )
    assert named(files, "/js/main.js") in links
    assert set(links) <= set(files)


def test_the_browser_gets_the_examples_and_not_the_command_line(files: Files) -> None:
    shipped = unpacked(untarred(files[named(files, "program.bin")]))
    program = [name.partition("/defilade/")[2] for name in shipped]
    examples = {f"_static/{name}" for name in files if name.startswith("examples/")}
    assert examples
    assert examples <= set(program)
    assert not [name for name in program if name.startswith(("cli/", "site/"))]


def test_the_schema_is_published(files: Files) -> None:
    assert json.loads(files["scene.schema.json"]) == json.loads(json.dumps(schema()))


def test_the_manifests_icons_have_the_sizes_that_it_gives(files: Files) -> None:
    icons = json.loads(files["manifest.webmanifest"])["icons"]
    pictures = {icon["src"]: icon["sizes"] for icon in icons if icon["type"] == "image/png"}
    assert {"192x192", "512x512"} <= set(pictures.values())
    for name, sizes in pictures.items():
        assert "{}x{}".format(*struct.unpack(">II", files[name][16:24])) == sizes


def test_an_import_of_a_missing_module_fails_the_build() -> None:
    with pytest.raises(BuildError, match=r'(?s)could not bundle main\.js.*"\./gone\.js"'):
        bundle("main.js", {"main.js": b'import "./gone.js";'}, print)


def test_a_machine_that_esbuild_lacks_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("platform.machine", lambda: "sparc")
    with pytest.raises(BuildError, match=r"-sparc\. It takes one of .*linux-x64"):
        bundle("main.js", {"main.js": b""}, print)


@pytest.mark.parametrize(
    ("ending", "old"),
    [
        ("index.html", b"Content-Security-Policy"),
        ("index.html", b"</body>"),
    ],
)
def test_a_patch_that_misses_fails_the_single_file(site: Site, ending: str, old: bytes) -> None:
    name = named(site.files, ending)
    changed = {**site.files, name: site.files[name].replace(old, b"")}
    with pytest.raises(BuildError, match="Cannot adapt"):
        single_page(replace(site, files=changed))
