#!/usr/bin/env python3
"""Run Biome and strict `tsc --checkJs` on all JavaScript that is not listed as exempt.

.ci/javascript.py            check
.ci/javascript.py --write    let Biome format and mend first
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
TOOLS = HERE / "node_modules/.bin"
# ES2023 is what Safari 16.4 has.
TSC_OPTIONS = """
    --allowJs --checkJs --strict --noEmit --pretty false --target es2023 --module preserve
    --moduleDetection force
"""


def main(biome_options: list[str]) -> int:
    exempt = (HERE / "javascript-exempt.txt").read_text().splitlines()[1:]
    files = [name for name in javascript_files() if name not in exempt]
    if not files:
        return 0
    install_tools()
    biome = [TOOLS / "biome", "check", "--error-on-warnings", *biome_options, *files]
    status = subprocess.call(biome, cwd=ROOT)
    errors = type_errors(files, exempt)
    print("".join(errors) or f"tsc found no errors in {len(files)} files.")
    return 1 if errors else status


def javascript_files() -> list[str]:
    """List the repository's JavaScript, with the files that are not yet committed."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output([*listing, "*.js", "*.mjs", "*.cjs"], cwd=ROOT, text=True)
    return [name for name in names.split("\0") if (ROOT / name).is_file()]


def install_tools() -> None:
    installed = HERE / "node_modules/.package-lock.json"
    pinned = HERE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < pinned.stat().st_mtime:
        subprocess.check_call(["npm", "ci", "--no-audit", "--no-fund"], cwd=HERE)


def type_errors(files: list[str], exempt: list[str]) -> list[str]:
    """Return tsc's errors, but for those inside exempt files, which it follows imports into."""
    command = [TOOLS / "tsc", *TSC_OPTIONS.split(), HERE / "vendor.d.ts", *files]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    # An error starts with "FILE(LINE,COLUMN)", and its further lines are indented.
    errors = re.findall(r"^\S.*\n(?: .*\n)*", result.stdout, re.MULTILINE)
    if result.returncode != 0 and not errors:
        return [f"tsc did not run: {result.stderr}"]
    return [error for error in errors if error.partition("(")[0] not in exempt]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
