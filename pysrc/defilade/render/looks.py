"""Obstacles that look like everyday things, with their drawings laid over their outlines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import dist, hypot

from defilade.geometry.frames import Frame, frame_of
from defilade.geometry.kernel import boxes_meet
from defilade.geometry.plane import Point, area_within, between, bounds, edges
from defilade.render.drawings import DRAWINGS, REPEATS, Shape
from defilade.render.markup import Markup, joined, line, num, path
from defilade.scene.everyday import EVERYDAY, everyday_of
from defilade.scene.model import Obstacle

# A longer line has its kind's symbol, which costs the same at any length.
_MOST_REPEATS = 600


def drawn(obstacles: Iterable[Obstacle]) -> tuple[Markup, set[int]]:
    """The drawings, and the identities of the obstacles that have one."""
    frames: dict[str, list[Frame]] = {}
    pictured = set()
    for obstacle in obstacles:
        if obstacle.look and (found := _frames_for(obstacle)):
            frames.setdefault(obstacle.look, []).extend(found)
            pictured.add(id(obstacle))
    return in_frames(frames), pictured


def _frames_for(obstacle: Obstacle) -> list[Frame]:
    """Where its drawing goes. There are none if the drawing does not suit it any more."""
    thing, points = everyday_of(obstacle), obstacle.points
    if thing is None or obstacle.open or obstacle.has_opening:
        return []
    if thing.form == "line":
        return [] if obstacle.filled else _repeats(points, *REPEATS[obstacle.look or ""])
    frame = frame_of(points, thing.form == "round") if obstacle.filled else None
    if frame is None:
        return []
    if thing.length > thing.width and hypot(*frame.across) > hypot(*frame.along) + 0.01:
        return [Frame(frame.center, frame.across, frame.along)]
    return [frame]


def in_frames(frames: dict[str, list[Frame]]) -> Markup:
    """From the frames of each look. All of one look share their paths, and the tall lie on top."""
    paths = []
    for look in sorted(frames, key=lambda look: (EVERYDAY[look].height, look)):
        placed = [
            (line([frame.center]), _layers(look, _rounded(frame.along), _rounded(frame.across)))
            for frame in frames[look]
        ]
        for i, (cls, _) in enumerate(placed[0][1]):
            paths.append(path("".join(start + layers[i][1] for start, layers in placed), cls))
    return joined(paths)


def _repeats(points: Sequence[Point], step: float, width: float) -> list[Frame]:
    if sum(map(dist, points, points[1:])) > step * _MOST_REPEATS:
        return []
    frames: list[Frame] = []
    for a, b in pairwise(points):
        if length := dist(a, b):
            count = max(1, round(length / step))
            dx, dy = (b[0] - a[0]) / 2, (b[1] - a[1]) / 2
            along, across = (dx / count, dy / count), (-dy * width / length, dx * width / length)
            frames += (Frame(between(a, b, (i + 0.5) / count), along, across) for i in range(count))
    return frames


def _rounded(vector: Point) -> Point:
    return round(vector[0], 3), round(vector[1], 3)


@lru_cache(maxsize=512)
def _layers(look: str, along: Point, across: Point) -> list[tuple[str, str]]:
    """Classes and path data. The data is relative to the center, so it serves at any place."""
    frame = Frame((0, 0), along, across)
    return [
        (
            f"paint-{shapes[0].paint}" if shapes[0].paint else "detail",
            "".join(_steps(shapes, frame)),
        )
        for shapes in _by_path(look)
    ]


@cache
def _by_path(look: str) -> list[list[Shape]]:
    """A shape shares the path of those before it if it has their paint and covers none of them."""
    paths: list[list[Shape]] = []
    for shape in DRAWINGS[look]:
        last, box = paths[-1] if paths else [], bounds(shape.points)
        covers = shape.paint and any(boxes_meet(box, bounds(other.points)) for other in last)
        if last and last[0].paint == shape.paint and not covers:
            last.append(shape)
        else:
            paths.append([shape])
    return paths


def _steps(shapes: Sequence[Shape], frame: Frame) -> Iterator[str]:
    pen: Point = (0, 0)

    def to(point: Point) -> str:
        return f"{num(point[0] - pen[0])} {num(point[1] - pen[1])}"

    for shape in shapes:
        points = [_rounded(frame.at(*point)) for point in shape.points]
        if shape.paint and area_within(points) < 0:
            # Shapes in one path must turn the same way, or their overlaps are left unfilled.
            points.reverse()
        stops = [_rounded(between(a, b, 0.5)) for a, b in edges(points)] if shape.smooth else points
        start = stops[-1] if shape.smooth else stops[0]
        yield f"m{to(start)}"
        pen = start
        for corner, stop in list(zip(points, stops, strict=True))[0 if shape.smooth else 1 :]:
            yield f"q{to(corner)} {to(stop)}" if shape.smooth else f"l{to(stop)}"
            pen = stop
        if shape.paint:
            yield "z"
            pen = start
