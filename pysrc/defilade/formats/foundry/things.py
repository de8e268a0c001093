"""The tokens and the picture of one floor, and all else on it, as a scene file has them."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.lights import darkness_on, glow_of, heading, lights_on
from defilade.formats.foundry.regions import Regions
from defilade.formats.foundry.senses import senses_of, statuses_of
from defilade.formats.foundry.shadows import is_bright_throughout, unlit_on
from defilade.formats.foundry.walls import obstacles_on
from defilade.formats.ids import opaque_ids
from defilade.formats.imported import Report, rounded
from defilade.formats.pictures import AWAITED
from defilade.scene import limits
from defilade.scene.errors import quote

PARTY = "Friendly"
_TEAMS = {-2: "Hostile", -1: "Hostile", 0: "Neutral", 1: PARTY}


def things_on(
    document: Document, floor: Floor, regions: Regions, canvas: Canvas, report: Report
) -> dict[str, Any]:
    by_day = is_bright_throughout(document, regions.shadows)
    unlit = unlit_on(document, floor, regions.shadows, canvas)
    return {
        "obstacles": obstacles_on(document, floor, canvas, report),
        "lights": lights_on(document, floor, by_day, canvas, report),
        "regions": darkness_on(document, floor, canvas, report) + unlit,
        "tokens": _tokens_on(document, floor, by_day, canvas, report),
    }


def _tokens_on(
    document: Document, floor: Floor, by_day: bool, canvas: Canvas, report: Report
) -> list[dict[str, Any]]:
    tokens = []
    for token in document.tokens:
        if not floor.has(token):
            report.left_out("token~ of other floors")
            continue
        x, y = canvas.center(token)
        wide, tall = token.width, token.height or token.width
        size = min(max(wide, limits.TOKEN_SIZE[0]), limits.TOKEN_SIZE[1])
        report.guessed("token~ resized to fit the limits", size != wide)
        report.guessed("oblong token~ made round", wide != tall)
        report.left_out("token picture~")
        stature = (token.stature or 0) * canvas.scale
        stature = stature or (token.depth or 0) * canvas.grid["distance"]
        glow = glow_of(token, document, by_day, canvas.scale, report)
        tokens.append(
            {
                "id": token.id or None,
                "name": report.fitted(token.name),
                "x": x,
                "y": y,
                "size": size,
                "elevation": (token.elevation - floor.bottom) * canvas.scale,
                "height": stature if stature >= 0.001 else None,
                "team": _TEAMS.get(int(token.disposition)),
                "secret": token.hidden or token.disposition == -2,
                "senses": senses_of(token, canvas.scale, report) or None,
                "light": glow,
                **({"facing": heading(token)} if glow and "angle" in glow else {}),
                **statuses_of(token, report),
            }
        )
    return tokens


def with_opaque_ids(tokens: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Foundry's ids are random, but another tool's may hold a name or a running number."""
    taken: set[str] = set()
    series: dict[str, Iterator[str]] = {}
    for token in tokens:
        if own := token["id"]:
            ids = series.setdefault(own, opaque_ids("t", own))
            token["id"] = next(key for key in ids if key not in taken)
            taken.add(token["id"])
    return tokens


def file_of(path: str | None) -> str:
    return unquote((path or "").partition("?")[0].rpartition("/")[2])


def file_named(path: str | None) -> str:
    return f" ({quote(file_of(path))})" if path else ""


def picture_of(
    document: Document, path: str | None, canvas: Canvas, report: Report
) -> dict[str, Any] | None:
    if min(document.width, document.height) > 0:
        lack = f"The file does not hold its picture{file_named(path)}."
        report.ask_for_art(f"{lack} Add it, and it will fall into place.")
    report.name_art(None, file_of(path))
    return picture_place(document, path, canvas, report)


def picture_place(
    document: Document, path: str | None, canvas: Canvas, report: Report
) -> dict[str, Any] | None:
    if min(document.width, document.height) <= 0:
        return None
    own = next((level.textures for level in document.levels if level.picture == path), None)
    if any(f and f.is_warped for f in (own, document.background)) or (own and (own.x or own.y)):
        report.remark("Left out: how the picture is moved, scaled or turned within the scene.")
    x, y = rounded(-(document.shift_x or 0) / canvas.cell, -(document.shift_y or 0) / canvas.cell)
    width, height = rounded(document.width / canvas.cell, document.height / canvas.cell)
    return {"hash": AWAITED, "x": x, "y": y, "width": width, "height": height}
