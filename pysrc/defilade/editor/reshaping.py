"""Changes to things that are already on the map."""

from collections.abc import Sequence
from math import cos, dist, radians, sin

from defilade.editor.snapping import tidy
from defilade.fight import turns
from defilade.geometry.frames import Frame, frame_of
from defilade.geometry.kernel import PolygonSet
from defilade.geometry.plane import Point
from defilade.rules.areas.shapes import radius_of, toward
from defilade.rules.context import Context
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError
from defilade.scene.everyday import everyday_of
from defilade.scene.model import (
    Area,
    Light,
    Marking,
    Obstacle,
    Outlined,
    Region,
    Scene,
    Surface,
    Thing,
    Token,
    points_of,
)
from defilade.scene.storeys import check_surfaces

_DRIFT = 0.0003
_TANGLED = (
    f"The outline of a terrace or a floor may cross itself at most {limits.NEW_CROSSINGS} times. "
    "Draw it round the edge, or in several parts."
)


def shifted(thing: Thing, dx: float, dy: float) -> Thing:
    if isinstance(thing, Outlined | Marking):
        return edits.revise(thing, points=[tidy((x + dx, y + dy)) for x, y in thing.points])
    x, y = tidy((thing.x + dx, thing.y + dy))
    return edits.revise(thing, x=x, y=y)


def added(scene: Scene, *new: Thing) -> Scene:
    """Add things, unless that passes a limit. Tokens join the turn order, if one is set."""
    grown = edits.add(scene, *new)
    if len(grown.tokens) > limits.TOKENS:
        raise SceneError(f"A scene holds at most {limits.TOKENS:,} tokens.")
    if len(grown.markings) > limits.MARKINGS:
        raise SceneError(f"A scene holds at most {limits.MARKINGS} labels and arrows.")
    if any(isinstance(thing, Surface) for thing in new):
        check_surfaces(grown)
    if any(map(_is_tangled, new)):
        raise SceneError(_TANGLED)
    if len(new) > 1:
        outlines: list[Obstacle | Region] = [*grown.obstacles, *grown.regions]
        if sum(len(thing.points) - 1 for thing in outlines) > limits.SEGMENTS:
            raise SceneError(f"A scene holds at most {limits.SEGMENTS:,} segments.")
    newcomers = [thing.id for thing in new if isinstance(thing, Token)]
    return turns.joined(grown, newcomers) if scene.turns and newcomers else grown


def with_vertex(thing: Outlined | Marking, old: Point, new: Point) -> Outlined | Marking:
    """An everyday thing keeps its shape, and is resized."""
    if frame := everyday_frame(thing):
        return _resized(thing, frame, old, new)
    moved = edits.revise(thing, points=[new if point == old else point for point in thing.points])
    # One that came tangled from a file can still be put right.
    if _is_tangled(moved) and not _is_tangled(thing):
        raise SceneError(_TANGLED)
    return moved


def _is_tangled(thing: Thing) -> bool:
    """Whether it is a terrace or a floor whose outline crosses itself too often."""
    if not isinstance(thing, Surface):
        return False
    return PolygonSet([thing.points]).has_more_crossings_than(limits.NEW_CROSSINGS)


def everyday_frame(thing: Thing) -> Frame | None:
    """The box or the oval of an everyday thing that still has one."""
    if isinstance(thing, Obstacle) and thing.filled and (everyday := everyday_of(thing)):
        return frame_of(thing.points, everyday.form == "round")
    return None


def _resized(thing: Outlined | Marking, frame: Frame, old: Point, new: Point) -> Outlined | Marking:
    """A box's far corner stays where it is, and so does an oval's center."""
    oval, center = len(thing.points) > 4, frame.center
    if oval:
        longer = wider = dist(center, new) / dist(center, old)
    else:
        (u, v), (to_u, to_v) = frame.parts_to(old), frame.parts_to(new)
        longer, wider = (to_u / u + 1) / 2, (to_v / v + 1) / 2
        center = frame.at((to_u - u) / 2, (to_v - v) / 2)
    (ax, ay), (bx, by) = frame.along, frame.across
    frame = Frame(center, (ax * longer, ay * longer), (bx * wider, by * wider))
    if frame.is_thin:
        return thing
    return edits.revise(thing, points=list(map(tidy, frame.outline(oval))))


def turned(things: Sequence[Thing], degrees: float) -> list[Thing]:
    """Clockwise about the mean of their points, which a turn leaves in its place."""
    points = [point for thing in things for point in dict.fromkeys(points_of(thing))]
    x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    c, s = cos(radians(degrees)), sin(radians(degrees))
    frame = Frame((x, y), (c, s), (-s, c))

    def moved(point: Point) -> Point:
        to_x, to_y = frame.at(point[0] - x, point[1] - y)
        return tidy((_without_drift(to_x), _without_drift(to_y)))

    found: list[Thing] = []
    for thing in things:
        if isinstance(thing, Outlined | Marking):
            found.append(edits.revise(thing, points=list(map(moved, thing.points))))
            continue
        fields = dict(zip("xy", moved((thing.x, thing.y)), strict=True))
        if isinstance(thing, Area) or (isinstance(thing, Light) and thing.angle):
            fields["direction"] = (thing.direction + degrees) % 360
        elif isinstance(thing, Token) and thing.facing is not None:
            fields["facing"] = (thing.facing + degrees) % 360
        found.append(edits.revise(thing, **fields))
    return found


def _without_drift(value: float) -> float:
    """Each turn is rounded, and a wall that comes back to the grid must lie on it again."""
    return round(value, 2) if abs(value - round(value, 2)) < _DRIFT else value


def tip_of(context: Context, area: Area) -> Point:
    """The handle that sets an area's length and direction."""
    area = context.world.placed(area)
    return toward((area.x, area.y), area.direction, radius_of(context, area))
