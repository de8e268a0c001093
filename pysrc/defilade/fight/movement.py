"""A token's move: its route, any trouble with it, and what it adds to the turn's movement."""

from typing import NamedTuple

from defilade.analysis.foes import Foes
from defilade.analysis.routes import Route, RouteFinder, straight_route
from defilade.analysis.steps import Place
from defilade.analysis.walking import has_odd_diagonals, speed_of, spent_by
from defilade.fight import turns
from defilade.geometry.plane import EPSILON, Point
from defilade.rules.context import Context
from defilade.scene import edits, limits
from defilade.scene.model import Scene
from defilade.slices import ENDLESS, Slice
from defilade.world.distance import feet_text, length_text
from defilade.world.figures import Figure


class RouteSketch(NamedTuple):
    """`trouble` follows the length. Unless `settled`, a way round may yet be found."""

    points: list[Point]
    length: str
    trouble: str = ""
    settled: bool = True
    distance: float = 0
    odd_diagonals: bool = False

    @property
    def words(self) -> str:
        return f"{self.length}, {self.trouble}" if self.trouble else self.length


class Move(NamedTuple):
    """What the token whose turn it is has moved, and any warning about that."""

    distance: float = 0
    odd_diagonals: bool = False
    warning: str = ""


def move_in(before: Context, after: Scene, goes_round: bool) -> Move:
    """The move that an edit makes, by whatever means. A change of size or grid is none."""
    scene = before.scene
    mover = before.figures.get(turns.acting(scene) or "")
    if mover is None or after.tokens is scene.tokens:
        return Move()
    old, new = mover.token, next((token for token in after.tokens if token.id == mover.id), None)
    if old is None or new is None or (old.x, old.y) == (new.x, new.y):
        return Move()
    if (old.size, scene.grid, scene.storeys) != (new.size, after.grid, after.storeys):
        return Move()
    if (spot := old.unconfirmed_from) and (spot.x, spot.y) == (new.x, new.y):
        # It goes back from a move that never was.
        ends = ((new.x, new.y), new.storey), (mover.center, mover.storey)
        was_odd = straight_route(before, *ends, has_odd_diagonals(before, mover)).odd_diagonals
        return Move(-straight_route(before, *ends, was_odd).length, was_odd)
    route = DragRoute(before, mover).to((new.x, new.y), new.storey, goes_round=goes_round)
    warning = f"{mover.label} moved {route.words}." if route.trouble else ""
    return Move(route.distance, route.odd_diagonals, warning)


def with_move(scene: Scene, move: Move) -> Scene:
    if not (move.distance and scene.turns):
        return scene
    moved = round(min(limits.HEIGHT, max(0, scene.turns.moved + move.distance)), 6)
    now = edits.revise(scene.turns, moved=moved, odd_diagonals=move.odd_diagonals or None)
    return edits.amend(scene, turns=now)


class DragRoute:
    """One serves a whole drag."""

    def __init__(self, context: Context, mover: Figure) -> None:
        self._context, self._mover = context, mover
        self._finder = RouteFinder(
            context, mover, Foes(context, mover), has_odd_diagonals(context, mover)
        )

    def to(
        self, landing: Point, storey: str | None, time: Slice = ENDLESS, goes_round: bool = True
    ) -> RouteSketch:
        finder, end = self._finder, (landing, storey)
        found = finder.to(end, time)
        if found and (goes_round or found.length <= finder.straight_through(end).length + EPSILON):
            return self._sketch(found)
        straight = finder.straight_through(end)
        if finder.unfinished:
            length = length_text(straight.length, self._context.grid)
            return RouteSketch([self._mover.center, landing], length, settled=False)
        route = self._sketch(straight)
        return route._replace(trouble=", ".join(filter(None, [self._obstacle(end), route.trouble])))

    def _obstacle(self, end: Place) -> str:
        if foe := self._finder.foe_in_the_way(end):
            return f"through {foe.label}"
        if not self._finder.is_a_climb_or_drop(end):
            return "through a wall"
        rise = self._finder.rise_to(end)
        height = feet_text(abs(rise), self._context.grid)
        return f"with a {'climb' if rise > 0 else 'drop'} of {height}"

    def _sketch(self, route: Route) -> RouteSketch:
        points, length = [point for point, _ in route.bends], route.length
        context, mover, grid = self._context, self._mover, self._context.grid
        speed, spent = speed_of(context, mover), spent_by(context, mover)
        words = length_text(length, grid) + (" round" if len(points) > 2 else "")
        if spent and length:
            words += f" ({length_text(spent + length, grid)} this turn)"
        is_too_far = length and spent + length > speed + EPSILON
        trouble = f"beyond its speed of {length_text(speed, grid)}" if is_too_far else ""
        return RouteSketch(points, words, trouble, True, length, route.odd_diagonals)
