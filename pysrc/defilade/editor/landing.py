"""Where a thing or a creature lands when it is added without a tap on the map."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import atan2, cos, dist, hypot, pi, sin

from defilade.analysis.steps import is_walkable
from defilade.editor import picking
from defilade.editor.snapping import cell_center
from defilade.editor.viewer import Viewer
from defilade.geometry.frames import Frame
from defilade.geometry.kernel import boxes_meet
from defilade.geometry.plane import Point, Segment, bounds, contains, edges, meeting, middle_of
from defilade.scene.model import Area, Token

# In squares.
_FARTHEST = 10
_FOES_APART = 6
# Things may touch, so each is tried this much smaller.
_SHAVED = 0.02


def by_the_target(viewer: Viewer, length: float, width: float) -> Frame | None:
    """A place against the target's space and broadside to the shot, if there is room."""
    shot, target = shot_line(viewer), viewer.world.find(viewer.target)
    if shot is None or not isinstance(target, Token) or target.storey != viewer.storey:
        return None
    (from_x, from_y), (x, y) = shot
    bearing = atan2(from_y - y, from_x - x)
    # In eighths of a circle, so that turning it can square it with the grid.
    angle = round(bearing / (pi / 4)) * pi / 4
    dx, dy = cos(angle), sin(angle)
    depth = target.size / 2 * (abs(dx) + abs(dy)) + width / 2
    # What is short must be right on the line to matter. What is long is neater in its row.
    toward = angle if length > 2 * target.size else bearing
    away = depth / cos(toward - angle)
    center = x + away * cos(toward), y + away * sin(toward)
    frame = Frame(center, (-dy * length / 2, dx * length / 2), (-dx * width / 2, -dy * width / 2))
    near = picking.obstacles_along(viewer.world, (x, y), center)
    is_parted = any(_crosses([((x, y), frame.at(0, 0.9))], picking.segments_of(o)) for o in near)
    return frame if away < dist(*shot) and not is_parted and _is_free(viewer, frame) else None


def on_free_ground(viewer: Viewer, middle: Point, length: float, width: float) -> Frame:
    """The nearest place that is clear of everything, and of the shot. Failing that, the middle."""
    shot = shot_line(viewer)
    for spot in _spots_round(middle):
        frame = _level(viewer, spot, length, width)
        # A line needs room to either side, or a finger could not pick it up.
        room = frame if width else frame._replace(across=(0, 0.5))
        if not (shot and _crosses([shot], edges(room.outline()))) and _is_free(viewer, room):
            return frame
    return _level(viewer, middle, length, width)


def facing(viewer: Viewer, foe: Token, size: float, upright: bool) -> Point | None:
    """A place in the open about six squares from a foe: up or down the screen if `upright`."""
    context = viewer.context
    ways = [(0, 1), (0, -1), (1, 0), (-1, 0)] if upright else [(1, 0), (-1, 0), (0, 1), (0, -1)]
    for squares, (dx, dy) in product(range(_FOES_APART, 1, -1), ways):
        away = squares - 1 + (foe.size + max(1, size)) / 2
        frame = _level(viewer, (foe.x + dx * away, foe.y + dy * away), size, size)
        if _is_free(viewer, frame) and is_walkable(
            context, context.figures[foe.id], (foe.x, foe.y), frame.center
        ):
            return frame.center
    return None


def shot_line(viewer: Viewer) -> Segment | None:
    """From the attacker, or an area's origin, to the target."""
    source, target = viewer.world.find(viewer.source), viewer.world.find(viewer.target)
    if isinstance(source, Area):
        source = viewer.world.placed(source)
    if isinstance(source, Token | Area) and isinstance(target, Token):
        return (source.x, source.y), (target.x, target.y)
    return None


def _spots_round(middle: Point) -> Iterator[Point]:
    steps = product(range(-_FARTHEST, _FARTHEST + 1), repeat=2)
    return ((middle[0] + dx, middle[1] + dy) for dx, dy in sorted(steps, key=lambda s: hypot(*s)))


def _level(viewer: Viewer, near: Point, length: float, width: float) -> Frame:
    """In the middle of the cells that it takes up. A line lies on their edge."""
    grid = viewer.scene.grid
    if grid.type != "square":
        center = cell_center(grid, near, width)
    else:
        across, down = max(1, round(length)), max(1, round(width)) if width else 2
        center = cell_center(grid, near, across)[0], cell_center(grid, near, down)[1]
    return Frame(center, (length / 2, 0), (0, width / 2))


def _is_free(viewer: Viewer, frame: Frame) -> bool:
    """Whether it has a floor, and no token, obstacle or bush is there."""
    world, scene, center = viewer.world, viewer.scene, frame.center
    if world.terrain.relief.under(viewer.storey, center) != viewer.storey:
        return False
    u, v = (max(0.0, 1 - _SHAVED / (hypot(*half) or 1)) for half in (frame.along, frame.across))
    outline = [frame.at(u * i, v * j) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    box, sides = bounds(outline), list(edges(outline))

    def overlaps(points: Sequence[Point], others: Iterable[Segment], filled: bool) -> bool:
        return boxes_meet(box, bounds(points)) and (
            contains(outline, points[0])
            or (filled and contains(points, center))
            or _crosses(sides, others)
        )

    for token in scene.tokens:
        half = token.size / 2 - _SHAVED
        if token.storey == viewer.storey and boxes_meet(box, bounds([(token.x, token.y)], half)):
            space = Frame((token.x, token.y), (half, 0), (0, half)).outline()
            if overlaps(space, edges(space), True):
                return False
    near = picking.obstacles_along(world, center, center, dist(center, outline[0]))
    if any(overlaps(o.points, picking.segments_of(o), o.filled) for o in near):
        return False
    # Anything may stand in a wood or a fog, but not on top of a bush.
    regions = (region for region in scene.regions if region.storey == viewer.storey)
    return not any(contains(outline, middle_of(region.points)) for region in regions)


def _crosses(these: Sequence[Segment], those: Iterable[Segment]) -> bool:
    return any(meeting(*one, *other) for other in those for one in these if one[0] != one[1])
