"""The players' screen: a second view of the open document, drawn from one team's copy alone."""

from dataclasses import replace
from typing import Any

from defilade.editor.gesture import Sketch
from defilade.geometry.plane import Box
from defilade.page.app import App
from defilade.page.layer_changes import LayerChanges
from defilade.page.map_view import MapView
from defilade.page.panels import onlookers
from defilade.page.state.cut_art import CutArt
from defilade.page.state.host import Host
from defilade.players.copies import Copy
from defilade.players.dragging import seen_of_a_drag
from defilade.remembered import Remembered, Same
from defilade.render.backdrop import extent
from defilade.render.framing import fight_boxes
from defilade.render.markup import Markup
from defilade.scene.changes import Change
from defilade.scene.model import Area, Scene, Token
from defilade.slices import Slice

# In squares: a token this near the edge of the screen has the camera move.
_EDGE = 0.8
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
        self._map, self._changes = MapView(self.view), LayerChanges()
        self._kept = Remembered()
        self._regions: dict[str, Markup] = {}
        self._framed: object = None
        self._first = True

    @property
    def working(self) -> bool:
        return self._map.progress < 1

    def frame(self, hurried: bool, time: Slice) -> dict[str, Any] | None:
        """What has changed, if anything has."""
        view = self.view
        view.viewer.catch_up()
        if view.document is self._gm.document:
            self._follow()
        regions = {"turn": onlookers.turn(view.card), "news": onlookers.news(view.card)}
        if self._map.spread_areas(hurried, time):
            regions["headline"] = onlookers.ruling(view.card, hurried)
        regions = {name: new for name, new in regions.items() if self._regions.get(name) != new}
        self._regions |= regions
        layers = self._changes(view.viewer.here, self._map.layers(hurried, time))
        camera, first, self._first = self._camera(), self._first, False
        if not (layers or regions or camera):
            return None
        return {"afresh": first, "layers": layers, "regions": regions, "camera": camera}

    def _with_art_cut(self, copy: Copy) -> Copy:
        return replace(copy, context=copy.context.at(self._cut_art(copy.scene)))

    def _follow(self) -> None:
        gm, viewer = self._gm.viewer, self.view.viewer
        inputs = Same(gm.preview), Same(viewer.scene)
        viewer.preview = gm.preview and self._kept("drag", inputs, self._dragged, gm.preview)
        find, acting = viewer.shown.world.find, viewer.acting
        source = gm.source if isinstance(find(gm.source), Token | Area) else acting
        aimed = source == gm.source and isinstance(find(gm.target), Token)
        # A foe that is only picked out would show whose turn it is.
        if not aimed and isinstance(foe := find(source), Token) and foe.team != viewer.team:
            source = acting
        viewer.aim(source, gm.target if aimed else None)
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
        """The GM's if it follows her. Otherwise the attacker's, or that of one of the team."""
        viewer, storey = self.view.viewer, self._gm.viewer.storey
        if self._settings.follows and storey in viewer.context.terrain.relief.levels:
            return storey
        ours = viewer.context.watchers(viewer.team or "")
        if attacker := viewer.world.find(viewer.source):
            return attacker.storey
        here = any(one.storey == viewer.storey for one in ours)
        return viewer.storey if here else ours[0].storey if ours else None

    def _camera(self) -> dict[str, Any] | None:
        """Left to itself it moves only when it must, and under miniatures not at all."""
        settings, viewer = self._settings, self.view.viewer
        inches = settings.inches if settings.true_size else None
        boxes: list[Box] = [self._gm.layout.stage]
        subject: object = boxes
        if not settings.follows:
            scene = viewer.scene
            fight = fight_boxes(scene, viewer.source, viewer.target)
            boxes = fight[1:2] if inches and fight else [extent(scene), *fight]
            subject = self.view.view, viewer.storey
            if not inches and viewer.preview is None and self._has_outgrown():
                self._framed = None
        if (subject, inches) == self._framed:
            return None
        self._framed = subject, inches
        return {"boxes": boxes, "inches": inches, "exactly": settings.follows}

    def _has_outgrown(self) -> bool:
        """Whether a change has brought someone into play beyond the edge of the screen."""
        viewer, (left, top, right, bottom) = self.view.viewer, self._settings.layout.stage
        now = Same(viewer.scene), viewer.source, viewer.target
        if self._kept.has("looked", now):
            return False
        self._kept("looked", now, lambda: None)
        places = [(token.x, token.y) for token in viewer.here.tokens if not token.fallen]
        x0, y0, x1, y1 = extent(viewer.scene)
        grown = not self._kept.has("extent", (x0, y0, x1, y1)) and bool(viewer.scene.picture)
        self._kept("extent", (x0, y0, x1, y1), lambda: None)
        places += [(x0 + 2, y0 + 2), (x1 - 2, y1 - 2)] * grown
        return not all(
            left + _EDGE <= x <= right - _EDGE and top + _EDGE <= y <= bottom - _EDGE
            for x, y in places
        )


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
