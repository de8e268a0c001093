"""The built site in Firefox and in WebKit, which must not load the trampoline that crashes iOS."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from playwright.sync_api import Browser, Page

import defilade
from defilade import bundled
from defilade.site.assembly import Site
from defilade.site.builder import hosted_files
from defilade.site.output import write_folder
from defilade.site.single_file import single_page
from defilade.site.third_party import IS_WEBKIT
from e2e.engines import firefox, webkit
from e2e.hosting import Host
from e2e.visiting import module_script

SCENE = (bundled.folder("static") / "examples/skirmish.json").read_text(encoding="utf-8")
ASK = """async ([scene, from, to]) => {
    await window.defilade.ready;
    await window.defilade.load(scene);
    const { cover, visibility, blocked } = await window.defilade.check(from, to);
    const drawn = [...document.querySelectorAll("#map [data-token]")];
    return {
        verdict: [cover, visibility, blocked],
        tokens: drawn.filter((token) => token.getBoundingClientRect().width > 5).length,
        requested: performance.getEntriesByType("resource").map(({ name }) => name),
        ...globalThis.spied,
    };
}"""
WAIT_UNTIL_STORED = """async () => {
    const snapshots = async () => {
        const name = (await caches.keys()).find((name) => name.startsWith("defilade-snapshot"));
        return name ? (await (await caches.open(name)).keys()).length : 0;
    };
    while (!navigator.serviceWorker.controller || !(await snapshots()))
        await new Promise((resolve) => setTimeout(resolve, 100));
}"""
# Counts the worker's tries to compile the trampoline, and its starts that use no snapshot.
SPY_IN_WORKER = b"""
WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
        if (new TextDecoder().decode(bytes).includes("trampoline_call")) postMessage("trampoline");
        return new Module(bytes);
    },
});
"""
SPY_IN_PAGE = b"""
globalThis.spied = { trampolines: 0, coldStarts: 0 };
globalThis.Worker = class extends Worker {
    constructor(script) {
        super(script);
        this.addEventListener("message", ({ data }) => {
            if (data === "trampoline") spied.trampolines++;
            if (data.defilade?.type === "importing") spied.coldStarts++;
        });
    }
};
"""
# Cuts a WebP to its left half, draws that in an SVG, and gives the PNG back through a ZIP.
EXPORT = """async (webp) => {
    const names = ["cutter", "pictures", "png", "zip", "unzip"];
    const modules = await Promise.all(names.map((name) => import(new URL(`${name}.js`, location))));
    const { cutPicture, createPictures, pngOf, zipOf, unzip } = Object.assign({}, ...modules);
    const whole = new Blob([Uint8Array.from(webp)], { type: "image/webp" });
    const pictures = createPictures();
    pictures.hold("a", await cutPicture(whole, [0, 0, 1, 1], [[0, 0, 0.5, 1]], false));
    const svg = await pictures.inlined(`<svg xmlns="http://www.w3.org/2000/svg"
        width="64" height="32"><image href="asset:a" width="64" height="32"/></svg>`);
    const zip = await zipOf([["a.png", await pngOf(new Blob(svg), "code")]]);
    return [...unzip(new Uint8Array(await zip.arrayBuffer()), "")[0][1]];
}"""
ASK_A_WORKER = """(expression) => new Promise((resolve, reject) => {
    const worker = new Worker(URL.createObjectURL(new Blob([`postMessage(${expression})`])));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
})"""
# As in an app that gives its browser another's name.
DISGUISED = f'((navigator) => {IS_WEBKIT})({{ userAgent: "AppleWebKit/537.36 Chrome/140" }})'

_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
_IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) {_WEBKIT}"
_IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_WEBKIT}"
_BLINK = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0"
APPLE = {
    "iPhone": f"{_IPHONE} Version/18.4 Mobile/15E148 Safari/604.1",
    "iPad": f"{_IPAD} Version/18.4 Safari/605.1.15",
    "Chrome on iPhone": f"{_IPHONE} CriOS/140.0.0.0 Mobile/15E148 Safari/604.1",
    "Firefox on iPhone": f"{_IPHONE} FxiOS/140.0 Mobile/15E148 Safari/605.1.15",
    "an app on iPhone": f"{_IPHONE} Mobile/15E148",
    "an app on iPad": _IPAD,
}
OTHERS = {
    "Chrome on Mac": f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_BLINK} Safari/537.36",
    "Android": f"Mozilla/5.0 (Linux; Android 10; K) {_BLINK} Mobile Safari/537.36",
}


@pytest.fixture(scope="session")
def spied_site(site: Site) -> Site:
    files = dict(site.files)
    worker, early = (next(n for n in files if n.endswith(f"/{s}.js")) for s in ("worker", "early"))
    sizes = (b": %d}" % (len(files[worker]) + more) for more in (0, len(SPY_IN_WORKER)))
    files["index.html"] = files["index.html"].replace(*sizes)
    files[worker], files[early] = SPY_IN_WORKER + files[worker], SPY_IN_PAGE + files[early]
    for name in ("cutter.js", "pictures.js", "png.js", "zip.js", "unzip.js"):
        files[name] = module_script(name).encode()
    return replace(site, files=files)


@pytest.fixture(scope="session")
def spied_dir(spied_site: Site, tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("spied")
    write_folder(directory, hosted_files(spied_site))
    return directory


def answers_as_cpython(evaluate: Callable[[str, object], Any], origin: str) -> tuple[int, int]:
    """Check one verdict, and return the spy's two counts."""
    scene = defilade.loads(SCENE)
    pair = [token.id for token in scene.tokens[:2]]
    verdict = defilade.judge(scene, defilade.Query(*pair))
    seen = evaluate(ASK, [SCENE, *pair])
    assert seen["verdict"] == [verdict.cover, verdict.visibility, pytest.approx(verdict.blocked)]
    assert seen["tokens"] == len(scene.tokens)
    assert all(name.startswith((origin, "blob:", "data:")) for name in seen["requested"])
    return seen["trampolines"], seen["coldStarts"]


