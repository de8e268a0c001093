"""The shapes of Foundry's regions and drawings, as polygons in squares."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import cos, pi, radians, sin, tan

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Drawing, PlainShape, Shape
from defilade.formats.imported import Report
from defilade.geometry.kernel import ring
from defilade.geometry.patches import Patch, Ring, TooIntricateError, outlines
from defilade.geometry.plane import Box, Point, area_within
from defilade.scene import limits
from defilade.scene.errors import SceneError

_SIDES = 32
_CIRCLE = ring((0, 0), 1, _SIDES)


def patch_of(shapes: Sequence[Shape], canvas: Canvas, is_v14: bool, report: Report) -> Patch:
    patch: Patch = []
    for shape in shapes:
        if shape.type == "emanation" and shape.base:
            polygons = [_grown(base, shape.radius) for base in _polygons(shape.base, canvas, True)]
        else:
            polygons = _polygons(shape, canvas, is_v14)
        report.left_out("region shape~ that cannot be read", not any(map(area_within, polygons)))
        report.guessed("shape~ measured in cells read as smooth", shape.by_grid)
        patch += [(placed(polygon, canvas), shape.hole) for polygon in polygons]
    return patch


def drawn(drawing: Drawing, canvas: Canvas) -> Patch:
    """As the Levels module reads it: its points, or else its box, and never turned."""
    points = drawing.points or _paired(drawing.numbers)
    points = points if len(points) > 2 else corners((0, 0, drawing.width, drawing.height))
    return [(placed([(drawing.x + x, drawing.y + y) for x, y in points], canvas), False)]


def traced(patches: Sequence[Patch], rule: Callable[[set[int]], object] = bool) -> list[Ring]:
    """Their `outlines`, within the limits."""
    with suppress(TooIntricateError):
        if sum(map(len, patches)) <= limits.SURFACES:
            return outlines(patches, limits.SURFACE_CORNERS, rule)
    raise SceneError(
        f"regions: one floor has more than the limit of {limits.SURFACES:,} shapes, "
        f"or of {limits.SURFACE_CORNERS:,} corners and crossings"
    )


def placed(polygon: Sequence[Point], canvas: Canvas) -> Ring:
    return [(x, y) for point in polygon for x, y in [canvas.place(*point)]]


def corners(box: Box) -> Ring:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def turned(points: Sequence[Point], x: float, y: float, degrees: float) -> Ring:
    """Turned about their origin, which is then put at `x`, `y`."""
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return [
        (round(x + u * across - v * down, 6), round(y + u * down + v * across, 6))
        for u, v in points
    ]


def _polygons(shape: PlainShape, canvas: Canvas, is_v14: bool) -> list[Ring]:
    """In pixels. There are none for an unknown shape."""
    x, y, wide, tall, radius = shape.x, shape.y, shape.width, shape.height, shape.radius
    match shape.type:
        case "polygon":
            return [_paired(shape.points)] if len(shape.points) > 5 else []
        case "grid":
            return [canvas.cell_outline(cell.i, cell.j) for cell in shape.offsets]
        case "rectangle" if shape.anchor_x is None and not is_v14:
            # Before version 14, it is placed by its corner and turns about its center.
            x, y = x + wide / 2, y + tall / 2
            points = corners((-wide / 2, -tall / 2, wide / 2, tall / 2))
        case "rectangle":
            left, top = -wide * (shape.anchor_x or 0), -tall * (shape.anchor_y or 0)
            points = corners((left, top, left + wide, top + tall))
        case "token":
            points = corners((0, 0, wide * canvas.cell, tall * canvas.cell))
        case "line":
            points = corners((0, -wide / 2, shape.length, wide / 2))
        case "circle" | "ellipse":
            wide, tall = radius or shape.radius_x, radius or shape.radius_y
            points = [(u * wide, v * tall) for u, v in _CIRCLE]
        case "ring":
            radii = radius + shape.outer, max(0, radius - shape.inner)
            points = [(u * r, v * r) for r in radii for u, v in [*_CIRCLE, _CIRCLE[0]]]
        case "cone":
            points = [(0, 0), *_end_of_cone(radius, radians(shape.angle) / 2, shape.curvature)]
        case _:
            return []
    return [turned(points, x, y, shape.rotation)]


def _end_of_cone(length: float, half: float, curvature: str) -> Ring:
    center, radius = 0.0, length
    if curvature == "flat" and 0 < half < pi / 2:
        return [(length, way * length * tan(half)) for way in (-1, 1)]
    if curvature == "semicircle" and 0 < half < pi / 2:
        center = length / (1 + tan(half))
        radius, half = length - center, pi / 2
    angles = (half * (2 * i / _SIDES - 1) for i in range(_SIDES + 1))
    return [(center + radius * cos(angle), radius * sin(angle)) for angle in angles]


def _grown(base: Ring, radius: float) -> Ring:
    """A convex base, with all that is within `radius` of it."""
    return [
        (x + radius * u, y + radius * v)
        for u, v in ring((0, 0), 1, _SIDES, pi / _SIDES)
        for _, x, y in [max((x * u + y * v, x, y) for x, y in base)]
    ]


def _paired(numbers: Sequence[float]) -> Ring:
    return list(zip(numbers[::2], numbers[1::2], strict=False))
