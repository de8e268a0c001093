"""Whether a token's move could happen, and the places that it passes on the way."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, dist

from defilade.geometry.kernel import EARTH, OPAQUE
from defilade.geometry.plane import Point, between, distance_to_segment
from defilade.players.secrets import without_secret_ground
from defilade.rules.battlefield import Battlefield
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.errors import SceneError
from defilade.scene.model import Outlined, Scene, Token, find_token
from defilade.scene.unconfirmed import awaiting_confirmation, confirmed, put_back
from defilade.studies.routes import RouteFinder
from defilade.studies.steps import Place, Walker
from defilade.world.figures import Figure

# A mover looks round once a square, or less often on a way that is longer than this.
_MOST_LOOKS = 40
# In a crowd that moves as one, those after these find no way round, and look only at the end.
_MOST_SEARCHES = 16
# In squares. From right on a wall's line, both its sides would be in view.
_CLEARANCE = 0.05


# By token: where it looks round on its way, ending where it is. None if it could not get there.
Ways = Mapping[str, Sequence[Place] | None]


def judged(before: Battlefield, after: Scene, player: str | None) -> tuple[Scene, Ways]:
    """Follow the moves in an edit by the GM, or by a `player` of that team.

    One that could not happen is refused to a player. The GM's, of one of the party, is made, but
    waits for her to confirm it.
    """
    moved = _moved(Change.between(before.scene, after), player or after.party)
    if not moved:
        return after, {}
    before = before.at(put_back(before.scene))
    ways = _ways_taken(before, moved)
    for token in moved:
        if ways[token.id] is not None:
            after = edits.put(after, confirmed(token))
        elif player is not None:
            raise SceneError(f"{token.label} cannot get there: something is in the way.")
        elif token.team == after.party:
            came_from = find_token(before.scene, token.id)
            after = edits.put(after, awaiting_confirmation(token, came_from))
    return after, ways


def _moved(change: Change, team: str | None) -> list[Token]:
    """Those of the team or, if none is named yet, of any. A map that is rebuilt moves nobody."""
    before, after = change.before, change.after
    if before.grid != after.grid or before.storeys != after.storeys:
        return []
    if any(isinstance(thing, Outlined) for thing in (*change.old, *change.new)):
        return []
    return [
        new
        for old, new in change.moved
        if isinstance(old, Token) and isinstance(new, Token)
        if (old.x, old.y, old.storey) != (new.x, new.y, new.storey) and old.size == new.size
        if (new.team and team in (None, new.team) and not new.secret) or old.unconfirmed_from
    ]


def _ways_taken(field: Battlefield, moved: Sequence[Token]) -> Ways:
    """A secret wall stops a token, but it does not go round a secret pit."""
    open_field = field.at(without_secret_ground(field.scene))
    levels = open_field.terrain.relief.levels
    ways = {}
    for number, token in enumerate(moved):
        is_in_the_open = token.id in open_field.figures and token.storey in levels
        where = open_field if is_in_the_open else field
        end = (token.x, token.y), token.storey
        ways[token.id] = _way(where, where.figures[token.id], end, number < _MOST_SEARCHES)
    return ways


def _way(field: Battlefield, mover: Figure, end: Place, thorough: bool) -> list[Place] | None:
    finder = RouteFinder(field, mover)
    route = finder.to(end) if thorough else finder.straight_to(end)
    if route is None:
        return [end] if finder.is_a_climb_or_drop(end) else None
    passed = _passed(field, mover, route.bends) if thorough else ()
    return [*(place for place in passed if place[0] != end[0]), end]


def _passed(field: Battlefield, mover: Figure, bends: Sequence[Place]) -> Iterator[Place]:
    arrives = Walker(field, mover).arrives
    apart = max(1.0, sum(dist(a[0], b[0]) for a, b in pairwise(bends)) / _MOST_LOOKS)
    for start, (end, _) in pairwise(bends):
        squares = max(abs(end[0] - start[0][0]), abs(end[1] - start[0][1]))
        count = max(1, ceil(squares / apart - 1e-6))
        for step in range(1, count + 1):
            point = end if step == count else between(start[0], end, step / count)
            if (place := arrives(start, point)) and not _is_on_a_wall(field, point):
                yield place


def _is_on_a_wall(field: Battlefield, point: Point) -> bool:
    faces = field.terrain.index.near(point, point, _CLEARANCE).faces
    return any(
        face.traits & OPAQUE
        and not face.traits & EARTH
        and distance_to_segment(point, face.a, face.b) < _CLEARANCE
        for face in faces
    )
