"""Figures as Markdown tables."""

from math import ceil
from statistics import median

FRAME_MS = 1000 / 60


class Report:
    def __init__(self):
        self.targets = []

    def table(self, title, *heads):
        print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)

    def row(self, *cells):
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    def target(self, measure, value, most=None, least=None, unit="x"):
        met = value <= most if least is None else value >= least
        goal = f"{most}{unit} or less" if least is None else f"{least}{unit} or more"
        self.targets.append((measure, f"{value:.2f}{unit}", goal, "yes" if met else "**no**"))

    def finish(self):
        self.table("Targets", "Measure", "Result", "Target", "Met")
        for target in self.targets:
            self.row(*target)


def spread(samples):
    """The median and the 95th percentile."""
    figures = median(samples), sorted(samples)[ceil(len(samples) * 0.95) - 1]
    return " / ".join(f"{figure:.0f}" if figure >= 100 else f"{figure:.3g}" for figure in figures)


def frame_rate(times):
    return 1000 * len(times) / sum(times)
