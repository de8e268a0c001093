"""The things that can block a line: upright faces, and the insides of filled outlines."""

from collections.abc import Callable, Collection, Sequence

from defilade.geometry.kernel.bodies import ONE_WAY, ORDINARY, PIERCED, UNUSUAL, Body
from defilade.geometry.kernel.segments import (
    Box,
    Point,
    Point3,
    Span,
    apart,
    between,
    bounds,
    box_holds,
    clip_polygon,
    contains,
    in_half_plane,
    is_same,
)

# Gaps narrower than this are sealed. Boxes are padded by it, so that they hold the seals too.
GAP = 0.02
# The same in height, in feet.
HEIGHT_GAP = 0.1
# A gap this narrow is rounding error, and needs no seal even for an eye right behind it.
JOINED = 1e-12
# Cuts are made a hair inside their bounds. What that leaves of a face is not a face.
_CRUMB = 1e-7


class Boxed:
    """Whatever a box tree can hold."""

    box: Box


class Shape(Boxed):
    bottom: float
    top: float
    body: Body
    traits: int


class Face(Shape):
    a: Point
    b: Point
    # Lines pass from the right of each of these segments: its own, or those of a seal's two ends.
    one_way: tuple[tuple[Point, Point], ...]
    seal: bool
    # For a whole side of a convex prism, 1 if the inside is on its right, or -1. Otherwise 0.
    inward: int

    def __init__(
        self,
        a: Point,
        b: Point,
        bottom: float,
        top: float,
        body: Body,
        one_way: tuple[tuple[Point, Point], ...] = (),
        seal: bool = False,
    ) -> None:
        self.one_way, self.seal = one_way, seal
        self.traits = (body.traits | ONE_WAY | UNUSUAL) & ~ORDINARY if one_way else body.traits
        self._place(a, b, bottom, top, body)

    def _place(self, a: Point, b: Point, bottom: float, top: float, body: Body) -> None:
        self.a, self.b, self.bottom, self.top, self.body = a, b, bottom, top, body
        self.inward = 0
        left, right = min(a[0], b[0]), max(a[0], b[0])
        self.box = left - GAP, min(a[1], b[1]) - GAP, right + GAP, max(a[1], b[1]) + GAP

    def lets_through(self, point: Point) -> bool:
        a: Point
        b: Point
        for a, b in self.one_way:
            if (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]) > 0:
                return True
        return False

    def part(self, start: float, end: float) -> "Face":
        a = self.a if start == 0 else between(self.a, self.b, start)
        b = self.b if end == 1 else between(self.a, self.b, end)
        return self._like(a, b, self.bottom, self.top)

    def at_heights(self, bottom: float, top: float) -> "Face":
        return self._like(self.a, self.b, bottom, top)

    def two_sided(self) -> "Face":
        return Face(self.a, self.b, self.bottom, self.top, self.body, (), self.seal)

    def without(self, span: Span) -> list["Face"]:
        start, end = span
        if start >= end:
            return [self]
        rest, length = [], apart(self.a, self.b)
        if start * length > _CRUMB:
            rest.append(self.part(0.0, start))
        if (1 - end) * length > _CRUMB:
            rest.append(self.part(end, 1.0))
        return rest

    def _like(self, a: Point, b: Point, bottom: float, top: float) -> "Face":
        face: Face = Face.__new__(Face)
        face.one_way, face.seal, face.traits = self.one_way, self.seal, self.traits
        face._place(a, b, bottom, top, self.body)
        return face


class Cliff(Face):
    """A step in the ground, which is as high as `top` on its right and as `foot` on its left.

    The ground needs no lid: a line that goes into it from above can only come out by a cliff.
    """

    foot: float

    def __init__(self, a: Point, b: Point, foot: float, body: Body) -> None:
        self.one_way, self.seal, self.traits, self.foot = (), False, body.traits, foot
        self._place(a, b, body.bottom, body.top, body)


class Prism(Shape):
    """The inside of a filled outline, with its top and bottom. Its sides are faces."""

    outline: Sequence[Point]

    def __init__(self, outline: Sequence[Point], bottom: float, top: float, body: Body) -> None:
        self.outline, self.bottom, self.top, self.body = outline, bottom, top, body
        self.traits, self.box = body.traits, bounds(outline, GAP)

    def holds(self, point: Point3) -> bool:
        return self.bottom < point[2] < self.top and self.spreads_over((point[0], point[1]))

    def spreads_over(self, point: Point) -> bool:
        return box_holds(self.box, point) and contains(self.outline, point)

    def section(self, nx: float, ny: float, offset: float) -> list[Face]:
        """The faces that close it where it is cut along `nx * x + ny * y = offset`."""
        ends = []
        a: Point = self.outline[-1]
        b: Point
        for b in self.outline:
            depth_a, depth_b = nx * a[0] + ny * a[1] - offset, nx * b[0] + ny * b[1] - offset
            if (depth_a > 0) != (depth_b > 0):
                end = between(a, b, depth_a / (depth_a - depth_b))
                ends.append((nx * end[1] - ny * end[0], end))
            a = b
        ends.sort()
        faces = []
        for i in range(1, len(ends), 2):
            a, b = ends[i - 1][1], ends[i][1]
            if apart(a, b) > _CRUMB:
                faces.append(Face(a, b, self.bottom, self.top, self.body))
        return faces


