"""A Foundry VTT scene document, with the fields of every version under one set of names."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BeforeValidator, Field

from defilade.formats.imported import Foreign, Minor, Number
from defilade.scene.words import folded

_BOUNDLESS = 99_999
# The types of region behavior that are read.
SURFACE, STAIRS = "defineSurface", "changeLevel"
SHADOW, SCRIPT = "adjustDarknessLevel", "executeScript"


def _under(default: Any, *names: str) -> Any:
    """A field that versions keep in different places. Dots lead into objects."""
    paths = [AliasPath(*name.split(".")) for name in names]
    return Field(default, validation_alias=AliasChoices(*paths))


def _bound(value: float) -> float | None:
    """For no bound, people and modules write null, infinity or just a great many nines."""
    return value if abs(value) < _BOUNDLESS else None


def _cell_size(value: Any) -> Any:
    """Where `grid` is an object with no size, the object itself gets here."""
    return None if isinstance(value, dict) else value


def _by_id(value: Any) -> Any:
    """A scene taken straight from the database lists only the ids of its levels and regions."""
    return {"_id": value} if isinstance(value, str) else value


def _modes(value: Any) -> Any:
    """They are a list, or from version 14 an object by their ids."""
    if isinstance(value, dict):
        return [{**mode, "id": key} for key, mode in value.items() if isinstance(mode, dict)]
    return value


def _known_settings(value: Any) -> Any:
    """A module's behavior may use the names of Foundry's settings for anything."""
    is_read = not isinstance(value, dict) or value.get("type") in (SURFACE, STAIRS, SHADOW, SCRIPT)
    return value if is_read else {**value, "system": None}


def _working_drawing(value: Any) -> Any:
    """Only the Levels module's stairs and holes are read, so no other can be at fault."""
    flags = value.get("flags") if isinstance(value, dict) else None
    own = flags.get("levels") if isinstance(flags, dict) else None
    return value if isinstance(own, dict) and own.get("drawingMode") else {}


Bound = Annotated[float, Field(allow_inf_nan=True), AfterValidator(_bound)] | None
Maybe = Number | None


class Wall(Foreign):
    c: Annotated[list[Number], Field(min_length=4, max_length=4)]
    move: Number = 20
    sight: Maybe = None
    sense: Maybe = None
    light: Maybe = None
    door: Number = 0
    ds: Number = 0
    dir: Number = 0
    levels: tuple[str, ...] = ()
    bottom: Bound = _under(None, "flags.wall-height.bottom", "flags.wallHeight.wallHeightBottom")
    top: Bound = _under(None, "flags.wall-height.top", "flags.wallHeight.wallHeightTop")
    threshold: Maybe = _under(None, "threshold.sight")
    light_threshold: Maybe = _under(None, "threshold.light")
    fades: Minor[bool] = _under(False, "threshold.attenuation")
    cover_level: str | None = _under(None, "flags.dnd5e-helpers.coverLevel")
    cover_name: str | None = _under(None, "flags.pf2e-visioner.coverOverride")
    flags: Any = None


class Source(Foreign):
    """Of light or of darkness. It is on while the scene's darkness is from `least` to `most`."""

    dim: Maybe = _under(None, "config.dim", "light.dim", "dim", "dimLight")
    bright: Maybe = _under(None, "config.bright", "light.bright", "bright", "brightLight")
    angle: Minor[Maybe] = _under(None, "config.angle", "light.angle", "angle", "lightAngle")
    rotation: Minor[Number] = 0
    priority: Maybe = _under(None, "config.priority", "light.priority")
    negative: bool | None = _under(None, "config.negative", "light.negative")
    luminosity: Maybe = _under(None, "config.luminosity", "light.luminosity")
    least: Maybe = _under(
        None, "config.darkness.min", "light.darkness.min", "darkness.min", "darknessThreshold"
    )
    most: Maybe = _under(None, "config.darkness.max", "light.darkness.max", "darkness.max")

    @property
    def radius(self) -> float:
        return max(abs(self.dim or 0), abs(self.bright or 0))

    @property
    def darkens(self) -> bool:
        """Older versions say so with a negative luminosity, and the oldest with negative radii."""
        below = (self.luminosity or 0) < 0 or max(self.dim or 0, self.bright or 0) <= 0
        return self.radius > 0 and bool(self.negative or below)

    def is_on(self, darkness: float) -> bool:
        return (self.least or 0) <= darkness <= (1 if self.most is None else self.most)


