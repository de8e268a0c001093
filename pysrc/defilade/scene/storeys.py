"""A scene's storeys. The ground one is in no list, and its id is None."""

from collections.abc import Sequence
from typing import Any, TypeVar

from defilade.remembered import Remembered, Same
from defilade.scene import edits, limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import LISTS, Picture, Scene, Storey, Thing

T = TypeVar("T", bound=Thing)

GROUND = "Ground"
# In feet.
_LEAST_APART = 0.25
# Tables take 10 ft for 3 m, which is short by less than this part. It counts for five storeys.
_ROUNDING, _MOST_ROUNDED = 0.017, 50


def find_storey(scene: Scene, storey_id: str | None) -> Storey | None:
    return next((storey for storey in scene.storeys if storey.id == storey_id), None)


def storey_named(scene: Scene, wanted: str | None, where: str = "storey") -> str | None:
    """The id of the storey that a person means by an id or a name."""
    if wanted is None or find_storey(scene, wanted):
        return wanted
    typed = wanted.strip().casefold()
    meant = [s.id for s in scene.storeys if typed in (s.id.casefold(), s.label.casefold())]
    if len(meant) == 1:
        return meant[0]
    if not meant and typed == GROUND.casefold():
        return None
    known = ", ".join(["ground", *(quote(storey.id) for storey in scene.storeys[:20])])
    raise SceneError(f"{where}: {quote(wanted)} must name exactly one of: {known}")


def label_of(scene: Scene, storey_id: str | None) -> str:
    storey = find_storey(scene, storey_id)
    return storey.label if storey else GROUND


def elevation_of(scene: Scene, storey_id: str | None) -> float:
    storey = find_storey(scene, storey_id)
    return storey.elevation if storey else 0.0


def from_the_bottom(scene: Scene) -> list[str | None]:
    elevations = _elevations(scene)
    return sorted(elevations, key=elevations.__getitem__)


def _elevations(scene: Scene) -> dict[str | None, float]:
    return {None: 0.0} | {storey.id: storey.elevation for storey in scene.storeys}


def opening_storey(scene: Scene) -> str | None:
    """That of the shot that the scene opens on."""
    actors: list[Thing] = [*scene.tokens, *scene.areas]
    return next((a.storey for a in actors if scene.focus and a.id == scene.focus.source), None)


def picture_on(scene: Scene, storey_id: str | None) -> Picture | None:
    return (find_storey(scene, storey_id) or scene).picture


def pictures_of(scene: Scene) -> list[Picture]:
    return [p for p in (scene.picture, *(storey.picture for storey in scene.storeys)) if p]


def with_picture(scene: Scene, storey_id: str | None, picture: Any) -> Scene:
    if storey_id is None:
        return edits.amend(scene, picture=picture)
    return with_storey_changed(scene, storey_id, picture=picture)


def with_storey_changed(scene: Scene, storey_id: str, **fields: Any) -> Scene:
    storeys = [edits.revise(s, **fields) if s.id == storey_id else s for s in scene.storeys]
    return edits.amend(scene, storeys=storeys)


def storeys_near(scene: Scene, elevation: float) -> list[str | None]:
    """Those that a person means by that elevation, the nearest first: 3 m may be 10 ft."""
    feet = min(scene.grid.to_feet(abs(elevation)), _MOST_ROUNDED)
    slack = scene.grid.from_feet(max(_LEAST_APART, feet * _ROUNDING))
    elevations = _elevations(scene)
    away = {key: abs(elevations[key] - elevation) for key in from_the_bottom(scene)}
    return sorted((key for key in away if away[key] <= slack), key=away.__getitem__)


def with_storey_at(scene: Scene, elevation: float) -> tuple[Scene, str | None]:
    """The storey at that elevation, which is made if there is none."""
    if near := storeys_near(scene, elevation):
        return scene, near[0]
    if len(scene.storeys) >= limits.NEW_STOREYS:
        raise SceneError(f"Storeys can be added only up to {limits.NEW_STOREYS}.")
    numbers = range(1, len(scene.storeys) + 2)
    key = edits.random_id(lambda key: find_storey(scene, key))
    stem, taken = "Upper floor" if elevation > 0 else "Cellar", {s.name for s in scene.storeys}
    name = next(new for n in numbers if (new := f"{stem} {n}" if n > 1 else stem) not in taken)
    storey = edits.make(Storey, id=key, name=name, elevation=elevation)
    return edits.amend(scene, storeys=[*scene.storeys, storey]), key


def on_storey(thing: T, storey_id: str | None) -> T:
    """The ground is left unsaid, so that a file with no storeys has no word of them."""
    return thing if thing.storey == storey_id else edits.revise(thing, storey=storey_id)


class OneStorey:
    """One storey's things and picture, as a scene for drawing and picking. It cannot be judged.

    A list that has not changed since the last time is the very same one.
    """

    def __init__(self) -> None:
        self._kept = Remembered()

    def __call__(self, scene: Scene, storey_id: str | None) -> Scene:
        if not scene.storeys:
            return scene
        return self._kept("scene", (Same(scene), storey_id), self._narrowed, scene, storey_id)

    def _narrowed(self, scene: Scene, storey_id: str | None) -> Scene:
        lists = {
            name: self._kept(name, (Same(whole), storey_id), _those_on, whole, storey_id)
            for name in LISTS.values()
            for whole in [getattr(scene, name)]
        }
        return scene.model_copy(update={**lists, "picture": picture_on(scene, storey_id)})


def _those_on(things: Sequence[Thing], storey_id: str | None) -> tuple[Thing, ...]:
    return tuple(thing for thing in things if thing.storey == storey_id)


def only_on(scene: Scene, storey_id: str | None) -> Scene:
    return OneStorey()(scene, storey_id)


def next_to(scene: Scene, storey_id: str | None, way: int) -> list[str | None]:
    """The storeys above one if `way` is 1, or below it if -1, the nearest first."""
    ids = from_the_bottom(scene)[::way]
    return ids[ids.index(storey_id) + 1 :]


def check_storeys(scene: Scene) -> None:
    """Refuse a storey that is listed twice or not at all, and too much ground."""
    ids: set[str | None] = {None}
    for i, storey in enumerate(scene.storeys):
        if storey.id in ids:
            raise SceneError(f"storeys[{i}].id: the id {quote(storey.id)} is a duplicate")
        ids.add(storey.id)
    for name in LISTS.values():
        for i, thing in enumerate(getattr(scene, name)):
            if thing.storey not in ids:
                known = ", ".join(quote(storey.id) for storey in scene.storeys[:20]) or "none"
                raise SceneError(
                    f"{name}[{i}].storey (id {quote(thing.id)}): no storey has the id "
                    f"{quote(thing.storey)} (the scene has {known}; leave it out for the ground)"
                )
    check_surfaces(scene)


def check_surfaces(scene: Scene) -> None:
    corners = [len(one.points) for surfaces in (scene.ground, scene.floors) for one in surfaces]
    for found, most, what in (
        (len(corners), limits.SURFACES, "terraces and floors"),
        (sum(corners), limits.SURFACE_CORNERS, "corners of terraces and floors"),
    ):
        if found > most:
            raise SceneError(f"ground: there are {found:,} {what}, and the limit is {most:,}")
