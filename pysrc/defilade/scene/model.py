"""The scene file's models. Their docstrings are published in the JSON Schema."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from defilade.scene import explored, limits
from defilade.scene.errors import SceneError, quote
from defilade.scene.fight import FLAG_CONDITIONS, Condition, HitPoints, LogEntry, Turns, Wounds
from defilade.scene.kinds import KINDS, OBSTACLE_KINDS, REGION_KINDS, Kind
from defilade.scene.lengths import Height, Length, Reach, Scale, Stature
from defilade.scene.values import EMPTY, Frozen, Id, Notes, Score, Text, Value
from defilade.scene.words import folded

VERSION: Final = 3
# The format's default, for a file that names no game.
DEFAULT_GAME: Final = "guardian"
# As wide at its end as it is long.
CONE_ANGLE: Final = 53.13

# The page keeps a picture's bytes to itself, and hands Python this and the picture's hash.
ASSET = "asset:"
_PICTURE = re.compile(rf"{ASSET}[0-9a-f]+|data:image/(png|jpeg|webp);base64,[0-9A-Za-z+/]++=*")

Coordinate = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Squares = Annotated[float, Field(ge=0.001, le=limits.HEIGHT)]
Amount = Annotated[float, Field(ge=0, le=limits.HEIGHT)]
Angle = Annotated[float, Field(ge=-3600, le=3600)]
ConeAngle = Annotated[float, Field(ge=1, le=180)]
BeamAngle = Annotated[float, Field(ge=1, le=360)]
Priority = Annotated[int, Field(ge=-9999, le=9999)]
GridType = Literal["square", "hex-pointy", "hex-flat", "gridless"]
Hash = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,128}$")]
TokenSize = Annotated[float, Field(ge=limits.TOKEN_SIZE[0], le=limits.TOKEN_SIZE[1])]
Points = tuple[tuple[Coordinate, Coordinate], ...]
Outline = Annotated[Points, Field(min_length=3)]
TerraceKind = Literal["hill", "pit", "trench", "platform", "ramp", "stairs"]
FloorKind = Literal["floor", "balcony", "bridge", "roof", "stairwell"]
# The floors that stand out over a drop.
DECKS: Final = ("balcony", "bridge")
# The terraces that lead from one height to another.
FLIGHTS: Final = ("stairs", "ramp")
Stance = Literal["standing", "crouched", "prone"]
AttackKind = Literal["melee", "ranged", "area"]
Shape = Literal["burst", "cone", "line", "cube", "cylinder", "emanation"]


def _one_of(kinds: Mapping[str, Kind]) -> AfterValidator:
    def check(kind: str) -> str:
        if kind not in kinds:
            raise ValueError(f"must be one of {', '.join(kinds)}")
        return kind

    return AfterValidator(check)


def _is_picture(text: str) -> str:
    if not _PICTURE.fullmatch(text):
        raise ValueError("must be a PNG, JPEG or WebP picture as a base64 data URL")
    return text


ObstacleKind = Annotated[
    str, _one_of(OBSTACLE_KINDS), Field(json_schema_extra={"enum": [*OBSTACLE_KINDS]})
]
RegionKind = Annotated[
    str, _one_of(REGION_KINDS), Field(json_schema_extra={"enum": [*REGION_KINDS]})
]


class Extruded(Value):
    bottom: Height = 0.0
    top: Height | None = None

    @model_validator(mode="after")
    def _top_above_bottom(self) -> Self:
        if self.top is not None and self.top < self.bottom:
            raise ValueError(f"top ({self.top:g}) is below bottom ({self.bottom:g})")
        return self


class Opening(Extruded):
    """A gap centered on an obstacle's length. Heights count from the obstacle's bottom."""

    width: Length


class Obstacle(Extruded):
    """A polyline raised from `bottom` to `top`. Without a top it has its kind's height.

    `one_way` names the side, facing along the points, from which lines pass. A `limited` obstacle
    breaks sight only behind another limited one, and a limited barrier stops shots there too. With
    `see_within` or `see_beyond`, sight and light pass it only from that near or that far. Players
    see a shut `secret` door as a wall. `overrides` has the GM's grade for it under each game.
    `look` names the everyday thing that it is drawn as, such as a cart. No ruling depends on that.

    It stops light if it stops sight, unless `stops_light` says otherwise. The pieces of one wall
    and the doors in it have the same `part_of`. For a rail, that is the id of its balcony.
    """

    id: Id
    kind: ObstacleKind = "wall"
    name: Text | None = None
    look: Id | None = None
    points: Annotated[Points, Field(min_length=2)]
    filled: bool = False
    open: bool = False
    opening: Opening | None = None
    one_way: Literal["left", "right"] | None = None
    limited: bool = False
    see_within: Length | None = None
    see_beyond: Length | None = None
    stops_light: bool | None = None
    part_of: Id | None = None
    secret: bool = False
    hardness: Amount | None = None
    hit_points: Amount | None = None
    overrides: Frozen[dict[str, str]] = EMPTY
    storey: Id | None = None

    @property
    def is_terrain(self) -> bool:
        return self.limited and self.kind == "barrier"

    @property
    def is_pane(self) -> bool:
        return self.see_within is not None or self.see_beyond is not None

    @property
    def has_opening(self) -> bool:
        """Of its own, or as all of its kind have."""
        return bool(self.opening or KINDS[self.kind].opening)


class Region(Extruded):
    """A volume of smoke, haze or darkness over a polygon.

    Magical darkness gives way to a light whose `priority` is higher than its own.
    """

    id: Id
    kind: RegionKind
    name: Text | None = None
    points: Outline
    priority: Priority = 0
    secret: bool = False
    storey: Id | None = None


class Terrace(Value):
    """A polygon whose surface is at `height`. Where two overlap, the later wins.

    It is solid beneath: down to its `storey`, if it names one. The steps of one hill, ramp or
    flight of stairs have the same `run`, and are edited together. Stairs and ramps join the
    storey that their last step is level with, and keep up when it is raised. They are `detached`
    if it only came level with them by being raised or lowered.
    """

    id: Id
    kind: TerraceKind | None = None
    name: Text | None = None
    points: Outline
    height: Height
    run: Id | None = None
    detached: bool = False
    secret: bool = False
    storey: Id | None = None


class Floor(Value):
    """A slab at its storey's elevation, with air beneath. A stairwell is a hole in earlier ones.

    Below the ground, a floor hollows out the earth above it, up to the next storey.
    """

    id: Id
    kind: FloorKind = "floor"
    name: Text | None = None
    points: Outline
    secret: bool = False
    storey: Id | None = None


class Glow(Value):
    """Bright light reaches `bright` units from its source, and dim light `dim` units.

    With an `angle` it is a cone that many degrees wide, which points the way its token faces. It
    drives back magical darkness of a lower `priority`.
    """

    bright: Reach = 0.0
    dim: Reach = 0.0
    angle: BeamAngle | None = None
    priority: Priority = 0


class Light(Glow):
    """A placed light. Without an elevation it hangs 6 ft up.

    A cone points in its `direction`, in degrees clockwise from the x axis.
    """

    id: Id
    name: Text | None = None
    x: Coordinate
    y: Coordinate
    elevation: Height | None = None
    direction: Angle = 0.0
    color: Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")] | None = None
    secret: bool = False
    storey: Id | None = None


class Area(Value):
    """An effect that spreads from `x`, `y` for `length` units, made by the token `source`.

    `direction` is in degrees clockwise from the x axis, and `pitch` in degrees above level. A cone
    is `angle` degrees wide, and a line `width` units (one square if unset). A cube starts at the
    middle of one face. A cylinder is `height` units high (40 ft if unset). An emanation spreads
    from its maker's space, wherever that is. With no elevation or pitch, it is aimed at the ground
    or at its maker's foes. A burst that `wraps` goes round corners and over walls; if that is
    unset, the game decides. `choices` has its DC, damage and the like under each game. If `stays`
    is false, it leaves the map when the turn ends.
    """

    id: Id
    name: Text | None = None
    shape: Shape = "burst"
    x: Coordinate
    y: Coordinate
    length: Length
    direction: Angle = 0.0
    pitch: Annotated[float, Field(ge=-90, le=90)] | None = None
    angle: ConeAngle = CONE_ANGLE
    width: Length | None = None
    height: Stature | None = None
    elevation: Height | None = None
    wraps: bool | None = None
    stays: bool | None = None
    source: Id | None = None
    secret: bool = False
    choices: Frozen[dict[str, dict[str, Any]]] = EMPTY
    storey: Id | None = None


class Marking(Value):
    """Words on the map at one point, or an arrow from the first of two. No ruling depends on it.

    A step has those that were there when it was recorded, and those that are for `every_step`.
    """

    id: Id
    text: Text | None = None
    points: Annotated[Points, Field(min_length=1, max_length=2)]
    secret: bool = False
    every_step: bool = False
    storey: Id | None = None


class Senses(Value):
    """The range of each sense, in the scene's units. 0 means that the token lacks it.

    `sight` is how far it sees by light, which has no limit if that is unset. `devils_sight` sees in
    any darkness, magical too. `truesight` does so, and also sees the invisible.
    """

    low_light: Reach = 0.0
    darkvision: Reach = 0.0
    blindsight: Reach = 0.0
    sight: Reach | None = None
    devils_sight: Reach = 0.0
    see_invisible: Reach = 0.0
    truesight: Reach = 0.0


class NamedAttack(Value):
    """One of a token's attacks. `choices` has its damage and the like under each game.

    An area attack puts a `shape` on the map, and `range` is then that shape's length. Its `angle`,
    `width`, `height` and `wraps` are as an area's.
    """

    name: Text | None = None
    kind: AttackKind = "ranged"
    range: Length | None = None
    shape: Shape | None = None
    angle: ConeAngle | None = None
    width: Length | None = None
    height: Stature | None = None
    wraps: bool | None = None
    choices: Frozen[dict[str, dict[str, Any]]] = EMPTY

    @property
    def label(self) -> str:
        return self.name or self.kind.capitalize()


class Spot(Value):
    """A place on the map."""

    x: Coordinate
    y: Coordinate
    storey: Id | None = None


class Nudge(Value):
    """Where a token was put, at that `size` and on that `grid`, before it was moved `to` a cell."""

    x: Coordinate
    y: Coordinate
    size: TokenSize
    grid: GridType
    to: tuple[Coordinate, Coordinate]


class Token(Value):
    """A creature. `x` and `y` are its center, and `size` its width in squares.

    `facing` is in degrees clockwise from the x axis. `stats` has an object for each game.
    `in_hand` is the place of the one of its `attacks` that it uses, from 0. Players get neither a
    `secret` token nor any token's `notes`. After a move that could not happen, a team's copy has it
    at `unconfirmed_from` until the GM confirms the move. It wears its `portrait`, or else the
    `icon` of that name, or else its initials.

    At 0 `hp` it has fallen. In place of a foe's `hp`, a players' copy has its `wounds`. Prone,
    blinded and invisible are each kept either in their own field or among the `conditions`.
    One that a change of grid or size has `nudged` goes back when that change is reversed.
    """

    id: Id
    name: Text | None = None
    x: Coordinate
    y: Coordinate
    size: TokenSize = 1.0
    elevation: Height = 0.0
    height: Stature | None = None
    stance: Stance = "standing"
    lean: bool = False
    ducked: bool = False
    fallen: bool = False
    team: Text | None = None
    facing: Angle | None = None
    speed: Reach | None = None
    senses: Senses | None = None
    light: Glow | None = None
    invisible: bool = False
    blinded: bool = False
    hp: HitPoints | None = None
    max_hp: Annotated[int, Field(ge=1, le=limits.HIT_POINTS)] | None = None
    wounds: Wounds | None = None
    conditions: Annotated[tuple[Condition, ...], Field(max_length=limits.CONDITIONS)] = ()
    secret: bool = False
    icon: Id | None = None
    portrait: Hash | None = None
    notes: Notes | None = None
    stats: Frozen[dict[str, dict[str, Any]]] = EMPTY
    attacks: Annotated[tuple[NamedAttack, ...], Field(max_length=limits.ATTACKS)] = ()
    in_hand: Annotated[int, Field(ge=0)] = 0
    initiative_bonus: Score = 0.0
    storey: Id | None = None
    unconfirmed_from: Spot | None = None
    nudged: Nudge | None = None

    @model_validator(mode="after")
    def _holds_an_attack(self) -> Self:
        if self.in_hand >= max(1, len(self.attacks)):
            raise ValueError(f"in_hand ({self.in_hand}) is past its last attack: count from 0")
        return self

    @model_validator(mode="after")
    def _with_what_follows(self) -> Self:
        """A field that follows from a condition is left unset, so it ends with the condition."""
        for condition in self.conditions:
            if flag := FLAG_CONDITIONS.get(folded(condition.name)):
                vars(self)[flag.field] = flag.value
                self.model_fields_set.discard(flag.field)
        if self.hp is None and self.max_hp:
            vars(self)["hp"] = self.max_hp
            self.model_fields_set.add("hp")
        if self.hp == 0:
            vars(self)["fallen"] = True
            self.model_fields_set.add("fallen")
        return self

    @property
    def apparent_wounds(self) -> Wounds | None:
        """How hurt it looks. At half its hit points it is badly hurt."""
        if self.hp is None:
            return self.wounds
        if self.hp and self.hp >= (self.max_hp or 0):
            return "unhurt"
        return "hurt" if 2 * self.hp > (self.max_hp or 0) else "badly-hurt"

    @property
    def label(self) -> str:
        return self.name or self.id


class Pair(Value):
    """What holds from one token to another. `overrides` has the GM's grade for each game.

    While the target hides, the source may be `aware` that it is near, or have `detected` it.
    """

    source: Id
    target: Id
    aware: bool = False
    detected: bool = False
    overrides: Frozen[dict[str, str]] = EMPTY


class Grid(Value, Scale):
    """One cell is `distance` units across, and every height is in the same units.

    One cell is centered on (0.5, 0.5) plus `shift`. Hexes measure 1 from flat to flat.
    """

    type: GridType = "square"
    distance: Length = 5.0
    units: Literal["ft", "m"] = "ft"
    shift: tuple[Coordinate, Coordinate] = (0.0, 0.0)

    @model_validator(mode="before")
    @classmethod
    def _metric_default(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("units") == "m" and data.get("distance") is None:
            return {**data, "distance": 1.5}
        return data


class Rules(Value):
    """A game, by its id, with the table's options for it."""

    id: Id = DEFAULT_GAME
    options: Frozen[dict[str, Any]] = EMPTY


