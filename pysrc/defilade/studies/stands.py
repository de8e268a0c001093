"""Where a token could move to and have a shot."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from defilade.geometry.plane import Point
from defilade.rules.battlefield import Battlefield
from defilade.rules.ruleset import UNSEEN
from defilade.rules.shot import take_shot
from defilade.studies.spaces import shares_space
from defilade.studies.walking import walk
from defilade.world.figures import Figure

_SPEED_IN_FEET = 30
# Open ground has no edge, so the search needs one.
_MOST_SQUARES = 60


class Stand(NamedTuple):
    """`cost` is in the scene's units. `rank` is the mover's worst cover there from any enemy."""

    center: Point
    cost: float
    rank: int
    target_rank: int


def places_to_stand(field: Battlefield, mover: Figure, target: Figure) -> Iterator[Stand | None]:
    """The places within the mover's speed from which it sees and can attack the target."""
    grid, attack = field.grid, field.table.attack({})
    speed = mover.token.speed if mover.token else None
    speed = _SPEED_IN_FEET / grid.feet_per_unit if speed is None else speed
    others = [other for other in field.figures.values() if other.id != mover.id]
    in_the_way = [other for other in others if other.feet < mover.top and other.top > mover.feet]
    enemies = [e for e in others if not e.allied_with(mover) and not (e.token and e.token.fallen)]

    for reached in walk(field, mover, min(speed / grid.distance, _MOST_SQUARES)):
        yield None
        if reached is None:
            continue
        center, squares = reached
        there = mover.moved_to(center)
        if squares and any(shares_space(grid, other, there) for other in in_the_way):
            continue
        after = field.with_figure(there)
        shot = take_shot(after, there, target, attack)
        if not shot.targetable or shot.stage == UNSEEN or shot.perception.hidden:
            continue
        rank = field.table.last if enemies else 0
        for enemy in sorted(enemies, key=lambda enemy: dist(enemy.center, there.center)):
            yield None
            rank = min(rank, take_shot(after, enemy, there, attack).found.rank)
            if rank == 0:
                break
        yield Stand(center, round(squares * grid.distance, 6), rank, shot.found.rank)


def ranked(stands: Iterable[Stand | None]) -> list[Stand]:
    """Best first: the most cover for the mover, then the least for the target, then the nearest."""
    return sorted(filter(None, stands), key=lambda s: (-s.rank, s.target_rank, s.cost, s.center))
