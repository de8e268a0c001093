"""Terraces and floors on the map: tints, and edges with ticks on their low side."""

from collections.abc import Iterator, Sequence
from math import dist

from defilade.geometry.kernel import Cliff
from defilade.geometry.pieces import flanks
from defilade.geometry.plane import Point, Segment, between, bounds, edges
from defilade.render.markup import Markup, joined, line, path
from defilade.scene.model import FLIGHTS, Floor, Surface, Terrace
from defilade.world.relief import CLIMB
from defilade.world.terrain import Terrain

_TICK, _TICKS_APART, _MOST_TICKS = 0.17, 0.3, 200


def terraces(ground: Sequence[Terrace], terrain: Terrain) -> Markup:
    """Tints add up, so a hill darkens toward its top."""
    tints, steps = [], list[str]()
    for terrace in ground:
        tint = "built" if terrace.kind in ("platform", "stairs", "ramp") else "rise"
        tints.append(path(line(terrace.points, True), "dip" if terrace.height < 0 else tint))
        # Only what is raised from solid ground has cliffs, and those leave out a buried side.
        has_cliffs = terrace.storey is None and not terrain.relief.has_cellar
        sides = [(f.a, f.b) for f in _cliffs(terrace, terrain)]
        steps += map(line, sides if has_cliffs else edges(terrace.points))
    return joined([tints, _contour("".join(steps)), _secret_marks(ground)])


def drops(ground: Sequence[Terrace], terrain: Terrain) -> Markup:
    """The edges that are more than a step high."""
    sides = (
        line([face.a, face.b]) + "".join(_ticks(face.a, face.b))
        for terrace in ground
        if terrace.kind not in FLIGHTS
        for face in _cliffs(terrace, terrain)
        if face.top - face.foot > CLIMB / 2 + 0.01
    )
    return _contour("".join(sides))


def slabs(floors: Sequence[Floor], terrain: Terrain) -> Markup:
    """As they are built, so with their stairwells cut."""
    prisms = (prism for one in floors for prism in terrain.parts[one.id].shapes.prisms)
    flat = "".join(line(prism.outline, True) for prism in prisms if prism.bottom == prism.top)
    return path(flat, "boards")


def floor_edges(floors: Sequence[Floor], cls: str | None = None) -> Markup:
    data = "".join(line(one.points, True) for one in floors)
    wells = (bounds(one.points) for one in floors if one.kind == "stairwell" and not cls)
    crosses = "".join(line([(a, b), (c, d)]) + line([(a, d), (c, b)]) for a, b, c, d in wells)
    return path(data, cls) if cls else joined([_contour(data + crosses), _secret_marks(floors)])


def _secret_marks(surfaces: Sequence[Surface]) -> Markup:
    """The same dashes as a secret wall has."""
    data = "".join(line(one.points, True) for one in surfaces if one.secret)
    return joined([path(data, "casing-secret"), path(data, "core-secret")])


def _cliffs(terrace: Terrace, terrain: Terrain) -> list[Cliff]:
    return [face for face in terrain.parts[terrace.id].shapes.faces if isinstance(face, Cliff)]


def _contour(data: str) -> Markup:
    return joined([path(data, "contour-edge"), path(data, "contour")])


def _ticks(a: Point, b: Point) -> Iterator[str]:
    count = min(_MOST_TICKS, max(1, round(dist(a, b) / _TICKS_APART)))
    for i in range(count):
        bit: Segment = between(a, b, i / count), between(a, b, (i + 1) / count)
        yield line([between(*bit, 0.5), flanks(*bit, _TICK)[0]])
