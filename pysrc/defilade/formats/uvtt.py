"""Universal VTT, in and out. Its lengths are squares, as ours are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from math import atan2, cos, inf, isclose, sin
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from defilade.formats.imported import (
    Foreign,
    Imported,
    Minor,
    Number,
    Report,
    Spot,
    rounded,
    unstacked,
)
from defilade.formats.native import converted, to_json
from defilade.formats.numbers import validated
from defilade.formats.pictures import AWAITED, art_in_text
from defilade.formats.sheet import Repaint, sheet_for
from defilade.geometry.kernel import Body
from defilade.geometry.outlines import extrude
from defilade.geometry.plane import Box, Point, Segment, between
from defilade.geometry.spans import in_box
from defilade.scene import limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import ASSET, Light, Obstacle, Rules, Scene
from defilade.scene.storeys import from_the_bottom, label_of, only_on
from defilade.world.draping import body_of

# Stands for a picture's bare base64, which the page fills in.
BARE_ASSET = f"bare-{ASSET}"

Line = Sequence[Point]

_FEET = 5
_EYE_FEET = 5.4
# Geometry this far outside the picture still bears on it.
_MARGIN = 1.0
_OBJECT = "an object"
_WHITE = "#ffffff"


class _Corner(TypedDict):
    x: Number
    y: Number


class _Resolution(Foreign):
    map_origin: Spot = Field(default_factory=Spot)
    map_size: Spot = Field(default_factory=Spot)
    pixels_per_grid: Number = 0


class _Portal(Foreign):
    bounds: list[_Corner] = []
    position: Minor[_Corner | None] = None
    rotation: Number = 0
    closed: bool = True


class _Light(Foreign):
    position: _Corner
    range: Number = 0
    color: Minor[str] = ""


class _Environment(Foreign):
    ambient_light: str = ""


class _Map(Foreign):
    environment: Minor[_Environment] = Field(default_factory=_Environment)
    resolution: _Resolution = Field(default_factory=_Resolution)
    line_of_sight: list[list[_Corner]] = []
    objects_line_of_sight: list[list[_Corner]] = []
    portals: list[_Portal] = []
    lights: list[_Light] = []
    image: str = ""
    # Our own mark on a picture that is only there because other readers need one.
    image_is_blank: Minor[bool] = False


def fits(data: Mapping[str, Any]) -> bool:
    resolution = data.get("resolution")
    return not data.keys().isdisjoint(("line_of_sight", "objects_line_of_sight")) or (
        isinstance(resolution, dict) and "map_size" in resolution
    )


def read(data: Mapping[str, Any], name: str) -> Imported:
    _check_segments(data)
    source = validated(_Map, data, blanks=True)
    report = Report()
    origin, size = source.resolution.map_origin, source.resolution.map_size
    art = _art(source, report)
    crop = (-_MARGIN, -_MARGIN, size.x + _MARGIN, size.y + _MARGIN) if "assets" in art else None

    def placed(line: Sequence[_Corner]) -> list[list[float]]:
        return [rounded(corner["x"] - origin.x, corner["y"] - origin.y) for corner in line]

    obstacles: list[dict[str, Any]] = []

    def add(line: Sequence[_Corner], what: str, **traits: Any) -> None:
        for run in _runs(placed(line), crop, what, report):
            obstacles.append({"id": f"o{len(obstacles) + 1}", "points": run, **traits})

    for line in source.line_of_sight:
        add(line, "wall segment~", kind="wall")
    walls = len(obstacles)
    for line in source.objects_line_of_sight:
        add(line, "wall segment~", kind="wall", name=_OBJECT)
    report.guessed("object outline~ read as wall~", len(obstacles) - walls)
    for portal in source.portals:
        add(_ends(portal, report), "door~", kind="door", open=not portal.closed)
    obstacles = unstacked(obstacles, report)
    lights = []
    for light in source.lights:
        [(x, y)], reach = placed([light.position]), light.range
        if reach <= 0:
            report.left_out("light~ with no range")
        elif crop and not (-reach < x < size.x + reach and -reach < y < size.y + reach):
            report.left_out("light~ out of reach of the picture")
        else:
            radii = {"bright": reach * _FEET / 2, "dim": reach * _FEET}
            lights.append({"x": x, "y": y, **radii, "color": hex_color(light.color)})
    if hex_color(source.environment.ambient_light) not in (None, _WHITE):
        report.remark("Guessed: the scene is in bright light, though the map's is tinted or dark.")
    scene = converted(name=name or None, obstacles=obstacles, lights=lights, **art)
    doubtful = [obstacle.id for obstacle in scene.obstacles if obstacle.open]
    report.guessed("open portal~ read as open door~, though windows look the same", len(doubtful))
    return report.about(scene, doubtful)


def hex_color(written: str) -> str | None:
    """#RRGGBB from that, or from AARRGGBB."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", written.strip().lower())
    return f"#{found[1]}" if found else None


