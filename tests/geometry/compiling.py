"""The kernel compiled for this machine, bounds checks and all, for the `native` plug-in."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from defilade.site import kernel, pins
from defilade.site.compiler import find_compiler
from defilade.site.kernel_source import cython_source
from defilade.site.python_code import program_files

PLUG_IN = ("-p", "tests.geometry.native")
# The properties that must hold both compiled and interpreted.
ON_BOTH = (
    *(
        f"tests/geometry/test_{name}.py"
        for name in ("boundary", "cells", "index", "paths", "relief", "shadows", "sight")
    ),
    # Only the interpreter's calls can be counted.
    "tests/geometry/test_growth.py",
    "tests/geometry/test_spared_work.py",
    *(f"tests/rules/cover/test_{name}.py" for name in ("quick", "closed_rooms", "past_faults")),
    "tests/rules/test_cases.py",
    "tests/tracer/test_masks.py",
)


class NoCompilerError(Exception):
    pass


def compiled_in(folder):
    """The environment in which the plug-in finds it."""
    if not (python := find_compiler(print)):
        raise NoCompilerError(f"no Python {pins.PYTHON} can be had here")
    headers = Path(sysconfig.get_path("include"))
    if sys.platform != "linux" or not shutil.which("cc") or not (headers / "Python.h").exists():
        raise NoCompilerError("it needs Linux, a C compiler and Python's headers")
    kernel.install_tools(python, print)
    source = cython_source(program_files())
    assert "boundscheck=True" in source
    code, built = kernel.to_c(python, source, folder), folder / "kernel.so"
    subprocess.run(
        ["cc", "-shared", *kernel.C_OPTIONS, "-O1", "-I", headers, code, "-o", built], check=True
    )
    return {**os.environ, "DEFILADE_NATIVE_KERNEL": str(built)}
