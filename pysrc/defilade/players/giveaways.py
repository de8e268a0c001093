"""Whether the whole map is safe to hand out when nobody has said which team the players play."""

from defilade.players import presence
from defilade.players.answers import MOST_ASKED
from defilade.players.copies import Copier
from defilade.players.walls import is_disguised
from defilade.rules.battlefield import Battlefield
from defilade.world.figures import Figure


def giveaway(stored: Battlefield) -> str | None:
    """What the whole map would give away, in words that name nothing on it. None if it is safe.

    The two of the scene's own shot are meant to be shown.
    """
    scene = stored.scene
    if scene.tokens and any(map(is_disguised, scene.obstacles)):
        return "what lies behind a secret door"
    shot = (scene.focus.source, scene.focus.target) if scene.focus else ()
    shown = [token for token in Copier().uncut(stored, None).scene.tokens if token.id not in shot]
    sides = _sides(stored) if shown else {}
    if len(sides) > MOST_ASKED:
        return "tokens that some side may not know of"
    for (team, loner), members in sides.items():
        watchers = presence.Watchers(stored, members)
        others = (t for t in shown if t.id != loner and (team is None or t.team != team))
        if not all(presence.is_placed(stored, watchers, token.id) for token in others):
            return "a token that some side does not know of"
    return None


def _sides(field: Battlefield) -> dict[tuple[str | None, str | None], list[Figure]]:
    """Those who keep watch, by their team or else by their id: one with no team is a side alone."""
    sides: dict[tuple[str | None, str | None], list[Figure]] = {}
    for token in field.scene.tokens:
        if not token.secret and (token.team or not token.fallen):
            members = sides.setdefault((token.team, None) if token.team else (None, token.id), [])
            if not token.fallen:
                members.append(field.figures[token.id])
    return sides
