"""Builds the site as one HTML file that runs from `file://` with no network."""

import base64
import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from defilade.scene.model import Scene
from defilade.site import cache
from defilade.site.assembly import Site, assemble
from defilade.site.errors import BuildError, file_errors_explained
from defilade.site.esbuild import LATE_PARTS
from defilade.site.files import Files, gzipped, media_type, patched

_LOADER = Path(__file__).with_name("single_file.js")
_POLICY = re.compile(r'(http-equiv="Content-Security-Policy"\s+content=")([^"]+)')
_LINK_OR_SCRIPT = re.compile(r"<link\b[^>]*>|<script\b[^>]*\bsrc=[^>]*>\s*</script>")
_HOSTED_ONLY = ("index.html", "sw.js", "manifest.webmanifest", "defilade-map.js")
_LATE = tuple(LATE_PARTS)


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
    inlined: dict[str, list[str]] = {"script": [], "style": []}
    modules = []

    def element(name: str, text: str, attributes: str = "") -> str:
        if f"</{name}" in text.lower() or "<!--" in text:
            raise BuildError(f"Cannot put a {name} that holds markup inside the single file.")
        # The HTML parser does this too, before the policy's hash is checked.
        inlined[name].append(text := text.replace("\r\n", "\n"))
        return f"<{name}{attributes}>{text}</{name}>"

    def inline(found: re.Match[str]) -> str:
        tag = dict(re.findall(r'([\w-]+)="([^"]*)"', found[0]))
        name = tag.get("href") or tag.get("src", "")
        if tag.get("rel") == "icon":
            return found[0].replace(name, _data_url(name, files))
        if tag.get("rel") == "stylesheet":
            return element("style", _take(name, files))
        if tag.get("type") == "module":
            modules.append(element("script", _take(name, files), ' type="module"'))
        elif "src" in tag:
            return element("script", _take(name, files))
        return ""

    page = _LINK_OR_SCRIPT.sub(inline, site.files["index.html"].decode())
    loader = element("script", _LOADER.read_text(encoding="utf-8"))
    # The page writes these into itself when it needs them.
    inlined["script"] += (data.decode() for name, data in files.items() if name.endswith(_LATE))
    page, count = _POLICY.subn(lambda found: found[1] + _policy(found[2], inlined), page, count=1)
    if not count:
        raise BuildError("Cannot adapt index.html: it has no Content-Security-Policy.")
    # Last in the page, so that the map is drawn before these megabytes are parsed.
    tail = f"{_payload(files)}{loader}{''.join(modules)}\n</body>"
    return patched("index.html", page, {"</body>": tail})


def _policy(hosted: str, inlined: dict[str, list[str]]) -> str:
    rules = {rule.split()[0]: rule.split()[1:] for rule in hosted.split(";") if rule.strip()}
    hashes = {
        element: [f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'" for text in texts]
        for element, texts in inlined.items()
    }
    rules["script-src"] = [*hashes["script"], "'wasm-unsafe-eval'"]
    rules["style-src"] = hashes["style"] or ["'none'"]
    rules["worker-src"], rules["manifest-src"] = ["blob:"], ["'none'"]
    return "; ".join(" ".join([name, *sources]) for name, sources in rules.items())


def _payload(files: Files) -> str:
    """The elements that single_file.js reads."""
    return "".join(
        f'<script type="text/plain" data-file="{name}" data-type="{media_type(name)}">'
        f"{_base64(gzipped(data))}</script>\n"
        for name, data in sorted(files.items())
        if not name.endswith(".png")
    )


def _take(name: str, files: Files) -> str:
    """Return a file's text, and leave it out of the payload."""
    text = _file(name, files).decode()
    del files[name]
    return text


def _data_url(name: str, files: Files) -> str:
    return f"data:{media_type(name)};base64,{_base64(_file(name, files))}"


def _file(name: str, files: Files) -> bytes:
    if name not in files:
        raise BuildError(f"The page refers to {name}, which is not part of the site.")
    return files[name]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
