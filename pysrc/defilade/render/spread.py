"""The ground that an area takes in, drawn. A wide one is worked out in slices."""

import time
from collections.abc import Iterator
from math import inf

from defilade.geometry.grids import corners
from defilade.render.markup import NOTHING, Markup, circle, joined, line, path, tag
from defilade.render.overlays import inside
from defilade.rules.areas.reach import is_caught, wraps
from defilade.rules.areas.shapes import origin_of, outline, radius_of
from defilade.rules.areas.squares import stand_ins
from defilade.rules.battlefield import Battlefield
from defilade.rules.sightlines import filled_ground, wrapped_ground
from defilade.scene.model import Area

_HANDLE = 0.16
_HEAD_ROOM = 2.5
# Each square is judged as a shot, so a wider area shows only its fill.
_MOST_SQUARES_OUT = 13


class Spread:
    """`markup` has what the first slice found, and once `progress` is 1, the whole."""

    def __init__(self, field: Battlefield, area: Area, name: str, in_squares: bool = True) -> None:
        self._field, self._area, self._name = field, area, name
        self._shape = line(outline(field, area), True)
        small = radius_of(field, area) <= _MOST_SQUARES_OUT
        self._in_squares = in_squares and small and field.grid.type != "gridless"
        self._steps = self._squares() if self._in_squares else self._wedges()
        self._pieces: list[str] = []
        self.progress, self.markup = 0.0, NOTHING

    def work(self, until: float = inf) -> Markup:
        if self.progress == 1:
            return self.markup
        for part, data in self._steps:
            self._pieces.append(data)
            if time.perf_counter() > until:
                self.progress, self.markup = min(part, 0.99), self.markup or self._drawn()
                return self.markup
        self.progress, self.markup, self._pieces = 1, self._drawn(), []
        return self.markup

    def _squares(self) -> Iterator[tuple[float, str]]:
        field, area = self._field, self._area
        origin = origin_of(field, area)
        cells = list(stand_ins(field, area, origin))
        for i, there in enumerate(cells):
            square = corners(field.grid.type, there.center, 1, -0.03)
            yield i / len(cells), line(square, True) * is_caught(field, area, origin, there)

    def _wedges(self) -> Iterator[tuple[float, str]]:
        for part, polygon in wrapped_ground(self._field, self._area) if wraps(self._area) else ():
            yield part, line(polygon, True)

    def _drawn(self) -> Markup:
        area, data = self._area, "".join(self._pieces)
        if self._in_squares:
            ground = [path(data, "caught")]
        elif wraps(area):
            ground = [path(data, "wrapped")]
        else:
            # Two coats: behind low cover, where a standing creature is still caught, there is one.
            ground = [self._coat(rise) for rise in (0, _HEAD_ROOM)]
        loose = self._field.world.placed(area) is area
        handle = path(circle((area.x, area.y), _HANDLE) * loose, "origin")
        return joined([ground, path(self._shape, "effect-edge"), handle])

    def _coat(self, rise: float) -> Markup:
        reached = line(filled_ground(self._field, self._area, rise), True)
        coat = inside(reached, [tag("path", d=self._shape)], f"{self._name}-{rise:.0f}")
        return tag("g", coat, cls="effect")
