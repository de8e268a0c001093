"""The open scene, its world and its undo history. Old scenes share nearly everything."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from defilade.rules.context import Context
from defilade.rules.play.actions import settled
from defilade.scene.changes import Change
from defilade.scene.model import Scene

# Where a scene is kept. The document only tells one from another.
H = TypeVar("H")
Parties = tuple[str | None, str | None]

_MOST_STEPS = 300


class Revision(NamedTuple, Generic[H]):
    """Opening another scene is a step too, and can be undone."""

    scene: Scene
    home: H
    # The same for all the steps from one opening of a scene to the next.
    opening: object
    author: object = None
    # Steps that follow one another with the same stroke are one.
    stroke: Hashable = None
    # The attacker and target when this scene was left.
    parties: Parties = (None, None)


class Document(Generic[H]):
    """After every change each of its `watchers` is called, with the step that was left."""

    def __init__(self, scene: Scene, home: H) -> None:
        self.context = Context.of(scene)
        self.now = Revision(scene, home, object())
        self.past: deque[Revision[H]] = deque(maxlen=_MOST_STEPS)
        self.future: list[Revision[H]] = []
        self.watchers: list[Callable[[Revision[H]], None]] = []
        self._stroke: Hashable = None

    @property
    def scene(self) -> Scene:
        return self.now.scene

    @property
    def home(self) -> H:
        return self.now.home

    def commit(self, scene: Scene, author: object = None, parties: Parties = (None, None)) -> None:
        if scene is self.scene:
            return
        context = self.context.after(Change.between(self.scene, scene))
        context = context.at(settled(context))
        if not self._is_mid_stroke:
            self.past.append(self.now._replace(parties=parties, stroke=None))
        self.future.clear()
        self._go(
            Revision(context.scene, self.home, self.now.opening, author, self._stroke), context
        )

    @contextmanager
    def stroke(self, name: Hashable) -> Iterator[None]:
        """Commits under one name, as of a text while it is typed, are undone together."""
        self._stroke = name
        try:
            yield
        finally:
            self._stroke = None

    @property
    def _is_mid_stroke(self) -> bool:
        return self._stroke is not None and self._stroke == self.now.stroke

    @property
    def before_stroke(self) -> Scene:
        """The scene as it was before any stroke that is under way."""
        return self.past[-1].scene if self._is_mid_stroke and self.past else self.scene

    def take_back_stroke(self) -> None:
        """Undo the stroke that is under way, and leave no step for it."""
        if self._is_mid_stroke and self.past:
            self._go(self.past.pop())

    def open(self, scene: Scene, home: H, parties: Parties = (None, None)) -> None:
        context = Context.of(scene)
        self.past.append(self.now._replace(parties=parties))
        self.future.clear()
        self._go(Revision(scene, home, object()), context)

    def replace(self, scene: Scene) -> None:
        """Put another state of the open scene in its place, as it is and with no step."""
        if scene is not self.scene:
            self._go(self.now._replace(scene=scene))

    def undo(self) -> None:
        self.future.append(self.now)
        self._go(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.now)
        self._go(self.future.pop())

    def forget(self) -> None:
        self.past.clear()
        self.future.clear()

    def recall(self, steps: Sequence[Revision[H]], at: int) -> None:
        """Take these steps, oldest first, as the history. The one `at` is of the open scene."""
        self.past, self.future = deque(steps[:at], _MOST_STEPS), list(steps[:at:-1])
        self.now = steps[at]._replace(scene=self.scene)

    def rewrite(self, home: H, edit: Callable[[Scene], Scene]) -> None:
        """Make an edit that no undo takes back, by making it in each of a scene's steps."""

        def edited(step: Revision[H]) -> Revision[H]:
            return step._replace(scene=edit(step.scene)) if step.home is home else step

        self.past = deque(map(edited, self.past), _MOST_STEPS)
        self.future = list(map(edited, self.future))
        self._go(edited(self.now))

    def _go(self, step: Revision[H], context: Context | None = None) -> None:
        left, self.now = self.now, step
        same = step.opening is left.opening
        self.context = context or (self.context.at(step.scene) if same else Context.of(step.scene))
        for watcher in self.watchers:
            watcher(left)
