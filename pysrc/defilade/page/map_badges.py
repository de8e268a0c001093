"""The badges on the map. In a crowd, the far ones follow in later frames."""

from collections.abc import Iterator
from math import dist

from defilade.analysis.badges import Badge, badges, foes_of
from defilade.remembered import Same
from defilade.rules.play.actions import ActionContext
from defilade.slices import Slice
from defilade.world.figures import Figure

# So many are judged at a time, and so a fight of this size has all its badges in every frame.
BATCH = 32


class MapBadges:
    def __init__(self) -> None:
        self.shown: dict[str, Badge] = {}
        # Others are judged only to learn whether they show from another storey.
        self.graded: set[str] = set()
        self._subject: object = None
        self._meaning: object = None
        self._steps: Iterator[None] = iter(())
        self._count = self._done = 0

    @property
    def progress(self) -> float:
        return min(1.0, self._done / self._count) if self._count else 1.0

    def follow(
        self,
        attempt: ActionContext | None,
        view: object,
        everyone: bool,
        moving: bool,
        storey: str | None,
    ) -> None:
        """After an edit the old ones stay until they are judged again.

        None stays in a drag, or for another `view`, attacker or table of grades.
        """
        if (subject := (Same(attempt), everyone, storey)) == self._subject:
            return
        targets = _graded(attempt, everyone) if attempt else []
        if attempt and attempt.context.scene.storeys:
            self.graded = {one.id for one in targets}
            others = (one for one in attempt.context.figures.values() if one.id not in self.graded)
            targets += [one for one in others if one.storey != storey]
        meaning = attempt and (view, attempt.actor.id, attempt.context.rules)
        old = {} if moving or meaning != self._meaning else self.shown
        self.shown = {one.id: old[one.id] for one in targets if one.id in old} if old else {}
        self._subject, self._meaning = subject, meaning
        self._count, self._done = len(targets), 0
        self._steps = self._judge(attempt, targets) if attempt else iter(())

    def work(self, time: Slice) -> None:
        time.run(self._steps)

    def _judge(self, attempt: ActionContext, targets: list[Figure]) -> Iterator[None]:
        shots = attempt.context, attempt.actor, attempt.attack, attempt.area
        fresh: dict[str, Badge] = {}
        for first in range(0, len(targets), BATCH):
            batch = badges(*shots, targets[first : first + BATCH])
            fresh |= batch
            self._done += BATCH
            self.shown = fresh if self._done >= self._count else self.shown | batch
            yield


def _graded(attempt: ActionContext, everyone: bool) -> list[Figure]:
    context, actor, chosen = attempt.context, attempt.actor, attempt.chosen
    if everyone:
        targets = [figure for figure in context.figures.values() if figure is not actor]
    else:
        targets = foes_of(context, actor, chosen.id if chosen else None)
    if len(targets) > BATCH:
        targets.sort(key=lambda one: -1 if one is chosen else dist(one.center, actor.center))
    return targets