class Picture(Value):
    """Where the map's art lies, in squares. Its bytes are in `assets`, under `hash`.

    `pixels` is the art's own width.
    """

    hash: Hash
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    width: Squares
    height: Squares
    pixels: Annotated[int, Field(ge=1, le=1_000_000)] | None = None

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height


class Storey(Value):
    """A level above or below the ground one. The heights of what names it count from here."""

    id: Id
    name: Text | None = None
    elevation: Height
    picture: Picture | None = None
    secret: bool = False

    @property
    def label(self) -> str:
        return self.name or self.id


class Focus(Value):
    """The shot that is shown when the scene opens. `source` is a token or an area."""

    source: Id
    target: Id | None = None
    attack: Frozen[dict[str, Any]] = EMPTY


class Explored(Value):
    """The ground of one storey that a team has seen, in cells of an eighth of a square.

    `rows` has a text for each row of cells from `top` down, with semicolons between. After `=` it
    lists the columns at which the ground starts and stops, and otherwise how each has changed.
    """

    team: Id
    storey: Id | None = None
    top: Annotated[int, Field(ge=-limits.CELL, le=limits.CELL)]
    rows: str

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        explored.read(self.rows, self.top)
        return self


class LastSeen(Value):
    """What a team last saw, where that may differ from the map.

    `doors` says whether each door that it has seen was open. `unseen` has the ids of what has come
    or changed out of its sight. The lists hold what has gone or changed, as it was, and `follows`
    gives for each the id that was before it in its list.
    """

    team: Id
    doors: Frozen[dict[Id, bool]] = EMPTY
    unseen: tuple[Id, ...] = ()
    ground: tuple[Terrace, ...] = ()
    floors: tuple[Floor, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    regions: tuple[Region, ...] = ()
    lights: tuple[Light, ...] = ()
    follows: Frozen[dict[Id, Text]] = EMPTY


class Step(Value):
    """The map at one moment. A list that it leaves out is the scene's own.

    `open` has the ids of the doors and the like that stand open. The choices in its `focus` are for
    the game `rules`. One that ends a turn has its `round`, and the token that was `acting`.
    """

    caption: Text | None = None
    round: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    acting: Id | None = None
    focus: Focus | None = None
    rules: Id | None = None
    open: tuple[Id, ...] | None = None
    tokens: Annotated[tuple[Token, ...], Field(max_length=limits.TOKENS)] | None = None
    areas: tuple[Area, ...] | None = None
    regions: tuple[Region, ...] | None = None
    lights: tuple[Light, ...] | None = None
    markings: Annotated[tuple[Marking, ...], Field(max_length=limits.MARKINGS)] | None = None
    pairs: tuple[Pair, ...] = ()


class Scene(Value):
    """A battlefield. Plan lengths are in squares, with x to the right and y down.

    `games` holds game files, as in game.schema.json, for games that are not ours. `other_rules`
    keeps the table's settings for the games that are not in use. `assets` holds pictures as PNG,
    JPEG or WebP data URLs. `party` is the team that the players play. `audience` is the team that a
    players' copy was made for: it lacks what that team does not know. That includes its foes' armor
    and bonuses, unless the GM has set `open_numbers`.
    """

    format: Literal["defilade"]
    version: Literal[1, 2, 3]
    name: Text | None = None
    notes: Notes | None = None
    party: Text | None = None
    audience: Text | None = None
    open_numbers: bool = False
    grid: Grid = Field(default_factory=Grid)
    rules: Rules = Field(default_factory=Rules)
    other_rules: tuple[Rules, ...] = ()
    games: tuple[Frozen[dict[str, Any]], ...] = ()
    ambient: Literal["bright", "dim", "dark"] = "bright"
    picture: Picture | None = None
    storeys: Annotated[tuple[Storey, ...], Field(max_length=limits.STOREYS)] = ()
    ground: tuple[Terrace, ...] = ()
    floors: tuple[Floor, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    regions: tuple[Region, ...] = ()
    tokens: Annotated[tuple[Token, ...], Field(max_length=limits.TOKENS)] = ()
    lights: tuple[Light, ...] = ()
    areas: tuple[Area, ...] = ()
    markings: Annotated[tuple[Marking, ...], Field(max_length=limits.MARKINGS)] = ()
    pairs: tuple[Pair, ...] = ()
    focus: Focus | None = None
    turns: Turns | None = None
    log: tuple[LogEntry, ...] = ()
    explored: tuple[Explored, ...] = ()
    last_seen: tuple[LastSeen, ...] = ()
    steps: Annotated[tuple[Step, ...], Field(max_length=limits.STEPS)] = ()
    assets: Frozen[dict[Hash, Annotated[str, AfterValidator(_is_picture)]]] = EMPTY


Surface = Terrace | Floor
Outlined = Obstacle | Region | Surface
# What stays in its place, and so is remembered by those who have seen it.
Fixture = Outlined | Light
Thing = Fixture | Token | Area | Marking

# The small lists come first, so that searches for a token end early.
LISTS: Final = {
    Token: "tokens",
    Area: "areas",
    Light: "lights",
    Marking: "markings",
    Region: "regions",
    Floor: "floors",
    Terrace: "ground",
    Obstacle: "obstacles",
}
FIXTURE_LISTS: Final = ("ground", "floors", "obstacles", "regions", "lights")


def blank_scene() -> Scene:
    return Scene(format="defilade", version=VERSION)


def find_token(scene: Scene, token_id: str) -> Token:
    for token in scene.tokens:
        if token.id == token_id:
            return token
    known = ", ".join(quote(token.id) for token in scene.tokens[:20]) or "none"
    more = ", ..." if len(scene.tokens) > 20 else ""
    raise SceneError(f"no token has the id {quote(token_id)} (the scene has {known}{more})")


def check_team(scene: Scene, team: str, where: str = "") -> str:
    if team not in teams(scene):
        known = ", ".join(map(quote, teams(scene)[:20])) or "none"
        lead = f"{where}: " * bool(where)
        raise SceneError(f"{lead}no token is in the team {quote(team)} (the scene has {known})")
    return team


def teams(scene: Scene) -> list[str]:
    return list(dict.fromkeys(token.team for token in scene.tokens if token.team))


def points_of(thing: Thing) -> Points:
    return thing.points if isinstance(thing, Outlined | Marking) else ((thing.x, thing.y),)
