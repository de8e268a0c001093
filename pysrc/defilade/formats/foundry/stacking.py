"""All the floors of a Foundry scene as the storeys of one."""

from collections.abc import Sequence
from math import inf
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.things import file_named, file_of, picture_place, things_on
from defilade.formats.imported import Report, rounded
from defilade.geometry.plane import Point, Segment, between, bounds, contains
from defilade.geometry.rooms import buildings
from defilade.scene import limits
from defilade.scene.errors import quote

Json = dict[str, Any]

# Outlines are taken for a storey's floor if they hold this part of its walls.
_MOST_WALLS = 0.7

TILES_AS_ART = "tile~ taken for a storey's picture"


def stacked(document: Document, floors: Sequence[Floor], canvas: Canvas, report: Report) -> Json:
    """The floor nearest to a height of 0 is the ground."""
    floors = sorted(floors, key=lambda floor: floor.bottom)
    ground = min(floors, key=lambda floor: (abs(floor.bottom), floor.bottom < 0))
    parts: Json = {"storeys": [], "floors": []}
    above: list[list[Point]] = []
    art: list[str] = []
    for number, floor in reversed(list(enumerate(floors, 1))):
        own = _narrowed(document, floor, floors)
        things = things_on(own, floor, canvas, report)
        _end_walls(things["obstacles"], (floor.next_up - floor.bottom) * canvas.scale, above)
        path, picture = _picture(document, floor, floor is ground, canvas, report)
        art[:0] = [quote(floor.name) + file_named(path)] if picture else []
        if floor is ground:
            parts["picture"], place, above = picture, {}, [_frame(document, canvas, things)]
        else:
            place, above = {"storey": f"s{number}"}, _slabs(document, canvas, things, report)
            storey = {"id": place["storey"], "name": report.fitted(floor.name), "picture": picture}
            elevation = (floor.bottom - ground.bottom) * canvas.scale
            parts["storeys"].insert(0, {**storey, "elevation": elevation})
            things["floors"] = [{"points": outline} for outline in above]
        report.name_art(place.get("storey"), file_of(path))
        for wall in things["obstacles"]:
            # Each floor has numbered its own.
            del wall["id"]
        for name, found in things.items():
            parts.setdefault(name, [])[:0] = [{**thing, **place} for thing in found]
    for noun, lost in _on_no_floor(document, floors).items():
        report.left_out(f"{noun}~ on no floor", lost)
    if art:
        report.ask_for_art(
            f"The file does not hold the pictures of {', '.join(art)}. "
            "Add each with its storey in view, and it will fall into place."
        )
    report.remark(f"{quote(ground.name)} is the ground. Foundry's stairs are not read: draw them.")
    return parts


def _narrowed(document: Document, floor: Floor, floors: Sequence[Floor]) -> Document:
    """Without what is on other floors, which is not left out here. A token is on one alone."""
    return document.model_copy(
        update={
            "walls": [wall for wall in document.walls if floor.has(wall)],
            "lights": [light for light in document.lights if floor.has(light)],
            "tokens": [
                t for t in document.tokens if next((f for f in floors if f.has(t)), None) is floor
            ],
        }
    )


def _on_no_floor(document: Document, floors: Sequence[Floor]) -> dict[str, int]:
    return {
        noun: sum(
            not any(floor.has(thing) for floor in floors) for thing in getattr(document, f"{noun}s")
        )
        for noun in ("wall", "light", "token")
    }


def _end_walls(walls: Sequence[Json], height: float, above: Sequence[Sequence[Point]]) -> None:
    """Those that reach the next storey end there, though its floor does not lie over them."""
    for wall in walls if height < inf else ():
        places = (between(*_ends(wall), part) for part in (0, 0.5, 1))
        if "top" not in wall and not all(any(contains(o, at) for o in above) for at in places):
            wall["top"] = max(height, wall.get("bottom", 0))


def _slabs(document: Document, canvas: Canvas, things: Json, report: Report) -> list[list[Point]]:
    """Foundry has no floors, so they are guessed."""
    walls = list(map(_ends, things["obstacles"]))
    outlines = buildings(walls) if len(walls) <= limits.SURFACE_CORNERS / 4 else []

    def is_held(point: Point) -> bool:
        return any(contains(outline, point) for outline in outlines)

    standing = ((t["x"], t["y"]) for t in things["tokens"] if not t["elevation"])
    enough = sum(is_held(between(*wall, 0.5)) for wall in walls) >= _MOST_WALLS * len(walls)
    if outlines and enough and all(map(is_held, standing)):
        report.guessed("floor~ laid within the outer walls of a storey", len(outlines))
        return outlines
    report.guessed("floor~ laid over the whole map, for want of outer walls")
    return [_frame(document, canvas, things)]


def _frame(document: Document, canvas: Canvas, things: Json) -> list[Point]:
    points = [(0.0, 0.0), (document.width / canvas.cell, document.height / canvas.cell)]
    points += [end for wall in things["obstacles"] for end in _ends(wall)]
    points += [
        (t["x"] + way * t["size"], t["y"] + way * t["size"])
        for t in things["tokens"]
        for way in (-1, 1)
    ]
    left, top, right, bottom = (round(side, 6) for side in bounds(points))
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _ends(wall: Json) -> Segment:
    (ax, ay), (bx, by) = wall["points"]
    return (ax, ay), (bx, by)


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
