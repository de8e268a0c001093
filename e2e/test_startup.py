"""How Python starts: its progress, its failures, its snapshot and its trimmed library."""

import json
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Page, Route, expect

from defilade import bundled
from defilade.site import assembly, third_party
from defilade.site.builder import build
from defilade.site.files import tarred, untarred
from defilade.site.packing import packed, unpacked
from defilade.site.python_code import program_files
from defilade.site.trimming import module_name
from e2e import workout
from e2e.hosting import Host, serve_folder
from e2e.visiting import PATIENCE_MS, WALLED_DUEL, has_contact, load, run_python, start
from tests.formats import samples

OLD_FILES = Path(__file__).parents[1] / "tests/data"
RECORD_PROGRESS = """
window.steps = [];
new MutationObserver(() => {
  const bar = document.getElementById("progress");
  if (bar?.hasAttribute("value")) steps.push([bar.value, bar.previousElementSibling.textContent]);
}).observe(document, { subtree: true, attributeFilter: ["value"] });
"""
SWITCHES_STACKS = "pyodide._module.jspiSupported"
STORED_SNAPSHOT = """async () => {
    for (let tries = 0; tries < 600; tries++) {
        const name = (await caches.keys()).find((name) => name.startsWith("defilade-snapshot"));
        const [key] = name ? await (await caches.open(name)).keys() : [];
        if (key) return [name, key.url];
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""
ROLL = "import random\nlambda _: random.random()"


def labels(page: Page) -> list[str]:
    return list(dict.fromkeys(label for _, label in page.evaluate("steps")))


def shows_failure(page: Page, words: str) -> None:
    expect(page.get_by_role("alert")).to_contain_text(re.compile(words), timeout=PATIENCE_MS)
    assert re.search(words, page.evaluate("defilade.ready.catch((error) => error.message)"))


def test_the_first_visit_shows_progress_and_later_ones_wake_a_snapshot(
    page: Page, site_url: str
) -> None:
    complaints: list[str] = []
    page.on("console", lambda m: m.type in ("warning", "error") and complaints.append(m.text))
    page.add_init_script(RECORD_PROGRESS)
    start(page, site_url)
    assert page.workers[-1].evaluate(SWITCHES_STACKS) is False
    fractions = [fraction for fraction, _ in page.evaluate("steps")]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert len([fraction for fraction in fractions if 0 < fraction < 0.8]) > 1
    assert labels(page) == [
        "Loading Defilade",
        "Setting up the table",
        "Loading the rules",
        "Ready",
    ]
    snapshot = page.evaluate(STORED_SNAPSHOT)
    rolls = {run_python(page, ROLL, None)}

    start(page, site_url)
    assert "Loading the rules" not in labels(page)
    rolls.add(run_python(page, ROLL, None))
    assert len(rolls) == 2
    assert_whole_and_right(page)
    assert page.workers[-1].evaluate(SWITCHES_STACKS) is False
    assert complaints == []

    page.evaluate(
        "async ([name, key]) => (await caches.open(name)).put(key, new Response('torn'))", snapshot
    )
    start(page, site_url)
    assert "Loading the rules" in labels(page)


def assert_whole_and_right(page: Page) -> None:
    """Every module imports, nothing trimmed is wanted, and the answers are CPython's."""
    modules = [module_name(path) for path in program_files() if path.endswith(".py")]
    # The kernels' files become one module.
    modules = [name for name in modules if ".kernel." not in name]
    paths = [*bundled.folder("static").glob("examples/*.json"), *OLD_FILES.glob("v*/*")]
    files = [path.read_bytes() for path in paths if path.suffix != ".png"]
    maps = (samples.uvtt(), samples.foundry(), samples.watabou(), WALLED_DUEL)
    files += (json.dumps(plain).encode() for plain in maps)
    files += (json.dumps(WALLED_DUEL).encode(code) for code in ("utf-8-sig", "utf-16", "utf-32"))
    files += [b"", b"\xff\xe9", b"[" * 9999, b"9" * 9999, b'{"format": "defilade", "version": "x"}']
    files.append(json.dumps({**WALLED_DUEL, "tokens": [{"id": 1, "x": float("nan")}]}).encode())

    code = Path(workout.__file__).read_text() + "\nwork_out"
    request = json.dumps([modules, [file.hex() for file in files]])
    report = json.loads(run_python(page, code, request))
    assert report["answers"] == [workout.answer(file) for file in files]

    packages = third_party.unpacked_packages(print)
    untrimmed = third_party.standard_library(packages) | third_party.site_packages(packages)
    assert set(report["missed"]) & set(map(module_name, untrimmed)) == set()


