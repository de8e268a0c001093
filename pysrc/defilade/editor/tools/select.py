"""Choosing the attacker and target, opening doors, and dragging things and their handles."""

from collections.abc import Callable
from math import atan2, degrees, dist
from typing import TYPE_CHECKING

from defilade.editor import picking, reshaping, snapping
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.measuring import counted_length
from defilade.geometry.plane import Point, bounds
from defilade.scene import edits
from defilade.scene.model import Area, Obstacle, Region, Scene, Thing, Token
from defilade.world.distance import length_text

if TYPE_CHECKING:
    from defilade.editor.editor import Editor

_MOST_HANDLES = 400

# Given a scene, the pointer and whether it has been let go: the scene after the drag.
Drag = Callable[[Scene, Pointer, bool], Scene]


class SelectTool(Tool):
    name = "select"

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self._start = Pointer((0, 0))
        self._thing: Thing | None = None
        self._drag: Drag | None = None

    def down(self, pointer: Pointer) -> bool:
        editor = self.editor
        thing = picking.thing_at(editor.visible, pointer)
        if editor.locked and not (isinstance(thing, Token | Area) or _is_door(thing)):
            thing = None
        self._start, self._thing = pointer, thing
        self._drag = self._by_handle(pointer) or self._by_body(thing)
        return self._drag is not None or (pointer.shift and not editor.locked)

    def move(self, pointer: Pointer) -> None:
        editor = self.editor
        if self._drag is None:
            editor.sketch = Sketch(box=bounds([self._start.at, pointer.at]))
        else:
            editor.preview = self._drag(editor.visible, pointer, False)

    def drop(self, pointer: Pointer) -> None:
        editor = self.editor
        if self._drag is None:
            boxed = picking.things_in(editor.visible, bounds([self._start.at, pointer.at]))
            editor.select(thing.id for thing in boxed)
        else:
            editor.commit(self._drag(editor.scene, pointer, True))
        editor.sketch = Sketch()

    def tap(self, pointer: Pointer) -> None:
        editor, thing = self.editor, self._thing
        if thing is None:
            # One tap on bare ground lets go of a wall, and the next of the shot.
            if set(editor.selection) <= {editor.source, editor.target} and not editor.locked:
                editor.aim(None, None)
            editor.select([editor.source] if editor.source else [])
        elif pointer.shift:
            others = [key for key in editor.selection if key != thing.id]
            editor.select(others if thing.id in editor.selection else [*others, thing.id])
        elif isinstance(thing, Token | Area):
            self._aim_at(thing)
        else:
            if _is_door(thing) and (door := picking.thing_with(editor.scene, thing.id)):
                assert isinstance(door, Obstacle)
                editor.commit(edits.put(editor.scene, edits.revise(door, open=not door.open)))
            if not editor.locked:
                editor.select([thing.id])

    def _aim_at(self, thing: Token | Area) -> None:
        editor = self.editor
        nobody_to_swap_with = thing.id == editor.target and editor.area
        if isinstance(thing, Area) or editor.source is None or nobody_to_swap_with:
            editor.aim(thing.id, None)
        elif thing.id == editor.target:
            editor.aim(thing.id, editor.source)
        elif (
            _allied(editor, thing, editor.source)
            and editor.target
            and not _allied(editor, thing, editor.target)
        ):
            editor.aim(thing.id, editor.target)
        elif thing.id != editor.source:
            editor.aim(editor.source, thing.id)
        editor.select([thing.id])

    def _by_handle(self, pointer: Pointer) -> Drag | None:
        editor = self.editor
        handle = min(handles(editor), key=lambda point: dist(point, pointer.at), default=None)
        if handle is None or dist(handle, pointer.at) > pointer.reach * 1.2:
            return None
        owner = editor.chosen[0]
        if isinstance(owner, Area):
            return lambda scene, now, _: edits.put(scene, aimed(editor, owner, now.at))
        assert isinstance(owner, Obstacle | Region)
        # Walls that meet at the corner come along, so that the joint stays shut.
        joined = (
            picking.obstacles_near(editor.scene, handle, 1e-6)
            if isinstance(owner, Obstacle)
            else []
        )
        owners = {thing.id: thing for thing in (owner, *joined) if handle in thing.points}

        def drag(scene: Scene, now: Pointer, _: bool) -> Scene:
            to = snapping.wall_point(scene, now, editor.snapping, owners)
            return edits.put(
                scene, *(reshaping.with_vertex(o, handle, to) for o in owners.values())
            )

        return drag

    def _by_body(self, grabbed: Thing | None) -> Drag | None:
        """A wall or region must be selected first: most drags that start on one mean to pan."""
        editor, start = self.editor, self._start.at
        if grabbed is None or not editor.may_move(grabbed):
            return None
        chosen = grabbed.id in editor.selection
        if isinstance(grabbed, Obstacle | Region) and not chosen:
            return None
        ids = editor.selection if chosen else (grabbed.id,)
        anchor, shot = picking.points_of(grabbed)[0], (editor.source, editor.target)
        # One of the target's friends takes up the fight from that side.
        turns = _allied(editor, grabbed, editor.target) and not editor.area
        foe = editor.source if turns else editor.target

        def drag(scene: Scene, now: Pointer, dropped: bool) -> Scene:
            to = anchor[0] + now.at[0] - start[0], anchor[1] + now.at[1] - start[1]
            landing = self._landing(grabbed, anchor, to)
            editor.select(ids)
            if isinstance(grabbed, Token | Area) and grabbed.id not in shot and len(ids) == 1:
                editor.aim(grabbed.id, foe)
            if isinstance(grabbed, Token):
                words = counted_length(scene, anchor, landing)
                editor.sketch = Sketch(
                    line=[anchor, landing], dots=[anchor, landing], words=words, anchor=anchor
                )
            x, y = landing if dropped or isinstance(grabbed, Obstacle | Region) else to
            things = (thing for key in ids if (thing := picking.thing_with(scene, key)))
            moved = [
                reshaping.shifted(thing, x - anchor[0], y - anchor[1])
                for thing in things
                if editor.may_move(thing)
            ]
            return edits.put(scene, *moved)

        return drag

    def _landing(self, thing: Thing, anchor: Point, to: Point) -> Point:
        grid = self.editor.scene.grid
        if not self.editor.snapping or grid.type == "gridless":
            return to
        if isinstance(thing, Token):
            return snapping.cell_center(grid, to, thing.size)
        # Anything else moves by whole steps, and so keeps its own place within a square.
        snap = snapping.grid_corner if grid.type == "square" else snapping.cell_center
        origin = snap(grid, (grid.shift[0] + 0.1, grid.shift[1] + 0.1))
        x, y = snap(grid, (origin[0] + to[0] - anchor[0], origin[1] + to[1] - anchor[1]))
        return anchor[0] + x - origin[0], anchor[1] + y - origin[1]


