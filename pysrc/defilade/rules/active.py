"""A game as one table plays it: with its options applied."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from defilade.geometry.plane import EPSILON
from defilade.rules.catalog import Games
from defilade.rules.forms import Attack, Stats
from defilade.rules.game import Game
from defilade.rules.rolls.dice import D20, Dice, parse
from defilade.rules.schema import Origin, passes
from defilade.rules.stages import OBSCUREMENT, STAGES
from defilade.scene import edits
from defilade.scene.errors import Path, explained, place
from defilade.scene.model import Area, Rules, Scene, Step, Token
from defilade.world.figures import Figure

# These choices of attack mean the same in every game.
COMMON_CHOICES = ("kind", "range")
# Lines can pass either side of a tree, so these shares give a grade whatever the lines say.
_FLOORS = (0.4, 0.7)
_LINES_ON_HEXES = {1: 1, 2: 3, 3: 4, 4: 6}

# These describe the table and not the game, so they carry over to a game that has no settings.
_CARRIED_OPTIONS = ("viewpoint", "diagonals")


class ActiveRules:
    """A grade's rank is its position: 0 is no cover and `last` is no contact."""

    def __init__(self, settings: Rules, games: Games, under: Path = ("rules",)) -> None:
        self.settings, self.games = settings, games
        self._stats: dict[str, tuple[object, Stats]] = {}
        self.game = game = games.find(settings.id, place([*under, "id"]))
        with explained(settings.options, [*under, "options"]):
            self.options = game.options_form.model_validate(settings.options)
        self.method: str = self.options.method or game.measure.method
        self.diagonals: str = self.options.diagonals or game.measure.diagonals
        self.grades, self.stages, self.named = game.all_grades, game.all_stages, game.named
        self.last = len(self.grades) - 1
        obscurement = OBSCUREMENT | game.sight.obscurement
        self._stages = {cause: STAGES.index(stage) for cause, stage in obscurement.items()}
        self.rank = game.rank
        self.creature = self.rank(game.creature) if game.creature else 1
        self.bars = self.rank(game.bars) if game.bars else 1
        self.leaning = self.rank(game.leaning) if game.leaning else self.last - 1
        self.least_cover = self.options.least_cover / 100 - EPSILON
        self.thresholds = self._thresholds()
        self.bursts_wrap = self._holds(game.areas.bursts_wrap)
        self.wrapping_leaves_cover = self._holds(game.areas.wrapping_leaves_cover)
        self.devils_sight_in_dim = self._holds(game.sight.devils_sight_in_dim)
        self.alone = self.options.viewpoint == "center"

    @staticmethod
    def of(scene: Scene) -> "ActiveRules":
        return ActiveRules(scene.rules, Games(scene.games))

    def rank_of(self, share: float) -> int:
        rank = 0
        for start, reached in self.thresholds:
            if share >= start - EPSILON:
                rank = reached
        return rank

    def rank_of_lines(self, blocked: int, on_hexes: bool) -> int:
        rank = 0
        for reached, grade in enumerate(self.grades):
            if grade.lines and blocked >= (
                _LINES_ON_HEXES[grade.lines] if on_hexes else grade.lines
            ):
                rank = reached
        return rank

    def called(self, grade: int | str) -> str:
        """The name of a rank or a grade id, for the middle of a sentence."""
        return self.grades[grade if isinstance(grade, int) else self.rank(grade)].label.lower()

    def named_rank(self, kind: str, target: Figure) -> int | None:
        """A text's grade is for someone of a person's size. Larger creatures are measured."""
        listed = self.named.get(kind)
        if listed is None or not target.is_person_sized:
            return None
        if isinstance(listed, str):
            return self.rank(listed)
        return self.rank(listed[_posture(listed, target)])

    def named_origin(self, kind: str, target: Figure) -> Origin:
        """Whose rule gives a kind of obstacle its grade."""
        if self._base and self._base.named.get(kind) != self.named.get(kind):
            return "house"
        names = {kind, f"{kind}.{_posture(self.named.get(kind, {}), target)}"}
        return "text" if kind in self.named and names.isdisjoint(self.game.unstated) else "ruling"

    def origin(self, rule: str) -> Origin:
        """Whose rule a shared one is. A file that does not say has stated all that it sets."""
        game, base = self.game, self._base
        if base and rule == "measured" and _shares(base) != _shares(game):
            return "house"
        if rule in ("creature", "leaning", "bars"):
            if base and getattr(base, rule) != getattr(game, rule):
                return "house"
            if game.stated is None and getattr(game, rule):
                return "text"
        stated = ("clear", "no-contact", "measured") if game.stated is None else game.stated
        return "text" if rule in stated else "ruling"

    def stage(self, cause: str) -> int:
        return self._stages[cause]

    def stats(self, token: Token | None) -> Stats:
        stored = token.stats.get(self.game.id) if token and token.stats else None
        # Those with no stats of their own share one set of defaults.
        key = token.id if token and stored else ""
        known = self._stats.get(key)
        if known is None or (known[0] is not stored and key):
            with explained(stored or {}, ["stats", self.game.id]):
                self._stats[key] = stored, self.game.stats_form.model_validate(stored or {})
        return self._stats[key][1]

    def wraps(self, area: Area) -> bool:
        """Whether it goes round corners. A burst that does not say does as the game's do."""
        return area.shape == "burst" and (self.bursts_wrap if area.wraps is None else area.wraps)

    def reach(self, token: Token | None) -> int:
        """In squares. It is 1 unless the game keeps a stat for it."""
        return int(self.stats(token).reach) if self.game.mechanics.flanking else 1

    def attack(self, choices: Mapping[str, Any]) -> Attack:
        """Choices that belong to another kind of attack are checked, and then left out."""
        model = self.game.attack_form
        if not choices:
            return self._plain_attack
        with explained(choices, ["attack"]):
            attack = model.model_validate(choices)
        idle = {
            name: field.default
            for name in attack.model_fields_set
            if isinstance(layout := (field := model.model_fields[name]).json_schema_extra, dict)
            and isinstance(kinds := layout.get("kinds"), Sequence)
            and attack.kind not in kinds
        }
        return attack.model_copy(update=idle) if idle else attack

    @property
    def dice(self) -> Dice:
        """For a check that is no attack: the game's own dice, if they are the same for everyone."""
        roll = self.game.roll
        owner, _, name = str(roll.dice).rpartition(".") if roll else ("", "", "")
        if owner == "option":
            return parse(getattr(self.options, name))
        return parse(name) if name and not owner else D20

    @cached_property
    def _plain_attack(self) -> Attack:
        return self.game.attack_form()

    @cached_property
    def _base(self) -> Game | None:
        return self.games.get(self.game.based_on or "")

    def _holds(self, given: bool | Mapping[str, Any]) -> bool:
        if isinstance(given, bool):
            return given
        options = {f"option.{name}": value for name, value in self.options}
        return all(passes(options[name], test) for name, test in given.items())

    def _thresholds(self) -> list[tuple[float, int]]:
        """Each share at which a rank starts, under the table's method."""
        if self.method in ("share", self.game.measure.method):
            return [(g.share, rank) for rank, g in enumerate(self.grades) if g.share is not None]
        if self.method == "lines":
            return list(zip(_FLOORS, range(1, self.last), strict=False))
        return [(_FLOORS[0], max(1, self.rank_of_lines(1, False)))]


