"""One team's side of a live table, on the GM's page: its copy, and its players' requests."""

from collections.abc import Sequence
from typing import Any

from defilade.page.app import App
from defilade.page.commands.dispatch import run_among
from defilade.page.commands.requests import REQUESTS
from defilade.page.live.fog import affordable
from defilade.page.live.messages import Answer, Patch, Request
from defilade.page.live.patches import CopyWriter
from defilade.page.state.host import Host
from defilade.page.state.table import Seat
from defilade.players.art import Cut, with_art_cut
from defilade.players.exploring import remembered, with_memory
from defilade.players.sight import Ground
from defilade.remembered import Remembered
from defilade.scene import limits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Explored, Scene
from defilade.scene.storeys import from_the_bottom, picture_on, with_picture


class TeamFeed:
    """`view` is the page that the team would have. `art` says what the browser is to cut for it."""

    def __init__(self, gm: App, team: str) -> None:
        self.view = App(Host(embedded=True), None, lambda: None, gm.document)
        self.view.viewer.view_as(team)
        self.view.viewer.lags = True
        self.art: list[dict[str, Any]] = []
        self._writer = CopyWriter()
        self._written: Scene | None = None
        self._ground: Ground | None = None
        self._kept = Remembered()
        # By seat, the mark on the steps that it may undo.
        self._sittings: dict[int, object] = {}

    def patch(self) -> Patch:
        """What has changed in the copy since the last call."""
        viewer = self.view.viewer
        viewer.catch_up()
        if viewer.scene is self._written:
            return {}
        self._written = viewer.scene
        return self._writer.write(self._without_art(self._with_affordable_fog(viewer.scene)))

    def whole(self) -> Patch:
        return self._writer.whole()

    def tokens_of(self, seat: Seat) -> list[str]:
        scene = self.view.viewer.scene
        return [t.id for t in scene.tokens if t.id in seat.tokens and t.team == scene.audience]

    def answer(self, seat: Seat, request: Request) -> Answer:
        """Carry out a request, with no more than that player's rights."""
        view, viewer = self.view, self.view.viewer
        viewer.own = frozenset(self.tokens_of(seat))
        viewer.sitting = self._sittings.setdefault(seat.number, object())
        viewer.catch_up()
        viewer.warning = ""
        view.card.clear()
        try:
            run_among(REQUESTS, view, request.command)
            lines, error = _within_limits(view.card.result), None
        except SceneError as refusal:
            lines, error = [], str(refusal)[: limits.NOTES]
        finally:
            self._sittings[seat.number], viewer.own = viewer.sitting, None
            view.host.take_effects()
        return Answer(number=request.number, lines=lines, error=error, can_undo=viewer.can_undo)

    def _with_affordable_fog(self, copy: Scene) -> Scene:
        def fog() -> tuple[Explored, ...]:
            known = remembered(copy, copy.audience)
            # The first copy is no move, and may be as large as it is.
            self._ground = known if self._ground is None else affordable(self._ground, known, copy)
            return with_memory(copy, copy.audience or "", self._ground).explored

        inputs = copy.explored, [(token.x, token.y) for token in copy.tokens]
        return copy.model_copy(update={"explored": self._kept("fog", inputs, fog)})

    def _without_art(self, copy: Scene) -> Scene:
        """Pictures travel apart, and the GM's aim is her own."""
        cuts: list[Cut] = []
        scene = with_art_cut(copy, cuts.append)
        storeys = {
            art.hash: key for key in from_the_bottom(scene) if (art := picture_on(scene, key))
        }
        self.art = [_recipe(cut, storeys.get(cut.key)) for cut in cuts]
        for storey in storeys.values():
            scene = with_picture(scene, storey, None)
        return scene.model_copy(update={"focus": None})


def _recipe(cut: Cut, storey: str | None) -> dict[str, Any]:
    source = cut.url.removeprefix(ASSET)
    if cut.lies_at is None:
        return {"source": source, "portrait": cut.key}
    where = {"storey": storey, "liesAt": cut.lies_at, "blocks": cut.blocks, "isFlat": cut.lowest}
    return {"source": source, **where}


def _within_limits(lines: Sequence[str]) -> list[str]:
    return [line[: limits.NOTES] for line in lines]
