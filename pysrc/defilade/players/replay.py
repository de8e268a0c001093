"""The doors, lights and clouds of each step, as a team had last seen them by then."""

from collections.abc import Sequence
from typing import TypeVar

from defilade.players.noticing import Look
from defilade.scene import edits
from defilade.scene.model import Light, Region, Scene
from defilade.scene.steps import swings

T = TypeVar("T", bound=Light | Region)


def as_seen_in_turn(present: Scene, moments: Sequence[tuple[Scene, Look]]) -> list[Scene]:
    """`present` is the scene as the team now believes it. Each moment is a step, as it truly was.

    Until they first see a place, it is as they then find it.
    """
    believed = present
    for scene, look in reversed(moments):
        believed = _after_looking(believed, scene, look)
    return [believed := _after_looking(believed, scene, look) for scene, look in moments]


def _after_looking(believed: Scene, scene: Scene, look: Look) -> Scene:
    was_open = {obstacle.id: obstacle.open for obstacle in believed.obstacles}
    unnoticed = (
        edits.revise(door, open=not door.open)
        for door in filter(swings, scene.obstacles)
        if was_open.get(door.id, door.open) != door.open and not look.shows(door)
    )
    lists = {
        "regions": _updated(believed.regions, scene.regions, look),
        "lights": _updated(believed.lights, scene.lights, look),
    }
    return edits.put(scene, *unnoticed).model_copy(update=lists)


def _updated(believed: Sequence[T], true: Sequence[T], look: Look) -> tuple[T, ...]:
    if believed is true:
        return tuple(true)
    seen = [thing for thing in true if not thing.secret and look.shows(thing)]
    kept = [thing for thing in believed if thing in seen or not look.shows(thing)]
    return (*kept, *(thing for thing in seen if thing not in kept))
