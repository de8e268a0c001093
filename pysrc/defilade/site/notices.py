"""NOTICES.txt: the licence of every third-party part that the site carries."""

import json
from pathlib import Path

from defilade.site import pins
from defilade.site.errors import BuildError
from defilade.site.third_party import Packages

# Texts that the packages themselves leave out.
_TEXTS = Path(__file__).with_name("licences")

_PREFACE = """\
Defilade is free software under the MIT licence. This site also carries the parts below, each under
its own licence. Python code is trimmed to the modules in use and may be compiled to bytecode.

Pyodide's source is at https://github.com/pyodide/pyodide. Its loader, pyodide.js, is changed here
to accept files that the page has already downloaded, and pyodide.asm.js to use no stack switching.
The changed files are also under MPL-2.0, and the changes are in Defilade's site/third_party.py.
Some modules of Python, Pyodide and pydantic are changed to start sooner, as site/shortcuts.py
shows. In the single-file build, the addresses that PyScript and fake-indexeddb import from are
changed.
"""


def notices(packages: Packages) -> str:
    listing = "".join(f"{_title(pin)}\n  {pin.url}\n" for pin in packages)
    sections = {
        "Parts": listing,
        "Parts inside those parts": f"{_text('inner-parts.txt')}\n{_crates(packages)}",
        "Python": _text("Python.txt"),
        **{_title(pin): _licence(pin, packages) for pin in packages},
    }
    rule = "=" * 80
    return _PREFACE + "".join(
        f"\n\n{rule}\n{title}\n{rule}\n\n{text.rstrip()}\n" for title, text in sections.items()
    )


def _title(pin: pins.Pin) -> str:
    return f"{pin.name} {pin.version} ({pin.licence})"


def _licence(pin: pins.Pin, packages: Packages) -> str:
    if pin == pins.PYODIDE:
        return _text("MPL-2.0.txt")
    for name, data in packages[pin].items():
        if name == "LICENSE" or name.endswith(".dist-info/licenses/LICENSE"):
            return data.decode()
    raise BuildError(f"{pin.filename} has no licence file.")


def _crates(packages: Packages) -> str:
    """The Rust crates in pydantic's compiled core, from the bill of materials in its wheel."""
    lines = ["pydantic_core's WebAssembly is built from these Rust crates"]
    for pin in pins.WHEELS:
        for name, data in packages[pin].items():
            if name.endswith(".cyclonedx.json"):
                for crate in json.loads(data)["components"]:
                    terms = [entry["expression"] for entry in crate["licenses"]]
                    credit = ", ".join(filter(None, [*terms, crate.get("author")]))
                    lines.append(f"  {crate['name']} {crate['version']}: {credit}")
    return "\n".join(lines)


def _text(name: str) -> str:
    return (_TEXTS / name).read_text(encoding="utf-8")
