"""The players' screen: a second view of the open document, drawn from one team's copy alone."""

from dataclasses import replace
from typing import Any

from defilade.editor.gesture import Sketch
from defilade.page.app import App
from defilade.page.onlookers_view import OnlookersView, shot_for_onlookers, storey_of_the_action
from defilade.page.state.cut_art import CutArt
from defilade.page.state.host import Host
from defilade.players.copies import Copy
from defilade.players.dragging import seen_of_a_drag
from defilade.remembered import Remembered, Same
from defilade.scene.changes import Change
from defilade.scene.model import Scene
from defilade.slices import Slice

# Until there is a team: one that no token has, and so sees nothing.
_NOBODY = "\0"


class PlayersScreen:
    """It lasts as long as one window shows one team. `view` is the page that they would have.

    With no team it shows the fog on a blank scene, and nothing of the GM's.
    """

    def __init__(self, gm: App, team: str | None, cut_art: CutArt) -> None:
        self._gm, self._settings, self._cut_art = gm, gm.screen, cut_art
        document = gm.document if team else None
        self.view = App(Host(embedded=True), None, lambda: None, document, gm.screen.layout)
        self.view.viewer.finished = self._with_art_cut
        self.view.viewer.view_as(team or _NOBODY)
        self.view.viewer.lags = True
        self.view.pings = gm.pings
        self._onlookers, self._kept = OnlookersView(self.view, gm.screen), Remembered()

    @property
    def working(self) -> bool:
        return self._onlookers.working

    def frame(self, hurried: bool, time: Slice) -> dict[str, Any] | None:
        """What has changed, if anything has."""
        self.view.viewer.catch_up()
        if self.view.document is self._gm.document:
            self._follow()
        stage = self._gm.layout.stage if self._settings.follows else None
        return self._onlookers.frame(hurried, time, stage)

    def _with_art_cut(self, copy: Copy) -> Copy:
        return replace(copy, context=copy.context.at(self._cut_art(copy.scene)))

    def _follow(self) -> None:
        gm, viewer = self._gm.viewer, self.view.viewer
        inputs = Same(gm.preview), Same(viewer.scene)
        viewer.preview = gm.preview and self._kept("drag", inputs, self._dragged, gm.preview)
        viewer.aim(*shot_for_onlookers(gm, viewer))
        lag = self._gm.hand.tool.sketch.lag if gm.preview else None
        carried = [key for key in gm.selection if key in viewer.shown.figures] if lag else []
        viewer.selection, self.view.hand.tool.sketch = (
            tuple(carried),
            Sketch(lag=lag if carried else None),
        )
        viewer.storey = self._storey()

    def _dragged(self, preview: Scene) -> Scene | None:
        viewer, moving = self.view.viewer, Change.between(self._gm.viewer.scene, preview).new
        assert viewer.copy
        seen = seen_of_a_drag(viewer.copier, viewer.copy, self._gm.document.context, moving)
        return None if seen is viewer.scene else seen

    def _storey(self) -> str | None:
        """The GM's, if it follows her."""
        viewer, storey = self.view.viewer, self._gm.viewer.storey
        if self._settings.follows and storey in viewer.context.terrain.relief.levels:
            return storey
        return storey_of_the_action(viewer)


class ScreenFeed:
    """Frames for whichever window is open, and whichever team it is to show."""

    def __init__(self, gm: App) -> None:
        self._gm, self._cut_art = gm, CutArt(gm.host, quick=True)
        self._screen: PlayersScreen | None = None
        self._subject: object = None

    @property
    def working(self) -> bool:
        return self._screen is not None and self._screen.working

    def frame(self, hurried: bool, time: Slice) -> dict[str, Any] | None:
        gm, settings = self._gm, self._gm.screen
        team = settings.team(gm.document.scene)
        if (subject := (settings.window, team)) != self._subject:
            self._subject = subject
            if self._screen:
                self._screen.view.leave()
            self._screen = PlayersScreen(gm, team, self._cut_art) if settings.window else None
        return self._screen.frame(hurried, time) if self._screen else None
