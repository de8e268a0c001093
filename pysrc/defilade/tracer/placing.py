"""A found grid and a chosen draft, put into a scene."""

from collections.abc import Iterator

from defilade.geometry.plane import Box, Point
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Grid, Obstacle, Picture, Scene
from defilade.tracer.drafts import Draft
from defilade.tracer.grid import FoundGrid
from defilade.tracer.sheet import Frame


def on_grid(picture: Picture, size: tuple[int, int], found: FoundGrid, grid: Grid) -> Picture:
    """With the first corner of its grid on the scene's own."""
    x, y = (round(grid.shift[i] - found.origin[i] / found.square, 5) + 0.0 for i in (0, 1))
    width, height = (round(side / found.square, 5) for side in size)
    return edits.revise(picture, x=x, y=y, width=width, height=height)


def frame_for(picture: Picture, grid: Grid, region: Box | None) -> Frame:
    """A region gets a margin, so that the walls at its edge are seen whole."""
    left, top, right, bottom = picture.box
    if region:
        left, top = max(left, region[0] - 1), max(top, region[1] - 1)
        right, bottom = min(right, region[2] + 1), min(bottom, region[3] + 1)
    frame = Frame.within((left, top, max(left, right), max(top, bottom)), grid.shift)
    if frame.is_too_small:
        raise SceneError("There is too little to trace: it takes two squares of picture each way.")
    return frame


def part_of(picture: Picture, frame: Frame) -> Box:
    """Where the frame lies, in parts of the picture's sides."""
    left, top, right, bottom = frame.box
    xs = [min(1, max(0, (x - picture.x) / picture.width)) for x in (left, right)]
    ys = [min(1, max(0, (y - picture.y) / picture.height)) for y in (top, bottom)]
    return xs[0], ys[0], xs[1], ys[1]


def with_draft(scene: Scene, draft: Draft, storey: str | None, ids: Iterator[str]) -> Scene:
    def made(kind: str, points: list[Point]) -> Obstacle:
        return edits.make(Obstacle, id=next(ids), kind=kind, points=points, storey=storey)

    walls = (made("wall", line) for line in draft.walls)
    return edits.put(scene, *walls, *(made("door", list(door)) for door in draft.doors))
