"""What is shown: dialogs, the players' view, the theme and the camera."""

from typing import Annotated, Literal

from pydantic import Field

from defilade.editor.rights import Right
from defilade.geometry.plane import bounds, middle_of
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Handler, needing
from defilade.page.state.layout import Dialog, Theme
from defilade.page.state.sharing import ShareForm
from defilade.render.backdrop import extent
from defilade.render.framing import box_of, fight_boxes
from defilade.scene.errors import SceneError
from defilade.scene.model import blank_scene, check_team
from defilade.scene.storeys import next_to, storey_named

_OPEN_TO_ALL = (None, "menu", "palette", "compare", "sightings", "share", "help", "join")
# So few can be told apart even when they are small.
_FEW_TOKENS = 6
_BLANK_RADIUS = 4


def fit(app: App, box: list[float] | None = None) -> None:
    app.host.ask("fit", [box or extent(app.viewer.scene)])
    if app.layout.dialog == "menu":
        app.layout.dialog = None


def frame(app: App) -> None:
    """As a scene opens: all of it, unless its tokens would then be too small to play with."""
    viewer = app.viewer
    whole, fight = extent(viewer.scene), fight_boxes(viewer.scene, viewer.source, viewer.target)
    if app.host.embedded:
        # However small the frame is, its reader must see both ends of the shot.
        fight = fight[:-1]
    if app.layout.step is not None and app.arrivals.original:
        app.host.ask("fit", [box_of(app.arrivals.original, "fight", in_steps=True)])
    elif viewer.guest and fight:
        app.host.ask("fit", fight)
    elif whole == extent(blank_scene()):
        # On a phone the whole of a blank map would make its first tokens too small to hit.
        app.host.ask("fit", [whole, bounds([middle_of([whole[:2], whole[2:]])], _BLANK_RADIUS)])
    else:
        app.host.ask("fit", [whole, *fight], len(viewer.scene.tokens) <= _FEW_TOKENS)


def _fit_fight(app: App) -> None:
    """Everyone, however small. Asked again, it closes in as when the scene opened."""
    viewer = app.viewer
    boxes = fight_boxes(viewer.scene, viewer.source, viewer.target)
    boxes = boxes or [extent(viewer.scene)]
    app.host.ask("fit-by-turns", boxes[:2], boxes)


def enter_view(app: App, team: str | None) -> None:
    """Whatever was on show for one viewer goes, for it may name what the next must not know."""
    app.hand.take()
    app.viewer.view_as(team)
    app.card.clear()
    app.studies.choose(None)
    app.sharing.form, app.layout.dialog = ShareForm(), None
    app.notices.keep_only("unsaved", "update")


def view_as(app: App, team: str) -> None:
    enter_view(app, check_team(app.viewer.scene, team) if team else None)
    if team and app.scenes:
        app.scenes.pin()


def _storey(app: App, storey: str) -> None:
    app.hand.cancel()
    app.viewer.show_storey(storey_named(app.viewer.scene, storey or None))


def _next_storey(app: App, way: Literal[1, -1]) -> None:
    for storey in next_to(app.viewer.scene, app.viewer.storey, way)[:1]:
        _storey(app, storey or "")


def _gm_view(app: App) -> None:
    if app.viewer.team is not None and not app.viewer.guest:
        enter_view(app, None)


def _dialog(app: App, name: Dialog | None = None) -> None:
    app.hand.cancel()
    if name == "sightings":
        app.studies.choose(name)
    elif app.studies.mode == "sightings":
        app.studies.choose(None)
    app.layout.dialog, app.layout.search, app.sharing.form.audience = name, "", None
    app.layout.how_many = 1
    app.notices.dismiss("deleted")


def _search(app: App, typed: str) -> None:
    app.layout.search = typed


def _dialog_right(app: App, name: Dialog | None = None) -> Right:
    if name == "join" and app.device is None:
        raise SceneError("This page is at no live table.")
    return Right.LOOK if name in _OPEN_TO_ALL else Right.EDIT


def _view(
    app: App,
    left: float,
    top: float,
    right: float,
    bottom: float,
    pixel: float,
    stage: Annotated[list[float], Field(min_length=4, max_length=4)] | None = None,
) -> None:
    viewport = left, top, right, bottom
    app.layout.look(viewport, pixel, stage or viewport)


def _all_grades(app: App, shown: bool) -> None:
    app.layout.all_grades = shown


def _zoom(app: App, factor: float) -> None:
    app.host.ask("zoom", factor)


def _theme(app: App, theme: Theme) -> None:
    app.layout.theme = theme
    app.host.ask("theme", theme)


def _offline(app: App, news: bool) -> None:
    app.host.offline = True
    if news:
        app.notices.tell("Ready for offline use.")


def _update(app: App) -> None:
    app.notices.tell("A new version is ready.", key="update", actions=[("Reload now", ["reload"])])


def _reload(app: App) -> None:
    app.host.ask("update")


def _dismiss(app: App, key: str) -> None:
    app.notices.dismiss(key)


def _expire_note(app: App, number: int) -> None:
    app.notices.expire_note(number)


def _notify(app: App, message: str) -> None:
    app.notices.tell(message)


def _restarted(app: App, message: str) -> None:
    app.notices.tell(message, key="restarted")


def _complain(app: App, message: str) -> None:
    app.notices.complain(message)


COMMANDS: Commands = {
    **needing(
        Right.LOOK,
        {
            "fit": fit,
            "fit-fight": _fit_fight,
            "all-grades": _all_grades,
            "search": _search,
            "storey": _storey,
            "next-storey": _next_storey,
            # The way out is in plain sight: the players' view keeps honest people from spoilers.
            "gm-view": _gm_view,
            "view": _view,
            "zoom": _zoom,
            "theme": _theme,
            "offline": _offline,
            "update": _update,
            "reload": _reload,
            "dismiss": _dismiss,
            "expire-note": _expire_note,
            "notify": _notify,
            "restarted": _restarted,
            "complain": _complain,
        },
    ),
    "dialog": Handler(_dialog_right, _dialog),
    "view-as": Handler(Right.EDIT, view_as),
}
