"""Small shapes that close hairline gaps.

Two segments that do not cross are closest at an end of one of them, so a bridge from each end to
every face within `GAP` of it closes every gap in plan. Where one thing is stacked on another and
does not quite meet it, a bead along the edge fills the joint, as putty does.

Where faces crowd together, bridges between them all would be their number squared. So none is
built past a nearer face that blocks as much: that face's own bridges close the rest of the way.
For the same reason none is built from an end that several such faces run through.
"""

from math import inf
from typing import Any

from defilade.geometry.kernel.bodies import GRADED, LIMITED, ONE_WAY, Body
from defilade.geometry.kernel.boxtree import Node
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

# With more faces than this near an end, another body's may stand in for a farther one.
_CROWD = 8
# An end needs no bridge if this many faces run through it that each stand in for its own.
_BURYING = 3


class Landing:
    """Where a bridge from some end would meet a face that is a hairline away."""

    face: Face
    at: Point
    gap: float
    # Whether the face itself runs there from the end, and so needs no bridge.
    joined: bool


class End:
    """What is near a point where a face ends: the faces that run through it, and the landings."""

    through: list[Face]
    landings: list[Landing]


def seals_from(faces: list[Face], root: Node | None, known: dict[Point, End]) -> list[Face]:
    """The bridges from the faces' ends to those of a tree. Crowded ends are kept in `known`."""
    seals: dict[Any, Face] = {}
    for face in faces:
        _bridge(face, face.a, _landings_for(face, face.a, root, known), seals)
        _bridge(face, face.b, _landings_for(face, face.b, root, known), seals)
    return list(seals.values())


def _landings_for(
    face: Face, at: Point, root: Node | None, known: dict[Point, End]
) -> list[Landing]:
    """Where to bridge to from one end of a face. Nowhere, if it is buried in others."""
    end: End | None = known.get(at) if known else None
    if end is None:
        return _search(face, at, root, known)
    covers = 0
    for other in end.through:
        covers += _stands_in(other, face, True)
        if covers >= _BURYING:
            return []
    return end.landings


def _search(face: Face, at: Point, root: Node | None, known: dict[Point, End]) -> list[Landing]:
    end: End = End.__new__(End)
    end.through, end.landings = [], []
    near, covers = 0, 0
    other: Face
    stack: list[Node] = [] if root is None else [root]
    while stack:
        node = stack.pop()
        if not box_holds(node.box, at):
            continue
        if not node.leaf:
            stack.extend(node.children)
            continue
        for other in node.children:
            if box_holds(other.box, at):
                near += 1
                if _note(end, at, other):
                    covers += _stands_in(other, face, True)
        if covers >= _BURYING:
            return []
    if len(end.landings) > 1:
        end.landings = _unscreened(at, end.landings)
    if near > _CROWD:
        known[at] = end
    return end.landings


def _note(end: End, at: Point, other: Face) -> bool:
    """Add a face to what is near an end. True if it runs through that end."""
    joined: bool = is_same(at, other.a) or is_same(at, other.b)
    if joined:
        nearest = other.b if is_same(at, other.a) else other.a
    else:
        nearest = nearest_on_segment(at, other.a, other.b)
    gap = apart(at, nearest)
    if JOINED < gap < GAP - EPSILON:
        landing: Landing = Landing.__new__(Landing)
        landing.face, landing.at, landing.gap, landing.joined = other, nearest, gap, joined
        end.landings.append(landing)
    elif gap <= JOINED and min(apart(at, other.a), apart(at, other.b)) > EPSILON:
        end.through.append(other)
        return True
    return False


def _unscreened(end: Point, landings: list[Landing]) -> list[Landing]:
    """Nearest first, the landings that do not lie beyond a nearer one that stands in for them."""
    kept: list[Landing] = []
    crowded: bool = len(landings) > _CROWD
    while landings:
        nearest = landings[0]
        for landing in landings:
            if _comes_first(landing, nearest):
                nearest = landing
        kept.append(nearest)
        x, y = nearest.at
        rest: list[Landing] = []
        for landing in landings:
            beyond = (landing.at[0] - x) * (x - end[0]) + (landing.at[1] - y) * (y - end[1])
            past: bool = beyond > EPSILON * nearest.gap or is_same(landing.at, nearest.at)
            if landing is not nearest and not (
                past and _stands_in(nearest.face, landing.face, crowded)
            ):
                rest.append(landing)
        landings = rest
    return kept


def _comes_first(one: Landing, other: Landing) -> bool:
    """The nearer does. Ties are broken so that the order of drawing makes no difference."""
    if one.gap != other.gap:
        return one.gap < other.gap
    if one.joined != other.joined:
        return one.joined
    first, second = one.face, other.face
    return (-first.top, first.bottom, first.body.id) < (-second.top, second.bottom, second.body.id)


def _stands_in(near: Face, far: Face, crowded: bool) -> bool:
    """Whether one face blocks all that another does. A rule may set any one body aside."""
    return (
        (near.body is far.body or (crowded and near.body.kind == far.body.kind))
        and near.traits == far.traits
        and not near.traits & (LIMITED | ONE_WAY | GRADED)
        and near.bottom <= far.bottom
        and near.top >= far.top
    )


def _bridge(face: Face, end: Point, landings: list[Landing], seals: dict[Any, Face]) -> None:
    for landing in landings:
        other = landing.face
        bottom, top = max(face.bottom, other.bottom), min(face.top, other.top)
        if bottom < top and not landing.joined:
            weak = _weaker(face.body, other.body)
            if weak is not None:
                seal = Face(end, landing.at, bottom, top, weak, face.one_way + other.one_way, True)
                seals[end, landing.at, face.body, other.body, bottom, top] = seal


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
