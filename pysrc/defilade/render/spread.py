"""The ground that an area takes in, drawn. A wide one is worked out in slices."""

from collections.abc import Iterator

from defilade.geometry.grids import corners
from defilade.render.markup import NOTHING, Markup, circle, joined, line, path
from defilade.render.overlays import inside
from defilade.rules.areas.ground import filled_ground, wrapped_ground
from defilade.rules.areas.reach import is_caught
from defilade.rules.areas.shapes import origin_of, outline_from_above, radius_of
from defilade.rules.areas.squares import occupants
from defilade.rules.context import Context
from defilade.scene.model import Area
from defilade.slices import ENDLESS, Slice

_HANDLE = 0.16
# Each square is judged as a shot, so a wider area shows only its fill.
_MOST_SQUARES_OUT = 13


class Spread:
    """`markup` has what the first slice found, and once `progress` is 1, the whole.

    The area must already be aimed.
    """

    def __init__(
        self, context: Context, area: Area, name: str, in_squares: bool, storey: str | None
    ) -> None:
        self._context, self._area, self._name, self._storey = context, area, name, storey
        self._shape = line(outline_from_above(context, area), True)
        small = radius_of(context, area) <= _MOST_SQUARES_OUT
        self._in_squares = in_squares and small and context.grid.type != "gridless"
        self._is_here = context.world.placed(area).storey == storey
        # To another storey it is drawn by straight lines alone.
        self._wraps = context.rules.wraps(area) and self._is_here
        self._steps = self._spread()
        self._pieces: list[str] = []
        self.progress, self.markup = 0.0, NOTHING

    def work(self, time: Slice = ENDLESS) -> Markup:
        if not time.run(self._steps):
            self.markup = self.markup or self._drawn()
        return self.markup

    def _spread(self) -> Iterator[None]:
        for part, data in self._squares() if self._in_squares else self._wedges():
            self._pieces.append(data)
            self.progress = min(part, 0.99)
            yield
        self.progress, self.markup, self._pieces = 1, self._drawn(), []

    def _squares(self) -> Iterator[tuple[float, str]]:
        context, area = self._context, self._area
        origin = origin_of(context, area)
        cells, marked = list(occupants(context, area, origin, self._storey)), set()
        for i, (center, there) in enumerate(cells):
            data = ""
            if center not in marked and is_caught(context, area, origin, there):
                marked.add(center)
                data = line(corners(context.grid.type, center, 1, -0.03), True)
            yield i / len(cells), data

    def _wedges(self) -> Iterator[tuple[float, str]]:
        for part, polygon in wrapped_ground(self._context, self._area) if self._wraps else ():
            yield part, line(polygon, True)

    def _drawn(self) -> Markup:
        area, data = self._area, "".join(self._pieces)
        if self._in_squares:
            ground = [path(data, "caught")]
        elif self._wraps:
            ground = [path(data, "effect")]
        else:
            reached = line(filled_ground(self._context, area, self._storey), True)
            ground = [inside(reached, [path(self._shape, "effect")], self._name)]
        if not self._is_here:
            return joined(ground)
        loose = self._context.world.placed(area) is area
        handle = path(circle((area.x, area.y), _HANDLE) * loose, "origin")
        return joined([ground, path(self._shape, "effect-edge"), handle])
