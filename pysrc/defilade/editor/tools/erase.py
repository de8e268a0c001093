"""Rubbing things out. A long wall loses only the segments that are touched."""

from itertools import pairwise
from math import ceil, dist

from defilade.editor import picking, reshaping
from defilade.editor.gesture import Pointer, Tool
from defilade.geometry.plane import between, distance_to_segment
from defilade.scene import edits
from defilade.scene.kinds import KINDS
from defilade.scene.model import Obstacle, Scene
from defilade.world.world import World


class EraseTool(Tool):
    name = "erase"
    hint = "Tap a thing, or drag across several."
    _last = Pointer((0, 0))

    def down(self, pointer: Pointer) -> bool:
        self._last = pointer
        return True

    def move(self, pointer: Pointer) -> None:
        world, start = self.viewer.shown.world, self._last.at
        steps = min(200, ceil(dist(start, pointer.at) / pointer.reach))
        for step in range(steps + 1):
            at = between(start, pointer.at, step / (steps or 1))
            world = world.at(_erased(world, pointer._replace(at=at)))
        self.viewer.preview, self._last = world.scene, pointer

    def drop(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.viewer.commit(self.viewer.shown.scene)

    def tap(self, pointer: Pointer) -> None:
        self.viewer.commit(_erased(self.viewer.world, pointer))


def _erased(world: World, pointer: Pointer) -> Scene:
    scene, thing = world.scene, picking.thing_at(world, pointer)
    if thing is None:
        return scene
    if (
        isinstance(thing, Obstacle)
        and reshaping.is_cuttable(thing)
        and not KINDS[thing.kind].opening
    ):
        away = [distance_to_segment(pointer.at, a, b) for a, b in pairwise(thing.points)]
        nearest = away.index(min(away))
        spans = [(0.0, 1.0) if i == nearest else None for i in range(len(away))]
        return reshaping.without_spans(world, thing, spans)
    return edits.remove(scene, thing)
