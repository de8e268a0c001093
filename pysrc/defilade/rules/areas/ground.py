"""The ground that an area fills."""

from collections.abc import Iterator

from defilade.geometry.kernel import SOLID, Corners
from defilade.geometry.plane import bounds
from defilade.rules import ways
from defilade.rules.areas.shapes import origin_of, radius_of
from defilade.rules.context import Context
from defilade.rules.sightlines import Polygon, footing_of, viewshed
from defilade.scene.model import Area


def filled_ground(context: Context, area: Area, storey: str | None = None) -> Corners:
    """What an area could reach in straight lines."""
    origin, radius = origin_of(context, area), radius_of(context, area)
    width = radius if area.shape == "cube" else context.grid.to_squares(area.width or 0)
    frame = bounds([origin.center], radius + max(1, width))
    footing = footing_of(context, storey)
    return viewshed(context, origin, origin.head, SOLID, frame, footing).corners()


def wrapped_ground(context: Context, area: Area) -> Iterator[tuple[float, Polygon]]:
    """The pieces that a burst fills, round corners and over walls, each after the part now done."""
    origin, radius = origin_of(context, area), radius_of(context, area)
    levels = list(
        ways.levels(context, origin, ways.walls_near(context, origin.center, radius), radius)
    )
    for i, z in enumerate(levels):
        search = ways.ways_at(context, origin, z, radius)
        longest, done = radius - (z - origin.eye) / context.grid.feet_per_square, 0
        while done < len(search.bends) or search.advance():
            if done < len(search.bends):
                bend, done = search.bends[done], done + 1
                part = min(1.0, bend.length / radius) ** 2 if radius else 0
                yield (i + part) / len(levels), search.ground_from(bend, longest)
