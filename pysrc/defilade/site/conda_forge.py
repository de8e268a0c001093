# /// script
# dependencies = ["py-rattler==0.28.0"]
# ///
"""Installs a package from conda-forge: `conda_forge.py PACKAGE FOLDER`.

uv runs this file in an environment of its own, with conda's library and without Defilade.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def main(package: str, folder: str) -> None:
    with tempfile.TemporaryDirectory(dir=Path(folder).parent) as scratch:
        records = await solve(
            ["conda-forge"],
            [package],
            gateway=Gateway(cache_dir=Path(scratch, "index")),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, folder, cache_dir=Path(scratch, "packages"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
