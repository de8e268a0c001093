"""How the open scene came to be here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from defilade.formats.bundles import Loose
from defilade.formats.imported import Choice
from defilade.scene.model import Scene
from defilade.storage.records import Home


@dataclass
class Arrivals:
    # The scenes in a file while the user picks, and the numbers of those that are ticked.
    offered: Sequence[Choice] = ()
    ticked: set[int] = field(default_factory=set)
    # The files of one ZIP or one drop, until all have come.
    gathered: list[tuple[str, bytes]] = field(default_factory=list)
    # The pictures that the user is being asked about, one by one.
    undecided: list[Loose] = field(default_factory=list)
    # What Reset goes back to.
    original: Scene | None = None
    # Where the last file's scenes went, for Take it back.
    imported: list[Home] = field(default_factory=list)
    by_program: tuple[Home, Scene] | None = None
