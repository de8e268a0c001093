"""The cover that an attacker is standing behind, and so shoots over or through.

It is not held against the shot. That a line really gets past it is for `PeekLines` to prove.
"""

from collections.abc import Collection, Iterable, Iterator

from defilade.geometry.kernel import EARTH, GAP, HEIGHT_GAP, Body, Face, Shapes
from defilade.geometry.plane import EPSILON, distance_to_segment
from defilade.rules.cover.lane import LOW, Lane, openings_at_hand
from defilade.scene.kinds import OBSTACLE_KINDS
from defilade.world.draping import NAMED
from defilade.world.figures import Figure
from defilade.world.terrain import Terrain


def may_be_own(terrain: Terrain, figure: Figure, body: Body) -> bool:
    kind = OBSTACLE_KINDS.get("wall" if body.traits & EARTH else body.kind)
    if figure.ducked or not figure.size or kind is None:
        return False
    if body.traits & EARTH and figure.stance == "standing":
        # It already looks over the ground from as high as it can.
        return False
    if kind.fences and not _is_on_another_storey(terrain, figure, body):
        return True
    if body.hole and openings_at_hand(terrain, figure, body):
        return True
    if not EPSILON < body.top - figure.feet <= LOW + EPSILON:
        return False
    return bool(body.traits & NAMED) or body.top < figure.standing_eye


def _is_on_another_storey(terrain: Terrain, figure: Figure, body: Body) -> bool:
    apart = body.top <= figure.feet or body.bottom >= figure.top
    return apart and terrain.parts[body.id].thing.storey != figure.storey


def less_own_cover(terrain: Terrain, lane: Lane, shapes: Shapes) -> tuple[Shapes, Shapes]:
    """What counts against the attacker, and what does not. With none of that, the same shapes."""
    attacker = lane.attacker
    close_by = Lane(lane.target, attacker).coming_within(shapes, 0)
    own = {body for body in close_by if may_be_own(terrain, attacker, body)}
    if not own or not lane.length:
        return shapes, Shapes()
    close, rest = lane.by_attacker(shapes.of(own))
    if not close:
        return shapes, close
    others, feet = shapes.but(own), attacker.feet
    # The tower under a parapet is no cover to shoot over.
    below = close.below(feet)
    # A wall upstairs leaves the bars or the slit under it as they are.
    uppers = (face for face in others.faces if face.bottom < feet + LOW + HEIGHT_GAP)
    return others + rest + below + Shapes(list(_built_upon(close.faces, uppers))), close


def _built_upon(low: Collection[Face], others: Iterable[Face]) -> Iterator[Face]:
    """Where a wall or a pane stands on low cover, the two are one wall down to the ground."""
    for upper in others:
        for face in low if upper.body.solid and upper.bottom else ():
            if face.bottom < upper.bottom < face.top + HEIGHT_GAP and upper.top > face.top:
                for part in _along(upper, face):
                    yield part.at_heights(face.bottom, upper.bottom)


def _along(upper: Face, face: Face) -> list[Face]:
    """The stretch of one face that runs along another."""
    (ax, ay), (bx, by) = upper.a, upper.b
    dx, dy = bx - ax, by - ay
    parts = [((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) for x, y in (face.a, face.b)]
    start, end = max(0.0, min(parts)), min(1.0, max(parts))
    if end - start < EPSILON:
        return []
    part = upper.part(start, end)
    on_it = all(distance_to_segment(p, face.a, face.b) < GAP for p in (part.a, part.b))
    return [part] if on_it else []
