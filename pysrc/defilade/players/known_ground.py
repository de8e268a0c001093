"""Whether a thing stands on or beside some ground."""

from collections.abc import Sequence

from defilade.geometry.cells import PER_SQUARE, Cells
from defilade.geometry.kernel import EARTH, OPAQUE, faces_met, ring
from defilade.geometry.plane import Box, Point, Segment, between, bounds, contains, edges
from defilade.players.sight import Ground, on
from defilade.players.wall_pieces import is_beside, parallels, runs_on
from defilade.rules.context import Context
from defilade.scene.model import Floor, Obstacle, Outlined, Terrace

# Cells that straddle a wall lie less deep than this in what is behind it.
_SLIVER = 2 / PER_SQUARE
_HAIR = 0.01


def views_of(context: Context, thing: Outlined) -> list[str | None]:
    """The storeys that it is seen from: stairs from all that they reach, a floor from beneath."""
    relief = context.terrain.relief
    if isinstance(thing, Terrace):
        return [thing.storey, *relief.flights.get(thing.id, ())]
    if not isinstance(thing, Floor):
        return [thing.storey]
    own = relief.levels[thing.storey]
    lower = (key for key, level in relief.levels.items() if 0 <= level < own)
    return [thing.storey, *lower]


def surroundings(points: Sequence[Point]) -> Box:
    """The box outside which no cell has a say in whether an outline is known."""
    return bounds(points, _SLIVER)


def is_known(context: Context, thing: Outlined, ground: Ground) -> bool:
    """Whether any of it stands on or beside the ground."""
    return where_known(context, thing, ground) is not None


def where_known(context: Context, thing: Outlined, ground: Ground) -> Box | None:
    """A box whose cells alone make it known, or None if it is not known."""
    box = surroundings(thing.points)
    for cells in (on(ground, storey) for storey in views_of(context, thing)):
        if not cells.reaches(box):
            continue
        if isinstance(thing, Obstacle) and not (thing.filled and len(thing.points) > 2):
            if is_beside(cells, thing.points):
                return box
        elif side := _side_shown(context, thing, cells):
            return surroundings(side)
        elif _lies_under(cells, thing.points):
            return box
    return None


def is_on(cells: Cells, point: Point) -> bool:
    """A lamp may hang right on a wall's line."""
    return any(map(cells.holds, ring(point, 2 * _HAIR, 4, 0.785)))


def _lies_under(cells: Cells, outline: Sequence[Point]) -> bool:
    shared = Cells.of(outline, cells.box) & cells
    middles = (between(block[:2], block[2:], 0.5) for block in shared.blocks())
    return any(all(map(shared.holds, ring(middle, _SLIVER, 4))) for middle in middles)


def _side_shown(context: Context, thing: Outlined, cells: Cells) -> Segment | None:
    """A side that has known ground beside it, with no wall between the two."""
    for a, b in (side for side in edges(thing.points) if side[0] != side[1]):
        for flank, inner in zip(parallels(a, b), parallels(a, b, _HAIR)[::-1], strict=True):
            for start, end in runs_on(cells, [flank]):
                eye, point = (between(*line, (start + end) / 2) for line in (flank, inner))
                if contains(thing.points, point) and not _is_walled(context, thing, eye, point):
                    return a, b
    return None


def _is_walled(context: Context, thing: Outlined, eye: Point, point: Point) -> bool:
    near = context.terrain.index.near(eye, point, 0).having(OPAQUE).faces
    walls = [face for face in near if face.body.id != thing.id and not face.body.traits & EARTH]
    return bool(faces_met(eye, point, walls))
