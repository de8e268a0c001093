"""The earth round those who are below the surface. It differs from pair to pair."""

from defilade.geometry import grids
from defilade.geometry.kernel import EARTH, ROOTED, Cliff, Face, Shapes
from defilade.geometry.plane import edges
from defilade.world.columns import DEEP
from defilade.world.earthworks import earth
from defilade.world.figures import Figure


def with_holes(near: Shapes, one: Figure, other: Figure) -> Shapes:
    """Each stands in a hole. If both do, the earth starts at the higher one's feet."""
    sunk = [(figure, figure.earth) for figure in (one, other) if figure.earth is not None]
    if not sunk:
        return near
    level = sunk[0][1]
    if len(sunk) == 2:
        # A point has no feet.
        level = max(sunk, key=lambda pair: (pair[0].size > 0, pair[0].feet))[0].feet
    if len(sunk) == 2 and all(figure.middle[2] < top for figure, top in sunk):
        # They are in a cellar, under the walls and the hills.
        ground = near.having(EARTH)
        near = near.but(set(ground.bodies())) + ground.below(level)
    else:
        near = Shapes(list(map(_dug_in, near.faces)), near.prisms)
    return near + Shapes([face for figure, top in sunk for face in hole(figure, min(level, top))])


def hole(figure: Figure, top: float) -> list[Face]:
    """It is as wide as the figure's space."""
    body, corners = earth("", top), grids.corners("square", figure.center, figure.size or 1, 0)
    return [Cliff(b, a, figure.feet, body) for a, b in edges(corners) if figure.feet < top]


def _dug_in(face: Face) -> Face:
    """A hole is no way under a wall."""
    stands = face.traits & ROOTED and face.bottom == face.body.bottom
    return face.at_heights(DEEP, face.top) if stands else face
