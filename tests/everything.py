"""Every test, in two passes: on a compiled kernel, as the page has, and on the interpreted one.

Most take several times as long on the interpreted one, which they use where nothing compiles.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from defilade.site.builder import build
from tests.geometry.compiling import ON_BOTH, PLUG_IN, NoCompilerError, compiled_in

# The command line runs interpreted, and the site's builder reads the kernel's files.
_ONLY_INTERPRETED = ("tests/cli", "tests/site", "e2e")
_DONE_BY_THE_FIRST_PASS = "tests/geometry/test_compiled.py"


def main(options):
    def run(*more, env=None):
        command = sys.executable, "-m", "pytest", *options, *more
        return subprocess.call(command, cwd=Path(__file__).parents[1], env=env)

    with TemporaryDirectory() as folder, ThreadPoolExecutor() as beside:
        # Compiling takes one core, so the other fills the cache for the site.
        beside.submit(build, Path(folder, "site"), print)
        try:
            settings = compiled_in(Path(folder))
        except NoCompilerError:
            return run()
        left_out = (f"--ignore={one}" for one in (*_ONLY_INTERPRETED, _DONE_BY_THE_FIRST_PASS))
        first = run(*PLUG_IN, *left_out, "tests", env=settings)
    return max(first, run(*_ONLY_INTERPRETED, *ON_BOTH), key=bool)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
