"""The ground that each team remembers, as a scene keeps it."""

from collections.abc import Iterator
from itertools import pairwise

from defilade.geometry.cells import PER_SQUARE, Cells
from defilade.players.sight import Ground, on, together
from defilade.scene import edits, explored
from defilade.scene.model import Explored, Scene
from defilade.scene.storeys import from_the_bottom, pictures_of

_WIDEST_GAP = 400
_LONGEST_IN_A_LINK = 900


def has_anything_to_explore(scene: Scene) -> bool:
    built = scene.obstacles or scene.ground or scene.floors or scene.regions or pictures_of(scene)
    return bool(built) or scene.ambient == "dark"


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
    scene = scene.model_copy(update={"explored": (*others, *entries(scene, team, ground))})
    if any(ground.values()) or not scene.last_seen:
        return scene
    # With its ground, it forgets what it saw there.
    return edits.amend(scene, last_seen=[one for one in scene.last_seen if one.team != team])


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
