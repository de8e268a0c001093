"""How long the page takes to start, beside an empty page on the stock runtime."""

import gzip
from statistics import median
from tempfile import TemporaryDirectory

from bench.hosts import served
from bench.report import FRAME_MS, spread

FIRST_PICTURE = """new Promise((resolve) => {
    new PerformanceObserver((list) => resolve(list.getEntries()[0].startTime))
        .observe({ type: "element", buffered: true });
})"""
# The longest time between two frames, from the first until now.
WATCH_FRAMES = """window.longestFrame = 0;
requestAnimationFrame(function watch(now, last = now) {
    longestFrame = Math.max(longestFrame, now - last);
    requestAnimationFrame((next) => watch(next, now));
});"""
# A browser that has only just been launched is still busy with itself.
BROWSER_STARTING_MS = 1500
SETTLING_MS = 5000


def starting(report, launch, folder, quick):
    runs, patience = (1, 0) if quick else (11, 1)
    times = {
        name: []
        for name in ("stock", "site", "picture", "stock again", "site again", "picture again")
    }
    with served(folder / "stock") as stock, served(folder / "site") as site:
        for _ in range(runs):
            for name, url, ready in (("stock", stock, "ready"), ("site", site, "defilade.ready")):
                # A profile on disk, since a private window keeps no compiled WebAssembly.
                with TemporaryDirectory() as profile, launch(profile) as context:
                    for visit in ("", " again"):
                        page = context.new_page()
                        page.wait_for_timeout(BROWSER_STARTING_MS * patience)
                        page.goto(url, wait_until="domcontentloaded")
                        times[name + visit].append(
                            page.evaluate(f"{ready}.then(() => performance.now())")
                        )
                        if name == "site":
                            times[f"picture{visit}"].append(page.evaluate(FIRST_PICTURE))
                        page.wait_for_timeout(0 if visit else SETTLING_MS * patience)
                        page.close()
        # In starts of their own, since asking for every frame slows one down.
        freezes = [_longest_frame(launch, site, patience) for _ in range(1 if quick else 5)]

    report.table("Start-up, in ms", "Page", "First visit", "Second visit")
    labels = {
        "stock": "Empty stock PyScript page",
        "site": "Defilade's first answer",
        "picture": "Defilade's first picture",
    }
    for name, label in labels.items():
        report.row(label, spread(times[name]), spread(times[f"{name} again"]))

    report.row("Defilade's longest frame", spread(freezes), "")

    def ratio(ours, theirs):
        return median(times[ours]) / median(times[theirs])

    report.target("Start until the first answer, first visit", ratio("site", "stock"), most=0.65)
    report.target(
        "Start from the snapshot, both on a second visit",
        ratio("site again", "stock again"),
        most=0.4,
    )
    report.target("Longest freeze, in start-up", median(freezes) / FRAME_MS, 12, unit=" frames")
    report.target("First picture", ratio("picture", "stock"), most=0.1)
    # The service worker fetches everything on the first visit, so all of it counts.
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    report.target("First download, gzipped", size / 1e6, most=8.5, unit=" MB")


def _longest_frame(launch, url, patience):
    with TemporaryDirectory() as profile, launch(profile) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FRAMES)
        page.wait_for_timeout(BROWSER_STARTING_MS * patience)
        page.goto(url, wait_until="domcontentloaded")
        page.evaluate("defilade.ready")
        page.wait_for_timeout(SETTLING_MS * patience)
        return page.evaluate("longestFrame")
