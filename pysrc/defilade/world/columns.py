"""What is solid over one point, given the terraces and floors that lie over it. It is in feet."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from defilade.scene.lengths import Scale
from defilade.scene.model import Floor, Surface, Terrace

# Under anything that a scene can hold.
DEEP = -1e7

Levels = Mapping[str | None, float]


class Layer(NamedTuple):
    """Its top is a surface of that `storey`. Bare ground has no `owner`."""

    bottom: float
    top: float
    storey: str | None
    owner: str | None


class Column(NamedTuple):
    bedrock: Layer
    slabs: tuple[Layer, ...]
    # Where walls with no top end. A stairwell does not let them through.
    ceilings: tuple[float, ...]
    # By storey, what heights count from, where that is not its elevation.
    surfaces: Levels
    # The top of the ground, whatever is hollowed out beneath it.
    ground: float


class _Tier(NamedTuple):
    """What one storey has here. Its `top` is that of its terrace, or else its `level`."""

    storey: str | None
    level: float
    top: float
    terrace: Terrace | None
    floor: Floor | None
    well: bool

    @property
    def owner(self) -> str | None:
        own = self.terrace or self.floor
        return own.id if own else None

    def resting_on(self, bottom: float, owner: str | None) -> list[Layer]:
        """Over a stairwell a terrace is only a tread, so that flights can be stacked."""
        if self.well and not self.terrace:
            return []
        return [
            Layer(self.top if self.well else min(bottom, self.top), self.top, self.storey, owner)
        ]


def column_of(
    over: Sequence[Surface],
    opened: Collection[str | None],
    levels: Levels,
    roofs: Mapping[float, float],
    grid: Scale,
) -> Column:
    """`opened` has the storeys that stairs come up through here, and `roofs` each level's next."""
    by_storey: dict[str | None, list[Surface]] = {None: []}
    for surface in over:
        by_storey.setdefault(surface.storey, []).append(surface)
    ground, *others = (
        tier._replace(well=True) if key in opened else tier
        for key, own in by_storey.items()
        for tier in [_tier(key, levels[key], own, grid)]
    )
    tiers = sorted((tier for tier in others if tier.owner), key=lambda tier: tier.level)
    cellars = [t for t in tiers if t.level < 0 and roofs[t.level] <= ground.top]
    lowest, *higher = [*cellars, ground]
    bedrock = Layer(DEEP, lowest.top, lowest.storey, lowest.owner)
    slabs, ceilings = [], []
    for below, tier in zip(cellars, higher, strict=True):
        ceilings.append(roof := roofs[below.level])
        slabs += tier.resting_on(roof, below.owner)
    bridge = ground.floor and not ground.well and ground.top < 0
    if bridge and ground.floor:
        slabs.append(Layer(0.0, 0.0, None, ground.floor.id))
    # The cellars are the lowest tiers.
    for tier in tiers[len(cellars) :]:
        if tier.top >= ground.top:
            slabs += tier.resting_on(tier.level, tier.owner)
            ceilings += [tier.level] * (tier.floor is not None)
    surfaces = {tier.storey: tier.top for tier in tiers} | {None: 0.0 if bridge else ground.top}
    slabs.sort(key=lambda layer: layer.top)
    return Column(bedrock, tuple(slabs), tuple(ceilings), surfaces, ground.top)


def _tier(storey: str | None, level: float, own: Sequence[Surface], grid: Scale) -> _Tier:
    terrace = next((one for one in reversed(own) if isinstance(one, Terrace)), None)
    floors = [one for one in own if type(one) is Floor]
    floor = next((one for one in reversed(floors) if one.kind != "stairwell"), None)
    top = level + (grid.to_feet(terrace.height) if terrace else 0.0)
    return _Tier(storey, level, top, terrace, floor, bool(floors) and floors[-1] is not floor)
