"""Taking a scene out: as a file, a picture, a link or a snippet."""

import re

from defilade.formats import links, native
from defilade.page.app import App
from defilade.page.commands.handler import Commands
from defilade.page.prerender import PICTURE_WIDTH
from defilade.page.sharing import link_to, shared_scene
from defilade.render.picture import bare_map, picture_of
from defilade.rules.redact import redact
from defilade.scene.model import Scene

# A remembered picture of a larger map would cost more to make than it saves.
_MOST_REMEMBERED = 3000


def file_name(name: str | None, suffix: str) -> str:
    """One that every system, and every wiki's link syntax, takes as it is."""
    return (re.sub(r"[^\w-]+", "-", name or "").strip("-")[:60] or "battle-map") + suffix


def _own_scene(app: App) -> Scene:
    editor = app.editor
    return redact(editor.focused(), editor.team) if editor.team else editor.focused()


def _download(app: App, kind: str) -> None:
    scene = _own_scene(app)
    if kind == "uvtt":
        from defilade.formats import uvtt

        text, notes = uvtt.write(scene)
        app.effect("download", file_name(scene.name, ".dd2vtt"), text)
        if notes:
            app.notify("Exported as Universal VTT.", *notes, key="report")
    else:
        text = native.dumps(scene, pictures=kind == "scene")
        app.effect("download", file_name(scene.name, ".defilade.json"), text)
    app.dialog = None


def _download_shared(app: App, kind: str) -> None:
    scene = shared_scene(app)
    if kind == "json":
        app.effect("download", file_name(scene.name, ".json"), native.dumps(scene))
        return
    name, svg = file_name(scene.name, f".{kind}"), picture_of(scene).svg
    if kind == "png":
        app.effect("download-png", name, svg, links.pack(scene))
    else:
        app.effect("download", name, svg)


def _first_picture(app: App) -> str | None:
    """What the next visit shows while Python starts. It has no secrets, as players may see."""
    scene = app.editor.scene
    if app.editor.team:
        return None
    if (
        sum(len(obstacle.points) for obstacle in scene.obstacles[:_MOST_REMEMBERED])
        > 2 * _MOST_REMEMBERED - 2
    ):
        return None
    return bare_map(redact(app.editor.focused()).model_copy(update={"assets": {}}), PICTURE_WIDTH)


COMMANDS: Commands = {
    "download": _download,
    "download-shared": _download_shared,
    "first-picture": _first_picture,
    "editor-link": lambda app: link_to(app.address, app.editor.focused()),
}