class Light(Source):
    x: Number
    y: Number
    color: Minor[str | None] = _under(None, "config.color", "tintColor")
    hidden: bool = False
    walls: bool = True
    vision: Minor[bool] = False
    reach: str = Field("l", alias="t")
    elevation: Bound = _under(None, "flags.levels.rangeBottom", "elevation")
    top: Bound = _under(None, "flags.levels.rangeTop")
    levels: tuple[str, ...] = ()


class Mode(Foreign):
    """One of a token's senses. As for its sight, a range of null has no limit."""

    id: str = ""
    enabled: bool = True
    range: Bound = 0


class Effect(Foreign):
    """An active effect on a token's actor, or one of Pathfinder's conditions."""

    statuses: Minor[list[str]] = []
    status: Minor[str | None] = _under(None, "flags.core.statusId", "system.slug")
    type: Minor[str] = "condition"
    disabled: Minor[bool] = False


class Token(Source):
    id: Minor[str] = Field("", alias="_id")
    name: str = ""
    x: Number
    y: Number
    width: Number = 1
    height: Maybe = None
    elevation: Number = 0
    disposition: Number = -1
    hidden: bool = False
    sees: bool | None = _under(None, "sight.enabled")
    sight_range: Bound = _under(0, "sight.range")
    sight_angle: Minor[Maybe] = _under(None, "sight.angle", "sightAngle")
    dim_sight: Maybe = _under(None, "dimSight")
    bright_sight: Maybe = _under(None, "brightSight")
    modes: Annotated[list[Mode], BeforeValidator(_modes)] = Field([], alias="detectionModes")
    stature: Maybe = _under(None, "flags.wall-height.tokenHeight")
    depth: Maybe = None
    level: str | None = None
    effects: Minor[list[Effect]] = _under([], "delta.effects", "actorData.effects")
    items: Minor[list[Effect]] = _under([], "delta.items", "actorData.items")
    linked: Minor[bool] = Field(False, alias="actorLink")


class Tile(Foreign):
    """The Levels module lays each floor's art as one of these."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    elevation: Bound = _under(None, "flags.levels.rangeBottom", "elevation")
    picture: str | None = _under(None, "texture.src", "img")
    hidden: bool = False
    rotation: Minor[Number] = 0
    is_passed: Minor[bool] = _under(False, "flags.levels.noCollision")


class Cell(Foreign):
    i: Number
    j: Number


class PlainShape(Foreign):
    """In pixels, but for a token's width and height. Each `type` has only some of these."""

    type: Annotated[str, AfterValidator(folded)] = ""
    hole: bool = False
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    length: Number = 0
    rotation: Number = 0
    anchor_x: Maybe = Field(None, alias="anchorX")
    anchor_y: Maybe = Field(None, alias="anchorY")
    radius: Number = 0
    radius_x: Number = Field(0, alias="radiusX")
    radius_y: Number = Field(0, alias="radiusY")
    inner: Number = Field(0, alias="innerWidth")
    outer: Number = Field(0, alias="outerWidth")
    angle: Number = 360
    curvature: str = "round"
    points: list[Number] = []
    offsets: list[Cell] = []
    by_grid: Minor[bool] = Field(False, alias="gridBased")


class Shape(PlainShape):
    base: PlainShape | None = None


class Behavior(Foreign):
    type: str = ""
    disabled: bool = False
    placement: Literal["bottom", "top", "both"] = _under("bottom", "system.placement")
    sight: bool = _under(True, "system.sight")
    light: bool = _under(True, "system.light")
    move: bool = _under(True, "system.move")
    actions: list[str] = _under([], "system.movementActions")
    mode: Annotated[int, Field(ge=0, le=2)] = _under(0, "system.mode")
    modifier: Number = _under(0, "system.modifier")
    script: str = _under("", "system.source")


