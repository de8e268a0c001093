"""What Python and the page's main thread send each other. web/js/python/messages.js is its twin."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from defilade.page.state.host import Command
from defilade.page.state.layout import Theme
from defilade.storage.store import Write

# The name of something that only the browser can do, and its arguments.
Effect = list[Any]


class Settings(TypedDict):
    """Where the page runs. It stays the same for every worker of one page."""

    address: str
    embedded: bool
    secrets: bool
    wholeMap: bool
    invited: bool


class Unsent(TypedDict):
    """The commands that a closing page had no answer to, and the view that they were given in."""

    view: str
    commands: list[Command]


class Start(TypedDict):
    """What a page opens on. With `awaitsFile`, nothing: the scene is still being fetched."""

    link: str
    held: str
    lastScene: str
    lastView: str
    awaitsFile: bool
    unsent: Unsent | None


class Checkpoint(TypedDict):
    """The open scene as stored texts, and the view of it. Only what has changed is sent.

    `original` is the scene that Reset goes back to, and `table` the live table, if one runs.
    """

    texts: Mapping[str, str | None]
    original: NotRequired[str]
    view: str
    table: str
    sceneId: str
    entry: str | None
    isStored: bool


class Begin(TypedDict):
    """A new worker's first message. A `checkpoint` takes the place of the `start`.

    `stalled` has the scenes that never opened, `unfinished` the writes that were never made, and
    `written` the guard and the texts before and after of each recent write that was.
    """

    settings: Settings
    theme: Theme
    preferences: dict[str, str]
    stalled: list[str]
    unfinished: list[list[Any]]
    written: list[tuple[str, str | None, str | None]]
    start: Start
    checkpoint: Checkpoint | None


class Status(TypedDict):
    """What the page needs at once if it closes, when there is no time to ask.

    `writes` is left out while it stays the same, and `view` in the middle of a gesture.
    """

    writes: NotRequired[Sequence[Write]]
    view: NotRequired[str]
    unsavedId: str | None
    isAtRisk: bool


class Reply(TypedDict):
    result: NotRequired[Any]
    error: NotRequired[str]
    effects: list[Effect]


class FrameState(TypedDict):
    tool: str
    # The tokens that the page is to keep under the finger. None until the press travels.
    carried: list[str] | None
    dialog: str
    page: str
    inView: str
    hurried: bool
    progress: float
    fighting: bool
    subject: str


class Frame(TypedDict):
    """What differs from the last frame. `again` asks for another."""

    layers: list[list[Any]]
    regions: Mapping[str, str]
    state: FrameState
    effects: list[Effect]
    again: bool


class Aftermath(TypedDict):
    """What is worked out once a frame is on its way, so that the frame need not wait for it."""

    effects: list[Effect]
    again: bool
    checkpoint: Checkpoint | None
