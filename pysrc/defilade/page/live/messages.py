"""The messages of a live table. Each is JSON, and whoever receives one checks it here."""

from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from defilade.page.state.device import Farewell
from defilade.scene.errors import SceneError, explained
from defilade.scene.model import Coordinate
from defilade.scene.values import Id, Notes, Text

# Pages that differ in this cannot sit at one table.
PROTOCOL: Final = 1
# web/js/live/devices.js hangs up on a device that sends more at once.
REQUEST_BYTES: Final = 16_000

Count = Annotated[int, Field(ge=0, le=2**31)]
# By the name of a part of a copy, its lines: each a new one, or the start and length of old ones.
Patch = dict[str, list[str | tuple[Count, Count]]]

T = TypeVar("T")


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)

    @property
    def text(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Hello(Message):
    """A device says who it is. Its `key` is a secret between it and the GM's page."""

    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    key: Annotated[str, Field(pattern=r"^[\w-]{22,64}$")]
    name: Text
    is_screen: bool = False


class Request(Message):
    """A command for the GM's page, about the scene of that number. Its own `number` counts up."""

    type: Literal["request"] = "request"
    number: Count
    scene: Count
    command: Annotated[list[Any], Field(min_length=1)]


class Ping(Message):
    """Someone points. Only the GM's page says who, and her own has no `name`."""

    type: Literal["ping"] = "ping"
    x: Coordinate
    y: Coordinate
    storey: Id | None = None
    name: Text | None = None


class Leaving(Message):
    type: Literal["leaving"] = "leaving"


class Waiting(Message):
    type: Literal["waiting"] = "waiting"


class Goodbye(Message):
    type: Literal["goodbye"] = "goodbye"
    why: Farewell


class Invitation(Message):
    """The GM has changed it, and this device is to come back by the new one."""

    type: Literal["invitation"] = "invitation"
    code: Notes


class SeatView(Message):
    """What a device is told of its own seat. A screen is also told which shot to show."""

    name: Text
    scene: Count
    is_paused: bool = False
    tokens: list[Id] = []
    quarter_turns: Annotated[int, Field(ge=0, le=3)] = 0
    source: Id | None = None
    target: Id | None = None


class Answer(Message):
    number: Count
    lines: list[Notes] = []
    error: Notes | None = None
    can_undo: bool = False


class Update(Message):
    """Whatever has changed. A `whole` copy starts from nothing, and a `patch` from the last."""

    type: Literal["update"] = "update"
    seat: SeatView | None = None
    whole: Patch | None = None
    patch: Patch | None = None
    answers: list[Answer] | None = None


FromDevice = Hello | Request | Ping | Leaving
FromGm = Waiting | Goodbye | Invitation | Ping | Update

_BY_TYPE = Field(discriminator="type")
_FROM_DEVICE: TypeAdapter[FromDevice] = TypeAdapter(Annotated[FromDevice, _BY_TYPE])
_FROM_GM: TypeAdapter[FromGm] = TypeAdapter(Annotated[FromGm, _BY_TYPE])


def from_device(data: bytes) -> FromDevice:
    if len(data) > REQUEST_BYTES:
        raise SceneError("the message is too long")
    return _read(_FROM_DEVICE, data)


def from_gm(data: bytes) -> FromGm:
    return _read(_FROM_GM, data)


def _read(adapter: TypeAdapter[T], data: bytes) -> T:
    with explained(None):
        return adapter.validate_json(data)
