"""Up to four drafts of a picture's walls, the likeliest first. No one method suits all art."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from defilade.geometry.joining import joined
from defilade.geometry.plane import Box, Point, Segment, between
from defilade.tracer.doors import with_doors
from defilade.tracer.ground import outline_of
from defilade.tracer.jobs import Job
from defilade.tracer.masks import Mask
from defilade.tracer.matching import (
    Evidence,
    Survey,
    commonness,
    evidence_for,
    samples_at,
    survey_of,
)
from defilade.tracer.merging import Standing
from defilade.tracer.ranking import ranked
from defilade.tracer.sheet import Frame, Taps, quantile, sheet_of
from defilade.tracer.straight import Plan, straight_walls
from defilade.tracer.strokes import strokes_of
from defilade.tracer.tidying import run_off

# What is added to the log odds of a straight wall, for a sparing draft and a generous one.
_SPARING, _GENEROUS = -0.3, 0.8
# Few buildings are more tangled than the first, and a tiled floor is more so than the second.
_ROOMS, _TILES = 0.25, 0.5
# With this much of the border one ground, the map is cut out of it.
_ALL_ROUND = 0.45
# Line art is mostly lighter than this.
_PAPER = 225
# A wall this near the outline, or one that is in the scene, is the same wall.
_ON_OUTLINE, _ON_WALL = 8, 5


class Draft(NamedTuple):
    """On the map."""

    name: str
    walls: list[list[Point]]
    doors: list[Segment]

    @property
    def segments(self) -> list[Segment]:
        return [*(segment for line in self.walls for segment in pairwise(line)), *self.doors]


class Tracer:
    """Keeps what a further tap does not change."""

    def __init__(self, frame: Frame, rgb: bytes, region: Box | None = None) -> None:
        self._region = region
        self._sheet, self._frame = sheet_of(frame, rgb), frame
        self._survey: Survey | None = None

    def drafts(
        self,
        walls: Sequence[Point] = (),
        floors: Sequence[Point] = (),
        standing: Sequence[Segment] = (),
    ) -> Job[list[Draft]]:
        """The taps, and the walls that stand already, are on the map."""
        sheet, frame = self._sheet, self._frame
        whole = ~sheet.blank
        taps = Taps(*([p for p in map(frame.on_sheet, on) if p in whole] for on in (walls, floors)))
        outline = yield from outline_of(sheet, taps)
        yield 0.2
        strokes = yield from strokes_of(sheet, taps)
        lines = yield from with_doors(sheet, strokes)
        yield 0.45
        # A building's outline shows what its walls look like, as a tap does.
        known = [between(*wall, 0.5) for wall in outline.level_walls if outline.share > _ALL_ROUND]
        samples = known[: 1 if taps.walls else 3] + taps.walls
        evidence, sparing = yield from self._matched(samples, taps.floors)
        yield 0.8
        generous = yield from straight_walls(frame, evidence, taps.floors, _GENEROUS)
        is_paper = quantile(sheet.shades[0].data[::53], 0.5) > _PAPER
        trust = min(1.1, outline.share / _ALL_ROUND) ** 2
        plans = {
            "Lines": (lines, 2.5 if is_paper else 1),
            "Straight walls": (sparing, 1),
            "Faint walls too": (generous, 0.9),
            "Outline": (Plan(outline.walls, []), trust),
        }
        if outline.walls:
            outer = Standing(outline.walls, outline.inside.grown(1), _ON_OUTLINE)
            trust *= 1 if outline.level_walls else 0.7
            for name, favor in (("Rooms", _SPARING + 0.3), ("Faint rooms too", _GENEROUS + 0.3)):
                inner = yield from straight_walls(frame, evidence, taps.floors, favor, outer.near)
                inner = outer.news(inner)
                plans[name] = inner._replace(walls=outline.walls + inner.walls), trust
                trust *= 0.85
        yield 0.93
        if standing or self._region:
            sides = [(frame.on_sheet(a), frame.on_sheet(b)) for a, b in standing]
            old = Standing(sides, self._room(), _ON_WALL)
            for name, (plan, trust) in plans.items():
                plans[name] = old.news(plan), trust
                yield None
        drafted = {
            name: (plan.walls + plan.doors, trust)
            for name, (plan, trust) in plans.items()
            if plan.tangle < _TILES
        }
        names = yield from ranked(sheet, taps, drafted)
        return [self._on_map(name, plans[name][0]) for name in names]

    def _room(self) -> Mask:
        blank, region = self._sheet.blank, self._region
        if region is None:
            return ~blank
        (left, top), (right, bottom) = map(self._frame.on_sheet, (region[:2], region[2:]))
        return blank.of_box(round(left), round(top), round(right) + 1, round(bottom) + 1)

    def _matched(self, walls: list[Point], floors: list[Point]) -> Job[tuple[list[Evidence], Plan]]:
        """A tap that caught a tile's edge would wall every tile, and is then left out."""
        survey = self._survey = self._survey or (yield from survey_of(self._sheet))
        yield 0.55
        samples = yield from samples_at(self._sheet, survey, walls)
        while True:
            evidence = yield from evidence_for(self._sheet, survey, samples)
            plan = yield from straight_walls(self._frame, evidence, floors, _SPARING)
            if plan.tangle < _ROOMS or len(samples) < 2:
                return evidence, plan
            samples.sort(key=lambda sample: commonness(self._sheet, survey, sample))
            samples = samples[: len(samples) * 3 // 4]

    def _on_map(self, name: str, plan: Plan) -> Draft:
        beyond = run_off(plan.walls + plan.doors, self._frame)

        def placed(point: Point) -> Point:
            x, y = self._frame.on_map(beyond.get(point, point))
            return round(x, 4), round(y, 4)

        walls, doors = ([(placed(a), placed(b)) for a, b in kind] for kind in plan[:2])
        return Draft(name, joined(walls), doors)
