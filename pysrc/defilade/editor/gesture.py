"""What a tool is given, what it shows while it works, and the interface that every tool has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Box, Point
from defilade.slices import Slice


class Pointer(NamedTuple):
    """`at` is on the map, and `pixel` is the width of one on screen, in squares."""

    at: Point
    pixel: float = 0.02
    touch: bool = False
    shift: bool = False
    # Whether the press that it ends was held for a while.
    long: bool = False

    @property
    def reach(self) -> float:
        """How far from a thing a press still takes it. A finger gets a 44 pixel target."""
        return self.pixel * (22 if self.touch else 10)


@dataclass(frozen=True)
class Sketch:
    """Guides that are no part of the scene. `words` stand by `anchor`.

    Tokens on the move are judged where they will land, and drawn `lag` from there, at the finger.
    """

    line: Sequence[Point] = ()
    dots: Sequence[Point] = ()
    box: Box | None = None
    words: str = ""
    anchor: Point = (0, 0)
    warns: bool = False
    lag: Point | None = None


class Tool:
    """A press is `down`, then `move` only if it travels, then `tap` or `drop`."""

    name = ""
    hint = ""
    # Whether it works from this scene's picture, which no shadow may then hide.
    reads_the_art = False

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.sketch = Sketch()
        # Set once it has done its one job, and the hand should go back to selecting.
        self.spent = False
        # What the user should know of the last gesture.
        self.warning = ""
        # The buttons that go with that: their words, and their commands.
        self.offers: Sequence[tuple[str, Sequence[str]]] = ()

    def down(self, pointer: Pointer) -> bool:
        """Whether a drag from here is the tool's. If not, it pans the map."""
        return False

    def move(self, pointer: Pointer) -> None:
        pass

    def drop(self, pointer: Pointer) -> None:
        pass

    def tap(self, pointer: Pointer) -> None:
        pass

    def hover(self, pointer: Pointer) -> None:
        pass

    def work(self, time: Slice) -> bool:
        """Work on the sketch for a while, and say whether it needs another frame."""
        return False

    @property
    def busy(self) -> bool:
        """Whether it is waiting for a further tap."""
        return False

    @property
    def on_corners(self) -> bool:
        """Whether it works from the corners of cells, and not from their centers."""
        return False

    @property
    def handles(self) -> list[Point]:
        """The points of the selected thing that can be dragged by themselves."""
        return []

    @property
    def subject(self) -> Sequence[Point]:
        """What it is asking about, which must be in view."""
        return ()

    @property
    def can_take_back(self) -> bool:
        """Whether its last step changed no scene, so that Undo is for the tool to do."""
        return False

    def take_back(self) -> None:
        pass

    def finish(self) -> None:
        """Stop waiting for further taps."""

    def travelled(self) -> None:
        """The scene has been undone or redone."""
        self.finish()
        self.sketch = Sketch()
