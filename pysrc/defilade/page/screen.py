"""What the browser must change to show the page's state: only what differs from the last frame."""

from defilade.fight import turns
from defilade.geometry.plane import bounds
from defilade.page.app import App
from defilade.page.layer_changes import LayerChanges
from defilade.page.map_view import MapView
from defilade.page.messages import Frame, FrameState
from defilade.page.panels import (
    answer,
    dialogs,
    header,
    headline,
    hint,
    notices,
    party,
    play_bar,
    sheet,
    switcher,
    toolbar,
)
from defilade.page.panels.result import questions
from defilade.page.panels.unconfirmed import question
from defilade.render.markup import NOTHING, Content, Markup, joined, num, tag
from defilade.scene.model import Token, points_of
from defilade.slices import Slice

_STUDY_FRAMES_PER_PANEL = 6
_MOST_KEPT_IN_VIEW = 50
# In squares.
_MARGIN = 0.4


class Screen:
    def __init__(self, app: App) -> None:
        self._app = app
        self._map, self._changes = MapView(app), LayerChanges()
        self._regions: dict[str, Markup] = {}
        self._frames = 0
        self._answered: object = None
        self.stale = True

    def frame(self, hurried: bool, time: Slice) -> Frame:
        """`again` asks for another frame. A `hurried` one is in mid-drag, and redraws less."""
        app = self._app
        self.stale |= not hurried and app.tracing.work(time)
        # Even while an area spreads, or what was found for another viewer would stay on the map.
        app.studies.follow()
        is_spread = self._map.spread_areas(hurried, time)
        regions = self._judge(hurried, time) if is_spread else self._meanwhile()
        layers = self._changes(app.viewer.here, self._map.layers(hurried, time))
        # Last, for a dragged token's way round matters less than its badges.
        again = app.hand.tool.work(time)
        again |= not hurried and (app.studies.working or app.tracing.working)
        return {
            "layers": layers,
            "regions": self._region_changes(regions),
            "state": self._state(hurried),
            "effects": app.host.take_effects(),
            "again": again or self._map.progress < 1,
        }

    def frame_of_the_dialog(self) -> Frame:
        """For a device that is only a screen, whose map is drawn as onlookers have it."""
        regions = {"top": header.screens_corner(), "dialog": dialogs.dialog(self._app)}
        return {
            "layers": [],
            "regions": self._region_changes(regions),
            "state": {**self._state(False), "hurried": False, "progress": 1},
            "effects": self._app.host.take_effects(),
            "again": False,
        }

    def _judge(self, hurried: bool, time: Slice) -> dict[str, Markup]:
        """Go on with the studies, and write the regions that may have changed."""
        app = self._app
        if app.studies.working and not hurried:
            self._study(time)
        regions = {"headline": headline.headline(app.card)}
        if self.stale and not hurried:
            regions |= self._controls() | self._answers()
            self.stale, self._answered = False, app.view
        return regions

    def _study(self, time: Slice) -> None:
        app, studies = self._app, self._app.studies
        studies.work(time)
        self._frames += 1
        self.stale |= not studies.working or self._frames % _STUDY_FRAMES_PER_PANEL == 0
        if (best := studies.best_stands) and (attempt := app.card.attempt):
            pair = attempt.actor.center, attempt.target.center
            app.host.ask("reveal", *pair, *(stand.center for stand in best))

    def _meanwhile(self) -> dict[str, Markup]:
        """The last answers stay, dimmed, unless they are another scene's or another viewer's."""
        regions = self._controls() if self.stale else {}
        if self._answered != self._app.view:
            regions |= dict.fromkeys(("why", "corner", "play", "details", "announcer"), NOTHING)
            regions["headline"] = tag("h2", "Working out the area")
        return regions

    def forget_panels(self) -> None:
        """A refused entry leaves the markup as it was, but the field must be put back."""
        self._regions.clear()

    def _controls(self) -> dict[str, Markup]:
        app, viewer, layout = self._app, self._app.viewer, self._app.layout
        return {
            "top": header.header(app),
            "tools": NOTHING if app.host.embedded else toolbar.toolbar(viewer, app.hand.tool),
            "storeys": switcher.switcher(viewer),
            "hint": hint.hint(app),
            "tabs": sheet.tabs(app),
            "notices": NOTHING if layout.dialog else self._notices(),
            "dialog": dialogs.dialog(app),
        }

    def _notices(self) -> Markup:
        app, scene = self._app, self._app.document.scene
        asking = bool(app.screen.window) and app.viewer.is_gm and app.screen.team(scene) is None
        told = notices.notices(app.notices, in_dialog=False)
        return joined(
            [
                self._of_the_table(),
                question(app.viewer),
                not app.host.embedded and questions(app.card),
                told,
                asking and party.screen_question(scene),
            ]
        )

    def _of_the_table(self) -> Content:
        app = self._app
        # Imported here, so that the page starts without them.
        if app.device:
            from defilade.page.panels.seat import seat_notices

            return seat_notices(app, app.device)
        if app.table.is_running:
            from defilade.page.panels.table_notices import table_notices

            return table_notices(app)
        return None

    def _answers(self) -> dict[str, Markup]:
        app = self._app
        return {
            "play": NOTHING if app.host.embedded else play_bar.play_bar(app.card),
            "why": answer.reason(app),
            "corner": answer.corner(app),
            "details": sheet.details(app),
            "announcer": headline.announcement(app.card, app.hand.dragging, app.layout.cursor),
        }

    def _state(self, hurried: bool) -> FrameState:
        app, tab = self._app, self._app.layout.tab
        subject = tab if tab == "turns" else (tab, app.viewer.selection[:1], app.viewer.target)
        return {
            "tool": app.hand.tool.name,
            "carried": self._carried(),
            "dialog": app.layout.dialog or "",
            "page": tab if app.layout.expanded else "",
            "inView": self._kept_in_view() if app.layout.expanded else "",
            "hurried": hurried or self.stale,
            "progress": min(self._map.progress, app.tracing.progress),
            "fighting": turns.is_running(app.viewer.scene),
            # When this changes, the panel is about something else, and scrolls back to its top.
            "subject": repr(subject),
        }

    def _carried(self) -> list[str] | None:
        hand, viewer = self._app.hand, self._app.viewer
        if hand.is_pressed and not hand.dragging:
            return None
        return list(viewer.selection) if hand.tool.sketch.lag else []

    def _kept_in_view(self) -> str:
        """The box that an open sheet must not cover: what is being edited, or else the pair."""
        viewer = self._app.viewer
        pair = [viewer.world.find(key) for key in (viewer.source, viewer.target)]
        edited = viewer.chosen[:_MOST_KEPT_IN_VIEW] if self._app.layout.tab == "edit" else []
        things = [*filter(None, pair)] if all(one in pair for one in edited) else edited
        points = [point for thing in things for point in points_of(thing)]
        widest = max((thing.size for thing in things if isinstance(thing, Token)), default=1)
        return ",".join(map(num, bounds(points, widest / 2 + _MARGIN))) if points else ""

    def _region_changes(self, regions: dict[str, Markup]) -> dict[str, Markup]:
        changed = {name: new for name, new in regions.items() if self._regions.get(name) != new}
        self._regions |= changed
        return changed
