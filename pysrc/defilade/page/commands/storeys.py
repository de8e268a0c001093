"""Adding, changing and deleting storeys."""

from collections import Counter
from typing import Literal

from defilade.editor.belonging import with_parts
from defilade.editor.heights import with_storey_raised
from defilade.editor.rights import Right
from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, needing
from defilade.page.commands.pointing import tell_of_blocked_doors
from defilade.page.fields import blank_to_none
from defilade.rules.explain import listed
from defilade.scene import edits, storeys
from defilade.scene.model import Floor, Scene, Thing

_APART = {"ft": 10, "m": 3}


def _add(app: App, way: Literal[1, -1]) -> None:
    """Above the highest, or below the lowest."""
    viewer, scene = app.viewer, app.viewer.scene
    last = storeys.elevation_of(scene, storeys.from_the_bottom(scene)[::way][-1])
    scene, storey = storeys.with_storey_at(scene, last + way * _APART[scene.grid.units])
    viewer.commit(scene)
    viewer.show_storey(storey)


def _set(
    app: App, storey: str, name: Literal["name", "elevation", "secret"], value: Entered
) -> None:
    scene = storeys.with_storey_changed(app.viewer.scene, storey, **{name: blank_to_none(value)})
    if name == "elevation" and scene is not app.viewer.scene:
        scene = with_storey_raised(app.viewer.world, storey, storeys.elevation_of(scene, storey))
    app.viewer.commit(scene)


def _delete(app: App, storey: str, things: Literal["ask", "keep", "delete"] = "ask") -> None:
    scene = app.viewer.scene
    app.notices.dismiss("storey")
    if storeys.find_storey(scene, storey) is None:
        return
    on_it = [thing for thing in edits.things(scene) if thing.storey == storey]
    # Toward the ground, so that nothing goes from a cellar to the attic.
    way = 1 if storeys.elevation_of(scene, storey) < 0 else -1
    other = next(iter(storeys.next_to(scene, storey, way)), None)
    if things == "ask" and (on_it or storeys.picture_on(scene, storey)):
        _ask(app, storey, other, on_it)
        return
    floors = [thing for thing in on_it if isinstance(thing, Floor)]
    scene = edits.remove(
        scene, *(with_parts(app.viewer.world, floors) if things == "keep" else on_it)
    )
    # An emanation that its maker has left behind may have come onto it too.
    left = (thing for thing in edits.things(scene) if thing.storey == storey)
    scene = edits.put(scene, *(storeys.on_storey(thing, other) for thing in left))
    before = app.viewer.scene
    app.viewer.commit(_without(scene, storey))
    tell_of_blocked_doors(app, before)


def _ask(app: App, storey: str, other: str | None, on_it: list[Thing]) -> None:
    scene = app.viewer.scene
    kinds = Counter(f"{type(thing).__name__.lower()}~" for thing in on_it)
    kinds["picture~"] = int(storeys.picture_on(scene, storey) is not None)
    held = listed([counted(count, noun) for noun, count in kinds.items() if count])
    to = storeys.label_of(scene, other)
    app.notices.tell(
        f"{storeys.label_of(scene, storey)} has {held}.",
        f"Its floors and picture go with it. The rest can move to {to}. Undo brings it all back.",
        key="storey",
        actions=[
            ("Move the rest", ["delete-storey", storey, "keep"]),
            ("Delete it all", ["delete-storey", storey, "delete"]),
        ],
    )


def _without(scene: Scene, storey: str) -> Scene:
    return edits.amend(
        scene,
        storeys=[one for one in scene.storeys if one.id != storey],
        explored=[one for one in scene.explored if one.storey != storey],
    )


COMMANDS: Commands = needing(
    Right.EDIT, {"add-storey": _add, "set-storey": _set, "delete-storey": _delete}
)
