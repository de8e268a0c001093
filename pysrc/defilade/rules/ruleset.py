"""What a rule set is made of: data, the models behind its forms, and its hooks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeVar

from defilade.scene.model import Length, Value

STAGES = CLEAR, LIGHT, HEAVY, UNSEEN = (
    "clearly-visible",
    "lightly-obscured",
    "heavily-obscured",
    "unseen",
)

# The stage that each cause brings, unless a rule set says otherwise.
OBSCUREMENT = {
    "dim": LIGHT,
    "mist": LIGHT,
    "veiled": CLEAR,
    "foliage": HEAVY,
    "fog": HEAVY,
    "in-smoke": HEAVY,
    "dark": UNSEEN,
    "darkness": UNSEEN,
    "invisible": UNSEEN,
    "blinded": UNSEEN,
    "no-sight": UNSEEN,
}

Method = Literal["share", "lines", "center-line"]
Origin = Literal["text", "ruling", "option", "house", "gm"]


def setting(default: Any, title: str, hint: str | None = None, **more: Any) -> Any:
    """A form field. `rare` folds it away, `state` hides it, `kinds` ties it to kinds of attack."""
    layout: dict[str, Any] = {
        key: more.pop(key) for key in ("rare", "state", "kinds") if key in more
    }
    return Field(default, title=title, description=hint, json_schema_extra=layout, **more)


def number(default: int | None, title: str, hint: str | None = None, **more: Any) -> Any:
    return setting(default, title, hint, **{"ge": -999, "le": 999, **more})


class Options(Value):
    viewpoint: Literal["best", "center"] = setting(
        "best", "Viewpoint", "Attack from the best point of the space, or from its center alone."
    )
    method: Method | None = setting(None, "Method", "How obstacles are turned into a grade.")
    creatures: bool = setting(True, "Creatures give cover")
    diagonals: Literal["equal", "alternating", "straight", "double"] | None = setting(
        None, "Diagonals", "One square each, 1-2-1, their true length, or two squares each."
    )


class Stats(Value):
    """A token's numbers and play state under one rule set."""


class Form(BaseModel):
    """What is asked for a question or an action. It is never stored, so unknown keys are errors."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Attack(Form):
    kind: Literal["melee", "ranged", "area"] = setting("ranged", "Attack")
    range: Length | None = setting(
        None, "Range or reach", "In the scene's units.", kinds=("melee", "ranged"), rare=True
    )


# A rule set's three models. By their defaults, a bare `Shot` or `Table` is one under any rules.
OptionsT = TypeVar("OptionsT", bound=Options, default=Options)
StatsT = TypeVar("StatsT", bound=Stats, default=Stats)
AttackT = TypeVar("AttackT", bound=Attack, default=Attack)
# The same for what only hands them out, so that one rule set's shot can go to shared code.
Options_co = TypeVar("Options_co", bound=Options, default=Options, covariant=True)
Stats_co = TypeVar("Stats_co", bound=Stats, default=Stats, covariant=True)
Attack_co = TypeVar("Attack_co", bound=Attack, default=Attack, covariant=True)


@dataclass(frozen=True)
class Grade:
    """It starts at a hidden `share`, or at so many blocked `lines` of four."""

    id: str
    label: str
    effect: str
    bonus: int = 0
    share: float | None = None
    lines: int | None = None
    # For a badge.
    short: str = field(kw_only=True)

    @property
    def described(self) -> str:
        # A house rule may make the bonus negative.
        return self.effect.format(bonus=self.bonus, penalty=-self.bonus).replace("+-", "-")


NO_COVER = Grade("none", "No cover", "No bonus", short="Open")


@dataclass(frozen=True)
class Stage:
    label: str
    effect: str


class Hooks(Generic[OptionsT, StatsT, AttackT]):
    """A rule set's say in one part of the judging.

    Each part declares a subclass beside the code that calls it, so this module needs none of them.
    """

    @classmethod
    def of(cls, rules: "RuleSet") -> Self:
        """The rule set's hooks of this class, or else the defaults."""
        hooks = rules.hooks_by_class.get(cls)
        if not isinstance(hooks, cls):
            hooks = rules.hooks_by_class[cls] = cls()
        return hooks


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleSet(Generic[OptionsT, StatsT, AttackT]):
    id: str
    grades: Sequence[Grade]
    # One for each of STAGES.
    stages: Sequence[Stage]
    leaning: str
    creature: str
    # A kind's grade, or its grade for each stance.
    named: Mapping[str, str | Mapping[str, str]] = field(default_factory=dict)
    obscurement: Mapping[str, str] = field(default_factory=dict)
    method: Method = "share"
    diagonals: str = "equal"
    # The points of its space from which an attacker may draw lines.
    lines_from: Sequence[str] = ("center", "corner", "side")
    lines_to_one_square: bool = False
    darkvision_sees: str = "bright"

    options: type[OptionsT]
    stats: type[StatsT]
    attack: type[AttackT]
    # The stats that another team may know, because they bear on a shot. All others are withheld.
    open_stats: Sequence[str] = ()
    # The stat that is set while a token hides.
    hiding_stat: str | None = None
    # Whether a creature's place can be known unseen: an invisible one's, or a located hider's.
    places_invisible: bool = False
    # Stats that End turn returns to their defaults.
    timed: Sequence[str] = ()

    # At most one each of CoverHooks, ShotHooks, CardHooks and PlayHooks.
    hooks: Sequence[Hooks[OptionsT, StatsT, AttackT]] = ()

    @cached_property
    def hooks_by_class(self) -> dict[type, object]:
        """For `Hooks.of`, which every shot calls."""
        return {type(hooks): hooks for hooks in self.hooks}
