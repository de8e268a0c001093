"""All the floors of a Foundry scene as the storeys of one."""

from collections.abc import Sequence
from math import inf

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document, Light, Token
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.guessed_slabs import roofs
from defilade.formats.foundry.regions import Regions
from defilade.formats.foundry.slabs import lay_slabs, place_surface
from defilade.formats.foundry.stairs import build_stairs
from defilade.formats.foundry.things import file_named, file_of, picture_place, things_on
from defilade.formats.foundry.tiers import SHARED, Json, Tier, ends, spot
from defilade.formats.imported import Report, rounded
from defilade.geometry.kernel import GAP, PolygonSet
from defilade.geometry.pieces import flanks, stretches
from defilade.scene.errors import quote

_LISTS = ("obstacles", "lights", "regions", "tokens", "floors", "ground")

TILES_AS_ART = "tile~ taken for a storey's picture"
TILES_AS_ROOFS = "tile~ taken for the roof of the building under it"


def stacked(
    document: Document, floors: Sequence[Floor], regions: Regions, canvas: Canvas, report: Report
) -> Json:
    """The floor nearest to a height of 0 is the ground."""
    floors = sorted(floors, key=lambda floor: floor.bottom)
    base = min(floors, key=lambda floor: (abs(floor.bottom), floor.bottom < 0))
    tiers = []
    for floor in floors:
        things = things_on(_narrowed(document, floor, floors), floor, regions, canvas, report)
        elevation = (floor.bottom - base.bottom) * canvas.scale
        tiers.append(Tier(floor, elevation, floor is base, **things))
    _mark_shared_walls(document, tiers, canvas)
    ground = tiers[floors.index(base)]
    tiled = [] if document.levels else roofs(document, tiers, canvas)
    report.guessed(TILES_AS_ROOFS, len(dict(tiled)))
    for surface in (*regions.surfaces, *(surface for _, surface in tiled)):
        place_surface(surface, tiers, ground, canvas)
    tiers.sort(key=lambda tier: tier.elevation)
    for number, tier in enumerate(tiers, 1):
        tier.id = None if tier is ground else f"s{number}"
    lay_slabs(tiers, regions, canvas, report)
    build_stairs(regions.stairways, tiers, canvas, report)
    for tier in tiers:
        above = [other for other in tiers if other.elevation > tier.elevation]
        _end_walls(tier, above, _height(document, tier.floor) * canvas.scale)
        _lift_tokens(tier, above)
    for noun, lost in _on_no_floor(document, floors).items():
        report.left_out(f"{noun}~ on no floor", lost)
    parts = _joined(document, tiers, canvas, report)
    if base.name:
        report.remark(f"{quote(base.name)} is the ground.")
    return parts


def _joined(document: Document, tiers: Sequence[Tier], canvas: Canvas, report: Report) -> Json:
    parts: Json = {name: [] for name in ("storeys", *_LISTS)}
    art = []
    for tier in tiers:
        floor, picture = tier.floor, None
        if not tier.is_added:
            path, picture = _picture(document, floor, tier.is_ground, canvas, report)
            art += [quote(floor.name or "Ground") + file_named(path)] if picture else []
            report.name_art(tier.id, file_of(path))
        if tier.is_ground:
            parts["picture"] = picture
        else:
            storey = {"id": tier.id, "name": report.fitted(floor.name), "picture": picture}
            parts["storeys"].append({**storey, "elevation": tier.elevation})
        for wall in tier.obstacles:
            # Each floor has numbered its own.
            del wall["id"], wall[SHARED]
        place = {"storey": tier.id} if tier.id else {}
        for name in _LISTS:
            parts[name] += [thing | place for thing in getattr(tier, name)]
    if art:
        report.ask_for_art(
            f"The file does not hold the pictures of {', '.join(art)}. "
            "Add each with its storey in view, and it will fall into place."
        )
    return parts


