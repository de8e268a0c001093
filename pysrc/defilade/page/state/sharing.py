"""What the Share dialog hands out, and to whom."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from defilade.editor.document import Document
from defilade.editor.viewer import Viewer
from defilade.remembered import Remembered, Same
from defilade.scene.model import Scene, teams

if TYPE_CHECKING:
    from defilade.players.copies import Copy

T = TypeVar("T")
Way = Literal["link", "picture", "embed"]

PLAYERS, GM, TEAM = "players", "gm", "team:"


@dataclass
class ShareForm:
    """It is about one scene, and starts afresh with the next."""

    way: Way = "link"
    audience: str = PLAYERS
    picture_url: str = ""


class Sharing:
    def __init__(self, document: Document[Any], viewer: Viewer) -> None:
        self._document, self._viewer = document, viewer
        self.kept = Remembered()
        self.form = ShareForm()

    @property
    def audiences(self) -> dict[str, str | None]:
        """Each that may be chosen, with its team. A team's view can share no more than itself."""
        viewer = self._viewer
        if viewer.team is not None:
            return {TEAM + viewer.team: viewer.team}
        return {PLAYERS: None, **{TEAM + team: team for team in teams(viewer.scene)}, GM: None}

    @property
    def audience(self) -> str:
        known = self.audiences
        return self.form.audience if self.form.audience in known else next(iter(known))

    @property
    def scene(self) -> Scene:
        if self.audience == GM:
            return self._made(GM, lambda: self._viewer.focused(self._document.scene))
        return self.copy_for(self.audiences[self.audience]).scene

    @property
    def cautions(self) -> list[str]:
        if self.audience == GM or not self._viewer.is_gm:
            return []
        from defilade.players.cautions import cautions

        team = self.audiences[self.audience]
        copy = self.copy_for(team)
        return self.kept("cautions", Same(copy), cautions, self._document.scene, copy, team)

    def copy_for(self, team: str | None) -> "Copy":
        def make() -> "Copy":
            field = self._document.field
            return self._viewer.copier.copy(field.at(self._viewer.focused(field.scene)), team)

        return self._made(("copy", team), make)

    def _made(self, name: object, make: Callable[[], T]) -> T:
        viewer = self._viewer
        inputs = Same(self._document.scene), viewer.source, viewer.target, dict(viewer.attack)
        return self.kept("shared", (name, inputs), make)
