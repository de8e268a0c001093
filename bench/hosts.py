"""The built site and the stock PyScript page, served on loopback."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from defilade.site import pins, third_party
from defilade.site.builder import build

STOCK_PAGE = """<!doctype html><title>Empty</title>
<script>ready = new Promise((resolve) => addEventListener("py:done", resolve, true));</script>
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{}'>pass</script>"""


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/wasm", ".mjs": "text/javascript"}

    def end_headers(self):
        if self.server.isolated:
            # Only so that the page's clock ticks in microseconds.
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_):
        pass


def write_sites(folder):
    build(folder / "site", print)
    packages = third_party.unpacked_packages(print)
    files = {f"pyodide/{name}": data for name, data in packages[pins.PYODIDE].items()}
    files |= {
        n.replace("dist/", "pyscript/", 1): data for n, data in packages[pins.PYSCRIPT].items()
    }
    config = json.dumps({"interpreter": "./pyodide/pyodide.mjs"})
    files["index.html"] = STOCK_PAGE.format(config).encode()
    for name, data in files.items():
        (path := folder / "stock" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


@contextmanager
def served(folder, isolated=False):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
    server.isolated = isolated
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()
