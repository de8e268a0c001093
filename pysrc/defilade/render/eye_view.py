"""The target as the attacker sees it, with what hides it: small, or large with a key."""

from collections.abc import Iterable

from defilade.geometry.kernel import EARTH, Body
from defilade.geometry.plane import Point, clip_polygon
from defilade.render.eye_scene import GROUND, SIDE, EyeScene, Hider, Polygon
from defilade.render.markup import NOTHING, Markup, circle, joined, line, num, path, shortened, tag
from defilade.render.silhouette import Limb, outline
from defilade.rules.explain import listed
from defilade.rules.exposure import exposed
from defilade.rules.shot import Shot
from defilade.rules.stages import UNSEEN
from defilade.scene.kinds import REGION_KINDS

_WIDTH, _HEIGHT = 290, 140
_KEY_AT, _KEY_ROWS, _ROW = 152, 4, 18
_PAINTS = {
    "wood": ("door", "furniture", "barricade"),
    "dark-wood": ("large-furniture", "narrow-tree", "thick-tree", "trench", "barrier"),
    "steel": ("hatch", "vehicle-door", "engine-block", "bars", "creature"),
    "stone": ("rubble", "low-wall", "pillar"),
    "sand": ("fortification",),
    "olive": ("armored-vehicle",),
    "pane": ("window",),
    "cloth": ("curtain",),
    "leaf": ("foliage",),
    "edge": ("darkness",),
}
_PAINT_OF = {kind: paint for paint, kinds in _PAINTS.items() for kind in kinds}
# How dark the whole picture is, by the cause that makes it so.
_GLOOM = {
    "dim": 0.35,
    "darkvision": 0.35,
    "dark": 0.7,
    "too-far": 0.7,
    "blinded": 0.7,
    "observer-in-dark": 0.7,
}
_IN_THE_OPEN = 0.7
_MOON = "M11 4a5 5 0 1 0 4 8a5.5 5.5 0 0 1-4-8Z"


def glimpse(shot: Shot, color: int) -> Markup:
    """A small square picture with no key, to stand beside the answer."""
    scene = EyeScene(shot)
    return _svg(scene, _drawing(scene, color), "glimpse", SIDE, SIDE)


def eye_view(shot: Shot, color: int) -> Markup:
    """The same picture, larger, with the names of what is in it and of the parts that show."""
    scene = EyeScene(shot)
    picture = tag("g", _drawing(scene, color), transform=f"scale({num(_HEIGHT / SIDE)})")
    rows: list[Markup] = []
    for name, body in list(_named(scene).items())[:_KEY_ROWS]:
        y = 6 + _ROW * len(rows)
        swatch = tag("rect", cls=_paint(body), x=_KEY_AT, y=y, width=10, height=10, rx=2)
        rows.append(joined([swatch, _words(name.removeprefix("the "), _KEY_AT + 14, len(rows))]))
    if zones := _exposed(shot):
        for words in ("Can be aimed at:", ", ".join(zones[:3]), ", ".join(zones[3:])):
            rows.append(_words(words, _KEY_AT, len(rows)))
    if not rows:
        return _svg(scene, tag("g", picture, transform="translate(75)"), "diagram", _WIDTH, _HEIGHT)
    return _svg(scene, joined([picture, rows]), "diagram", _WIDTH, _HEIGHT)


def _svg(scene: EyeScene, content: Markup, cls: str, width: int, height: int) -> Markup:
    shot, names = scene.shot, list(_named(scene))
    behind = f", behind {listed(names)}" if names else ""
    told = [shot.grade.label.lower()]
    if shot.perception.stage:
        told.append(shot.context.rules.stages[shot.perception.stage].label.lower())
    if zones := _exposed(shot):
        told.append(f"{', '.join(zones)} exposed")
    return tag(
        "svg",
        content,
        cls=f"defilade {cls}",
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=f"{shot.target.label} as the attacker sees it{behind}: {', '.join(told)}.",
    )


def _named(scene: EyeScene) -> dict[str, Body]:
    """What stands before the target, by name, nearest the attacker first."""
    hiders = [*scene.hazes, *scene.obstacles]
    bodies = [*scene.bystanders, *(hider.body for hider in reversed(hiders))]
    return {scene.shot.context.name_of(body): body for body in bodies}


def _exposed(shot: Shot) -> tuple[str, ...]:
    return exposed(shot) if shot.context.rules.game.mechanics.called_shots else ()


def _words(words: str, x: float, row: int) -> Markup:
    return tag("text", shortened(words, 23), cls="small", x=x, y=15 + _ROW * row)


