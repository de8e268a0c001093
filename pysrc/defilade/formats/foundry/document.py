"""A Foundry VTT scene document, with the fields of every version under one set of names."""

from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BeforeValidator, Field

from defilade.formats.imported import Foreign, Minor, Number

_BOUNDLESS = 99_999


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


def _level(value: Any) -> Any:
    """A scene taken straight from the database lists only its levels' ids."""
    return {"_id": value} if isinstance(value, str) else value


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


class Light(Foreign):
    x: Number
    y: Number
    dim: Maybe = _under(None, "config.dim", "dim")
    bright: Maybe = _under(None, "config.bright", "bright")
    color: Minor[str | None] = _under(None, "config.color", "tintColor")
    angle: Maybe = _under(None, "config.angle", "angle")
    negative: bool | None = _under(None, "config.negative")
    luminosity: Maybe = _under(None, "config.luminosity")
    hidden: bool = False
    walls: bool = True
    reach: str = Field("l", alias="t")
    elevation: Bound = _under(None, "flags.levels.rangeBottom", "elevation")
    top: Bound = _under(None, "flags.levels.rangeTop")
    levels: tuple[str, ...] = ()


class Token(Foreign):
    name: str = ""
    x: Number
    y: Number
    width: Number = 1
    height: Maybe = None
    elevation: Number = 0
    disposition: Number = -1
    hidden: bool = False
    darkvision: Maybe = _under(None, "sight.range", "dimSight")
    bright_sight: Maybe = _under(None, "brightSight")
    dim: Maybe = _under(None, "light.dim", "dimLight")
    bright: Maybe = _under(None, "light.bright", "brightLight")
    level: str | None = None


class Tile(Foreign):
    """The Levels module lays each floor's art as one of these."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    elevation: Bound = _under(None, "flags.levels.rangeBottom", "elevation")
    picture: str | None = _under(None, "texture.src", "img")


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
    textures: Minor[Framing | None] = None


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
    lit: bool | None = _under(None, "environment.globalLight.enabled", "globalLight")
    lit_until: Maybe = _under(None, "environment.globalLight.darkness.max", "globalLightThreshold")
    darkness: Maybe = _under(None, "environment.darknessLevel", "darkness")
    token_vision: bool = Field(True, alias="tokenVision")
    walls: list[Wall] = []
    lights: list[Light] = []
    tokens: list[Token] = []
    tiles: Minor[list[Tile]] = []
    levels: list[Annotated[Level, BeforeValidator(_level)]] = []
    first_level: str | None = Field(None, alias="initialLevel")
    bands: Any = _under(None, "flags.levels.sceneLevels")
