"""My scenes: opening, renaming, deleting and backing up what is stored."""

import time
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from defilade.editor.rights import Right
from defilade.formats.native import dumps
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.opening import new_scene, show
from defilade.page.snippets import file_name
from defilade.page.state.my_scenes import MyScenes
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.storage import backups
from defilade.storage.store import StorageError


def scenes_of(app: App) -> MyScenes:
    if app.scenes is None:
        raise SceneError("An embed stores nothing.")
    return app.scenes


def _awaited(work: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """A command that waits on storage, after which the lists are read again."""

    @wraps(work)
    def command(app: App, *arguments: Any) -> None:
        async def run(scenes: MyScenes) -> None:
            try:
                await work(app, *arguments)
            finally:
                await scenes.refresh()

        app.tasks.spawn(run(scenes_of(app)))

    return command


@_awaited
async def _list(app: App) -> None:
    app.layout.dialog, scenes_of(app).emptying = "library", False
    app.notices.dismiss("storage", "backup")


@_awaited
async def _open(app: App, scene_id: str) -> None:
    show(app, *await scenes_of(app).load(scene_id))


@_awaited
async def _rename(app: App, scene_id: str, name: str) -> None:
    if app.document.home.id == scene_id:
        app.viewer.commit(edits.amend(app.viewer.scene, name=name.strip() or None))
        scenes_of(app).follow()
    else:
        await scenes_of(app).rename(scene_id, name.strip() or None)


@_awaited
async def _duplicate(app: App, scene_id: str) -> None:
    await scenes_of(app).library.duplicate(scene_id)


@_awaited
async def _delete(app: App, scene_id: str, name: str, for_good: bool = False) -> None:
    home = app.document.home
    was_open = home.id == scene_id
    try:
        await scenes_of(app).delete(scene_id, for_good)
    except StorageError as error:
        erase = [("Erase it for good", ["delete-scene", scene_id, name, True])]
        app.notices.tell(f"{error} {name} could not go to the bin.", key="deleted", actions=erase)
        return
    if was_open and app.document.home is home:
        new_scene(app)
        app.layout.dialog = "library"
    if for_good:
        app.notices.tell(f"{name} is erased.", key="deleted")
        scenes_of(app).retry()
    else:
        undo = [("Bring it back", ["bring-back", scene_id])]
        app.notices.tell(f"{name} is in the bin.", key="deleted", actions=undo)


@_awaited
async def _bring_back(app: App, scene_id: str) -> None:
    app.notices.dismiss("deleted")
    await scenes_of(app).library.bring_back(scene_id)


def _ask_to_empty(app: App, asking: bool) -> None:
    scenes_of(app).emptying = asking


@_awaited
async def _empty_bin(app: App, scene_ids: list[str]) -> None:
    scenes_of(app).emptying = False
    app.notices.dismiss("deleted")
    await scenes_of(app).library.erase(scene_ids)
    scenes_of(app).retry()


@_awaited
async def _download(app: App, scene_id: str, name: str) -> None:
    unsaved = scenes_of(app).unsaved_by_id.get(scene_id)
    text = dumps(unsaved) if unsaved else await backups.file_of(scenes_of(app).library, scene_id)
    app.host.ask("download", file_name(name, ".defilade.json"), text)


@_awaited
async def _backup(app: App) -> None:
    scenes = scenes_of(app)
    await scenes.autosave.flush()
    name = f"defilade-backup-{time.strftime('%Y-%m-%d')}.json"
    app.host.ask("download", name, await backups.backup(scenes.library, scenes.unsaved_by_id))
    app.notices.dismiss("backup")
    await scenes.note_backups(made=time.time())


def _download_unsaved(app: App) -> None:
    for scene in scenes_of(app).unsaved_by_id.values():
        app.host.ask("download", file_name(scene.name, ".defilade.json"), dumps(scene))


def _persistent(app: App, granted: bool) -> None:
    scenes_of(app).persistent = granted


def _leaving(app: App) -> None:
    scenes_of(app).hand_over()


COMMANDS: Commands = {
    **needing(Right.LOOK, {"leaving": _leaving, "persistent": _persistent}),
    **needing(
        Right.EDIT,
        {
            "library": _list,
            "open-scene": _open,
            "rename-scene": _rename,
            "duplicate-scene": _duplicate,
            "delete-scene": _delete,
            "bring-back": _bring_back,
            "ask-to-empty": _ask_to_empty,
            "empty-bin": _empty_bin,
            "download-scene": _download,
            "download-unsaved": _download_unsaved,
            "backup": _backup,
        },
    ),
}
