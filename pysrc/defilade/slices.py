"""The one way that long work yields: it is an iterator of short steps, run until a deadline."""

import time
from collections.abc import Iterator
from math import inf


class Slice:
    """The time that one frame has for all its long jobs together. By default it never ends."""

    def __init__(self, seconds: float = inf) -> None:
        self._deadline = time.perf_counter() + seconds

    def run(self, steps: Iterator[object]) -> bool:
        """Take steps until the time is up, and return whether they ran out first.

        A job always gets one step, so that none can starve another.
        """
        return all(time.perf_counter() <= self._deadline for _ in steps)


ENDLESS = Slice()
