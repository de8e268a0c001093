"""The walls, lights, tokens and picture of one floor, as a scene file has them."""

from typing import Any
from urllib.parse import unquote

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document, Wall
from defilade.formats.foundry.floors import Floor
from defilade.formats.imported import Report, rounded
from defilade.formats.pictures import AWAITED
from defilade.formats.uvtt import hex_color
from defilade.scene import limits
from defilade.scene.errors import quote

_TEAMS = {-2: "Hostile", -1: "Hostile", 0: "Neutral", 1: "Friendly"}
# Old files count from 0 to 2 and new ones in tens, and only 0 is in both.
_SIGHT = {0: "none", 1: "normal", 2: "limited", 10: "limited", 20: "normal", 30: "near", 40: "far"}
_KINDS = {(True, True): "wall", (True, False): "window", (False, True): "curtain"}


def obstacles_on(
    document: Document, floor: Floor, canvas: Canvas, report: Report
) -> list[dict[str, Any]]:
    found: dict[tuple[Any, ...], dict[str, Any]] = {}
    for wall in document.walls:
        if not floor.has(wall):
            report.left_out("wall~ of other floors")
            continue
        ax, ay, bx, by = wall.c
        a, b = canvas.place(ax, ay), canvas.place(bx, by)
        if a == b:
            report.left_out("wall~ of no length")
        elif traits := _traits(wall, report):
            traits |= _heights(wall, floor, canvas.scale)
            key = (*(a + b if wall.dir or a < b else b + a), *traits.items())
            if key in found:
                report.left_out("duplicate wall~")
            elif traits.get("top") == traits.get("bottom", 0):
                report.left_out("wall~ of no height")
            else:
                found[key] = {"id": f"w{len(found) + 1}", "points": [a, b], **traits}
    return list(found.values())


def _traits(wall: Wall, report: Report) -> dict[str, Any] | None:
    written = wall.sense if wall.sight is None else wall.sight
    sight = "normal" if written is None else _SIGHT.get(int(written), "unknown")
    solid = wall.move != 0
    opaque = sight != "none" and not (sight == "near" and solid)
    if not solid and not opaque:
        report.left_out("wall~ open to both movement and sight")
        return None
    kind = _KINDS[solid, opaque]
    traits: dict[str, Any] = {"kind": "door" if wall.door and kind == "wall" else kind}
    what = "door~" if wall.door else "wall~"
    if sight == "limited":
        traits["limited"] = True
    elif sight == "unknown":
        report.guessed(f"{what} with an unknown sight setting read as opaque")
    elif sight != "normal":
        called = "see-through" if sight == "none" else "proximity"
        report.guessed(f"{called} {what} read as {kind}~")
    elif not solid:
        report.guessed(f"walk-through {what} read as curtain~")
    if wall.light is not None and (wall.light == 0) != (sight == "none"):
        report.guessed(f"{what} made to treat light as sight")
    if wall.door:
        traits |= {"open": wall.ds == 1, **({"secret": True} if wall.door == 2 else {})}
        report.guessed("locked door~ read as shut", wall.ds == 2)
    if wall.dir in (1, 2):
        traits["one_way"] = "right" if wall.dir == 1 else "left"
    return traits


def _heights(wall: Wall, floor: Floor, scale: float) -> dict[str, float]:
    heights = {}
    bottom = floor.bottom if wall.bottom is None else wall.bottom
    if wall.top is not None and wall.top < floor.top:
        bottom = min(bottom, wall.top)
        heights["top"] = (wall.top - floor.bottom) * scale
    if bottom > floor.bottom or (bottom < floor.bottom and not floor.name):
        heights["bottom"] = (bottom - floor.bottom) * scale
    elif heights.get("top", 0) < 0:
        heights["bottom"] = heights["top"]
    return heights


def _glow(bright: float | None, dim: float | None, scale: float) -> dict[str, float] | None:
    radii = {"bright": max(0.0, bright or 0) * scale, "dim": max(0.0, dim or 0) * scale}
    return radii if any(radii.values()) else None


def lights_on(
    document: Document, floor: Floor, canvas: Canvas, report: Report
) -> list[dict[str, Any]]:
    lights = []
    for light in document.lights:
        glow = _glow(light.bright, light.dim, canvas.scale)
        if not floor.has(light):
            report.left_out("light~ of other floors")
        elif light.hidden or light.negative or (light.luminosity or 0) < 0 or glow is None:
            report.left_out("light~ switched off or shedding darkness")
        else:
            report.guessed("cone~ of light read as shining all round", 0 < (light.angle or 0) < 360)
            report.guessed("light~ made to stop at walls", not light.walls or light.reach == "u")
            x, y = canvas.place(light.x, light.y)
            # Foundry puts a light on the floor unless told otherwise, and we hang it 6 ft up.
            up = max(0.0, (light.elevation or floor.bottom) - floor.bottom) * canvas.scale
            color = hex_color(light.color or "")
            lights.append({"x": x, "y": y, **glow, "elevation": up or None, "color": color})
    return lights


def tokens_on(
    document: Document, floor: Floor, canvas: Canvas, report: Report
) -> list[dict[str, Any]]:
    tokens = []
    for token in document.tokens:
        if not floor.has(token):
            report.left_out("token~ of other floors")
            continue
        x, y = canvas.place(token.x, token.y)
        wide, tall = token.width, token.height or token.width
        across, down = canvas.box(wide, tall)
        x, y = rounded(x + across / 2, y + down / 2)
        size = min(max(wide, limits.TOKEN_SIZE[0]), limits.TOKEN_SIZE[1])
        report.guessed("token~ resized to fit the limits", size != wide)
        report.guessed("oblong token~ made round", wide != tall)
        report.left_out("token picture~")
        seeing = max(token.darkvision or 0, token.bright_sight or 0) * canvas.scale
        report.guessed("token vision range~ read as darkvision", seeing > 0)
        tokens.append(
            {
                "name": report.fitted(token.name),
                "x": x,
                "y": y,
                "size": size,
                "elevation": (token.elevation - floor.bottom) * canvas.scale,
                "team": _TEAMS.get(int(token.disposition)),
                "secret": token.hidden or token.disposition == -2,
                "senses": {"darkvision": seeing} if seeing > 0 else None,
                "light": _glow(token.bright, token.dim, canvas.scale),
            }
        )
    return tokens


def file_named(path: str | None) -> str:
    return f" ({quote(unquote(path.rpartition('/')[2]))})" if path else ""


def picture_of(
    document: Document, path: str | None, canvas: Canvas, report: Report
) -> dict[str, Any] | None:
    if min(document.width, document.height) > 0:
        lack = f"The file does not hold its picture{file_named(path)}."
        report.remark(f"{lack} Add it, and it will fall into place.")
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
