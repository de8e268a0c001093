"""Floors and roofs for a file that has no surfaces. In doubt, ground is left open to the sky."""

from collections.abc import Sequence

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.regions import Regions, Surface
from defilade.formats.foundry.shapes import corners, placed, traced, turned
from defilade.formats.foundry.tiers import SHARED, Json, Tier, ends, spot
from defilade.geometry.kernel import GAP, PolygonSet
from defilade.geometry.patches import Ring
from defilade.geometry.plane import (
    Box,
    Segment,
    area_within,
    between,
    contains,
    distance_to_segment,
    edges,
)
from defilade.geometry.rooms import buildings
from defilade.scene import limits

# In squares: how near to the map's edge its wall may run, and how far a roof may fall short.
_MARGIN = 0.6
# In cells. A smaller ring is more likely a table.
_LEAST_WELL = 6
_MOST_WALLS = limits.SURFACE_CORNERS // 4


def enclosed(tier: Tier, frame: Box, but: str = "") -> list[Ring]:
    """The buildings of a storey, from all its walls `but` those of one kind.

    Walls that rise through the storey below too may be a yard's. What they enclose counts only if
    the storey has something there, and no building of its own, and it is not most of the map.
    """
    walls = _building_walls(tier, frame, but)
    own = [ends(wall) for wall in walls if not wall.get(SHARED)]
    found = buildings(own)
    signs = [between(*wall, 0.5) for wall in own]
    signs += [spot(token) for token in tier.tokens if not token["elevation"]]
    shells = [
        shell
        for shell in (buildings(list(map(ends, walls))) if len(own) < len(walls) else ())
        if not _is_most_of(shell, frame) and any(contains(shell, sign) for sign in signs)
        if not any(contains(shell, ring[0]) for ring in found)
    ]
    return [ring[::-1] for ring in (*found, *shells)]


def wells(tier: Tier, floors: Sequence[Ring]) -> list[Ring]:
    """Wells and courtyards: rings amid a floor that have a rail or a window, and no door."""
    plots = PolygonSet(floors)
    inner = [
        wall
        for wall in tier.obstacles
        if all(plots.over(at) and not plots.is_on_a_side(at, GAP) for at in ends(wall))
        if not wall.get("limited")
    ]
    clear = [between(*ends(w), 0.5) for w in inner if w["kind"] in ("barrier", "window")]
    used = [between(*ends(wall), 0.5) for wall in inner if wall["kind"] == "door"]
    used += [spot(token) for token in tier.tokens if not token["elevation"]]
    return [
        ring
        for ring in (buildings(list(map(ends, inner))) if clear else ())
        if -area_within(ring) >= _LEAST_WELL and not any(contains(ring, at) for at in used)
        if any(distance_to_segment(at, *side) < GAP for side in edges(ring) for at in clear)
    ]


def roofs(document: Document, tiers: Sequence[Tier], canvas: Canvas) -> list[tuple[int, Surface]]:
    """Each tile's number, with the top of a building that it lies on and fits.

    A tile's clear parts are not in the file, so its box alone says nothing.
    """
    found = []
    for tier in (tier for tier in tiers if tier.elevation >= 0):
        floor = tier.floor
        tiles = [
            (number, tile, tile.elevation)
            for number, tile in enumerate(document.tiles)
            if tile.elevation is not None and not (tile.hidden or tile.is_passed)
            if floor.top <= tile.elevation <= min(floor.next_up, 2 * floor.top - floor.bottom)
        ]
        for ring in enclosed(tier, canvas.frame, but="barrier") if tiles else ():
            for number, tile, height in tiles:
                wide, tall = (
                    side / 2 + _MARGIN * canvas.cell for side in (tile.width, tile.height)
                )
                center = tile.x + tile.width / 2, tile.y + tile.height / 2
                box = turned(corners((-wide, -tall, wide, tall)), *center, tile.rotation)
                box = placed(box, canvas)
                # On the ground, walls may be round a yard that the tile leaves clear.
                fits = area_within(box) < 3 * area_within(ring) and not _is_most_of(
                    box, canvas.frame
                )
                if (fits or not tier.is_ground) and all(contains(box, at) for at in ring):
                    found.append((number, Surface([(ring, False)], height)))
    return found


def sheltered(below: Tier, tier: Tier, regions: Regions, frame: Box) -> list[Ring]:
    """Where a building keeps out the weather, and `tier` has no floor, hole or room over it."""
    dry = [p for p, r in regions.shelters if below.floor.has(r) and not tier.floor.has(r)]
    if not dry:
        return []
    walled, over = (
        buildings(list(map(ends, _building_walls(one, frame, "barrier")))) for one in (below, tier)
    )
    over += [floor["points"] for floor in tier.floors]
    patches = [[(ring, False) for ring in rings] for rings in (walled, over)]
    return traced([*patches, *dry], lambda here: {0} < here and 1 not in here)


def _building_walls(tier: Tier, frame: Box, but: str) -> list[Json]:
    walls = [w for w in tier.obstacles if not (w.get("limited") or w["kind"] in ("shade", but))]
    walls = [w for w in walls if not is_on_the_edge(ends(w), frame)]
    return walls if len(walls) <= _MOST_WALLS else []


def is_on_the_edge(wall: Segment, frame: Box) -> bool:
    return frame[2] > 0 < frame[3] and any(
        max(along) < _MARGIN or min(along) > extent - _MARGIN
        for along, extent in zip(zip(*wall, strict=True), frame[2:], strict=True)
    )


def _is_most_of(ring: Ring, frame: Box) -> bool:
    return 2 * abs(area_within(ring)) > frame[2] * frame[3] > 0
