"""Obstacles that are one thing or another, depending on where they are met from.

A limited barrier outlines a rock: a line gets onto it, and stops where it would leave. A pane with
`see_within` or `see_beyond` is opaque from all other distances. Both are settled once, from the
looker's center, into ordinary shapes, so that no later step need know of them.
"""

from functools import lru_cache
from itertools import pairwise
from math import dist

from defilade.geometry.kernel import (
    FENCING,
    GAP,
    GRADED,
    LIMITED,
    OPAQUE,
    ROOTED,
    SHADING,
    SOLID,
    TOPPED,
    Body,
    Face,
    Point3,
    Prism,
    Shapes,
)
from defilade.geometry.limited import seen_from
from defilade.geometry.plane import distance_to_segment
from defilade.scene.model import Grid, Obstacle
from defilade.world.draping import FILTER, NAMED, OUTLINE, PANE
from defilade.world.figures import Figure
from defilade.world.terrain import Terrain

_DARK = OPAQUE | SHADING
_KEPT = SOLID | FENCING | NAMED | ROOTED | TOPPED | FILTER


def as_met_by(figure: Figure, near: Shapes, terrain: Terrain, grid: Grid) -> Shapes:
    if near.have(PANE):
        clouded = _clouded(figure, near, terrain, grid)
        near = near.but(set(clouded.bodies())) + _recast(clouded, _DARK)
    if near.have(OUTLINE):
        outlines = near.having(OUTLINE)
        # The GM's grade for one holds at the first crossing too.
        graded = _recast(outlines.having(GRADED), 0)
        near = near.but(set(outlines.bodies())) + graded + _far_sides(figure.head, near)
    return near


def as_met_by_light(near: Shapes) -> Shapes:
    """The shapes, opaque where they stop light and clear where they do not."""
    filters = near.having(FILTER)
    near = near.but(set(filters.bodies()))
    for body in filters.bodies():
        more = body.traits & LIMITED | _DARK if body.traits & SHADING else 0
        near += _recast(filters.of([body]), more)
    return near


def clouded_panes(figure: Figure, radius: float, terrain: Terrain, grid: Grid) -> list[Face]:
    """As opaque faces for a viewshed. They are a hair longer, for want of the index's seals."""
    near = terrain.panes.near(figure.center, figure.center, radius)
    faces = _recast(_clouded(figure, near, terrain, grid), _DARK).faces
    return [f.part(-more, 1 + more) for f in faces for more in [GAP / max(dist(f.a, f.b), GAP)]]


def solid_sides(figure: Figure, radius: float, terrain: Terrain) -> list[Face]:
    """The parts of outlines that stop an area from there."""
    near = terrain.index.near(figure.center, figure.center, radius)
    return _far_sides(figure.head, near).faces if near.have(OUTLINE) else []


def _clouded(figure: Figure, near: Shapes, terrain: Terrain, grid: Grid) -> Shapes:
    def is_clouded(body: Body) -> bool:
        pane = terrain.parts[body.id].thing
        assert isinstance(pane, Obstacle)
        away = min(distance_to_segment(figure.center, *side) for side in pairwise(pane.points))
        nearest, farthest = (grid.from_squares(away + way * figure.size / 2) for way in (-1, 1))
        close = pane.see_within is not None and nearest < pane.see_within
        return not (close or (pane.see_beyond is not None and farthest > pane.see_beyond))

    return near.having(PANE).where(is_clouded)


def _far_sides(eye: Point3, near: Shapes) -> Shapes:
    limited = near.having(LIMITED).where(lambda body: body.kind != "shade")
    return Shapes(
        [
            _face_of(_twin(f.body, _DARK | SOLID * bool(f.traits & OUTLINE)), f)
            for f in seen_from(eye, limited).faces
        ]
    )


def _recast(shapes: Shapes, more: int) -> Shapes:
    return Shapes(
        [_face_of(_twin(face.body, more), face) for face in shapes.faces],
        [Prism(p.outline, p.bottom, p.top, _twin(p.body, more)) for p in shapes.prisms],
    )


def _face_of(body: Body, face: Face) -> Face:
    return Face(face.a, face.b, face.bottom, face.top, body, face.one_way, face.seal)


@lru_cache(maxsize=4096)
def _twin(body: Body, more: int) -> Body:
    """The same one each time, since rules tell bodies apart by identity."""
    kind, traits = body.kind, body.traits & _KEPT | more
    if traits & FILTER:
        traits = traits & ~SHADING | body.traits & SHADING
    if more & SOLID:
        kind, traits = "wall", traits & ~(NAMED | FENCING)
    shape = body.volume, body.hole, body.open_side
    return Body(body.id, kind, body.bottom, body.top, traits, *shape, body.overrides)
