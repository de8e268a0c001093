"""Choosing the attacker and target, opening doors, and dragging things and their handles."""

from dataclasses import replace
from math import dist

from defilade.analysis.badges import badge_of, shows_from_afar
from defilade.editor import aiming, picking, reshaping
from defilade.editor.belonging import balcony_of, is_wall, with_parts
from defilade.editor.drags import Aiming, Carry, Drag, Reshaping, Sizing
from defilade.editor.gesture import Pointer, Sketch, Tool
from defilade.editor.moving import Corner
from defilade.editor.rails import with_rails_refitted
from defilade.editor.viewer import Viewer
from defilade.editor.wall_cuts import lying_along
from defilade.geometry.plane import Point, bounds, contains, middle_of
from defilade.rules.areas.shapes import toward
from defilade.rules.judge import attempt_for
from defilade.scene import edits
from defilade.scene.model import (
    Area,
    Light,
    Marking,
    Obstacle,
    Outlined,
    Surface,
    Thing,
    Token,
    points_of,
)
from defilade.slices import Slice
from defilade.world.world import World

# The part of a token's size, from its center, that is always its own to press.
_BODY = 0.3
_MOST_HANDLES = 400
_MOST_AT_A_CORNER = 4
# In squares: how far the handle of a cone of light is from its lamp, or the edge of its bearer.
_CONE_HANDLE = 2


class SelectTool(Tool):
    name = "select"

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._start = Pointer((0, 0))
        self._thing: Thing | None = None
        self._drag: Drag | None = None

    @property
    def handles(self) -> list[Point]:
        viewer = self.viewer
        if self.name != "select" or len(viewer.selection) > _MOST_AT_A_CORNER:
            return []
        if len(viewer.selection) > 1:
            return _shared_ends(viewer.chosen) if viewer.is_gm else []
        for thing in filter(viewer.may_move, viewer.chosen):
            if isinstance(thing, Area):
                return [reshaping.tip_of(viewer.shown, thing)]
            if isinstance(thing, Light) and thing.angle:
                return [toward((thing.x, thing.y), thing.direction, _CONE_HANDLE)]
            if isinstance(thing, Token) and thing.light and thing.light.angle:
                away = thing.size / 2 + _CONE_HANDLE
                return [toward((thing.x, thing.y), thing.facing or 0, away)]
            if isinstance(thing, Marking) and len(thing.points) == 2:
                return list(thing.points)
            if isinstance(thing, Outlined) and not _is_round(thing):
                return list(dict.fromkeys(thing.points))[:_MOST_HANDLES]
        return []

    def down(self, pointer: Pointer) -> bool:
        viewer = self.viewer
        thing = picking.thing_at(viewer.world, pointer, viewer.placements)
        token = self._token_at(pointer)
        if isinstance(thing, Token) or not (
            viewer.is_gm or isinstance(thing, Area) or viewer.may_open(thing)
        ):
            thing = token
        if isinstance(thing, Token) and not pointer.shift:
            thing = self._chosen_beside(thing, pointer) or thing
        if not (isinstance(thing, Token | Area) or pointer.shift):
            thing = self._on_another_storey(pointer) or thing or self._chosen_under(pointer)
        grabbed = thing
        if thing and thing.id not in viewer.selection and (deck := balcony_of(viewer.world, thing)):
            # A rail hides its balcony's edge. So it takes only the second tap.
            grabbed, thing = deck, thing if deck.id in viewer.selection else deck
        self._start, self._thing = pointer, thing
        self._drag = self._by_handle(pointer) or self._by_body(grabbed)
        if self._drag is None and not pointer.shift:
            # A door takes the taps on the rim of a token beside it, but not the drags.
            self._drag = self._by_body(token)
        return self._drag is not None or (pointer.shift and viewer.is_gm)

    def move(self, pointer: Pointer) -> None:
        if self._drag is None:
            self.sketch = Sketch(box=bounds([self._start.at, pointer.at]))
        else:
            self.viewer.preview, self.sketch = self._drag.to(pointer)

    def work(self, time: Slice) -> bool:
        drag = self._drag
        if not isinstance(drag, Carry) or self.viewer.preview is None or not drag.searching:
            return False
        drag.search(time)
        self.sketch = replace(drag.sketch, lag=self.sketch.lag)
        return True

    def drop(self, pointer: Pointer) -> None:
        viewer, drag, self.sketch = self.viewer, self._drag, Sketch()
        if drag is None:
            boxed = picking.things_in(viewer.here, bounds([self._start.at, pointer.at]))
            ids = {thing.id for thing in boxed}
            own = (thing.id for thing in boxed if not _is_next_door(viewer.world, thing, ids))
            viewer.select(own, picked=True)
            return
        viewer.commit(with_rails_refitted(viewer.world, drag.to(pointer)[0]))

    def tap(self, pointer: Pointer) -> None:
        viewer, thing = self.viewer, self._thing
        if thing is None and pointer.long and viewer.is_gm:
            thing = picking.surface_at(viewer.world, pointer.at)
        elif isinstance(thing, Surface) and thing.id in viewer.selection and not pointer.shift:
            thing = None
        if thing is None:
            # One tap on bare ground lets go of what is selected, and the next of the shot.
            if not viewer.selection and viewer.is_gm:
                aiming.let_go(viewer)
            viewer.select([])
        elif pointer.shift:
            for part in picking.whole_of(viewer.scene, thing):
                viewer.toggle(part)
        elif isinstance(thing, Token | Area):
            aiming.tapped(viewer, thing)
        else:
            if not (pointer.long and viewer.is_gm):
                swing(viewer, thing.id)
            if viewer.is_gm:
                viewer.select(part.id for part in picking.whole_of(viewer.scene, thing))

    def _token_at(self, pointer: Pointer) -> Token | None:
        """One of the storey in view, or one of another that is drawn beside it."""
        viewer, placements = self.viewer, self.viewer.placements
        tokens = [t for t in viewer.scene.tokens if t.storey == viewer.storey or t.id in placements]
        return picking.nearest_token(tokens, pointer, placements)

    def _on_another_storey(self, pointer: Pointer) -> Token | None:
        """One that is drawn in this view, and so can be aimed at."""
        viewer = self.viewer
        context, pair = viewer.context, (viewer.source, viewer.target)
        others = [token for token in viewer.scene.tokens if token.storey != viewer.storey]

        def shows(token: Token) -> bool:
            figure, badge = context.figures[token.id], None
            if viewer.source and token.id not in pair:
                shot = attempt_for(context, viewer.source, token.id, viewer.attack).shot
                badge = badge_of(shot)
            return token.id in pair or shows_from_afar(context, viewer.storey, figure, badge)

        under = (token for token in others if picking.nearest_token([token], pointer))
        return picking.nearest_token(filter(shows, under), pointer)

    def _chosen_beside(self, token: Token, pointer: Pointer) -> Obstacle | None:
        """A selected everyday thing takes the presses that are nearer it than a token's body."""
        from_token = dist(pointer.at, (token.x, token.y)) - _BODY * token.size
        for thing in self.viewer.chosen:
            if isinstance(thing, Obstacle) and thing.look:
                is_inside = thing.filled and contains(thing.points, pointer.at)
                if (0 if is_inside else picking.distance_to(thing, pointer.at)) < from_token:
                    return thing
        return None

    def _chosen_under(self, pointer: Pointer) -> Surface | None:
        chosen = (thing for thing in self.viewer.chosen if isinstance(thing, Surface))
        return next((one for one in chosen if contains(one.points, pointer.at)), None)

    def _by_handle(self, pointer: Pointer) -> Drag | None:
        handle = min(self.handles, key=lambda point: dist(point, pointer.at), default=None)
        if handle is None or dist(handle, pointer.at) > pointer.reach * 1.2:
            return None
        owner, pressed = self.viewer.chosen[0], self._thing
        # A door that was just opened is selected, and its handles are by whoever opened it.
        token = pressed if isinstance(pressed, Token) and not isinstance(owner, Area) else None
        if token and dist((token.x, token.y), pointer.at) < dist(handle, pointer.at):
            return None
        if isinstance(owner, Area):
            return Sizing(self.viewer, owner)
        if isinstance(owner, Light | Token):
            return Aiming(self.viewer, owner)
        # The handles of a short door would leave nothing to drag it by.
        middle = middle_of(owner.points)
        if dist(middle, pointer.at) < dist(handle, pointer.at) and self._thing is owner:
            return None
        owners = [thing for thing in self.viewer.chosen if isinstance(thing, Outlined | Marking)]
        return Reshaping(self.viewer, Corner(self.viewer.world, owners, handle))

    def _by_body(self, grabbed: Thing | None) -> Drag | None:
        """A wall or region must be selected first: most drags that start on one mean to pan.

        An everyday thing is dragged as a token is, until the fight starts.
        """
        viewer = self.viewer
        if grabbed is None or grabbed.storey != viewer.storey or not viewer.may_move(grabbed):
            return None
        chosen = grabbed.id in viewer.selection
        is_loose = isinstance(grabbed, Obstacle) and grabbed.look and not viewer.acting
        if isinstance(grabbed, Outlined | Marking) and not (chosen or is_loose):
            return None
        return Carry(viewer, grabbed, self._start.at, chosen)


