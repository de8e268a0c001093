"""Precompiles Python for the browser with `pyodide py-compile`.

Bytecode is tied to one version of Python, so the tool must run on the version inside Pyodide.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from defilade.site import cache, pins
from defilade.site.errors import BuildError
from defilade.site.files import Files, unzipped, zipped

_PRINT_MAGIC = "import importlib.util as u; print(u.MAGIC_NUMBER.hex())"
_TIMEOUT = 600


def find_compiler(say: Callable[[str], None]) -> Path | None:
    """The Python of a cached environment with pyodide-build in it, set up on first use."""
    home = cache.folder("compiler") / f"{pins.PYTHON}-{pins.PYODIDE_BUILD.replace('==', '-')}"
    python = home / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    complete = home / "complete"
    with cache.lock("compiler"):
        if complete.exists() and _fits(python):
            return python
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(exist_ok=True)
        problem = f"found no Python {pins.PYTHON}, and no uv, micromamba or conda that could get it"
        for base in _pythons(home, say):
            if not _fits(base):
                continue
            say(f"Installing {pins.PYODIDE_BUILD} for Python {pins.PYTHON} (first build only)")
            result = run(base, "-m", "venv", "--clear", home / "venv")
            if result.returncode == 0:
                result = run(python, "-m", "pip", "install", "--no-input", pins.PYODIDE_BUILD)
            if result.returncode == 0:
                complete.touch()
                return python
            problem = f"could not install {pins.PYODIDE_BUILD} ({last_lines(result, 1)})"
    say(
        f"Not precompiling: {problem}. The site will work, but start more slowly. "
        f"For the fast one, install Python {pins.PYTHON} or uv and build again."
    )
    return None


def compiled(python: Path, files: Mapping[str, bytes], *, docstrings: bool) -> Files:
    """The same files, with a .pyc in place of each .py."""
    settings = {
        # Hashes in place of times, and sets in a fixed order: the same bytes on every build.
        "SOURCE_DATE_EPOCH": "1000000000",
        "PYTHONHASHSEED": "0",
        # Tracebacks keep their lines. Columns would only underline source that is not shipped.
        "PYTHONNODEBUGRANGES": "1",
        "PYTHONOPTIMIZE": "0" if docstrings else "2",
    }
    with tempfile.TemporaryDirectory() as scratch:
        if not docstrings:
            # The bytecode of a module that the tool itself imports depends on whether the tool's
            # copy came from a cache, so it never does.
            settings["PYTHONPYCACHEPREFIX"] = scratch
        archive = Path(scratch, "code.zip")
        archive.write_bytes(zipped(files))
        command = ("py-compile", "--silent", "--compression-level", "0", archive)
        result = run(python, "-P", "-m", "pyodide_cli", *command, settings=settings)
        if result.returncode != 0:
            raise BuildError(f"`pyodide py-compile` failed:\n{last_lines(result, 8)}")
        return unzipped(archive.read_bytes())


def _pythons(home: Path, say: Callable[[str], None]) -> Iterator[str | Path]:
    """Candidates, cheapest first: the later ones are downloaded only when reached."""
    yield sys.executable
    for name in (f"python{pins.PYTHON}", "python3", "python"):
        if found := shutil.which(name):
            yield found
    if launcher := shutil.which("py"):
        yield run(launcher, f"-{pins.PYTHON}", "-c", "import sys; print(sys.executable)").stdout
    if uv := shutil.which("uv"):
        find = (uv, "python", "find", "--no-project", pins.PYTHON)
        yield run(*find).stdout
        say(f"Getting Python {pins.PYTHON} with uv")
        # Into our cache, and without a link on the user's PATH.
        private = {"UV_PYTHON_INSTALL_DIR": str(home / "uv"), "UV_PYTHON_INSTALL_BIN": "0"}
        private["UV_PYTHON_INSTALL_REGISTRY"] = "0"
        run(uv, "python", "install", pins.PYTHON, settings=private)
        yield run(*find, settings=private).stdout
    for name in ("micromamba", "mamba", "conda"):
        if conda := shutil.which(name):
            say(f"Getting Python {pins.PYTHON} with {name}")
            channel = ("--override-channels", "--channel", "conda-forge")
            run(
                conda, "create", "--yes", "--prefix", home / name, *channel, f"python={pins.PYTHON}"
            )
            yield home / name / ("python.exe" if os.name == "nt" else "bin/python")


def _fits(python: str | Path) -> bool:
    return bool(python) and run(python, "-I", "-c", _PRINT_MAGIC).stdout == pins.BYTECODE_MAGIC


def run(
    *command: str | Path, settings: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    # PYTHONPATH and its kin describe the running Python, not the one being started.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    try:
        result = subprocess.run(
            command,
            env={**inherited, **(settings or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TIMEOUT,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 1, "", str(error))
    result.stdout = result.stdout.strip()
    return result


def last_lines(result: subprocess.CompletedProcess[str], count: int) -> str:
    return "\n".join((result.stderr.strip() or result.stdout).splitlines()[-count:])
