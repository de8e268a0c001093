"""Precompiles Python for the browser with `pyodide py-compile`.

Bytecode is tied to one version of Python, so the tool must run on the version inside Pyodide.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from uv import find_uv_bin

from defilade.site import cache, pins
from defilade.site.errors import BuildError
from defilade.site.files import Files, unzipped, zipped

_PRINT_MAGIC = "import importlib.util as u; print(u.MAGIC_NUMBER.hex())"
_FIND_HEADERS = "import os, sysconfig; os.stat(sysconfig.get_path('include') + '/Python.h')"
_PIP_OPTIONS = {"index-url": "UV_DEFAULT_INDEX", "cert": "SSL_CERT_FILE", "proxy": "HTTPS_PROXY"}
_TIMEOUT = 600


def find_compiler(say: Callable[[str], None]) -> Path | None:
    """The Python of a cached environment with pyodide-build in it, set up on first use."""
    home = cache.folder("compiler") / f"{pins.PYTHON}-{pins.PYODIDE_BUILD.replace('==', '-')}"
    python = home / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    complete = home / "complete"
    with cache.lock("compiler"):
        if complete.exists() and _has_the_right_bytecode(python):
            return python
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(exist_ok=True)
        say(f"Setting up Python {pins.PYTHON} and {pins.PYODIDE_BUILD} (first build only)")
        result = _make_environment(home, python, say)
        if not _has_the_right_bytecode(python):
            problem = f"could not get Python {pins.PYTHON}"
        elif (result := install(python, pins.PYODIDE_BUILD)).returncode != 0:
            problem = f"could not install {pins.PYODIDE_BUILD}"
        else:
            complete.touch()
            return python
    say(
        f"Not precompiling: {problem} ({last_lines(result, 1).strip()}). The site will work, but "
        f"start more slowly. Check the network, or install Python {pins.PYTHON}, and build again."
    )
    return None


def install(python: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Install packages from PyPI in the compiler's environment."""
    return _uv("pip", "install", "--python", python, *arguments)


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


def _make_environment(
    home: Path, python: Path, say: Callable[[str], None]
) -> subprocess.CompletedProcess[str]:
    """On a Python that uv finds or fetches, or else on conda-forge's. Gives the last result."""
    venv = "venv", "--no-project", "--clear", home / "venv", "--python"
    # uv's Pythons come from GitHub, which many networks block, and its retries take 13 seconds.
    result = _uv(*venv, pins.PYTHON, UV_PYTHON_INSTALL_DIR=str(home / "uv"), UV_HTTP_RETRIES="0")
    # The kernel needs the headers, which a system's Python often lacks.
    if _has_the_right_bytecode(python) and run(python, "-I", "-c", _FIND_HEADERS).returncode == 0:
        return result
    say(f"Getting Python {pins.PYTHON} from conda-forge")
    script, prefix = Path(__file__).with_name("conda_forge.py"), home / "conda-forge"
    command = "run", "--python", sys.executable, "--script", script, f"python={pins.PYTHON}", prefix
    result = _uv(*command, PYTHONSAFEPATH="1")
    return _uv(*venv, prefix) if result.returncode == 0 else result


def _has_the_right_bytecode(python: Path) -> bool:
    return run(python, "-I", "-c", _PRINT_MAGIC).stdout == pins.BYTECODE_MAGIC


def _uv(*arguments: str | Path, **settings: str) -> subprocess.CompletedProcess[str]:
    # Like pip, it trusts the system's certificates. Its own cache would double what is kept.
    defaults = {"UV_SYSTEM_CERTS": "1", "UV_NO_CACHE": "1", **_pip_settings()}
    unset = {name: value for name, value in defaults.items() if name not in os.environ}
    return run(find_uv_bin(), *arguments, settings=unset | settings)


def _pip_settings() -> dict[str, str]:
    """How the user's pip reaches its index, as variables for uv, which does not read pip's."""
    listing = run(sys.executable, "-m", "pip", "config", "list").stdout
    found = dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)
    return {
        variable: ast.literal_eval(found[key])
        # The later ones win.
        for section in ("global", "install", ":env:")
        for option, variable in _PIP_OPTIONS.items()
        if (key := f"{section}.{option}") in found
    }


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
