"""Where the attacker could go when it has no shot. The search runs unasked, between frames."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from defilade.page.state.card import CardState
from defilade.page.state.host import Host
from defilade.remembered import Same
from defilade.rules.play.actions import Attempt

if TYPE_CHECKING:
    from defilade.studies.stands import Stand

_OFFERED = 3


class NextStep:
    """`stands` has the best once the search is over, and is None while none is called for."""

    def __init__(self, card: CardState, host: Host) -> None:
        self._card, self._host = card, host
        self.stands: list[Stand] | None = None
        self._found: list[Stand] = []
        self._steps: Iterator[Stand | None] | None = None
        self._subject: Same | None = None
        self._just_begun = False

    @property
    def working(self) -> bool:
        return self._steps is not None

    def follow(self) -> None:
        attempt = self._card.attempt if self._card.viewer.preview is None else None
        if Same(attempt) != self._subject:
            self._subject, self._found = Same(attempt), []
            self._steps = self._begin(attempt) if attempt else None
            self.stands = [] if self._steps else None
            self._just_begun = True

    def work(self, seconds: float) -> None:
        from defilade.studies.stands import ranked

        if self._just_begun:
            # This frame has the answer to paint, which must not wait for the search.
            self._just_begun = False
            return
        until = time.perf_counter() + seconds
        for stand in self._steps or ():
            self._found += filter(None, [stand])
            if time.perf_counter() >= until:
                return
        self._steps, self.stands = None, ranked(self._found)[:_OFFERED]
        if self.stands and (attempt := self._card.attempt):
            self._host.ask("reveal", attempt.actor.center, *(s.center for s in self.stands))

    def _begin(self, attempt: Attempt) -> "Iterator[Stand | None] | None":
        token, viewer = attempt.actor.token, self._card.viewer
        if self._host.embedded or not (attempt.chosen and token and viewer.may_move(token)):
            return None
        if token.fallen or attempt.shot.targetable:
            return None
        # Imported here, so that the page starts without it.
        from defilade.studies.stands import nearest_stands

        return nearest_stands(attempt.shot)
