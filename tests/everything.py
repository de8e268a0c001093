"""Every test, in two passes: on a compiled kernel, as the page has, and on the interpreted one.

Most take several times as long on the interpreted one, which they use where nothing compiles.
The passes run side by side, so that one computes while the other waits for a browser.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.geometry.compiling import ON_BOTH, PLUG_IN, NoCompilerError, compiled_in

_ROOT = Path(__file__).parents[1]
# The command line runs interpreted, and the site's builder reads the kernel's files.
_ONLY_INTERPRETED = ("e2e", "tests/cli", "tests/site")
_DONE_BY_THE_COMPILED_PASS = "tests/geometry/test_compiled.py"


def main(options):
    pytest = sys.executable, "-m", "pytest", *options
    with ThreadPoolExecutor() as beside:
        compiling = beside.submit(_compiled_pass, pytest)
        status = subprocess.call([*pytest, *_ONLY_INTERPRETED, *ON_BOTH], cwd=_ROOT)
        compiled = compiling.result()
    print(compiled.stdout, end="")
    return status or compiled.returncode


def _compiled_pass(pytest):
    """Run the tests that can use the compiled kernel, and keep their output for the end."""
    left_out = [*_ONLY_INTERPRETED, _DONE_BY_THE_COMPILED_PASS]
    with TemporaryDirectory() as folder:
        try:
            settings, plug_in = compiled_in(Path(folder)), PLUG_IN
        except NoCompilerError as error:
            print(f"Every test uses the interpreted kernel: {error}")
            settings, plug_in = None, ()
            left_out += ON_BOTH
        return subprocess.run(
            [*pytest, *plug_in, *(f"--ignore={one}" for one in left_out), "tests"],
            cwd=_ROOT,
            env=settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
