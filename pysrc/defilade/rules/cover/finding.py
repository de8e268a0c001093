"""What measuring a shot finds, before any of it is put into words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from defilade.geometry.shadows import Shadow, View
from defilade.geometry.shapes import Body, Line, Shapes
from defilade.geometry.slabs import Trapezoid
from defilade.rules.ruleset import Origin


class Source(NamedTuple):
    """One thing that gives a grade. A rule set's own sources bring their `text`."""

    rule: str
    rank: int
    bodies: Sequence[Body] = ()
    share: float | None = None
    # Each line that was tried, and whether this source blocks it.
    lines: Sequence[tuple[Line, bool]] = ()
    origin: Origin = "ruling"
    text: str = ""


class Vantage(NamedTuple):
    """The target from one viewpoint. `clear` is what the things that break contact leave of it."""

    view: View
    shadows: Sequence[Shadow]
    clear: Sequence[Trapezoid]
    blocked: float
    rank: int
    sources: Sequence[Source]


class Survey(NamedTuple):
    """The measurements behind a finding."""

    vantage: Vantage
    sources: Sequence[Source]
    views: Sequence[View]
    # What stands near the line of fire, less what the attacker ignores and the target is using.
    shapes: Shapes
    ignored: Sequence[Source]
    used: Sequence[Body]


class Foregone:
    """In place of the survey of a pair that is walled off, whose outcome is known without one."""

    __slots__ = ("_measure", "_survey")

    def __init__(self, measure: Callable[[], "Finding"]) -> None:
        self._measure = measure
        self._survey: Survey | None = None

    def survey(self) -> Survey:
        if self._survey is None:
            self._survey = self._measure().survey()
        return self._survey


class Finding(NamedTuple):
    """No attribute measures anything. `survey()` and `sources()` may, so badges avoid them."""

    contact: bool
    sight: bool
    rank: int
    basis: Survey | Foregone
    # The line along which a hidden target shows itself, by leaning or by firing back.
    peek: Line | None = None
    # The sources that rule steps and the GM have added to the measured ones.
    added: tuple[Source, ...] = ()

    @property
    def blocked(self) -> float:
        """The share of the target that solid obstacles hide."""
        return 1.0 if isinstance(self.basis, Foregone) else self.basis.vantage.blocked

    @property
    def witness(self) -> Line | None:
        """A clear line to the target. Contact that is only the GM's word has none."""
        if self.peek or isinstance(self.basis, Foregone):
            return self.peek
        vantage = self.basis.vantage
        if not vantage.clear:
            return None
        return vantage.view.witness(vantage.view.clear(vantage.shadows) or vantage.clear)

    def survey(self) -> Survey:
        """The first call measures a pair that is walled off."""
        return self.basis.survey() if isinstance(self.basis, Foregone) else self.basis

    def sources(self) -> tuple[Source, ...]:
        return *self.survey().sources, *self.added
