#!/usr/bin/env python3
"""Set up this checkout in .venv, then serve Defilade or test it.

python3 run.py [--port N]             serve the page
python3 run.py test [PYTEST ARGS]     run the tests, getting a browser if there is none
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The tests take the first that there is. The shell builds no window, and so costs half as much.
SYSTEM_BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# Each worker builds the site and starts a browser, so many workers gain little.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
LAUNCH_PLAYWRIGHTS_CHROMIUM = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit(f"Defilade needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["test"]:
        install(".[dev]")
        get_browser()
        runner = "pytest" if arguments[1:] else "tests.everything"
        return hand_over(runner, *IN_PARALLEL, *arguments[1:])
    install(".")
    return hand_over("defilade", "serve", *arguments)


def install(requirement: str) -> None:
    """Install the project in .venv, unless that was done since pyproject.toml last changed."""
    if not (PYTHON.exists() and (VENV / "pyvenv.cfg").exists()):
        make_venv()
    stamp = VENV / "defilade-installed.txt"
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() in (f"{state} {requirement}", f"{state} .[dev]"):
        return
    print("Installing Defilade in .venv", flush=True)
    # An environment that uv made has no pip.
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        succeeds(PYTHON, "-m", "ensurepip", quiet=True)
    options = ("--quiet", "--disable-pip-version-check", "--editable", requirement)
    if not succeeds(PYTHON, "-m", "pip", "install", *options):
        sys.exit("pip could not install Defilade. The first run needs the network.")
    stamp.write_text(f"{state} {requirement}")


def make_venv() -> None:
    print("Creating .venv", flush=True)
    is_new = not VENV.exists()
    if succeeds(sys.executable, "-m", "venv", VENV):
        return
    if is_new:
        # Half an environment would pass for a whole one next time.
        shutil.rmtree(VENV, ignore_errors=True)
    sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")


def get_browser() -> None:
    if any(map(shutil.which, SYSTEM_BROWSERS)) or playwright_has_chromium():
        return
    print("Getting Chromium for the browser tests", flush=True)
    if succeeds(PYTHON, "-m", "playwright", "install", "chromium") and playwright_has_chromium():
        return
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
        succeeds(*apt, "update")
        for package in ("chromium-headless-shell", "chromium"):
            if succeeds(*apt, "install", "--yes", "--no-install-recommends", package):
                return
    sys.exit(
        "The browser tests need Chromium, and Playwright could not get a working one.\n"
        "Install Chromium or Chrome on your PATH (on Debian: sudo apt-get install chromium), or\n"
        f"run: {PYTHON} -m playwright install --with-deps chromium"
    )


def playwright_has_chromium() -> bool:
    return succeeds(PYTHON, "-c", LAUNCH_PLAYWRIGHTS_CHROMIUM, quiet=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    return subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=quiet).returncode == 0


def hand_over(module: str, *arguments: str) -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    os.chdir(ROOT)
    if os.name != "nt":
        # In this very process, so that whatever stops run.py stops the server.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
