"""What players may be shown. Views, links and exports all go through here."""

from collections.abc import Iterable

from defilade.rules.battlefield import Battlefield
from defilade.rules.ruleset import UNSEEN
from defilade.rules.shot import take_shot
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene, Token

_SHAPE = frozenset({"points", "bottom", "top", "filled", "one_way", "opening"})


def redact(scene: Scene, team: str | None = None) -> Scene:
    """The scene less the GM's secrets and, for a team, less the tokens it does not perceive."""
    gone = [token for token in scene.tokens if token.secret and (not team or token.team != team)]
    scene = _without(scene, gone)
    if team:
        scene = _without(scene, _unperceived(Battlefield(scene), team))
        scene = _without_what_others_know(scene, team)
    noted = [edits.revise(token, notes=None) for token in scene.tokens if token.notes]
    return _with_doors_hidden(edits.amend(edits.put(scene, *noted), notes=None))


def teams(scene: Scene) -> list[str]:
    return list(dict.fromkeys(token.team for token in scene.tokens if token.team))


def _without(scene: Scene, tokens: Iterable[Token]) -> Scene:
    ids = {token.id: token for token in tokens}
    scene = edits.remove(scene, *ids.values(), *(a for a in scene.areas if a.source in ids))
    portraits = {token.portrait for token in ids.values()} & scene.assets.keys()
    portraits -= {scene.picture and scene.picture.hash, *(t.portrait for t in scene.tokens)}
    if not portraits:
        return scene
    kept = {key: url for key, url in scene.assets.items() if key not in portraits}
    return scene.model_copy(update={"assets": kept})


def _without_what_others_know(scene: Scene, team: str) -> Scene:
    """A team is not told whether the other side has noticed it."""
    ours = {token.id for token in scene.tokens if token.team == team}
    for pair in scene.pairs:
        if pair.source not in ours:
            scene = edits.set_pair(scene, pair.source, pair.target, aware=None, detected=None)
    return scene


def _unperceived(field: Battlefield, team: str) -> list[Token]:
    tokens = field.scene.tokens
    watchers = field.watchers(team)

    def perceived(token: Token) -> bool:
        shots = (take_shot(field, watcher, field.figures[token.id]) for watcher in watchers)
        return any(shot.stage != UNSEEN and not shot.perception.hidden for shot in shots)

    return [token for token in tokens if token.team != team and not perceived(token)]


def _with_doors_hidden(scene: Scene) -> Scene:
    # Kept from the last call, so that the index and the drawing see no change between frames.
    source, shown = scene._memo.get("shown-obstacles", (None, ()))
    if source is not scene.obstacles:
        shown = scene.obstacles
        if any(obstacle.secret for obstacle in shown):
            shown = _disguised(scene)
        scene._memo["shown-obstacles"] = scene.obstacles, shown
    return scene if shown is scene.obstacles else scene.model_copy(update={"obstacles": shown})


def _disguised(scene: Scene) -> tuple[Obstacle, ...]:
    """A shut secret door is a nameless wall, an open one a door, and other secrets are left out."""
    ids = edits.fresh_ids(scene, "w")
    shown = []
    for obstacle in scene.obstacles:
        if not obstacle.secret:
            shown.append(obstacle)
        elif obstacle.open:
            shown.append(edits.revise(obstacle, secret=False))
        elif obstacle.kind == "door":
            # Defaults spelled out in a saved file would mark this wall as unlike the others.
            shape = obstacle.model_dump(include=set(_SHAPE), exclude_defaults=True)
            shown.append(Obstacle(id=next(ids), **shape))
    return tuple(shown)
