"""Builds the site as one HTML file that runs from `file://` with no network."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from defilade.scene.model import Scene
from defilade.site import cache
from defilade.site.assembly import Site, assemble
from defilade.site.errors import BuildError, file_errors_explained
from defilade.site.files import Files, gzipped, media_type, patched
from defilade.site.scripts import STATIC_IMPORT, resolved
from defilade.site.third_party import PYSCRIPT_CORE, PYSCRIPT_ERROR_PLUGIN

_LOADER = Path(__file__).with_name("single_file.js")
# Admits the loader and its import map, whose text is not known until it runs. It need not be
# secret: the loader withdraws it before any scene is read.
_NONCE = "defilade"
_POLICY = re.compile(r'(http-equiv="Content-Security-Policy"\s+content=")([^"]+)')
_LINK_OR_SCRIPT = re.compile(r"<link\b[^>]*>|<script\b[^>]*\bsrc=[^>]*>\s*</script>")
_IMAGE = re.compile(r'(<img\b[^>]*\bsrc=")([^":]+)(?=")')
_CSS_URL = re.compile(r"""(url\(["']?)([^"'#:)]+)(?=["']?\))""")
# What comes just before PyScript's import of its interpreter, on the main thread.
_INTERPRETER_IMPORT = r':\/\/)/i.test(r)?r.join("@"):s.module(...r);e.set(t,{url:o,module:'
_HOSTED_ONLY = ("index.html", "sw.js", "manifest.webmanifest", "defilade-map.js")


def build_single_file(path: Path, scene: Scene | None, say: Callable[[str], None]) -> None:
    with file_errors_explained():
        if path.is_dir():
            raise BuildError(f"{path} is a folder. Name the HTML file to write.")
        page = single_page(assemble(say, scene)).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        cache.write_whole(path, page)
    say(f"Wrote {path} ({len(page) / 1e6:.1f} MB)")


def single_page(site: Site) -> str:
    files = {name: data for name, data in site.files.items() if name not in _HOSTED_ONLY}
    entry = site.startup_modules[0]
    loader = _LOADER.read_text(encoding="utf-8")
    inlined: dict[str, list[str]] = {"script": [], "style": []}

    def inline(found: re.Match[str]) -> str:
        tag = dict(re.findall(r'([\w-]+)="([^"]*)"', found[0]))
        name = tag.get("href") or tag.get("src", "")
        if tag.get("rel") == "icon":
            return found[0].replace(name, _data_url(name, files))
        if tag.get("rel") == "stylesheet":
            element, text = "style", _stylesheet(name, files)
        elif "src" in tag and name != entry:
            element, text = "script", _file(name, files).decode()
        else:
            return ""
        if f"</{element}" in text.lower() or tag.get("type") == "module":
            raise BuildError(f"Cannot put {name} inside the single file.")
        # The HTML parser does this too, before the policy's hash is checked.
        inlined[element].append(text := text.replace("\r\n", "\n"))
        media = f' media="{tag["media"]}"' if "media" in tag else ""
        return f"<{element}{media}>{text}</{element}>"

    page = _LINK_OR_SCRIPT.sub(inline, site.files["index.html"].decode())
    page = _IMAGE.sub(lambda found: found[1] + _data_url(found[2], files), page)
    page, count = _POLICY.subn(lambda found: found[1] + _policy(found[2], inlined), page, count=1)
    if not count:
        raise BuildError("Cannot adapt index.html: it has no Content-Security-Policy.")
    # Last in the page, so that the map is drawn before these megabytes are parsed.
    tail = f'{_payload(entry, files)}<script nonce="{_NONCE}">{loader}</script>\n</body>'
    return patched("index.html", page, {"</body>": tail})


def _policy(hosted: str, inlined: dict[str, list[str]]) -> str:
    rules = {rule.split()[0]: rule.split()[1:] for rule in hosted.split(";") if rule.strip()}
    hashes = {
        element: [f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'" for text in texts]
        for element, texts in inlined.items()
    }
    rules["script-src"] = [*hashes["script"], f"'nonce-{_NONCE}'", "blob:", "'wasm-unsafe-eval'"]
    rules["style-src"] = hashes["style"] or ["'none'"]
    rules["worker-src"] = rules["manifest-src"] = ["'none'"]
    return "; ".join(" ".join([name, *sources]) for name, sources in rules.items())


def _payload(entry: str, files: Files) -> str:
    """The elements that single_file.js reads."""
    scripts = {name: data for name, data in files.items() if name.endswith(".js")}
    modules = {name: _relinked(name, data.decode()) for name, data in sorted(scripts.items())}
    listing = json.dumps({"entry": entry, "modules": modules}).replace("<", "\\u003c")
    elements = [f'<script type="application/json" id="defilade-modules">{listing}</script>\n']
    elements += (
        f'<script type="text/plain" data-file="{name}" data-type="{media_type(name)}">'
        f"{_base64(gzipped(data))}</script>\n"
        for name, data in sorted(files.items())
        if name not in scripts and not name.endswith((".css", ".png"))
    )
    return "".join(elements)


def _relinked(name: str, source: str) -> str:
    """A module that can run from a blob, where relative addresses mean nothing."""
    source = STATIC_IMPORT.sub(
        lambda found: f'{found["lead"]}"site/{resolved(name, found["address"])}"', source
    )
    lazily = f'defiladeSingleFile.importer("{name}")'
    if PurePosixPath(name).name == PYSCRIPT_CORE:
        changes = {
            f"{_INTERPRETER_IMPORT}import(o)": f"{_INTERPRETER_IMPORT}{lazily}(o)",
            f'import("./{PYSCRIPT_ERROR_PLUGIN}")': f'{lazily}("./{PYSCRIPT_ERROR_PLUGIN}")',
        }
        return patched("PyScript", source, changes)
    if name.startswith("runtime-"):
        return source
    source = re.sub(r"(?<![\w.$])import\(", f"{lazily}(", source)
    return source.replace("import.meta.url", f'defiladeSingleFile.address("{name}")')


def _stylesheet(name: str, files: Files) -> str:
    return _CSS_URL.sub(
        lambda found: found[1] + _data_url(resolved(name, found[2]), files),
        _file(name, files).decode(),
    )


def _data_url(name: str, files: Files) -> str:
    return f"data:{media_type(name)};base64,{_base64(_file(name, files))}"


def _file(name: str, files: Files) -> bytes:
    if name not in files:
        raise BuildError(f"The page refers to {name}, which is not part of the site.")
    return files[name]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
