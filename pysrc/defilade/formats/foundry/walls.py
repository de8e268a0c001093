"""Foundry's walls, which say what they do to movement and sight but not what they are."""

from functools import cache
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document, Wall
from defilade.formats.foundry.floors import Floor
from defilade.formats.imported import Report
from defilade.rules.catalog import Games
from defilade.rules.own_games import like_grade

Json = dict[str, Any]

# Old files count from 0 to 2 and new ones in tens, and only 0 is in both.
_SIGHT = {0: "none", 1: "normal", 2: "limited", 10: "limited", 20: "normal", 30: "near", 40: "far"}
_THRESHOLDS = {"near": "see_within", "far": "see_beyond"}
# For a wall that stops movement. One that does not is a curtain.
_KINDS = {"none": "barrier", "limited": "barrier", "near": "window", "far": "window"}
_SECRET_DOOR = 2

# By dnd5e-helpers' level or Visioner's word. The table may play any game, so each gets a grade.
_LEVELS = {
    "0": "none",
    "1": "standard",
    "2": "greater",
    "3": "total",
    **{word: word for word in ("none", "lesser", "standard", "greater")},
}
_HALF_COVERED, _MOSTLY_COVERED = 0.5, 0.75
_READ_MODULES = ("dnd5e-helpers", "pf2e-visioner")


def obstacles_on(document: Document, floor: Floor, canvas: Canvas, report: Report) -> list[Json]:
    found: dict[tuple[Any, ...], Json] = {}
    for wall in document.walls:
        if not floor.has(wall):
            report.left_out("wall~ of other floors")
            continue
        ax, ay, bx, by = wall.c
        a, b = canvas.place(ax, ay), canvas.place(bx, by)
        if a == b:
            report.left_out("wall~ of no length")
        elif traits := _traits(wall, canvas.scale, report):
            traits |= _heights(wall, floor, canvas.scale)
            key = (*(a + b if wall.dir or a < b else b + a), *traits.items())
            if key in found:
                report.left_out("duplicate wall~")
            elif traits.get("top") == traits.get("bottom", 0):
                report.left_out("wall~ of no height")
            else:
                if "overrides" in traits:
                    traits["overrides"] = dict(_grades_at(traits["overrides"]))
                found[key] = {"id": f"w{len(found) + 1}", "points": [a, b], **traits}
    return list(found.values())


def _traits(wall: Wall, scale: float, report: Report) -> Json | None:
    what = "door~" if wall.door else "wall~"
    sight, level = _sight(wall, scale, what, report), _level(wall, report)
    kind, stops_light = _kind(wall, sight), _stops_light(wall, sight, what, report)
    if not wall.move and sight == "none":
        if level not in (None, "none"):
            report.guessed(f"{what} with only a cover setting made to stop walking")
        elif stops_light:
            kind, level, stops_light = "shade", None, None
        else:
            report.left_out("wall~ open to both movement and sight")
            return None
    traits: Json = {"kind": kind}
    if stops_light is not None:
        traits["stops_light"] = stops_light
    if sight == "limited":
        traits |= {"limited": True, **({"name": "the terrain"} if kind == "barrier" else {})}
    elif sight in _THRESHOLDS:
        traits[_THRESHOLDS[sight]] = (wall.threshold or 0) * scale
    if kind == "barrier" and wall.move:
        called = "terrain" if sight == "limited" else "invisible"
        report.guessed(f"{called} {what} read as {'limited ' * (sight == 'limited')}barrier~")
    elif kind == "window":
        report.guessed(f"proximity {what} read as window~, clear only from some distances")
    elif kind == "curtain":
        report.guessed(f"walk-through {what} read as curtain~")
    # A wall that is graded as what it already is stays an ordinary one.
    if level and (level != "total" or kind in ("barrier", "curtain")):
        traits["overrides"] = level
        report.guessed("cover setting~ read as the GM's grade")
    if wall.door:
        traits |= {"open": wall.ds == 1, **({"secret": True} if wall.door == _SECRET_DOOR else {})}
        report.guessed("walk-through secret door~ made solid", kind == "door" and not wall.move)
        report.guessed("locked door~ read as shut", wall.ds == 2)
    if wall.dir in (1, 2):
        traits["one_way"] = "right" if wall.dir == 1 else "left"
    return traits


def _kind(wall: Wall, sight: str) -> str:
    if sight == "none":
        return "barrier"
    # Players would get no secret curtain, and so would see the gap that it hides.
    if not wall.move and wall.door != _SECRET_DOOR:
        return "curtain"
    return "door" if wall.door else _KINDS.get(sight, "wall")


def _sight(wall: Wall, scale: float, what: str, report: Report) -> str:
    written = wall.sense if wall.sight is None else wall.sight
    sight = "normal" if written is None else _SIGHT.get(int(written), "")
    report.guessed(f"{what} with an unknown sight setting read as opaque", not sight)
    if sight in _THRESHOLDS:
        # With no threshold, Foundry never lets sight through.
        if (wall.threshold or 0) * scale < 0.001:
            report.guessed(f"proximity {what} with no distance read as opaque")
            return "normal"
        report.left_out("setting~ to fade the view through a window", wall.fades)
    return sight or "normal"


def _stops_light(wall: Wall, sight: str, what: str, report: Report) -> bool | None:
    """None if it treats light as it does sight, or must be made to."""
    light = sight if wall.light is None else _SIGHT.get(int(wall.light), "normal")
    if light in _THRESHOLDS and wall.light is not None and not wall.light_threshold:
        light = "normal"
    if light != sight and (light == "none" or (light, sight) == ("normal", "none")):
        return light == "normal"
    apart = light in _THRESHOLDS and wall.light_threshold not in (None, wall.threshold)
    report.guessed(f"{what} made to treat light as sight", light != sight or apart)
    return None


def _level(wall: Wall, report: Report) -> str | None:
    if not wall.flags:
        return None
    written = ((one or "").strip().lower() for one in (wall.cover_name, wall.cover_level))
    given = [one.removesuffix(".0") for one in written if one not in ("", "auto")]
    level = next((_LEVELS[one] for one in given if one in _LEVELS), None)
    modules = wall.flags if isinstance(wall.flags, dict) else {}
    others = any(
        "cover" in f"{name} {list(settings)}".lower()
        for name, settings in modules.items()
        if settings and isinstance(settings, dict) and name not in _READ_MODULES
    )
    report.left_out("unknown cover setting~ on a wall", not level and bool(given or others))
    return level


@cache
def _grades_at(level: str) -> dict[str, str]:
    """Each game's grade for a level of cover."""
    found = {}
    for game in Games().values():
        grades = game.all_grades
        # Half cover is what a low wall gives.
        low_wall = game.named.get("low-wall") or like_grade(game, _HALF_COVERED, 1)
        standard = game.rank(low_wall if isinstance(low_wall, str) else low_wall["standing"])
        found[game.id] = {
            "none": grades[0].id,
            "lesser": grades[1].id,
            "standard": grades[standard].id,
            "greater": like_grade(game, _MOSTLY_COVERED, standard + 1),
            "total": grades[-1].id,
        }[level]
    return found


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
