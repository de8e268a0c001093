"""What lies under the fight: the map's art, the grid, regions and lamps."""

from math import ceil, floor

from defilade.geometry.cells import union
from defilade.geometry.grids import HEX_RADIUS, HEX_STRIDE, corners
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Box, bounds
from defilade.players.exploring import remembered
from defilade.render.markup import NOTHING, Markup, circle, joined, line, path, tag
from defilade.scene import limits
from defilade.scene.model import Grid, Light, Region, Scene
from defilade.scene.storeys import pictures_of

_BLANK: Box = (0, 0, 16, 11)
_WEAVES = {
    "smoke": ("weave", "M.1 .3a.1 .1 0 1 1 .1 .1h-.16M.55 .8a.12 .12 0 1 1 .12 .12h-.22"),
    "thin-smoke": ("weave", "M.3 .5a.1 .1 0 1 1 .1 .1h-.16"),
    "mist": ("weave", "M.1 .25h.25M.6 .75h.25"),
    "fog": ("weave", "M0 .25q.125-.12 .25 0t.25 0M.5 .75q.125-.12 .25 0t.25 0"),
    "foliage": ("weave-foliage", "M.1 .4q0-.3 .3-.3q0 .3-.3 .3M.9 .9q-.3 0-.3-.3q.3 0 .3 .3"),
    "darkness": ("weave-darkness", circle((0.25, 0.25), 0.08) + circle((0.75, 0.75), 0.08)),
    "untouched": ("untouched", "M-.1 .1l.2-.2M0 .4l.4-.4M.3 .5l.2-.2"),
}


def weaves() -> Markup:
    """The patterns that regions and the sight overlay are filled with."""
    return joined(
        _pattern(f"weave-{name}", (0, 0, side, side), path(data, cls))
        for name, (cls, data) in _WEAVES.items()
        for side in [0.4 if name == "untouched" else 1]
    )


def extent(scene: Scene) -> Box:
    """The ground worth showing."""
    if pictures := pictures_of(scene):
        points = [(p.x + p.width * far, p.y + p.height * far) for p in pictures for far in (0, 1)]
        if known := union(remembered(scene, scene.audience).values()).within(bounds(points)):
            points = [known.box[:2], known.box[2:]]
    else:
        points = [point for thing in scene.obstacles for point in thing.points]
        points += [point for thing in scene.regions for point in thing.points]
        points += [point for thing in scene.ground for point in thing.points]
        points += [point for thing in scene.floors for point in thing.points]
        points += [(light.x, light.y) for light in scene.lights]
    for token in scene.tokens:
        points += corners("square", (token.x, token.y), token.size, 0)
    points += [(area.x, area.y) for area in scene.areas]
    points += [point for marking in scene.markings for point in marking.points]
    if not points:
        return _BLANK
    left, top, right, bottom = bounds(points, 0.75)
    wider, taller = max(0, 9 - (right - left)) / 2, max(0, 6 - (bottom - top)) / 2
    return left - wider, top - taller, right + wider, bottom + taller


def ground(scene: Scene, prefix: str, box: Box | None = None) -> Markup:
    """The grid, and the art with a stronger one over it. Without a box, it goes on for ever."""
    far = limits.COORDINATE
    left, top, right, bottom = box or (-far, -far, far, far)
    whole = floor(left), floor(top), ceil(right) + 1, ceil(bottom) + 1
    plain = _grid_lines(scene.grid, f"{prefix}grid", ["grid-line"], whole)
    if not ((picture := scene.picture) and (image := art(scene))):
        return plain
    strong = _grid_lines(scene.grid, f"{prefix}art-grid", ["grid-dark", "grid-light"], picture.box)
    return joined([plain, image, strong])


def art(scene: Scene) -> Markup:
    picture = scene.picture
    if picture is None or picture.hash not in scene.assets:
        return NOTHING
    return tag(
        "image",
        data_key=picture.hash,
        href=scene.assets[picture.hash],
        x=picture.x,
        y=picture.y,
        width=picture.width,
        height=picture.height,
        preserveAspectRatio="none",
    )


def _grid_lines(grid: Grid, name: str, classes: list[str], box: Box) -> Markup:
    if grid.type == "gridless":
        return NOTHING
    (x, y), width, height = grid.shift, 1.0, 1.0
    data = "M.5 0v1M0 .5h1"
    if grid.type != "square":
        pointy, rise = grid.type == "hex-pointy", HEX_RADIUS / 2
        far = 2 * HEX_STRIDE
        zigzag = [(0, HEX_RADIUS), (0.5, rise), (1, HEX_RADIUS)]
        runs = [zigzag, [(u, far - v) for u, v in zigzag], [(0.5, 0), (0.5, rise)]]
        runs += [
            [(0.5, far - rise), (0.5, far)],
            *([(u, HEX_RADIUS), (u, 2 * HEX_RADIUS)] for u in (0.0, 1.0)),
        ]
        data = "".join(line([point if pointy else point[::-1] for point in run]) for run in runs)
        width, height = (1, far) if pointy else (far, 1)
    left, top, right, bottom = box
    tile = _pattern(name, (x + 0.5, y + 0.5, width, height), joined(path(data, c) for c in classes))
    size = {"width": right - left, "height": bottom - top}
    return joined([tile, tag("rect", cls="grid", x=left, y=top, fill=f"url(#{name})", **size)])


def region(thing: Region) -> Markup:
    data = line(thing.points, True)
    weave = tag("path", d=data, fill=f"url(#weave-{thing.kind})")
    edge = path(data, f"region-edge-{thing.kind}")
    return joined([path(data, f"region-{thing.kind}"), edge, weave])


def lamp(light: Light) -> Markup:
    at = light.x, light.y
    rays = zip(ring(at, 0.2, 8), ring(at, 0.29, 8), strict=True)
    return joined([path("".join(map(line, rays)), "rays"), path(circle(at, 0.12), "lamp")])


def _pattern(name: str, tile: Box, content: Markup) -> Markup:
    x, y, width, height = tile
    # A hex tile's size is irrational, and three decimals would drift across a large map.
    size = {"width": f"{width:.7g}", "height": f"{height:.7g}"}
    return tag("pattern", content, id=name, x=x, y=y, patternUnits="userSpaceOnUse", **size)
