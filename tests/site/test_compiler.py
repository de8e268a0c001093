import os
import sys
from pathlib import Path

import pytest

from defilade.site import pins
from defilade.site.compiler import compiled, find_compiler
from defilade.site.errors import BuildError

# Stands for a Python of the right version: it can name its bytecode, make a venv and run pip.
FAKE_PYTHON = f"""#!/bin/sh
PATH=/usr/bin:/bin
case "$2" in
  -c) echo {pins.BYTECODE_MAGIC} ;;
  venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
  pip) [ -z "$NO_NETWORK" ] || {{ echo "no network" >&2; exit 1; }} ;;
esac
"""
FAKE_INSTALLERS = {
    "uv": """case "$2" in
        install) mkdir -p "$UV_PYTHON_INSTALL_DIR" && cp "$FAKE" "$UV_PYTHON_INSTALL_DIR/py" ;;
        find) [ -n "$UV_PYTHON_INSTALL_DIR" ] && echo "$UV_PYTHON_INSTALL_DIR/py" ;;
    esac""",
    "conda": """[ "$5 $6 $7" = "--override-channels --channel conda-forge" ] &&
        mkdir -p "$4/bin" && cp "$FAKE" "$4/bin/python" """,
}
needs_shell = pytest.mark.skipif(os.name == "nt", reason="the fake tools are shell scripts")


@pytest.fixture
def tools(tmp_path: Path, empty_cache: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The only folder on PATH, and empty."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("FAKE", str(script(tmp_path / "fake-python", FAKE_PYTHON)))
    monkeypatch.setattr(sys, "executable", str(script(tmp_path / "old", "#!/bin/sh\necho a70d")))
    return tmp_path / "bin"


@pytest.fixture(scope="module")
def compiler() -> Path:
    return find_compiler(print) or pytest.skip(f"no Python {pins.PYTHON} can be had here")


def script(path: Path, text: str) -> Path:
    path.write_text(text)
    path.chmod(0o755)
    return path


@needs_shell
def test_with_no_python_to_be_had_the_user_is_told(tools: Path) -> None:
    said: list[str] = []
    assert find_compiler(said.append) is None
    assert "found no Python 3.14" in said[-1]
    assert "start more slowly" in said[-1]


@needs_shell
def test_a_python_on_the_path_is_set_up_once(tools: Path) -> None:
    script(tools / "python3.14", FAKE_PYTHON)
    said: list[str] = []
    assert find_compiler(said.append) == find_compiler(said.append) is not None
    assert len(said) == 1


@needs_shell
@pytest.mark.parametrize("name", FAKE_INSTALLERS)
def test_an_installer_fetches_a_python(tools: Path, name: str) -> None:
    script(tools / name, f"#!/bin/sh\nPATH=/usr/bin:/bin\n{FAKE_INSTALLERS[name]}")
    said: list[str] = []
    assert find_compiler(said.append) is not None
    assert said[0] == f"Getting Python 3.14 with {name}"


@needs_shell
def test_a_failed_install_is_explained_and_tried_again_next_time(
    tools: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    script(tools / "python3.14", FAKE_PYTHON)
    monkeypatch.setenv("NO_NETWORK", "1")
    said: list[str] = []
    assert find_compiler(said.append) is None
    assert "(no network)" in said[-1]
    monkeypatch.delenv("NO_NETWORK")
    assert find_compiler(print) is not None


def test_the_same_source_gives_the_same_bytecode(compiler: Path) -> None:
    files = {"a/b.py": b'"""Words."""\nx = "p" in {"p", "q", "r"}', "a/c.json": b"{}"}
    first = compiled(compiler, files, docstrings=False)
    assert first == compiled(compiler, files, docstrings=False)
    assert first["a/c.json"] == b"{}"
    assert first["a/b.pyc"].hex().startswith(pins.BYTECODE_MAGIC)
    assert b"Words" not in first["a/b.pyc"]


def test_a_syntax_error_names_its_file(compiler: Path) -> None:
    with pytest.raises(BuildError, match=r"a/broken\.py"):
        compiled(compiler, {"a/broken.py": b"def"}, docstrings=True)
