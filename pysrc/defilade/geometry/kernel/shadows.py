"""The shadows that shapes cast from an eye onto an upright target rectangle.

A view has its own plan axes: `depth` runs from the eye to the target and `side` across it. A point
at `depth` lands on the target magnified by `distance / depth`. Along one face that magnification
is linear in the landing position, which is why a face's shadow is a trapezoid.
"""

from collections.abc import Sequence
from math import inf
from operator import attrgetter

from defilade.geometry.kernel.batches import MANY_PIECES, batched, batches_less, subtract
from defilade.geometry.kernel.bodies import Body
from defilade.geometry.kernel.segments import EPSILON, Line, Point, Point3, clip_polygon, norm
from defilade.geometry.kernel.shapes import Face, Prism, Shape, Shapes
from defilade.geometry.kernel.slabs import Edge, Trapezoid, area_of, decompose, largest, less

# A clear share below this has no real area.
_SPECK = 1e-7
# A lid's shadow runs a little past the rectangle. From right under it, rounding would leave a rim.
_OVERSHOOT = 1.001


class Shadow(Trapezoid):
    caster: Shape
    body: Body
    # The magnification at its middle: the larger, the nearer the eye.
    nearness: float


class View:
    """An eye and a rectangle square-on to it. `forward` is a unit vector."""

    eye: Point3
    forward: Point
    distance: float
    rectangle: Trapezoid
    # Parts of the rectangle that poke through a low or raised wall. A line to them reaches nobody.
    poking: list[Trapezoid]
    # Where the eye is on its owner's space.
    place: str

    def shadows(self, shapes: Shapes) -> list[Shadow]:
        found: list[Shadow] = []
        for face in shapes.faces:
            shadow = _cast_by_face(self, face)
            if shadow is not None:
                found.append(shadow)
        for prism in shapes.prisms:
            _cast_by_prism(self, prism, found)
        return found

    def left_by(self, shapes: Shapes, cast: list[Shadow]) -> list[Trapezoid]:
        """As `clear` of their shadows, which go into `cast`. It stops once nothing is left."""
        pieces = subtract([self.rectangle], self.poking)
        taken = len(cast)
        for face in shapes.faces:
            shadow = _cast_by_face(self, face)
            if shadow is not None:
                cast.append(shadow)
                # Once there are many pieces, the shadows wait, and are taken away together.
                if len(pieces) <= MANY_PIECES:
                    pieces, taken = less(pieces, shadow), taken + 1
                    if not pieces:
                        return pieces
        for prism in shapes.prisms:
            _cast_by_prism(self, prism, cast)
            if taken < len(cast) and len(pieces) <= MANY_PIECES:
                pieces, taken = subtract(pieces, cast[taken:]), len(cast)
                if not pieces:
                    return pieces
        if taken < len(cast):
            pieces = subtract(pieces, cast[taken:])
        return pieces if self.hidden(pieces) < 1 - _SPECK else []

    def clear(self, shadows: Sequence[Shadow]) -> list[Trapezoid]:
        """The pieces in no shadow, or nothing unless they have real area."""
        pieces = subtract(subtract([self.rectangle], self.poking), shadows)
        return pieces if pieces and self.hidden(pieces) < 1 - _SPECK else []

    def hidden(self, clear: list[Trapezoid]) -> float:
        return max(0.0, 1 - area_of(clear) / self.rectangle.area())

    def share(self, shadows: Sequence[Shadow]) -> float:
        hidden = self.hidden(subtract([self.rectangle], shadows))
        return hidden if hidden < 1 - _SPECK else 1.0

    def witness(self, clear: list[Trapezoid]) -> Line:
        """A line from the eye into the largest clear piece."""
        side, z = largest(clear).middle()
        ux, uy = self.forward
        x = self.eye[0] + ux * self.distance - uy * side
        return self.eye, (x, self.eye[1] + uy * self.distance + ux * side, z)

    def foremost(self, shadows: Sequence[Shadow]) -> list[Shadow]:
        """Nearest first, the shadows that hide something that nearer ones leave clear."""
        kept: list[Shadow] = []
        clear, share = batched([self.rectangle]), 0.0
        for shadow in sorted(shadows, key=attrgetter("nearness"), reverse=True):
            rest, area = batches_less(clear, shadow), 0.0
            for batch in rest:
                area += batch.area
            grown = 1 - area / self.rectangle.area()
            if grown >= 1 - _SPECK:
                return [*kept, shadow]
            if grown > share + EPSILON:
                kept.append(shadow)
                clear, share = rest, grown
        return kept


