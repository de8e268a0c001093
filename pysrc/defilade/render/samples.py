"""One of each kind, drawn small round the origin, for the palette and the legend."""

from defilade.geometry.frames import Frame
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point
from defilade.render import backdrop, looks, symbols
from defilade.render.drawings import DRAWINGS
from defilade.render.markup import Markup, circle, joined, path
from defilade.scene.everyday import EVERYDAY
from defilade.scene.kinds import REGION_KINDS
from defilade.scene.model import Grid, Obstacle, Region

_ROUND = {"narrow-tree": 0.12, "thick-tree": 0.2, "pillar": 0.36}
_OBLONG = {
    "rubble": (0.55, 0.3),
    "furniture": (0.55, 0.32),
    "large-furniture": (0.6, 0.42),
    "engine-block": (0.48, 0.42),
    "armored-vehicle": (0.78, 0.45),
}
# By style: a top in feet that gives it, and what it means.
WALL_HEIGHTS = {"short": (3, "Wall below the eyes"), "high": (10, "Wall with a way over or under")}


def sample(kind: str, **traits: object) -> Markup:
    if kind == "unlit":
        return joined(path(circle((0, 0), 0.62), cls) for cls in ("region-unlit", "night-dark"))
    if kind in REGION_KINDS:
        return backdrop.region(Region(id="sample", kind=kind, points=tuple(ring((0, 0), 0.62, 20))))
    points: list[Point] = [(-0.8, 0), (0.8, 0)]
    if kind in _ROUND:
        points = ring((0, 0), _ROUND[kind], 16)
    elif kind in _OBLONG:
        x, y = _OBLONG[kind]
        points = [(-x, -y), (x, -y), (x, y), (-x, y)]
    fields = {"id": "sample", "kind": kind, "points": points, "filled": len(points) > 2, **traits}
    return symbols.drawn([Obstacle.model_validate(fields)], Grid())


def everyday_sample(look: str) -> Markup:
    """As large as fits, except that what is small stays a little smaller."""
    thing = EVERYDAY[look]
    if thing.form == "line":
        return sample(thing.kind, look=look, points=[(-0.85, 0), (0.85, 0)], filled=False)
    reach = max(abs(x) for shape in DRAWINGS[look] for x, _ in shape.points)
    rise = max(abs(y) for shape in DRAWINGS[look] for _, y in shape.points)
    scale = min(0.95 / (thing.length * reach), 0.62 / (thing.width * rise), 0.2)
    frame = Frame((0, 0), (thing.length * scale, 0), (0, thing.width * scale))
    return looks.in_frames({look: [frame]})
