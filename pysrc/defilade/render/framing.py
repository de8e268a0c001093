"""What the camera or a picture should take in, to show a fight."""

from collections.abc import Iterable
from math import dist
from typing import Literal

from defilade.geometry.plane import Box, bounds
from defilade.render.backdrop import extent
from defilade.scene.model import Scene, Token
from defilade.scene.steps import at_step

# Room round the tokens: for their labels and a step, or for a move if the screen is large enough.
_MARGIN, _ROOMY = 1.5, 3.5
# In squares: farther than this from the attacker, a token is no part of the thick of it.
_NEAR = 8, 4


def box_of(scene: Scene, part: Literal["map", "fight"], in_steps: bool = False) -> Box:
    """For a picture. All of a scene's steps get the same, so that nothing jumps between them."""
    moments = [at_step(scene, n) for n in range(len(scene.steps))] if in_steps else [scene]
    boxes = [(part == "fight" and _fight(one)) or extent(one) for one in moments]
    return bounds([corner for box in boxes for corner in (box[:2], box[2:])])


def _fight(scene: Scene) -> Box | None:
    """Everyone who is standing, with the labels, the arrows and the areas that are among them."""
    focus = scene.focus
    boxes = fight_boxes(scene, *((focus.source, focus.target) if focus else (None, None)))
    if not boxes:
        return None
    left, top, right, bottom = bounds([boxes[1][:2], boxes[1][2:]], _NEAR[1])
    points = [point for marking in scene.markings for point in marking.points]
    points += [(area.x, area.y) for area in scene.areas]
    near = [(x, y) for x, y in points if left <= x <= right and top <= y <= bottom]
    outer = bounds(near, _MARGIN) if near else boxes[1]
    return bounds([outer[:2], outer[2:], boxes[1][:2], boxes[1][2:]], 0.5)


def fight_boxes(scene: Scene, source: str | None, target: str | None) -> list[Box]:
    """Ever less of the fight: only the first two have everyone who is standing."""
    tokens = [token for token in scene.tokens if not token.fallen] or list(scene.tokens)
    if not tokens:
        return []
    maker = next((area.source for area in scene.areas if area.id == source), source)
    pair = [token for key in (maker, target) for token in scene.tokens if token.id == key]
    pair = pair or [_central(tokens)]
    groups = [[*pair, *(t for t in tokens if _apart(t, pair[0]) <= near)] for near in _NEAR]
    tight = [_round(group, _MARGIN) for group in ([*tokens, *pair], *groups, pair, pair[:1])]
    return [_round([*tokens, *pair], _ROOMY), *tight]


def _central(tokens: list[Token]) -> Token:
    x, y = (sorted(getattr(t, axis) for t in tokens)[len(tokens) // 2] for axis in "xy")
    return min(tokens, key=lambda token: dist((x, y), (token.x, token.y)))


def _apart(one: Token, other: Token) -> float:
    return dist((one.x, one.y), (other.x, other.y))


def _round(tokens: Iterable[Token], margin: float) -> Box:
    corners = [(t.x + way * t.size / 2, t.y + way * t.size / 2) for t in tokens for way in (-1, 1)]
    return bounds(corners, margin)
