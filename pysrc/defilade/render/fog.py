"""What a team's view covers: ground that no member has in sight, and ground that is too dark."""

from math import dist

from defilade.geometry.grids import ring
from defilade.geometry.plane import Point, clip_polygon
from defilade.render.markup import Piece
from defilade.render.overlays import covered
from defilade.rules.battlefield import Battlefield
from defilade.rules.sightlines import Polygon, lit_ground, sightlines
from defilade.world.figures import Figure

_SIDES = 32
# Each is a nested clip, and browsers limit how deep elements go.
_MOST_LAMPS = 120


def fog(field: Battlefield, team: str) -> dict[str, Piece]:
    members = field.watchers(team)
    seen = [(member, view) for member in members for view in sightlines(field, member, True).seen]
    center = members[0].center if members else (0, 0)
    layer = {"unseen": Piece(covered([view for _, view in seen], center, "fog"))}
    if field.scene.ambient == "dark" and members:
        lamps = sorted(field.lamps, key=lambda n: min(dist(n.at[:2], m.center) for m in members))
        shown = [_within(lit_ground(field, n), n.at[:2], n.dim) for n in lamps[:_MOST_LAMPS]]
        shown += [_within(view, one.center, _sees_in_the_dark(field, one)) for one, view in seen]
        layer["unlit"] = Piece(covered(shown, center, "unlit"))
    return layer


def _sees_in_the_dark(field: Battlefield, figure: Figure) -> float:
    """In squares from its center. Anyone can feel what is within arm's length."""
    senses = figure.token.senses if figure.token else None
    reach = max(senses.darkvision, senses.blindsight) / field.grid.distance if senses else 0
    return figure.size / 2 + max(1, reach)


def _within(polygon: Polygon, center: Point, radius: float) -> Polygon:
    for nx, ny in ring((0, 0), 1, _SIDES):
        polygon = clip_polygon(polygon, nx, ny, nx * center[0] + ny * center[1] - radius)
    return polygon
