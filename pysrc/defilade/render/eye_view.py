"""The target as the attacker sees it, with what hides it."""

from defilade.geometry.kernel import Trapezoid
from defilade.geometry.plane import Box, Point, clip_polygon
from defilade.render.markup import Markup, joined, line, path, shortened, tag
from defilade.rules.cover.zones import ZONES, zone_on
from defilade.rules.explain import listed, percent
from defilade.rules.play import override
from defilade.rules.shot import Shot

_WIDTH, _HEIGHT = 290, 140
_FRAME = 120
_SHADES = 4


def eye_view(shot: Shot, color: int) -> Markup:
    rectangle = shot.found.survey().vantage.view.rectangle
    left, right, feet, top = rectangle.left, rectangle.right, rectangle.low[0], rectangle.high[0]
    across = shot.field.feet_per_square
    scale = _FRAME / max((right - left) * across, top - feet)

    def place(side: float, z: float) -> Point:
        return 66 + (side - (left + right) / 2) * across * scale, _HEIGHT - 10 - (z - feet) * scale

    def boxed(piece: Trapezoid) -> Box:
        return *place(piece.left, piece.high[0]), *place(piece.right, piece.low[0])

    body = [
        _limb(boxed(zone_on(rectangle, box)), zone, color)
        for zone, boxes in ZONES.items()
        for box in boxes
    ]
    hiders = _hiders(shot)
    shaded = [
        path(
            "".join(line([place(*p) for p in _within(rectangle, s)], True) for s in shapes),
            f"hider-{i % _SHADES}",
        )
        for i, shapes in enumerate(hiders.values())
    ]
    exposed = override.exposed(shot) if shot.field.table.set.has_zones else ()
    labels: list[Markup] = []
    y = 0.0
    for zone in exposed:
        _, y0, x1, y1 = boxed(zone_on(rectangle, ZONES[zone][-1]))
        y = max(y + 14, min((y0 + y1) / 2, _HEIGHT - 8 - 14 * (len(exposed) - len(labels) - 1)))
        leader = path(line([(x1, (y0 + y1) / 2), (134, y)]), "rule")
        labels.append(joined([leader, tag("text", zone, cls="small", x=137, y=y + 4)]))
    key_at = 184 if exposed else 140
    key = [
        [
            tag("rect", cls=f"hider-{i}", x=key_at, y=10 + 18 * i, width=10, height=10, rx=2),
            tag(
                "text",
                shortened(name.removeprefix("the "), 15 if exposed else 21),
                cls="small",
                x=key_at + 14,
                y=19 + 18 * i,
            ),
        ]
        for i, name in enumerate(list(hiders)[:_SHADES])
    ]
    x0, y0, x1, y1 = boxed(rectangle)
    frame = tag("rect", cls="frame", x=x0, y=y0, width=x1 - x0, height=y1 - y0)
    showing = f"{', '.join(exposed)} exposed" if exposed else "nothing exposed"
    if not shot.field.table.set.has_zones:
        showing = f"{percent(shot.found.blocked)} covered"
    behind = f", behind {listed(list(hiders))}" if hiders else ""
    return tag(
        "svg",
        [frame, labels, body, shaded[::-1], key],
        cls="defilade diagram",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=f"{shot.target.label} as the attacker sees it{behind}: {showing}.",
    )


def _limb(box: Box, zone: str, color: int) -> Markup:
    x0, y0, x1, y1 = box
    width, height = x1 - x0, y1 - y0
    if zone == "head":
        radius = min(width, height) / 2
        return tag("circle", cls=f"team-{color}", cx=(x0 + x1) / 2, cy=(y0 + y1) / 2, r=radius)
    size = {"width": max(0.5, width - 1), "height": max(0.5, height - 1)}
    return tag(
        "rect", cls=f"team-{color}", x=x0 + 0.5, y=y0 + 0.5, rx=min(width, height) / 3, **size
    )


def _hiders(shot: Shot) -> dict[str, list[Trapezoid]]:
    """The shadows by the name of what casts them, nearest first."""
    vantage, found = shot.found.survey().vantage, dict[str, list[Trapezoid]]()
    for shadow in vantage.view.foremost(vantage.shadows):
        found.setdefault(shot.field.name_of(shadow.body), []).append(shadow)
    return found


def _within(rectangle: Trapezoid, shadow: Trapezoid) -> list[Point]:
    left, right, low, high = shadow.left, shadow.right, shadow.low, shadow.high
    outline = [(left, low[0]), (right, low[1]), (right, high[1]), (left, high[0])]
    return clip_polygon(clip_polygon(outline, 0, 1, rectangle.low[0]), 0, -1, -rectangle.high[0])
