import ast
import os
from pathlib import Path

import pytest

from defilade.site import kernel
from defilade.site.errors import BuildError
from defilade.site.kernel_source import PACKAGES, cython_source
from defilade.site.python_code import program_files

GEOMETRY, TRACER = PACKAGES
STANDARD = {"_sysconfigdata__emscripten_wasm32-emscripten.py": b""}
needs_shell = pytest.mark.skipif(os.name == "nt", reason="the fake Python is a shell script")


def fake_python(folder: Path, script: str) -> Path:
    (path := folder / "venv/bin/python").parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}")
    path.chmod(0o755)
    return path


def joined(geometry, tracer=None):
    """The source for two kernels, whose files are given by their bare names."""
    files = {}
    for package, texts in ((GEOMETRY, geometry), (TRACER, tracer or {})):
        for name, text in {"__init__.py": "", **texts}.items():
            files[f"{package.replace('.', '/')}/{name}"] = text.encode()
    return cython_source(files)


def test_files_are_joined_in_the_order_of_their_imports_with_c_types() -> None:
    files = {
        "__init__.py": f"from {GEOMETRY}.a import far",
        "a.py": f"from {GEOMETRY}.b import Dot, FAR\n"
        "def far(dot: Dot) -> bool: return dot.at[0] > FAR",
        "b.py": "FAR = 9.5\nPoint = tuple[float, float]\nclass Dot:\n at: Point\n _seen: int",
    }
    source = joined(files)
    assert source.index("class Dot") < source.index(
        "@cython.ccall\ndef far(dot: Dot) -> cython.bint"
    )
    assert "dot.at[0] > 9.5" in source
    assert (
        "at = cython.declare(tuple[cython.double, cython.double], visibility='readonly')" in source
    )
    assert "_seen = cython.declare(cython.Py_ssize_t, visibility='private')" in source


def test_constants_that_share_a_line_are_written_out_too() -> None:
    text = "LOW, HIGH = 2, 7\ndef _is_in(x: int) -> bool: return LOW < x < HIGH"
    assert "return 2 < x < 7" in joined({"a.py": text})
    with pytest.raises(BuildError, match="defines HIGH more than once"):
        joined({"a.py": text, "b.py": "HIGH = 3"})


def test_a_name_in_two_files_is_refused() -> None:
    with pytest.raises(BuildError, match="defines _near more than once"):
        joined({"a.py": "def _near(): 1", "b.py": "_near = 2"})
    with pytest.raises(BuildError, match="defines _near more than once"):
        joined({"a.py": "def _near(): 1"}, {"a.py": "_near = 2"})


def test_both_kernels_become_one_module_with_the_exports_of_each():
    geometry = {
        "__init__.py": f"from {GEOMETRY}.a import near\n__all__ = ['near']",
        "a.py": "def near(): 1",
    }
    tracer = {
        "__init__.py": f"from {TRACER}.a import blur\n__all__ = ['blur']",
        "a.py": f"from {GEOMETRY} import near\ndef blur(): near()\ndef inner(): 1",
    }
    source = joined(geometry, tracer)
    assert source.index("@cython.ccall\ndef near") < source.index("@cython.ccall\ndef blur")
    assert "@cython.cfunc\ndef inner" in source
    assert "defilade" not in source
    # It would hide one kernel's names from the other's `import *`.
    assert "__all__" not in source


def test_other_code_imports_only_from_the_packages_since_their_files_are_not_shipped() -> None:
    inside = tuple(f"{package}." for package in PACKAGES)
    for name, data in kernel.using_compiled_kernel(program_files()).items():
        if name.endswith(".py"):
            imports = (n for n in ast.walk(ast.parse(data)) if isinstance(n, ast.ImportFrom))
            assert not any((node.module or "").startswith(inside) for node in imports), name


def test_with_no_python_the_user_is_told(empty_cache: Path) -> None:
    said: list[str] = []
    assert kernel.compiled_kernel(None, program_files(), STANDARD, said.append) is None
    assert said[0].startswith("Not compiling the kernel: it needs Python 3.14 too.")


@needs_shell
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('echo "no network" >&2; exit 1', "(no network)"),
        ('[ "$1" != -c ] || printf "/nowhere\\n/zig"', "has no C headers in /nowhere"),
        ('[ "$1" != -c ] || { echo "bad CPU" >&2; exit 1; }', "does not work here (bad CPU)"),
    ],
)
def test_tools_that_cannot_be_had_are_explained_and_tried_again(
    empty_cache: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, script: str, cause: str
) -> None:
    python, said = fake_python(tmp_path, script), []
    monkeypatch.setattr("defilade.site.compiler.find_uv_bin", lambda: python)
    for _ in range(2):
        said.clear()
        assert kernel.compiled_kernel(python, program_files(), STANDARD, said.append) is None
        assert cause in said[-1]
        assert "the same answers" in said[-1]
