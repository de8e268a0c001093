"""The signs that give the heights of terraces and balconies. They step aside for tokens."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import floor, hypot
from typing import NamedTuple

from defilade.geometry.clipping import is_in
from defilade.geometry.kernel import Space, boxes_meet, boxes_of, meets_any
from defilade.geometry.plane import Box, Point, bounds, contains
from defilade.render.chips import chip
from defilade.render.markup import Markup, Piece, joined, line, path
from defilade.render.signs import height_sign, height_text
from defilade.scene.model import DECKS, Surface, Terrace
from defilade.scene.storeys import elevation_of, next_to
from defilade.world.world import World

# The width of a sign's pixel, in squares: in a picture, and the most that it gets on the page,
# where signs keep their size on screen.
_PIXEL, _LARGEST_PIXEL = 0.028, 1 / 26
# Steps from a sign's home, the nearest first, and sideways first, since names go under tokens.
_STEPS = sorted(product(range(-8, 9), repeat=2), key=lambda step: (hypot(*step), abs(step[1])))
# The lengths of a step, in squares. The last clears the largest token.
_STRIDES = (0.25, 1, 4, 16)


class _Sign(NamedTuple):
    """`home` is its place while no token is there. `half` is half the size of its words."""

    surface: Surface
    plate: Markup
    half: Point
    home: Point

    def box(self, at: Point) -> Box:
        return (
            at[0] - self.half[0],
            at[1] - self.half[1],
            at[0] + self.half[0],
            at[1] + self.half[1],
        )


class HeightSigns:
    """One for each slope, pit and balcony. `storeys` are those that show, up to the one in view."""

    def __init__(self, world: World, storeys: Sequence[str | None]) -> None:
        self._relief, self._storey = world.terrain.relief, storeys[-1]
        self._signs = [
            _Sign(surface, chip(height_sign(text), _PIXEL), _half_size(text), home)
            for surface, text in _heights(world, storeys)
            if text and (home := self._home(surface))
        ]
        self._homes = [sign.box(sign.home) for sign in self._signs]
        self._tokens: set[Box] = set()
        self.boxes = list(self._homes)
        self.pieces = {f"height{i}": Piece(s.plate, s.home) for i, s in enumerate(self._signs)}
        # By sign that has left home: where it looked for room, what it found there, and its place.
        self._moved: dict[int, tuple[Box, set[Box], Point]] = {}

    def avoid(self, crowd: list[Space]) -> None:
        """Move each sign that one of these would hide, and send the others home."""
        tokens = boxes_of(crowd)
        changed, self._tokens = self._tokens.symmetric_difference(tokens), set(tokens)
        watched = self._homes + [searched for searched, _, _ in self._moved.values()]
        # In most frames of a drag, the token is near no sign.
        if not any(meets_any(box, watched) for box in changed):
            return
        taken, before, self._moved = tokens + self._homes, self._moved, {}
        for i, sign in enumerate(self._signs):
            if meets_any(self._homes[i], tokens):
                others = [box for box in taken if box is not self._homes[i]]
                found = before.get(i)
                if found is None or _within(found[0], others) != found[1]:
                    found = self._search(sign, others)
                self._moved[i] = found
                taken.append(sign.box(found[2]))
        for i in before.keys() | self._moved.keys():
            sign, key = self._signs[i], f"height{i}"
            at = self._moved[i][2] if i in self._moved else sign.home
            if at != self.pieces[key].at:
                self.pieces[key], self.boxes[i] = self._drawn(sign, at), sign.box(at)

    def _search(self, sign: _Sign, taken: Sequence[Box]) -> tuple[Box, set[Box], Point]:
        """Find the nearest free place on the sign's own surface, or else beside it."""
        (x, y), outline = sign.home, bounds(sign.surface.points)
        for stride in _STRIDES:
            searched = bounds([sign.home], 8 * stride + sign.half[0])
            near, beside = list(_within(searched, taken)), None
            for across, down in _STEPS:
                at = x + across * stride, y + down * stride
                inside = is_in(outline, at)
                if (inside or not beside) and not meets_any(sign.box(at), near):
                    if inside and self._shows_at(sign.surface, at):
                        return searched, set(near), at
                    beside = beside or at
            if beside:
                break
        return searched, set(near), beside or sign.home

    def _drawn(self, sign: _Sign, at: Point) -> Piece:
        """One that is off its surface has a line back to it."""
        if self._shows_at(sign.surface, at):
            return Piece(sign.plate, at)
        back = line([(0, 0), (sign.home[0] - at[0], sign.home[1] - at[1])])
        return Piece(joined([path(back, "contour-edge"), path(back, "contour"), sign.plate]), at)

    def _home(self, surface: Surface) -> Point | None:
        """A place near the middle where the surface shows, at a corner of squares if it is wide."""
        left, top, right, bottom = bounds(surface.points)
        width, height = right - left, bottom - top
        parts = product((0.5, 0.25, 0.75, 0.1, 0.9), repeat=2)
        places = [(left + width * across, top + height * down) for across, down in parts]
        if min(width, height) > 1.5:
            places.insert(0, (floor(places[0][0] + 0.5), floor(places[0][1] + 0.5)))
        return next((at for at in places if self._shows_at(surface, at)), None)

    def _shows_at(self, surface: Surface, at: Point) -> bool:
        relief = self._relief
        if not contains(surface.points, at):
            return False
        if isinstance(surface, Terrace) and self._top_terrace(surface.storey, at) != surface.id:
            return False
        is_below = relief.levels[surface.storey] < relief.levels[self._storey]
        return not is_below or relief.under(self._storey, at) == surface.storey

    def _top_terrace(self, storey: str | None, at: Point) -> str | None:
        relief = self._relief
        numbers = relief.bands.at(relief.levels[storey]).plots.over(at)
        over = (relief.surfaces[i] for i in reversed(numbers))
        return next((s.id for s in over if s.storey == storey and isinstance(s, Terrace)), None)


def _heights(world: World, storeys: Sequence[str | None]) -> Iterator[tuple[Surface, str]]:
    """Each surface that gets a sign, with its height above the storey in view."""
    scene, viewed = world.scene, storeys[-1]
    level, overhead = elevation_of(scene, viewed), next_to(scene, viewed, 1)[:1]
    tops = {(one.storey, one.run or one.id): one for one in scene.ground if one.storey in storeys}
    for top in tops.values():
        yield top, height_text(elevation_of(scene, top.storey) + top.height - level)
    for slab in scene.floors:
        if slab.kind not in DECKS or slab.storey not in (*storeys, *overhead):
            continue
        if slab.storey == viewed and level > 0:
            # On its own storey that would be nothing, so it says how far it is above the ground.
            yield slab, f"{round(level, 1):g} up"
        else:
            yield slab, height_text(elevation_of(scene, slab.storey) - level)


def _half_size(text: str) -> Point:
    return (1 + 3.5 * len(text)) * _LARGEST_PIXEL, 7 * _LARGEST_PIXEL


def _within(box: Box, others: Sequence[Box]) -> set[Box]:
    return {other for other in others if boxes_meet(box, other)}
