"""Small shapes that close hairline gaps.

Two segments that do not cross are closest at an end of one of them, so a bridge from each end to
every face within `GAP` of it closes every gap in plan. Where one thing is stacked on another and
does not quite meet it, a bead along the edge fills the joint, as putty does.
"""

from math import inf
from typing import Any

from defilade.geometry.kernel.bodies import Body
from defilade.geometry.kernel.segments import (
    EPSILON,
    Point,
    apart,
    box_holds,
    boxes_meet,
    distance_to_segment,
    is_same,
    nearest_on_segment,
)
from defilade.geometry.kernel.shapes import GAP, HEIGHT_GAP, JOINED, Face, Prism, Shape, Shapes


def seals_from(faces: list[Face], neighbors: list[Face]) -> list[Face]:
    seals: dict[Any, Face] = {}
    for face in faces:
        _bridge(face, face.a, neighbors, seals)
        _bridge(face, face.b, neighbors, seals)
    return list(seals.values())


def _bridge(face: Face, end: Point, neighbors: list[Face], seals: dict[Any, Face]) -> None:
    for other in neighbors:
        if not box_holds(other.box, end) or is_same(end, other.a) or is_same(end, other.b):
            continue
        landing = nearest_on_segment(end, other.a, other.b)
        bottom, top = max(face.bottom, other.bottom), min(face.top, other.top)
        if JOINED < apart(end, landing) < GAP - EPSILON and bottom < top:
            weak = _weaker(face.body, other.body)
            if weak is not None:
                seal = Face(end, landing, bottom, top, weak, face.one_way + other.one_way, True)
                seals[end, landing, face.body, other.body, bottom, top] = seal


def beads_on(faces: list[Face], neighbors: list[Shape]) -> Shapes:
    beads: Shapes = Shapes()
    for face in faces:
        for bottom, top, body in _joints(face, neighbors):
            outline = _strip(face.a, face.b)
            beads.prisms.append(Prism(outline, bottom, top, body))
            for i in range(4):
                beads.faces.append(Face(outline[i], outline[i - 3], bottom, top, body, (), True))
    return beads


def _joints(face: Face, neighbors: list[Shape]) -> dict[tuple[float, float, Body], None]:
    """The heights to fill along the face's top or bottom, each with the body that fills them."""
    joints: dict[tuple[float, float, Body], None] = {}
    for other in neighbors:
        if other.body is face.body or not boxes_meet(face.box, other.box):
            continue
        if 0 < other.bottom - face.top < HEIGHT_GAP:
            bottom, top = face.top, other.bottom
        elif isinstance(other, Prism) and 0 < face.bottom - other.top < HEIGHT_GAP:
            bottom, top = other.top, face.bottom
        elif isinstance(other, Face) and _is_stacked_askew(face, other):
            bottom, top = face.top, face.top
        else:
            continue
        weak = _weaker(face.body, other.body)
        if weak is not None:
            joints[bottom, top, weak] = None
    return joints


def _is_stacked_askew(face: Face, other: Face) -> bool:
    """Whether a line could pass up between them. Walls of one course need only a bridge."""
    if face.top == inf or not other.bottom <= face.top <= other.top:
        return False
    roofed: bool = (face.body.volume and face.bottom != 0) or (
        other.body.volume and other.bottom != 0
    )
    return (roofed or other.bottom > face.bottom) and (
        _just_misses(face.a, other)
        or _just_misses(face.b, other)
        or _just_misses(other.a, face)
        or _just_misses(other.b, face)
    )


def _just_misses(end: Point, face: Face) -> bool:
    return JOINED < distance_to_segment(end, face.a, face.b) < GAP - EPSILON


def _strip(a: Point, b: Point) -> list[Point]:
    dx, dy = (b[0] - a[0]) / apart(a, b) * GAP, (b[1] - a[1]) / apart(a, b) * GAP
    return [
        (a[0] - dx - dy, a[1] - dy + dx),
        (b[0] + dx - dy, b[1] + dy + dx),
        (b[0] + dx + dy, b[1] + dy - dx),
        (a[0] - dx + dy, a[1] - dy - dx),
    ]


def _weaker(one: Body, other: Body) -> Body | None:
    """A seal blocks only what both its sides block, and belongs to the weaker side."""
    if _strength(other) < _strength(one):
        one, other = other, one
    return None if one.solid > other.solid or one.opaque > other.opaque else one


def _strength(body: Body) -> tuple[int, bool, float, str]:
    # The kind only makes the choice independent of the order of drawing.
    return int(body.solid) + int(body.opaque), body.hole is None, body.top, body.kind
