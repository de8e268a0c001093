"""Foundry VTT scenes from 0.7 to 14, and the exports that imitate them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.floors import Floor, floors_of
from defilade.formats.foundry.lights import within_walls
from defilade.formats.foundry.regions import Regions
from defilade.formats.foundry.shadows import ambient_of
from defilade.formats.foundry.stacking import TILES_AS_ART, TILES_AS_ROOFS, stacked
from defilade.formats.foundry.things import PARTY, file_of, picture_of, things_on, with_opaque_ids
from defilade.formats.imported import Choice, Imported, Report
from defilade.formats.native import converted
from defilade.formats.numbers import validated
from defilade.scene import limits
from defilade.scene.errors import SceneError

_UNUSED = ("tiles", "notes", "sounds", "templates")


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
    flattened = _drop_heights(document) if document.has_heights is False else 0
    floors, whole = floors_of(document), document.name or name
    paths = [document.picture, *(f.picture for f in floors), *(t.picture for t in document.tiles)]
    files = frozenset(map(file_of, filter(None, paths)))

    def choice(title: str, chosen: list[Floor], **marks: Any) -> Choice:
        read = partial(_read, data, document, chosen, title, flattened)
        return Choice(title, read, picture_files=files, **marks)

    mark = object() if len(floors) > 1 else None
    found = [choice(": ".join(filter(None, (whole, f.name))), [f], floor_of=mark) for f in floors]
    if mark:
        found.append(choice(whole, floors, whole=mark, guessed=floors[0].guessed))
    return found


def _drop_heights(document: Document) -> int:
    """How many walls had any."""
    bounded = [wall for wall in document.walls if (wall.bottom, wall.top) != (None, None)]
    for wall in bounded:
        wall.bottom = wall.top = None
    return len(bounded)


def _read(
    data: Mapping[str, Any], document: Document, floors: list[Floor], name: str, flattened: int
) -> Imported:
    report, floor = Report(), floors[0]
    canvas = Canvas(document, not isinstance(data.get("grid"), dict), report)
    every_floor = floors_of(document)
    regions = Regions(document, every_floor, canvas, report)
    parts: dict[str, Any] = {"ambient": ambient_of(document, regions.shadows, report)}
    others = sum(surface.height != floor.bottom for surface in regions.surfaces)
    if len(floors) > 1 or (others and len(every_floor) == 1):
        parts |= stacked(document, floors, regions, canvas, report)
    else:
        parts |= things_on(document, floor, regions, canvas, report)
        report.left_out("surface~ of other floors", others)
        report.left_out("way~ to other floors", len(regions.stairways) + len(regions.holes))
        parts["picture"] = picture_of(document, floor.picture or document.picture, canvas, report)
    report.left_out("wall height~, since Wall Height is off in this scene", flattened)
    used = {"tiles": max(map(report.times_guessed, (TILES_AS_ART, TILES_AS_ROOFS)))}
    for key in _UNUSED:
        if isinstance(data.get(key), list):
            report.left_out(f"{key[:-1]}~", len(data[key]) - used.get(key, 0))
    report.left_out("weather effect~", bool(document.weather))
    ids = {one.id for one in floors}
    over = [level.foreground for level in document.levels if level.id in ids or None in ids]
    report.left_out("foreground picture~", sum(map(bool, [document.foreground, *over])))
    if any(one.sees is not None and ids - {one.id, *one.sees} for one in floors):
        report.remark("Left out: which levels are hidden from which. Walls and floors decide.")
    if floor.guessed:
        report.remark("Guessed: the floors, from the heights that many walls share.")
    if floor.name and len(floors) == 1:
        report.remark(
            "Heights count from this floor. Walls that reach its ceiling have no top, "
            "so that nothing sees over them."
        )
    parts["tokens"] = with_opaque_ids(parts["tokens"])
    if any(token["team"] == PARTY for token in parts["tokens"]):
        parts["party"] = PARTY
    parts["regions"] = parts["regions"] or None
    scene = within_walls(converted(name=report.fitted(name), grid=canvas.grid, **parts))
    doubtful = [
        o.id for o in scene.obstacles if o.kind == "barrier" and not (o.limited or o.overrides)
    ]
    if doubtful:
        report.remark("A barrier, such as a fence, stops only walking. Windows stop shots too.")
    return report.about(scene, doubtful)
