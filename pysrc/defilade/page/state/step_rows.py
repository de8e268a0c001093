"""The rows of the list of steps."""

from defilade.scene.model import Scene


class StepRows:
    """A deleted step leaves its row empty until another kind of edit.

    No other step then slides under the pointer, to be deleted by a second click.
    """

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._rows: list[int | None] = []
        self.last_emptied: int | None = None

    def of(self, scene: Scene) -> list[int | None]:
        """The number of the step in each row, or None."""
        return self._rows if scene is self._scene else list(range(len(scene.steps)))

    def note_deletion(self, before: Scene, number: int, after: Scene) -> None:
        rows, numbers = self.of(before), iter(range(len(after.steps)))
        self._scene, self.last_emptied = after, rows.index(number)
        self._rows = [None if old in (None, number) else next(numbers) for old in rows]
