"""Puts the site together in memory.

Code lives in folders named after their contents, so no cache and no open tab can pair a file of
one version with a file of another:

    app-HASH/      the bundled scripts and styles, and Defilade's Python
    runtime-HASH/  Pyodide's WebAssembly, the Python libraries and the icons, which seldom change

The addresses that other people link to stay at the top.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from defilade import bundled
from defilade.formats import game_file
from defilade.formats.native import schema
from defilade.page.prerender import generated_files
from defilade.scene.model import Scene
from defilade.site import kernel, pins, python_code, third_party
from defilade.site.compiler import find_compiler
from defilade.site.errors import BuildError
from defilade.site.esbuild import bundles_of
from defilade.site.files import Files, digest, read_folder, within
from defilade.site.icons import icons_file
from defilade.site.notices import notices
from defilade.site.shortcuts import with_shortcuts

_APP_FOLDERS = ("js/", "styles/")
_APP_ADDRESS = re.compile(
    rf"""(<(?:link|script)\b[^>]*\b(?:href|src)=")(?:\./)?(?={"|".join(_APP_FOLDERS)})"""
)
_PARTS = {
    "worker.js": "worker",
    "pyodide.asm.wasm": "wasm",
    "pydantic.wasm": "pydantic",
    "kernel.wasm": "kernel",
    "library.bin": "library",
    "program.bin": "program",
    "icons.json": "icons",
    "live.js": "live",
    "trystero.js": "trystero",
    "scanner.js": "scanner",
}


@dataclass(frozen=True)
class Site:
    files: Files
    precompiled: bool


def assemble(say: Callable[[str], None], scene: Scene | None = None) -> Site:
    page = _page_files(scene)
    packages = third_party.unpacked_packages(say)
    compiler = find_compiler(say)
    program = python_code.program_files()

    runtime = {"pyodide/pyodide.asm.wasm": packages[pins.PYODIDE]["pyodide.asm.wasm"]}
    standard = third_party.standard_library(packages)
    libraries = with_shortcuts(standard, third_party.site_packages(packages))
    # Apart from the archive, so that the browser compiles it while it downloads.
    (runtime["pydantic.wasm"],) = (
        code for name, code in libraries[1].items() if name.endswith(".so")
    )
    # Gzipped tars. Hosts would unpack a `.gz` on the way, or not, as they please.
    runtime["library.bin"] = python_code.library_archive(*libraries, program, compiler, say)
    runtime["icons.json"] = icons_file(packages[pins.ICONS])
    runtime_folder = f"runtime-{digest(runtime)}"

    top = {name: data for name, data in page.items() if not name.startswith(_APP_FOLDERS)}
    vendor = third_party.script_files(packages)
    app = bundles_of(page | within("vendor", vendor), say)
    shipped = program
    if code := kernel.compiled_kernel(compiler, program, standard, say):
        app["kernel.wasm"] = code
        shipped = kernel.using_compiled_kernel(program)
    app["program.bin"] = python_code.program_archive(shipped, compiler)
    app_folder = f"app-{digest(app)}"

    files = read_folder(bundled.folder("static")) | top
    files |= within(app_folder, app) | within(runtime_folder, runtime)
    index = _APP_ADDRESS.sub(rf"\1{app_folder}/", top["index.html"].decode())
    files["index.html"] = index.replace("<!--parts-->", _parts_element(files), 1).encode()
    for name, described in (("scene", schema()), ("game", game_file.schema())):
        files[f"{name}.schema.json"] = (json.dumps(described, indent=2) + "\n").encode()
    carried = runtime | app | vendor
    files["NOTICES.txt"] = notices(packages, carried, libraries[0] | libraries[1]).encode()
    return Site(files, precompiled=code is not None)


def _page_files(scene: Scene | None) -> Files:
    folder = bundled.folder("web")
    files = read_folder(folder)
    for name in ("index.html", "js/main.js", "sw.js"):
        if name not in files:
            raise BuildError(f"{folder / name} is missing. Reinstall Defilade.")
    generated = generated_files(files["index.html"].decode(), scene)
    return files | {name: text.encode() for name, text in generated.items()}


def _parts_element(files: Files) -> str:
    """Tells web/js/python/downloads.js where its parts are, and how large."""
    parts = {
        _PARTS[name]: {"path": path, "size": len(data)}
        for path, data in files.items()
        if (name := path.rpartition("/")[2]) in _PARTS
    }
    return f'<script type="application/json" id="parts">{json.dumps(parts)}</script>'
