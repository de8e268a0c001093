"""One whole question: how much of one space is hidden from the best viewpoint of another?

Most pairs have only *firm* shapes between them: ordinary ones that neither could fight over. A
view that those leave nothing of is dead whatever else is there. A view that lives is measured by
them alone, provided that no other shape casts a shadow in it. Whatever falls outside these two
cases is UNSURE, and is left to the rules.
"""

from math import inf

from defilade.geometry.kernel.bodies import NAMED, ORDINARY, PIERCED, SOLID, UNUSUAL
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.rays import PULL_BACK
from defilade.geometry.kernel.screens import LOW, Passage, Screens, passage_between
from defilade.geometry.kernel.segments import Box, Point, Span, distance_to_segment, touching
from defilade.geometry.kernel.shadows import Shadow, View
from defilade.geometry.kernel.shapes import GAP, HEIGHT_GAP, Face, Shape, Shapes
from defilade.geometry.kernel.spaces import Space, near_the_line, views_between

UNSURE = 0
# No line joins the two, either way.
WALLED = 1
# Only the target has a line.
ANSWERING = 2
MEASURED = 3

# A center this near a wall lies on it.
ON_WALL = 1e-5
# The far side of a car or a table is this much farther off than its near side.
DEPTH = 1.0
# Between a rim's inset points and the edge of the space, along which walls run.
_LEEWAY = 0.0075


class Terms:
    """With `alone` only centers look. The search ends at a share below `enough`.

    Without `shares`, a pair is measured only if nothing at all stands between. No shape with one
    of the `loose` traits is firm.
    """

    alone: bool
    shares: bool
    enough: float
    loose: int

    def __init__(self, alone: bool, shares: bool, enough: float, loose: int) -> None:
        self.alone, self.shares, self.enough, self.loose = alone, shares, enough, loose


class Glance:
    """Only a MEASURED one has more than its outcome."""

    outcome: int
    # From the best viewpoint, the most that one source hides: plain walls, or one named kind.
    share: float
    central: View
    # The named kinds at the target's hand, and the owners of spaces that may be in the way.
    beside: list[str]
    bystanders: list[str]


class Lookout:
    _index: Index
    _screens: Screens

    def __init__(self, index: Index) -> None:
        self._index, self._screens = index, Screens()

    def glance(self, one: Space, other: Space, crowd: list[Space], terms: Terms) -> Glance:
        glance: Glance = Glance.__new__(Glance)
        passage = passage_between(one, other)
        near = self._unless_screened(passage)
        glance.outcome = WALLED
        if near is not None:
            glance.outcome = _measure(glance, passage, near, one, other, terms)
        if glance.outcome == MEASURED:
            glance.bystanders = near_the_line(crowd, one, other)
        return glance

    def first_unscreened(self, crowd: list[Space], start: int, other: Space, within: float) -> int:
        """From `start` on, the first that is near enough and that no screen parts from the other.

        With none, it is -1.
        """
        for i in range(max(0, start), len(crowd)):
            passage = passage_between(crowd[i], other)
            if passage.length <= within and self._unless_screened(passage) is not None:
                return i
        return -1

    def _unless_screened(self, passage: Passage) -> Shapes | None:
        if self._screens.recall(passage):
            return None
        near = self._index.near(passage.start, passage.end, passage.radius)
        return None if self._screens.find(passage, near.faces) else near


def _measure(
    glance: Glance, passage: Passage, near: Shapes, one: Space, other: Space, terms: Terms
) -> int:
    if passage.length < 2 * PULL_BACK or other.build.leaning or not other.build.size:
        return UNSURE
    solids: list[Face] = [face for face in near.faces if face.traits & SOLID]
    by_one, by_other = one.around(solids), other.around(solids)
    if _is_cramped(one, by_one, near) or _is_cramped(other, by_other, near):
        return UNSURE
    views: list[View] = views_between(one, other, by_one, by_other, terms.alone)
    glance.central, glance.share, glance.beside = views[0], 0.0, []
    doubtful: bool = other.build.ducked or near.have(PIERCED)
    if not terms.shares and _is_bare(passage, near, one, other):
        return UNSURE if doubtful else MEASURED

    firm, loose = _sorted_out(passage, near, one, other, terms.loose)
    glance.share = _least_share(views, firm, loose, terms.enough if terms.shares else inf)
    if glance.share < inf:
        if doubtful or glance.share < 0 or not terms.shares or views[0].shadows(loose):
            return UNSURE
        # Between neighbors the rules also look from the center.
        if passage.length < one.build.size / 2 + other.build.arm and views[0].shadows(firm):
            return UNSURE
        return UNSURE if _is_in_use(passage, near, other, glance.beside) else MEASURED

    if other.build.ducked or not one.build.size:
        return WALLED
    if one.build.leaning:
        return UNSURE
    back = _least_share(views_between(other, one, by_other, by_one, terms.alone), firm, loose, inf)
    if back == inf:
        return WALLED
    if back < 0 or near.have(UNUSUAL) or _is_in_use(passage, near, other, glance.beside):
        return UNSURE
    return ANSWERING


