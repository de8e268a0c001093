"""The models of a game file. Their docstrings are published in its JSON Schema.

`formats/game_checks.py` checks what they cannot: that each name in a file refers to something.
"""

import re
from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from defilade.geometry.plane import EPSILON
from defilade.rules.stages import LIGHT, StageId
from defilade.scene import limits
from defilade.scene.model import CONE_ANGLE, AttackKind, ObstacleKind

FORMAT: Final = "defilade-game"
GAME_VERSION: Final = 1

_NUMBER = re.compile(r"\s*[+-]?\d{1,9}(\.\d{1,9})?\s*")


def _as_number(given: Any) -> Any:
    """A number that was written as text, or a whole one with a point, as the plain number."""
    if isinstance(given, str) and _NUMBER.fullmatch(given):
        given = float(given)
    if isinstance(given, float) and given.is_integer():
        return int(given)
    return given.strip() if isinstance(given, str) else given


def _with_numbers(test: Any) -> Any:
    return {key: _as_number(end) for key, end in test.items()} if isinstance(test, dict) else test


T = TypeVar("T")
Few = Annotated[tuple[T, ...], Field(max_length=limits.GAME_ENTRIES)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Words = Annotated[str, Field(min_length=1, max_length=limits.TEXT)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Bonus = Annotated[int, Field(ge=-50, le=50)]
Number = Annotated[int, Field(ge=-999, le=99_999)]
Facts = Annotated[
    dict[str, Annotated[Any, AfterValidator(_with_numbers)]],
    Field(
        max_length=20,
        description="For each fact: true or false, a word or a list of words, a number, or "
        '{"over": N, "up_to": N}.',
    ),
]
# A number, some dice or the like, or else the name of a setting that holds it.
Amount = Annotated[
    Any,
    AfterValidator(_as_number),
    Field(json_schema_extra={"type": ["integer", "string", "boolean"]}),
]
ByOption = Annotated[Any, Field(json_schema_extra={"type": ["boolean", "object"]})]

Method = Literal["share", "lines", "center-line"]
Diagonals = Literal["equal", "alternating", "straight", "double"]
Origin = Literal["text", "ruling", "option", "house", "gm"]
Naturals = Literal["hit-and-miss", "miss", "degrees"]
Zone = Literal["torso", "head", "arm", "hand", "pelvis", "leg", "foot"]
ConditionIcon = Literal[
    "prone",
    "blinded",
    "unseen",
    "ban",
    "battery",
    "bolt",
    "chain",
    "cross",
    "crosshair",
    "down",
    "drop",
    "ear",
    "fear",
    "flame",
    "focus",
    "hand",
    "heart",
    "hourglass",
    "shield",
    "sleep",
    "spiral",
    "star",
    "stone",
    "up",
]
Plugin = Literal[
    "blind-fire",
    "concentration",
    "defeating-cover",
    "die-steps",
    "fieldworks",
    "low-objects",
    "other-senses",
    "planes",
    "restrictions",
    "shield-block",
    "wild-swing",
]


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        defer_build=True,
    )


class Grade(Section):
    """A grade of cover. It starts at a covered `share`, or at so many blocked `lines` of four.

    `bonus` is what it does to the roll, and `save_bonus` to a save if that differs. `effect` says
    so in plain text. `short` is its name on a badge.
    """

    id: Slug
    label: Words
    effect: Text = ""
    short: Words | None = None
    share: Annotated[float, Field(gt=0, le=1)] | None = None
    lines: Annotated[int, Field(ge=1, le=4)] | None = None
    bonus: Bonus = 0
    save_bonus: Bonus | None = None


class EndGrade(Section):
    """Other names for no cover, or for total cover."""

    id: Slug | None = None
    label: Words | None = None
    effect: Text | None = None
    short: Words | None = None


class Measure(Section):
    """How cover is found.

    Lines start at the points `lines_from`. They may end on any one square of a big target, count
    as clear along a wall, and give the first grade by passing over an obstacle. The share may limit
    what they give. Terrain that is right in front of the target gives the grade `at_hand`.
    """

    method: Method = "share"
    diagonals: Diagonals = "equal"
    lines_from: Annotated[tuple[Literal["center", "corner", "side"], ...], Field(min_length=1)] = (
        "center",
        "corner",
        "side",
    )
    lines_to_one_square: bool = False
    lines_along_walls: bool = False
    lines_pass_over: bool = False
    share_limits_lines: bool = False
    creatures_by_line: bool = False
    melee_by_square: bool = False
    at_hand: str | None = None


class Stage(Section):
    """What a game calls a stage of visibility. `short` is for a badge."""

    label: Words
    effect: Text = ""
    short: Words | None = None


class Sight(Section):
    """How light and senses work. `obscurement` gives a cause, such as fog, another stage."""

    darkvision_sees: Literal["bright", "dim"] = "bright"
    darkvision_in_magic: bool = False
    devils_sight_in_dim: ByOption = True
    locates_invisible: bool = False
    obscurement: dict[str, StageId] = {}


class Areas(Section):
    """An area takes in all that it touches, or the squares that it half covers or counts to.

    The last two keys are true or false, or the options under which they hold.
    """

    method: Literal["touched", "half-covered", "counted"] = "touched"
    cone_angle: Annotated[float, Field(ge=1, le=180)] = CONE_ANGLE
    bursts_wrap: ByOption = False
    wrapping_leaves_cover: ByOption = False


class Range(Section):
    """A ranged attack goes so many `times` its range, or to a `long` range that is typed in."""

    times: Annotated[int, Field(ge=1, le=100)] = 1
    long: bool = False
    reach_takes_diagonals: bool = False


class Setting(Section):
    """A field of a form: a table's option, a token's stat or a choice of attack.

    `choices` has a label for each value. A `rare` one is folded away. A `timed` one ends as its
    token's next turn starts. A choice of attack bears only on its `kinds`.
    """

    label: Words
    hint: Text | None = None
    type: Literal["number", "switch", "choice", "dice", "faces"] = "number"
    choices: Annotated[dict[Words, Words], Field(max_length=limits.GAME_ENTRIES)] = {}
    default: Amount = None
    min: Number = -999
    max: Number = 999
    kinds: tuple[AttackKind, ...] = ()
    rare: bool = False
    timed: bool = False

    @field_validator("default")
    @classmethod
    def _choices_are_text(cls, given: Any, info: ValidationInfo) -> Any:
        return str(given) if info.data.get("choices") and given is not None else given


Settings = Annotated[dict[Key, Setting], Field(max_length=limits.GAME_ENTRIES)]


class Save(Section):
    """Each creature in an area rolls a d20 and `plus`. A save leaves `damage`: half or none."""

    name: Words
    plus: Amount = 0
    damage: Amount = "half"
    naturals: Naturals | None = None


class MeleeRoll(Section):
    """What is different in melee."""

    dice: Amount = None
    against: Amount = None
    defense: Words | None = None


class Roll(Section):
    """An attack hits if `dice` and `plus` make at least `against`. `1d8!` explodes.

    With `successes`, the dice are a pool, and each that shows that much counts as one. A
    `wild_die` is rolled too, and the higher kept. A grade's bonus raises the `defense`, comes off
    the `roll`, counts as so much `disadvantage`, or is the target's `own-dice`. An `advantage` is
    a `reroll`, a number that it adds, or a die of which the highest is added. With no `save`, an
    area attack is rolled once, or else `for_each_target`.
    """

    dice: Amount
    against: Amount
    plus: Amount = 0
    successes: Amount = None
    wild_die: Amount = None
    defense: Words | None = None
    melee: MeleeRoll | None = None
    cover: Literal["defense", "roll", "disadvantage", "own-dice"] = "defense"
    advantage: Amount = "reroll"
    advantage_names: tuple[Words, Words] = ("Advantage", "Disadvantage")
    ties_miss: Amount = False
    naturals: Naturals | None = None
    critical: Literal["dice-twice"] | None = None
    save: Save | None = None
    for_each_target: bool = False
    unless: Facts = {}


class Conditional(Section):
    """It applies `when` all those facts hold, `unless` any of these does."""

    when: Facts = {}
    unless: Facts = {}


class Sentence(Conditional):
    """In `text`, a fact's name in braces stands for its value, as in {target}."""

    text: Words


class Effect(Conditional):
    """What something does to a roll. Its numbers count once, or once `per` unit of that fact.

    A negative `advantage` is disadvantage. Of one `group`, only the largest counts. It may also
    make any hit `critical`, or be why a save `fails` without a roll.
    """

    roll: Bonus = 0
    defense: Bonus = 0
    advantage: Bonus = 0
    per: str | None = None
    flat_check: Annotated[int, Field(ge=2, le=20)] | None = None
    miss_chance: Annotated[int, Field(ge=1, le=99)] | None = None
    critical: bool = False
    fails: bool = False
    group: Words | None = None


class Modifier(Effect):
    """A line on the attack card."""

    label: Words


class SpeedChange(Section):
    """Speed is so many `times` the usual, and so many feet `less` for each level.

    `when` may test the condition's `level`, and options.
    """

    times: Annotated[float, Field(ge=0, le=10)] = 1
    less: Annotated[int, Field(ge=-999, le=999)] = 0
    when: Facts = {}


class ConditionRule(Section):
    """A condition, and what it does: to its bearer's `attacks`, to those by which the bearer is
    `attacked`, and to its `saves` and `speed`. The bearer may be `blind`, or `cannot_act`.

    It brings along those that it `includes`. One with `levels` has the fact `level`, and if it
    `fades`, loses one as each of the bearer's turns ends. `effect` says all this in plain text.
    """

    label: Words
    effect: Text = ""
    icon: ConditionIcon | None = None
    aliases: Few[Words] = ()
    includes: Few[Key] = ()
    levels: Annotated[int, Field(ge=1, le=99)] = 1
    fades: bool = False
    attacks: Few[Effect] = ()
    attacked: Few[Effect] = ()
    saves: Few[Effect] = ()
    speed: Few[SpeedChange] = ()
    blind: bool = False
    cannot_act: bool = False


class CoverRule(Sentence):
    """The grade `becomes` this one, or is `at_least` this one. `text` is the reason.

    If it `reaches`, the attack gets there with no line of contact.
    """

    id: Slug
    becomes: str | None = None
    at_least: str | None = None
    reaches: bool = False
    explanation: Words | None = None
    origin: Literal["text", "ruling", "option"] = "text"


class SightRule(Sentence):
    """The target is `at_least` this obscured. `text` is the reason."""

    id: Slug
    at_least: StageId
    explanation: Words | None = None


class CoverException(Conditional):
    """The grade stands, but has this `effect` and `bonus` against such an attack."""

    effect: Words
    bonus: Bonus = 0
    label: Words | None = None


class StatChange(Sentence):
    """It `sets` one of the attacker's switches."""

    sets: str


class GameAction(StatChange):
    """A button, which is offered when its facts hold. If they do not, it says `otherwise`."""

    id: Slug
    label: Words
    otherwise: Words | None = None


class Stealth(Section):
    """Hiding. One can hide behind this much `cover`, or when this `obscured`.

    A `passive` check is a DC for passive Perception and searches. An `opposed` one is held at once
    against each observer. An `open` one is only reported, with its `bonuses` for cover.
    """

    check: Literal["none", "passive", "opposed", "open"]
    cover: str | None = None
    obscured: StageId = LIGHT
    bonuses: dict[str, Bonus] = {}
    called: Words = "undetected"
    located_through_walls: bool = False


class Shields(Section):
    """A shield gives one of these `grades` on the side that it faces, perhaps only if `raised`."""

    grades: Annotated[Few[str], Field(min_length=1)]
    called: Words = "Shield"
    raised: bool = False
    shelters_ally: bool = False


class Flanking(Section):
    """Allies on opposite sides of a target. It counts for the `flankers`, or for `everyone`."""

    counts_for: Literal["flankers", "everyone"] = "flankers"
    lines_from: Literal["center", "any-square"] = "center"
    most: Annotated[int, Field(ge=1, le=8)] = 1


class TakingCover(Section):
    """An action that `gives` a grade beside an obstacle, and `improves_to` another from that."""

    gives: str
    improves_to: str


class CalledShots(Section):
    """Aiming at a part of the body that shows, or with `any_zone_when`, at any part.

    `rulings` has the zones whose penalty is not in the game's text.
    """

    penalties: Annotated[dict[Zone, Bonus], Field(min_length=1)]
    rulings: tuple[Zone, ...] = ()
    unless: Facts = {}
    any_zone_when: Facts = {}


class Mechanics(Section):
    """The shared mechanics that a game uses."""

    shields: Shields | None = None
    taking_cover: TakingCover | None = None
    stealth: Stealth | None = None
    flanking: Flanking | None = None
    called_shots: CalledShots | None = None


class GameFile(Section):
    """One game's rules. Its lengths are in feet.

    Its `grades` lie between `none` and `total`. `named` gives a kind of obstacle a grade, or one
    for each stance. `creature`, `large_creature`, `leaning` and `bars` are grades too. `stated`
    lists the shared rules that its text has, and `unstated` the names that are only rulings.
    """

    format: Literal["defilade-game"]
    version: Literal[1]
    id: Slug
    name: Words
    long_name: Words | None = None
    about: Text | None = None
    aliases: Few[Words] = ()
    based_on: Slug | None = None
    genre: Literal["fantasy", "modern", "future"] = "fantasy"
    order: Number = 999

    measure: Measure = Field(default_factory=Measure)
    none: EndGrade = Field(default_factory=EndGrade)
    grades: Annotated[Few[Grade], Field(min_length=1)]
    total: EndGrade = Field(default_factory=EndGrade)
    named: dict[ObstacleKind, Any] = {}
    creature: str | None = None
    large_creature: str | None = None
    creature_cover_name: Words | None = None
    leaning: str | None = None
    bars: str | None = None
    stages: dict[StageId, Stage] = {}
    sight: Sight = Field(default_factory=Sight)
    areas: Areas = Field(default_factory=Areas)
    range: Range = Field(default_factory=Range)
    stated: Few[Words] | None = None
    unstated: Few[Words] = ()

    options: Settings = {}
    stats: Settings = {}
    choices: Settings = {}
    roll: Roll | None = None
    cover_rules: Few[CoverRule] = ()
    sight_rules: Few[SightRule] = ()
    cover_exceptions: Few[CoverException] = ()
    needs_no_contact: Few[Conditional] = ()
    refusals: Few[Sentence] = ()
    missing_choices: Few[Sentence] = ()
    when_stopped: Few[Sentence] = ()
    modifiers: Few[Modifier] = ()
    conditions: Annotated[dict[Key, ConditionRule], Field(max_length=limits.GAME_ENTRIES)] = {}
    notes: Few[Sentence] = ()
    actions: Few[GameAction] = ()
    after_attack: Few[StatChange] = ()
    mechanics: Mechanics = Field(default_factory=Mechanics)
    plugins: Few[Plugin] = ()


def passes(value: Any, test: Any) -> bool:
    """Whether a fact's value is as a rule asks."""
    if isinstance(test, bool):
        return bool(value) == test
    if isinstance(test, dict):
        if value is None or ("over" in test and value <= test["over"] + EPSILON):
            return False
        return "up_to" not in test or value <= test["up_to"] + EPSILON
    return value in test if isinstance(test, list) else bool(value == test)