def test_the_changed_libraries_behave_as_cpythons(page: Page, site_url: str) -> None:
    start(page, site_url)
    code = Path(workout.__file__).read_text() + "\nlibrary_habits"
    assert run_python(page, code, None) == workout.library_habits(None)


def test_it_starts_in_a_sandbox_that_denies_indexeddb(
    page: Page, site_url: str, tmp_path: Path
) -> None:
    (tmp_path / "index.html").write_text(f'<iframe sandbox="allow-scripts" src="{site_url}">')
    with serve_folder(tmp_path) as wiki:
        page.goto(wiki)
        frame = page.frames[1]
        frame.evaluate("defilade.ready")
        frame.evaluate("(scene) => defilade.load(scene)", WALLED_DUEL)
        assert frame.evaluate("defilade.check('a', 'b')")["contact"] is False


def test_a_site_without_bytecode_starts_on_a_host_that_mislabels_webassembly(
    page: Page, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(assembly, "find_compiler", lambda say: None)
    build(tmp_path, print)
    assert not any(tmp_path.rglob("kernel.wasm"))
    for wasm in tmp_path.rglob("*.wasm"):
        mislabelled = partial(Route.fulfill, path=wasm, content_type="text/plain")
        page.route(f"**/{wasm.name}", lambda route, _, answer=mislabelled: answer(route))
    with serve_folder(tmp_path) as url:
        start(page, url)
        load(page, WALLED_DUEL)
        assert not has_contact(page)


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "pydantic.wasm", "library.bin", "worker.js"])
def test_a_missing_file_is_named(page: Page, site_url: str, name: str) -> None:
    page.route(f"**/{name}", lambda route: route.fulfill(status=404))
    page.goto(site_url)
    shows_failure(page, re.escape(name))


def test_a_broken_connection_is_reported(page: Page, site_dir: Path) -> None:
    with Host({"/": site_dir}) as host:
        host.cut_short = (".wasm",)
        page.goto(host.origin)
        shows_failure(page, "the connection broke off")


def test_webassembly_that_the_browser_refuses_is_reported(
    page: Page, site_dir: Path, site_url: str
) -> None:
    refused = bytes(next(site_dir.rglob("*.asm.wasm")).stat().st_size)
    page.route("**/*.asm.wasm", lambda route: route.fulfill(body=refused))
    page.goto(site_url)
    shows_failure(page, "cannot run Python's WebAssembly")


def test_a_download_that_stalls_is_given_up(page: Page, site_url: str) -> None:
    stalled: list[Route] = []
    page.clock.install()
    page.route(re.compile(r"\.(wasm|bin)$"), lambda route: stalled.append(route))
    page.goto(site_url)
    page.clock.run_for(61_000)
    shows_failure(page, "Nothing has arrived for a minute")


def test_a_python_exception_is_reported(page: Page, site_dir: Path, site_url: str) -> None:
    (path,) = site_dir.rglob("program.bin")
    whole = path.read_bytes()
    kept = {n: d for n, d in unpacked(untarred(whole)).items() if "/browser/storage." not in n}
    broken = tarred(packed("program", kept))
    index = (site_dir / "index.html").read_text().replace(f": {len(whole)}}}", f": {len(broken)}}}")
    page.route("**/program.bin", lambda route: route.fulfill(body=broken))
    page.route(site_url, lambda route: route.fulfill(body=index, content_type="text/html"))
    page.goto(site_url)
    shows_failure(page, "Python stopped with ModuleNotFoundError: .*defilade.browser.storage")
