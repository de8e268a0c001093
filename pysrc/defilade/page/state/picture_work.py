"""A long job on a picture's pixels. The browser reads them, and the job runs between frames."""

from collections.abc import Callable, Iterator
from itertools import count

from defilade.geometry.plane import Box
from defilade.page.state.host import Host
from defilade.scene.errors import SceneError
from defilade.slices import Slice

Steps = Iterator[float | None]

_tickets = count(1)


class PictureWork:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._awaited: tuple[int, int, Callable[[bytes], Steps]] | None = None
        self._steps: Steps | None = None
        self.progress = 1.0

    @property
    def working(self) -> bool:
        return self._steps is not None

    @property
    def done(self) -> bool:
        return self._steps is None and self._awaited is None

    def read(
        self,
        key: str,
        part: Box,
        size: tuple[int, int],
        channels: int,
        then: Callable[[bytes], Steps],
    ) -> None:
        """Ask for a part of a picture at some size, as gray or as red, green and blue."""
        self.stop()
        self._awaited, self.progress = (next(_tickets), size[0] * size[1] * channels, then), 0
        self._host.ask("pixels", self._awaited[0], key, part, size, channels)

    def receive(self, ticket: int, data: bytes) -> None:
        if self._awaited and self._awaited[0] == ticket:
            _, length, then = self._awaited
            self.stop()
            if len(data) != length:
                raise SceneError("This browser could not read the picture's pixels.")
            self.run(then(data))

    def run(self, steps: Steps) -> None:
        self._awaited, self._steps, self.progress = None, self._with_progress(steps), 0

    def stop(self) -> None:
        self._awaited, self._steps, self.progress = None, None, 1

    def work(self, time: Slice) -> None:
        if self._steps and time.run(self._steps):
            self.stop()

    def _with_progress(self, steps: Steps) -> Steps:
        for progress in steps:
            self.progress = min(progress or self.progress, 0.99)
            yield progress
