"""The cover that an attacker is standing behind, and so shoots over or through."""

from collections.abc import Collection, Iterable
from math import dist

from defilade.geometry.plane import (
    EPSILON,
    Point,
    clip_polygon,
    contains,
    distance_to_segment,
    meeting,
)
from defilade.geometry.shapes import Body, Face, Prism, Shapes, hole_spans, sides
from defilade.geometry.spans import NOTHING, in_disc, in_half_plane, overlap
from defilade.scene.kinds import OBSTACLE_KINDS, PLAIN_KINDS
from defilade.world.figures import Figure
from defilade.world.terrain import Terrain

LOW = 5.0


def arms_length(figure: Figure) -> float:
    return figure.size / 2 + 1 + EPSILON


def may_be_own(terrain: Terrain, figure: Figure, body: Body) -> bool:
    if figure.ducked or not figure.size or body.kind not in OBSTACLE_KINDS:
        return False
    if body.hole and opening_at_hand(terrain, figure, body):
        return True
    if not EPSILON < body.top - figure.feet <= LOW + EPSILON:
        return False
    return body.kind not in PLAIN_KINDS or body.top < figure.standing_eye


def opening_at_hand(terrain: Terrain, figure: Figure, body: Body) -> bool:
    """Nobody fights from a slit that is far along the wall, or on another storey."""
    hole = body.hole
    if hole is None or hole.bottom > figure.standing_eye or hole.top < figure.feet:
        return False
    faces = sides(terrain.parts[body.id].thing.points, body)
    spans = zip(faces, hole_spans(faces, hole.width), strict=True)
    gaps = [face.part(*span) for face, span in spans if span[0] < span[1]]
    return any(distance_to_segment(figure.center, g.a, g.b) <= arms_length(figure) for g in gaps)


def filled_in(terrain: Terrain, shapes: Shapes) -> Shapes:
    """The same shapes with their openings closed."""
    pierced = [body for body in shapes.bodies() if body.hole]
    faces = [face for body in pierced for face in sides(terrain.parts[body.id].thing.points, body)]
    return shapes + Shapes(faces) if faces else shapes


def crossings(start: Point, end: Point, shapes: Shapes) -> list[tuple[float, Body]]:
    """How far from `start` the line meets each body in plan. Starting inside one is meeting it."""
    length = dist(start, end)
    found = [
        (met[0] * length, face.body)
        for face in shapes.faces
        if (met := meeting(start, end, face.a, face.b))
    ]
    return found + [(0.0, p.body) for p in shapes.prisms if contains(p.outline, start)]


def own_cover(terrain: Terrain, attacker: Figure, target: Figure, shapes: Shapes) -> set[Body]:
    candidates = [body for body in shapes.bodies() if may_be_own(terrain, attacker, body)]
    if not candidates:
        return set()
    within = min(arms_length(attacker), dist(attacker.center, target.center) / 2 - EPSILON)
    closed = filled_in(terrain, shapes.where(candidates.__contains__))
    met = crossings(attacker.center, target.center, closed)
    return with_their_runs(terrain, {body for at, body in met if at <= within}, candidates)


def with_their_runs(terrain: Terrain, bodies: set[Body], among: Collection[Body]) -> set[Body]:
    if len(bodies) == len(among):
        return bodies
    return {piece for body in bodies for piece in among if piece in terrain.run_of(body)}


def without(own: set[Body], attacker: Figure, target: Figure, shapes: Shapes) -> Shapes:
    """Cut away the parts of its own cover that are close to the attacker and not to the target."""
    (ax, ay), (tx, ty) = attacker.center, target.center
    length, radius = dist(attacker.center, target.center), attacker.size / 2 + 2
    ux, uy = (tx - ax) / length, (ty - ay) / length
    base = ux * ax + uy * ay
    kept = shapes.where(lambda body: body not in own)
    for face in shapes.faces:
        if face.body in own:
            nearer = in_half_plane(face.a, face.b, -ux, -uy, EPSILON - base - length / 2)
            close = in_disc(face.a, face.b, attacker.center, radius)
            kept.faces += face.without(overlap(nearer, close))
    for prism in shapes.prisms:
        if prism.body in own and (
            rest := clip_polygon(prism.outline, ux, uy, base + min(radius, length / 2))
        ):
            kept.prisms.append(Prism(rest, prism.body))
    return kept


def cut_round(figure: Figure, bodies: Collection[Body], faces: Iterable[Face]) -> list[Face]:
    """The faces, less the parts of some bodies that are close to the figure on any side."""
    radius, kept = figure.size / 2 + 2, []
    for face in faces:
        close = in_disc(face.a, face.b, figure.center, radius) if face.body in bodies else NOTHING
        kept += face.without(close)
    return kept
