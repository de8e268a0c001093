"""Finding a picture's grid and drafting its walls, beside the page's own first start."""

from contextlib import nullcontext
from statistics import median
from tempfile import TemporaryDirectory

from bench.art import STYLES, art
from bench.starting import BROWSER_STARTING_MS, SETTLING_MS
from e2e.stories.player import Player

# Milliseconds until something is on show, and the longest frame on the way.
UNTIL = """async ([selector, words, button]) => {
    const start = performance.now();
    [...document.querySelectorAll("button")].find((one) => one.textContent === button)?.click();
    let [last, longest] = [start, 0];
    while (!document.querySelector(selector)?.textContent.includes(words)) {
        await new Promise(requestAnimationFrame);
        [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
    }
    return [last - start, longest];
}"""


def tracing(report, playing, launch, quick):
    """Each run has a new profile, so that it is timed against a start of its own."""
    side, runs = (12, 1) if quick else (50, 3)
    report.table(
        f"Tracing {side} by {side} squares, in ms",
        "Art",
        "Start",
        "Grid",
        "Drafts",
        "Longest frame",
    )
    for style in STYLES[:runs]:
        picture, rows = art(style, 7, (side, side), 70).saved("JPEG", quality=90), []
        for _ in range(runs):
            with (
                TemporaryDirectory() as profile,
                nullcontext() if quick else launch(profile) as new,
            ):
                rows.append(_once(new.new_page() if new else playing.page, playing.url, picture))
        start, grid, drafts, longest = (median(column) for column in zip(*rows, strict=True))
        report.row(style, *(f"{figure:.0f}" for figure in (start, grid, drafts, longest)))
        report.target(f"Tracing against a first start, {style}", drafts / start, most=1)


def _once(page, url, picture):
    is_new = page.url != url
    if is_new:
        page.wait_for_timeout(BROWSER_STARTING_MS)
        page.goto(url, wait_until="domcontentloaded")
    start = page.evaluate("defilade.ready.then(() => performance.now())")
    page.wait_for_timeout(SETTLING_MS * is_new)
    Player(page).drop("map.jpg", picture)
    grid, _ = page.evaluate(UNTIL, ["#notice-report", "Found its grid", None])
    return start, grid, *page.evaluate(UNTIL, ["#tracing", "Only a draft", "Trace walls"])
