"""Hills, trenches and stairs as runs of terraces, from what one gesture draws."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist

from defilade.editor.snapping import tidy
from defilade.geometry.kernel import boxes_meet
from defilade.geometry.plane import Point, between, bounds, contains, middle_of
from defilade.scene.model import Scene, Terrace

# Each outline, with the part of the whole height that it is at.
Steps = list[tuple[list[Point], float]]

# In feet: low enough to walk up, and to hide little of one who stands on the slope.
_STEP, _RAMP_STEP = 2.5, 1.25
_MOST_RINGS, _MOST_STEPS = 12, 60
_HILLTOP = 0.4


def rings(outline: Sequence[Point], feet: float) -> Steps:
    count, middle = min(_MOST_RINGS, max(1, ceil(abs(feet) / _STEP))), middle_of(outline)
    if not contains(outline, middle):
        # A crescent has no middle to shrink to, so it stays a plateau.
        return [(list(outline), 1.0)]
    scales = (1 - (1 - _HILLTOP) * i / max(1, count - 1) for i in range(count))
    return [
        ([tidy(between(middle, point, scale)) for point in outline], (i + 1) / count)
        for i, scale in enumerate(scales)
    ]


def tread_count(squares: float, feet: float, ramp: bool) -> int:
    """There are two to a square at the least, so that the last square's center is at the top."""
    least = max(2 * squares, abs(feet) / (_RAMP_STEP if ramp else _STEP))
    return min(_MOST_STEPS, max(1, ceil(least - 1e-3)))


def treads(foot: Point, head: Point, width: float, count: int) -> Steps:
    stops = [between(foot, head, i / count) for i in range(count + 1)]
    return [(strip(a, b, width), (i + 1) / count) for i, (a, b) in enumerate(pairwise(stops))]


def ditch(way: Sequence[Point]) -> Steps:
    """A square wide, and half a square past each end of each stretch."""
    return [
        (strip(between(a, b, -more), between(a, b, 1 + more), 1), 1.0)
        for a, b in pairwise(way)
        if a != b
        for more in [0.5 / dist(a, b)]
    ]


def strip(a: Point, b: Point, width: float) -> list[Point]:
    scale = width / 2 / dist(a, b)
    dx, dy = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
    return [
        tidy((x + dx * side, y + dy * side)) for (x, y), side in ((a, -1), (b, -1), (b, 1), (a, 1))
    ]


def with_hill(scene: Scene, hill: Sequence[Terrace]) -> Scene:
    """The scene has them last. Each goes under any higher hill that it meets, to spare it."""
    ground = list(scene.ground[: -len(hill)])
    for ring in hill:
        higher = (
            i
            for i, old in enumerate(ground)
            if old.kind == "hill" and old.height > ring.height
            if boxes_meet(bounds(old.points), bounds(ring.points))
        )
        ground.insert(next(higher, len(ground)), ring)
    return scene.model_copy(update={"ground": tuple(ground)})
