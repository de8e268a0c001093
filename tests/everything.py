"""Every test, in two passes. Those of the page, the players and the tracer get a compiled kernel.

They take several times as long on the interpreted one, which they use where nothing compiles.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.geometry.compiling import PLUG_IN, NoCompilerError, compiled_in

_ON_THE_COMPILED = ("tests/page", "tests/players", "tests/tracer")


def main(options):
    def run(*more, env=None):
        command = sys.executable, "-m", "pytest", *options, *more
        return subprocess.call(command, cwd=Path(__file__).parents[1], env=env)

    with TemporaryDirectory() as folder:
        try:
            settings = compiled_in(Path(folder))
        except NoCompilerError:
            return run()
        first = run(*PLUG_IN, *_ON_THE_COMPILED, env=settings)
    second = run(*(f"--ignore={suite}" for suite in _ON_THE_COMPILED))
    return first or second


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
