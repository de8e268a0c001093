"""Ground that is laid and cut away polygon by polygon, and the outlines of what is left."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import dist

from defilade.geometry.kernel import PolygonSet
from defilade.geometry.pieces import flanks, stretches
from defilade.geometry.plane import Point, area_within, contains, distance_to_segment, edges

Ring = list[Point]
# Polygons, each with whether it is a hole. Over any point, the last one decides.
Patch = list[tuple[Ring, bool]]

# In squares.
_LEAST_AREA = 1e-4
_STRAIGHT = 1e-5


class TooIntricateError(ValueError):
    """The polygons cross too often."""


def outlines(
    patches: Sequence[Patch], most: int, rule: Callable[[set[int]], object] = bool
) -> list[Ring]:
    """The rings round where `rule` holds of the numbers of the patches that lie there.

    By default that is their union. Holes run against the clock, and each ring comes after those
    that it lies in. The polygons' sides may be cut into at `most` so many stretches.
    """
    owners = [(number, hole) for number, patch in enumerate(patches) for _, hole in patch]
    polygons = [polygon for patch in patches for polygon, _ in patch]
    plots = PolygonSet(polygons)

    def holds(point: Point) -> bool:
        last = dict(owners[i] for i in plots.over(point))
        return bool(rule({number for number, hole in last.items() if not hole}))

    sides = (side for polygon in polygons for side in edges(polygon) if side[0] != side[1])
    cuts = list(islice((cut for side in sides for cut in stretches(plots, *side)), most + 1))
    if len(cuts) > most:
        raise TooIntricateError
    onward: dict[Point, set[Point]] = defaultdict(set)
    for cut in cuts:
        left, right = map(holds, flanks(*cut))
        a, b = ((round(x, 6) + 0.0, round(y, 6) + 0.0) for x, y in cut[:: 1 if right else -1])
        if left != right and a != b:
            onward[a].add(b)
    rings = [_straightened(ring) for ring in _loops(onward) if abs(area_within(ring)) > _LEAST_AREA]
    return sorted((r for r in rings if len(r) > 2), key=lambda ring: -abs(area_within(ring)))


def is_hole(ring: Ring) -> bool:
    return area_within(ring) < 0


def keyholed(rings: Sequence[Ring]) -> list[Ring]:
    """One polygon for each outer ring of some `outlines`, with a slit to each of its holes."""
    whole = [(ring, list(ring)) for ring in rings if not is_hole(ring)]
    for hole in filter(is_hole, rings):
        inside = flanks(hole[0], hole[1])[0]
        around = (
            p
            for r, p in reversed(whole)
            if area_within(r) > -area_within(hole) and contains(r, inside)
        )
        if polygon := next(around, None):
            at = polygon.index(min(polygon, key=partial(dist, hole[0])))
            polygon[at:at] = [polygon[at], *hole, hole[0]]
    return [polygon for _, polygon in whole]


def _loops(onward: dict[Point, set[Point]]) -> Iterator[Ring]:
    """Follows the sides, and cuts off a ring whenever it comes back to a corner."""
    while onward:
        path = {(at := next(iter(onward))): None}
        while at in onward:
            onward[at].remove(to := min(onward[at]))
            if not onward[at]:
                del onward[at]
            if to not in onward and to not in path:
                # Rounding has parted two ends.
                to = min([*path, *onward], key=partial(dist, to))
            if to in path:
                ring: Ring = []
                while not ring or ring[-1] != to:
                    ring.append(path.popitem()[0])
                yield ring[::-1]
            path[at := to] = None


def _straightened(ring: Ring) -> Ring:
    kept = ring[-1:]
    for at, after in edges(ring):
        if distance_to_segment(at, kept[-1], after) > _STRAIGHT:
            kept.append(at)
    return kept[1:]
