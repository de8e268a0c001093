"""Who sees whom, for the whole fight."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from defilade.rules.battlefield import Battlefield
from defilade.rules.shot import take_shot
from defilade.studies.badges import Badge, badge_of


class Sighting(NamedTuple):
    observer: str
    target: str
    badge: Badge


def who_sees_whom(field: Battlefield) -> Iterator[Sighting]:
    """Every ordered pair of tokens, one observer after another, for a plain ranged attack."""
    attack = field.table.attack({})
    for observer, target in permutations(field.figures.values(), 2):
        yield Sighting(observer.id, target.id, badge_of(take_shot(field, observer, target, attack)))
