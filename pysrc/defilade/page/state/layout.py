"""What is open on the screen, and where it looks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from defilade.geometry.plane import Box, Point

Tab = Literal["shot", "attack", "turns", "edit", "tactics"]
Choice = Literal["size", "stance"]
Theme = Literal["auto", "light", "dark"]
Dialog = Literal[
    "menu",
    "palette",
    "library",
    "gallery",
    "scene",
    "rules",
    "games",
    "game_editor",
    "compare",
    "sightings",
    "offer",
    "placing",
    "share",
    "help",
    "roster",
    "screen",
    "steps",
    "party",
    "icon",
    "live",
    "join",
]
NeedsParty = Literal["view-as", "explored-for"]

# Of one creature, from the Add dialog.
MOST_AT_ONCE = 50
_PHONE_PIXELS = 600


@dataclass
class Layout:
    """`pixel` is the width of one on screen, in squares, and `cursor` is the keyboard's.

    `stage` is the part of the `viewport` that no control covers.
    """

    dialog: Dialog | None = None
    # The command that waits while the dialog asks for the party.
    needs_party: NeedsParty = "view-as"
    # What is typed in the dialog's search field.
    search: str = ""
    # How many of a creature the Add dialog places.
    how_many: int = 1
    # The sheet's page, which shows only while the sheet is expanded.
    tab: Tab = "shot"
    expanded: bool = False
    # The row of choices that is open on the token's bar.
    choosing: Choice | None = None
    theme: Theme = "auto"
    viewport: Box = (0, 0, 20, 12)
    stage: Box = viewport
    pixel: float = 0.02
    cursor: Point | None = None
    # Whether allies and the fallen show their grades too.
    all_grades: bool = False
    # The opening of the example that this visit began on, if it did.
    greeting: object = None
    # The step that a reader has paged to, and the one that the GM's list of them shows.
    step: int | None = None
    previewed: int = 0

    def is_open(self, tab: str) -> bool:
        return self.expanded and self.tab == tab

    def open(self, tab: Tab) -> None:
        self.tab, self.expanded = tab, True

    def close(self, tab: Tab) -> None:
        """Fold the sheet, if this is its page."""
        self.expanded &= self.tab != tab

    def look(self, viewport: Sequence[float], pixel: float, stage: Sequence[float]) -> None:
        self.viewport, self.stage = ((b[0], b[1], b[2], b[3]) for b in (viewport, stage))
        self.pixel = pixel

    @property
    def is_on_a_phone(self) -> bool:
        left, top, right, bottom = self.viewport
        return min(right - left, bottom - top) / self.pixel < _PHONE_PIXELS

    @property
    def middle(self) -> Point:
        left, top, right, bottom = self.stage
        return (left + right) / 2, (top + bottom) / 2

    def shows(self, point: Point) -> bool:
        left, top, right, bottom = self.stage
        return left <= point[0] <= right and top <= point[1] <= bottom