def view_of(eye: Point3, center: Point, rectangle: Trapezoid) -> View:
    """The rectangle stands on `center`, which must not be right under the eye."""
    view: View = View.__new__(View)
    dx, dy = center[0] - eye[0], center[1] - eye[1]
    view.distance = norm(dx, dy)
    view.forward = dx / view.distance, dy / view.distance
    view.eye, view.rectangle, view.poking, view.place = eye, rectangle, [], "only"
    return view


def _shadow(left: float, right: float, low: Edge, high: Edge, by: Shape, nearness: float) -> Shadow:
    made: Shadow = Shadow.__new__(Shadow)
    made.left, made.right, made.low, made.high = left, right, low, high
    made.caster, made.body, made.nearness = by, by.body, nearness
    return made


def _cast_by_face(view: View, face: Face) -> Shadow | None:
    x, y, z = view.eye
    ux, uy = view.forward
    distance = view.distance
    ax, ay, bx, by = face.a[0] - x, face.a[1] - y, face.b[0] - x, face.b[1] - y
    turn = ax * by - ay * bx
    if turn < 0:
        ax, ay, bx, by, turn = bx, by, ax, ay, -turn
    depth_a, depth_b = ax * ux + ay * uy, bx * ux + by * uy
    if (depth_a <= 0 and depth_b <= 0) or (depth_a >= distance and depth_b >= distance):
        return None
    left, right = view.rectangle.left, view.rectangle.right
    side_a, side_b = ay * ux - ax * uy, by * ux - bx * uy
    start = side_a * distance / depth_a if depth_a > 0 else -inf
    end = side_b * distance / depth_b if depth_b > 0 else inf
    if start < left:
        start = left
    if end > right:
        end = right
    if start >= end or turn <= EPSILON * norm(bx - ax, by - ay):
        return None
    if face.one_way and face.lets_through((x, y)):
        return None

    # The magnification at each end. Where it is under 1, the face is behind the target.
    base, slope = distance * (side_b - side_a) / turn, (depth_a - depth_b) / turn
    first, last = base + slope * start, base + slope * end
    if first <= 1 + EPSILON and last <= 1 + EPSILON:
        return None
    if first < 1:
        start, first = (1 - base) / slope, 1.0
    elif last < 1:
        end, last = (1 - base) / slope, 1.0

    bottom, top = view.rectangle.low[0], view.rectangle.high[0]
    low: Edge = z + (face.bottom - z) * first, z + (face.bottom - z) * last
    if start >= end or (low[0] >= top and low[1] >= top):
        return None
    high: Edge
    if face.top == inf:
        high = max(top, low[0], low[1]), max(top, low[0], low[1])
    else:
        high = z + (face.top - z) * first, z + (face.top - z) * last
    if high[0] <= bottom and high[1] <= bottom:
        return None
    return _shadow(start, end, low, high, face, (first + last) / 2)


def _cast_by_prism(view: View, prism: Prism, found: list[Shadow]) -> None:
    """What a prism hides besides what its sides do. A line enters by one lid at most."""
    whole = view.rectangle
    if prism.holds(view.eye):
        found.append(_shadow(whole.left, whole.right, whole.low, whole.high, prism, inf))
    elif view.eye[2] >= prism.top > whole.low[0]:
        _cast_by_lid(view, prism, prism.top, whole.low[0], found)
    elif view.eye[2] <= prism.bottom < whole.high[0]:
        _cast_by_lid(view, prism, prism.bottom, whole.high[0], found)


def _cast_by_lid(
    view: View, prism: Prism, lid: float, farthest: float, found: list[Shadow]
) -> None:
    x, y, z = view.eye
    ux, uy = view.forward
    distance = view.distance
    # An eye level with the lid is taken to be just outside it.
    rise = lid - z if abs(lid - z) > EPSILON else EPSILON if farthest > z else -EPSILON
    nearest = distance * rise / (farthest - z) / _OVERSHOOT if farthest != z else distance

    outline: list[Point] = []
    point: Point
    for point in prism.outline:
        dx, dy = point[0] - x, point[1] - y
        outline.append((dx * ux + dy * uy, dy * ux - dx * uy))
    outline = clip_polygon(outline, 1, 0, nearest)
    outline = clip_polygon(outline, -1, 0, -distance)
    outline = clip_polygon(outline, -view.rectangle.left * _OVERSHOOT, distance, 0)
    outline = clip_polygon(outline, view.rectangle.right * _OVERSHOOT, -distance, 0)
    landed: list[Point] = []
    for point in outline:
        # Clipping can round a depth to just under `nearest`, which may itself be tiny.
        scale = distance / max(point[0], nearest)
        landed.append((point[1] * scale, z + rise * scale))
    if landed:
        for piece in decompose(landed):
            nearness = (piece.middle()[1] - z) / rise
            found.append(_shadow(piece.left, piece.right, piece.low, piece.high, prism, nearness))
