"""The ground that each team remembers.

A scene keeps what a team had in view before each move. What it sees now is worked out afresh, so
that setting a scene up leaves no memory.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from defilade.geometry.cells import PER_SQUARE, Cells
from defilade.geometry.kernel import gap_to
from defilade.players.sight import Ground, in_view, on, together
from defilade.rules.battlefield import Battlefield
from defilade.scene import edits, explored, limits
from defilade.scene.changes import Change
from defilade.scene.model import Explored, Light, Obstacle, Region, Scene, Thing, Token, teams
from defilade.scene.storeys import from_the_bottom, pictures_of
from defilade.world.figures import Figure

_EYES = attrgetter(
    *[
        "x",
        "y",
        "storey",
        "elevation",
        "size",
        "height",
        "stance",
        "ducked",
        "fallen",
        "senses",
        "light",
    ]
)
# After a change that all may see, so many of each team remember: those nearest to it.
_MOST_ASKED = 16
_MOST_TEAMS = 12
_WIDEST_GAP = 400
_LONGEST_IN_A_LINK = 900


def remembered(scene: Scene, team: str | None) -> Ground:
    storeys = from_the_bottom(scene)
    return together(
        *(
            {entry.storey: Cells(explored.read(entry.rows, entry.top))}
            for entry in scene.explored
            if entry.team == team and entry.storey in storeys
        )
    )


def with_memory(scene: Scene, team: str, ground: Ground) -> Scene:
    if {key: cells for key, cells in ground.items() if cells} == remembered(scene, team):
        return scene
    others = (entry for entry in scene.explored if entry.team != team)
    return scene.model_copy(update={"explored": (*others, *entries(scene, team, ground))})


def entries(scene: Scene, team: str, ground: Ground) -> Iterator[Explored]:
    for storey in from_the_bottom(scene):
        rows, where = on(ground, storey).rows, {"storey": storey} if storey else {}
        for band in _bands(sorted(rows)):
            text = explored.written({y: rows[y] for y in band})
            yield edits.make(Explored, team=team, **where, top=band[0], rows=text)


def _bands(numbers: list[int]) -> Iterator[list[int]]:
    """A party may be split by miles, and the empty rows between are not written."""
    gaps = (i for i in range(1, len(numbers)) if numbers[i] - numbers[i - 1] > _WIDEST_GAP)
    return (numbers[a:b] for a, b in pairwise([0, *gaps, len(numbers)]) if a < b)


def with_rough_fog(copy: Scene) -> Scene:
    """For a team's link. It has no art and its walls are cut, so a rough edge shows nothing."""
    for cells in (PER_SQUARE // 2, PER_SQUARE, 2 * PER_SQUARE) if copy.audience else ():
        if sum(len(entry.rows.replace(";", "")) for entry in copy.explored) > _LONGEST_IN_A_LINK:
            rough = {
                key: old.coarser(cells) for key, old in remembered(copy, copy.audience).items()
            }
            copy = with_memory(copy, copy.audience or "", rough)
    return copy


def exploring(before: Battlefield, after: Scene) -> Scene:
    """An edit of the field's scene, with what each team may be about to lose sight of."""
    scene = before.scene
    built = scene.obstacles or scene.ground or scene.floors or scene.regions or pictures_of(scene)
    if not (built or scene.ambient == "dark") or after.explored is not scene.explored:
        return after
    change, public = Change.between(scene, after), None
    for team in teams(scene)[:_MOST_TEAMS]:
        if members := _affected(before, change, team):
            public = public or _without_secrets(before)
            ground = together(remembered(after, team), _seen(public, team, members))
            size = sum(len(row) + 1 for cells in ground.values() for row in cells.rows.values())
            # Room is left for what is in view, and a full memory does not stop the move.
            if size <= limits.EXPLORED // 2:
                after = with_memory(after, team, ground)
    return after


def _affected(field: Battlefield, change: Change, team: str) -> list[Figure]:
    dark = change.before.ambient == "dark"
    moved = [
        old
        for old, new in change.moved
        if isinstance(old, Token) and not old.secret and _EYES(old) != _EYES(new)
    ]
    causes: list[Thing] = [token for token in moved if token.light and dark]
    causes += [thing for thing in change.new if isinstance(thing, Region) and not thing.secret]
    causes += [
        thing for thing in change.old if dark and isinstance(thing, Light) and not thing.secret
    ]
    causes += [
        old
        for old, new in change.moved
        if isinstance(old, Obstacle) and isinstance(new, Obstacle) and old.open and not new.open
    ]
    ids = {token.id for token in moved}
    members = [one for one in field.watchers(team) if one.token and not one.token.secret]
    if not causes and (dark or change.after.ambient != "dark"):
        return [one for one in members if one.id in ids]
    for cause in causes[:1]:
        at = (cause.x, cause.y) if isinstance(cause, Token | Light) else _first_point(cause)
        members.sort(key=lambda one: -1 if one.id in ids else gap_to([one.space], at))
    return members[:_MOST_ASKED]


def _first_point(thing: Thing) -> tuple[float, float]:
    assert isinstance(thing, Obstacle | Region)
    return thing.points[0]


def _without_secrets(field: Battlefield) -> Battlefield:
    """A secret door stays, since it shuts out sight as the wall that it passes for does."""
    scene = field.scene
    things: list[Obstacle | Region | Light | Token] = [*scene.regions, *scene.lights, *scene.tokens]
    things += [one for one in scene.obstacles if one.secret and one.kind != "door"]
    return field.at(edits.remove(scene, *(thing for thing in things if thing.secret)))


def _seen(field: Battlefield, team: str, members: Sequence[Figure]) -> Ground:
    """As in the team's view, where one whom they do not see carries no light."""
    bearers = [token for token in field.scene.tokens if token.light and token.team != team]
    ground = in_view(field, members)
    if field.scene.ambient == "dark" and bearers:
        unseen = [
            token
            for token in bearers
            if token.invisible or not ground.get(token.storey, Cells()).holds((token.x, token.y))
        ]
        return in_view(field.at(edits.remove(field.scene, *unseen)), members) if unseen else ground
    return ground
