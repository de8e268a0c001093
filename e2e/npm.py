"""Scripts that only tests and benchmarks use, fetched and checked as the site's own parts are."""

import io
import tarfile

from defilade.site.downloads import fetch
from defilade.site.pins import Pin


def script(name, version, sha256, path):
    url = f"https://registry.npmjs.org/{name}/-/{name}-{version}.tgz"
    with tarfile.open(fileobj=io.BytesIO(fetch(Pin(name, version, "", url, sha256), print))) as tar:
        return tar.extractfile(f"package/{path}").read().decode()
