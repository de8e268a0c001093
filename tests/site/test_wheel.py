"""Defilade serves its page when installed from a wheel, far from the checkout."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

from defilade import bundled
from defilade.site import cache
from defilade.site.files import read_folder

CHECKOUT = Path(__file__).parents[2]


def test_a_wheel_serves_the_site_and_builds_it_only_once(tmp_path: Path) -> None:
    # Through the source archive, as an installer would, so that it is checked too.
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(command, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    for name in ("web", "static"):
        packed = tmp_path / f"installed/defilade/_{name}"
        assert read_folder(packed) == read_folder(bundled.folder(name))

    # A cache of its own, so that the user's is not left with a site for a vanished copy.
    (tmp_path / "cache").mkdir()
    for name in ("downloads", "compiler", "built", "locks"):
        (tmp_path / "cache" / name).symlink_to(cache.folder(name), target_is_directory=True)
    first, page = serve_once(tmp_path)
    assert "Building the site\n" in first
    assert 'id="first-picture"' in page
    second, same_page = serve_once(tmp_path)
    assert "Building the site\n" not in second
    assert same_page == page

    with (tmp_path / "installed/defilade/_web/index.html").open("a") as index:
        index.write("<!--edited-->")
    assert serve_once(tmp_path)[1].endswith("<!--edited-->")


def serve_once(folder: Path) -> tuple[list[str], str]:
    """What `defilade serve` said, and the page that it served."""
    settings = {"PYTHONPATH": str(folder / "installed"), "DEFILADE_CACHE": str(folder / "cache")}
    said = []
    with subprocess.Popen(
        [sys.executable, "-m", "defilade", "serve", "--port", "0"],
        cwd=folder,
        env={**os.environ, **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            for line in server.stdout or ():
                said.append(line)
                if address := re.search(r"http://127\.0\.0\.1:\d+/", line):
                    with urlopen(address[0]) as response:
                        return said, response.read().decode()
        finally:
            server.terminate()
    raise AssertionError("".join(said))
