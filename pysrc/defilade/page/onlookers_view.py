"""The frames of a screen that is only looked at: the map, the turn and the ruling."""

from typing import Any

from defilade.editor.viewer import Viewer
from defilade.geometry.plane import Box
from defilade.page.app import App
from defilade.page.layer_changes import LayerChanges
from defilade.page.map_view import MapView
from defilade.page.panels import onlookers
from defilade.page.state.screen_settings import ScreenSettings
from defilade.remembered import Remembered, Same
from defilade.render.backdrop import extent
from defilade.render.framing import fight_boxes
from defilade.render.markup import Markup
from defilade.scene.model import Area, Token
from defilade.slices import Slice

# In squares: a token this near the edge of the screen has the camera move.
_EDGE = 0.8


class OnlookersView:
    """`view` is the page that they would have."""

    def __init__(self, view: App, settings: ScreenSettings) -> None:
        self._view, self._settings = view, settings
        self._map, self._changes = MapView(view), LayerChanges()
        self._kept = Remembered()
        self._regions: dict[str, Markup] = {}
        self._framed: object = None
        self._first = True

    @property
    def working(self) -> bool:
        return self._map.progress < 1

    def frame(self, hurried: bool, time: Slice, gms_stage: Box | None) -> dict[str, Any] | None:
        """What has changed, if anything has. With `gms_stage`, the camera follows hers."""
        view = self._view
        regions = {"turn": onlookers.turn(view.card), "news": onlookers.news(view.card)}
        if self._map.spread_areas(hurried, time):
            regions["headline"] = onlookers.ruling(view.card, hurried)
        regions = {name: new for name, new in regions.items() if self._regions.get(name) != new}
        self._regions |= regions
        layers = self._changes(view.viewer.here, self._map.layers(hurried, time))
        camera, first, self._first = self._camera(gms_stage), self._first, False
        if not (layers or regions or camera):
            return None
        return {"afresh": first, "layers": layers, "regions": regions, "camera": camera}

    def _camera(self, gms_stage: Box | None) -> dict[str, Any] | None:
        """Left to itself it moves only when it must, and under miniatures not at all."""
        settings, viewer = self._settings, self._view.viewer
        inches = settings.inches if settings.true_size else None
        if gms_stage:
            boxes = [gms_stage]
            subject: object = boxes
        else:
            scene = viewer.scene
            fight = fight_boxes(scene, viewer.source, viewer.target)
            boxes = fight[1:2] if inches and fight else [extent(scene), *fight]
            subject = self._view.view, viewer.storey
            if not inches and viewer.preview is None and self._has_outgrown():
                self._framed = None
        how = {"inches": inches, "exactly": bool(gms_stage), "turns": settings.quarter_turns}
        if (subject, how) == self._framed:
            return None
        self._framed = subject, how
        return {"boxes": boxes, **how}

    def _has_outgrown(self) -> bool:
        """Whether a change has brought someone into play beyond the edge of the screen."""
        viewer, (left, top, right, bottom) = self._view.viewer, self._view.layout.stage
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


def shot_for_onlookers(gm: Viewer, team: Viewer) -> tuple[str | None, str | None]:
    """The GM's attacker and target, as far as the team knows of them."""
    find, acting = team.shown.world.find, team.acting
    source = gm.source if isinstance(find(gm.source), Token | Area) else acting
    aimed = source == gm.source and isinstance(find(gm.target), Token)
    # A foe that is only picked out would show whose turn it is.
    if not aimed and isinstance(foe := find(source), Token) and foe.team != team.team:
        source = acting
    return source, gm.target if aimed else None


def storey_of_the_action(viewer: Viewer) -> str | None:
    """The attacker's, or that of one of the team."""
    if attacker := viewer.world.find(viewer.source):
        return attacker.storey
    ours = viewer.context.watchers(viewer.team or "")
    here = any(one.storey == viewer.storey for one in ours)
    return viewer.storey if here else ours[0].storey if ours else None
