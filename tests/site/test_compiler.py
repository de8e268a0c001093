import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from defilade.site import pins
from defilade.site.compiler import compiled, find_compiler, install
from defilade.site.errors import BuildError

# Stands for a Python of the right version, which has its C headers unless it is told otherwise.
FAKE_PYTHON = f"""#!/bin/sh
case "$3" in
  *MAGIC*) echo {pins.BYTECODE_MAGIC} ;;
  *) [ -z "$NO_HEADERS" ] ;;
esac
"""
# $REACHABLE lists where it can get things from.
FAKE_UV = """#!/bin/sh
reach() { case "$REACHABLE" in *$1*) ;; *) echo "no $1" >&2; exit 1 ;; esac; }
case "$1" in
  venv) [ -d "$6" ] || reach github; mkdir -p "$4/bin" && cp "$FAKE" "$4/bin/python" ;;
  run) reach conda-forge; mkdir "$7" ;;
  pip) reach pypi; echo "$UV_DEFAULT_INDEX $SSL_CERT_FILE" ;;
esac
"""
FALLBACK = "Getting Python 3.14 from conda-forge"


@pytest.fixture
def fake_uv(tmp_path: Path, empty_cache: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    if os.name == "nt":
        pytest.skip("the fake tools are shell scripts")
    uv = script(tmp_path / "uv", FAKE_UV)
    monkeypatch.setattr("defilade.site.compiler.find_uv_bin", lambda: uv)
    monkeypatch.setenv("FAKE", str(script(tmp_path / "fake-python", FAKE_PYTHON)))


@pytest.fixture
def no_pip(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "executable", str(script(tmp_path / "bare", "#!/bin/sh\nexit 1")))


@pytest.fixture(scope="module")
def compiler() -> Path:
    return find_compiler(print) or pytest.skip(f"no Python {pins.PYTHON} can be had here")


def script(path: Path, text: str) -> Path:
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.mark.usefixtures("fake_uv", "no_pip")
@pytest.mark.parametrize(
    ("reachable", "no_headers", "falls_back"),
    [
        ("pypi github", "", False),
        ("pypi conda-forge", "", True),
        ("pypi github conda-forge", "1", True),
        # A Python without headers can still precompile.
        ("pypi github", "1", True),
    ],
)
def test_a_python_is_set_up_once(
    monkeypatch: pytest.MonkeyPatch, reachable: str, no_headers: str, falls_back: bool
) -> None:
    monkeypatch.setenv("REACHABLE", reachable)
    monkeypatch.setenv("NO_HEADERS", no_headers)
    said: list[str] = []
    assert find_compiler(said.append) == find_compiler(said.append) is not None
    assert said[1:] == ([FALLBACK] if falls_back else [])


@pytest.mark.usefixtures("fake_uv", "no_pip")
@pytest.mark.parametrize(
    ("reachable", "problem"),
    [
        ("pypi", "could not get Python 3.14 (no conda-forge)"),
        ("github", f"could not install {pins.PYODIDE_BUILD} (no pypi)"),
    ],
)
def test_a_failure_is_explained_and_tried_again_next_time(
    monkeypatch: pytest.MonkeyPatch, reachable: str, problem: str
) -> None:
    monkeypatch.setenv("REACHABLE", reachable)
    said: list[str] = []
    assert find_compiler(said.append) is None
    assert problem in said[-1]
    assert "start more slowly" in said[-1]
    monkeypatch.setenv("REACHABLE", "pypi github")
    assert find_compiler(print) is not None


@pytest.mark.usefixtures("fake_uv")
def test_uv_gets_pips_settings_unless_it_has_its_own(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    if not find_spec("pip"):
        pytest.skip("this Python has no pip")
    (tmp_path / "pip.conf").write_text("[global]\nindex-url = file:///mirror\ncert = /pip.pem")
    for name in ("PIP_INDEX_URL", "UV_DEFAULT_INDEX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("SSL_CERT_FILE", "/own.pem")
    monkeypatch.setenv("REACHABLE", "pypi")
    assert install(Path("python"), "package").stdout == "file:///mirror /own.pem"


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
