"""The shot from the side, along its witness line."""

from itertools import pairwise
from math import dist, inf

from defilade.geometry.kernel import EARTH, Line
from defilade.geometry.plane import EPSILON, Point, Segment, between, contains, meeting
from defilade.render.markup import NOTHING, Markup, circle, line, path, tag
from defilade.rules.shot import Shot
from defilade.world.distance import length_text
from defilade.world.figures import Figure
from defilade.world.shifting import as_met_by

_WIDTH, _HEIGHT = 290, 112
_LEFT, _RIGHT, _FLOOR, _CEILING = 22, 268, 94, 8
_MOST_SLABS = 40
# The ground is drawn this part of the way beyond each of them.
_BEYOND = 0.08
_UNDERSIDE = [(_LEFT + part * (_RIGHT - _LEFT), _FLOOR + 4.0) for part in (1 + _BEYOND, -_BEYOND)]

# From and to along the line (0 to 1), bottom and top in feet, and whether it is solid.
Slab = tuple[float, float, float, float, bool]


def side_view(shot: Shot, colors: tuple[int, int]) -> Markup:
    """Nothing, unless heights matter."""
    attacker, target = shot.attacker, shot.target
    witness = shot.found.witness
    ray = witness or (shot.found.detail().vantage.view.eye, target.middle)
    slabs = _slabs(shot, ray)
    ground = _ground(shot, ray)
    heights = {height for _, height in ground}
    lowest = min(*heights, attacker.feet, target.feet)
    tallest = max(attacker.top, target.top)
    slabs = [slab for slab in slabs if slab[3] >= lowest]
    is_level = attacker.feet == target.feet or not attacker.size
    if (
        is_level
        and heights == {target.feet}
        and not any(bottom > lowest or top < inf for _, _, bottom, top, _ in slabs)
    ):
        return NOTHING
    # There is room for a hill between them, unless they would be lost beside it.
    span = max((tallest - lowest) * 1.3, min(max(heights) - lowest, 3 * (tallest - lowest)) * 1.15)
    span += EPSILON
    slabs = [slab for slab in slabs if slab[2] < lowest + span]

    def place(part: float, z: float) -> Point:
        height = min(1.0, max(0.0, (z - lowest) / span))
        return _LEFT + part * (_RIGHT - _LEFT), _FLOOR - height * (_FLOOR - _CEILING)

    def units(feet: float) -> str:
        return length_text(shot.context.grid.from_feet(feet), shot.context.grid)

    parts, labelled = [], -inf
    for start, end, bottom, top, solid in sorted(slabs)[:_MOST_SLABS]:
        (x0, y0), (x1, y1) = place(start, top), place(end, bottom)
        parts.append(
            tag(
                "rect",
                cls="slab" if solid else "cloud",
                x=x0 - 2.5,
                y=y0,
                width=x1 - x0 + 5,
                height=max(3, y1 - y0),
            )
        )
        if solid and 0 != top < inf and x0 - labelled > 44:
            labelled = x0
            parts.append(
                tag(
                    "text",
                    units(top),
                    cls="small",
                    x=min(_RIGHT, max(_LEFT, (x0 + x1) / 2)),
                    y=_HEIGHT - 2,
                    text_anchor="middle",
                )
            )

    def person(figure: Figure, part: float, color: int) -> Markup:
        (x, head), (_, feet) = place(part, figure.top), place(part, figure.feet)
        radius = max(2.5, min(5.5, (feet - head) / 4))
        body = f"M{x - 4.5:.1f} {head + 2 * radius:.1f}h9V{max(feet, head + 2 * radius):.1f}h-9Z"
        under = min(figure.feet, shot.context.terrain.relief.surface(figure.storey, figure.center))
        stand = path(line([(x, feet), place(part, under)]), "frame") if figure.size else NOTHING
        return tag("g", stand, path(circle((x, head + radius), radius) + body, f"team-{color}"))

    return tag(
        "svg",
        path(line([*(place(*p) for p in ground), *_UNDERSIDE], True), "earth"),
        parts,
        person(attacker, 0, colors[0]),
        person(target, 1, colors[1]),
        path(line([place(0, ray[0][2]), place(1, ray[1][2])]), "ray" if witness else "ray-blocked"),
        cls="defilade diagram",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=f"From the side, the line runs from {units(ray[0][2])} up to {units(ray[1][2])} "
        f"up, and is {'clear' if witness else 'blocked'}.",
    )


def _widened(ray: Line) -> Segment:
    """The line in plan, with a little beyond each end to show what they stand on."""
    return between(ray[0][:2], ray[1][:2], -_BEYOND), between(ray[0][:2], ray[1][:2], 1 + _BEYOND)


def _part(along: float) -> float:
    """From a part of the widened line to a part of the line itself."""
    return along * (1 + 2 * _BEYOND) - _BEYOND


def _ground(shot: Shot, ray: Line) -> list[Point]:
    """Its outline, as parts of the line and heights. One who is below it stands in a hole."""
    start, end, relief = ray[0][:2], ray[1][:2], shot.context.terrain.relief
    length = max(dist(start, end), EPSILON)
    holes = [
        (at - half, at + half, figure.feet)
        for at, figure in enumerate((shot.attacker, shot.target))
        for half in [(figure.size or 1) / 2 / length]
        if figure.earth is not None
    ]
    # Between two of those, the earth starts at the higher one's feet.
    highest = max(feet for _, _, feet in holes) if len(holes) == 2 else inf
    stops = set(map(_part, relief.plots.stops(*_widened(ray))))
    stops |= {at for hole in holes for at in hole[:2] if 0 < at < 1}
    outline = []
    for first, last in pairwise(sorted(stops)):
        part = (first + last) / 2
        top = relief.column(between(start, end, part)).bedrock.top
        height = min(top, highest, *(feet for a, b, feet in holes if a < min(1, max(0, part)) < b))
        outline += [(first, height), (last, height)]
    return outline


def _slabs(shot: Shot, ray: Line) -> list[Slab]:
    start, end = _widened(ray)
    if dist(start, end) < EPSILON:
        return []
    near = shot.context.terrain.index.near(start, end, 0)
    near = as_met_by(shot.attacker, near, shot.context.terrain, shot.context.grid)
    near = near.where(lambda body: body.kind not in ("barrier", "shade", "ground"))
    met = [(at[0], face) for face in near.faces if (at := meeting(start, end, face.a, face.b))]
    slabs = {
        (part, part, face.bottom, face.top, face.body.solid)
        for at, face in met
        if not face.body.volume and 0 <= (part := _part(at)) <= 1
    }
    for prism in near.prisms:
        body = prism.body
        stops = sorted({0.0, 1.0, *(at for at, face in met if face.body is body)})
        slabs |= {
            (_part(first), _part(last), prism.bottom, prism.top, body.solid)
            for first, last in pairwise(stops)
            if contains(prism.outline, between(start, end, (first + last) / 2))
            and (body.traits & EARTH or (_part(first) < 1 and _part(last) > 0))
        }
    return list(slabs)
