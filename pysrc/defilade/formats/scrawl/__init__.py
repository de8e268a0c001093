"""Dungeon Scrawl. It draws floors in layers, and the walls are their outlines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from math import dist
from typing import Any

from defilade.formats.imported import Choice, Imported, Report, unstacked
from defilade.formats.native import converted
from defilade.formats.numbers import validated
from defilade.formats.scrawl.document import Document, Geometry, Grid, Node
from defilade.formats.scrawl.walls import Layer, walls_of
from defilade.geometry.joining import joined
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point, Segment, edges
from defilade.scene import limits
from defilade.scene.errors import SceneError, quote

Json = dict[str, Any]

_PILLAR_SIDES = 12
_SHORTEST_DOOR = 0.05
_CONTAINERS = ("PAGE", "TEMPLATE", "FOLDER", "IMAGES")


def fits(data: Mapping[str, Any]) -> bool:
    state = data.get("state")
    return "layerController" in data or (isinstance(state, dict) and "document" in state)


def choices(data: Mapping[str, Any], name: str) -> list[Choice]:
    """One for each page, starting with the one that was open."""
    if "layerController" in data:
        raise SceneError(
            "this is a map from the first Dungeon Scrawl, whose files Defilade cannot read. "
            "Export it there as a picture, and open that"
        )
    document = validated(Document, data, blanks=True)
    shown = {node.first_page for node in document.nodes.values()}
    pages = [key for key, node in document.nodes.items() if node.type == "PAGE"]
    if not pages:
        raise SceneError("state.document.nodes: there is no page")
    found = []
    for number, key in sorted(enumerate(pages, 1), key=lambda page: page[1] not in shown):
        own = document.nodes[key].name or f"Page {number}" * (len(pages) > 1)
        title = ": ".join(filter(None, (name, own)))
        found.append(Choice(title, partial(_read, document, key, title)))
    return found


def _read(document: Document, key: str, name: str) -> Imported:
    grid = document.nodes[key].grid or Grid()
    page = _Page(document, grid.cell)
    page.visit(key, ())
    report, doors = page.report, unstacked(page.doors, page.report)
    walls, patches = walls_of(page.layers, [door["points"] for door in doors])
    report.guessed("colored area~ of floor with no door left unwalled", patches)
    lines = joined((_tidy(a), _tidy(b)) for a, b in walls)
    if grid.type != "square":
        report.remark(f"Left out: the {quote(grid.type)} grid. Menu > Scene can set one.")
    scene = converted(
        name=report.fitted(name),
        grid={"type": "square" if grid.type == "square" else "gridless"},
        obstacles=[*({"kind": "wall", "points": line} for line in lines), *doors, *page.pillars],
    )
    return Imported(scene, report.lines())


@dataclass
class _Page:
    """What is drawn on it, in squares, from the bottom layer up."""

    document: Document
    cell: float
    report: Report = field(default_factory=Report)
    layers: list[Layer] = field(default_factory=list)
    doors: list[Json] = field(default_factory=list)
    pillars: list[Json] = field(default_factory=list)
    _seen: set[str] = field(default_factory=set)
    _corners: int = 0

    def visit(self, key: str, above: tuple[Node, ...]) -> None:
        node = self._node(key)
        if key in self._seen or len(above) > limits.NESTING:
            raise SceneError(f"state.document.nodes: {quote(key)} is used twice or lies too deep")
        self._seen.add(key)
        way = (*above, node)
        if not node.visible and node.type != "PAGE":
            self.report.left_out("hidden layer~ or object~")
        elif node.type == "GEOMETRY":
            self._add_outlines(way)
        elif node.type == "ASSET":
            self._add_image(way)
        elif node.children:
            for child in node.children:
                self.visit(child, way)
        elif node.type not in _CONTAINERS:
            self.report.left_out("other object~, such as text or a light")

    def _node(self, key: str) -> Node:
        if key not in self.document.nodes:
            raise SceneError(f"state.document.nodes: {quote(key)} is missing")
        return self.document.nodes[key]

    def _add_outlines(self, way: Sequence[Node]) -> None:
        node = way[-1]
        if node.geometry is not None and node.geometry not in self.document.geometry:
            raise SceneError(f"data.geometry: that of {quote(node.name)} is missing")
        shapes = self.document.geometry.get(node.geometry or "", Geometry())
        rings = [self._placed(one, way) for polygon in shapes.polygons for one in polygon if one]
        lines = [self._placed(line, way) for line in shapes.polylines]
        if any(parent.type == "DUNGEON_ASSET" for parent in way):
            self._add_fitting(" ".join(part.name for part in way[-2:]).lower(), rings, lines)
        elif rings or lines:
            self.layers.append(Layer(rings, lines, *self._style(way)))

    def _style(self, way: Sequence[Node]) -> tuple[bool, int | None]:
        """Whether a layer's outline is drawn, and the color of its floor if that is opaque."""
        children = map(self._node, way[-1].children)
        styles = [node for node in children if node.type == "MULTIPOLYGON" and not node.mask]
        shown = [node for node in styles if node.visible]
        walled = not styles or any(node.stroke and node.stroke.visible for node in shown)
        self.report.guessed("layer~ with no outline left unwalled", not walled)
        fills = (
            fill.color
            for node in shown
            if (fill := node.fill) and fill.visible
            if min(fill.alpha, *(part.alpha for part in (*way, node))) >= 1
        )
        return walled, next(fills, None if styles else 0)

    def _add_fitting(self, name: str, rings: list[list[Point]], lines: list[list[Point]]) -> None:
        if "door" not in name and "portcullis" not in name:
            self.report.left_out("flight~ of stairs" if "stair" in name else "other fitting~")
            return
        sides = [side for one in rings for side in edges(one)]
        leaf = _leaf([*sides, *(side for line in lines for side in pairwise(line))])
        if leaf is None:
            self.report.left_out("door~ of no length")
        else:
            kind = "bars" if "portcullis" in name else "door"
            secret = {"secret": True} if "secret" in name else {}
            self.doors.append({"kind": kind, "points": leaf, "open": False, **secret})

    def _add_image(self, way: Sequence[Node]) -> None:
        name, asset = way[-1].name.lower(), self.document.assets.get(way[-1].asset or "")
        if asset is None or not ("pillar" in name or "column" in name):
            self.report.left_out("image~, such as furniture or a number")
            return
        wide, tall = (asset.size[i] * asset.scale[i] for i in (0, 1))
        # Its picture has a margin, which the file does not give.
        radius = min(wide, tall) * (0.17 if "small" in name else 0.35)
        points = self._placed(ring((wide / 2, tall / 2), radius, _PILLAR_SIDES), way)
        self.report.guessed("image~ read as round pillar~, going by the name")
        self.pillars.append({"kind": "pillar", "points": [*points, points[0]], "filled": True})

    def _placed(self, corners: Sequence[Sequence[float]], way: Sequence[Node]) -> list[Point]:
        self._corners += len(corners)
        if self._corners > limits.SEGMENTS:
            raise SceneError(f"data.geometry: there are more than {limits.SEGMENTS:,} segments")
        points = [(corner[0], corner[1]) for corner in corners]
        for a, b, c, d, e, f in (node.transform for node in reversed(way)):
            points = [(a * x + c * y + e, b * x + d * y + f) for x, y in points]
        if not all(abs(at) <= limits.COORDINATE * self.cell for point in points for at in point):
            raise SceneError(f"data.geometry: {quote(way[-1].name)} lies too far out")
        # Rooms that share a wall are kept a hundredth of a pixel apart.
        return [_tidy((round(x, 1) / self.cell, round(y, 1) / self.cell)) for x, y in points]


def _leaf(sides: Sequence[Segment]) -> Segment | None:
    """Through the middle of a door's symbol, along its longest stroke."""
    a, b = max(sides, key=lambda side: dist(*side), default=((0, 0), (0, 0)))
    if dist(a, b) < _SHORTEST_DOOR:
        return None
    ux, uy = (b[0] - a[0]) / dist(a, b), (b[1] - a[1]) / dist(a, b)
    along = [x * ux + y * uy for side in sides for x, y in side]
    across = [y * ux - x * uy for side in sides for x, y in side]
    middle = (min(across) + max(across)) / 2
    start, end = ((t * ux - middle * uy, t * uy + middle * ux) for t in (min(along), max(along)))
    return _tidy(start), _tidy(end)


def _tidy(point: Point) -> Point:
    return round(point[0], 4) + 0.0, round(point[1], 4) + 0.0
