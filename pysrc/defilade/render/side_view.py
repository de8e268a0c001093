"""The shot from the side, along its witness line."""

from itertools import pairwise
from math import dist, inf

from defilade.geometry.kernel import Line
from defilade.geometry.plane import EPSILON, Point, between, contains, meeting
from defilade.render.markup import NOTHING, Markup, circle, line, path, tag
from defilade.rules.shot import Shot
from defilade.world.distance import length_text
from defilade.world.figures import Figure

_WIDTH, _HEIGHT = 290, 112
_LEFT, _RIGHT, _FLOOR, _CEILING = 22, 268, 94, 8
_MOST_SLABS = 40

# From and to along the line (0 to 1), bottom and top in feet, and whether it is solid.
Slab = tuple[float, float, float, float, bool]


def side_view(shot: Shot, colors: tuple[int, int]) -> Markup:
    """Nothing, unless heights matter."""
    attacker, target = shot.attacker, shot.target
    witness = shot.found.witness
    ray = witness or (shot.found.survey().vantage.view.eye, target.middle)
    slabs = _slabs(shot, ray)
    lowest = min(0.0, attacker.feet, target.feet)
    tallest = max(attacker.top, target.top)
    if attacker.feet == target.feet * bool(attacker.size) and not any(
        bottom > lowest or top < inf for _, _, bottom, top, _ in slabs
    ):
        return NOTHING
    span = (tallest - lowest) * 1.3 + EPSILON

    def place(part: float, z: float) -> Point:
        height = min(1.0, max(0.0, (z - lowest) / span))
        return _LEFT + part * (_RIGHT - _LEFT), _FLOOR - height * (_FLOOR - _CEILING)

    def units(feet: float) -> str:
        return length_text(feet / shot.field.grid.feet_per_unit, shot.field.grid)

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
                height=y1 - y0,
            )
        )
        if solid and top < inf and x0 - labelled > 44:
            labelled = x0
            parts.append(
                tag(
                    "text",
                    units(top),
                    cls="small",
                    x=(x0 + x1) / 2,
                    y=_HEIGHT - 4,
                    text_anchor="middle",
                )
            )

    def person(figure: Figure, part: float, color: int) -> Markup:
        (x, head), (_, feet) = place(part, figure.top), place(part, figure.feet)
        radius = max(2.5, min(5.5, (feet - head) / 4))
        body = f"M{x - 4.5:.1f} {head + 2 * radius:.1f}h9V{max(feet, head + 2 * radius):.1f}h-9Z"
        stand = path(line([(x, feet), place(part, 0)]), "frame") if figure.size else NOTHING
        return tag("g", stand, path(circle((x, head + radius), radius) + body, f"team-{color}"))

    return tag(
        "svg",
        path(line([place(-0.08, 0), place(1.08, 0)]), "frame"),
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


def _slabs(shot: Shot, ray: Line) -> list[Slab]:
    start, end = ray[0][:2], ray[1][:2]
    if dist(start, end) < EPSILON:
        return []
    near = shot.field.terrain.index.near(start, end, 0).where(lambda body: body.kind != "barrier")
    met = [(at[0], face) for face in near.faces if (at := meeting(start, end, face.a, face.b))]
    slabs = {(at, at, f.bottom, f.top, f.body.solid) for at, f in met if not f.body.volume}
    for prism in near.prisms:
        body = prism.body
        stops = sorted({0.0, 1.0, *(at for at, face in met if face.body is body)})
        slabs |= {
            (first, last, prism.bottom, prism.top, body.solid)
            for first, last in pairwise(stops)
            if contains(prism.outline, between(start, end, (first + last) / 2))
        }
    return list(slabs)
