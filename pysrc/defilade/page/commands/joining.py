"""A player's commands at someone else's live table, and what their browser reports of it."""

from typing import Any

from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.live.messages import Hello, Leaving
from defilade.page.live.viewer import RemoteViewer
from defilade.page.state.device import Device, Reach
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Hash, Picture
from defilade.scene.values import Text


def say_hello(app: App) -> None:
    device = _device(app)
    hello = edits.make(Hello, key=device.key, name=device.name, is_screen=device.is_screen)
    app.host.ask("to-gm", hello.text)


def _device(app: App) -> Device:
    if app.device is None:
        raise SceneError("This page is at no live table.")
    return app.device


def _viewer(app: App) -> RemoteViewer:
    _device(app)
    assert isinstance(app.viewer, RemoteViewer)
    return app.viewer


def _invited(
    app: App, key: str, name: Text, is_screen: bool, relay: str, turn: str, is_paired: bool
) -> None:
    device = _device(app)
    device.key, device.name, device.is_screen = key, name, is_screen
    device.relay, device.turn, device.is_paired = relay, turn, is_paired


def _name(app: App, name: Text) -> None:
    _device(app).name = name.strip()


def _join(app: App, as_screen: bool) -> None:
    device = _device(app)
    if not (device.name or as_screen):
        raise SceneError("Type your name first, so that the GM knows who is asking.")
    device.is_screen, device.farewell = as_screen, None
    app.host.ask("join-table", device.name, as_screen)


def _reached(app: App, reach: Reach, reply_code: str = "") -> None:
    device = _device(app)
    was_connected = device.reach == "connected"
    device.reach, device.reply_code = reach, reply_code
    if reach == "connected":
        say_hello(app)
    elif was_connected:
        device.inbox.append(None)
    if reach == "pairing":
        app.layout.dialog = "join"


def _from_gm(app: App, data: bytes) -> None:
    _device(app).inbox.append(data)


def _art(app: App, storey: str | None, picture: dict[str, Any] | None) -> None:
    device = _device(app)
    if picture is None:
        device.art.pop(storey, None)
    else:
        device.art[storey] = edits.make(Picture, **picture)
    device.has_new_art = True


def _portrait(app: App, key: Hash, held: Hash) -> None:
    device = _device(app)
    device.portraits[key], device.has_new_art = held, True


def _keep_copy(app: App) -> None:
    _device(app).is_due_to_be_kept = True


def _try(app: App) -> None:
    if (viewer := _viewer(app)).is_trying:
        viewer.stop_trying()
    else:
        viewer.is_trying = True


def _do_the_try(app: App) -> None:
    _viewer(app).do_the_try()


def _leave(app: App) -> None:
    _device(app)
    app.host.ask("to-gm", Leaving().text)
    app.host.ask("leave-table")


COMMANDS: Commands = {
    **needing(
        Right.LOOK,
        {
            "from-gm": _from_gm,
            "keep-copy": _keep_copy,
            "player-name": _name,
            "join-table": _join,
            "leave-table": _leave,
            "try": _try,
            "do-the-try": _do_the_try,
        },
    ),
    # Only the browser sends these.
    **needing(
        Right.EDIT,
        {"invited": _invited, "reached": _reached, "table-art": _art, "table-portrait": _portrait},
    ),
}
