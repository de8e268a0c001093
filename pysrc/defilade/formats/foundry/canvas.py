"""From pixels on Foundry's padded canvas to squares, and from its units to ours."""

from math import ceil, pi, sqrt
from typing import Any

from defilade.formats.foundry.document import Document, Token
from defilade.formats.imported import Report, rounded
from defilade.geometry.grids import HEX_RADIUS, HEX_STRIDE
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point
from defilade.scene.errors import SceneError, quote

_TYPES = {
    0: "gridless",
    1: "square",
    2: "hex-pointy",
    3: "hex-pointy",
    4: "hex-flat",
    5: "hex-flat",
}
_UNITS = {
    **dict.fromkeys(("ft", "feet", "foot", "'", "pies", "pieds", "pés", "fuß", "фт"), ("ft", 1)),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres", "metros", "mètres", "м"), ("m", 1)),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), ("ft", 3)),
}
_LARGEST = 1e9


class Canvas:
    """`cell` is in pixels, flat to flat. `scale` turns the file's units into the scene's."""

    def __init__(self, document: Document, before_v10: bool, report: Report) -> None:
        size = 100.0 if document.size is None else document.size
        if document.size is None:
            report.remark("Guessed: 100 pixels to a cell, since the file does not say.")
        kind = 1 if document.type is None else document.type
        if not 1 <= size <= _LARGEST:
            raise SceneError(f"grid: a cell must be at least 1 pixel (found {size:g})")
        if kind not in _TYPES:
            raise SceneError(f"grid type: must be from 0 to 5 (found {kind:g})")
        extent = (document.padding * document.width, document.padding * document.height)
        if not all(abs(side) <= _LARGEST for side in extent):
            raise SceneError("width, height or padding: is too large")
        self.type = _TYPES[int(kind)]
        hexes, flat = self.type.startswith("hex"), self.type == "hex-flat"
        old_hexes = hexes and (before_v10 or bool(document.legacy_hex))
        self.cell = size * sqrt(3) / 2 if old_hexes else size
        # Dividing instead would round differently, and put real scenes a square off.
        pad = [ceil(side * (1 / size)) * size for side in extent]
        strided = 0 if flat else 1
        if hexes and not old_hexes:
            strides = ceil(extent[strided] * (1 / (0.75 * (2 * size / sqrt(3)))))
            pad[strided] = strides * size * HEX_STRIDE
            pad[1 - strided] += strides % 2 * size / 2
        self.pad = pad
        self._even = kind % 2
        self.cell_box = [1.0, 1.0]
        self.grid: dict[str, Any] = {"type": self.type}
        if hexes:
            self.cell_box[strided] = 2 * HEX_RADIUS
            first = [0.5 * (kind % 2)] * 2
            first[strided] = HEX_RADIUS
            x, y = self.place(first[0] * self.cell, first[1] * self.cell)
            self.grid["shift"] = rounded(x - 0.5, y - 0.5)
        self.scale = self._measure(document, report)
        self.frame = (0.0, 0.0, document.width / self.cell, document.height / self.cell)

    def place(self, x: float, y: float) -> list[float]:
        return rounded((x - self.pad[0]) / self.cell, (y - self.pad[1]) / self.cell)

    def cell_outline(self, row: float, column: float) -> list[Point]:
        """In pixels. Hexes are a hair too large, so that neighbors leave no crack."""
        if self.type == "hex-pointy":
            center = column + 0.5 * ((row + self._even) % 2), row * HEX_STRIDE + HEX_RADIUS
            corners = ring(center, 1.001 * HEX_RADIUS, 6, pi / 6)
        elif self.type == "hex-flat":
            center = column * HEX_STRIDE + HEX_RADIUS, row + 0.5 * ((column + self._even) % 2)
            corners = ring(center, 1.001 * HEX_RADIUS, 6)
        else:
            corners = [(column + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        return [(x * self.cell, y * self.cell) for x, y in corners]

    def center(self, token: Token) -> list[float]:
        """Rows of hexes interlock, so later ones add less to its extent."""
        wide, tall = token.width, token.height or token.width
        across, down = (
            cells if box == 1 else box * (0.75 * (cells // 1) + 0.5 * (cells % 1) + 0.25)
            for cells, box in zip((wide, tall), self.cell_box, strict=True)
        )
        x, y = self.place(token.x, token.y)
        return rounded(x + across / 2, y + down / 2)

    def _measure(self, document: Document, report: Report) -> float:
        distance = document.distance if document.distance and document.distance > 1e-6 else 5.0
        written = (document.units or "").strip().lower().rstrip(".")
        written = written or {5: "ft", 10: "ft", 1.5: "m"}.get(distance, "")
        units, scale = _UNITS.get(written, ("ft", 5 / distance))
        if written not in _UNITS:
            cause = f"the unit {quote(written)} is unknown" if written else "the file names no unit"
            report.remark(f"Guessed: {cause}, so a cell is 5 ft.")
        elif not document.units and document.distance not in (None, 5):
            report.remark(f"Guessed: the file names no unit, so a cell is {distance:g} {units}.")
        self.grid |= {"distance": distance * scale, "units": units}
        return scale
