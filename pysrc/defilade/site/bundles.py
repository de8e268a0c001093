"""What the shipped bundles say that they hold: source maps, link lines and bills of materials."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from defilade.site import pins
from defilade.site.errors import BuildError
from defilade.site.files import Files, untarred
from defilade.site.packing import unpacked
from defilade.site.third_party import Packages

_PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)/")
_VENDORED = re.compile(r".*/(?:vendor|3rd-party)/(?:.*/)?([^/.]+)\.")
_LINK_LINE = re.compile(rb"'LOCALMODLIBS': '([^']*)'")
_LIBRARY = re.compile(r"(?:(?<!\S)-l|\blib|-sUSE_)(\w+)")


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    licence: str
    author: str

    @property
    def offers_apache(self) -> bool:
        return " AND " not in self.licence and "Apache-2.0" in self.licence.split(" OR ")


def listed(packages: Packages, shipped: Files, modules: Files) -> dict[str, set[str]]:
    """The names of the parts that need a text of their own, by the shipped file that has them."""
    pyscript = packages[pins.PYSCRIPT]
    scripts = [name.removeprefix("pyscript/") for name in shipped if name.startswith("pyscript/")]
    # The worker's script is a part of the core's.
    scripts.remove("worker.js")
    return {
        "pyodide/pyodide.js": _mapped(packages[pins.PYODIDE]["pyodide.mjs.map"]),
        "pyodide/pyodide.asm.wasm": _linked(modules),
        "pyscript/": {part for name in scripts for part in _mapped(pyscript[f"dist/{name}.map"])},
        "pydantic.wasm": {crate.name for crate in crates(packages) if not crate.offers_apache},
    }


def shipped_modules(archive: bytes, sources: Mapping[str, bytes]) -> Files:
    """The source of each module in library.bin, which may hold only its bytecode."""
    files = unpacked(untarred(archive))
    paths = (re.sub(r"^lib/[^/]+/(site-packages/)?", "", path) for path in files)
    names = (path.removesuffix("c") for path in paths if path.endswith((".py", ".pyc")))
    return {name: sources[name] for name in sorted(names)}


def crates(packages: Packages) -> list[Crate]:
    """The Rust crates that are linked into the wheels."""
    return [
        crate
        for pin in pins.WHEELS
        for name, data in packages[pin].items()
        if name.endswith(".cyclonedx.json")
        for crate in _linked_crates(data)
    ]


def _linked_crates(bill_of_materials: bytes) -> list[Crate]:
    bill = json.loads(bill_of_materials)
    needs = {entry["ref"]: entry.get("dependsOn", []) for entry in bill["dependencies"]}
    entries = {entry["bom-ref"]: entry for entry in bill["components"]}

    def runs_in_compiler(ref: str) -> bool:
        # The bill marks build scripts, but not macros. Those are known by the parser they use.
        macro = any(entries[other]["name"] == "proc-macro2" for other in needs[ref])
        return macro or entries[ref].get("scope") == "excluded"

    reached = [bill["metadata"]["component"]["bom-ref"]]
    for ref in reached:
        reached += (new for new in needs[ref] if new not in reached and not runs_in_compiler(new))
    return [
        Crate(
            entry["name"],
            entry["version"],
            " AND ".join(terms["expression"] for terms in entry["licenses"]),
            entry.get("author", ""),
        )
        for ref, entry in entries.items()
        if ref in reached
    ]


def _mapped(source_map: bytes) -> set[str]:
    paths = json.loads(source_map)["sources"]
    return {found[1] for path in paths if (found := _PACKAGE.match(path) or _VENDORED.match(path))}


def _linked(modules: Files) -> set[str]:
    """The C libraries of Python's built-in modules, from the settings that it was built with."""
    for name, source in modules.items():
        if name.startswith("_sysconfigdata") and (line := _LINK_LINE.search(source)):
            return {library.lower() for library in _LIBRARY.findall(line[1].decode())}
    raise BuildError("Cannot write the notices: Pyodide does not say which libraries it links.")
