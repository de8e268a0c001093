"""The library of stored scenes, and which scene the page starts on."""

import time
from collections.abc import Awaitable, Callable

from defilade.page.app import App, Notice
from defilade.page.commands.exporting import file_name
from defilade.page.commands.handler import Commands
from defilade.page.commands.opening import new_scene, open_example, open_file, open_link, show
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.storage.library import Library, MissingSceneError
from defilade.storage.store import StorageError


async def begin(
    app: App, link: str | None, held: str | None, last: str | None, team: str | None = None
) -> None:
    """A link comes first, then the scene that was last open, then one that the page holds."""
    blank = app.editor.scene
    if link:
        open_link(app, link)
    notices = dict(app.notices)
    if app.editor.scene is blank and app.library and (last or not held):
        notices |= await _resume(app, app.library, last)
    if app.editor.scene is blank and held:
        open_file(app, held)
        notices |= {key: notice for key, notice in app.notices.items() if key == "error"}
        app.notices.clear()
        if app.autosave:
            app.autosave.settle()
    if app.editor.scene is blank and not (app.embedded and notices):
        open_example(app)
    if notices:
        app.dismiss("tip")
    app.notices |= notices
    # A reload in front of the players must not show them the GM's view.
    if team:
        app.editor.view_as(team)
    app.editor.document.past.clear()


async def _resume(app: App, library: Library, last: str | None) -> dict[str, Notice]:
    try:
        stored = [entry.id for entry in await library.entries()]
        if stored:
            show(app, *await library.load(last if last in stored else stored[0]))
            await library.store.drop_unused_pictures()
    except (StorageError, MissingSceneError):
        # The first save says so, when there is something to lose.
        pass
    except SceneError as error:
        lead = "Your last scene could not be opened. It is kept as it was, in My scenes."
        app.complain(error, lead)
    return dict(app.notices)


def _shelf(work: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """A command that waits on storage, after which the list is read again."""

    def command(app: App, *arguments: str) -> None:
        async def run(library: Library) -> None:
            try:
                await work(app, library, *arguments)
            finally:
                app.entries = await library.entries()

        if app.library:
            app.spawn(run(app.library))

    return command


def _is_open(app: App, scene_id: str) -> bool:
    return bool(app.editor.document.now.home.id == scene_id)


async def _list(app: App, _: Library) -> None:
    app.dialog = "library"
    app.dismiss("storage")


async def _open(app: App, library: Library, scene_id: str) -> None:
    show(app, *await library.load(scene_id))


async def _rename(app: App, library: Library, scene_id: str, name: str) -> None:
    if _is_open(app, scene_id):
        app.editor.commit(edits.amend(app.editor.scene, name=name.strip() or None))
    else:
        await library.rename(scene_id, name.strip())


async def _duplicate(_: App, library: Library, scene_id: str) -> None:
    await library.duplicate(scene_id)


async def _delete(app: App, library: Library, scene_id: str, name: str) -> None:
    was_open = _is_open(app, scene_id)
    app.deleted[scene_id] = await library.delete(scene_id)
    if was_open:
        new_scene(app)
        app.dialog = "library"
    undo = [("Bring it back", ["restore-scene", scene_id])]
    app.notify(f"Deleted {name}.", key=f"deleted:{scene_id}", actions=undo)


async def _restore(app: App, library: Library, scene_id: str) -> None:
    await library.restore(scene_id, app.deleted[scene_id])
    app.dismiss(f"deleted:{scene_id}")


async def _download(app: App, library: Library, scene_id: str, name: str) -> None:
    app.effect("download", file_name(name, ".defilade.json"), await library.text_of(scene_id))


async def _backup(app: App, library: Library) -> None:
    name = f"defilade-backup-{time.strftime('%Y-%m-%d')}.json"
    app.effect("download", name, await library.backup())


def _leaving(app: App) -> None:
    if app.autosave:
        app.autosave.hand_over()


COMMANDS: Commands = {
    "leaving": _leaving,
    "library": _shelf(_list),
    "open-scene": _shelf(_open),
    "rename-scene": _shelf(_rename),
    "duplicate-scene": _shelf(_duplicate),
    "delete-scene": _shelf(_delete),
    "restore-scene": _shelf(_restore),
    "download-scene": _shelf(_download),
    "backup": _shelf(_backup),
}
