"""Foundry's sources of light and of darkness."""

from math import dist
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document, Light, Source, Token
from defilade.formats.foundry.floors import Floor
from defilade.formats.imported import Report, rounded
from defilade.formats.uvtt import hex_color
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Point, between, edges
from defilade.rules.context import Context
from defilade.rules.sightlines import lit_ground
from defilade.scene import edits
from defilade.scene.model import Region, Scene
from defilade.world.lighting import Lamp

Json = dict[str, Any]

_SIDES = 32
# In feet: darkness spreads over low walls, as a lamp's light does.
_SOURCE_HEIGHT = 6.0


def lights_on(
    document: Document, floor: Floor, by_day: bool, canvas: Canvas, report: Report
) -> list[Json]:
    lights = []
    for light in document.lights:
        if not floor.has(light):
            report.left_out("light~ of other floors")
        elif light.hidden or not light.radius:
            report.left_out("light~ switched off")
        elif glow := glow_of(light, document, by_day, canvas.scale, report):
            report.guessed("light~ made to stop at walls", not light.walls or light.reach == "u")
            report.left_out("setting~ by which a light shows its pool to everyone", light.vision)
            glow |= {"direction": heading(light)} if "angle" in glow else {}
            x, y = canvas.place(light.x, light.y)
            # Foundry puts a light on the floor unless told otherwise, and we hang it 6 ft up.
            up = max(0.0, (light.elevation or floor.bottom) - floor.bottom) * canvas.scale
            color = hex_color(light.color or "")
            lights.append({"x": x, "y": y, **glow, "elevation": up or None, "color": color})
    return lights


def heading(source: Source) -> float:
    """In Foundry, what is not turned points down the map."""
    return (source.rotation + 90) % 360


def glow_of(
    source: Source, document: Document, by_day: bool, scale: float, report: Report
) -> Json | None:
    """`by_day` says that the whole scene is bright."""
    darkness = document.darkness or 0
    if not source.radius:
        return None
    # By day a lamp changes no ruling, so one that waits for the night can stay for it.
    waits = by_day and source.is_on(1) and not (source.darkens or source.priority)
    if not (source.is_on(darkness) or waits):
        report.left_out("light~ not on at this level of darkness")
        return None
    cone = {"angle": max(1, source.angle)} if source.angle and 0 < source.angle < 360 else {}
    if source.darkens:
        report.guessed("cone~ of darkness read as all round", bool(cone))
        return None
    radii = {"bright": source.bright, "dim": source.dim}
    return {k: max(0.0, r or 0) * scale for k, r in radii.items()} | cone | _priority(source)


def _priority(source: Source) -> Json:
    return {"priority": max(-9999, min(round(source.priority), 9999))} if source.priority else {}


def darkness_on(document: Document, floor: Floor, canvas: Canvas, report: Report) -> list[Json]:
    """Discs, which `within_walls` cuts to what each source reaches."""
    sources: list[Light | Token] = [light for light in document.lights if not light.hidden]
    regions = []
    for source in [*sources, *document.tokens]:
        if not (source.darkens and floor.has(source) and source.is_on(document.darkness or 0)):
            continue
        if isinstance(source, Token):
            x, y = canvas.center(source)
            report.guessed("darkness source~ on a token left where it stands")
        else:
            x, y = canvas.place(source.x, source.y)
            report.guessed("darkness source~ read as magical darkness")
            report.guessed("darkness source~ made to stop at walls", not source.walls)
        radius = source.radius * canvas.scale / canvas.grid["distance"]
        points = [rounded(*point) for point in ring((x, y), radius, _SIDES)]
        region = {"kind": "darkness", "points": points, "secret": source.hidden or None}
        regions.append(region | _priority(source))
    return regions


def within_walls(scene: Scene) -> Scene:
    discs = [region for region in scene.regions if region.kind == "darkness"]
    if not discs:
        return scene
    context = Context.of(scene.model_copy(update={"regions": (), "tokens": ()}))
    return edits.put(scene, *(_reached(context, disc) for disc in discs))


def _reached(context: Context, disc: Region) -> Region:
    center = between(disc.points[0], disc.points[_SIDES // 2], 0.5)
    height = context.terrain.relief.surface(disc.storey, center) + _SOURCE_HEIGHT
    lamp = Lamp(disc.id, (*center, height), 0, dist(center, disc.points[0]), None)
    inside = lit_ground(context, lamp, disc.storey)[0].clipped(
        [_left_of(*s) for s in edges(disc.points)]
    )
    points = [rounded(*point) for point in inside] if len(inside) > 2 else disc.points
    return edits.revise(disc, points=points)


def _left_of(a: Point, b: Point) -> tuple[float, float, float]:
    nx, ny = a[1] - b[1], b[0] - a[0]
    return nx, ny, nx * a[0] + ny * a[1]
