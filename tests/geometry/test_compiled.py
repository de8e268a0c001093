"""The kernel compiled for this machine, bounds checks and all, under the seeded properties."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from defilade.site import kernel, pins
from defilade.site.compiler import find_compiler
from defilade.site.kernel_source import cython_source
from defilade.site.python_code import program_files

_ROOT = Path(__file__).parents[2]
_SUITES = (
    *(
        f"geometry/test_{name}.py"
        for name in ("boundary", "cells", "index", "paths", "shadows", "sight")
    ),
    "geometry/test_relief.py",
    "rules/cover/test_glancing.py",
    "rules/cover/test_closed_rooms.py",
    "rules/cover/test_past_faults.py",
    "rules/test_cases.py",
)


def test_the_properties_hold_when_it_is_compiled(tmp_path):
    python = find_compiler(print) or pytest.skip(f"no Python {pins.PYTHON} can be had here")
    headers = Path(sysconfig.get_path("include"))
    if sys.platform != "linux" or not shutil.which("cc") or not (headers / "Python.h").exists():
        pytest.skip("it needs Linux, a C compiler and Python's headers")
    kernel.install_tools(python, print)
    source = cython_source(kernel.kernel_files(program_files()))
    assert "boundscheck=True" in source
    code, built = kernel.to_c(python, source, tmp_path), tmp_path / "kernel.so"
    subprocess.run(
        ["cc", "-shared", *kernel.C_OPTIONS, "-O1", "-I", headers, code, "-o", built], check=True
    )

    suites = [f"tests/{name}" for name in _SUITES]
    command = sys.executable, "-m", "pytest", "-q", "-p", "tests.geometry.native", *suites
    settings = {**os.environ, "DEFILADE_NATIVE_KERNEL": str(built)}
    result = subprocess.run(command, cwd=_ROOT, env=settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:]
    assert f"Kernel: {built}" in result.stdout
