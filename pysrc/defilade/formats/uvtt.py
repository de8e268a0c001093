"""Universal VTT, in and out. Its lengths are squares, as ours are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import atan2, ceil, cos, floor, inf, isclose, remainder, sin
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from defilade.formats.imported import Foreign, Imported, Minor, Number, Report, Spot, rounded, unstacked
from defilade.formats.native import converted, to_json
from defilade.formats.numbers import validated
from defilade.formats.pictures import AWAITED, art_in_text
from defilade.geometry.kernel import Body
from defilade.geometry.outlines import extrude
from defilade.geometry.plane import Box, bounds
from defilade.geometry.spans import in_box
from defilade.scene import limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import ASSET, Light, Obstacle, Rules, Scene
from defilade.scene.storeys import from_the_bottom, label_of, only_on
from defilade.world.draping import body_of

# Stands for a picture's bare base64, which the page fills in.
BARE_ASSET = f"bare-{ASSET}"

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
    return Imported(scene, report.lines(), doubtful)


def hex_color(written: str) -> str | None:
    """#RRGGBB from that, or from AARRGGBB."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", written.strip().lower())
    return f"#{found[1]}" if found else None


def write(whole: Scene, storey: str | None = None) -> tuple[str, list[str]]:
    """One storey's file, and notes on what the format cannot hold."""
    scene = only_on(whole, storey)
    report, picture = Report(), scene.picture
    report.left_out("terrace~, such as a step of a hill", len(scene.ground))
    report.left_out("floor~", len(scene.floors))
    if others := [quote(label_of(whole, key)) for key in from_the_bottom(whole) if key != storey]:
        report.remark(
            f"The format holds one storey, and this is {quote(label_of(whole, storey))}. "
            f"Left out: {', '.join(others)}."
        )
    url = scene.assets.get(picture.hash, "") if picture else ""
    if picture:
        left, top, width, height = picture.x, picture.y, picture.width, picture.height
    else:
        x0, y0, x1, y1 = bounds([p for o in scene.obstacles for p in o.points] or [(0, 0), (1, 1)])
        left, top = floor(x0), floor(y0)
        width, height = max(1, ceil(x1) - left), max(1, ceil(y1) - top)
    walls: list[list[dict[str, float]]] = []
    objects: list[list[dict[str, float]]] = []
    portals = []
    for obstacle in scene.obstacles:
        body = body_of(obstacle, scene.grid)
        report.left_out("grade~ that the GM set on an obstacle", bool(obstacle.overrides))
        if not body.bottom <= _EYE_FEET <= body.top:
            report.left_out("obstacle~ not at eye height")
        elif obstacle.kind in ("door", "window"):
            report.guessed("window~ written as open portal~", obstacle.kind == "window")
            report.guessed("secret door~ written as plain door~", obstacle.secret)
            special = not _is_plain(obstacle, body)
            report.guessed("door~ or window~ written without height or other traits", special)
            portals += _portals(obstacle)
        elif obstacle.kind in ("bars", "barrier"):
            report.left_out("obstacle~ that sight passes, such as bars")
        elif obstacle.open:
            report.left_out("open obstacle~")
        else:
            lines = objects if obstacle.name == _OBJECT else walls
            lines += _sight_lines(obstacle, body, report)
    _report_losses(scene, report)
    pixels = max(1, round(picture.pixels / width)) if picture and picture.pixels else 70
    data = {
        "format": 0.3,
        "resolution": {
            "map_origin": _spot((left, top)),
            "map_size": _spot((width, height)),
            "pixels_per_grid": pixels,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": objects,
        "portals": portals,
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [_light(light, scene.grid.distance) for light in scene.lights],
        "image": f"bare-{url}" if url.startswith(ASSET) else url.rpartition(",")[2],
    }
    return to_json(data), report.lines()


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
        if source.image and not source.image.isspace():
            if not sized:
                raise SceneError("resolution.map_size does not say how large it is")
            key, url = art_in_text(source.image)
            held = {"assets": {key: url}}
        elif sized:
            report.remark("The file holds no picture. Add one, and it will fall into place.")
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
    grid, rules, picture = scene.grid, scene.rules, scene.picture
    named: list[Obstacle | Light] = [*scene.obstacles, *scene.lights]
    lost = {
        "a grid that is not square": grid.type != "square",
        "a scale other than 5 ft": (grid.distance, grid.units) != (_FEET, "ft"),
        "dim or dark ambient light": scene.ambient != "bright",
        "rules": rules != Rules() or scene.other_rules,
        "names and notes": scene.notes or any(t.name not in (None, _OBJECT) for t in named),
        "the height of lights": any(light.elevation is not None for light in scene.lights),
    }
    if parts := [what for what, present in lost.items() if present]:
        report.remark(f"The format cannot hold: {'; '.join(parts)}.")
    corner = (picture.x, picture.y) if picture else (0, 0)
    if any(abs(remainder(at - by, 1)) > 0.01 for at, by in zip(corner, grid.shift, strict=True)):
        report.remark("The format starts its grid at the picture's corner, and this map does not.")


def _is_plain(obstacle: Obstacle, body: Body) -> bool:
    whole = body.bottom <= 0 and body.top == inf and not body.hole
    return whole and not (obstacle.one_way or obstacle.limited)


def _spot(point: Sequence[float]) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portals(obstacle: Obstacle) -> list[dict[str, Any]]:
    return [
        {
            "position": _spot(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)),
            "bounds": [_spot(a), _spot(b)],
            "rotation": atan2(b[1] - a[1], b[0] - a[0]),
            "closed": obstacle.kind == "door" and not obstacle.open,
            "freestanding": False,
        }
        for a, b in pairwise(obstacle.points)
    ]


def _sight_lines(obstacle: Obstacle, body: Body, report: Report) -> list[list[dict[str, float]]]:
    """The format has no heights, so it gets what stops a standing creature's sight."""
    plain = obstacle.kind == "wall" and _is_plain(obstacle, body) and not obstacle.secret
    report.guessed("other obstacle~ written as plain wall~", not plain)
    if body.hole:
        faces = [f for f in extrude(obstacle.points, body).faces if f.bottom <= _EYE_FEET <= f.top]
        return [[_spot(face.a), _spot(face.b)] for face in faces]
    unclosed = body.volume and obstacle.points[0] != obstacle.points[-1]
    return [[_spot(point) for point in obstacle.points + obstacle.points[:unclosed]]]


def _light(light: Light, square: float) -> dict[str, Any]:
    return {
        "position": _spot((light.x, light.y)),
        "range": max(light.dim, light.bright) / square,
        "intensity": 1,
        "color": f"ff{(light.color or _WHITE)[1:].lower()}",
        "shadows": True,
    }
