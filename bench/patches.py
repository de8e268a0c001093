"""What each of the builder's shortcuts saves a first start: `python -m bench.patches`.

The site is built whole, and once without each shortcut. A machine's speed drifts by more than a
shortcut is worth, so in each round all the builds start Python at once on one core, and the
measure is the CPU time of each page's process.
"""

import argparse
import asyncio
import os
import random
import shutil
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.async_api import async_playwright

from bench.hosts import served
from bench.report import Report
from defilade.site import cache
from defilade.site.builder import build
from defilade.site.shortcuts import SHORTCUTS

WHOLE = "whole"
CONTROL = "nothing"
# The optimizer works on other threads, and finishes at another moment in every start.
NO_OPTIMIZER = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
# A tab that has only just been opened is still busy with itself.
SETTLING_SECONDS = 8
# Holds Python back until `go()`. The progress bar's frames would count as work, and the page's
# timer would give up on a start that is held for a minute.
GATE = """{
    const gate = new Promise((resolve) => (window.go = resolve));
    const { postMessage } = Worker.prototype;
    window.setInterval = () => 0;
    window.downloaded = new Promise((resolve) => {
        Worker.prototype.postMessage = async function (message, ...rest) {
            if (message.defilade?.name === "wasm") {
                document.getElementById("progress").hidden = true;
                resolve();
                await gate;
            }
            postMessage.call(this, message, ...rest);
        };
    });
}"""


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(SHORTCUTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="a built site to time too")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(SHORTCUTS):
        parser.error(f"unknown shortcut: {', '.join(unknown)}")
    if options.rounds < 2:
        parser.error("it takes two rounds to tell the noise")
    names = [WHOLE, CONTROL, *(options.names or SHORTCUTS)]
    with TemporaryDirectory() as folder, served(folder) as url:
        for name in names:
            build_without(name, Path(folder, name))
        if options.against:
            names.append(shutil.copytree(options.against, Path(folder, "other-site")).name)
        rounds = asyncio.run(timed(url, names, options.rounds))
    tabulate(rounds, names[1:])


def _uncached_library(kind, key, make, remembered=cache.remembered):
    return make() if kind == "library" else remembered(kind, key, make)


def build_without(name, folder):
    with (
        patch.dict(SHORTCUTS),
        # These builds would push the real ones out of the cache.
        patch.object(cache, "remembered", _uncached_library),
    ):
        SHORTCUTS.pop(name, None)
        build(folder, print)


async def timed(url, names, count):
    """For each round, the seconds of each build."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    async with async_playwright() as playwright:
        own = Path(playwright.chromium.executable_path).exists()
        browser = await playwright.chromium.launch(
            executable_path=None if own else shutil.which("chromium"), args=[NO_OPTIMIZER]
        )
        rounds = []
        for number in range(count):
            order = random.Random(number).sample(names, len(names))
            tabs = [await downloaded(browser, f"{url}{name}/") for name in order]
            # The downloads took turns, so every build is charged the same for them.
            download = median([await cpu_seconds(cdp) for _, cdp in tabs])
            await asyncio.sleep(SETTLING_SECONDS)
            times = await asyncio.gather(*(start(*tab) for tab in tabs))
            rounds.append({name: download + time for name, time in zip(order, times, strict=True)})
            for page, _ in tabs:
                await page.context.close()
        await browser.close()
    return rounds


async def downloaded(browser, url):
    page = await (await browser.new_context(service_workers="block")).new_page()
    cdp = await page.context.new_cdp_session(page)
    await cdp.send("Performance.enable", {"timeDomain": "threadTicks"})
    await page.add_init_script(GATE)
    await page.goto(url, wait_until="domcontentloaded")
    await page.evaluate("downloaded")
    return page, cdp


async def start(page, cdp):
    before = await cpu_seconds(cdp)
    await page.evaluate("go(), defilade.ready")
    return await cpu_seconds(cdp) - before


async def cpu_seconds(cdp):
    metrics = (await cdp.send("Performance.getMetrics"))["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def tabulate(rounds, names):
    report = Report()
    whole = median(times[WHOLE] for times in rounds)
    title = f"Against a start of {whole * 1000:.0f} ms, in {len(rounds)} rounds"
    report.table(title, "Left out", "Slower by, %", "Quartiles")
    for name in names:
        # Two whole builds make a steadier yardstick, but not for one of themselves.
        wholes = [WHOLE] if name == CONTROL else [WHOLE, CONTROL]
        losses = [100 * (times[name] / mean(map(times.get, wholes)) - 1) for times in rounds]
        low, middle, high = quantiles(losses, method="inclusive")
        report.row(name, f"{middle:.1f}", f"{low:.1f} to {high:.1f}")


if __name__ == "__main__":
    main()