def write(
    whole: Scene, storey: str | None = None, repaint: Repaint | None = None, bare: bool = False
) -> tuple[str, list[str]]:
    """One storey's file, and notes on what the format cannot hold.

    Some readers ignore the origin, and some drop what lies outside the picture or wait for ever
    without one. So it starts at 0, 0, and unless it is `bare` a picture lies under everything.
    """
    scene, report = only_on(whole, storey), Report()
    report.left_out("terrace~, such as a step of a hill", len(scene.ground))
    report.left_out("floor~", len(scene.floors))
    if others := [quote(label_of(whole, key)) for key in from_the_bottom(whole) if key != storey]:
        report.remark(
            f"The format holds one storey, and this is {quote(label_of(whole, storey))}. "
            f"Left out: {', '.join(others)}."
        )
    walls, objects, portals = _outlines(scene, report)
    _report_losses(scene, report)
    lines = [*walls, *objects, *(ends for ends, _ in portals)]
    points = [*chain(*lines), *((light.x, light.y) for light in scene.lights)]
    sheet = sheet_for(scene, points, repaint or _with_pillow, report)

    if bare:
        sheet = sheet._replace(url="")
        report.remark("Foundry's importer cannot open a file that has no picture.")

    def spot(point: Point) -> dict[str, float]:
        return dict(zip("xy", rounded(point[0] - sheet.left, point[1] - sheet.top), strict=True))

    data = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": sheet.width, "y": sheet.height},
            "pixels_per_grid": sheet.pixels,
        },
        "line_of_sight": [list(map(spot, line)) for line in walls],
        "objects_line_of_sight": [list(map(spot, line)) for line in objects],
        "portals": [
            {
                "position": spot(between(a, b, 0.5)),
                "bounds": [spot(a), spot(b)],
                "rotation": atan2(b[1] - a[1], b[0] - a[0]),
                "closed": is_door,
                "freestanding": False,
            }
            for (a, b), is_door in portals
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {"position": spot((light.x, light.y)), **_glow(light, scene.grid.distance)}
            for light in scene.lights
        ],
        **({"image_is_blank": True} if sheet.blank else {}),
        "image": f"bare-{url}" if (url := sheet.url).startswith(ASSET) else url.rpartition(",")[2],
    }
    return to_json(data), report.lines()


def _with_pillow(url: str, frame: Box, size: tuple[int, int]) -> str:
    # Imported here, because the page has the browser do it.
    from defilade.formats.art_cutter import reframed

    return reframed(url, frame, size)


def _outlines(
    scene: Scene, report: Report
) -> tuple[list[Line], list[Line], list[tuple[Segment, bool]]]:
    """The walls, the objects, and the portals with whether each is a door."""
    walls: list[Line] = []
    objects: list[Line] = []
    portals = []
    for obstacle in scene.obstacles:
        body, is_door = body_of(obstacle, scene.grid), obstacle.kind == "door"
        report.left_out("grade~ that the GM set on an obstacle", bool(obstacle.overrides))
        is_odd = obstacle.stops_light not in (None, body.opaque) and obstacle.kind != "shade"
        report.guessed("obstacle~ written to treat light as it does sight", is_odd)
        if not body.bottom <= _EYE_FEET <= body.top:
            report.left_out("obstacle~ not at eye height")
        elif is_door or obstacle.kind == "window":
            report.guessed("window~ written as open portal~", not is_door)
            # Readers make a fixed window of a portal that is not closed.
            report.guessed("open door~ written as shut", is_door and obstacle.open)
            report.guessed("secret door~ written as plain door~", obstacle.secret)
            special = not _is_plain(obstacle, body)
            report.guessed("door~ or window~ written without height or other traits", special)
            portals += [(ends, is_door) for ends in pairwise(obstacle.points)]
        elif obstacle.kind in ("bars", "barrier", "shade") and not obstacle.is_terrain:
            report.left_out("obstacle~ that sight passes, such as bars")
        elif obstacle.open:
            report.left_out("open obstacle~")
        else:
            lines = objects if obstacle.name == _OBJECT else walls
            lines += _sight_lines(obstacle, body, report)
    return walls, objects, portals


def _check_segments(data: Mapping[str, Any]) -> None:
    for key in ("line_of_sight", "objects_line_of_sight"):
        lines = data[key] if isinstance(data.get(key), list) else []
        if sum(len(line) - 1 for line in lines if isinstance(line, list)) > limits.SEGMENTS:
            raise SceneError(
                f"{key}: there are more than the limit of {limits.SEGMENTS:,} segments"
            )


