"""What a team's view covers: ground that no member has in sight, and ground that is too dark."""

from defilade.players.sight import TeamSight
from defilade.render.markup import Piece
from defilade.render.overlays import covered


def fog(sight: TeamSight) -> dict[str, Piece]:
    sight.work()
    layer = {"unseen": Piece(covered(sight.seen, sight.center, "fog"))}
    if sight.lit is not None:
        layer["unlit"] = Piece(covered(sight.lit, sight.center, "unlit"))
    return layer


def everywhere() -> dict[str, Piece]:
    return {"unseen": Piece(covered([], (0, 0), "fog"))}
