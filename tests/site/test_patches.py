"""A change to a third-party file fails the build once it no longer fits."""

from dataclasses import replace

import pytest

from defilade.site import pins, third_party
from defilade.site.errors import BuildError
from defilade.site.files import Files
from defilade.site.shortcuts import SHORTCUTS, with_shortcuts

CHECKED = [name for each in SHORTCUTS.values() for name in each.written_for]
PASSAGES = [
    (name, old)
    for each in SHORTCUTS.values()
    for name in each.changed
    for old in each.changed[name]
]


@pytest.fixture(scope="module")
def libraries(packages: third_party.Packages) -> Files:
    return third_party.standard_library(packages) | third_party.site_packages(packages)


def test_only_the_named_files_change(libraries: Files) -> None:
    files, _ = with_shortcuts(libraries, {})
    named = {name for each in SHORTCUTS.values() for name in (*each.replaced, *each.changed)}
    changed = {name for name, data in files.items() if data != libraries.get(name)}
    assert changed == named | {"sitecustomize.py"}


@pytest.mark.parametrize("name", CHECKED)
def test_another_version_of_a_file_fails_the_build(libraries: Files, name: str) -> None:
    with pytest.raises(BuildError, match=f"{name}: its shortcut was written for another version"):
        with_shortcuts(libraries | {name: libraries[name] + b"NEW = 1\n"}, {})


@pytest.mark.parametrize("name", sorted({*CHECKED, *dict(PASSAGES)}))
def test_a_file_that_has_gone_fails_the_build(libraries: Files, name: str) -> None:
    with pytest.raises(BuildError, match=f"{name}: the libraries no longer have it"):
        with_shortcuts({path: data for path, data in libraries.items() if path != name}, {})


@pytest.mark.parametrize(("name", "old"), PASSAGES)
def test_a_passage_that_has_gone_fails_the_build(libraries: Files, name: str, old: str) -> None:
    with pytest.raises(BuildError, match=f"{name}: expected"):
        with_shortcuts(libraries | {name: libraries[name].replace(old.encode(), b"")}, {})


def test_no_file_is_replaced_unchecked(libraries: Files, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(SHORTCUTS, "asyncio", replace(SHORTCUTS["asyncio"], written_for={}))
    with pytest.raises(BuildError, match=r"asyncio/__init__\.py: .* record the digest \w{12} "):
        with_shortcuts(libraries, {})


def test_the_libraries_own_sitecustomize_is_not_overwritten(libraries: Files) -> None:
    with pytest.raises(BuildError, match=r"sitecustomize\.py"):
        with_shortcuts(libraries, {"sitecustomize.py": b""})


def test_another_loader_fails_the_build(packages: third_party.Packages) -> None:
    pyodide = packages[pins.PYODIDE]
    loader = pyodide["pyodide.mjs"].replace(b"instantiateStreaming", b"instantiate")
    with pytest.raises(BuildError, match="Cannot adapt Pyodide's loader"):
        third_party.script_files({**packages, pins.PYODIDE: pyodide | {"pyodide.mjs": loader}})
