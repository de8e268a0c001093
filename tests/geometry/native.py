"""A pytest plug-in that puts a natively compiled kernel in the interpreted one's place."""

import importlib.util
import os
import sys

_NAME = "defilade.geometry.kernel"

_spec = importlib.util.spec_from_file_location(_NAME, os.environ["DEFILADE_NATIVE_KERNEL"])
sys.modules[_NAME] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[_NAME])


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"Kernel: {sys.modules[_NAME].__file__}")
