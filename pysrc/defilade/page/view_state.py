"""What is chosen and open on the page, as text from which another worker can take it up."""

import json
from contextlib import suppress

from defilade.page.app import App
from defilade.page.commands.dispatch import run
from defilade.page.commands.viewing import enter_view
from defilade.page.state.host import Command
from defilade.page.state.sharing import ShareForm
from defilade.scene.errors import SceneError
from defilade.storage.records import id_in

_OF_THE_VIEWER = ("storey", "snapping", "picked", "implied")
_OF_THE_LAYOUT = ("tab", "expanded", "all_grades", "step", "search", "how_many", "needs_party")
_OF_A_TOOL = ("chosen_team", "height", "secret", "shape", "reveals", "run_so_far")
# These show what was read from storage or from a file, and not the scene.
_UNRESTORED_DIALOGS = ("library", "offer", "placing", "sightings")


def view_of(app: App, taking: Command | None) -> str:
    """`taking` is the command that put the tool in hand."""
    viewer, layout, tool = app.viewer, app.layout, app.hand.tool
    view = {
        "scene": identity_of(app),
        "team": viewer.team,
        "guest": viewer.guest,
        "shot": [viewer.source, viewer.target],
        "selection": viewer.selection,
        "viewer": {name: getattr(viewer, name) for name in _OF_THE_VIEWER},
        "layout": {name: getattr(layout, name) for name in _OF_THE_LAYOUT},
        "dialog": None if layout.dialog in _UNRESTORED_DIALOGS else layout.dialog,
        "cursor": layout.cursor,
        "greeted": layout.greeting is not None,
        "share": vars(app.sharing.form),
        "study": [None if app.studies.mode == "sightings" else app.studies.mode, app.studies.team],
        "taking": taking,
        "tool": {name: getattr(tool, name) for name in _OF_A_TOOL if hasattr(tool, name)},
    }
    return json.dumps(view)


def identity_of(app: App) -> str:
    """Return a text that the open scene still has after a reload, unless another tab edits it."""
    home, scene = app.document.home, app.document.scene
    entry = home.entry
    for write in app.scenes.unfinished() if app.scenes else ():
        if id_in(write.guard) == home.id:
            entry = write.texts.get(write.guard, entry)
    return entry or f"{scene.name} {len(scene.tokens)} {len(scene.obstacles)}"


def is_view_of(app: App, text: str) -> bool:
    return bool(json.loads(text)["scene"] == identity_of(app))


def restore_view(app: App, text: str) -> Command | None:
    """Return the command that put the tool in hand."""
    view, viewer, layout = json.loads(text), app.viewer, app.layout
    viewer.guest = view["guest"]
    enter_view(app, view["team"])
    viewer.aim(*view["shot"])
    viewer.select(view["selection"])
    vars(viewer).update(view["viewer"])
    taking: Command | None = view["taking"]
    if taking:
        with suppress(SceneError):
            run(app, taking)
        app.host.take_effects()
    for name, value in view["tool"].items():
        if hasattr(app.hand.tool, name):
            setattr(app.hand.tool, name, value)
    app.studies.choose(*view["study"])
    vars(layout).update(view["layout"])
    layout.dialog, layout.cursor = view["dialog"], view["cursor"] and tuple(view["cursor"])
    # Not this opening's, for the example may have been edited since.
    layout.greeting = object() if view["greeted"] else None
    app.sharing.form = ShareForm(**view["share"])
    return taking
