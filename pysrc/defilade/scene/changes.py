"""What one edit did to a scene. Whatever is worked out from a scene follows these."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import is_not
from typing import NamedTuple, TypeVar

from defilade.scene.model import LISTS, Scene, Thing

T = TypeVar("T")


class Change(NamedTuple):
    """`moved` has the old and the new of each thing that kept its id, whatever became of it."""

    before: Scene
    after: Scene
    came: Sequence[Thing]
    went: Sequence[Thing]
    moved: Sequence[tuple[Thing, Thing]]

    @classmethod
    def between(cls, before: Scene, after: Scene) -> "Change":
        came: list[Thing] = []
        went: list[Thing] = []
        moved: list[tuple[Thing, Thing]] = []
        for name in LISTS.values():
            if (old := getattr(before, name)) is not (new := getattr(after, name)):
                out, into = diff(old, new)
                left = {thing.id: thing for thing in out}
                came += [thing for thing in into if thing.id not in left]
                moved += [(left.pop(thing.id), thing) for thing in into if thing.id in left]
                went += left.values()
        return cls(before, after, came, went, moved)

    @property
    def old(self) -> list[Thing]:
        """Everything that is only in the scene before."""
        return [*self.went, *(old for old, _ in self.moved)]

    @property
    def new(self) -> list[Thing]:
        """Everything that is only in the scene after."""
        return [*(new for _, new in self.moved), *self.came]


def diff(old: Sequence[T], new: Sequence[T]) -> tuple[list[T], list[T]]:
    """What went and what came, by identity."""
    if old is new:
        return [], []
    # Most edits touch one stretch, so the shared ends are skipped at C speed.
    start = _shared(old, new, min(len(old), len(new)))
    end = _shared(reversed(old), reversed(new), min(len(old), len(new)) - start)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    before, after = set(map(id, old)), set(map(id, new))
    return [x for x in old if id(x) not in after], [x for x in new if id(x) not in before]


def _shared(first: Iterable[T], second: Iterable[T], most: int) -> int:
    return next(compress(range(most), map(is_not, first, second)), most)
