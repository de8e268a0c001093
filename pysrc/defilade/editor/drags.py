"""What a press that travels does to the thing or the handle under it."""

from dataclasses import replace
from math import atan2, ceil, degrees, dist, hypot
from typing import TYPE_CHECKING, Protocol

from defilade.editor import aiming, picking, snapping
from defilade.editor.belonging import is_fitting
from defilade.editor.gesture import Pointer, Sketch
from defilade.editor.moving import Corner, Shift
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point
from defilade.rules.areas import aim
from defilade.rules.areas.shapes import origin_of, pitch_to, radius_of, rise, tilts
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import Area, Light, Marking, Scene, Thing, Token, find_token, points_of
from defilade.slices import Slice
from defilade.world.distance import length_text
from defilade.world.figures import Figure

if TYPE_CHECKING:
    from defilade.fight.movement import DragRoute, RouteSketch

# In degrees.
_TURN = 5


class Drag(Protocol):
    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        """The scene if it were let go here."""


class Sizing:
    def __init__(self, viewer: Viewer, area: Area) -> None:
        self._viewer, self._area = viewer, area

    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        area, sketch = dragged_out(self._viewer, self._area, pointer)
        return edits.put(self._viewer.scene, area), sketch


class Aiming:
    """A drag that turns a light, or the token that carries one."""

    def __init__(self, viewer: Viewer, thing: Light | Token) -> None:
        self._viewer, self._thing = viewer, thing

    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        viewer, thing, step = self._viewer, self._thing, _TURN if self._viewer.snapping else 1
        turn = degrees(atan2(pointer.at[1] - thing.y, pointer.at[0] - thing.x))
        way = round(turn / step) * step % 360
        turned = edits.revise(thing, **{"direction" if isinstance(thing, Light) else "facing": way})
        sketch = Sketch(words=f"{way}\N{DEGREE SIGN}", anchor=(thing.x, thing.y))
        return edits.put(viewer.scene, turned), sketch


class Reshaping:
    def __init__(self, viewer: Viewer, corner: Corner) -> None:
        self._viewer, self._corner = viewer, corner

    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        viewer, corner = self._viewer, self._corner
        if any(isinstance(owner, Marking) for owner in corner.owners.values()):
            return corner.to(snapping.tidy(pointer.at)), Sketch()
        point = snapping.wall_point(viewer.world, pointer, viewer.snapping, corner.owners)
        return corner.to(point), Sketch()


class Carry:
    """A thing dragged by its body, with the rest of the selection if it is `chosen`."""

    def __init__(self, viewer: Viewer, grabbed: Thing, start: Point, chosen: bool) -> None:
        self._viewer, self._grabbed, self._start, self._chosen = viewer, grabbed, start, chosen
        self._anchor = points_of(grabbed)[0]
        self._shift: Shift | None = None
        self._routing: DragRoute | None = None
        self._route: RouteSketch | None = None
        self._last: tuple[Point, Scene] | None = None

    @property
    def searching(self) -> bool:
        return self._route is not None and not self._route.settled

    @property
    def sketch(self) -> Sketch:
        if (route := self._route) is None:
            return Sketch()
        ends = route.points[0], route.points[-1]
        return Sketch(route.points, ends, None, route.words, ends[1], bool(route.trouble))

    def to(self, pointer: Pointer) -> tuple[Scene, Sketch]:
        shift, (x, y) = self._shift or self._take_up(), self._anchor
        finger = x + pointer.at[0] - self._start[0], y + pointer.at[1] - self._start[1]
        landing = self._landing(finger)
        if self._last is None or self._last[0] != landing:
            self._last = landing, shift.by(landing[0] - x, landing[1] - y)
            self.search(Slice(0))
        lag = finger[0] - landing[0], finger[1] - landing[1]
        return self._last[1], replace(self.sketch, lag=lag if self._routing else None)

    def search(self, time: Slice) -> None:
        if self._routing and self._last:
            landing, scene = self._last
            storey = find_token(scene, self._grabbed.id).storey if scene.storeys else None
            self._route = self._routing.to(landing, storey, time)

    def _take_up(self) -> Shift:
        """Not before the press travels, for most are taps."""
        viewer, grabbed = self._viewer, self._grabbed
        if not self._chosen:
            viewer.select([grabbed.id])
        if isinstance(grabbed, Token | Area) and len(viewer.selection) == 1:
            aiming.dragged(viewer, grabbed)
        if isinstance(grabbed, Token):
            # Imported here, so that the page starts without the searches.
            from defilade.fight.movement import DragRoute

            self._routing = DragRoute(viewer.context, viewer.context.figures[grabbed.id])
        self._shift = Shift(viewer.world, list(filter(viewer.may_move, viewer.chosen)))
        return self._shift

    @property
    def _is_a_lone_door(self) -> bool:
        return len(self._viewer.selection) == 1 and is_fitting(self._grabbed)

    def _landing(self, to: Point) -> Point:
        grid, anchor = self._viewer.scene.grid, self._anchor
        if (
            not self._viewer.snapping
            or grid.type == "gridless"
            or isinstance(self._grabbed, Marking)
            # Whole hexes would take a door off its wall.
            or (grid.type != "square" and self._is_a_lone_door)
        ):
            return snapping.tidy(to)
        if isinstance(self._grabbed, Token):
            return snapping.cell_center(grid, to, self._grabbed.size)
        # Anything else moves by whole steps, and so keeps its own place within a square.
        snap = snapping.grid_corner if grid.type == "square" else snapping.cell_center
        origin = snap(grid, (grid.shift[0] + 0.1, grid.shift[1] + 0.1))
        x, y = snap(grid, (origin[0] + to[0] - anchor[0], origin[1] + to[1] - anchor[1]))
        return anchor[0] + x - origin[0], anchor[1] + y - origin[1]


