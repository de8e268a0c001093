"""Bundles the page's scripts and styles with esbuild, which comes from npm and needs no Node."""

import platform
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from defilade.site import cache, pins
from defilade.site.compiler import last_lines, run
from defilade.site.downloads import fetch
from defilade.site.errors import BuildError
from defilade.site.files import Files, untarred

_PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}
_COMMON = (
    "--bundle",
    "--minify",
    "--format=esm",
    # Safari 16.4 has all of it.
    "--target=es2023",
    # NOTICES.txt has the licences.
    "--legal-comments=none",
    "--log-level=error",
)
# What Pyodide imports only under Node, and PyScript only for features that the page leaves off.
_NEVER_IMPORTED = (
    *("node:*", "ws", "./codemirror*", "./deprecations-*", "./donkey-*", "./py-*"),
    *("./pyodide_graph-*", "./toml-*", "./zip-*"),
)
# Chromium starts no module worker in a sandbox or from a disk, so the worker's is a classic script.
_AS_A_CLASSIC_SCRIPT = (
    '--banner:js=(async()=>{"use strict";',
    "--footer:js=})()",
    "--supported:dynamic-import=false",
    "--define:import.meta.url=location.href",
)
# The scripts that web/js/parts.js loads when they are needed, by their entry points.
LATE_PARTS = {
    "js/live.js": "js/live/entry.js",
    "js/trystero.js": "js/live/trystero.js",
    "js/scanner.js": "js/live/scanner.js",
}
_AS_A_FUNCTION = (
    "--format=iife",
    "--global-name=part",
    '--banner:js=document.currentScript.run=()=>{"use strict";',
    "--footer:js=return part}",
)


def bundles_of(sources: Files, say: Callable[[str], None]) -> Files:
    """Return the page's styles and scripts. `sources` has `styles/`, `js/` and `vendor/`."""
    return {
        "styles/page.css": bundle("styles/page.css", sources, say),
        # Old browsers must parse this one, to say that they are too old.
        "js/early.js": sources["js/early.js"],
        "js/main.js": bundle("js/main.js", sources, say),
        "js/worker.js": bundle("js/worker/entry.js", sources, say, _AS_A_CLASSIC_SCRIPT),
        **{name: bundle(entry, sources, say, _AS_A_FUNCTION) for name, entry in LATE_PARTS.items()},
    }


def bundle(
    entry: str, sources: Files, say: Callable[[str], None], options: Sequence[str] = ()
) -> bytes:
    """Return one file with a module or a style sheet, and all that it imports."""
    suffix = Path(entry).suffix
    scripts = {name: data for name, data in sources.items() if name.endswith(suffix)}
    arguments = [*_COMMON, *(f"--external:{name}" for name in _NEVER_IMPORTED), *options]
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in scripts.items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        output = Path(scratch, f"bundle{suffix}")
        result = run(_esbuild(say), Path(scratch, entry), f"--outfile={output}", *arguments)
        if result.returncode != 0:
            raise BuildError(f"esbuild could not bundle {entry}:\n{last_lines(result, 20)}")
        return output.read_bytes()


def _esbuild(say: Callable[[str], None]) -> Path:
    """Return the program, unpacked into the cache on first use."""
    processor = platform.machine().lower()
    machine = f"{sys.platform}-{_PROCESSORS.get(processor, processor)}"
    if (pin := pins.ESBUILD.get(machine)) is None:
        raise BuildError(f"Cannot build on {machine}. It takes one of {', '.join(pins.ESBUILD)}.")
    packed = "package/esbuild.exe" if sys.platform == "win32" else "package/bin/esbuild"
    program = cache.folder(f"esbuild/{pin.sha256[:12]}") / Path(packed).name
    with cache.lock("esbuild"):
        if not program.exists():
            cache.write_whole(program, untarred(fetch(pin, say))[packed])
        program.chmod(0o755)
    return program
