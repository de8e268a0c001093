"""Where a token could move to and have a shot."""

from collections.abc import Iterable, Iterator
from math import dist, inf
from typing import NamedTuple

from defilade.geometry.kernel import gap_to
from defilade.geometry.plane import Point
from defilade.rules.battlefield import Battlefield
from defilade.rules.ruleset import UNSEEN, Attack
from defilade.rules.shot import Shot, ShotHooks, take_shot
from defilade.studies.spaces import is_in_the_way
from defilade.studies.walking import speed_of, walk
from defilade.world.figures import Figure

# Open ground has no edge, so each search needs one.
_MOST_SQUARES = 60
_NEAREST_WITHIN = 12, 20
# A square this much farther than the nearest is still near.
_SLACK = 2


class Stand(NamedTuple):
    """`cost` is in the scene's units. `rank` is the mover's worst cover there from any enemy."""

    center: Point
    cost: float
    rank: int
    target_rank: int
    storey: str | None = None


def stands_for(shot: Shot) -> Iterator[Stand | None]:
    """The places with a shot within the attacker's speed or, if there are none, the nearest."""
    found = False
    for stand in places_to_stand(shot.field, shot.attacker, shot.target, shot.attack):
        found |= stand is not None
        yield stand
    if not found:
        yield from nearest_stands(shot)


def places_to_stand(
    field: Battlefield, mover: Figure, target: Figure, attack: Attack | None = None
) -> Iterator[Stand | None]:
    """The places within the mover's speed from which it sees the target and has a shot."""
    squares = min(speed_of(field, mover) / field.grid.distance, _MOST_SQUARES)
    return _places(field, mover, target, attack or field.table.attack({}), squares)


def nearest_stands(shot: Shot) -> Iterator[Stand | None]:
    """For one who has no shot. They are beyond its speed only if none is within it."""
    field, speed = shot.field, speed_of(shot.field, shot.attacker)
    squares = farthest_searched(field, shot.attacker) / field.grid.distance
    # Whoever fights in the dark is no worse off for staying in it.
    blind = shot.found.sight and shot.stage == UNSEEN
    return _places(field, shot.attacker, shot.target, shot.attack, squares, speed, blind)


def farthest_searched(field: Battlefield, mover: Figure) -> float:
    """By `nearest_stands`, in the scene's units."""
    least, most = (squares * field.grid.distance for squares in _NEAREST_WITHIN)
    return min(most, max(least, 2 * speed_of(field, mover)))


def has_shot(shot: Shot) -> bool:
    """A melee attack that names no reach has the attacker's own."""
    if shot.targetable and shot.attack.kind == "melee" and shot.attack.range is None:
        reach = ShotHooks.of(shot.field.table.set).reach(shot.ours)
        return shot.field.steps_between(shot.attacker, shot.target) <= reach
    return shot.targetable


def ranked(stands: Iterable[Stand | None]) -> list[Stand]:
    """Best first: by the mover's cover less the target's, then by the mover's, then the nearest."""
    return sorted(
        filter(None, stands), key=lambda s: (s.target_rank - s.rank, -s.rank, s.cost, s.center)
    )


def _places(
    field: Battlefield,
    mover: Figure,
    target: Figure,
    attack: Attack,
    squares: float,
    nearest_for_speed: float | None = None,
    blind: bool = False,
) -> Iterator[Stand | None]:
    grid, enough = field.grid, inf
    others = [other for other in field.figures.values() if other.id != mover.id]
    enemies = [e for e in others if not e.allied_with(mover) and not (e.token and e.token.fallen)]
    crowd = [other.space for other in others]
    touching = mover.size + max((other.size for other in others), default=0)

    for reached in walk(field, mover, squares):
        yield None
        if reached is None:
            continue
        cost = round(reached.squares * grid.distance, 6)
        there = field.world.moved(mover, reached.center, reached.storey)
        if cost > enough:
            return
        crowded = crowd and gap_to(crowd, there.center) < touching
        if cost and crowded and any(is_in_the_way(grid, other, there) for other in others):
            continue
        after = field.with_figure(there)
        shot = take_shot(after, there, target, attack)
        if not has_shot(shot) or (shot.stage == UNSEEN and not blind) or shot.perception.hidden:
            continue
        if nearest_for_speed is not None and enough == inf:
            enough = cost + _SLACK * grid.distance
            enough = min(enough, nearest_for_speed) if cost <= nearest_for_speed else enough
        rank = field.table.last if enemies else 0
        for enemy in sorted(enemies, key=lambda enemy: dist(enemy.center, there.center)):
            yield None
            rank = min(rank, take_shot(after, enemy, there).found.rank)
            if rank == 0:
                break
        yield Stand(reached.center, cost, rank, shot.found.rank, reached.storey)
