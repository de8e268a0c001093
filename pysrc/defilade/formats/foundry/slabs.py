"""The slabs of a Foundry scene's storeys, and the earth that its cellars hollow out."""

from collections.abc import Sequence
from itertools import pairwise

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.guessed_slabs import enclosed, is_on_the_edge, sheltered, wells
from defilade.formats.foundry.regions import Regions, Surface
from defilade.formats.foundry.shapes import corners, traced
from defilade.formats.foundry.tiers import SHARED, Json, Tier, ends, spot
from defilade.formats.imported import Report
from defilade.geometry.patches import Patch, Ring, is_hole
from defilade.geometry.plane import Box, Point, between, bounds, contains
from defilade.scene.errors import quote

# In squares: a surface this near to a level is its floor.
_NEAR = 0.2


def place_surface(surface: Surface, tiers: list[Tier], ground: Tier, canvas: Canvas) -> None:
    """Gives it to the storey at its height, which is added if there is none."""
    elevation = (surface.height - ground.floor.bottom) * canvas.scale
    near = [t for t in tiers if abs(t.elevation - elevation) <= _NEAR * canvas.grid["distance"]]
    if not near:
        floor = Floor(f"{_kind_at(elevation, tiers).title()} at {surface.height:g}", surface.height)
        tiers += (near := [Tier(floor, elevation, is_added=True)])
    tier = min(near, key=lambda t: (abs(t.elevation - elevation), t.floor.id not in surface.levels))
    tier.surfaces.append(surface.patch)


def lay_slabs(tiers: Sequence[Tier], regions: Regions, canvas: Canvas, report: Report) -> None:
    """`tiers` go from the lowest up."""
    ground = next(tier for tier in tiers if tier.is_ground)
    cellars: list[Patch] = []
    levels = [tier for tier in tiers if not tier.is_added and tier.elevation >= 0]
    under = {upper: lower for lower, upper in pairwise(levels)}
    for tier in tiers:
        holes = [h.patch for h in regions.holes if h.bottom <= tier.floor.bottom <= h.top]
        if tier is ground:
            if tiers[0].elevation < 0:
                _open_ground(ground, cellars, holes)
            continue
        patches = list(tier.surfaces)
        if tier.elevation < 0 and not patches:
            patches = [[(ring, False) for ring in _cellar(tier, ground, regions, canvas.frame)]]
            report.guessed("cellar floor~")
        elif not (regions.has_surfaces or tier.is_added):
            floors = enclosed(tier, canvas.frame)
            hollow = [] if holes else wells(tier, floors)
            patches += [[(ring, False)] for ring in floors]
            holes += [[(ring, False)] for ring in hollow]
            report.guessed("floor~ laid within the outer walls of a storey", len(floors))
            report.guessed("hole~ left within rails or windows", len(hollow))
        rings = _without(patches, holes)
        tier.lay(rings, _kind_at(tier.elevation, tiers))
        if tier in under:
            roofs = sheltered(under[tier], tier, regions, canvas.frame)
            tier.lay(roofs, "roof")
            outer = sum(not is_hole(ring) for ring in roofs)
            report.guessed("roof~ laid where a building keeps out the weather", outer)
        if tier.elevation < 0:
            is_seen = _sees(ground, tier) or _sees(tier, ground)
            cellars += [[(ring, is_hole(ring)) for ring in rings]] * is_seen
        if not (tier.floors or tier.is_added):
            report.remark(f"{quote(tier.floor.name)} has no floor, so it hides nothing below it.")
        for token in tier.tokens:
            if not (token["elevation"] or tier.carries(spot(token))):
                _give_footing(tier, token, regions.has_surfaces, report)


def _kind_at(elevation: float, tiers: Sequence[Tier]) -> str:
    """A slab above every level's floor is a roof."""
    return "roof" if all(t.is_added or t.elevation < elevation for t in tiers) else "floor"


def _without(patches: list[Patch], holes: list[Patch]) -> list[Ring]:
    return traced([*patches, *holes], lambda over: over and max(over) < len(patches))


def _sees(tier: Tier, other: Tier) -> bool:
    return tier.floor.sees is None or other.floor.id in tier.floor.sees


def _open_ground(ground: Tier, cellars: list[Patch], holes: list[Patch]) -> None:
    """Where the ground has surfaces, a cellar that is in view from it is open between them."""
    if ground.surfaces:
        holes = [*holes, *cellars, *([(r, False)] for r in _holes_in(ground))]
    ground.lay(_without(holes, ground.surfaces), "stairwell", "floor")


def _holes_in(tier: Tier) -> list[Ring]:
    return [ring for patch in tier.surfaces for ring, hole in patch if hole]


def _cellar(tier: Tier, ground: Tier, regions: Regions, frame: Box) -> list[Ring]:
    """Its outer walls if they hold all that it has, or else a box that does."""
    # A wall round the map on every level is not the cellar's.
    own = [w for w in tier.obstacles if not (w[SHARED] and is_on_the_edge(ends(w), frame))]
    stairs = [ring for s in regions.stairways if tier.floor in s.floors for ring, _ in s.patch]
    points = [between(*ends(wall), 0.5) for wall in own] + list(map(spot, tier.tokens))
    points += [between(box[:2], box[2:], 0.5) for box in map(bounds, stairs)]
    rings = enclosed(tier, frame)
    if rings and all(any(contains(ring, point) for ring in rings) for point in points):
        return rings + _holes_in(ground)
    points = [end for wall in tier.obstacles for end in ends(wall)]
    points += [at for token in tier.tokens for at in _space(token)]
    points += [at for ring in stairs for at in ring]
    points += [at for patch in ground.surfaces for ring, _ in patch for at in ring]
    return [corners(bounds(points, 1) if tier.obstacles else bounds([*points, *corners(frame)]))]


def _give_footing(tier: Tier, token: Json, has_surfaces: bool, report: Report) -> None:
    if has_surfaces and tier.elevation > 0:
        report.guessed("token~ with no floor under it left in the air")
    else:
        tier.lay([_space(token)])
        report.guessed("floor~ laid under a token that had none")


def _space(token: Json) -> list[Point]:
    return corners(bounds([spot(token)], token["size"] / 2))
