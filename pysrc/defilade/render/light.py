"""Night, the pools that lamps cast in it, and what lights leave of magical darkness."""

from defilade.geometry.plane import Point
from defilade.render import backdrop
from defilade.render.markup import NOTHING, Markup, circle, joined, line, path, tag
from defilade.render.overlays import EVERYWHERE, inside, without
from defilade.rules.context import Context
from defilade.rules.darkness import ground_under
from defilade.rules.sightlines import lit_ground, lit_radii, unlit_squares
from defilade.scene.model import Region
from defilade.world.lighting import Lamp, unlit_ground
from defilade.world.terrain import Terrain


def night(ambient: str, seer: Point | None = None, reach: float = 0) -> Markup:
    """A ring marks how far the attacker sees in the dark, and the night lifts within it."""
    ring = circle(seer, reach) if seer and reach else ""
    veil = tag("path", cls=f"night-{ambient}", fill_rule="evenodd", d=EVERYWHERE + ring)
    return joined([veil, path(ring, "night-sight")])


def unlit_clip(terrain: Terrain, storey: str | None, name: str) -> Markup:
    """A clip to the ground that is in ordinary darkness."""
    outlines = (line(outline, True) for outline in unlit_ground(terrain, storey))
    return tag("clipPath", (tag("path", d=d, clip_rule="evenodd") for d in outlines), id=name)


def glow(context: Context, lamp: Lamp, name: str, storey: str | None, rough: bool) -> Markup:
    """The light that a lamp casts. A `rough` one is quick enough for a drag."""
    discs = []
    radii = zip((lamp.dim, lamp.bright), lit_radii(context, lamp, storey), strict=True)
    for i, (radius, out) in enumerate(radii):
        if out:
            data = circle(lamp.at[:2], out) if lamp.angle == 360 else line(lamp.outline(out), True)
            unlit = [] if rough else unlit_squares(context, lamp, storey, radius)
            holes = ["".join(line(square, True) for square in unlit)] if unlit else []
            discs.append(without(holes, path(data, "glow"), EVERYWHERE, f"{name}-{i}-"))
    # They all turn the same way, so one path is their union.
    reached = "".join(line(polygon, True) for polygon in lit_ground(context, lamp, storey, rough))
    return inside(reached, discs, name)


def region(thing: Region, whole: Terrain, left: Terrain, name: str, for_team: bool) -> Markup:
    """Darkness that is driven back keeps its outline, and is filled only where it is `left`."""
    if thing.kind == "unlit":
        # A team has only scraps of it, and they would show over the fog.
        return NOTHING if for_team else path(line(thing.points, True), "region-unlit")
    if left.parts[thing.id] is whole.parts[thing.id]:
        return backdrop.region(thing)
    data = "".join(line(outline, True) for outline in ground_under(left, thing))
    edge = path(line(thing.points, True), "region-edge-darkness")
    return joined([inside(data, [backdrop.region(thing)], name), edge])
