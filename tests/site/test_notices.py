"""NOTICES.txt names what the site really holds, and the build fails when it would not."""

import base64
import gzip
import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from defilade.site import bundles, pins, third_party
from defilade.site import notices as notices_module
from defilade.site.assembly import Site
from defilade.site.builder import hosted_files
from defilade.site.errors import BuildError
from defilade.site.files import Files
from defilade.site.notices import _module_notices, notices
from defilade.site.single_file import single_page
from defilade.site.third_party import Packages

TEXTS = Path(notices_module.__file__).with_name("licences")
CORE = pins.WHEELS[1]


@pytest.fixture(scope="module")
def text(site: Site) -> str:
    return site.files["NOTICES.txt"].decode()


@pytest.fixture(scope="module")
def shipped(site: Site, packages: Packages) -> Files:
    """With the scripts that are bundled into ours."""
    files = {re.sub(r"^(app|runtime)-\w+/", "", name): data for name, data in site.files.items()}
    return files | third_party.script_files(packages)


@pytest.fixture(scope="module")
def sources(packages: Packages) -> Files:
    libraries = third_party.standard_library(packages) | third_party.site_packages(packages)
    return libraries | {"sitecustomize.py": b""}


def changed(files: Files, ending: str, old: bytes, new: bytes) -> Files:
    (name,) = (name for name in files if name.endswith(ending))
    assert old in files[name]
    return files | {name: files[name].replace(old, new)}


def test_they_hold_every_pinned_packages_licence(text: str) -> None:
    for pin in pins.ALL:
        assert f"=\n{pin.name} {pin.version} ({pin.licence})\n=" in text
    assert "Mozilla Public License Version 2.0" in text


def test_every_kept_text_is_printed_whole(text: str) -> None:
    kept = {path.name: path.read_text(encoding="utf-8") for path in TEXTS.glob("*.txt")}
    missing = {name for name, licence in kept.items() if licence.rstrip() not in text}
    assert missing == (set() if "\nkernel.wasm\n" in text else {"cython.txt"})


def test_every_part_has_an_address_and_a_way_to_be_found() -> None:
    for part in tomllib.loads((TEXTS / "parts.toml").read_text(encoding="utf-8"))["parts"]:
        assert part["source"].startswith("https://")
        assert part.get("marker") or part.get("listed_as"), part["name"]
        assert part.get("text") or part.get("note") or part["licence"] == "public domain"


def test_notices_that_compiling_drops_are_kept_for_shipped_modules_only(text: str) -> None:
    assert "# VINAY SAJIP DISCLAIMS ALL WARRANTIES" in text
    assert "(c) Copyright CNRI" in text
    assert "http/cookies.py" not in text


def test_a_notice_in_a_string_is_kept_whole(sources: Files) -> None:
    found = _module_notices({"platform.py": sources["platform.py"]})
    assert "EGENIX.COM SOFTWARE GMBH DISCLAIMS ALL WARRANTIES" in found


def test_the_crates_are_those_in_the_binary_and_not_its_macros(
    packages: Packages, shipped: Files
) -> None:
    crates = bundles.crates(packages)
    # Panic messages name the source files that they come from.
    traced = re.findall(rb"index\.crates\.io-\w+/([^/]+)/", shipped["pydantic.wasm"])
    assert traced
    assert set(traced) <= {f"{crate.name}-{crate.version}".encode() for crate in crates}
    assert not {"syn", "serde_derive", "autocfg"} & {crate.name for crate in crates}


def test_one_failure_names_every_difference_from_the_list(
    packages: Packages, shipped: Files, sources: Files, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(pins, "KERNEL_TOOLS", ("cython==9",))
    other = {
        replace(pin, version="9") if pin == pins.UQR else pin: packages[pin] for pin in packages
    }
    other[pins.PYODIDE] = changed(other[pins.PYODIDE], "mjs.map", b"/stackframe.ts", b"/frames.ts")
    script_map = f"{third_party.PYSCRIPT_CORE}.map"
    other[pins.PYSCRIPT] = changed(other[pins.PYSCRIPT], script_map, b"/weak-id/", b"/@new/id/")
    (bill_name,) = (name for name in other[CORE] if name.endswith(".cyclonedx.json"))
    bill = json.loads(other[CORE][bill_name])
    (crate,) = (entry for entry in bill["components"] if entry["name"] == "hex")
    crate["licenses"] = [{"expression": "(MIT OR Apache-2.0 OR Zlib) AND ISC"}]
    other[CORE] = other[CORE] | {bill_name: json.dumps(bill).encode()}

    with pytest.raises(BuildError, match=r"parts\.toml is out of date") as failure:
        notices(
            other,
            changed(shipped, "pyodide.asm.js", b"MiniLZ4", b"Other"),
            changed(sources, "wasm32-emscripten.py", b" -llzma", b" -llzma -lssl"),
        )
    assert str(failure.value).rstrip(".").partition("out of date: ")[2].split("; ") == [
        "it was not checked against uqr==9",
        "it was not checked against cython==9",
        "pydantic.wasm also holds hex",
        "pyodide/pyodide.asm.wasm also holds ssl",
        "pyodide/pyodide.js also holds frames",
        "pyscript/ also holds @new/id",
        "pyodide/pyodide.js no longer holds stackframe",
        "pyscript/ no longer holds weak-id",
        "pyodide/pyodide.asm.js no longer holds MiniLZ4",
    ]


def test_a_site_without_the_compiled_kernel_does_not_name_cython(
    packages: Packages, shipped: Files, sources: Files, text: str
) -> None:
    assert ("Cython" in text) == ("kernel.wasm" in shipped)
    interpreted = {name: data for name, data in shipped.items() if name != "kernel.wasm"}
    assert "Cython" not in notices(packages, interpreted, sources)


def test_a_start_does_not_load_them(site: Site) -> None:
    naming = [name for name, data in hosted_files(site).items() if b"NOTICES.txt" in data]
    assert naming == ["sw.js"]


def test_the_single_file_carries_them(site: Site, text: str) -> None:
    # Packing the megabytes would only take time.
    light = {
        name: b"" if name.endswith((".wasm", ".bin")) else site.files[name] for name in site.files
    }
    page = single_page(replace(site, files=light))
    (packed,) = re.findall(r'data-file="NOTICES\.txt"[^>]*>([^<]*)', page)
    assert gzip.decompress(base64.b64decode(packed)).decode() == text
