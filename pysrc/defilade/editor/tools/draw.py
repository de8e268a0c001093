"""Drawing any obstacle or region: as lines, a rectangle, a circle or freehand."""

from math import dist
from typing import Any

from defilade.editor import fittings, picking, snapping, wall_lines
from defilade.editor.belonging import FITTINGS, is_fitting, is_wall
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.measuring import true_length
from defilade.editor.viewer import Viewer
from defilade.editor.wall_cuts import lying_along
from defilade.geometry.kernel import ring, simplified
from defilade.geometry.plane import Point, distance_to_segment, middle_of, nearest_on_segment
from defilade.scene import edits
from defilade.scene.kinds import KINDS, REGION_KINDS
from defilade.scene.model import Obstacle, Region, Scene

# Tools that draw a kind with a trait already set.
PRESETS: dict[str, dict[str, Any]] = {
    "secret-door": {"kind": "door", "secret": True},
    "one-way-wall": {"kind": "wall", "one_way": "right"},
}
# These are solid through, and this large when made by one tap.
_ROUND = {"narrow-tree": 0.2, "thick-tree": 0.42, "pillar": 0.42}
_OBLONG = {
    "rubble": (1, 1),
    "furniture": (1, 1),
    "large-furniture": (2, 1),
    "engine-block": (1, 1),
    "armored-vehicle": (4, 2),
}
_CLOUD = 1.5
_SHORTEST = 0.03


