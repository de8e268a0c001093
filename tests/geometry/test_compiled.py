"""The kernel compiled for this machine, bounds checks and all, under the seeded properties."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.geometry.compiling import ON_BOTH, PLUG_IN, NoCompilerError, compiled_in

_ROOT = Path(__file__).parents[2]


def test_the_properties_hold_when_it_is_compiled(tmp_path):
    try:
        settings = compiled_in(tmp_path)
    except NoCompilerError as error:
        pytest.skip(str(error))
    command = sys.executable, "-m", "pytest", "-q", *PLUG_IN, *ON_BOTH
    result = subprocess.run(command, cwd=_ROOT, env=settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:]
    assert f"Kernel: {tmp_path / 'kernel.so'}" in result.stdout
