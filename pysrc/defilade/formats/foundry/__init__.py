"""Foundry VTT scenes from 0.7 to 14, and the exports that imitate them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.floors import Floor, floors_of
from defilade.formats.foundry.stacking import TILES_AS_ART, stacked
from defilade.formats.foundry.things import lights_on, obstacles_on, picture_of, tokens_on
from defilade.formats.imported import Choice, Imported, Report
from defilade.formats.native import converted
from defilade.formats.numbers import validated
from defilade.scene import limits
from defilade.scene.errors import SceneError

_UNUSED = ("tiles", "drawings", "notes", "sounds", "templates", "regions")


def fits(data: Mapping[str, Any]) -> bool:
    walls = data.get("walls")
    if isinstance(walls, list) and walls and all(isinstance(wall, dict) for wall in walls):
        return any("c" in wall for wall in walls)
    ours = not data.keys().isdisjoint(("format", "obstacles"))
    return not ours and "grid" in data and ("walls" in data or {"width", "height"} <= data.keys())


def choices(data: Mapping[str, Any], name: str) -> list[Choice]:
    """One for each floor, and then one with them all as storeys."""
    if isinstance(data.get("walls"), list) and len(data["walls"]) > limits.SEGMENTS:
        raise SceneError(f"walls: there are more than the limit of {limits.SEGMENTS:,}")
    document = validated(Document, data, blanks=True)
    floors, whole, found = floors_of(document), document.name or name, []
    mark = object() if len(floors) > 1 else None
    for floor in floors:
        title = ": ".join(filter(None, (whole, floor.name)))
        found.append(Choice(title, partial(_read, data, document, [floor], title), floor_of=mark))
    if mark:
        every = partial(_read, data, document, floors, whole)
        found.append(Choice(whole, every, whole=mark, guessed=floors[0].guessed))
    return found


def _read(data: Mapping[str, Any], document: Document, floors: list[Floor], name: str) -> Imported:
    report, floor = Report(), floors[0]
    canvas = Canvas(document, not isinstance(data.get("grid"), dict), report)
    parts: dict[str, Any]
    if len(floors) > 1:
        parts = stacked(document, floors, canvas, report)
    else:
        parts = {
            "obstacles": obstacles_on(document, floor, canvas, report),
            "lights": lights_on(document, floor, canvas, report),
            "tokens": tokens_on(document, floor, canvas, report),
        }
    parts["ambient"] = _ambient(document, report)
    if len(floors) == 1:
        parts["picture"] = picture_of(document, floor.picture or document.picture, canvas, report)
    used = {"tiles": report.times_guessed(TILES_AS_ART)}
    for key in _UNUSED:
        if isinstance(data.get(key), list):
            report.left_out(f"{key[:-1]}~", len(data[key]) - used.get(key, 0))
    if floor.guessed:
        report.remark("Guessed: the floors, from the heights that many walls share.")
    if floor.name and len(floors) == 1:
        report.remark(
            "Heights count from this floor. Walls that reach its ceiling have no top, "
            "so that nothing sees over them."
        )
    scene = converted(name=report.fitted(name), grid=canvas.grid, **parts)
    return Imported(scene, report.lines())


def _ambient(document: Document, report: Report) -> str:
    darkness = document.darkness or 0
    put_out = document.lit_until is not None and darkness > document.lit_until
    if (document.lit is False or put_out) and document.token_vision:
        report.remark("The scene has no global light, so it is dark. Menu > Scene has the switch.")
        return "dark"
    if darkness >= 0.5:
        report.remark(f"Guessed: a darkness level of {darkness:g} is dim light.")
        return "dim"
    return "bright"
