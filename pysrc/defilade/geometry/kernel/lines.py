"""How many of the lines from an eye to some points of a space are blocked, by any one source."""

from defilade.geometry.kernel.bodies import EARTH, Body, source_of
from defilade.geometry.kernel.rays import enters, has_end_near, is_clear, pulled_back, strikes
from defilade.geometry.kernel.segments import Point, Point3, is_same
from defilade.geometry.kernel.shapes import Face, Shapes
from defilade.geometry.kernel.spaces import Space, untrimmed

# A line this near the end of a wall may be one that runs along it.
GRAZING = 0.02
# Its lines count for every source.
_GROUND = "ground"


def free_corners(space: Space, solids: list[Face]) -> list[Point]:
    """The corners of its rim, or none at all if a wall cuts one off."""
    corners: list[Point] = []
    rim = space.build.rim
    for i in range(4 if len(rim) == 8 else len(rim)):
        offset: Point = rim[i]
        corner: Point = space.center[0] + offset[0], space.center[1] + offset[1]
        if solids and not (
            is_same(pulled_back(space.center, corner, space.eye, solids), corner)
            and untrimmed(space, corner, solids) == 1
        ):
            return []
        corners.append(corner)
    return corners


def lines_blocked(
    eye: Point3, ends: list[Point], height: float, firm: Shapes, loose: Shapes, grazing: bool
) -> int:
    """It is -1 if a loose shape blocks one, or if one is blocked that may be only `grazing`."""
    sources: list[str] = []
    most = by_ground = 0
    point: Point
    for point in ends:
        end: Point3 = point[0], point[1], height
        if (loose.faces or loose.prisms) and not is_clear((eye, end), loose):
            return -1
        struck: list[Face] = [face for face in firm.faces if strikes(eye, end, face) <= 1]
        met = {_counted_as(face.body) for face in struck}
        met |= {_counted_as(prism.body) for prism in firm.prisms if enters(eye, end, prism) <= 1}
        if (
            grazing
            and met != {_counted_as(face.body) for face in struck if _is_across(eye, end, face)}
            and has_end_near(firm.faces + loose.faces, (eye[0], eye[1]), point, GRAZING)
        ):
            return -1
        if _GROUND in met:
            by_ground += 1
            continue
        for source in met:
            sources.append(source)
            most = max(most, sources.count(source))
    return most + by_ground


def _counted_as(body: Body) -> str:
    return _GROUND if body.traits & EARTH else source_of(body)


def _is_across(start: Point3, end: Point3, face: Face) -> bool:
    """Whether a face that a line strikes would stop any path that kept close to that line."""
    if face.bottom >= min(start[2], end[2]) or face.top <= max(start[2], end[2]):
        return False
    return not has_end_near([face], (start[0], start[1]), (end[0], end[1]), GRAZING)