def dragged_out(viewer: Viewer, area: Area, pointer: Pointer) -> tuple[Area, Sketch]:
    """The area reaching to the pointer, and its length to show meanwhile.

    A cone, a line or a cube that is dragged onto a token is aimed up or down at it.
    """
    context, tip = viewer.context, pointer.at
    area, grid = viewer.world.placed(area), viewer.scene.grid
    origin, rim = (area.x, area.y), radius_of(context, area) - grid.to_squares(area.length)
    squares = dist(origin, tip) - rim
    squares = max(1, round(squares)) if viewer.snapping else max(0.1, round(squares, 2))
    direction = round(degrees(atan2(tip[1] - area.y, tip[0] - area.x)), 1)
    if viewer.snapping and grid.type == "square" and _follows_the_grid(viewer, area):
        direction = round(direction / 45) * 45
    area = edits.revise(area, length=round(grid.from_squares(squares), 4), direction=direction)
    words = ""
    if tilts(context, area) and (target := _pointed_at(viewer, area, pointer)):
        area = _reaching(context, edits.revise(area, pitch=None), target)
        if aim.aimed(context, area).pitch:
            words = f", at {target.label}"
    return area, Sketch(words=length_text(area.length, grid) + words, anchor=origin)


def _pointed_at(viewer: Viewer, area: Area, pointer: Pointer) -> Figure | None:
    """The token under the pointer, of those that can be seen from above in this storey's view."""
    context = viewer.context
    shown = (
        one.token
        for one in context.figures.values()
        if one.token and one.id != area.source
        if one.storey in (viewer.storey, context.terrain.relief.under(viewer.storey, one.center))
    )
    token = picking.nearest_token(shown, pointer, viewer.placements)
    return context.figures[token.id] if token else None


def _reaching(context: Context, area: Area, target: Figure) -> Area:
    """Aimed at the target, and lengthened along the slant if that is needed to get there."""
    origin = origin_of(context, area)
    if area.shape != "cube" and pitch_to(context, area, origin, target):
        up = rise(context, area, origin, target) + 0.5
        slant = ceil(hypot(dist(origin.center, target.center), up))
        area = edits.revise(area, length=max(area.length, context.grid.from_squares(slant)))
    return aim.aimed_to_catch(context, area, target)


def _follows_the_grid(viewer: Viewer, area: Area) -> bool:
    counted = viewer.context.rules.game.areas.method == "counted"
    return area.shape == "cube" or (area.shape == "cone" and counted)
