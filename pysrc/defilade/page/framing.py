"""What the camera should take in, to show a fight."""

from collections.abc import Iterable
from math import dist

from defilade.geometry.plane import Box, bounds
from defilade.scene.model import Scene, Token

# Room round the tokens: for their labels and a step, or for a move if the screen is large enough.
_MARGIN, _ROOMY = 1.5, 3.5
# In squares: farther than this from the attacker, a token is no part of the thick of it.
_NEAR = 8, 4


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
