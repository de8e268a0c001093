"""A scene's steps: positions and shots that were recorded on its map."""

from collections.abc import Iterator, Sequence
from typing import Any

from defilade.scene import edits, limits
from defilade.scene.changes import Change
from defilade.scene.errors import SceneError
from defilade.scene.model import Focus, Obstacle, Scene, Step, Thing, Token

# The lists that a step may hold for itself. For any other it has the scene's.
STEP_LISTS = ("tokens", "areas", "regions", "lights", "markings")


def snapshot(scene: Scene, **about: Any) -> Step:
    """The scene as it stands, with its focus as the shot."""
    focus = scene.focus
    return edits.make(
        Step,
        **{name: part for name, part in about.items() if part},
        **({"focus": focus, "rules": scene.rules.id} if focus else {}),
        **{name: getattr(scene, name) for name in ("tokens", "areas", "regions")},
        markings=[marking for marking in scene.markings if not marking.every_step],
        **({"pairs": scene.pairs} if scene.pairs else {}),
        open=[obstacle.id for obstacle in scene.obstacles if obstacle.open and swings(obstacle)],
    )


def of_a_turn(scene: Scene) -> Step:
    """The scene as the turn under way leaves it."""
    assert scene.turns
    return snapshot(scene, round=scene.turns.round, acting=scene.turns.current)


def swings(obstacle: Obstacle) -> bool:
    return obstacle.kind != "wall"


def with_step(scene: Scene, step: Step) -> Scene:
    if len(scene.steps) >= limits.STEPS:
        raise SceneError(f"A scene holds at most {limits.STEPS} steps.")
    return scene.model_copy(update={"steps": (*scene.steps, step)})


def at_step(scene: Scene, number: int) -> Scene:
    """The scene at a step, counted from 0. The map may have changed since that was recorded."""
    step, storeys = scene.steps[number], {None, *(storey.id for storey in scene.storeys)}
    lists = {
        name: tuple(_as_now(scene, name, own, storeys))
        for name in STEP_LISTS
        if (own := getattr(step, name)) is not None
    }
    if "markings" in lists:
        always = {marking.id: marking for marking in scene.markings if marking.every_step}
        lists["markings"] = (
            *always.values(),
            *(m for m in lists["markings"] if m.id not in always),
        )
    if step.open is not None:
        lists["obstacles"] = tuple(
            edits.revise(o, open=not o.open) if swings(o) and o.open != (o.id in step.open) else o
            for o in scene.obstacles
        )
    there = _with_ids_apart(scene.model_copy(update=lists))
    makers = {None, *(token.id for token in there.tokens)}
    areas = tuple(area for area in there.areas if area.source in makers)
    ids = makers | {area.id for area in areas}
    pairs = tuple(pair for pair in step.pairs if pair.source in ids and pair.target in makers)
    focus = step.focus if step.focus and step.focus.source in ids else None
    if focus and (focus.target not in makers or step.rules not in (None, scene.rules.id)):
        focus = _carried_over(focus, focus.target in makers)
    return there.model_copy(update={"areas": areas, "pairs": pairs, "focus": focus, "turns": None})


def with_one_step(moment: Scene, whole: Scene, number: int) -> Scene:
    """Give `moment`, which is `whole` at a step, that step's number, caption and round."""
    about = {
        "caption": caption_of(whole, number)[: limits.TEXT],
        "round": whole.steps[number].round,
        "focus": moment.focus,
        "rules": moment.focus and moment.rules.id,
        "pairs": moment.pairs,
    }
    step = edits.make(Step, **{name: part for name, part in about.items() if part})
    which = f", step {number + 1} of {len(whole.steps)}" if len(whole.steps) > 1 else ""
    name = (whole.name or "Battle map")[: limits.TEXT - len(which)] + which
    return moment.model_copy(update={"name": name, "steps": (step,)})


def only_step(scene: Scene) -> Step | None:
    """The step that the scene itself is, if it came from a step's picture."""
    return scene.steps[0] if len(scene.steps) == 1 and scene.steps[0].tokens is None else None


