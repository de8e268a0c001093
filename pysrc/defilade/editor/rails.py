"""What stands round a balcony's edge."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, dist

from defilade.editor import picking
from defilade.editor.belonging import is_fitting
from defilade.editor.snapping import tidy
from defilade.geometry.kernel import GAP, HEIGHT_GAP, simplified
from defilade.geometry.pieces import flanks
from defilade.geometry.plane import Point, between, edges
from defilade.scene import edits
from defilade.scene.model import Floor, Obstacle, Scene
from defilade.scene.storeys import next_to
from defilade.world.world import World

Side = tuple[str, list[Point]]


def with_rails_refitted(before: World, scene: Scene) -> Scene:
    """An edit of that world's scene, in which a balcony that has moved suits its new place.

    One whose rail was changed by hand keeps that as it is.
    """
    for floor in () if scene.floors is before.scene.floors else scene.floors:
        old = before.find(floor.id)
        if floor.kind != "balcony" or not isinstance(old, Floor) or old.points == floor.points:
            continue
        was, rail = _rail(before.scene, old), _rail(scene, floor)
        if not (was and rail) or _rounded(_as_sides(was)) != _rounded(_wanted(before, old, was)):
            continue
        world = before.at(scene)
        wanted = _wanted(world, floor, rail)
        if _rounded(wanted) != _rounded(_as_sides(rail)):
            models, ids = {piece.kind: piece for piece in rail}, world.fresh_ids("f")
            plain = edits.revise(rail[0], bottom=None, top=None)
            new = (
                edits.revise(models.get(kind, plain), id=next(ids), kind=kind, points=points)
                for kind, points in wanted
            )
            scene = edits.add(edits.remove(scene, *rail), *new)
    return scene


def sides_of(world: World, outline: Sequence[Point]) -> Iterator[Side]:
    """A balcony has a rail over each drop. A wall that it is built against goes on up behind it."""
    relief = world.terrain.relief
    below = [world.on(key) for key in next_to(world.scene, world.storey, -1)[:1]]

    def kind_along(bit: tuple[Point, Point]) -> str | None:
        def walls(on: World) -> list[Obstacle]:
            near = picking.obstacles_near(on, between(*bit, 0.5), GAP)
            return [wall for wall in near if wall.kind != "shade"]

        beside = (relief.in_view(world.storey, point) for point in flanks(*bit, 0.1))
        level = relief.levels[world.storey]
        if walls(world):
            return None
        built = (o for on in below for o in walls(on) if o.kind == "wall" or is_fitting(o))
        if any(wall.top is None for wall in built):
            return "wall"
        return None if all(on and on.height > level - HEIGHT_GAP for on in beside) else "low-wall"

    stops = [
        tidy(between(a, b, i / count))
        for a, b in edges(outline)
        for count in [ceil(2 * dist(a, b))]
        for i in range(count)
    ]
    for kind, group in groupby(edges(stops), kind_along):
        if kind and (bits := list(group)):
            yield kind, simplified([bits[0][0], *(b for _, b in bits)], 0.001)


def _rail(scene: Scene, floor: Floor) -> list[Obstacle]:
    return [piece for piece in scene.obstacles if piece.part_of == floor.id]


def _wanted(world: World, floor: Floor, rail: Sequence[Obstacle]) -> list[Side]:
    return list(sides_of(world.at(edits.remove(world.scene, *rail)).on(floor.storey), floor.points))


def _as_sides(rail: Sequence[Obstacle]) -> list[Side]:
    return [(piece.kind, list(piece.points)) for piece in rail]


def _rounded(sides: Iterable[Side]) -> list[Side]:
    return sorted((kind, [(round(x, 2), round(y, 2)) for x, y in run]) for kind, run in sides)
