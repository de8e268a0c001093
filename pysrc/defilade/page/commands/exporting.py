"""Taking a scene out: as a file, a picture, a link or a snippet."""

from functools import partial
from typing import Literal
from zlib import crc32

from defilade.editor.rights import Right
from defilade.formats import links, native
from defilade.geometry.plane import Box
from defilade.page import shared_pictures, shared_text
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.prerender import PICTURE_WIDTH
from defilade.page.snippets import file_name, link_to
from defilade.page.state.sharing import FileKind, FrameKind, Part, Place, Syntax
from defilade.render.picture import WIDTHS, bare_map
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Scene

# A remembered picture of a larger map would cost more to make than it saves.
_MOST_REMEMBERED = 3000


def _own_scene(app: App) -> Scene:
    viewer = app.viewer
    return viewer.focused(viewer.scene) if viewer.team is None else app.sharing.scene


def _download(app: App, kind: Literal["scene", "bare", "uvtt"]) -> None:
    scene = _own_scene(app)
    if kind == "uvtt":
        from defilade.formats import uvtt

        text, notes = uvtt.write(scene, app.viewer.storey, partial(_repainted, app))
        app.host.ask("download", file_name(scene.name, ".dd2vtt"), text)
        if notes:
            app.notices.tell("Exported as Universal VTT.", *notes, key="report")
    else:
        text = native.dumps(scene, pictures=kind == "scene")
        app.host.ask("download", file_name(scene.name, ".defilade.json"), text)
    app.layout.dialog = None


def _repainted(app: App, url: str, frame: Box, size: tuple[int, int]) -> str:
    """The browser makes it, and the download waits for that."""
    name = f"e0{crc32(repr((url, frame, size)).encode()):08x}"
    source = url.removeprefix(ASSET)
    app.host.ask("cut", name, "export", source, frame, [[0, 0, 1, 1]], False, size)
    return ASSET + name


def _download_shared(app: App, kind: Literal["json", "png", "svg", "embed"]) -> None:
    scene = app.sharing.scene
    if kind == "json":
        app.host.ask("download", file_name(scene.name, ".json"), native.dumps(scene))
    elif kind == "embed":
        shared = shared_pictures.of_the_embed(app)
        app.host.ask("download", f"{shared.file}.svg", shared.drawn().svg)
    else:
        files = [_file_of(one, kind) for one in shared_pictures.pictures(app)]
        if len(files) > 1:
            app.host.ask("download-zip", file_name(scene.name, ".zip"), files)
        else:
            app.host.ask("download-png" if kind == "png" else "download", *files[0])


def _copy_image(app: App) -> None:
    app.host.ask("copy-png", *_file_of(shared_pictures.pictures(app)[0], "png"))


def _copy_shared(app: App) -> None:
    """The text is made at the tap, so that it has an address that was typed just before."""
    app.host.ask("copy", shared_text.text(app), f"{shared_text.name(app)} copied.")


def _file_of(picture: shared_pictures.Shared, kind: str) -> list[str]:
    """Its name and its markup, and for a PNG the scene that is to ride in it."""
    file = [f"{picture.file}.{kind}", picture.drawn().svg]
    return [*file, links.pack(picture.sheet.carried)] if kind == "png" else file


def _first_picture(app: App) -> str | None:
    """What the next visit shows while Python starts. It has no secrets, as players may see."""
    obstacles = app.viewer.scene.obstacles[:_MOST_REMEMBERED]
    if not app.viewer.is_gm or sum(len(o.points) for o in obstacles) > 2 * _MOST_REMEMBERED - 2:
        return None
    return bare_map(edits.amend(app.sharing.copy_for(None).scene, assets={}), PICTURE_WIDTH)


def _editor_link(app: App) -> str:
    return link_to(app.host.address, _own_scene(app))


def _share_to(app: App, place: Place) -> None:
    app.sharing.form.place = place


def _share_syntax(app: App, syntax: Syntax) -> None:
    app.sharing.form.syntax = syntax


def _share_frame(app: App, kind: FrameKind) -> None:
    app.sharing.form.frame = kind


def _share_file(app: App, kind: FileKind) -> None:
    app.sharing.form.file = kind


def _share_with(app: App, audience: str) -> None:
    app.sharing.form.audience = audience


def _picture_url(app: App, url: str) -> None:
    app.sharing.form.picture_url = url


def _file_url(app: App, url: str) -> None:
    app.sharing.form.file_url = url


def _share_part(app: App, part: Part) -> None:
    app.sharing.form.chosen_part = part


def _share_width(app: App, width: str) -> None:
    if not (width.isascii() and width.isdecimal() and WIDTHS[0] <= int(width[:9]) <= WIDTHS[1]):
        raise SceneError(f"must be from {WIDTHS[0]} to {WIDTHS[1]:,} pixels")
    app.sharing.form.chosen_width = int(width[:9])


def _share_step(app: App, step: str) -> None:
    app.sharing.form.chosen_step = step


def _share_extra(
    app: App, extra: Literal["with_picture", "with_art", "comes_alive"], wanted: bool
) -> None:
    setattr(app.sharing.form, extra, wanted)


# Each gives no more than the viewer is shown.
COMMANDS: Commands = needing(
    Right.LOOK,
    {
        "download": _download,
        "download-shared": _download_shared,
        "first-picture": _first_picture,
        "editor-link": _editor_link,
        "share-to": _share_to,
        "share-syntax": _share_syntax,
        "share-frame": _share_frame,
        "share-file": _share_file,
        "share-with": _share_with,
        "picture-url": _picture_url,
        "file-url": _file_url,
        "share-part": _share_part,
        "share-width": _share_width,
        "share-step": _share_step,
        "share-extra": _share_extra,
        "copy-image": _copy_image,
        "copy-shared": _copy_shared,
    },
)
