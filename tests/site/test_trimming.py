import ast
from textwrap import dedent

import pytest

from defilade.site.python_code import program_files
from defilade.site.trimming import imports, trimmed


def scan(source: str, path: str = "package/inner/module.py") -> dict[str, bool]:
    return dict(imports(path, dedent(source).encode()))


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import a, b.c as d", {"a", "b.c"}),
        ("from a import (\n  b as c,  # d, e\n  f,\n)", {"a", "a.b", "a.f"}),
        ("from a import b, \\\n  c", {"a", "a.b", "a.c"}),
        ("from . import a", {"package.inner", "package.inner.a"}),
        ("from ..a import *", {"package.a"}),
        ("if x:from a import b;import c", {"a", "a.b", "c"}),
        ('"""\nimport a\n"""\nx = "#"  # import b\nimport c', {"c"}),
    ],
)
def test_every_form_of_import_is_found(source: str, names: set[str]) -> None:
    assert set(scan(source)) == names


def test_imports_in_functions_and_for_type_checkers_are_deferred() -> None:
    found = scan(
        """
        def f(
            x,
        ):
            import a
        class C:
            import b
        if TYPE_CHECKING:
            import c
        else:
            import d
        """
    )
    assert found == {"a": True, "b": False, "c": True, "d": False}


def test_the_scan_misses_nothing_that_pythons_parser_finds_in_defilade() -> None:
    sources = {path: code for path, code in program_files().items() if path.endswith(".py")}
    for path, source in sources.items():
        nodes = list(ast.walk(ast.parse(source)))
        parsed = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        parsed |= {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
        assert parsed <= set(dict(imports(path, source))), path


def test_only_what_is_reachable_is_kept() -> None:
    library = {
        "a/__init__.py": b"",
        "a/b.py": b"def f():\n    import c\n    import pdb",
        "a/unused.py": b"",
        "c.py": b"",
        "pdb.py": b"",
    }
    assert set(trimmed(library, {"x.py": b"from a import b"})) == {
        "a/__init__.py",
        "a/b.py",
        "c.py",
    }


def test_whatever_the_program_imports_is_kept() -> None:
    assert set(trimmed({"pdb.py": b""}, {"x.py": b"def f():\n    import pdb"})) == {"pdb.py"}


def test_optional_compressors_are_left_out() -> None:
    shutil = b"try:\n    import bz2\nexcept ImportError:\n    pass\n"
    kept = trimmed({"shutil.py": shutil, "bz2.py": b""}, {"main.py": b"import shutil"})
    assert set(kept) == {"shutil.py"}


def test_a_module_inside_the_interpreter_is_emptied_but_its_imports_are_followed() -> None:
    kept = trimmed({"os.py": b"import a", "a.py": b"x = 1"}, {"main.py": b"import os"})
    assert kept == {"os.py": b"", "a.py": b"x = 1"}
