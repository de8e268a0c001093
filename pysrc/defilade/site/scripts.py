"""Finds the imports between JavaScript modules."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from defilade.site.errors import BuildError

# Only relative addresses, which is all that the site's modules use.
STATIC_IMPORT = re.compile(
    r"""(?P<lead>(?:^|[;}])[ \t]*(?:import|export)\b(?:[\w\s{},*$]*?\bfrom)?\s*)"""
    r"""["'](?P<address>\.\.?/[^"']+)["']""",
    re.MULTILINE,
)


def resolved(module: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), address))


def static_imports(module: str, source: bytes) -> list[str]:
    return [resolved(module, found["address"]) for found in STATIC_IMPORT.finditer(source.decode())]


def loaded_with(modules: Iterable[str], files: Mapping[str, bytes]) -> list[str]:
    """These modules, and every one that the browser must fetch before they can run."""
    found = list(modules)
    for module in found:
        for name in static_imports(module, files[module]):
            if name not in files:
                raise BuildError(f"{module} imports {name}, which does not exist.")
            if name not in found:
                found.append(name)
    return found
