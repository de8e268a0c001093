"""Which doors, walls, lights and the like some of a team would notice, from where they stand."""

from collections.abc import Sequence
from functools import cached_property
from math import dist

from defilade.geometry.plane import Point, between
from defilade.players.known_ground import is_known, is_on
from defilade.players.secret_doors import recesses
from defilade.players.sight import Ground, dark_part, in_view, on, pool_of
from defilade.players.wall_pieces import is_beside
from defilade.remembered import Same
from defilade.rules.context import Context
from defilade.rules.light import has_dark_ground, is_all_bright
from defilade.scene import edits
from defilade.scene.model import Fixture, Light, Obstacle
from defilade.world.figures import Figure

# In squares: how far behind a thing lit ground may be for it to show against that.
_BACKDROP = 120


class Look:
    """What the `members` take in at one moment. `ground` is what they have in view.

    A thing need not be on the map to be asked about: they would notice that it is gone.
    """

    def __init__(
        self,
        context: Context,
        members: Sequence[Figure],
        ground: Ground,
        stored: Context | None = None,
    ) -> None:
        """If `field` is a copy, `stored` is the one whose things will be asked about."""
        self._context, self._members, self.ground = context, members, ground
        self._stored = stored or context
        self._is_dark = has_dark_ground(context)

    @cached_property
    def _in_line(self) -> Ground:
        """All that they would have in view by day."""
        return in_view(self._context, self._members, by_day=True) if self._is_dark else self.ground

    def shows(self, thing: Fixture) -> bool:
        if is_on_ground(self._stored, thing, self.ground):
            return True
        if not self._is_dark or not isinstance(thing, Light | Obstacle):
            return False
        in_line = is_on_ground(self._stored, thing, self._in_line)
        return in_line and (isinstance(thing, Light) or self._is_backlit(thing))

    def shows_glow_of(self, light: Light) -> bool:
        """Whether it lights, or would light, any ground in their line of sight."""
        context = self._context
        if is_all_bright(context) or light.storey not in context.terrain.relief.levels:
            return False
        light = edits.revise(light, id=context.world.fresh_id("l"))
        lit = context.at(edits.add(context.scene, light))
        lamps = (lamp for lamp in lit.world.lamps if lamp.id == light.id)
        is_day = context.scene.ambient == "bright"
        return any(
            pool_of(context, lamp, storey)
            & (dark_part(context, cells, storey) if is_day else cells)
            for lamp in lamps
            for storey, cells in self._in_line.items()
        )

    def _is_backlit(self, obstacle: Obstacle) -> bool:
        cells, ends = on(self.ground, obstacle.storey), obstacle.points[:2]
        marks: list[Point] = [between(ends[0], ends[1], part) for part in (0.1, 0.5, 0.9)]
        return any(
            cells.along(mark, between(eye, mark, 1 + _BACKDROP / dist(eye, mark)))
            for eye in (member.center for member in self._members)
            for mark in marks
            if mark != eye
        )


def is_on_ground(context: Context, thing: Fixture, ground: Ground) -> bool:
    """Whether any of it stands on or beside that ground."""
    if thing.storey not in context.terrain.relief.levels:
        return False
    if isinstance(thing, Light):
        return is_on(on(ground, thing.storey), (thing.x, thing.y))
    if (
        isinstance(thing, Obstacle)
        and thing.secret
        and _is_behind_known_wall(context, thing, ground)
    ):
        return True
    return is_known(context, thing, ground)


def _is_behind_known_wall(context: Context, door: Obstacle, ground: Ground) -> bool:
    """A secret door in a recess is seen where the wall that it passes for stands."""
    obstacles, middle = context.scene.obstacles, between(door.points[0], door.points[-1], 0.5)
    return any(
        is_beside(on(ground, storey), mouth)
        for storey, recess in context.terrain.kept("recesses", Same(obstacles), recesses, obstacles)
        if storey == door.storey and recess.holds(middle)
        for mouth in recess.mouths
    )