class Shapes:
    faces: list[Face]
    prisms: list[Prism]

    def __init__(self, faces: list[Face] | None = None, prisms: list[Prism] | None = None) -> None:
        self.faces = [] if faces is None else faces
        self.prisms = [] if prisms is None else prisms

    def __bool__(self) -> bool:
        return len(self.faces) + len(self.prisms) > 0

    def __add__(self, other: "Shapes") -> "Shapes":
        return Shapes(self.faces + other.faces, self.prisms + other.prisms)

    def have(self, traits: int) -> bool:
        """Whether any has one of the traits."""
        for face in self.faces:
            if face.traits & traits:
                return True
        for prism in self.prisms:
            if prism.traits & traits:
                return True
        return False

    def are_tall(self, height: float, point: Point) -> bool:
        """Whether all are unpierced and rise above a height, and none spreads over a point."""
        for face in self.faces:
            if face.top <= height or face.traits & PIERCED:
                return False
        for prism in self.prisms:
            if prism.spreads_over(point):
                return False
        return True

    def having(self, traits: int) -> "Shapes":
        return Shapes(
            [face for face in self.faces if face.traits & traits],
            [prism for prism in self.prisms if prism.traits & traits],
        )

    def of(self, bodies: Collection[Body]) -> "Shapes":
        return Shapes(
            [face for face in self.faces if face.body in bodies],
            [prism for prism in self.prisms if prism.body in bodies],
        )

    def but(self, bodies: Collection[Body]) -> "Shapes":
        return Shapes(
            [face for face in self.faces if face.body not in bodies],
            [prism for prism in self.prisms if prism.body not in bodies],
        )

    def where(self, test: Callable[[Body], bool]) -> "Shapes":
        return self.of({body for body in self.bodies() if test(body)})

    def bodies(self) -> list[Body]:
        found: dict[Body, None] = {}
        for face in self.faces:
            found[face.body] = None
        for prism in self.prisms:
            found[prism.body] = None
        return list(found)

    def reaching_past(self, nx: float, ny: float, offset: float) -> set[Body]:
        """The bodies that have a face where `nx * x + ny * y` is more than `offset`."""
        return {
            face.body
            for face in self.faces
            if max(nx * face.a[0] + ny * face.a[1], nx * face.b[0] + ny * face.b[1]) > offset
        }

    def below(self, top: float) -> "Shapes":
        """Cut off at a height."""
        return Shapes(
            [f.at_heights(f.bottom, min(f.top, top)) for f in self.faces if f.bottom < top],
            [
                Prism(p.outline, p.bottom, min(p.top, top), p.body)
                for p in self.prisms
                if p.bottom < top
            ],
        )

    def parted(self, nx: float, ny: float, offset: float) -> tuple["Shapes", "Shapes"]:
        """The parts where `nx * x + ny * y` is more than `offset`, and the rest."""
        past: Shapes = Shapes()
        rest: Shapes = Shapes()
        for face in self.faces:
            span = in_half_plane(face.a, face.b, nx, ny, offset)
            if span[0] == 0 and span[1] == 1:
                past.faces.append(face)
                continue
            if (span[1] - span[0]) * apart(face.a, face.b) > _CRUMB:
                past.faces.append(face.part(span[0], span[1]))
            rest.faces.extend(face.without(span))
        for prism in self.prisms:
            cuts = prism.section(nx, ny, offset)
            past._take(prism, cuts, clip_polygon(prism.outline, nx, ny, offset))
            rest._take(prism, cuts, clip_polygon(prism.outline, -nx, -ny, -offset))
        return past, rest

    def _take(self, prism: Prism, cuts: list[Face], outline: list[Point]) -> None:
        self.faces.extend(cuts)
        if outline:
            self.prisms.append(Prism(outline, prism.bottom, prism.top, prism.body))


def sides(points: Sequence[Point], body: Body) -> list[Face]:
    """The body's upright faces with any hole filled. Points that repeat add nothing."""
    faces: list[Face] = []
    count = len(points)
    for i in range(count if body.volume else count - 1):
        a: Point = points[i]
        b: Point = points[i + 1 if i + 1 < count else 0]
        if is_same(a, b):
            continue
        face: Face = Face.__new__(Face)
        face.one_way, face.seal, face.traits = (), False, body.traits
        if body.open_side:
            face.one_way = ((a, b),) if body.open_side > 0 else ((b, a),)
        face._place(a, b, body.bottom, body.top, body)
        faces.append(face)
    inward = _winding_of(faces) if body.volume else 0
    for face in faces:
        face.inward = inward
    return faces


def _winding_of(faces: list[Face]) -> int:
    """1 or -1 for the way that a ring of faces turns, or 0 unless it is convex."""
    rights, lefts, reversals = 0, 0, 0
    for i in range(len(faces)):
        last, face = faces[(i or len(faces)) - 1], faces[i]
        ux, uy = last.b[0] - last.a[0], last.b[1] - last.a[1]
        vx, vy = face.b[0] - face.a[0], face.b[1] - face.a[1]
        turn = ux * vy - uy * vx
        if turn == 0 and ux * vx + uy * vy < 0:
            return 0
        rights += turn > 0
        lefts += turn < 0
        reversals += (ux > 0) != (vx > 0)
    # A star turns one way too, but goes round more than once.
    if reversals > 2 or (rights > 0) == (lefts > 0):
        return 0
    return 1 if rights else -1


def spanning(faces: list[Face], height: float) -> list[Face]:
    return [face for face in faces if face.bottom <= height <= face.top]
