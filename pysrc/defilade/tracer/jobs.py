"""Work that can be put down between its steps."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# It yields how much of it is done, from 0 to 1, or None for no news.
Job = Generator[float | None, None, T]


def finished(job: Job[T]) -> T:
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
