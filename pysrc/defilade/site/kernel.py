"""Compiles the kernels for Pyodide, with Cython and the clang and linker inside Zig.

Emscripten is twenty times the download. Zig has WASI's C headers and not Emscripten's, which is
safe while the kernel uses only arithmetic and Python's API.
"""

import re
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from defilade.site import cache, pins
from defilade.site.compiler import install, last_lines, run
from defilade.site.errors import BuildError
from defilade.site.files import Files, digest
from defilade.site.kernel_source import PACKAGES, cython_source, is_in_kernel
from defilade.site.trimming import module_name

# One module holds every kernel, since each module would carry its own copy of Cython's runtime.
MODULE, *_ALIASES = PACKAGES
_EXTENSION_SUFFIX = f".cpython-{pins.PYTHON.replace('.', '')}-wasm32-emscripten.so"
# Without fused multiplies, the compiled answers are Python's to the last bit.
C_OPTIONS = (
    "-O3",
    "-fPIC",
    "-fwrapv",
    "-ffp-contract=off",
    "-DNDEBUG",
    "-DCYTHON_CLINE_IN_TRACEBACK=0",
)

_SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"
# Pyodide's settings that bear on Python's own headers. The rest speak of Emscripten's library.
_CONFIGURED = ("SIZEOF_", "ALIGNOF_", "DOUBLE_IS_", "PYLONG_", "HAVE_PTHREAD_H", "HAVE_WCHAR_H")
_FOR_WASI = ("-U__EMSCRIPTEN__", "-D__wasi__", "-D_WASI_EMULATED_SIGNAL", "-fvisibility=hidden")
_ZIG_HEADERS = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
_LINKING = ("--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "-Bsymbolic")
_PRINT_FOLDERS = """
import sysconfig, ziglang
print(sysconfig.get_path("include"), ziglang.__path__[0], sep="\\n")
"""


class _UnavailableError(Exception):
    """The tools cannot be had, or do not work on this machine."""


def compiled_kernel(
    python: Path | None, program: Files, standard: Mapping[str, bytes], say: Callable[[str], None]
) -> bytes | None:
    """`python` is the compiler's. Where there is no way to compile, it says so and gives None."""
    source = cython_source(program)
    recipe = {"source": source.encode(), "settings": standard[_SETTINGS]}
    recipe |= {
        name: Path(__file__).with_name(name).read_bytes() for name in ("kernel.py", "pins.py")
    }

    def make() -> bytes:
        assert python
        install_tools(python, say)
        with tempfile.TemporaryDirectory() as scratch:
            say("Compiling the kernel, step 1 of 2: to C")
            code = to_c(python, source, Path(scratch))
            say("Compiling the kernel, step 2 of 2: to WebAssembly")
            return _to_wasm(python, code, standard[_SETTINGS])

    try:
        if python is None:
            raise _UnavailableError(f"it needs Python {pins.PYTHON} too")
        return cache.remembered("kernel", digest(recipe), make)
    except _UnavailableError as problem:
        say(
            f"Not compiling the kernel: {problem}. The site will give the same answers, "
            "but drags and large scenes will be several times slower."
        )
        return None


def using_compiled_kernel(program: Files) -> Files:
    """The program with the kernels' sources replaced by files that load the compiled module."""
    files = {path: data for path, data in program.items() if not is_in_kernel(module_name(path))}
    # The code itself travels apart, but Python looks for the file.
    files[MODULE.replace(".", "/") + _EXTENSION_SUFFIX] = b""
    for alias in _ALIASES:
        files[alias.replace(".", "/") + ".py"] = f"from {MODULE} import *\n".encode()
    return files


def install_tools(python: Path, say: Callable[[str], None]) -> None:
    stamp = python.parents[1] / "kernel-tools.txt"
    with cache.lock("compiler"):
        if stamp.exists() and stamp.read_text() == str(pins.KERNEL_TOOLS):
            return
        names = " and ".join(pins.KERNEL_TOOLS)
        say(f"Installing {names}, about 100 MB (first build only)")
        result = install(python, "--only-binary", ":all:", *pins.KERNEL_TOOLS)
        if result.returncode != 0:
            raise _UnavailableError(f"could not install {names} ({last_lines(result, 1)})")
        stamp.write_text(str(pins.KERNEL_TOOLS))


def to_c(python: Path, source: str, scratch: Path) -> Path:
    (scratch / "kernel.py").write_text(source, encoding="utf-8")
    command = "-m", "cython", "--module-name", MODULE, "--working", scratch, "kernel.py"
    result = run(python, "-P", *command, "--no-docstrings", settings={"PYTHONHASHSEED": "0"})
    if result.returncode != 0:
        raise BuildError(f"Cython could not compile the kernel:\n{last_lines(result, 12)}")
    return scratch / "kernel.c"


def _to_wasm(python: Path, code: Path, settings: bytes) -> bytes:
    headers, zig = map(Path, _output(python, "-c", _PRINT_FOLDERS).splitlines())
    if not (headers / "Python.h").exists():
        raise _UnavailableError(f"Python {pins.PYTHON} has no C headers in {headers}")
    # A copy, since Python.h takes the pyconfig.h that lies beside it.
    own = shutil.copytree(headers, code.with_name("include"), copy_function=shutil.copyfile)
    (own / "pyconfig.h").write_text(_configuration(settings))
    system = [word for name in _ZIG_HEADERS for word in ("-isystem", zig / "lib" / name)]
    target = "--target=wasm32-unknown-emscripten", "-nostdinc", *system, "-I", own, *_FOR_WASI
    unlinked, linked = code.with_suffix(".o"), code.with_suffix(".wasm")
    # The same bytes from any folder.
    nameless = f"-ffile-prefix-map={code.parent}=."
    _output(
        python, "-m", "ziglang", "clang", *target, *C_OPTIONS, nameless, "-c", code, "-o", unlinked
    )
    keep = "--export=PyInit_kernel", "--strip-all", "--compress-relocations"
    _output(python, "-m", "ziglang", "wasm-ld", *_LINKING, *keep, unlinked, "-o", linked)
    return linked.read_bytes()


def _configuration(settings: bytes) -> str:
    """A pyconfig.h from the values that Pyodide's Python was built with."""
    values = re.findall(r"['\"](\w+)['\"]: ([1-9]\d*),", settings.decode())
    kept = (f"#define {name} {value}\n" for name, value in values if name.startswith(_CONFIGURED))
    return "#pragma once\n" + "".join(kept)


def _output(*command: str | Path) -> str:
    result = run(*command)
    if result.returncode != 0:
        raise _UnavailableError(f"its compiler does not work here ({last_lines(result, 3)})")
    return result.stdout
