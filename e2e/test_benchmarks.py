"""The benchmarks still run. Their figures are not judged here."""

from argparse import Namespace

from bench import browser as benchmark
from bench.hosts import write_sites


def test_the_browser_benchmark_reports_every_target(
    playwright, browser_type_launch_args, tmp_path, capsys
):
    write_sites(tmp_path)
    benchmark.measure(
        playwright.chromium,
        browser_type_launch_args,
        tmp_path,
        benchmark.PARTS,
        Namespace(quick=True),
    )
    targets = capsys.readouterr().out.partition("### Targets")[2]
    for measure in (
        "Start",
        "First",
        "First verdict:",
        "Polygon",
        "Verdict",
        "Drag",
        "Opening",
        "Answer",
        "A move",
        "Frame rate",
        "Memory",
        "Longest",
        "Growth:",
        "Tracing",
        "Table:",
    ):
        assert f"| {measure} " in targets
