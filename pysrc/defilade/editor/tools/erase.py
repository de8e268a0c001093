"""Rubbing things out. A long wall loses only the segments that are touched."""

from itertools import pairwise
from math import ceil, dist
from operator import attrgetter

from defilade.editor import picking, wall_cuts
from defilade.editor.gesture import Pointer, Tool
from defilade.editor.wall_ends import IN_LINE
from defilade.geometry.plane import Point, between, bounds, distance_to_segment, nearest_on_segment
from defilade.scene import edits
from defilade.scene.model import Floor, Obstacle, Region, Scene, Surface, Thing
from defilade.world.world import World

_TRAITS = attrgetter("kind", "bottom", "top", "filled", "opening")
# In squares.
_WIDE = 64


class EraseTool(Tool):
    name = "erase"
    hint = "Tap a thing, or drag across several."

    def down(self, pointer: Pointer) -> bool:
        self._last, self._world = pointer, self.viewer.world
        self._wide: Surface | None = None
        # Clouds, blocks and hills that the stroke is over. They go only if nothing on them does.
        self._beneath: dict[str, Thing] = {}
        return True

    def move(self, pointer: Pointer) -> None:
        start = self._last.at
        steps = min(200, ceil(dist(start, pointer.at) / pointer.reach))
        for step in range(steps + 1):
            self._rub(pointer._replace(at=between(start, pointer.at, step / (steps or 1))))
        self.viewer.preview, self._last = self._erased(), pointer

    def drop(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._commit()

    def tap(self, pointer: Pointer) -> None:
        self._rub(pointer)
        self._commit()

    def _commit(self) -> None:
        """A floor or a wide hill lies under every stray tap, so it goes only if the GM says so."""
        scene = self._erased()
        if self._wide and scene is self.viewer.scene:
            noun = self._wide.kind or "terrace"
            self.warning = f"Only the {noun} is there."
            self.offers = [(f"Delete the whole {noun}", ["delete", self._wide.id])]
        self.viewer.commit(scene)

    def _rub(self, pointer: Pointer) -> None:
        world, thing = self._world, picking.thing_at(self._world, pointer, self.viewer.placements)
        thing = thing or picking.surface_at(world, pointer.at)
        if isinstance(thing, Surface) and _is_wide(world.scene, thing):
            self._wide = thing
        elif isinstance(thing, Surface):
            self._beneath |= {part.id: part for part in picking.whole_of(world.scene, thing)}
        elif isinstance(thing, Region) or (
            isinstance(thing, Obstacle)
            and thing.filled
            and picking.distance_to(thing, pointer.at) > pointer.reach
        ):
            self._beneath[thing.id] = thing
        elif thing:
            self._world = world.at(_without(world, thing, pointer.at))

    def _erased(self) -> Scene:
        scene = self._world.scene
        return edits.remove(scene, *self._beneath.values()) if scene is self.viewer.scene else scene


def _is_wide(scene: Scene, surface: Surface) -> bool:
    """Whether it could be taken for bare ground."""
    if isinstance(surface, Floor):
        return surface.kind != "stairwell"
    points = [point for step in picking.run_of(scene, surface) for point in step.points]
    left, top, right, bottom = bounds(points)
    return (right - left) * (bottom - top) > _WIDE


def _without(world: World, thing: Thing, at: Point) -> Scene:
    if not isinstance(thing, Obstacle) or thing.filled or thing.has_opening:
        return edits.remove(world.scene, thing)

    def is_alike(other: Obstacle) -> bool:
        return bool(_TRAITS(other) == _TRAITS(thing))

    side = min(pairwise(thing.points), key=lambda side: distance_to_segment(at, *side))
    if dist(*side) < IN_LINE:
        spans = [(0.0, 1.0) if other == side else None for other in pairwise(thing.points)]
        return wall_cuts.without_spans(world, thing, spans)
    # Rooms that were drawn one by one have two walls between them. The shorter says how much goes.
    foot = nearest_on_segment(at, *side)
    stacked = [
        other
        for wall in picking.obstacles_near(world, foot, IN_LINE)
        if is_alike(wall)
        for other in pairwise(wall.points)
        if distance_to_segment(foot, *other) <= IN_LINE and wall_cuts.shared(*side, *other)
    ]
    return wall_cuts.cut_for(world, min([side, *stacked], key=lambda ends: dist(*ends)), is_alike)
