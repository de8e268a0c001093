"""One storey of a Foundry scene while it is being put together."""

from dataclasses import dataclass, field
from typing import Any

from defilade.formats.foundry.floors import Floor
from defilade.geometry.kernel import PolygonSet
from defilade.geometry.patches import Patch, Ring, is_hole
from defilade.geometry.pieces import stretches
from defilade.geometry.plane import Point, Segment, between, contains

Json = dict[str, Any]

# Marks an obstacle that the floor below has too, until the storeys are put together.
SHARED = "shared"


@dataclass(eq=False)
class Tier:
    """`elevation` is in the scene's units. The lists are those of a scene file."""

    floor: Floor
    elevation: float
    is_ground: bool = False
    # It has no level in the file, and is there only to carry a slab.
    is_added: bool = False
    id: str | None = None
    obstacles: list[Json] = field(default_factory=list)
    lights: list[Json] = field(default_factory=list)
    regions: list[Json] = field(default_factory=list)
    tokens: list[Json] = field(default_factory=list)
    floors: list[Json] = field(default_factory=list)
    ground: list[Json] = field(default_factory=list)
    # What the file gives for its slab.
    surfaces: list[Patch] = field(default_factory=list)

    def lay(self, rings: list[Ring], kind: str = "floor", hole: str = "stairwell") -> None:
        self.floors += [{"kind": hole if is_hole(r) else kind, "points": r} for r in rings]

    def carries(self, point: Point) -> bool:
        """Whether there is footing. A storey with no floor has it anywhere."""
        over = (floor for floor in reversed(self.floors) if contains(floor["points"], point))
        last = next(over, None)
        return last["kind"] != "stairwell" if last else self.is_ground or not self.floors

    def carries_along(self, start: Point, end: Point) -> bool:
        plots = PolygonSet([floor["points"] for floor in self.floors])
        return all(self.carries(between(a, b, 0.5)) for a, b in stretches(plots, start, end))


def ends(wall: Json) -> Segment:
    (ax, ay), (bx, by) = wall["points"]
    return (ax, ay), (bx, by)


def spot(thing: Json) -> Point:
    return thing["x"], thing["y"]
