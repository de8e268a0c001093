"""What must stay beyond a team's ground, for its answers to be the GM's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, permutations
from math import dist

from defilade.geometry.cells import Cells, union
from defilade.geometry.kernel import EARTH, PolygonSet, ring
from defilade.geometry.pieces import pieces
from defilade.geometry.plane import Point, between, bounds
from defilade.players.sight import disc
from defilade.players.wall_pieces import parallels
from defilade.rules.areas.aim import aimed
from defilade.rules.areas.shapes import origin_of, radius_of
from defilade.rules.context import Context
from defilade.rules.darkness import driven_back, ground_under
from defilade.rules.judge import attempt_for
from defilade.rules.light import is_all_bright, light_on
from defilade.rules.shot import take_shot
from defilade.scene import edits
from defilade.scene.model import Light, Outlined
from defilade.world.figures import Figure
from defilade.world.lighting import LEVELS, is_unlit
from defilade.world.room import squares_reached

Shot = tuple[str, str]

# With more tokens than this, asking about every pair would hold up the page.
MOST_ASKED = 40
_STAND_IN = "Light from out of sight"
_STAND_IN_SQUARES = 0.45
_LONGEST_LANE = 2000
# In squares beside a line of fire. Nearer things may be cover at hand, or be leaned round.
_AT_HAND = 2.0


def shots_in(context: Context) -> list[Shot]:
    """Those that the team makes or takes, and the scene's own.

    What stands between two others is no business of theirs. In a crowd, they are those among the
    tokens nearest to the scene's shot.
    """
    figures, focus = list(context.figures.values()), context.scene.focus
    if len(figures) > MOST_ASKED:
        ends = [one for one in figures if focus and one.id in (focus.source, focus.target)]
        figures.sort(key=lambda one: min(dist(one.center, e.center) for e in ends or [one]))
    ids = [one.id for one in figures[:MOST_ASKED]]
    ours = {token.id for token in context.scene.tokens if token.team == context.scene.audience}
    shots = [(source, target) for source, target in permutations(ids, 2)]
    shots += [(area.id, key) for area in context.scene.areas[:MOST_ASKED] for key in ids]
    ours |= {area.id for area in context.scene.areas if area.source in ours}
    own_shot = focus and (focus.source, focus.target)
    return [shot for shot in shots if shot == own_shot or not ours.isdisjoint(shot)]


def as_lit(lit: Context, cut: Context) -> Context:
    """`cut`, with stand-ins for the work of the lamps that it lacks."""
    if driven_back(lit) is not lit:
        cut = _with_lanes_cleared(lit, cut)
    return cut.at(edits.add(cut.scene, *_stand_in_lights(lit, cut)))


def _with_lanes_cleared(lit: Context, cut: Context) -> Context:
    """With magical darkness as lamps beyond leave it, along the shots that they change."""

    def gloom(context: Context, shot: Shot) -> int:
        source, target = map(context.figure, shot)
        causes = take_shot(context, source, target).perception.causes
        return max((c.stage for c in causes for b in c.bodies if b.kind == "darkness"), default=0)

    lanes = [
        _lane(a.center, b.center, 0.71 * max(a.size, b.size))
        for shot in shots_in(cut)
        if shot[0] in cut.figures and (stage := gloom(cut, shot)) and stage > gloom(lit, shot)
        for a, b in [map(cut.figure, shot)]
    ]
    if not lanes:
        return cut
    terrain, ids, scene = driven_back(lit).terrain, cut.world.fresh_ids("r"), cut.scene
    plots = PolygonSet([*lanes, *(o for r in terrain.darkness for o in ground_under(terrain, r))])

    def is_cleared(point: Point) -> bool:
        over = plots.over(point)
        return bool(over) and over[-1] < len(lanes)

    for region in cut.terrain.darkness:
        left = (part for part, gone in pieces(region.points, plots, is_cleared) if not gone)
        parts = (edits.revise(region, id=next(ids), points=part) for part in left)
        scene = edits.add(edits.remove(scene, region), *parts)
    return cut.at(scene)


def _stand_in_lights(lit: Context, cut: Context) -> Iterator[Light]:
    """A small light on each token that is lit from beyond, in place of the lamp and its walls."""
    ids = cut.world.fresh_ids("l")
    for square, level, now in _lit_otherwise(lit, cut):
        if LEVELS.index(level) > LEVELS.index(now):
            key = next(ids)
            # Smoke may hide all of it but a shoulder.
            places = [square.center, *ring(square.center, 0.35 * min(1, square.size), 8)]
            lights = (_small_light(cut, square, level, key, at) for at in places)
            works = (
                n for n in lights if light_on(cut.at(edits.add(cut.scene, n)), square) == level
            )
            yield from islice(works, 1)


def _small_light(context: Context, square: Figure, level: str, key: str, at: Point) -> Light:
    grid, surface = context.grid, context.terrain.relief.surface(square.storey, at)
    return edits.make(
        Light,
        **{level: round(grid.from_squares(_STAND_IN_SQUARES), 3)},
        **({"storey": square.storey} if square.storey else {}),
        id=key,
        name=_STAND_IN,
        x=round(at[0], 4),
        y=round(at[1], 4),
        elevation=round(grid.from_feet(square.eye - surface), 2),
    )


def ground_wanted(
    whole: Context,
    cut: Context,
    shots: Iterable[Shot],
    known: Cells,
    slack: float,
    is_whole: Callable[[Outlined], bool],
) -> Cells:
    """The lanes of the shots that `cut` gets wrong, and of light that should not get through.

    They are `slack` squares wider than the parties. `is_whole` tells what `cut` has all of.
    """
    too_bright = [
        square
        for square, level, now in _lit_otherwise(whole, cut)
        if LEVELS.index(level) < LEVELS.index(now)
    ]
    wanted = [
        Cells.of(_lane(lamp.at[:2], square.center, square.size / 2 + slack))
        for square in too_bright
        for lamp in cut.world.lamps
        if dist(lamp.at[:2], square.center) <= lamp.dim
    ]
    wanted += [
        disc(square.center, 0.5 + slack)
        for square in too_bright
        if is_unlit(square, whole.terrain) and not is_unlit(square, cut.terrain)
    ]
    areas = {area.id: aimed(whole, area) for area in whole.scene.areas}
    # Each pair is asked about both ways.
    known_between: set[Shot] = set()
    for source, target in shots:
        area, b = areas.get(source), whole.figures[target]
        a = origin_of(whole, area) if area else whole.figures[source]
        if area and dist(a.center, b.center) > 1.5 * radius_of(whole, area) + b.size + 1:
            continue
        width = 0.71 * max(a.size, b.size)
        is_straight = not (area and whole.rules.wraps(area))
        if is_straight and (
            (target, source) in known_between
            or (whole.terrain.relief.flat and _runs_on(known, a, b))
            or all(map(is_whole, _things_along(whole, a, b, width + max(slack, _AT_HAND))))
        ):
            known_between.add((source, target))
        elif _differs(whole, cut, source, target):
            wanted.append(Cells.of(_lane(a.center, b.center, width + slack)))
            if area and whole.rules.wraps(area) and slack:
                wanted.append(disc(a.center, min(_LONGEST_LANE, radius_of(whole, area))))
    return union(wanted)


def _lit_otherwise(lit: Context, cut: Context) -> Iterator[tuple[Figure, str, str]]:
    for figure in () if is_all_bright(lit) and is_all_bright(cut) else cut.figures.values():
        # A big creature is seen by its squares, and sees from its middle.
        for square in dict.fromkeys([*squares_reached(figure, cut.terrain.index), figure]):
            level, now = light_on(lit, square), light_on(cut, square)
            if level != now:
                yield square, level, now


def _runs_on(known: Cells, a: Figure, b: Figure) -> bool:
    """Whether all the ground between two is known, and so all that stands there."""
    if a.center == b.center:
        return True
    width = 0.45 * max(a.size, b.size)
    lines: Sequence[tuple[Point, Point]] = [
        (a.center, b.center),
        *parallels(a.center, b.center, width),
    ]
    return all(sum(end - start for start, end in known.along(*line)) > 1 - 1e-6 for line in lines)


def _things_along(context: Context, a: Figure, b: Figure, width: float) -> Iterator[Outlined]:
    """At least all the terrain that is within some width of the line between two."""
    terrain, ends = context.terrain, (a.center, b.center)
    for index in (terrain.index, terrain.opened):
        bodies = index.near(*ends, width).bodies()
        yield from (terrain.parts[body.id].thing for body in bodies if not body.traits & EARTH)
    # A cliff is not always of the terrace that makes it.
    yield from (
        terrain.relief.surfaces[i] for i in terrain.relief.plots.meeting(bounds(ends, width))
    )


def _differs(whole: Context, cut: Context, source: str, target: str) -> bool:
    theirs = attempt_for(cut, source, target, {}).shot
    # With more walls it could only be the same.
    if not (theirs.found.contact or theirs.found.sight or theirs.targetable):
        return False
    ours = attempt_for(whole, source, target, {}).shot
    a, b = (
        (shot.grade, shot.found.contact, shot.found.sight, shot.targetable, shot.stage)
        for shot in (ours, theirs)
    )
    return a != b or abs(ours.found.blocked - theirs.found.blocked) > 1e-3


def _lane(a: Point, b: Point, width: float) -> list[Point]:
    if not 0 < dist(a, b) <= _LONGEST_LANE:
        return ring(b, width, 48)
    more = width / dist(a, b)
    left, right = parallels(between(a, b, -more), between(a, b, 1 + more), width)
    return [*left, *right[::-1]]
