"""What measuring a shot finds, before any of it is put into words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from defilade.geometry.kernel import Body, Line, Shadow, Shapes, Trapezoid, View
from defilade.rules.ruleset import Origin


class Source(NamedTuple):
    """One thing that gives a grade. A rule set's own sources bring their `text`."""

    rule: str
    rank: int
    bodies: Sequence[Body] = ()
    share: float | None = None
    # Each line that was tried, and whether this source blocks it.
    lines: Sequence[tuple[Line, bool]] = ()
    # The rank that those lines would give by themselves.
    by_lines: int = 0
    origin: Origin = "ruling"
    text: str = ""
    # Whether it has the last word. Otherwise the highest source wins.
    final: bool = False


class Vantage(NamedTuple):
    """The target from one viewpoint. `clear` is what the things that break contact leave of it."""

    view: View
    shadows: Sequence[Shadow]
    clear: list[Trapezoid]
    blocked: float
    rank: int
    sources: Sequence[Source]


class Survey(NamedTuple):
    """The measurements behind a finding."""

    vantage: Vantage
    sources: Sequence[Source]
    views: Sequence[View]
    # What stands near the line of fire, less the low cover that either party has at hand.
    shapes: Shapes
    ignored: Sequence[Source]
    used: Sequence[Body]
    # The line along which a hidden target shows itself, by leaning or by firing back.
    peek: Line | None = None
    # The line that joins them once one has risen over its cover or put an eye to an opening.
    moved: Line | None = None


class Foregone:
    """In place of a survey, where a glance has settled the outcome. No haze is in the way."""

    __slots__ = ("_arguments", "_measure", "_survey", "walled")

    def __init__(self, walled: bool, measure: Callable[..., "Finding"], *arguments: object) -> None:
        self.walled, self._measure, self._arguments = walled, measure, arguments
        self._survey: Survey | None = None

    def survey(self) -> Survey:
        if self._survey is None:
            self._survey = self._measure(*self._arguments).survey()
        return self._survey


class Finding(NamedTuple):
    """`blocked`, `witness`, `survey()` and `sources()` may measure, so badges avoid them."""

    contact: bool
    sight: bool
    rank: int
    basis: Survey | Foregone
    # The plain finding, where a rule, the GM or a choice of squares has made this one differ.
    unruled: "Finding | None" = None
    # The sources that rule steps and the GM have added to the measured ones.
    added: tuple[Source, ...] = ()

    @property
    def natural(self) -> "Finding":
        """Perception goes by this, since a GM's grade changes no visibility."""
        return self.unruled or self

    @property
    def blocked(self) -> float:
        """The share of the target that solid obstacles hide."""
        return 1.0 if self._is_walled_off else self.survey().vantage.blocked

    @property
    def witness(self) -> Line | None:
        """A clear line to the target. Contact that is only the GM's word has none."""
        if self._is_walled_off:
            return None
        survey = self.survey()
        view, clear = survey.vantage.view, survey.vantage.clear
        return survey.moved or survey.peek or (view.witness(clear) if clear else None)

    @property
    def _is_walled_off(self) -> bool:
        return isinstance(self.basis, Foregone) and self.basis.walled

    def survey(self) -> Survey:
        return self.basis.survey() if isinstance(self.basis, Foregone) else self.basis

    def sources(self) -> tuple[Source, ...]:
        return *self.survey().sources, *self.added
