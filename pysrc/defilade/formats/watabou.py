"""Watabou's One Page Dungeon. It lists floor, and the walls are where floor ends."""

from collections.abc import Iterator, Mapping
from itertools import groupby, product
from math import asin, cos, pi, sin, sqrt
from typing import Annotated, Any

from pydantic import Field

from defilade.formats.imported import Foreign, Imported, Report, Spot, rounded, unstacked
from defilade.formats.native import converted
from defilade.formats.numbers import validated
from defilade.geometry.kernel import ring
from defilade.scene import limits
from defilade.scene.errors import SceneError

Cell = tuple[int, int]
Whole = Annotated[int, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]

_MOST_CELLS = 250_000
_COLUMN_RADIUS, _COLUMN_SIDES = 0.17, 12
_ARC_STEP = pi / 18
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DOORS: dict[int, dict[str, Any]] = {
    **{kind: {"kind": "door"} for kind in (1, 5, 7)},
    6: {"kind": "door", "secret": True},
    4: {"kind": "bars", "name": "the portcullis"},
}
_OPEN_WAYS = (0, 2, 3, 8, 9)


class _Rect(Foreign):
    x: Whole
    y: Whole
    w: Annotated[Whole, Field(ge=0)]
    h: Annotated[Whole, Field(ge=0)]
    rotunda: bool = False

    def cells(self) -> set[Cell]:
        if not (self.w and self.h):
            return set()
        return set(product(range(self.x, self.x + self.w), range(self.y, self.y + self.h)))


class _Door(Foreign):
    x: Whole
    y: Whole
    dir: Spot = Field(default_factory=Spot)
    type: int = 0


class _Note(Foreign):
    text: str = ""
    ref: str = ""


class _Dungeon(Foreign):
    title: str = ""
    story: str = ""
    rects: list[_Rect]
    doors: list[_Door] = []
    columns: list[Spot] = []
    notes: list[_Note] = []
    water: list[Any] = []


def fits(data: Mapping[str, Any]) -> bool:
    return "rects" in data


def read(data: Mapping[str, Any], name: str) -> Imported:
    dungeon = validated(_Dungeon, data, blanks=True)
    if len(dungeon.columns) * _COLUMN_SIDES > limits.SEGMENTS:
        raise SceneError(f"columns: they make more than the limit of {limits.SEGMENTS:,} segments")
    if sum(rect.w * rect.h for rect in dungeon.rects) > _MOST_CELLS:
        raise SceneError(f"rects: they cover more than the limit of {_MOST_CELLS:,} cells")
    report = Report()
    floor = {cell for rect in dungeon.rects for cell in rect.cells()}
    rounds, square = [], set()
    for rect in dungeon.rects:
        if rect.rotunda and _can_be_round(rect, floor):
            rounds.append(rect)
        else:
            report.guessed("oblong or crowded rotunda~ made square", rect.rotunda)
            square |= rect.cells()
    outlines = [*_straight_walls(square, floor), *(a for r in rounds for a in _arcs(r, floor))]
    obstacles: list[dict[str, Any]] = [{"kind": "wall", "points": points} for points in outlines]
    for door in dungeon.doors:
        if door.type not in _OPEN_WAYS:
            report.guessed("door~ of an unknown type read as shut", door.type not in _DOORS)
            sideways = bool(door.dir.x)
            if not (door.dir.x or door.dir.y):
                report.guessed("door~ with no direction set across the passage")
                sideways = not floor.isdisjoint([(door.x - 1, door.y), (door.x + 1, door.y)])
            dx, dy = (0, 0.5) if sideways else (0.5, 0)
            leaf = [[door.x + 0.5 + dx * side, door.y + 0.5 + dy * side] for side in (-1, 1)]
            obstacles.append({**_DOORS.get(door.type, _DOORS[1]), "points": leaf, "open": False})
    for column in dungeon.columns:
        points = [
            rounded(*point) for point in ring((column.x, column.y), _COLUMN_RADIUS, _COLUMN_SIDES)
        ]
        obstacles.append({"kind": "pillar", "points": [*points, points[0]], "filled": True})
    report.left_out("square~ of water", len(dungeon.water))
    notes = "\n".join([dungeon.story, *(f"{n.ref}. {n.text}" for n in dungeon.notes)]).strip()
    if notes:
        report.remark("The story and the room notes are in the scene's GM notes.")
    scene = converted(
        name=report.fitted(dungeon.title or name),
        notes=report.fitted(notes, limits.NOTES),
        obstacles=unstacked(obstacles, report),
    )
    return Imported(scene, report.lines())


def _straight_walls(cells: set[Cell], floor: set[Cell]) -> Iterator[list[list[int]]]:
    """The edges between these cells and rock, with those in a row joined."""
    for dx, dy in _HEADINGS:
        faced = [(x, y) for x, y in cells if (x + dx, y + dy) not in floor]
        edges = sorted((x + (dx > 0), y) if dx else (y + (dy > 0), x) for x, y in faced)
        for (line, _), group in groupby(enumerate(edges), lambda e: (e[1][0], e[1][1] - e[0])):
            along = [start for _, (_, start) in group]
            ends = [[line, along[0]], [line, along[-1] + 1]]
            yield ends if dx else [end[::-1] for end in ends]


def _can_be_round(room: _Rect, floor: set[Cell]) -> bool:
    """Whether other floor meets it only at the middles of its sides, where the wall can open."""
    if room.w != room.h or room.w < 2:
        return False
    aside = [i for i in range(room.w) if abs(i - (room.w - 1) / 2) > 0.5]
    return not any(
        (room.x + i, room.y + j) in floor or (room.x + j, room.y + i) in floor
        for i in aside
        for j in (-1, room.w)
    )


def _arcs(room: _Rect, floor: set[Cell]) -> Iterator[list[list[float]]]:
    """A round wall, open where a corridor meets the middle of a side.

    The circle passes through the corners of those mouths, so it joins their walls with no gap.
    """
    half = room.w / 2
    x, y = room.x + half, room.y + half
    mouth = 0.5 if room.w % 2 else 1.0
    radius = sqrt(half**2 + mouth**2)
    spread = asin(mouth / radius)

    def arc(start: float, end: float) -> list[list[float]]:
        steps = max(1, round((end - start) / _ARC_STEP))
        angles = (start + (end - start) * i / steps for i in range(steps + 1))
        return [rounded(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]

    for quarter, (dx, dy) in enumerate(_HEADINGS):
        heading = quarter * pi / 2
        yield arc(heading + spread, heading + pi / 2 - spread)
        for side in (0.0,) if room.w % 2 else (-0.5, 0.5):
            mx, my = x + dx * half - dy * side, y + dy * half + dx * side
            if (int((mx + dx / 2) // 1), int((my + dy / 2) // 1)) not in floor:
                yield [rounded(mx - dy * end, my + dx * end) for end in (-0.5, 0.5)]