def opening_on_first_step(scene: Scene) -> Scene:
    """The scene set to its first step. The other steps keep their own things and doors."""
    steps = []
    for number, step in enumerate(scene.steps):
        then = at_step(scene, number)
        own: dict[str, Any] = {name: getattr(then, name) for name in STEP_LISTS}
        own["open"] = tuple(o.id for o in then.obstacles if o.open and swings(o))
        steps.append(step.model_copy(update=own))
    return at_step(scene, 0).model_copy(update={"steps": tuple(steps)})


def with_secrets_kept(before: Scene, after: Scene) -> Scene:
    """`after` is an edit of `before`. A secret thing that it deletes stays secret in the steps."""
    steps = steps_keeping_secrets(after.steps, before, after)
    return after if steps is after.steps else after.model_copy(update={"steps": steps})


def steps_keeping_secrets(steps: Sequence[Step], before: Scene, after: Scene) -> Sequence[Step]:
    hidden = {storey.id for storey in before.storeys if storey.secret}
    went = Change.between(before, after).went if steps else ()
    ids = {thing.id for thing in went if thing.secret or thing.storey in hidden}

    def marked(step: Step) -> Step:
        lists = {
            name: tuple(edits.revise(t, secret=True) if t.id in ids else t for t in things)
            for name in STEP_LISTS
            if (things := getattr(step, name)) and any(thing.id in ids for thing in things)
        }
        return step.model_copy(update=lists) if lists else step

    return tuple(map(marked, steps)) if ids else steps


def caption_of(scene: Scene, number: int) -> str:
    """A turn's is put together from who is there, so that it names nobody who is left out."""
    step = scene.steps[number]
    tokens = at_step(scene, number).tokens if step.acting and not step.caption else ()
    whose = [f"{token.label}'s turn" for token in tokens if token.id == step.acting]
    return step.caption or ": ".join([f"Round {step.round}"] * bool(step.round) + whose)


def moves_to(scene: Scene, number: int) -> Iterator[tuple[Token, Token]]:
    """Each token that has moved since the step before: as it was, and as it is."""
    before = {token.id: token for token in at_step(scene, number - 1).tokens} if number else {}
    for token in at_step(scene, number).tokens:
        if (old := before.get(token.id)) and (old.x, old.y) != (token.x, token.y):
            yield old, token


def _as_now(
    scene: Scene, name: str, recorded: tuple[Any, ...], storeys: set[str | None]
) -> Iterator[Thing]:
    """What has since been renamed or made secret is so in every step."""
    live = {thing.id: thing for thing in getattr(scene, name)}
    for thing in (thing for thing in recorded if thing.storey in storeys):
        now, fields = live.get(thing.id), dict[str, Any]()
        if now and now.secret and not thing.secret:
            fields["secret"] = True
        if isinstance(now, Token) and (now.name, now.portrait) != (thing.name, thing.portrait):
            fields |= {"name": now.name, "portrait": now.portrait}
        yield edits.revise(thing, **fields) if fields else thing


def _with_ids_apart(scene: Scene) -> Scene:
    """The id of something that has left the map may have gone to something else."""
    taken, update = set[str](), {}
    for name in (*STEP_LISTS, "floors", "ground", "obstacles"):
        things = getattr(scene, name)
        ids = {thing.id for thing in things}
        if not taken.isdisjoint(ids):
            update[name] = tuple(
                edits.revise(thing, id=f"{name} {i} again") if thing.id in taken else thing
                for i, thing in enumerate(things)
            )
        taken |= ids
    return scene.model_copy(update=update) if update else scene


def _carried_over(focus: Focus, has_target: bool) -> Focus:
    """Only these choices mean the same under all rules."""
    attack = {name: focus.attack[name] for name in ("kind", "range") if name in focus.attack}
    return edits.revise(focus, target=focus.target if has_target else None, attack=attack)