def _art(source: _Map, report: Report) -> dict[str, Any]:
    size = source.resolution.map_size
    sized = min(size.x, size.y) >= 0.001
    key, held = AWAITED, {}
    try:
        if source.image and not (source.image.isspace() or source.image_is_blank):
            if not sized:
                raise SceneError("resolution.map_size does not say how large it is")
            key, url = art_in_text(source.image)
            held = {"assets": {key: url}}
        elif sized:
            report.ask_for_art("The file holds no picture. Add one, and it will fall into place.")
    except SceneError as error:
        report.remark(f"Left out: the picture, because {str(error).replace('the picture', 'it')}.")
    if not sized:
        return {}
    pixels = size.x * source.resolution.pixels_per_grid
    picture = {"hash": key, "x": 0, "y": 0, "width": size.x, "height": size.y}
    known = {"pixels": round(pixels)} if 1 <= pixels <= 1e6 else {}
    return {"picture": picture | known, **held}


def _ends(portal: _Portal, report: Report) -> list[_Corner]:
    if len(portal.bounds) > 1 or portal.position is None:
        return portal.bounds
    report.guessed("door~ with no ends made one square wide")
    x, y = portal.position["x"], portal.position["y"]
    dx, dy = cos(portal.rotation) / 2, sin(portal.rotation) / 2
    return [{"x": x - dx, "y": y - dy}, {"x": x + dx, "y": y + dy}]


def _runs(
    line: list[list[float]], crop: Box | None, what: str, report: Report
) -> Iterator[list[list[float]]]:
    """The stretches of a line that bear on the picture."""
    points = [point for point, _ in groupby(line)]
    if len(points) < max(2, len(line)):
        report.left_out(f"{what} of no length", max(2, len(line)) - max(1, len(points)))
    if len(points) < 2:
        return
    if crop is None or all(crop[0] < x < crop[2] and crop[1] < y < crop[3] for x, y in points):
        yield points
        return

    def inside(segment: tuple[list[float], list[float]]) -> bool:
        (ax, ay), (bx, by) = segment
        start, end = in_box((ax, ay), (bx, by), crop)
        return start < end

    for kept, group in groupby(pairwise(points), inside):
        segments = list(group)
        if kept:
            yield [segments[0][0], *(end for _, end in segments)]
        else:
            report.left_out(f"{what} outside the cropped picture", len(segments))


def _report_losses(scene: Scene, report: Report) -> None:
    report.left_out("region~", len(scene.regions))
    report.left_out("token~", len(scene.tokens))
    report.left_out("area~", len(scene.areas))
    uneven = sum(not isclose(light.bright * 2, light.dim) for light in scene.lights)
    report.guessed("light~ written as bright for half the range", uneven)
    grid, rules = scene.grid, scene.rules
    named: list[Obstacle | Light] = [*scene.obstacles, *scene.lights]
    lost = {
        "a grid that is not square": grid.type != "square",
        "a scale other than 5 ft": (grid.distance, grid.units) != (_FEET, "ft"),
        "dim or dark ambient light": scene.ambient != "bright",
        "rules": rules != Rules() or scene.other_rules,
        "names and notes": scene.notes or any(t.name not in (None, _OBJECT) for t in named),
        "the cones and priority of lights": any(one.angle or one.priority for one in scene.lights),
        "which walls stop light": any(o.stops_light is not None for o in scene.obstacles),
        "the height of lights": any(light.elevation is not None for light in scene.lights),
    }
    if parts := [what for what, present in lost.items() if present]:
        report.remark(f"The format cannot hold: {'; '.join(parts)}.")


def _is_plain(obstacle: Obstacle, body: Body) -> bool:
    whole = body.bottom <= 0 and body.top == inf and not body.hole
    return whole and not (obstacle.one_way or obstacle.limited or obstacle.is_pane)


def _sight_lines(obstacle: Obstacle, body: Body, report: Report) -> list[Line]:
    """The format has no heights, so it gets what stops a standing creature's sight."""
    plain = obstacle.kind == "wall" and _is_plain(obstacle, body) and not obstacle.secret
    report.guessed("other obstacle~ written as plain wall~", not plain)
    if body.hole:
        faces = [f for f in extrude(obstacle.points, body).faces if f.bottom <= _EYE_FEET <= f.top]
        return [(face.a, face.b) for face in faces]
    unclosed = body.volume and obstacle.points[0] != obstacle.points[-1]
    return [obstacle.points + obstacle.points[:unclosed]]


def _glow(light: Light, square: float) -> dict[str, Any]:
    return {
        "range": max(light.dim, light.bright) / square,
        "intensity": 1,
        "color": f"ff{(light.color or _WHITE)[1:].lower()}",
        "shadows": True,
    }
