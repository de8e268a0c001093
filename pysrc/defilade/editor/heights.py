"""Changing how high a hill, a pit, a flight or a storey is. Each change can be reversed."""

from collections.abc import Sequence
from itertools import chain, takewhile
from math import dist

from defilade.editor import landforms
from defilade.geometry.plane import Point, between, contains, middle_of
from defilade.scene import edits, storeys
from defilade.scene.errors import SceneError
from defilade.scene.model import FLIGHTS, Scene, Terrace
from defilade.world.relief import CLIMB
from defilade.world.world import World

Run = Sequence[Terrace]

_DUG = "pit", "trench"
# Corners are rounded as they are drawn.
_SAME_PLACE = 0.002


def is_dug(run: Run) -> bool:
    return run[0].kind in _DUG


def rise_of(scene: Scene, run: Run) -> float:
    """Its height as it is typed when it is drawn: from the ground there, and down if it is dug."""
    rise = round(run[-1].height - _ground_under(scene, run), 9)
    return (-rise if is_dug(run) else rise) + 0.0


def with_rise(world: World, run: Run, rise: float) -> Scene:
    scene = world.scene
    top = _ground_under(scene, run) + (-abs(rise) if is_dug(run) else rise)
    if run[0].kind in FLIGHTS:
        top = meeting_a_storey(scene, run[0].storey, top)
    return _with_run(scene, run, _raised(world, scene, _detached(run, False), top))


def meeting_a_storey(scene: Scene, storey: str | None, height: float) -> float:
    """A height above that storey. One that nearly meets another is taken to mean it."""
    level = storeys.elevation_of(scene, storey)
    near = [key for key in storeys.storeys_near(scene, level + height) if key != storey]
    return round(storeys.elevation_of(scene, near[0]) - level, 9) if near else height


def with_storey_raised(world: World, storey_id: str, elevation: float) -> Scene:
    """The stairs and ramps that lead to it, or from it to another, go on joining the two."""
    before = world.scene
    for other in storeys.storeys_near(before, elevation):
        if other != storey_id:
            raise SceneError(f"{storeys.label_of(before, other)} is already at that height.")
    scene = storeys.with_storey_changed(before, storey_id, elevation=elevation)
    for run in _flights(before):
        own, joined = run[0].storey, _level_with(before, run)
        if not joined or run[-1].detached:
            # A ramp up to a dais does not become the way to a storey that is lowered to meet it.
            scene = _with_run(scene, run, _detached(run, bool(_level_with(scene, run))))
        elif storey_id in (own, joined[0]):
            top = storeys.elevation_of(scene, joined[0]) - storeys.elevation_of(scene, own)
            foot = _foot(scene, run)
            if (top - foot) * (run[-1].height - foot) <= 0:
                one, other = (storeys.label_of(scene, key) for key in (own, joined[0]))
                raise SceneError(f"Stairs join {one} to {other}, so neither can pass the other.")
            scene = _with_run(scene, run, _raised(world, scene, run, top))
    storeys.check_surfaces(scene)
    return scene


def _flights(scene: Scene) -> list[Run]:
    runs: dict[tuple[str | None, str], list[Terrace]] = {}
    for step in scene.ground:
        if step.kind in FLIGHTS:
            runs.setdefault((step.storey, step.run or step.id), []).append(step)
    return list(runs.values())


def _level_with(scene: Scene, run: Run) -> list[str | None]:
    """The other storey that its last step is level with, if there is one."""
    top = storeys.elevation_of(scene, run[0].storey) + run[-1].height
    return [key for key in storeys.storeys_near(scene, top) if key != run[0].storey]


def _detached(run: Run, is_so: bool) -> Run:
    if run[-1].detached == is_so:
        return run
    return [edits.revise(step, detached=is_so or None) for step in run]


def _ground_under(scene: Scene, run: Run) -> float:
    """Its lowest height round a hill's foot, or its height under the start of anything else."""
    first = run[0]
    earlier = list(takewhile(lambda one: one.id != first.id, scene.ground))
    beneath = [one for one in reversed(earlier) if one.storey == first.storey]
    places = first.points if first.kind == "hill" else [middle_of(first.points)]
    return min(next((t.height for t in beneath if contains(t.points, at)), 0.0) for at in places)


def _foot(scene: Scene, run: Run) -> float:
    """The height that its steps start from."""
    first, last = run[0].height, run[-1].height
    if first == last:
        return _ground_under(scene, run)
    return first - (last - first) / (len(run) - 1)


def _raised(world: World, scene: Scene, run: Run, top: float) -> Run:
    """With its last step at that height, and the others as even as they were."""
    foot, last = _foot(scene, run), run[-1].height
    if run[0].height != last:
        parts = [(step.height - foot) / (last - foot) for step in run]
    elif run[0].kind in ("hill", *FLIGHTS) and abs(last - foot) < 1e-6:
        # It was flattened, and gets its slope back.
        parts = [(i + 1) / len(run) for i in range(len(run))]
    else:
        parts = [1.0] * len(run)
    steps = [(list(step.points), part) for step, part in zip(run, parts, strict=True)]
    if run[0].kind in FLIGHTS and len(run) > 1:
        old, new = (scene.grid.to_feet(abs(height - foot)) for height in (last, top))
        steps = _walkable(steps, old, new, run[0].kind == "ramp")
    taken = {step.id for step in scene.ground}
    ids = chain((step.id for step in run), (k for k in world.fresh_ids("g") if k not in taken))
    return [
        edits.revise(model, id=key, points=outline, height=round(foot + (top - foot) * part, 9))
        for (outline, part), key, model in zip(
            steps, ids, chain(run, [run[-1]] * len(steps)), strict=False
        )
    ]


def _walkable(steps: landforms.Steps, old: float, new: float, ramp: bool) -> landforms.Steps:
    """A flight that is as it was drawn is drawn again, and so is one that would be too steep."""
    (first, _), (last, _) = steps[0], steps[-1]
    is_too_steep = new / len(steps) > CLIMB >= old / len(steps)
    if len(first) == len(last) == 4:
        ends = between(first[0], first[3], 0.5), between(last[1], last[2], 0.5)
        width = dist(first[0], first[3])
        if ends[0] != ends[1] and _is_like(steps, landforms.treads(*ends, width, len(steps))):
            was, now = (landforms.tread_count(dist(*ends), feet, ramp) for feet in (old, new))
            if is_too_steep or len(steps) == was != now:
                return landforms.treads(*ends, width, now)
    if is_too_steep:
        raise SceneError("The stairs would be too steep to climb. Draw them again, at that height.")
    return steps


def _is_like(steps: landforms.Steps, others: landforms.Steps) -> bool:
    def corners(of: landforms.Steps) -> list[Point]:
        return [point for outline, _ in of for point in outline]

    return max(map(dist, corners(steps), corners(others))) < _SAME_PLACE


def _with_run(scene: Scene, old: Run, new: Run) -> Scene:
    """Each step keeps its place in the list, for the later of two terraces wins."""
    if list(old) == list(new):
        return scene
    instead = {step.id: new[i : i + 1] for i, step in enumerate(old)}
    instead[old[-1].id] = new[len(old) - 1 :]
    ground = (step for one in scene.ground for step in instead.get(one.id, [one]))
    return scene.model_copy(update={"ground": tuple(ground)})
