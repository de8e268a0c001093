"""Badges during a drag. When a frame has no time for all of them, they take turns."""

import time
from math import ceil, dist

from defilade.rules.play.actions import Attempt
from defilade.rules.shot import take_shot
from defilade.studies.badges import Badge, badge_of, foes_of
from defilade.world.figures import Figure

_SECONDS = 0.006
# However slow the device, no badge is older than this many frames.
OLDEST = 4
# In a crowd, only the nearest have one until the drag rests.
NEAREST = 24


def graded(attempt: Attempt, everyone: bool) -> list[Figure]:
    field, actor = attempt.field, attempt.actor
    if everyone:
        return [figure for figure in field.figures.values() if figure is not actor]
    return foes_of(field, actor, attempt.chosen.id if attempt.chosen else None)


class LiveBadges:
    def __init__(self) -> None:
        # The stalest come first.
        self._known: dict[str, Badge] = {}
        self._attempt: Attempt | None = None
        # Those that are right for that attempt. A token that is dragged within a cell keeps it.
        self._current: set[str] = set()

    def settle(self, attempt: Attempt, found: dict[str, Badge]) -> None:
        self._attempt, self._known, self._current = attempt, dict(found), set(found)

    def follow(self, attempt: Attempt, everyone: bool = False) -> dict[str, Badge]:
        """The target's badge is always of this frame."""
        until = time.perf_counter() + _SECONDS
        field, actor, others = attempt.field, attempt.actor, graded(attempt, everyone)
        if len(others) > NEAREST:
            others.sort(key=lambda figure: dist(figure.center, actor.center))
        wanted = {figure.id: figure for figure in others[:NEAREST]}
        known = self._known if self._attempt and self._attempt.actor.id == actor.id else {}
        current = self._current if attempt is self._attempt else set()
        waiting = {key: badge for key, badge in known.items() if key in wanted}
        fresh = {attempt.target.id: badge_of(attempt.shot)} if attempt.chosen else {}
        least = ceil(len(wanted) / OLDEST) + len(fresh)
        for key in [*(key for key in wanted if key not in waiting), *waiting]:
            if key in waiting and len(fresh) >= least and time.perf_counter() > until:
                break
            if key not in fresh and key not in current:
                fresh[key] = badge_of(take_shot(field, actor, wanted[key], attempt.attack))
        self._known = {key: badge for key, badge in waiting.items() if key not in fresh} | fresh
        self._attempt, self._current = attempt, current | fresh.keys()
        return self._known