def _drawing(scene: EyeScene, color: int) -> Markup:
    shot, team = scene.shot, f"team-{color}"
    # One that is out of sight for any reason is only a ghost, which shows where it is.
    seen = shot.stage != UNSEEN
    ghost = path(_data(map(outline, scene.figure)), team)
    # An attack that goes through or round an obstacle is not shown as stopped by it.
    passed = not shot.found.rank and any(source.final for source in shot.found.added)
    return joined(
        [
            tag("rect", cls="paper", width=SIDE, height=SIDE),
            tag("rect", cls="cloud", y=GROUND - 4, width=SIDE, height=SIDE - GROUND + 4),
            seen and _figure(scene.figure, team),
            tag("g", _figure(scene.peek, team), cls=None if seen else "faint"),
            tag("g", map(_obstacle, scene.obstacles), opacity=0.35 if passed else None),
            [_haze(hider) for hider in scene.hazes],
            _gloom(shot),
            tag("g", ghost, opacity=0.4 if shot.found.contact and not seen else 0.25),
            [_figure(limbs, _paint(body)) for body, limbs in scene.bystanders.items()],
            map(_cross, scene.blocked_corners),
            _given_by_a_rule(scene),
        ]
    )


def _figure(limbs: list[Limb], cls: str) -> Markup:
    """With a white edge, as a token has, so that it shows in either theme."""
    data = _data(map(outline, limbs))
    return joined([path(data, "sign"), path(data, cls)])


def _obstacle(hider: Hider) -> Markup:
    body, polygons = hider
    if body.kind == "bars":
        polygons = [
            clip_polygon(clip_polygon(polygon, 1, 0, x), -1, 0, -x - 2)
            for polygon in polygons
            for x in range(3, SIDE, 7)
        ]
    data = _data(polygons)
    # The edge is drawn first and half painted over, so that no seam shows between the faces.
    drawn = joined([path(data, "slab"), path(data, _paint(body))])
    return drawn if body.opaque or body.kind == "bars" else tag("g", drawn, cls="faint")


def _haze(hider: Hider) -> Markup:
    body = hider.body
    thin = body.kind in ("mist", "thin-smoke")
    opacity = 0.9 if body.opaque or body.kind == "darkness" else 0.45 if thin else 0.7
    return tag("g", path(_data(hider.polygons), _paint(body)), opacity=opacity)


def _cross(at: Point) -> Markup:
    cross = f"M{num(at[0] - 1.5)} {num(at[1] - 1.5)}l3 3m0-3l-3 3"
    return joined([path(circle(at, 3.6), "paint-accent"), path(cross, "gauge")])


def _gloom(shot: Shot) -> Markup:
    causes = [cause.name for cause in shot.perception.causes if cause.stage]
    darkest = max((_GLOOM.get(name, 0) for name in causes), default=0)
    if not darkest:
        return NOTHING
    night = tag("rect", cls="paint-edge", width=SIDE, height=SIDE, opacity=darkest)
    return joined([night, causes != ["blinded"] and path(_MOON, "paint-lamp")])


def _given_by_a_rule(scene: EyeScene) -> Markup:
    """A sign for cover that no obstacle in the picture accounts for."""
    found = scene.shot.found
    deciding = {source.rule for source in found.sources() if source.rank == found.rank}
    if deciding & {"override", "graded"}:
        plate = tag("rect", cls="plate", x=SIDE - 25, y=2, width=23, height=14, rx=4)
        return joined([plate, tag("text", "GM", cls="plate-text", x=SIDE - 13.5, y=13)])
    in_the_open = scene.showing(scene.figure) > _IN_THE_OPEN
    if not (deciding & {"shield", "blanket"} or ("take-cover" in deciding and in_the_open)):
        return NOTHING
    _, top, _, bottom = scene.card
    y = min(GROUND - 22, (top + bottom) / 2 - 9)
    shield = f"M{SIDE / 2} {num(y)}l10 3v9q0 8-10 13q-10-5-10-13v-9Z"
    return joined([path(shield, "slab"), path(shield, "paint-steel")])


def _paint(body: Body) -> str:
    if body.traits & EARTH:
        return "paint-sand"
    plain = "steel" if body.kind in REGION_KINDS else "dark-stone"
    return f"paint-{_PAINT_OF.get(body.kind, plain)}"


def _data(polygons: Iterable[Polygon]) -> str:
    return "".join(line(polygon, True) for polygon in polygons)
