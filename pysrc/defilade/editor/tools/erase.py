"""Rubbing things out. A long wall loses only the segments that are touched."""

from itertools import pairwise
from math import ceil, dist

from defilade.editor import picking, reshaping
from defilade.editor.gesture import Pointer, Tool
from defilade.geometry.plane import Point, between, distance_to_segment, nearest_on_segment
from defilade.scene import edits
from defilade.scene.kinds import KINDS
from defilade.scene.model import Obstacle, Region, Scene, Surface, Thing
from defilade.world.world import World


class EraseTool(Tool):
    name = "erase"
    hint = "Tap a thing, or drag across several."

    def down(self, pointer: Pointer) -> bool:
        self._last, self._world = pointer, self.viewer.world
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
        self.viewer.commit(self._erased())

    def tap(self, pointer: Pointer) -> None:
        self._rub(pointer)
        self.viewer.commit(self._erased())

    def _rub(self, pointer: Pointer) -> None:
        world, thing = self._world, picking.thing_at(self._world, pointer, self.viewer.placements)
        thing = thing or picking.surface_at(world, pointer.at)
        if isinstance(thing, Surface):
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


def _without(world: World, thing: Thing, at: Point) -> Scene:
    if (
        not isinstance(thing, Obstacle)
        or not reshaping.is_cuttable(thing)
        or KINDS[thing.kind].opening
    ):
        return edits.remove(world.scene, thing)
    side = min(pairwise(thing.points), key=lambda side: distance_to_segment(at, *side))
    if dist(*side) < reshaping.IN_LINE:
        spans = [(0.0, 1.0) if other == side else None for other in pairwise(thing.points)]
        return reshaping.without_spans(world, thing, spans)
    # Rooms that were drawn one by one have two walls between them. The shorter says how much goes.
    foot = nearest_on_segment(at, *side)
    stacked = [
        other
        for wall in picking.obstacles_near(world, foot, reshaping.IN_LINE)
        if reshaping.is_like(wall, thing)
        for other in pairwise(wall.points)
        if distance_to_segment(foot, *other) <= reshaping.IN_LINE
        and reshaping.shared(*side, *other)
    ]
    return reshaping.cut_for(world, min([side, *stacked], key=lambda ends: dist(*ends)), thing)
