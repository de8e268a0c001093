"""What the GM has marked secret, and a scene without it."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from defilade.players.secret_doors import disguised
from defilade.remembered import Remembered, Same
from defilade.rules.context import Context
from defilade.scene import edits
from defilade.scene.model import LISTS, Light, Outlined, Scene, Surface, Thing, Token

_TERRAIN = ("obstacles", "regions", "ground", "floors", "storeys")


def without_secret_ground(scene: Scene, kept: Remembered | None = None) -> Scene:
    """Drop secret terraces and floors, and secret storeys with all that is on them.

    With `kept`, a list that has not changed since the last call is the very same value.
    """
    if not any(map(attrgetter("secret"), chain(scene.storeys, scene.ground, scene.floors))):
        return scene
    kept = kept or Remembered()
    hidden = {storey.id for storey in scene.storeys if storey.secret}
    lists: dict[str, Any] = {
        name: kept(name, (Same(things), hidden), _in_the_open, things, hidden)
        for name in LISTS.values()
        for things in [getattr(scene, name)]
    }
    lists["storeys"] = kept(
        "storeys", Same(scene.storeys), lambda: tuple(s for s in scene.storeys if not s.secret)
    )
    lists["explored"] = tuple(one for one in scene.explored if one.storey not in hidden)
    return scene.model_copy(update=lists)


def with_doors_walled_up(scene: Scene, kept: Remembered, whole_map: bool = False) -> Scene:
    """With each shut secret door as players get it."""
    inputs = [Same(part) for part in (scene.obstacles, scene.ground, scene.floors)]
    walled = kept(("walled up", whole_map), inputs, disguised, scene, whole_map)
    return scene if walled is scene.obstacles else scene.model_copy(update={"obstacles": walled})


def without_secrets(context: Context) -> Context:
    """Drop all secrets but doors, which shut out sight as the walls that they pass for do."""
    return _with_terrain_changed(context, _without_secrets(context.scene), _without_secrets)


def as_walled_up(context: Context) -> Context:
    """The context with each shut secret door as a team gets it."""
    return _with_terrain_changed(context, context.scene, _walled_up)


def _without_secrets(scene: Scene) -> Scene:
    scene = without_secret_ground(scene)
    others: list[Light | Token] = [*scene.lights, *scene.tokens]
    return edits.remove(scene, *secret_terrain(scene), *(one for one in others if one.secret))


def _walled_up(scene: Scene) -> Scene:
    return with_doors_walled_up(scene, Remembered())


def _with_terrain_changed(
    context: Context, scene: Scene, change: Callable[[Scene], Scene]
) -> Context:
    """The context of `scene`, on the terrain that `change` makes of this context's.

    That terrain lasts from move to move, and with it all that has been seen there.
    """

    def changed() -> Context | None:
        found = context.at(change(context.scene))
        return None if found.terrain is context.terrain else found

    inputs = [Same(getattr(context.scene, name)) for name in _TERRAIN]
    if (earlier := context.terrain.kept(change, inputs, changed)) is None:
        return context.at(scene)
    lists = {name: getattr(earlier.scene, name) for name in _TERRAIN}
    return earlier.at(scene.model_copy(update=lists))


def secret_terrain(scene: Scene) -> list[Outlined]:
    """What stands in the way in the GM's scene, and is in no copy."""
    walls = [o for o in scene.obstacles if o.secret and o.kind != "door" and not o.open]
    others: list[Outlined] = [*scene.regions, *scene.ground, *scene.floors]
    return [*walls, *(thing for thing in others if thing.secret)]


def has_secret_terrain(scene: Scene) -> bool:
    """Doors count too, since one may be taller than the wall that it passes for."""
    parts = chain(scene.obstacles, scene.regions, scene.ground, scene.floors, scene.storeys)
    return any(map(attrgetter("secret"), parts))


def _in_the_open(things: Sequence[Thing], hidden: Collection[str]) -> tuple[Thing, ...]:
    return tuple(
        thing
        for thing in things
        if thing.storey not in hidden and not (thing.secret and isinstance(thing, Surface))
    )
