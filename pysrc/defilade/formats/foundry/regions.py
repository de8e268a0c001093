"""What a scene's regions and the Levels module's drawings say of floors, stairs and darkness."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import (
    SCRIPT,
    SHADOW,
    STAIRS,
    SURFACE,
    Behavior,
    Document,
    Drawing,
    Region,
)
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.shapes import drawn, patch_of
from defilade.formats.imported import Report
from defilade.geometry.patches import Patch
from defilade.geometry.plane import area_within
from defilade.scene.errors import quote

_LEVELS_SCRIPT = re.compile(r"RegionHandler\.(stair|stairUp|stairDown|elevator)\(")
# A lift's stops are written "0,Hall|10,Loft".
_STOP = re.compile(r"""(?:^|[|"'`])\s*(-?\d{1,9}(?:\.\d+)?)\s*,""")
_HOLE, _LIFT, _ONE_WAY, _STAIRS = 1, 3, (21, 22), (2, 3, 21, 22)
_ONE_WAY_STAIRS = "one-way stairway~ made to lead both ways"
_SHELTER = "suppressWeather"
_HARMLESS = (_SHELTER, "displayScrollingText", "pauseGame")
_UNREAD = {
    "teleportToken": "teleport~",
    "applyActiveEffect": "effect~ that a region puts on tokens",
    "toggleBehavior": "switch region~",
    **dict.fromkeys((SCRIPT, "executeMacro"), "region script~"),
    **dict.fromkeys(
        ("modifyMovementCost", "dnd5e.difficultTerrain"), "region~ of difficult ground"
    ),
}
_MOST_KINDS_NAMED = 5


class Surface(NamedTuple):
    patch: Patch
    height: float
    levels: tuple[str, ...] = ()


class Hole(NamedTuple):
    """It opens the floors from `bottom` to `top`."""

    patch: Patch
    bottom: float
    top: float


class Stairway(NamedTuple):
    patch: Patch
    floors: list[Floor]


class Shadow(NamedTuple):
    """A region whose level of darkness is `darkness`, which may be less than the scene's."""

    patch: Patch
    region: Region
    darkness: float


class Regions:
    """Reads them all, and reports those that it cannot."""

    def __init__(
        self, document: Document, floors: Sequence[Floor], canvas: Canvas, report: Report
    ) -> None:
        self._document, self._floors, self._report = document, floors, report
        self._kinds_named: set[str] = set()
        self.surfaces: list[Surface] = []
        self.holes: list[Hole] = []
        self.stairways: list[Stairway] = []
        self.shadows: list[Shadow] = []
        self.shelters: list[tuple[Patch, Region]] = []
        # Whether the file says where its floors are, so that none is to be guessed.
        self.has_surfaces = any(b.type == SURFACE for r in document.regions for b in r.behaviors)
        for region in document.regions:
            working = [b for b in region.behaviors if not (b.disabled or region.hidden)]
            report.left_out("region~ with no behavior", not region.behaviors)
            for off in (b for b in region.behaviors if b not in working):
                what = "stairway~" if off.type == STAIRS else "region behavior~"
                report.left_out(f"{what} switched off")
            if read := [behavior for behavior in working if self._is_read(behavior)]:
                patch = patch_of(region.shapes, canvas, bool(document.levels), report)
                report.guessed("region~ read past the walls that bound it", region.is_walled_in)
                for behavior in read:
                    self._add(region, behavior, patch)
        for drawing in document.drawings:
            self._add_drawing(drawing, canvas)

    def _is_read(self, behavior: Behavior) -> bool:
        kind = behavior.type
        if kind in (SURFACE, STAIRS, SHADOW) or _LEVELS_SCRIPT.search(behavior.script):
            return True
        if kind == _SHELTER and len(self._document.levels) > 1:
            return True
        if kind in _UNREAD:
            self._report.left_out(_UNREAD[kind])
        elif kind not in _HARMLESS:
            if len(self._kinds_named) < _MOST_KINDS_NAMED:
                self._kinds_named.add(kind)
            name = f"the kind {quote(kind)}" if kind in self._kinds_named else "other kinds"
            self._report.left_out(f"region behavior~ of {name}")
        return False

    def _add(self, region: Region, behavior: Behavior, patch: Patch) -> None:
        report = self._report
        if not any(floor.has(region) for floor in self._floors):
            report.left_out("region~ on no floor")
        elif behavior.type == SURFACE:
            self._add_surfaces(region, behavior, patch)
        elif behavior.type == _SHELTER:
            self.shelters.append((patch, region))
        elif behavior.type == SHADOW:
            own, by = self._document.darkness or 0, behavior.modifier
            darkness = (by, own * (1 - by), 1 - (1 - own) * (1 - by))[behavior.mode]
            self.shadows.append(Shadow(patch, region, round(darkness, 9)))
        elif behavior.actions and {"walk", "climb"}.isdisjoint(behavior.actions):
            report.left_out("way~ between levels that cannot be walked")
        elif region.levels and behavior.type == STAIRS:
            self._add_stairway(patch, [f for f in self._floors if f.id in region.levels])
        else:
            report.guessed(_ONE_WAY_STAIRS, bool(re.search("stair(Up|Down)", behavior.script)))
            floors = self._stops(behavior.script) or self._between(region.bottom, region.top)
            self._add_stairway(patch, floors)

    def _add_surfaces(self, region: Region, behavior: Behavior, patch: Patch) -> None:
        report = self._report
        if not behavior.sight:
            report.left_out("see-through surface~", behavior.move or behavior.light)
            return
        report.guessed("surface~ made to stop light", not behavior.light)
        report.guessed("surface~ made to stop movement and shots", not behavior.move)
        for end, height in (("bottom", region.bottom), ("top", region.top)):
            if behavior.placement in (end, "both"):
                if height is None:
                    report.left_out("surface~ with no height")
                else:
                    self.surfaces.append(Surface(patch, height, region.levels))

    def _add_drawing(self, drawing: Drawing, canvas: Canvas) -> None:
        bottom, top = drawing.bottom, drawing.top
        if bottom is None or top is None or drawing.mode not in (_HOLE, *_STAIRS):
            self._report.left_out("drawing~")
        elif drawing.mode == _HOLE:
            self.holes.append(Hole(drawn(drawing, canvas), bottom, top))
        elif drawing.locked:
            self._report.left_out("locked stairway~")
        else:
            self._report.guessed(_ONE_WAY_STAIRS, drawing.mode in _ONE_WAY)
            stops = self._stops(drawing.stops) if drawing.mode == _LIFT else []
            # The module's stairs lead to one above their top.
            self._add_stairway(drawn(drawing, canvas), stops or self._between(bottom, top + 1))

    def _stops(self, lift: str) -> list[Floor]:
        heights = set(map(float, _STOP.findall(lift)))
        return [floor for height in heights for floor in self._between(height, height)]

    def _between(self, bottom: float | None, top: float | None) -> list[Floor]:
        low, high = -inf if bottom is None else bottom, inf if top is None else top
        return [floor for floor in self._floors if low < floor.next_up and floor.lowest <= high]

    def _add_stairway(self, patch: Patch, floors: list[Floor]) -> None:
        if not any(area_within(ring) for ring, _ in patch):
            self._report.left_out("stairway~ of no size")
        elif len({floor.bottom for floor in floors}) > 1:
            self.stairways.append(Stairway(patch, floors))
        else:
            self._report.left_out("stairway~ to no other floor")
