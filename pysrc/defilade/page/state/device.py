"""This page as a device at someone else's live table."""

from dataclasses import dataclass, field
from typing import Literal

from defilade.remembered import Remembered, Same
from defilade.scene.frozen import frozen
from defilade.scene.model import ASSET, Picture, Scene, blank_scene
from defilade.scene.storeys import from_the_bottom, with_picture

# Why the GM's page has hung up for good.
Farewell = Literal["removed", "refused", "ended", "elsewhere", "full", "version"]
# How far the browser has come in reaching the GM's page, or what stopped it.
Reach = Literal[
    "unasked",
    "calling",
    "pairing",
    "connected",
    "no-relay",
    "no-gm",
    "no-route",
    "unpaired",
    "insecure",
    "damaged",
]


@dataclass
class Device:
    """`key` is its secret, by which the GM's page knows it again."""

    key: str = ""
    name: str = ""
    is_screen: bool = False
    # The servers that its invitation names. A device that is paired by code has none.
    relay: str = ""
    turn: str = ""
    is_paired: bool = False
    reach: Reach = "unasked"
    farewell: Farewell | None = None
    # The code that the GM is to scan.
    reply_code: str = ""
    # The last that the GM's page has sent, however long ago.
    copy: Scene = field(default_factory=blank_scene)
    # Whether this connection has brought a seat.
    is_seated: bool = False
    is_paused: bool = False
    # Whether the browser is to be given the copy, for a reload while the GM is away.
    is_due_to_be_kept: bool = False
    # The number of the scene that its copy is of.
    scene: int = 0
    # Messages that wait for a finger to lift. None stands for a lost connection.
    inbox: list[bytes | None] = field(default_factory=list)
    # The browser's hash of each portrait, and each storey's art.
    portraits: dict[str, str] = field(default_factory=dict)
    art: dict[str | None, Picture] = field(default_factory=dict)
    has_new_art: bool = False
    _kept: Remembered = field(default_factory=Remembered)

    @property
    def has_copy(self) -> bool:
        return self.copy.audience is not None

    @property
    def is_playing(self) -> bool:
        return self.is_seated and not self.is_paused

    def with_art(self, copy: Scene) -> Scene:
        """The copy with the pictures that have arrived, which travel apart from it."""
        inputs = Same(copy), dict(self.portraits), dict(self.art)
        return self._kept("art", inputs, self._with_art, copy)

    def _with_art(self, copy: Scene) -> Scene:
        hashes = dict(self.portraits)
        for storey in from_the_bottom(copy):
            if picture := self.art.get(storey):
                copy = with_picture(copy, storey, picture)
                hashes[picture.hash] = picture.hash
        urls = {key: ASSET + held for key, held in hashes.items()}
        assets = self._kept("assets", urls, frozen, urls)
        return copy.model_copy(update={"assets": assets}) if assets else copy