def _is_cramped(space: Space, solids: list[Face], near: Shapes) -> bool:
    """Whether it stands on a wall or under a ceiling, and so must first be fitted in."""
    for face in solids:
        if distance_to_segment(space.center, face.a, face.b) <= ON_WALL:
            return True
    for prism in near.prisms:
        if prism.bottom > space.feet and prism.spreads_over(space.center):
            return True
    return False


def _sorted_out(
    passage: Passage, near: Shapes, one: Space, other: Space, traits: int
) -> tuple[Shapes, Shapes]:
    """The firm shapes, and the rest."""
    if not near.have(UNUSUAL | traits) and _lowest_top(near) > _low_line(one, other):
        return near, Shapes()
    firm: Shapes = Shapes()
    loose: Shapes = Shapes()
    for face in near.faces:
        is_firm = _is_firm(passage, face, one, other, traits)
        (firm if is_firm else loose).faces.append(face)
    for prism in near.prisms:
        is_firm = _is_firm(passage, prism, one, other, traits)
        (firm if is_firm else loose).prisms.append(prism)
    return firm, loose


def _lowest_top(near: Shapes) -> float:
    lowest = inf
    for face in near.faces:
        lowest = min(lowest, face.body.top)
    for prism in near.prisms:
        lowest = min(lowest, prism.body.top)
    return lowest


def _low_line(one: Space, other: Space) -> float:
    return max(one.feet, other.feet) + LOW + HEIGHT_GAP


def _is_firm(passage: Passage, shape: Shape, one: Space, other: Space, traits: int) -> bool:
    if shape.traits & (ORDINARY | traits) != ORDINARY:
        return False
    if shape.body.top > _low_line(one, other):
        return True
    first, last = _depths(passage, shape.box)
    return first > one.build.arm and last < passage.length - other.build.arm


def _depths(passage: Passage, box: Box) -> Span:
    middle = passage.depth_of(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
    ux, uy = passage.forward
    half = (abs(ux) * (box[2] - box[0]) + abs(uy) * (box[3] - box[1])) / 2
    return middle - half, middle + half


def _least_share(views: list[View], firm: Shapes, loose: Shapes, enough: float) -> float:
    """Infinity if every view is dead, and -1 if a loose shape shades one that lives."""
    least = inf
    for view in views:
        cast: list[Shadow] = []
        clear = view.left_by(firm, cast)
        if not clear:
            continue
        if (loose.faces or loose.prisms) and view.shadows(loose):
            return -1.0
        mixed: bool = len(view.poking) > 0
        for shadow in cast:
            mixed = mixed or not _is_alike(shadow.caster, cast[0].caster)
        least = min(least, _largest_share(view, cast) if mixed else view.hidden(clear))
        if least < enough:
            break
    return least


def _largest_share(view: View, cast: list[Shadow]) -> float:
    most = 0.0
    while cast:
        first = cast[0].caster
        most = max(most, view.share([one for one in cast if _is_alike(one.caster, first)]))
        cast = [one for one in cast if not _is_alike(one.caster, first)]
    return most


def _is_alike(one: Shape, other: Shape) -> bool:
    return (one.traits | other.traits) & NAMED == 0 or one.body.kind == other.body.kind


def _is_in_use(passage: Passage, near: Shapes, other: Space, beside: list[str]) -> bool:
    """Whether the line crosses a named shape at the other's hand. It lists the kinds near there."""
    at_hand = passage.length - other.build.arm - GAP
    for face in near.faces:
        if face.traits & NAMED and _depths(passage, face.box)[1] > at_hand - DEPTH:
            span = touching(passage.start, passage.end, face.a, face.b)
            if span[0] <= span[1] and span[1] * passage.length > at_hand:
                return True
            if face.body.kind not in beside:
                beside.append(face.body.kind)
    for prism in near.prisms:
        if prism.traits & NAMED and prism.spreads_over(passage.end):
            return True
    return False


def _is_bare(passage: Passage, near: Shapes, one: Space, other: Space) -> bool:
    """Whether nothing touches the track of a square that holds either rim, slid between them.

    Two convex shapes are apart just if they are so along the normal of a side of one of them.
    """
    half = 0.0
    offset: Point
    for offset in one.build.rim + one.build.leaning + other.build.rim:
        half = max(half, abs(offset[0]) + _LEEWAY, abs(offset[1]) + _LEEWAY)
    ux, uy = passage.forward
    for face in near.faces:
        if not (
            _is_apart_along(passage, half, face, 1.0, 0.0)
            or _is_apart_along(passage, half, face, 0.0, 1.0)
            or _is_apart_along(passage, half, face, -uy, ux)
            or _is_apart_along(passage, half, face, face.a[1] - face.b[1], face.b[0] - face.a[0])
        ):
            return False
    for prism in near.prisms:
        if prism.spreads_over(passage.start):
            return False
    return True


def _is_apart_along(passage: Passage, half: float, face: Face, nx: float, ny: float) -> bool:
    start = nx * passage.start[0] + ny * passage.start[1]
    end = nx * passage.end[0] + ny * passage.end[1]
    a, b = nx * face.a[0] + ny * face.a[1], nx * face.b[0] + ny * face.b[1]
    spread = half * (abs(nx) + abs(ny))
    return min(a, b) > max(start, end) + spread or max(a, b) < min(start, end) - spread