class Region(Foreign):
    bottom: Bound = _under(None, "elevation.bottom")
    top: Bound = _under(None, "elevation.top")
    levels: tuple[str, ...] = ()
    hidden: bool = False
    is_walled_in: Minor[bool] = _under(False, "restriction.enabled")
    shapes: list[Shape] = []
    behaviors: list[Annotated[Behavior, BeforeValidator(_known_settings)]] = []


class Drawing(Foreign):
    """Its `points` count from `x` and `y`. From version 10 they are a flat list of `numbers`."""

    mode: Number = _under(0, "flags.levels.drawingMode")
    stops: Minor[str] = _under("", "flags.levels.elevatorFloors")
    locked: Minor[bool] = _under(False, "flags.levels.stairLocked")
    bottom: Bound = _under(None, "flags.levels.rangeBottom", "elevation")
    top: Bound = _under(None, "flags.levels.rangeTop")
    x: Number = 0
    y: Number = 0
    width: Number = _under(0, "shape.width", "width")
    height: Number = _under(0, "shape.height", "height")
    numbers: list[Number] = _under([], "shape.points")
    points: list[tuple[Number, Number]] = []


class Framing(Foreign):
    """How a picture is moved, scaled and turned within the scene's rectangle."""

    x: Number = Field(0, alias="offsetX")
    y: Number = Field(0, alias="offsetY")
    wide: Number = Field(1, alias="scaleX")
    tall: Number = Field(1, alias="scaleY")
    rotation: Number = 0

    @property
    def is_warped(self) -> bool:
        return (self.wide, self.tall, self.rotation % 360) != (1, 1, 0)


class Level(Foreign):
    id: str = Field("", alias="_id")
    name: str = ""
    bottom: Bound = _under(None, "elevation.bottom")
    top: Bound = _under(None, "elevation.top")
    picture: str | None = _under(None, "background.src")
    foreground: Minor[str | None] = _under(None, "foreground.src")
    textures: Minor[Framing | None] = None
    sees: Minor[tuple[str, ...] | None] = _under(None, "visibility.levels")


class Document(Foreign):
    name: str = ""
    width: Number = 0
    height: Number = 0
    padding: Number = 0.25
    size: Annotated[Maybe, BeforeValidator(_cell_size)] = _under(None, "grid.size", "grid")
    type: Maybe = _under(None, "grid.type", "gridType")
    distance: Maybe = _under(None, "grid.distance", "gridDistance")
    units: str | None = _under(None, "grid.units", "gridUnits")
    legacy_hex: bool | None = _under(None, "flags.core.legacyHex")
    shift_x: Maybe = _under(None, "background.offsetX", "shiftX")
    shift_y: Maybe = _under(None, "background.offsetY", "shiftY")
    picture: Minor[str | None] = _under(None, "background.src", "img")
    background: Minor[Framing | None] = None
    foreground: Minor[str | None] = None
    lit: bool | None = _under(None, "environment.globalLight.enabled", "globalLight")
    lit_until: Maybe = _under(None, "environment.globalLight.darkness.max", "globalLightThreshold")
    lit_from: Maybe = _under(None, "environment.globalLight.darkness.min")
    darkness: Maybe = _under(None, "environment.darknessLevel", "darkness")
    token_vision: bool = Field(True, alias="tokenVision")
    has_heights: bool | None = _under(None, "flags.wall-height.advancedVision")
    weather: Minor[str | None] = None
    walls: list[Wall] = []
    lights: list[Light] = []
    tokens: list[Token] = []
    tiles: Minor[list[Tile]] = []
    regions: list[Annotated[Region, BeforeValidator(_by_id)]] = []
    drawings: list[Annotated[Drawing, BeforeValidator(_working_drawing)]] = []
    levels: list[Annotated[Level, BeforeValidator(_by_id)]] = []
    first_level: str | None = Field(None, alias="initialLevel")
    bands: Any = _under(None, "flags.levels.sceneLevels")

    @property
    def ambient(self) -> str:
        return self.light_at(self.darkness or 0)

    def light_at(self, darkness: float) -> str:
        """What the global light comes to at a level of darkness."""
        put_out = self.lit_until is not None and darkness > self.lit_until
        put_out |= darkness < (self.lit_from or 0)
        if (self.lit is False or put_out) and self.token_vision:
            return "dark"
        return "dim" if darkness >= 0.5 else "bright"
