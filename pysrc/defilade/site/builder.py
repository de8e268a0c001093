"""Builds the site as a folder for any static host."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from defilade.site.assembly import Site, assemble
from defilade.site.errors import file_errors_explained
from defilade.site.files import Files, digest, patched
from defilade.site.output import check_folder, write_folder


def build(directory: Path, say: Callable[[str], None]) -> None:
    with file_errors_explained():
        check_folder(directory)
        files = hosted_files(assemble(say))
        write_folder(directory, files)
    size = sum(map(len, files.values())) / 1e6
    say(f"Built the site in {directory} ({len(files)} files, {size:.1f} MB)")


def hosted_files(site: Site) -> Files:
    """The site with what only a hosted copy has: the service worker's list."""
    return with_service_worker(site.files)


def with_service_worker(files: Files) -> Files:
    """Fill in the version and the hashes that `sw.js` checks its downloads against."""
    hashes = {
        name: hashlib.sha256(data).hexdigest()
        for name, data in sorted(files.items())
        if name != "sw.js"
    }
    changes = {
        'const VERSION = "";': f'const VERSION = "{digest(files)}";',
        "const HASHES = {};": f"const HASHES = {json.dumps(hashes, indent=2)};",
    }
    return {**files, "sw.js": patched("sw.js", files["sw.js"].decode(), changes).encode()}