def swing(viewer: Viewer, door_id: str) -> None:
    """Open or shut it, if it is a door that the viewer may."""
    door = viewer.world.find(door_id)
    if isinstance(door, Obstacle) and viewer.may_open(door):
        viewer.commit(edits.swap(viewer.scene, door, edits.revise(door, open=not door.open)))


def _is_next_door(world: World, thing: Thing, boxed: set[str]) -> bool:
    """Whether it is a stub of another room's wall, which lies on a wall of the one in the box."""
    if not (isinstance(thing, Obstacle) and is_wall(thing) and len(thing.points) == 2):
        return False
    twins = (one for one in lying_along(world, thing.points) if one is not thing and is_wall(one))
    return any(twin.id in boxed for twin in twins) and any(
        part.id not in boxed for part in with_parts(world, [thing])
    )


def _shared_ends(things: list[Thing]) -> list[Point]:
    """Where all of them have a corner, if they are walls."""
    if not all(map(is_wall, things)):
        return []
    first, *others = map(points_of, things)
    return [point for point in dict.fromkeys(first) if all(point in other for other in others)]


def _is_round(thing: Outlined) -> bool:
    """A trunk or a pillar would be all handles, with nothing left to drag it by."""
    left, top, right, bottom = bounds(thing.points)
    return len(thing.points) > 8 and max(right - left, bottom - top) < 1.5
