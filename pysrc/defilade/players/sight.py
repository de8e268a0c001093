"""The ground that a team has in view: in a member's sight, and not too dark."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, dist, floor, inf

from defilade.geometry.cells import PER_SQUARE, Cells, union
from defilade.geometry.kernel import EARTH, OPAQUE, Shapes, boxes_meet, gap_to, ring
from defilade.geometry.plane import Box, Point, bounds
from defilade.players.wall_pieces import is_beside
from defilade.remembered import Same
from defilade.rules.context import Context
from defilade.rules.darkness import driven_back, with_terrain
from defilade.rules.senses import reach, senses_of, through_magic
from defilade.rules.sightlines import lit_ground, lit_radii, seen_from_center, unlit_squares
from defilade.rules.stages import STAGES, UNSEEN
from defilade.scene.model import Obstacle, Scene
from defilade.scene.storeys import from_the_bottom, pictures_of
from defilade.world.draping import DARKNESS
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp, unlit_ground

# By storey.
Ground = Mapping[str | None, Cells]

# In squares: how far ground counts from a member, and beyond the last thing on the map.
_FARTHEST, _MARGIN = 120, 12
_STOREYS_APART = 2
# In an army, those after these look round only if they stand where nobody has looked.
_ALL_LOOK = 32
_MOST_LAMPS = 120
_NOWHERE = Cells()
_EVERYWHERE = -inf, -inf, inf, inf


def in_view(context: Context, members: Sequence[Figure], by_day: bool = False) -> Ground:
    dark = not by_day and (context.scene.ambient == "dark" or bool(context.terrain.unlit))
    levels = from_the_bottom(context.scene)
    found = {}
    for at, storey in enumerate(levels):
        near = levels[max(0, at - _STOREYS_APART) : at + _STOREYS_APART + 1]
        looking = [one for one in members if storey is None or one.storey in near]
        if looking and (cells := _on_storey(context, looking, storey, dark)):
            found[storey] = cells
    return found


def on(ground: Ground, storey: str | None) -> Cells:
    return ground.get(storey, _NOWHERE)


def together(*grounds: Ground) -> Ground:
    storeys = dict.fromkeys(storey for ground in grounds for storey in ground)
    return {key: union(on(ground, key) for ground in grounds) for key in storeys}


def shows_door(ground: Ground, door: Obstacle) -> bool:
    return is_beside(on(ground, door.storey), door.points)


def frame_of(context: Context) -> Box:
    """The map, with room round it. No secret has a say in it."""
    scene = context.scene
    built = [Same(part) for part in (scene.obstacles, scene.regions, scene.ground, scene.floors)]
    points = list(context.terrain.kept("corners", built, _corners, scene))
    points += [
        (p.x + p.width * far, p.y + p.height * far) for p in pictures_of(scene) for far in (0, 1)
    ]
    points += [(one.x, one.y) for one in scene.tokens if not one.secret]
    points += [(one.x, one.y) for one in scene.lights if not one.secret]
    left, top, right, bottom = bounds(points or [(0, 0)], _MARGIN)
    return floor(left), floor(top), ceil(right), ceil(bottom)


def disc(center: Point, radius: float, frame: Box | None = None) -> Cells:
    return Cells.of(ring(center, radius, 48), frame)


def _corners(scene: Scene) -> list[Point]:
    points = [point for one in scene.obstacles if not one.secret for point in one.points]
    points += [point for one in scene.regions if not one.secret for point in one.points]
    points += [point for one in scene.ground for point in one.points]
    points += [point for one in scene.floors for point in one.points]
    box = points and bounds(points)
    return [box[:2], box[2:]] if box else []


def dark_part(context: Context, cells: Cells, storey: str | None) -> Cells:
    """Those of the cells that have no ambient light."""
    if context.scene.ambient == "dark":
        return cells
    frame = frame_of(context)

    def unlit() -> Cells:
        return union(Cells.of(one, frame) for one in unlit_ground(context.terrain, storey))

    return cells & context.terrain.kept(("dark", storey), frame, unlit)


def _on_storey(
    context: Context, members: Sequence[Figure], storey: str | None, dark: bool
) -> Cells:
    frame, eyes = frame_of(context), driven_back(context)
    if STAGES[context.rules.stage("darkness")] != UNSEEN:
        eyes = driven_back(context, inf)
    seen, felt = Cells(), Cells()
    for i, member in enumerate(members):
        if i < _ALL_LOOK or not (felt if dark else seen).holds(member.center):
            inputs = member.token, context.rules, frame
            name = "in sight", member.id, storey, dark
            by_light, without = eyes.terrain.kept(
                name, inputs, _perceived, eyes, member, storey, frame, dark
            )
            seen, felt = seen | by_light, felt | without
    if dark and (gloom := dark_part(context, seen, storey)):
        lit = gloom & union(_pools(context, members, gloom, storey))
        seen = lit if gloom is seen else (seen - gloom) | lit
    return seen | felt


def _perceived(
    context: Context, member: Figure, storey: str | None, frame: Box, dark: bool
) -> tuple[Cells, Cells]:
    """The ground that it sees if that is lit, and the ground that it needs no light for."""
    frame = _common(frame, bounds([member.center], _FARTHEST))
    darkness, sight = context.terrain.darkness, senses_of(member).sight

    def view(there: Context, traits: int) -> Cells:
        return _in_line(there, member, storey, frame, traits)

    def radius(length: float) -> float:
        """Anyone can feel at arm's length."""
        return min(2 * _FARTHEST, member.size / 2 + max(1, context.grid.to_squares(length)))

    def within(cells: Cells, length: float) -> Cells:
        return cells & disc(member.center, radius(length), cells.box)

    seen = in_line = view(context, OPAQUE)
    if not (dark or darkness or sight is not None):
        return seen, _NOWHERE
    magic = reach(member, *through_magic(context.rules))
    if darkness:
        passed = {
            one.id: Shapes()
            for one in darkness
            if magic and all(dist(member.center, at) <= radius(magic) for at in one.points)
        }
        seen = view(with_terrain(context, context.terrain.reshaped(passed)), OPAQUE | DARKNESS)
    felt = within(in_line, max(magic, reach(member, "blindsight")))
    if darkvision := reach(member, "darkvision"):
        felt |= within(seen, darkvision)
    return seen if sight is None else within(seen, sight), felt


