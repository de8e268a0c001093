"""Takes what the page needs out of the pinned packages."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from defilade.site import pins
from defilade.site.downloads import fetch
from defilade.site.files import Files, patched, untarred, unzipped
from defilade.site.pins import Pin

Packages = Mapping[Pin, Files]

PYSCRIPT_CORE = "core-C9KDLldu.js"
# PyScript imports this plugin even to turn it off.
_PYSCRIPT_ERROR_PLUGIN = "error-D2315lOB.js"
_PYSCRIPT_WORKER = "../node_modules/polyscript/esm/worker/xworker.js"

# Pyodide's loader fetches its WebAssembly by itself, shows no progress, and waits for ever if that
# fails. These changes save no time: they let web/js/worker/pyodide.js hand it the module instead.
_LOADER_CHANGES = {
    'let{binary:t,response:n}=_(e+"pyodide.asm.wasm"),i=K();': "let i=K();",
    "instantiateWasm:Ie(e.indexURL)": "instantiateWasm:Ie(e.instantiateWasm)",
    "n?l=await WebAssembly.instantiateStreaming(n,s):l=await WebAssembly.instantiate(await t,s)": (
        "l=await e(s)"
    ),
}
# True in WebKit, on a page or in a worker. Only its errors have a `line`, whatever name an app
# gives its browser. Chromium's user agent says AppleWebKit too, but has stayed at version 537.
IS_WEBKIT = r'("line"in new Error||/AppleWebKit\/(?!537\.)/.test(navigator.userAgent))'
_TRAMPOLINE = "function getPyEMTrampolinePtr(){"
_RUNTIME_CHANGES = {
    # With stack switching on, Chromium's allocation sampler can read past the end of a WebAssembly
    # side stack and crash the tab. Nothing here needs it, so all run as those without it do.
    'canConstructWasm&&"Suspending"in WebAssembly': "false",
    'canConstructWasm&&"Suspender"in WebAssembly': "false",
    # CPython's wasm-gc call trampoline crashes iOS 18. Given 0, it calls through JavaScript. A
    # worker cannot tell an iPad from a Mac, so all of WebKit goes without.
    _TRAMPOLINE: f"{_TRAMPOLINE}if{IS_WEBKIT}return 0;",
}
_TRYSTERO_CHANGES = {
    # Its passive peers keep apart, but wait up to a minute to be called. A `spoke` keeps apart and
    # calls at once, so players' devices connect to the GM's page and never to each other.
    "const extra = isPassive ?": "const extra = config.spoke ?",
    "isPassive,\n\t\t\tisActive": "isPassive: Boolean(config.spoke),\n\t\t\tisActive",
}
_NOSTR_CHANGES = {
    '"@noble/secp256k1"': '"./secp256k1.js"',
    '"@trystero-p2p/core"': '"./core/index.js"',
    # Or a device whose clock is a second ahead would not be passed the first answers to it.
    "const since = now();": "const since = now() - 120;",
}


def unpacked_packages(say: Callable[[str], None]) -> Packages:
    return {pin: _unpacked(pin, fetch(pin, say)) for pin in pins.ALL}


def script_files(packages: Packages) -> Files:
    """The modules that the page's own JavaScript imports from `vendor/`."""
    pyodide, pyscript = packages[pins.PYODIDE], packages[pins.PYSCRIPT]
    loader = patched("Pyodide's loader", pyodide["pyodide.mjs"].decode(), _LOADER_CHANGES)
    runtime = patched("Pyodide's runtime", pyodide["pyodide.asm.mjs"].decode(), _RUNTIME_CHANGES)
    files = {
        "fflate.js": packages[pins.FFLATE]["esm/browser.js"],
        "idiomorph.js": packages[pins.IDIOMORPH]["dist/idiomorph.esm.js"],
        "uqr.js": packages[pins.UQR]["dist/index.mjs"],
        "pyodide/pyodide.js": loader.encode(),
        "pyodide/pyodide.asm.js": runtime.encode(),
        "pyscript/worker.js": _pyscripts_worker(pyscript),
        "fake-indexeddb/auto/index.js": packages[pins.FAKE_INDEXEDDB]["auto/index.mjs"],
    }
    for name in ("core.js", PYSCRIPT_CORE, _PYSCRIPT_ERROR_PLUGIN):
        files[f"pyscript/{name}"] = pyscript[f"dist/{name}"]
    for name, data in packages[pins.FAKE_INDEXEDDB].items():
        if name.startswith("build/esm/"):
            files[f"fake-indexeddb/{name}"] = data
    return files | _for_a_live_table(packages)


def _for_a_live_table(packages: Packages) -> Files:
    core = {
        Path(name).stem: data.decode().replace('.mjs";', '.js";')
        for name, data in packages[pins.TRYSTERO].items()
        if name.endswith(".mjs")
    }
    core["strategy"] = patched("trystero", core["strategy"], _TRYSTERO_CHANGES)
    nostr = packages[pins.TRYSTERO_NOSTR]["dist/index.mjs"].decode()
    return {
        **{f"trystero/core/{name}.js": text.encode() for name, text in core.items()},
        "trystero/nostr.js": patched("trystero", nostr, _NOSTR_CHANGES).encode(),
        "trystero/secp256k1.js": packages[pins.SECP256K1]["index.js"],
        **{f"qr/{name}": packages[pins.QR_READER][name] for name in ("index.js", "decode.js")},
    }


def _pyscripts_worker(pyscript: Files) -> bytes:
    """The script that PyScript runs in its workers, which its sources have as one string."""
    source_map = json.loads(pyscript[f"dist/{PYSCRIPT_CORE}.map"])
    sources = dict(zip(source_map["sources"], source_map["sourcesContent"], strict=True))
    _, _, rest = sources[_PYSCRIPT_WORKER].partition("new Blob(['/*@*/'+")
    script: str = json.JSONDecoder().raw_decode(rest)[0]
    return script.encode()


def standard_library(packages: Packages) -> Files:
    return unzipped(packages[pins.PYODIDE]["python_stdlib.zip"])


def site_packages(packages: Packages) -> Files:
    return {name: data for pin in pins.WHEELS for name, data in packages[pin].items()}


def _unpacked(pin: Pin, data: bytes) -> Files:
    if pin in pins.WHEELS:
        return unzipped(data)
    return {name.removeprefix("package/"): content for name, content in untarred(data).items()}