def exports_cut_art(evaluate: Callable[[str, object], Any]) -> None:
    art = Image.new("RGB", (2000, 1000), "red")
    art.paste("lime", (0, 0, 1000, 1000))
    art.save(stream := BytesIO(), "webp", lossless=True)
    png = Image.open(BytesIO(bytes(evaluate(EXPORT, list(stream.getvalue()))))).convert("RGB")
    assert png.size == (64, 32)
    assert png.getpixel((16, 16)) == pytest.approx((0, 255, 0), abs=4)
    assert png.getpixel((48, 16)) == pytest.approx((0, 0, 0), abs=4)


def test_firefox_answers_and_again_with_the_server_stopped(spied_dir: Path, tmp_path: Path) -> None:
    with Host({"/play/": spied_dir}) as host, firefox(tmp_path) as engine:
        engine.visit(f"{host.origin}/play/")
        assert answers_as_cpython(engine.evaluate, host.origin) == (1, 1)
        engine.evaluate(WAIT_UNTIL_STORED)
        host.stop()
        engine.visit(f"{host.origin}/play/?again")
        assert answers_as_cpython(engine.evaluate, host.origin) == (1, 0)
        exports_cut_art(engine.evaluate)


def test_webkit_answers_without_the_trampoline_however_it_starts(
    spied_site: Site, spied_dir: Path, tmp_path: Path
) -> None:
    single_file = tmp_path / "single.html"
    single_file.write_text(single_page(spied_site), encoding="utf-8")
    with Host({"/play/": spied_dir}) as host, webkit(tmp_path) as engine:
        assert engine.evaluate(ASK_A_WORKER, DISGUISED) is True
        engine.visit(f"{host.origin}/play/")
        assert answers_as_cpython(engine.evaluate, host.origin) == (0, 1)
        engine.evaluate(WAIT_UNTIL_STORED)
        host.stop()
        engine.visit(f"{host.origin}/play/?again")
        assert answers_as_cpython(engine.evaluate, host.origin) == (0, 0)
        exports_cut_art(engine.evaluate)
        engine.visit(single_file.as_uri())
        assert answers_as_cpython(engine.evaluate, single_file.as_uri()) == (0, 1)


@pytest.mark.parametrize("device", ["iPhone", "iPad"])
def test_what_calls_itself_safari_answers_without_the_trampoline(
    browser: Browser, spied_dir: Path, device: str
) -> None:
    with (
        Host({"/": spied_dir}) as host,
        browser.new_page(user_agent=APPLE[device], service_workers="block") as page,
    ):
        page.goto(host.origin)
        assert answers_as_cpython(page.evaluate, host.origin) == (0, 1)


def test_a_worker_tells_webkit_by_its_user_agent(page: Page) -> None:
    agents = APPLE | OTHERS
    tests = (f"((navigator) => {IS_WEBKIT})({{ userAgent: '{one}' }})" for one in agents.values())
    found = page.evaluate(ASK_A_WORKER, f"[{IS_WEBKIT}, {', '.join(tests)}]")
    assert found == [False, *(name in APPLE for name in agents)]