def _in_line(
    context: Context, member: Figure, storey: str | None, frame: Box, traits: int
) -> Cells:
    """The ground within a frame that nothing with one of the `traits` hides, despeckled."""

    def seen(key: str | None, box: Box) -> Cells:
        views = seen_from_center(context, member, box, key, traits)
        return union(Cells.of(one, box) for one in views)

    def find(key: str | None) -> tuple[Cells, Cells]:
        cells = seen(key, frame)
        return cells, cells.despeckled()

    # Beside its floors, an upper storey's view is of the same surface as the ground storey's.
    terrain, inputs = context.terrain, (member.token, context.rules, frame)
    is_upper = terrain.relief.levels[storey] > 0 and storey not in terrain.relief.floorless
    base = None if is_upper else storey
    speckled, smooth = terrain.kept(("in line", member.id, base, traits), inputs, find, base)
    floors = is_upper and terrain.kept(("floors", storey), None, _floors_up_to, context, storey)
    if not (floors and boxes_meet(floors, frame)):
        return smooth
    # Each row is despeckled by itself, so only those of the floors are done again.
    box = _common(floors, frame)
    band = speckled.within((frame[0], box[1], frame[2], box[3]))
    own = (band - band.within(box)) | seen(storey, box)
    others = {y: row for y, row in smooth.rows.items() if y not in band.rows}
    return Cells(others | own.despeckled().rows)


def _floors_up_to(context: Context, storey: str | None) -> Box | None:
    """The box round all that can be stood on, on the upper storeys as far as this one."""
    level = context.terrain.relief.levels[storey]
    slabs = (one for one in context.terrain.index.prisms_in(_EVERYWHERE) if one.traits & EARTH)
    points = [point for one in slabs if 0 < one.body.level <= level for point in one.outline]
    return bounds(points, 1 / PER_SQUARE) if points else None


def _common(one: Box, other: Box) -> Box:
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


def _pools(
    context: Context, members: Sequence[Figure], seen: Cells, storey: str | None
) -> Iterable[Cells]:
    crowd = [member.space for member in members]
    lamps = [n for n in context.world.lamps if boxes_meet(bounds([n.at[:2]], n.dim), seen.box)]
    for lamp in sorted(lamps, key=lambda lamp: gap_to(crowd, lamp.at[:2]))[:_MOST_LAMPS]:
        name, inputs = ("pool", lamp.id, storey), (lamp, context.rules)
        kept = driven_back(context, lamp.priority).terrain.kept
        yield kept(name, inputs, pool_of, context, lamp, storey)


def pool_of(context: Context, lamp: Lamp, storey: str | None) -> Cells:
    context = driven_back(context, lamp.priority)
    at, radius = lamp.at[:2], lit_radii(context, lamp, storey)[0]
    frame = bounds([at], min(radius + 1, 2 * _FARTHEST))
    reached = union(Cells.of(polygon, frame) for polygon in lit_ground(context, lamp, storey))
    too_far = union(map(Cells.of, unlit_squares(context, lamp, storey, lamp.dim)))
    return (reached & Cells.of(lamp.outline(radius), frame)) - too_far