def handles(editor: "Editor") -> list[Point]:
    """The points of the selected thing that can be dragged by themselves."""
    if len(editor.selection) != 1 or editor.tool.name != "select":
        return []
    for thing in editor.chosen:
        if isinstance(thing, Area):
            return [reshaping.tip_of(thing, editor.scene.grid.distance)]
        if isinstance(thing, Obstacle | Region) and not editor.locked and not _is_round(thing):
            return list(dict.fromkeys(thing.points))[:_MOST_HANDLES]
    return []


def aimed(editor: "Editor", area: Area, tip: Point) -> Area:
    """The area reaching to `tip`. Its length is shown meanwhile."""
    origin, grid = (area.x, area.y), editor.scene.grid
    squares = dist(origin, tip)
    squares = max(1, round(squares)) if editor.snapping else max(0.1, round(squares, 2))
    length = round(squares * grid.distance, 4)
    editor.sketch = Sketch(words=length_text(length, grid), anchor=origin)
    direction = round(degrees(atan2(tip[1] - area.y, tip[0] - area.x)), 1)
    return edits.revise(area, length=length, direction=direction)


def _allied(editor: "Editor", thing: Thing, other_id: str | None) -> bool:
    other = picking.thing_with(editor.visible, other_id or "")
    return (
        isinstance(thing, Token)
        and isinstance(other, Token)
        and bool(thing.team)
        and thing.team == other.team
    )


def _is_door(thing: Thing | None) -> bool:
    return isinstance(thing, Obstacle) and thing.kind == "door"


def _is_round(thing: Obstacle | Region) -> bool:
    """A trunk or a pillar would be all handles, with nothing left to drag it by."""
    left, top, right, bottom = bounds(thing.points)
    return len(thing.points) > 8 and max(right - left, bottom - top) < 1.5
