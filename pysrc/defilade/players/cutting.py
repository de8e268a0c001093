"""A scene's terrain, cut down to what stands on or beside some ground."""

from collections.abc import Iterator, Sequence
from operator import is_
from typing import Any, TypeVar

from defilade.geometry.cells import PER_SQUARE, Cells, union
from defilade.geometry.clipping import polygon_within
from defilade.geometry.kernel import PolygonSet, boxes_meet
from defilade.geometry.plane import Box, Point, bounds
from defilade.players.known_ground import surroundings, views_of, where_known
from defilade.players.sight import Ground, on
from defilade.players.wall_pieces import KnownLine, known_pieces, spans_beside
from defilade.remembered import Remembered, Same
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.changes import diff
from defilade.scene.model import (
    Floor,
    Obstacle,
    Outlined,
    Picture,
    Region,
    Scene,
    Storey,
    Surface,
    Terrace,
)

T = TypeVar("T", bound=Outlined)

# In squares. The rough edge of a long link's fog may lift this much of it.
_BEYOND = 2
# With more things edited than this, all are cut afresh.
_MOST_EDITS = 50
# An edit of any of these may change how everything else stands.
_FOUNDATIONS = ("grid", "storeys", "ground", "floors")


class Cutter:
    """Cuts a scene to some ground, and looks again only where either has changed since last time.

    What has not changed is the very same value.
    """

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._forget()

    def _forget(self) -> None:
        self._ground: Ground = {}
        self._kept = Remembered()
        self._lists: dict[str, tuple[Any, ...]] = {}
        # These are by id, and have only what is known. First, the box whose cells make it so.
        self._proofs: dict[str, Box] = {}
        self._lines: dict[str, KnownLine] = {}
        self._pieces: dict[str, Sequence[Any]] = {}

    def cut(self, context: Context, ground: Ground) -> Scene:
        """The pieces of an obstacle all have its id, so the result must be numbered afresh."""
        scene = context.scene
        edited = self._follow(scene)
        changed = _changed(self._ground, ground, edited)
        self._ground = ground
        if changed or edited:
            self._cut_obstacles(context, changed, edited)
            self._cut_the_rest(context, changed)
        for name in ("obstacles", "regions", "ground", "floors"):
            self._list_pieces(name, getattr(scene, name))
        return scene.model_copy(update=self._lists)

    def is_whole(self, thing: Outlined) -> bool:
        """Whether the last cut has all of it, in one piece."""
        pieces = self._pieces.get(thing.id, ())
        return len(pieces) == 1 and pieces[0].points == thing.points

    def _follow(self, scene: Scene) -> list[Box]:
        """Forget the things that have gone. It returns where those were, and where new ones are."""
        before, self._scene = self._scene or scene, scene
        walls = diff(before.obstacles, scene.obstacles)
        regions = diff(before.regions, scene.regions)
        went: list[Outlined] = [*walls[0], *regions[0]]
        edited: list[Outlined] = [*went, *walls[1], *regions[1]]
        is_rebuilt = any(getattr(before, n) != getattr(scene, n) for n in _FOUNDATIONS)
        if is_rebuilt or len(edited) > _MOST_EDITS:
            self._forget()
            return []
        for thing in went:
            for by_id in (self._proofs, self._lines, self._pieces):
                by_id.pop(thing.id, None)
        return [surroundings(thing.points) for thing in edited]

    def _near(self, name: str, things: Sequence[T], changed: Ground) -> Iterator[tuple[T, Box]]:
        """At least those whose surroundings have a changed cell, each with that box."""
        boxed = self._kept(
            name, Same(things), lambda: [(t, surroundings(t.points)) for t in things]
        )
        whole = _round([cells.box for cells in changed.values()]) if changed else None
        return (pair for pair in boxed if whole and boxes_meet(pair[1], whole))

    def _look_for(self, context: Context, thing: Outlined, box: Box, changed: Ground) -> bool:
        """Whether a thing that is never cut along its sides is known."""
        box = self._proofs.get(thing.id, box)
        if any(cells.reaches(box) for cells in changed.values()):
            self._proofs.pop(thing.id, None)
            if proof := where_known(context, thing, self._ground):
                self._proofs[thing.id] = proof
        return thing.id in self._proofs

    def _cut_obstacles(self, context: Context, changed: Ground, edited: Sequence[Box]) -> None:
        # Where lines are now known otherwise, so that those beside them may end elsewhere.
        unsettled, renewed = list(edited), set[KnownLine]()
        for obstacle, box in self._near("obstacles", context.scene.obstacles, changed):
            if not on(changed, obstacle.storey).reaches(box):
                continue
            new = self._known_line(context, obstacle, box, changed)
            if new is self._lines.get(obstacle.id):
                continue
            unsettled.append(box)
            if new:
                self._lines[obstacle.id], self._pieces[obstacle.id] = new, [obstacle]
                renewed.add(new)
            else:
                del self._lines[obstacle.id], self._pieces[obstacle.id]
        if unsettled:
            near = _plots(unsettled).meeting
            lines = (
                n for n in self._lines.values() if n in renewed or any(map(near, n.loose_ends))
            )
            self._end_lines([line for line in lines if may_be_cut(line.obstacle)])

    def _known_line(
        self, context: Context, obstacle: Obstacle, box: Box, changed: Ground
    ) -> KnownLine | None:
        """What is known of it. If that is as before, it is the very same value."""
        old, storey = self._lines.get(obstacle.id), obstacle.storey
        if not may_be_cut(obstacle):
            is_known = self._look_for(context, obstacle, box, changed)
            return (old or KnownLine.whole(obstacle)) if is_known else None
        spans = spans_beside(on(self._ground, storey), obstacle.points, old, on(changed, storey))
        if old and old.spans == spans:
            return old
        return KnownLine(obstacle, spans) if any(spans) else None

    def _end_lines(self, lines: Sequence[KnownLine]) -> None:
        """Work out their pieces."""
        ends = _plots([box for line in lines for box in line.loose_ends])
        near = [line for line in self._lines.values() if ends.meeting(line.box)]
        for storey in {one.obstacle.storey for one in lines}:
            here, others = (
                [n for n in some if n.obstacle.storey == storey] for some in (lines, near)
            )
            for line, pieces in zip(here, known_pieces(here, others), strict=True):
                self._keep(line.obstacle, pieces)

    def _cut_the_rest(self, context: Context, changed: Ground) -> None:
        """A terrace is known with all of its run."""
        scene = context.scene
        for name in ("regions", "ground", "floors"):
            for thing, box in self._near(name, getattr(scene, name), changed):
                self._look_for(context, thing, box, changed)
        runs = {one.run or one.id for one in scene.ground if one.id in self._proofs}
        things: list[Region | Surface] = [*scene.regions, *scene.ground, *scene.floors]
        for thing in things:
            is_in_a_run = isinstance(thing, Terrace) and (thing.run or thing.id) in runs
            if is_in_a_run or thing.id in self._proofs:
                boxes = self._boxes_for(context, thing)
                name, inputs = f"clipped {thing.id}", (Same(thing), boxes)
                self._keep(thing, self._kept(name, inputs, _clipped, thing, boxes))
            else:
                self._pieces.pop(thing.id, None)

    def _boxes_for(self, context: Context, thing: Region | Surface) -> list[Box] | None:
        """Where it is cut off: a little beyond the ground, so that no far outline is told.

        Stairs and ramps stay whole, for their top says which storey they lead to.
        """
        if isinstance(thing, Terrace) and thing.kind in ("stairs", "ramp"):
            return None
        if thing.kind == "unlit":
            # It follows the walls of whole buildings, so one box would give away their rooms.
            cells = on(self._ground, thing.storey)
            return self._kept(("blocks", thing.storey), cells, _blocks_round, cells)
        # A cloud or a hill may also stand in the line of a shot from another storey.
        storeys = views_of(context, thing) if isinstance(thing, Floor) else list(self._ground)
        boxes = [cells.box for key in storeys if (cells := on(self._ground, key))]
        return [_round(boxes, _BEYOND)]

    def _keep(self, thing: Outlined, outlines: Sequence[Sequence[Point]]) -> None:
        old = {piece.points: piece for piece in (*self._pieces.get(thing.id, ()), thing)}
        self._pieces[thing.id] = [
            old.get(points) or thing.model_copy(update={"points": points})
            for points in map(tuple, outlines)
        ]

    def _list_pieces(self, name: str, things: Sequence[Outlined]) -> None:
        pieces, old = self._pieces, self._lists.get(name, ())
        new = tuple(piece for one in things if one.id in pieces for piece in pieces[one.id])
        self._lists[name] = old if len(old) == len(new) and all(map(is_, old, new)) else new


