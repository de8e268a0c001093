"""What a rule set is made of: data, the models behind its forms, and a few hooks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from defilade.scene.model import Length, Scene, Value

if TYPE_CHECKING:
    from defilade.geometry.shapes import Shapes
    from defilade.rules.battlefield import Battlefield
    from defilade.rules.cover.finding import Source
    from defilade.rules.play.actions import Action
    from defilade.rules.play.card import Card
    from defilade.rules.shot import Shot
    from defilade.world.figures import Figure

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


@dataclass(frozen=True)
class Grade:
    """It starts at a hidden `share`, or at so many blocked `lines` of four."""

    id: str
    label: str
    effect: str
    bonus: int = 0
    share: float | None = None
    lines: int | None = None

    @property
    def described(self) -> str:
        # A house rule may make the bonus negative.
        return self.effect.format(bonus=self.bonus, penalty=-self.bonus).replace("+-", "-")


NO_COVER = Grade("none", "No cover", "No bonus")


@dataclass(frozen=True)
class Stage:
    label: str
    effect: str


@dataclass(frozen=True)
class RuleSet:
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

    options: type[Options] = Options
    stats: type[Stats] = Stats
    attack: type[Attack] = Attack
    actions: Sequence["Action"] = ()
    # Stats that End turn returns to their defaults.
    timed: Sequence[str] = ()

    # The pairs of figures to measure, of which the attacker takes the best.
    pairings: Callable[
        ["Battlefield", "Figure", "Figure", Any], list[tuple["Figure", "Figure"]]
    ] = lambda _field, attacker, target, _attack: [(attacker, target)]
    # The shapes that are left once the attacker ignores what this rule set lets it.
    clear_away: Callable[["Figure", "Shapes"], "Shapes"] = lambda _attacker, shapes: shapes
    # May change the rank of a named obstacle or a creature.
    regrade: Callable[["Battlefield", "Figure", "Figure", "Source"], None] = lambda *_: None
    # Run in order on each measured shot, and then on its card.
    shot_steps: Sequence[Callable[["Shot"], None]] = ()
    card_steps: Sequence[Callable[["Shot", "Card"], None]] = ()
    # What becomes of an attack that does not get there. Badges never ask, so it may be slow.
    when_stopped: Callable[["Shot"], Sequence[str]] = lambda _shot: ()
    # For some of the attack's fields, the only choices that are of use in this shot.
    offered_choices: Callable[["Shot"], Mapping[str, Sequence[str]]] = lambda _shot: {}
    # Brings play state up to date after an edit.
    settle: Callable[["Battlefield"], Scene] = lambda battlefield: battlefield.scene
