"""Laying a floor, a balcony, a bridge or a roof, and cutting a stairwell. A tap fills a room."""

from collections.abc import Sequence

from defilade.editor import picking, reshaping
from defilade.editor.gesture import Pointer
from defilade.editor.rails import sides_of
from defilade.editor.snapping import tidy
from defilade.editor.tools.surface import SurfaceTool
from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Point, middle_of
from defilade.scene import edits
from defilade.scene.model import Floor, Obstacle, Scene
from defilade.scene.storeys import elevation_of, next_to, with_storey_at

FLOORS = ("floor", "balcony", "bridge", "roof", "stairwell")

# In feet.
_STOREY = 10


class FloorTool(SurfaceTool):
    """Its height picks the storey, which is made if there is none, and then comes into view."""

    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name, ("rectangle", "circle", "freehand"))
        self.asks = "" if name == "stairwell" else "Height"
        self._laid_on = self._began_on = viewer.storey

    @property
    def hint(self) -> str:  # type: ignore[override]
        return "Drag, or tap a walled room." if self._fills else super().hint

    @property
    def _fills(self) -> bool:
        return self.name in ("floor", "roof") and self.shape != "freehand"

    @property
    def usual(self) -> float:
        scene, storey = self.viewer.scene, self.viewer.storey
        here, above = elevation_of(scene, storey), next_to(scene, storey, 1)
        # A second roof goes beside the first, and not over it.
        roofs = self.name == "roof" and (storey != self._laid_on or storey == self._began_on)
        if self.name == "bridge" or not (roofs or storey is None):
            return here
        return elevation_of(scene, above[0]) if above else here + self._in_units(_STOREY)

    def drop(self, pointer: Pointer) -> None:
        before = self.viewer.scene
        super().drop(pointer)
        self._follow(before)

    def tap(self, pointer: Pointer) -> None:
        viewer, before = self.viewer, self.viewer.scene
        if not self._fills:
            super().tap(pointer)
        elif room := self._room(pointer.at):
            if not self._is_there([*room, room[0]], 0) or self.usual != self._level:
                viewer.commit(self._with(room))
        else:
            self.warning = "No walls close in round there. Drag out the floor, or use Find gaps."
        self._follow(before)

    @property
    def _level(self) -> float:
        return elevation_of(self.viewer.scene, self.viewer.storey)

    def _follow(self, before: Scene) -> None:
        if self.viewer.scene is not before:
            self.viewer.show_storey(self._laid_on)

    def _room(self, at: Point) -> list[Point] | None:
        """By the walls of the storey in view, or failing that of the one below."""
        viewer = self.viewer
        storeys = viewer.storey, *next_to(viewer.scene, viewer.storey, -1)[:1]
        rooms = (picking.room_at(viewer.world.on(storey), at) for storey in storeys)
        return next((list(map(tidy, room)) for room in rooms if room), None)

    def _made(self, points: list[Point]) -> Scene:
        viewer, fresh = self.viewer, self.viewer.fresh_ids("f")
        scene, storey = with_storey_at(viewer.scene, self._elevation(points))
        floor = edits.make(Floor, id=next(fresh), kind=self.name, points=points, storey=storey)
        self._laid_on, scene = storey, reshaping.added(scene, floor)
        if self.name in ("floor", "roof"):
            # Under the stairwells that are already cut.
            return scene.model_copy(update={"floors": (floor, *scene.floors[:-1])})
        if self.name != "balcony":
            return scene
        sides = sides_of(viewer.world.at(scene).on(storey), points)
        walls = (
            edits.make(
                Obstacle, id=next(fresh), kind=kind, points=run, part_of=floor.id, storey=storey
            )
            for kind, run in sides
        )
        return reshaping.added(scene, *walls)

    def _elevation(self, points: Sequence[Point]) -> float:
        viewer, relief = self.viewer, self.viewer.context.terrain.relief
        if self.name == "stairwell":
            over = next_to(viewer.scene, None, 1)[:1] if viewer.storey is None else []
            middle = middle_of(points)
            floored = (key for key in over if relief.under(key, middle) == key)
            return elevation_of(viewer.scene, next(floored, viewer.storey))
        if self.height is not None:
            return self.height
        # A bridge is as high as its higher bank.
        return (
            self._level + max(map(self._surface, points)) if self.name == "bridge" else self.usual
        )
