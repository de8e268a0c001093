"""One attacker, one target and one attack, judged but not yet explained. Badges stop here."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from defilade.geometry.plane import EPSILON
from defilade.rules.areas import distance_to, spread
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.finding import Finding, Source
from defilade.rules.cover.measure import measure
from defilade.rules.perception import Perception, perceive
from defilade.rules.ruleset import STAGES, Grade, Origin
from defilade.rules.verdict import Mark
from defilade.scene.model import Area, Pair
from defilade.world.distance import length_text
from defilade.world.figures import Figure


@dataclass
class Shot:
    """A rule set's steps may change any of this. With an `area`, the attacker is its origin."""

    field: Battlefield
    attacker: Figure
    target: Figure
    attack: Any
    found: Finding
    perception: Perception
    area: Area | None = None
    # Whether the attack gets there: contact, unless it can go round or through.
    reaches: bool = True
    # False for an attack that no cover can stop, not even the GM's.
    needs_contact: bool = True
    # Why the target cannot be attacked, besides a lack of contact.
    refusals: list[str] = dataclasses.field(default_factory=list)
    marks: list[Mark] = dataclasses.field(default_factory=list)

    @property
    def grade(self) -> Grade:
        return self.field.table.grades[self.found.rank]

    @property
    def stage(self) -> str:
        return STAGES[self.perception.stage]

    @property
    def options(self) -> Any:
        return self.field.table.options

    @property
    def targetable(self) -> bool:
        return self.reaches and not self.refusals

    @property
    def maker(self) -> Figure:
        """Who makes the attack: for an area, the token that placed it, if any."""
        maker = self.area.source if self.area else None
        return self.field.figures[maker] if maker else self.attacker

    @property
    def ours(self) -> Any:
        return self.field.stats(self.maker)

    @property
    def theirs(self) -> Any:
        return self.field.stats(self.target)

    @property
    def pair(self) -> Pair | None:
        return self.field.pairs.get((self.attacker.id, self.target.id))

    @property
    def ruled_rank(self) -> int | None:
        return self.field.ruled_rank(self.attacker.id, self.target.id)

    @property
    def distance(self) -> float:
        if self.area:
            return distance_to(self.field, self.attacker, self.target)
        return self.field.distance(self.attacker, self.target)

    @cached_property
    def back(self) -> "Shot":
        """The target's plain ranged shot at the attacker."""
        return take_shot(self.field, self.target, self.attacker)

    def give(self, grade_id: str, rule: str, text: str, origin: Origin = "text") -> None:
        """Add a source of cover. The highest one wins."""
        self.found.add(Source(rule, self.field.table.rank(grade_id), origin=origin, text=text))

    def regrade(self, rank: int, rule: str, text: str, origin: Origin = "text") -> None:
        self.found.settle_at(Source(rule, rank, origin=origin, text=text))


def take_shot(
    field: Battlefield,
    attacker: Figure,
    target: Figure,
    attack: Any = None,
    area: Area | None = None,
) -> Shot:
    rules = field.table.set
    attack = attack or field.table.attack({})
    tried = [measure(field, *pair) for pair in rules.pairings(field, attacker, target, attack)]
    found = tried[0]
    if len(tried) > 1:
        found = min(tried, key=lambda f: (f.rank, f.vantage.blocked if f.contact else 1.0))
        found.sight = any(finding.sight for finding in tried)
    ruled = field.ruled_rank(attacker.id, target.id)
    if ruled is not None:
        found.contact = ruled < field.table.last
    perception = perceive(field, attacker, target, found)
    shot = Shot(field, attacker, target, attack, found, perception, area, found.contact)
    if area:
        spread(shot, area)
    elif attack.range and shot.distance > attack.range + EPSILON:
        shot.refusals.append(f"{target.label} is beyond {length_text(attack.range, field.grid)}.")
    for step in rules.shot_steps:
        step(shot)
    if ruled is not None:
        found.settle_at(Source("override", ruled, origin="gm"))
        shot.reaches = found.contact or not shot.needs_contact
    return shot
