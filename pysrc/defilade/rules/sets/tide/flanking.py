"""Flanks: pairs of allies on opposite sides of a target."""

from functools import cache
from itertools import combinations
from math import dist

from defilade.geometry.grids import corners
from defilade.geometry.plane import distance_to_segment, edges, meeting
from defilade.rules.cover.measure import measure
from defilade.rules.sets.tide.forms import TideShot
from defilade.rules.sets.tide.senses import plane_of
from defilade.world.figures import Figure

_NAMES = ("Not flanked", "Flanked", "Double Flanked", "Triple Flanked", "Surrounded")
_MOST_FLANKERS = 16

Flank = tuple[Figure, Figure]


def level(shot: TideShot, pairs: int) -> tuple[int, str]:
    """The Advantages that so many flanks give, and the name for them."""
    if pairs and shot.target.category - shot.attacker.category >= 2:
        return pairs - 1, f"{_NAMES[pairs]}, less one level for the target's size"
    return pairs, _NAMES[pairs]


def flanks(shot: TideShot) -> tuple[Flank, ...]:
    """As many pairs as can be made with each creature in one."""
    field, target = shot.field, shot.target
    threats = [
        figure
        for figure in field.figures.values()
        if (figure.id == shot.attacker.id or figure.allied_with(shot.attacker))
        and figure.id != target.id
        and not (figure.token and figure.token.fallen)
        and _in_reach(shot, figure)
        and plane_of(field.stats(figure)) == plane_of(shot.theirs)
        and measure(field, figure, target).contact
    ]
    threats.sort(key=lambda figure: dist(figure.center, target.center))
    threats = threats[:_MOST_FLANKERS]
    facing = {pair for pair in combinations(threats, 2) if _opposite(shot, *pair)}

    @cache
    def most(free: tuple[Figure, ...]) -> tuple[Flank, ...]:
        if len(free) < 2:
            return ()
        first, rest = free[0], free[1:]
        paired = [
            ((first, other), *most(tuple(figure for figure in rest if figure is not other)))
            for other in rest
            if (first, other) in facing
        ]
        return max([*paired, most(rest)], key=len)

    return most(tuple(threats))[: len(_NAMES) - 1]


def _in_reach(shot: TideShot, figure: Figure) -> bool:
    return shot.field.steps_between(figure, shot.target) <= shot.field.stats(figure).reach


def _opposite(shot: TideShot, a: Figure, b: Figure) -> bool:
    target, grid = shot.target, shot.field.grid.type
    if grid == "gridless":
        return distance_to_segment(target.center, a.center, b.center) <= target.size / 4
    sides = list(edges(corners(grid, target.center, target.size, 0)))
    half = len(sides) // 2
    for first in a.squares():
        for second in b.squares():
            line = first.center, second.center
            met = [meeting(*line, *side) for side in sides]
            crossed = [bool(at and at[0] == at[1]) for at in met]
            if any(crossed[i] and crossed[i + half] for i in range(half)):
                return True
    return False