class DrawTool(Tool):
    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer)
        self.name = name
        self._traits = PRESETS.get(name, {"kind": name})
        self.kind: str = self._traits["kind"]
        self.shapes = _shapes(self.kind)
        self.shape = self.shapes[0]
        self._trail: list[Point] = []
        self._id = ""
        # In a run of taps: the first and last corners, and the wall that the last ends.
        self._first: Point | None = None
        self._corner: Point | None = None
        self._run: str | None = None

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self.busy:
            return "Tap the next corner."
        if self.kind in FITTINGS:
            return "Tap a wall to cut one in, or drag."
        if self.shape == "line":
            return "Drag, or tap corner to corner."
        return "Draw with one stroke." if self.shape == "freehand" else "Drag to size it, or tap."

    @property
    def busy(self) -> bool:
        return self._corner is not None

    @property
    def on_corners(self) -> bool:
        return self.shape != "circle" or self.kind in REGION_KINDS

    @property
    def run_so_far(self) -> tuple[Point, Point, str | None] | None:
        """A run of taps as plain values, from which another tool can go on with it."""
        return self._first and self._corner and (self._first, self._corner, self._run)

    @run_so_far.setter
    def run_so_far(self, run: tuple[Point, Point, str | None] | None) -> None:
        if run:
            (x0, y0), (x, y), self._run = run
            self._first, self._corner = (x0, y0), (x, y)
            self.sketch = Sketch(dots=[self._corner])

    def finish(self) -> None:
        self._corner = self._run = None

    def travelled(self) -> None:
        """A run of taps goes on from its last corner that is left."""
        run = self.viewer.world.find(self._run)
        if isinstance(run, Obstacle):
            self._corner = run.points[-1]
            self.sketch = Sketch(dots=[self._corner])
        else:
            super().travelled()

    def down(self, pointer: Pointer) -> bool:
        self._trail = [self._snapped(pointer)]
        self._id = self.viewer.fresh_id("r" if self.kind in REGION_KINDS else "w")
        return True

    def hover(self, pointer: Pointer) -> None:
        if self.shape == "line":
            at = self._snapped(pointer)
            self._guide(self._corner or at, at, line=True)

    def move(self, pointer: Pointer) -> None:
        self.finish()
        if self.shape == "freehand":
            self._trail.append(snapping.tidy(pointer.at))
            self.sketch = Sketch(line=tuple(self._trail))
            return
        end = self._end(pointer)
        self._guide(self._trail[0], end)
        self.viewer.preview = self._with(self._dragged(end))

    def drop(self, pointer: Pointer) -> None:
        if self.shape == "freehand":
            closes = dist(pointer.at, self._trail[0]) < 1.5 * pointer.reach and len(self._trail) > 4
            end = self._trail[0] if closes else self._snapped(pointer)
            points = simplified([*self._trail, end], max(0.02, 2.5 * pointer.pixel))
        else:
            points = self._dragged(self._end(pointer))
        self.sketch = Sketch()
        self.viewer.commit(self._with(points))

    def tap(self, pointer: Pointer) -> None:
        viewer = self.viewer
        if self.shape != "line":
            if not self._is_there(points := self._stamp(pointer), min(0.3, pointer.reach)):
                viewer.commit(self._with(points))
        elif self._corner is None:
            if not (self.kind in FITTINGS and self._fit_into_wall(pointer)):
                self._corner = self._first = self._trail[0]
        elif dist(self._corner, self._trail[0]) < max(_SHORTEST, pointer.reach / 2):
            self.finish()
        else:
            self._go_on(self._corner, self._trail[0])
        self.sketch = Sketch(dots=[self._corner] if self._corner else [])

    def _go_on(self, corner: Point, end: Point) -> None:
        viewer = self.viewer
        run = viewer.world.find(self._run)
        if isinstance(run, Obstacle) and run.points[-1] == corner:
            longer = edits.revise(run, points=[*run.points, end])
            viewer.commit(self._laid(edits.swap(viewer.scene, run, longer), longer, [corner, end]))
        else:
            viewer.commit(self._with([corner, end]))
            self._run = self._id
        self._corner = end
        if self.kind in FITTINGS or end == self._first:
            self.finish()

    def _snapped(self, pointer: Pointer) -> Point:
        viewer, scene = self.viewer, self.viewer.scene
        if self.shape == "circle":
            snap = snapping.cell_center if self.kind in _ROUND else snapping.grid_corner
            return snap(scene.grid, pointer.at) if viewer.snapping else snapping.tidy(pointer.at)
        if self.shape == "freehand" and not picking.obstacles_near(
            viewer.world, pointer.at, pointer.reach
        ):
            return snapping.tidy(pointer.at)
        return snapping.wall_point(viewer.world, pointer, viewer.snapping)

    def _end(self, pointer: Pointer) -> Point:
        return pointer.at if self.shape == "circle" else self._snapped(pointer)

    def _guide(self, start: Point, end: Point, line: bool = False) -> None:
        words = true_length(self.viewer.scene, start, end) if start != end else ""
        guide = (start, end) if line else ()
        self.sketch = Sketch(guide, (start, end), words=words, anchor=start)

    def _dragged(self, end: Point) -> list[Point]:
        start = self._trail[0]
        if self.shape == "line":
            return [start, end]
        if self.shape == "rectangle":
            # A drag that snaps flat still means a shape, not a line drawn twice.
            x, y = (to if to != at else at + 0.5 for at, to in zip(start, end, strict=True))
            return [start, (x, start[1]), (x, y), (start[0], y), start] if start != end else []
        radius = dist(start, end)
        if self.viewer.snapping and radius > 0.75:
            radius = round(radius * 2) / 2
        return _circle(start, radius)

    def _stamp(self, pointer: Pointer) -> list[Point]:
        if self.shape != "rectangle":
            return _circle(self._trail[0], _ROUND.get(self.kind, _CLOUD))
        width, height = _OBLONG.get(self.kind, (2, 2))
        grid, snaps = self.viewer.scene.grid, self.viewer.snapping
        x, y = (
            snapping.cell_center(grid, pointer.at, size, snaps)[i]
            for i, size in enumerate((width, height))
        )
        turns = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        return [snapping.tidy((x + dx * width / 2, y + dy * height / 2)) for dx, dy in turns]

    def _fit_into_wall(self, pointer: Pointer) -> bool:
        """Whether the tap was on a wall. One on a door, as in a double tap, adds none."""
        viewer, at, grid = self.viewer, pointer.at, self.viewer.scene.grid
        near = picking.obstacles_near(viewer.world, at, max(0.2, pointer.reach))
        near = [o for o in near if is_fitting(o) or is_wall(o)]
        nearest = min(
            near,
            key=lambda o: picking.distance_to(o, at) - _SHORTEST * is_fitting(o),
            default=None,
        )
        if nearest and not is_fitting(nearest):
            a, b = min(picking.segments_of(nearest), key=lambda s: distance_to_segment(at, *s))
            middle = nearest_on_segment(at, a, b)
            if viewer.snapping and grid.type == "square" and dist(a, b) >= 1 and _is_level(a, b):
                middle = nearest_on_segment(snapping.cell_center(grid, middle), a, b)
            viewer.commit(self._with(wall_lines.stretch_at(viewer.world, middle, 1, _SHORTEST)))
        return nearest is not None

    def _is_there(self, points: list[Point], reach: float) -> bool:
        """Whether one like it is, as at the second tap of a double one."""
        scene, middle = self.viewer.here, middle_of(points)
        return any(
            thing.kind == self.kind and dist(middle_of(thing.points), middle) < reach
            for things in (scene.regions, picking.obstacles_near(self.viewer.world, points[0], 1))
            for thing in things
        )

    def _with(self, points: list[Point]) -> Scene:
        scene = self.viewer.scene
        if not points or all(dist(point, points[0]) < _SHORTEST for point in points):
            return scene
        solid = self.kind in _ROUND or self.kind in _OBLONG
        if self.kind in REGION_KINDS or (solid and self.shape != "line"):
            points = points[:-1] if points[0] == points[-1] else points
            if len(points) < 3:
                return scene
        if self.kind in FITTINGS and len(points) == 2:
            points = wall_lines.following_the_wall(self.viewer.world, *points)
        fields = {"id": self._id, "points": points, "storey": self.viewer.storey, **self._traits}
        if self.kind in REGION_KINDS:
            return edits.add(scene, edits.make(Region, **fields))
        if solid and self.shape != "line":
            fields["filled"] = True
        new = edits.make(Obstacle, **fields)
        if is_fitting(new):
            return fittings.set_in(self.viewer.world, new)
        return self._laid(edits.add(scene, new), new, points)

    def _laid(self, scene: Scene, wall: Obstacle, points: list[Point]) -> Scene:
        """No wall runs through a fitting, whichever of the two is drawn first."""
        world = self.viewer.world
        if is_wall(wall) and any(map(is_fitting, lying_along(world, points))):
            return fittings.kept_open(world.at(scene), wall, points)
        return scene


def label_of(name: str) -> str:
    if name == "ditch":
        return "Trench"
    words = KINDS[name].label if name in KINDS else " ".join(name.rsplit("-", 1))
    return words.capitalize()


def _shapes(kind: str) -> tuple[str, ...]:
    """The usual one comes first."""
    if kind in FITTINGS:
        return ("line",)
    if kind == "unlit":
        return "rectangle", "circle", "freehand"
    if kind in REGION_KINDS or kind in _ROUND:
        return "circle", "rectangle", "freehand"
    if kind in _OBLONG:
        return "rectangle", "circle", "line", "freehand"
    return "line", "rectangle", "circle", "freehand"


def _is_level(a: Point, b: Point) -> bool:
    return a[0] == b[0] or a[1] == b[1]


def _circle(center: Point, radius: float) -> list[Point]:
    points = [snapping.tidy(p) for p in ring(center, radius, 16 if radius < 1 else 32)]
    return [*points, points[0]]