def _posture(listed: str | Mapping[str, str], target: Figure) -> str:
    has_ducked = not isinstance(listed, str) and "ducked" in listed
    return "ducked" if target.ducked and has_ducked else target.stance


def _shares(game: Game) -> list[float | None]:
    return [grade.share for grade in game.grades]


def under_rules(scene: Scene, rules_id: str | None) -> Scene:
    """The scene under another game. The settings of the one it leaves are kept for later."""
    if rules_id is None or rules_id == scene.rules.id:
        return scene
    Games(scene.games).find(rules_id, "rules")
    old = scene.rules
    others = {rules.id: rules for rules in scene.other_rules}
    carried = {name: old.options[name] for name in _CARRIED_OPTIONS if name in old.options}
    new = others.pop(rules_id, None) or Rules(id=rules_id, options=carried)
    if old.options != carried or old.model_extra:
        others[old.id] = old
    update: dict[str, Any] = {"rules": new, "other_rules": tuple(others.values())}
    if scene.focus and scene.focus.attack:
        update["focus"] = edits.revise(scene.focus, attack=common_choices(scene.focus.attack))
    if any(map(_follows_the_rules, scene.steps)):
        update["steps"] = tuple(
            step.model_copy(update={"rules": old.id}) if _follows_the_rules(step) else step
            for step in scene.steps
        )
    return scene.model_copy(update=update)


def common_choices(attack: Mapping[str, Any]) -> dict[str, Any]:
    """Those choices of an attack that carry over to another game."""
    return {name: value for name, value in attack.items() if name in COMMON_CHOICES}


def _follows_the_rules(step: Step) -> bool:
    """Whether it has choices of attack, and leaves it to the scene whose they are."""
    return step.rules is None and bool(step.focus and step.focus.attack)