def known_storeys(scene: Scene, ground: Ground, used: set[str | None]) -> tuple[Storey, ...]:
    """One that is `used` is kept even if none of it has been seen, but with no name."""
    return tuple(
        storey.model_copy(update={"picture": known_picture(storey.picture, on(ground, storey.id))})
        if on(ground, storey.id)
        else edits.make(Storey, id=storey.id, elevation=storey.elevation)
        for storey in scene.storeys
        if storey.id in used
    )


def known_picture(picture: Picture | None, cells: Cells) -> Picture | None:
    box = picture and picture.box
    return picture if box and cells.within(box) else None


def may_be_cut(obstacle: Obstacle) -> bool:
    return not (
        obstacle.filled or obstacle.has_opening or obstacle.is_pane or obstacle.kind == "door"
    )


def _changed(before: Ground, after: Ground, edited: Sequence[Box]) -> Ground:
    """The cells that have come or gone, and those beside an edit. No storey in it is empty."""
    changed = {}
    for storey in {**before, **after}:
        cells = on(after, storey)
        if found := union([cells ^ on(before, storey), *map(cells.within, edited)]):
            changed[storey] = found
    return changed


def _clipped(thing: Outlined, boxes: Sequence[Box] | None) -> list[Sequence[Point]]:
    if boxes is None:
        return [thing.points]
    return [points for box in boxes if (points := polygon_within(box, thing.points))]


def _blocks_round(cells: Cells) -> list[Box]:
    return list(cells.coarser(_BEYOND * PER_SQUARE).blocks())


def _plots(boxes: Sequence[Box]) -> PolygonSet:
    return PolygonSet([(box[:2], box[2:]) for box in boxes])


def _round(boxes: Sequence[Box], margin: float = 0) -> Box:
    return bounds([corner for box in boxes for corner in (box[:2], box[2:])], margin)
