"""What lies under the fight in one storey's view: its art and ground, and the storeys below it."""

from collections import defaultdict
from typing import TYPE_CHECKING

from defilade.geometry.kernel import meets_any
from defilade.geometry.plane import Box, bounds
from defilade.remembered import Remembered, Same
from defilade.render import backdrop, contours, overlays, symbols
from defilade.render.markup import NOTHING, Markup, Piece, joined, line, path
from defilade.scene.model import Scene, Terrace
from defilade.scene.storeys import OneStorey, elevation_of, next_to
from defilade.world.world import World

if TYPE_CHECKING:
    from defilade.render.heights import HeightSigns

# Over a moving shadow, heights are painted anew in every frame. So in a drag among more than these,
# only a copy under the shadow shows.
_MANY_TERRACES = 60


class Plan:
    def __init__(self, prefix: str, box: Box | None = None) -> None:
        self._prefix, self._box = prefix, box
        self._kept = Remembered()
        self._storeys: dict[str | None, OneStorey] = defaultdict(OneStorey)

    def layer(self, world: World, storey: str | None) -> dict[str, Piece]:
        scene, relief = world.scene, world.terrain.relief
        inputs = Same(scene.obstacles if storey else None), Same(relief), storey
        layer = self._kept(
            "layer", (inputs, scene.picture, scene.grid, scene.assets), self._layer, world, storey
        )
        return layer | self._heights(world, storey) if _is_rugged(scene) else layer

    def heights(self, world: World, storey: str | None, hurried: bool = False) -> dict[str, Piece]:
        """The drops and heights, which go over the shadows: a pit nearly always lies in one."""
        if world.terrain.relief.flat or (hurried and _is_rugged(world.scene)):
            return {}
        return self._heights(world, storey)

    def taken(self, world: World, storey: str | None) -> list[Box]:
        """Where the heights are written, for labels to keep off."""
        return [] if world.terrain.relief.flat else self._height_signs(world, storey).boxes

    def _heights(self, world: World, storey: str | None) -> dict[str, Piece]:
        here = self._storeys[storey](world.scene, storey).ground
        inputs = Same(world.terrain.relief), storey
        drops = self._kept("drops", inputs, contours.drops, here, world.terrain)
        return {"drops": Piece(drops), **self._height_signs(world, storey).pieces}

    def _height_signs(self, world: World, storey: str | None) -> "HeightSigns":
        def make() -> "HeightSigns":
            # Imported here, so that the page starts without it.
            from defilade.render.heights import HeightSigns

            return HeightSigns(world, storeys_in_view(world.scene, storey))

        signs = self._kept("signs", (Same(world.terrain.relief), storey), make)
        self._kept("tokens", (Same(signs), Same(world.crowd)), signs.avoid, world.crowd)
        return signs

    def _layer(self, world: World, storey: str | None) -> dict[str, Piece]:
        scene, relief, kept = world.scene, world.terrain.relief, self._kept
        here = self._storeys[storey](scene, storey)
        under = [self._below(world, key) for key in storeys_in_view(scene, storey)[:-1]]
        ground = kept("ground", (Same(relief), storey), _ground, world, here, storey)
        art = here.picture, scene.grid, scene.assets
        return {
            "below": Piece(joined([under, _veil(world, storey)])),
            "floors": Piece(_floors(world, here, storey)),
            "backdrop": Piece(kept("art", art, backdrop.ground, here, self._prefix, self._box)),
            "ground": Piece(ground),
        }

    def _below(self, world: World, storey: str | None) -> Markup:
        scene = world.scene
        there = self._storeys[storey](scene, storey)

        def draw() -> Markup:
            ground = [
                contours.terraces(there.ground, world.terrain),
                contours.drops(there.ground, world.terrain),
            ]
            walls = symbols.drawn(there.obstacles, scene.grid)
            return joined([_floors(world, there, storey), backdrop.art(there), ground, walls])

        walls = list(map(id, there.obstacles))
        inputs = Same(world.terrain.relief), walls, there.picture, scene.assets
        # The scene is kept too, so that no wall's id is used again.
        return self._kept(("below", storey), inputs, lambda: (draw(), there))[0]


def storeys_in_view(scene: Scene, storey: str | None) -> list[str | None]:
    """From the lowest that shows beneath one, up to itself."""
    below = (key for key in reversed(next_to(scene, storey, -1)) if elevation_of(scene, key) >= 0)
    return [*below, storey]


def _is_rugged(scene: Scene) -> bool:
    return len(scene.ground) > _MANY_TERRACES


def _veil(world: World, storey: str | None) -> Markup:
    """Over the storeys below, or round a cellar."""
    level, relief = world.terrain.relief.levels[storey], world.terrain.relief
    if storey is None or (level < 0 and storey in relief.floorless):
        return NOTHING
    return path(overlays.EVERYWHERE, "bedrock" if level < 0 else "veil")


def _floors(world: World, here: Scene, storey: str | None) -> Markup:
    if world.terrain.relief.levels[storey] < 0:
        return joined(path(line(floor.points, True), "boards") for floor in here.floors)
    return NOTHING if storey is None else contours.slabs(here.floors, world.terrain)


def _reaching(world: World, here: Scene, storey: str | None) -> list[Terrace]:
    """The stairs that come up to a storey, and whatever is sunk into it from the one above."""
    relief, above = world.terrain.relief, next_to(world.scene, storey, 1)[:1]
    rooms = [bounds(floor.points) for floor in here.floors]

    def is_sunk(step: Terrace) -> bool:
        if step.storey not in above or step.height >= 0:
            return False
        return relief.levels[storey] >= 0 or meets_any(bounds(step.points), rooms)

    return [s for s in world.scene.ground if storey in relief.flights.get(s.id, ()) or is_sunk(s)]


def _ground(world: World, here: Scene, storey: str | None) -> Markup:
    scene, terrain = world.scene, world.terrain
    if terrain.relief.flat:
        return NOTHING
    over = next_to(scene, storey, 1)[:1]
    bridges = [floor for floor in here.floors if storey is None and floor.kind != "stairwell"]
    overhead = [floor for floor in scene.floors if floor.storey in over]
    return joined(
        [
            contours.terraces([*_reaching(world, here, storey), *here.ground], terrain),
            joined(path(line(floor.points, True), "planks") for floor in bridges),
            contours.floor_edges(here.floors),
            contours.floor_edges(overhead, "overhead"),
        ]
    )
