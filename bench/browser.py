"""The built site in Chromium, against its targets: `python -m bench.browser`."""

import argparse
import os
import platform
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bench import heavy, maps
from bench.hosts import served, write_sites
from bench.playing import Playing, lit_maps, real_maps
from bench.report import Report
from bench.scaling import scaling
from bench.screen import screen
from bench.starting import starting
from bench.table import table
from bench.tracing import tracing
from e2e.stories.live import People

PARTS = (
    "start",
    "sight",
    "grading",
    "dragging",
    "screen",
    "table",
    "editing",
    "cover",
    "pauses",
    "growth",
    "scaling",
    "memory",
    "files",
    "tracing",
)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--maps",
        type=Path,
        default=Path(__file__).parents[2] / "shared" / "maps",
        help="a folder of real maps",
    )
    parser.add_argument(
        "--quick", action="store_true", help="only show that it runs: the figures mean nothing"
    )
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        write_sites(Path(folder))
        chromium = playwright.chromium
        own = Path(chromium.executable_path).exists()
        launch_options = {"executable_path": None if own else shutil.which("chromium")}
        measure(chromium, launch_options, Path(folder), options.parts or PARTS, options)


def measure(chromium, launch_options, folder, parts, options):
    def launch(profile):
        viewport = {"width": 1180, "height": 820}
        return closing(
            chromium.launch_persistent_context(profile, viewport=viewport, **launch_options)
        )

    report = Report()
    if "start" in parts:
        starting(report, launch, folder, options.quick)
    with served(folder / "site", isolated=True) as url, launch(folder / "profile") as context:
        sizes, scale = ((200, 400), 0.05) if options.quick else (maps.SIZES, 1)
        playing = Playing(report, context.new_page(), url, sizes, scale)
        for i, part in enumerate(one for one in parts if one != "start"):
            if i == 0 or not options.quick:
                playing.start_afresh()
            if part == "sight":
                playing.sight([] if options.quick else real_maps(options.maps))
            elif part == "dragging":
                playing.dragging({} if options.quick else lit_maps(options.maps))
            elif part == "screen":
                screen(report, playing, {} if options.quick else lit_maps(options.maps))
            elif part == "table":
                with People(chromium, launch_options) as people:
                    real = {} if options.quick else lit_maps(options.maps)
                    table(report, people, url, sizes, scale, real)
            elif part == "scaling":
                scaling(report, playing)
            elif part == "tracing":
                tracing(report, playing, launch, options.quick)
            elif part in ("pauses", "growth"):
                getattr(heavy, part)(report, playing)
            else:
                getattr(playing, part)()
        report.finish()
        browser = playing.cdp.send("Browser.getVersion")["product"]
    print(f"\n{browser}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}")


if __name__ == "__main__":
    main()
