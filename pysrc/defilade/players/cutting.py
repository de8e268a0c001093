"""A scene's terrain, cut down to what stands on or beside some ground."""

from collections.abc import Iterator, Sequence
from typing import Any

from defilade.geometry.cells import PER_SQUARE, Cells
from defilade.geometry.clipping import polygon_within
from defilade.geometry.kernel import EARTH, OPAQUE, boxes_meet, faces_met, ring
from defilade.geometry.plane import Point, between, bounds, contains, edges
from defilade.players.sight import Ground, on
from defilade.players.wall_pieces import is_beside, known_pieces, parallels, runs_on
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import (
    Floor,
    Obstacle,
    Outlined,
    Picture,
    Region,
    Scene,
    Storey,
    Surface,
    Terrace,
)
from defilade.scene.storeys import elevation_of

# Cells that straddle a wall lie less deep than this in what is behind it.
_SLIVER = 2 / PER_SQUARE
_HAIR = 0.01
# In squares. The rough edge of a long link's fog may lift this much of it.
_BEYOND = 2


def cut_to(context: Context, ground: Ground) -> Scene:
    """The pieces of an obstacle all have its id, so the result must be numbered afresh."""
    scene = context.scene
    terraces = [t for t in scene.ground if is_known(context, t, ground)]
    runs = {terrace.run or terrace.id for terrace in terraces}
    lists: dict[str, Sequence[Any]] = {
        "obstacles": list(_obstacles(context, ground)),
        "regions": _clipped(
            context, [r for r in scene.regions if is_known(context, r, ground)], ground
        ),
        "ground": _clipped(context, [t for t in scene.ground if (t.run or t.id) in runs], ground),
        "floors": _clipped(
            context, [f for f in scene.floors if is_known(context, f, ground)], ground
        ),
    }
    return scene.model_copy(update={name: tuple(things) for name, things in lists.items()})


def known_storeys(scene: Scene, ground: Ground, used: set[str | None]) -> tuple[Storey, ...]:
    """One that is `used` is kept even if none of it has been seen, but with no name."""
    return tuple(
        storey.model_copy(update={"picture": known_picture(storey.picture, on(ground, storey.id))})
        if on(ground, storey.id)
        else edits.make(Storey, id=storey.id, elevation=storey.elevation)
        for storey in scene.storeys
        if storey.id in used
    )


def known_picture(picture: Picture | None, cells: Cells) -> Picture | None:
    box = picture and picture.box
    return picture if box and cells.within(box) else None


def _clipped(
    context: Context, things: Sequence[Region | Surface], ground: Ground
) -> list[Region | Surface]:
    """Cut off a little beyond the ground that they are seen from, so no far outline is told.

    Stairs and ramps stay whole, for their top says which storey they lead to.
    """
    kept: list[Region | Surface] = []
    for thing in things:
        if isinstance(thing, Terrace) and thing.kind in ("stairs", "ramp"):
            kept.append(thing)
            continue
        if thing.kind == "unlit":
            # It follows the walls of whole buildings, so one box would give away their rooms.
            boxes = list(on(ground, thing.storey).coarser(_BEYOND * PER_SQUARE).blocks())
        else:
            # A cloud or a hill may also stand in the line of a shot from another storey.
            storeys = _views_of(context, thing) if isinstance(thing, Floor) else list(ground)
            boxes = [cells.box for key in storeys if (cells := on(ground, key))]
            boxes = [bounds([at for box in boxes for at in (box[:2], box[2:])], _BEYOND)]
        for box in boxes:
            if points := tuple(polygon_within(box, thing.points)):
                is_whole = points == thing.points
                kept.append(thing if is_whole else thing.model_copy(update={"points": points}))
    return kept


def _obstacles(context: Context, ground: Ground) -> Iterator[Obstacle]:
    obstacles = context.scene.obstacles
    kept: dict[str, list[Obstacle]] = {}
    for storey, cells in ground.items():
        near = [o for o in obstacles if o.storey == storey and _is_near(cells, o.points)]
        lines = [o for o in near if may_be_cut(o)]
        whole = [o for o in near if not may_be_cut(o) and is_known(context, o, ground)]
        kept |= {o.id: [o] for o in whole}
        found = known_pieces(cells, [o.points for o in lines], [o.points for o in whole])
        for line, pieces in zip(lines, found, strict=True):
            kept[line.id] = [
                line if points == line.points else line.model_copy(update={"points": points})
                for points in map(tuple, pieces)
            ]
    return (piece for obstacle in obstacles for piece in kept.get(obstacle.id, ()))


def may_be_cut(obstacle: Obstacle) -> bool:
    return not (
        obstacle.filled or obstacle.has_opening or obstacle.is_pane or obstacle.kind == "door"
    )


def _views_of(context: Context, surface: Terrace | Floor) -> list[str | None]:
    """Stairs are seen from the storeys that they reach, and an upper floor from beneath."""
    scene = context.scene
    if isinstance(surface, Terrace):
        return [surface.storey, *context.terrain.relief.flights.get(surface.id, ())]
    level = elevation_of(scene, surface.storey)
    lower = (key for key in context.terrain.relief.levels if 0 <= elevation_of(scene, key) < level)
    return [surface.storey, *lower]


def is_known(context: Context, thing: Outlined, ground: Ground) -> bool:
    """Whether any of it stands on or beside the ground."""
    storeys = _views_of(context, thing) if isinstance(thing, Terrace | Floor) else [thing.storey]
    patches = (on(ground, storey) for storey in storeys)
    near = [cells for cells in patches if _is_near(cells, thing.points)]
    if isinstance(thing, Obstacle) and not (thing.filled and len(thing.points) > 2):
        return any(is_beside(cells, thing.points) for cells in near)
    return any(_shows_a_side(context, thing, c) or _lies_under(c, thing.points) for c in near)


def _is_near(cells: Cells, points: Sequence[Point]) -> bool:
    return bool(cells) and boxes_meet(bounds(points, _SLIVER), cells.box)


def is_on(cells: Cells, point: Point) -> bool:
    """A lamp may hang right on a wall's line."""
    return any(map(cells.holds, ring(point, 2 * _HAIR, 4, 0.785)))


def _lies_under(cells: Cells, outline: Sequence[Point]) -> bool:
    shared = Cells.of(outline, cells.box) & cells
    middles = (between(block[:2], block[2:], 0.5) for block in shared.blocks())
    return any(all(map(shared.holds, ring(middle, _SLIVER, 4))) for middle in middles)


def _shows_a_side(context: Context, thing: Outlined, cells: Cells) -> bool:
    """One that stands right behind a wall has known ground by its side too, and does not count."""
    for a, b in (side for side in edges(thing.points) if side[0] != side[1]):
        for flank, inner in zip(parallels(a, b), parallels(a, b, _HAIR)[::-1], strict=True):
            for start, end in runs_on(cells, [flank]):
                eye, point = (between(*line, (start + end) / 2) for line in (flank, inner))
                if contains(thing.points, point) and not _is_walled(context, thing, eye, point):
                    return True
    return False


def _is_walled(context: Context, thing: Outlined, eye: Point, point: Point) -> bool:
    near = context.terrain.index.near(eye, point, 0).having(OPAQUE).faces
    walls = [face for face in near if face.body.id != thing.id and not face.body.traits & EARTH]
    return bool(faces_met(eye, point, walls))
