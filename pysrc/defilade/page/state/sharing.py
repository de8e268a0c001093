"""What the Share dialog hands out, and to whom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from defilade.editor.document import Document
from defilade.editor.viewer import Viewer
from defilade.page.state.host import Host
from defilade.page.state.party import present_party
from defilade.page.state.step_rows import StepRows
from defilade.remembered import Remembered, Same
from defilade.rules.context import Context
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene, teams

if TYPE_CHECKING:
    from defilade.page.state.cut_art import CutArt
    from defilade.players.copies import Copier, Copy

T = TypeVar("T")
Place = Literal["chat", "wiki", "frame", "file"]
Syntax = Literal["Markdown", "MediaWiki", "BBCode", "HTML"]
FrameKind = Literal["html", "address"]
FileKind = Literal["json", "png", "svg"]
Part = Literal["shot", "fight", "map", "view"]

WHOLE_MAP, GM, TEAM = "whole-map", "gm", "team:"
EVERY_STEP, NO_STEP = "every", "now"


@dataclass
class ShareForm:
    """It is about one scene, and starts afresh with the next."""

    place: Place = "chat"
    # None is the party. Any other lasts only while the dialog is open.
    audience: str | None = None
    syntax: Syntax = "Markdown"
    frame: FrameKind = "html"
    file: FileKind = "json"
    # Each of these three needs a file to be uploaded, so none is on at first.
    with_picture: bool = False
    with_art: bool = False
    comes_alive: bool = False
    picture_url: str = ""
    file_url: str = ""
    # Until they are chosen, they suit the place. A step may be a number from 0.
    chosen_part: Part | None = None
    chosen_width: int | None = None
    chosen_step: str = EVERY_STEP

    @property
    def part(self) -> Part:
        return self.chosen_part or ("shot" if self.place == "chat" else "map")

    @property
    def width(self) -> int:
        return self.chosen_width or (1200 if self.place == "chat" else 1800)

    @property
    def step(self) -> str:
        """A clipboard holds one picture."""
        if self.place == "chat" and self.chosen_step == EVERY_STEP:
            return NO_STEP
        return self.chosen_step


class Sharing:
    def __init__(self, document: Document[Any], viewer: Viewer, host: Host) -> None:
        self._document, self._viewer, self._host = document, viewer, host
        self.kept = Remembered()
        self.form = ShareForm()
        self.step_rows = StepRows()

    @property
    def audiences(self) -> dict[str, str | None]:
        """Each that may be chosen, with its team. A player can share no more than they have."""
        viewer = self._viewer
        if viewer.team is not None:
            return {TEAM + viewer.team: viewer.team}
        if viewer.guest:
            return {WHOLE_MAP: None}
        party = present_party(viewer.scene)
        party_first = sorted(teams(viewer.scene), key=lambda team: team != party)
        return {**{TEAM + team: team for team in party_first}, WHOLE_MAP: None, GM: None}

    @property
    def needs_party(self) -> bool:
        """Whether nothing can be handed out until the GM says for whom."""
        viewer = self._viewer
        if viewer.team is not None or viewer.guest or self.form.audience in self.audiences:
            return False
        return present_party(viewer.scene) is None

    @property
    def audience(self) -> str:
        if self.needs_party:
            raise SceneError("Say first which team the players play, under Share.")
        known, chosen = self.audiences, self.form.audience
        return chosen if chosen and chosen in known else next(iter(known))

    @property
    def scene(self) -> Scene:
        if self.audience == GM or self._viewer.guest:
            return self._made("scene", GM, lambda: self._viewer.focused(self._document.scene))
        team = self.audiences[self.audience]
        copy = self._handout(team).scene
        return self.kept("cut", Same(copy), self.cut_art, copy)

    @property
    def steps(self) -> list[int | None]:
        """Those that there is to be a picture of. None is the map as it stands."""
        numbers, chosen = range(len(self.scene.steps)), self.form.step
        if chosen == NO_STEP or not numbers:
            return [None]
        return [number for number in numbers if str(number) == chosen] or [*numbers]

    @property
    def cautions(self) -> list[str]:
        if self.audience == GM or not self._viewer.is_gm:
            return []
        from defilade.players.cautions import cautions

        team = self.audiences[self.audience]
        copy = self._handout(team)
        return self.kept("cautions", Same(copy), cautions, self._document.scene, copy, team)

    def copy_for(self, team: str | None) -> "Copy":
        """Of the map as it stands, without its steps."""
        return self._made("copy", team, lambda: self._copier.copy(self._context(), team))

    def _handout(self, team: str | None) -> "Copy":
        from defilade.players.handouts import handout

        return self._made("handout", team, lambda: handout(self._context(), team, self._copier))

    @cached_property
    def _copier(self) -> "Copier":
        from defilade.players.copies import Copier

        return Copier()

    @cached_property
    def cut_art(self) -> "CutArt":
        from defilade.page.state.cut_art import CutArt

        return CutArt(self._host)

    def _context(self) -> Context:
        context = self._document.context
        return context.at(self._viewer.focused(context.scene))

    def _made(self, name: str, whose: str | None, make: Callable[[], T]) -> T:
        viewer = self._viewer
        inputs = Same(self._document.scene), viewer.source, viewer.target, dict(viewer.attack)
        return self.kept(name, (whose, inputs), make)
