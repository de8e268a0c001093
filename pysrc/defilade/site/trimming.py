"""Cuts the standard library and the wheels down to the modules that the page can import.

Every import statement is followed, even inside a function, unless it is a deferred import of
something in `_UNUSED`, or of something in `_OPTIONAL`. Sources are scanned as text, since the
Python that builds the site may be too old to parse them.
"""

import re
from collections.abc import Iterator, Mapping

from defilade.site.files import Files

# Imported from C, from JavaScript, by name, or by pydantic's compiled core.
_HIDDEN = """
    _pylong _sysconfigdata__emscripten_wasm32-emscripten copyreg site sitecustomize zipimport
    encodings.aliases encodings.ascii encodings.cp437 encodings.latin_1
    encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
    _pyodide._future_helper _pyodide._importhook _pyodide.docstring _pyodide.jsbind
    pyodide._package_loader pyodide.code pyodide.ffi pyodide.webloop
    pathlib
    decimal fractions uuid zoneinfo
"""

# Named only inside functions that the page never calls: command lines, debuggers, networking,
# other platforms, archives and pydantic's older interfaces. Python's own event loop is among them,
# with its sockets and TLS, since Pyodide installs the browser's before any other is asked for.
_UNUSED = """
    _pydatetime _pyio _pyrepl argparse asyncio.windows_events bz2 code compression ctypes doctest
    email ftplib getopt gzip http lzma multiprocessing optparse pdb pickle plistlib pydoc
    rlcompleter statistics tarfile tracemalloc unittest urllib.request webbrowser xml
    asyncio.windows_utils importlib.metadata importlib.readers importlib.resources zipfile
    asyncio.unix_events pyodide._nodesock_transport
    concurrent.futures.interpreter concurrent.futures.process concurrent.futures.thread
    csv py_compile pyodide.console pyodide.http
    pydantic.color pydantic.deprecated pydantic.mypy pydantic.networks pydantic.v1
"""

# shutil and zipfile load these at once if they are there, and work without them.
# uuid loads platform only on other systems.
_OPTIONAL = ("bz2", "compression.zstd", "lzma", "platform")

# The interpreter has these inside it. Each keeps an empty file, so that its notice is published.
_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap
    importlib._bootstrap_external importlib.machinery importlib.util io ntpath os posixpath
    site stat zipimport
"""

# Python 3.11.2, which Debian 12 has, mismatches a lookahead inside a possessive repeat.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'(?:\\.|[^\\])*?\'\'\''''
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|#[^\n]*""",
    re.DOTALL,
)
# As in `if x: import y`. It is moved to a line of its own, inside whatever block came before.
_SAME_LINE_IMPORT = re.compile(r"([:;]) *(?=from |import )")
_STATEMENT = re.compile(
    r"^(?P<indent>[ \t]*)(?:"
    r"from +(?P<origin>[\w.]+) +import *(?P<members>\([^)]*\)|.+)"
    r"|import +(?P<modules>.+)"
    r"|(?P<deferred>(?:async +)?def |if (?:\w+\.)?TYPE_CHECKING:|if __name__ ==|except ImportError)"
    r"|\w)",
    re.MULTILINE,
)


def trimmed(library: Mapping[str, bytes], program: Mapping[str, bytes]) -> Files:
    """The .py files of `library` that `program` needs."""
    paths = {module_name(path): path for path in library if path.endswith(".py")}
    unused = tuple(f"{name}." for name in _UNUSED.split())
    frozen, wanted = _FROZEN.split(), _HIDDEN.split()
    for path, source in program.items():
        if path.endswith(".py"):
            wanted += (name for name, _ in imports(path, source))
    kept: Files = {}
    while wanted:
        module = wanted.pop()
        if module not in paths or module in _OPTIONAL or (path := paths[module]) in kept:
            continue
        kept[path] = b"" if module in frozen else library[path]
        wanted.append(module.rpartition(".")[0])
        wanted += (
            name
            for name, deferred in imports(path, library[path])
            if not (deferred and f"{name}.".startswith(unused))
        )
    return kept


def imports(path: str, source: bytes) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module this file imports, and whether that import is deferred."""
    code = _STRING_OR_COMMENT.sub("", source.decode(errors="replace")).replace("\\\n", " ")
    code = _SAME_LINE_IMPORT.sub(r"\1\n" + " " * 99, code)
    package = path.split("/")[:-1]
    deferred_at: int | None = None
    for statement in _STATEMENT.finditer(code):
        indent = len(statement["indent"])
        if deferred_at is not None and indent <= deferred_at:
            deferred_at = None
        if statement["deferred"] and deferred_at is None:
            deferred_at = indent
        names = _names(statement["modules"] or "")
        if origin := statement["origin"]:
            if dots := len(origin) - len(origin.lstrip(".")):
                origin = ".".join([*package[: len(package) + 1 - dots], origin[dots:]]).strip(".")
            names = [origin, *(f"{origin}.{name}" for name in _names(statement["members"]))]
        yield from ((name, deferred_at is not None) for name in names)


def _names(listing: str) -> list[str]:
    return re.findall(r"(?:^|[,(])\s*([A-Za-z_][\w.]*)", listing)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
