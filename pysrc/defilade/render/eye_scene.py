"""What the attacker sees, laid out in a square: the target, and all that stands before it."""

from collections.abc import Sequence
from itertools import product
from math import dist
from typing import NamedTuple

from defilade.geometry.kernel import Body, Face, Prism, Shadow, Shapes, trapezoid, view_of
from defilade.geometry.plane import Box, Point, clip_polygon, contains
from defilade.render.silhouette import Limb, limbs_of, looking_out, spots_on
from defilade.rules.cover.finding import Source
from defilade.rules.shot import Shot

# The square's side, and the level of the target's feet. y runs down.
SIDE, GROUND = 64, 56
_TALLEST, _WIDEST = 46, 44
# With less of its figure showing than this, a target that can be attacked is drawn looking out.
_LEAST_SHOWING = 0.12
_MOST_BYSTANDERS = 2

Polygon = list[Point]


class Hider(NamedTuple):
    """An obstacle or a haze, as it falls on the picture."""

    body: Body
    polygons: list[Polygon]


class EyeScene:
    """The picture is the plane of the target's card, and reaches a little beyond the card."""

    def __init__(self, shot: Shot) -> None:
        self.shot, self._survey = shot, shot.found.survey()
        self._view = view = self._survey.vantage.view
        card, target, across = view.rectangle, shot.target, shot.field.feet_per_square
        self._feet = card.low[0]
        # One that is down keeps the scale that it has when standing, so it looks as low as it is.
        tall = max(card.high[0], target.standing_eye) - self._feet
        self._per_foot = min(_TALLEST / tall, _WIDEST / (target.size * across))
        self._per_square = self._per_foot * across
        self.card: Box = (*self.place(card.left, card.high[0]), *self.place(card.right, self._feet))
        self.figure = limbs_of(target.stance, self.card)

        giving = [source for source in shot.found.sources() if source.rank]
        self.obstacles = self._obstacles(giving)
        hazy = [body for cause in shot.perception.causes if cause.stage for body in cause.bodies]
        if not shot.found.sight:
            hazy += [b for b in self._survey.shapes.bodies() if b.opaque and not b.solid]
        self.hazes = self._hiders(self._survey.shapes.of(set(hazy)))
        creatures = [source.bodies[0] for source in giving if source.rule == "creature"]
        if shot.found.rank in (0, shot.field.table.last):
            creatures = []
        self.bystanders = {
            body: self._bystander(body, bool(i))
            for i, body in enumerate(creatures[:_MOST_BYSTANDERS])
        }
        # What it shows when it acts, and whether that must be drawn over what hides the rest.
        self.peek: list[Limb] = []
        self.peek_in_front = False
        if shot.found.rank < shot.field.table.last and self.showing(self.figure) < _LEAST_SHOWING:
            self._look_out()

    def place(self, side: float, z: float) -> Point:
        """Where a point of the card's plane is in the picture."""
        return SIDE / 2 + side * self._per_square, GROUND - (z - self._feet) * self._per_foot

    def showing(self, limbs: list[Limb]) -> float:
        """The part of a figure that no solid obstacle hides."""
        spots = spots_on(limbs)
        return sum(map(self._is_clear, spots)) / len(spots)

    def _is_clear(self, spot: Point) -> bool:
        solid = (hider for hider in self.obstacles if hider.body.kind != "bars")
        return not any(contains(polygon, spot) for hider in solid for polygon in hider.polygons)

    def _obstacles(self, giving: Sequence[Source]) -> list[Hider]:
        """What hides the target or gives it a grade, with the parts that lie to either side."""
        shot, view, shadows = self.shot, self._view, self._survey.vantage.shadows
        bodies = {shadow.body for shadow in view.foremost(shadows)}
        bodies.update(body for source in giving for body in source.bodies)
        near = shot.field.terrain.index.near(view.eye[:2], shot.target.center, shot.target.arm)
        casters = dict.fromkeys(shadow.caster for shadow in shadows if shadow.body in bodies)
        for face in near.of(bodies).faces:
            # A solid face that would hide the target, and was not counted, is the attacker's own.
            if not (shot.field.stops(face.body) and view.shadows(Shapes([face]))):
                casters[face] = None
        faces = [caster for caster in casters if isinstance(caster, Face)]
        prisms = [caster for caster in casters if isinstance(caster, Prism)]
        return self._hiders(Shapes(faces, prisms))

    def _hiders(self, shapes: Shapes) -> list[Hider]:
        """The farthest comes first."""
        half = SIDE / 2 / self._per_square
        low, high = (self._feet + (GROUND - y) / self._per_foot for y in (SIDE, 0))
        view = self._view
        (x, y, _), (ux, uy) = view.eye, view.forward
        center = x + ux * view.distance, y + uy * view.distance
        wide = view_of(view.eye, center, trapezoid(-half, half, (low, low), (high, high)))
        found: dict[Body, list[Polygon]] = {}
        for shadow in sorted(wide.shadows(shapes), key=lambda shadow: shadow.nearness):
            if polygon := self._polygon(shadow, low, high):
                found.setdefault(shadow.body, []).append(polygon)
        return [Hider(body, polygons) for body, polygons in found.items()]

    def _polygon(self, shadow: Shadow, lowest: float, highest: float) -> Polygon:
        left, right, low, high = shadow.left, shadow.right, shadow.low, shadow.high
        outline = [(left, low[0]), (right, low[1]), (right, high[1]), (left, high[0])]
        within = clip_polygon(clip_polygon(outline, 0, 1, lowest), 0, -1, -highest)
        return [self.place(side, z) for side, z in within]

    def _bystander(self, body: Body, second: bool) -> list[Limb]:
        """Drawn a step to one side. In true perspective it would often blot the target out."""
        other, view = self.shot.field.figures[body.id], self._view
        (x, y, _), (ux, uy) = view.eye, view.forward
        to_the_right = (other.center[1] - y) * ux - (other.center[0] - x) * uy >= 0
        height = min(SIDE - 6, 1.12 * (other.top - other.feet) * self._per_foot)
        width = min(_WIDEST, other.size * self._per_square) * 0.85
        middle = SIDE / 2 + (9 if to_the_right != second else -9)
        box = middle - width / 2, SIDE - 3 - height, middle + width / 2, SIDE - 3
        return limbs_of(other.stance, box)

    def _look_out(self) -> None:
        """Puts the head at the nearest place where it shows, or else in front of everything."""
        head = self.figure[0]
        margin = int(head.radius) + 1
        places = product(range(margin, SIDE - margin + 1, 2), range(margin, GROUND - margin, 2))
        reach = head.radius * 0.45
        for x, y in sorted(places, key=lambda at: dist(at, head.start)):
            around = (x, y), (x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)
            if all(map(self._is_clear, around)):
                self.peek = looking_out(head, (x, y))
                return
        self.peek, self.peek_in_front = [head], True
