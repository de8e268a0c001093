"""Terraces and floors on the map: tints, edges with ticks on their low side, and heights."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist, floor

from defilade.geometry.kernel import LOW, Cliff
from defilade.geometry.pieces import flanks
from defilade.geometry.plane import Point, Segment, between, bounds, contains, edges
from defilade.render.markup import Markup, joined, line, num, path, tag
from defilade.render.signs import height_sign, height_text
from defilade.scene.model import Floor, Surface, Terrace
from defilade.world.terrain import Terrain

_TICK, _TICKS_APART, _MOST_TICKS = 0.17, 0.3, 200


def terraces(ground: Sequence[Terrace], terrain: Terrain) -> Markup:
    """Tints add up, so a hill darkens toward its top."""
    tints, steps = [], list[str]()
    for terrace in ground:
        tint = "built" if terrace.kind in ("platform", "stairs", "ramp") else "rise"
        tints.append(path(line(terrace.points, True), "dip" if terrace.height < 0 else tint))
        sides = [(f.a, f.b) for f in _cliffs(terrace, terrain)]
        steps += map(line, sides if terrace.storey is None else edges(terrace.points))
    return joined([tints, _contour("".join(steps)), _secret_marks(ground)])


def heights(ground: Sequence[Terrace], terrain: Terrain, above: float = 0) -> Markup:
    """The drops, and a figure for each run. `above` is added to each height."""
    drops = (
        line([face.a, face.b]) + "".join(_ticks(face.a, face.b))
        for terrace in ground
        if terrace.kind not in ("stairs", "ramp")
        for face in _cliffs(terrace, terrain)
        if face.top - face.foot > LOW / 2 + 0.01
    )
    last = {terrace.run or terrace.id: terrace for terrace in ground}
    signs = (
        tag("g", height_sign(text), transform=f"translate({num(x)} {num(y)}) scale(.022)")
        for terrace in last.values()
        if (text := height_text(terrace.height + above))
        for x, y in _label_place(terrace, terrain)
    )
    return joined([_contour("".join(drops)), signs])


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


def _label_place(terrace: Terrace, terrain: Terrain) -> list[Point]:
    """Where it is on top, and if it can be, at a corner of the squares that tokens stand in."""
    left, top, right, bottom = bounds(terrace.points)
    x, y, relief = (left + right) / 2, (top + bottom) / 2, terrain.relief
    roomy = min(right - left, bottom - top) > 1.5
    corners = [(floor(x + 0.5) + 0.0, floor(y + 0.5) + 0.0)] * roomy
    parts = product((0.5, 0.25, 0.75, 0.1, 0.9), repeat=2)
    for at in (
        *corners,
        *((left + (right - left) * u, top + (bottom - top) * v) for u, v in parts),
    ):
        over = (relief.surfaces[i] for i in relief.plots.over(at))
        own = [one for one in over if isinstance(one, Terrace) and one.storey == terrace.storey]
        if own and own[-1].id == terrace.id and contains(terrace.points, at):
            return [at]
    return []
