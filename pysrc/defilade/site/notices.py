"""NOTICES.txt: the licence of every third-party part that the site carries.

Texts come from the pinned packages where those hold them, and otherwise from `licences/`, whose
`parts.toml` lists the parts inside the packages. The build fails if that list and the bytes differ.
"""

import re
import textwrap
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from defilade.render import icon_shapes
from defilade.site import bundles, pins
from defilade.site.errors import BuildError
from defilade.site.files import Files
from defilade.site.third_party import Packages

_TEXTS = Path(__file__).with_name("licences")
_LIBRARY = "library.bin"
# A site has none when it is built without the compiler.
_KERNEL = "kernel.wasm"

_PREFACE = """\
Defilade is free software under the MIT licence. This site also carries the parts below, each under
its own licence. Python code is trimmed to the modules in use and may be compiled to bytecode.

Pyodide's source is at https://github.com/pyodide/pyodide. Its loader, pyodide.js, is changed here
to accept files that the page has already downloaded, and pyodide.asm.js to use no stack switching.
The changed files are also under MPL-2.0, and the changes are in Defilade's site/third_party.py.
Some modules of Python, Pyodide and pydantic are changed to start sooner, as site/shortcuts.py
shows. Trystero is changed too, in site/third_party.py. The scripts named below are bundled into
those in the folder js.
"""

# A whole comment or `__copyright__`, since the terms follow the claim; elsewhere, one line.
_PASSAGE = re.compile(r'^(?:#.*\n)+|^__copyright__ = """[^"]*"""|^.*Copyright.*', re.MULTILINE)
_CLAIM = re.compile(r"Copyright (?:\([cC]\)|\d)|\(c\) Copyright")


@dataclass(frozen=True)
class Part:
    """An entry of parts.toml, which explains the fields."""

    name: str
    licence: str
    inside: str
    source: str
    marker: str = ""
    listed_as: Sequence[str] = ()
    text: str = ""
    note: str = ""


def notices(packages: Packages, shipped: Files, sources: Mapping[str, bytes]) -> str:
    """`shipped` has the runtime's and the app's files, and `sources` the libraries' Python."""
    record = tomllib.loads(_text("parts.toml"))
    parts = [Part(**entry) for entry in record["parts"]]
    parts = [part for part in parts if part.inside != _KERNEL or _KERNEL in shipped]
    modules = bundles.shipped_modules(shipped[_LIBRARY], sources)
    problems = [
        *_unchecked(packages, record["checked_against"]),
        *_mislisted(parts, bundles.listed(packages, shipped, modules)),
        *_gone(parts, shipped | {_LIBRARY: b"".join(modules.values())}),
    ]
    if problems:
        raise BuildError(f"{_TEXTS / 'parts.toml'} is out of date: {'; '.join(problems)}.")
    sections = {
        "Parts": "".join(f"{_title(pin)}\n  {pin.url}\n" for pin in packages),
        "Parts inside those parts": _contents(parts),
        **{_title(pin): _licence(pin, packages) for pin in packages},
        **{f"{part.name} ({part.licence})": _entry(part) for part in parts},
        "Rust crates in pydantic.wasm": _crates(packages),
        "Notices in the Python modules": _module_notices(modules),
    }
    rule = "=" * 80
    return _PREFACE + "".join(
        f"\n\n{rule}\n{title}\n{rule}\n\n{text.rstrip()}\n" for title, text in sections.items()
    )


def _unchecked(packages: Packages, checked: Sequence[str]) -> Iterator[str]:
    pinned = [*(f"{pin.name}=={pin.version}" for pin in packages), *pins.KERNEL_TOOLS]
    yield from (f"it was not checked against {pin}" for pin in pinned if pin not in checked)


def _mislisted(parts: Sequence[Part], listed: Mapping[str, set[str]]) -> Iterator[str]:
    found = {(bundle, name) for bundle, names in listed.items() for name in names}
    named = {(part.inside, name) for part in parts for name in part.listed_as}
    yield from (f"{bundle} also holds {name}" for bundle, name in sorted(found - named))
    yield from (f"{bundle} no longer holds {name}" for bundle, name in sorted(named - found))


def _gone(parts: Sequence[Part], shipped: Files) -> Iterator[str]:
    for part in parts:
        files = (data for name, data in shipped.items() if name.startswith(part.inside))
        if not any(part.marker.encode() in data for data in files):
            yield f"{part.inside} no longer holds {part.name}"


def _title(pin: pins.Pin) -> str:
    return f"{pin.name} {pin.version} ({pin.licence})"


def _licence(pin: pins.Pin, packages: Packages) -> str:
    if pin == pins.PYODIDE:
        return _text("MPL-2.0.txt")
    if pin == pins.ICONS:
        about = "icons.json has the outlines of some of them, unchanged. They are drawn in white."
        return textwrap.fill(f"{icon_shapes.CREDIT} {about}", 100, break_on_hyphens=False)
    for name, data in packages[pin].items():
        if name == "LICENSE" or name.endswith(".dist-info/licenses/LICENSE"):
            return data.decode()
    raise BuildError(f"{pin.filename} has no licence file.")


def _contents(parts: Sequence[Part]) -> str:
    lines = []
    for bundle in dict.fromkeys(part.inside for part in parts):
        lines.append(bundle)
        lines += (f"  {part.name} ({part.licence})" for part in parts if part.inside == bundle)
    return "\n".join([*lines, "", "The Rust crates and the Python modules' own notices come last."])


def _entry(part: Part) -> str:
    about = textwrap.fill(f"In {part.inside}. {part.note}", 100)
    return f"{part.source}\n{about}\n\n{_text(part.text) if part.text else ''}"


def _crates(packages: Packages) -> str:
    lines = [
        "Those that offer Apache-2.0 are used under it, and it is printed under @pyscript/core.",
        "The licences of the others are above.\n",
    ]
    for crate in bundles.crates(packages):
        credit = ", ".join(filter(None, [crate.licence, crate.author]))
        lines.append(f"{crate.name} {crate.version}: {credit}")
    return "\n".join(lines)


def _module_notices(modules: Files) -> str:
    """Compiling drops comments and docstrings, and some of these must go with every copy."""
    holders: dict[str, list[str]] = {}
    for name, source in modules.items():
        if b"Copyright" in source:
            for passage in filter(_CLAIM.search, _PASSAGE.findall(source.decode())):
                holders.setdefault(passage.rstrip(), []).append(name)
    return "\n\n".join(
        f"{textwrap.fill(', '.join(names), 100)}:\n{passage}" for passage, names in holders.items()
    )


def _text(name: str) -> str:
    return (_TEXTS / name).read_text(encoding="utf-8")
