"""A copy to hand out: with its steps, each of which holds no more than players knew then."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from defilade.geometry.cells import Cells
from defilade.players.copies import Copier, Copy, without_secrets
from defilade.players.exploring import remembered
from defilade.players.known import known
from defilade.players.sight import Ground, on
from defilade.players.terrain import NO_CLUES
from defilade.rules.battlefield import Battlefield
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import Scene, Step
from defilade.scene.steps import STEP_LISTS, at_step


def handout(stored: Battlefield, team: str | None, copier: Copier | None = None) -> Copy:
    copier, scene = copier or Copier(), _with_doors_found(stored.scene)
    copy = copier.copy(stored := stored.at(scene), team)
    if not scene.steps:
        return copy
    ground, lanes, moments = remembered(copy.scene, team), Cells(), []
    for number in range(len(scene.steps)):
        field = copier.uncut(stored.at(at_step(scene, number)), team).field
        if team is not None:
            field = field.at(_on_known_ground(field.scene, ground))
            focus = field.scene.focus
            shots = [(focus.source, focus.target)] if focus and focus.target else []
            cut = copier.trimmer.trimmed(field, ground, Cells(), shots)
            field, lanes = cut.field, lanes | cut.lanes
        moments.append(field.scene)
    copy = copier.copy(stored, team, lanes) if lanes else copy
    whole = _with_steps(copy.scene, copy.stored_ids, scene.steps, moments)
    return replace(copy, field=copy.field.at(whole))


def for_embed(scene: Scene) -> Scene:
    """Only the secrets go. Its reader can fetch the whole scene, and a program needs its ids."""
    scene = _with_doors_found(scene)
    moments = [without_secrets(at_step(scene, n))[0] for n in range(len(scene.steps))]
    return _with_steps(*without_secrets(scene), scene.steps, moments)


def _with_doors_found(scene: Scene) -> Scene:
    """A secret door that stands open in some step is a nameless door in all of them."""
    opened = {key for step in scene.steps for key in step.open or ()}
    doors = (o for o in scene.obstacles if o.secret and o.kind == "door" and o.id in opened)
    return edits.put(scene, *(edits.revise(door, secret=False, **NO_CLUES) for door in doors))


def _on_known_ground(scene: Scene, ground: Ground) -> Scene:
    """A step shows no ground that the team has not explored, and so nobody who stands there."""
    beyond = (
        token
        for token in scene.tokens
        if token.team != scene.audience and not on(ground, token.storey).holds((token.x, token.y))
    )
    return edits.remove(scene, *beyond)


def _with_steps(
    copy: Scene, stored_ids: Mapping[str, str], steps: Sequence[Step], moments: Sequence[Scene]
) -> Scene:
    kept, assets = [], dict(copy.assets)
    for step, there in zip(steps, moments, strict=True):
        acting = next((token.id for token in there.tokens if token.id == step.acting), None)
        # The turn of one who is left out would tell that there is someone.
        if step.acting and not (acting or step.caption):
            continue
        lists: dict[str, Any] = {name: getattr(there, name) for name in STEP_LISTS}
        for name in ("regions", "lights"):
            lists[name] = None if lists[name] == getattr(copy, name) else lists[name]
        opened = step.open and [key for key, old in stored_ids.items() if old in step.open]
        head = known(step, acting=acting, open=opened if opened is None else tuple(opened))
        own = {**lists, "focus": there.focus, "pairs": there.pairs or None}
        own["rules"] = there.focus and there.rules.id
        kept.append(head.model_copy(update={k: v for k, v in own.items() if v is not None}))
        faces = (token.portrait for token in there.tokens)
        assets |= {key: there.assets[key] for key in faces if key and key in there.assets}
    return (
        copy.model_copy(update={"steps": tuple(kept), "assets": frozen(assets)}) if kept else copy
    )
