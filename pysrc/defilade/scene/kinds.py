"""The kinds of obstacle and region, and what each is like unless the scene says otherwise."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Kind:
    """`height` and `opening` (width, bottom, top) are in feet."""

    label: str
    height: float = inf
    opening: tuple[float, float, float] | None = None
    solid: bool = True
    opaque: bool = True
    # Stops walking, though it is not solid.
    fences: bool = False


OBSTACLE_KINDS = {
    "wall": Kind("wall"),
    "door": Kind("door"),
    "window": Kind("window", opaque=False),
    "curtain": Kind("curtain", solid=False),
    "bars": Kind("bars", solid=False, opaque=False, fences=True),
    "barrier": Kind("barrier", solid=False, opaque=False, fences=True),
    "shade": Kind("shade", solid=False, opaque=False),
    "rubble": Kind("rubble", 1.5),
    "furniture": Kind("furniture", 2.5),
    "large-furniture": Kind("large furniture", 4),
    "low-wall": Kind("low wall", 3.5),
    "chest-wall": Kind("chest-high wall", 4.5),
    "barricade": Kind("barricade", 4),
    "narrow-tree": Kind("narrow tree"),
    "thick-tree": Kind("thick tree"),
    "pillar": Kind("pillar"),
    "slit": Kind("firing slit", opening=(0.5, 3, 6)),
    "doorframe": Kind("doorframe", opening=(3.5, 0, 7)),
    "window-frame": Kind("window frame", opening=(3, 3, 7)),
    "hatch": Kind("half-open hatch", 5),
    "fortification": Kind("fortification", 4.5),
    "trench": Kind("trench lip", 4.5),
    "vehicle-door": Kind("vehicle door", 3.5),
    "engine-block": Kind("engine block", 4.5),
    "armored-vehicle": Kind("armored vehicle", 8),
}

REGION_KINDS = {
    "smoke": Kind("smoke", solid=False),
    "thin-smoke": Kind("thin smoke", solid=False, opaque=False),
    "mist": Kind("mist", solid=False, opaque=False),
    "foliage": Kind("foliage", solid=False, opaque=False),
    "fog": Kind("fog", solid=False, opaque=False),
    "unlit": Kind("ordinary darkness", solid=False, opaque=False),
    "darkness": Kind("magical darkness", solid=False, opaque=False),
}

KINDS = OBSTACLE_KINDS | REGION_KINDS

# No game names these: they are always measured, and together.
PLAIN_KINDS = frozenset({"wall", "door", "window"})
