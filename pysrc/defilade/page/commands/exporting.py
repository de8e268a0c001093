"""Taking a scene out: as a file, a picture, a link or a snippet."""

from typing import Literal

from defilade.editor.rights import Right
from defilade.formats import links, native
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.prerender import PICTURE_WIDTH
from defilade.page.snippets import file_name, link_to
from defilade.page.state.sharing import Way
from defilade.render.picture import bare_map, picture_of
from defilade.scene import edits
from defilade.scene.model import Scene

# A remembered picture of a larger map would cost more to make than it saves.
_MOST_REMEMBERED = 3000


def _own_scene(app: App) -> Scene:
    viewer = app.viewer
    return viewer.focused(viewer.scene) if viewer.team is None else app.sharing.scene


def _download(app: App, kind: Literal["scene", "bare", "uvtt"]) -> None:
    scene = _own_scene(app)
    if kind == "uvtt":
        from defilade.formats import uvtt

        text, notes = uvtt.write(scene, app.viewer.storey)
        app.host.ask("download", file_name(scene.name, ".dd2vtt"), text)
        if notes:
            app.notices.tell("Exported as Universal VTT.", *notes, key="report")
    else:
        text = native.dumps(scene, pictures=kind == "scene")
        app.host.ask("download", file_name(scene.name, ".defilade.json"), text)
    app.layout.dialog = None


def _download_shared(app: App, kind: Literal["json", "png", "svg"]) -> None:
    scene = app.sharing.scene
    name = file_name(scene.name, f".{kind}")
    if kind == "json":
        app.host.ask("download", name, native.dumps(scene))
    elif kind == "png":
        app.host.ask(
            "download-png", name, picture_of(scene, storey=app.viewer.storey).svg, links.pack(scene)
        )
    else:
        app.host.ask("download", name, picture_of(scene, storey=app.viewer.storey).svg)


def _first_picture(app: App) -> str | None:
    """What the next visit shows while Python starts. It has no secrets, as players may see."""
    obstacles = app.viewer.scene.obstacles[:_MOST_REMEMBERED]
    if not app.viewer.is_gm or sum(len(o.points) for o in obstacles) > 2 * _MOST_REMEMBERED - 2:
        return None
    return bare_map(edits.amend(app.sharing.copy_for(None).scene, assets={}), PICTURE_WIDTH)


def _editor_link(app: App) -> str:
    return link_to(app.host.address, _own_scene(app))


def _share_as(app: App, way: Way) -> None:
    app.sharing.form.way = way


def _share_with(app: App, audience: str) -> None:
    app.sharing.form.audience = audience


def _picture_url(app: App, url: str) -> None:
    app.sharing.form.picture_url = url


def _copy_snippet(app: App, name: str, text: str) -> None:
    app.host.ask("copy", text, f"{name} copied.")


# Each gives no more than the viewer is shown.
COMMANDS: Commands = needing(
    Right.LOOK,
    {
        "download": _download,
        "download-shared": _download_shared,
        "first-picture": _first_picture,
        "editor-link": _editor_link,
        "share-as": _share_as,
        "share-with": _share_with,
        "picture-url": _picture_url,
        "copy-snippet": _copy_snippet,
    },
)