def _narrowed(document: Document, floor: Floor, floors: Sequence[Floor]) -> Document:
    """Without what is on other floors, which is not left out here."""

    def home(thing: Light | Token) -> Floor | None:
        having = [one for one in floors if one.has(thing)]
        at_its_height = (one for one in having if (thing.elevation or 0) < one.next_up)
        return next(at_its_height, having[-1] if having else None)

    # A light's levels are those that it is seen from. It is on one alone, as a token is.
    lights = [x for x in document.lights if (home(x) is floor if x.levels else floor.has(x))]
    return document.model_copy(
        update={
            "walls": [wall for wall in document.walls if floor.has(wall)],
            "lights": lights,
            "tokens": [token for token in document.tokens if home(token) is floor],
        }
    )


def _mark_shared_walls(document: Document, tiers: Sequence[Tier], canvas: Canvas) -> None:
    """Those that rise from the ground through an upper storey, or go down to a cellar."""
    ground = next(tier.floor for tier in tiers if tier.is_ground)
    for tier in tiers:
        shared = {
            (*canvas.place(*wall.c[:2]), *canvas.place(*wall.c[2:]))
            for wall in document.walls
            if not tier.is_ground and ground.has(wall) and tier.floor.has(wall)
        }
        for wall in tier.obstacles:
            wall[SHARED] = (*wall["points"][0], *wall["points"][1]) in shared


def _on_no_floor(document: Document, floors: Sequence[Floor]) -> dict[str, int]:
    return {
        noun: sum(
            not any(floor.has(thing) for floor in floors) for thing in getattr(document, f"{noun}s")
        )
        for noun in ("wall", "light", "token")
    }


def _height(document: Document, floor: Floor) -> float:
    """Up to the next floor, or to the top that the file gives it."""
    only = document.levels[0].top if len(document.levels) == 1 else None
    top = floor.top if only is None else only
    return (top if floor.next_up == inf else floor.next_up) - floor.bottom


def _end_walls(tier: Tier, above: Sequence[Tier], height: float) -> None:
    """Gives a top to those that would otherwise end under their ceiling, or rise past it."""
    if not above:
        return
    rise = above[0].elevation - tier.elevation
    is_ceiling = rise > height - 0.001 or height == inf
    slabs = PolygonSet([floor["points"] for floor in above[0].floors])
    for wall in tier.obstacles:
        sides = (flanks(*part, GAP) for part in stretches(slabs, *ends(wall)))
        is_roofed = tier.elevation < 0 or all(any(map(slabs.over, pair)) for pair in sides)
        if "top" not in wall and not (is_ceiling and is_roofed):
            wall["top"] = max(rise if is_ceiling else height, wall.get("bottom", 0))


def _lift_tokens(tier: Tier, above: Sequence[Tier]) -> None:
    """Moves to an added storey those that stand on its slab."""
    for token in list(tier.tokens):
        for other in (other for other in above if other.is_added and other.floors):
            is_level = abs(tier.elevation + token["elevation"] - other.elevation) < 0.001
            if is_level and other.carries(spot(token)):
                tier.tokens.remove(token)
                other.tokens.append(token | {"elevation": 0})


def _picture(
    document: Document, floor: Floor, is_ground: bool, canvas: Canvas, report: Report
) -> tuple[str | None, Json | None]:
    """A level has a picture of its own. A floor of the Levels module has its largest tile."""
    tiles = [
        tile
        for tile in document.tiles
        if tile.elevation is not None and floor.bottom <= tile.elevation < floor.next_up
        if min(tile.width, tile.height) >= canvas.cell and not tile.hidden
    ]
    path = floor.picture or (document.picture if is_ground else None)
    tile = None if path or floor.id else max(tiles, key=lambda t: t.width * t.height, default=None)
    path = tile.picture if tile else path
    picture = picture_place(document, path, canvas, report)
    if picture and tile:
        size = rounded(tile.width / canvas.cell, tile.height / canvas.cell)
        place = (*canvas.place(tile.x, tile.y), *size)
        picture |= dict(zip(("x", "y", "width", "height"), place, strict=True))
        report.guessed(TILES_AS_ART)
    return path, picture
