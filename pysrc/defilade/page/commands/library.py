"""My scenes: opening, renaming, deleting and backing up what is stored."""

import time
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from defilade.editor.rights import Right
from defilade.formats.loader import loads
from defilade.formats.native import dumps
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.opening import new_scene, show
from defilade.page.snippets import file_name
from defilade.page.state.host import Command
from defilade.page.state.my_scenes import MyScenes
from defilade.page.state.openings import key_of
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
            async with scenes.turn:
                try:
                    await work(app, *arguments)
                finally:
                    await scenes.refresh()

        app.tasks.spawn(run(scenes_of(app)))

    return command


@_awaited
async def _relist(app: App) -> None:
    """Do nothing but read the lists again."""


def _list(app: App) -> None:
    scenes = scenes_of(app)
    if app.layout.dialog != "library":
        scenes.rows.restart()
    app.layout.dialog, scenes.emptying = "library", False
    app.notices.dismiss("storage", "backup")
    _relist(app)


def _name_of(app: App, scene_id: str) -> str:
    """As it is now. It may have been typed since the button was drawn."""
    names = (one.name for one, _ in scenes_of(app).rows if one.id == scene_id)
    return next(names, "") or "Untitled scene"


@_awaited
async def _open(app: App, scene_id: str) -> None:
    scenes_of(app).openings.begin(scene_id)
    scene, home = await scenes_of(app).load(scene_id)
    # By now the GM may have turned the screen to the players.
    if app.viewer.is_gm:
        show(app, scene, home)
        _offer_kept_game(app)


def _offer_kept_game(app: App) -> None:
    scene = app.viewer.scene
    if app.games.differs_from(scene, scene.rules.id):
        name = app.viewer.context.rules.game.name
        words = f"This scene plays by a different version of {name} from the one that you keep."
        app.notices.tell(words, key="moved", actions=[("Use mine here", ["use-kept-game"])])


@_awaited
async def _rename(app: App, scene_id: str, name: str) -> None:
    if app.document.home.id == scene_id:
        app.viewer.commit(edits.amend(app.viewer.scene, name=name.strip() or None))
        scenes_of(app).follow()
    else:
        await scenes_of(app).rename(scene_id, name.strip() or None)


@_awaited
async def _duplicate(app: App, scene_id: str) -> None:
    name = await scenes_of(app).duplicate(scene_id)
    app.notices.tell(f"{name} is at the end of the list.")


@_awaited
async def _delete(app: App, scene_id: str, for_good: bool = False) -> None:
    home, name = app.document.home, _name_of(app, scene_id)
    was_open = home.id == scene_id
    try:
        await scenes_of(app).delete(scene_id, for_good)
    except StorageError as error:
        erase = [("Erase it for good", ["delete-scene", scene_id, True])]
        app.notices.tell(f"{error} {name} could not go to the bin.", key="deleted", actions=erase)
        return
    if scene_id in scenes_of(app).openings.stalled:
        app.notices.dismiss("unopened")
    if was_open and app.document.home is home:
        is_listing = app.layout.dialog == "library"
        new_scene(app)
        if is_listing:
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
async def _download(app: App, scene_id: str) -> None:
    unsaved = scenes_of(app).unsaved_by_id.get(scene_id)
    text = dumps(unsaved) if unsaved else await backups.file_of(scenes_of(app).library, scene_id)
    app.host.ask("download", file_name(_name_of(app, scene_id), ".defilade.json"), text)


@_awaited
async def _backup(app: App) -> None:
    scenes = scenes_of(app)
    await scenes.autosave.flush()
    name = f"defilade-backup-{time.strftime('%Y-%m-%d')}.json"
    await app.games.read()
    text = await backups.backup(scenes.library, scenes.unsaved_by_id, app.games.texts.values())
    app.host.ask("download", name, text)
    app.notices.dismiss("backup")
    await scenes.note_backups(made=time.time())


def _download_unsaved(app: App) -> None:
    for scene in scenes_of(app).unsaved_by_id.values():
        app.host.ask("download", file_name(scene.name, ".defilade.json"), dumps(scene))


def _persistent(app: App, granted: bool) -> None:
    scenes_of(app).persistent = granted


@_awaited
async def _ask_to_reload(app: App) -> None:
    """Reload once the saves under way are made, but ask first if storage refused any."""
    await scenes_of(app).autosave.flush()
    if not scenes_of(app).is_at_risk:
        _reload(app)
        return
    words = "Some of your work is not saved, and a reload may lose it."
    offers = [("Download it", ["download-unsaved"]), ("Reload anyway", ["reload-anyway"])]
    app.notices.tell(words, key="reload", kind="error", actions=offers)


def _reload(app: App) -> None:
    app.host.ask("reload")


def _catch_up(app: App) -> None:
    """Another tab has written to storage, or may have."""
    scenes_of(app).may_be_behind = True
    app.tasks.spawn(app.games.read())
    if app.layout.dialog == "library":
        _relist(app)


def may_open(app: App, source: str) -> bool:
    """Mark a link, an address or a scene's text as being opened, unless it hung the page before."""
    if app.scenes is None:
        return True
    key = key_of(source)
    if key not in app.scenes.openings.stalled:
        app.scenes.openings.begin(key)
        return True
    words = "The scene at this address did not finish opening, so it was left closed."
    offers: list[tuple[str, Command]] = [("Open it anyway", ["open-anyway", key])]
    if source.startswith("#"):
        offers.append(("Download it", ["download-link", source]))
    offers.append(("Show my scenes", ["library"]))
    app.notices.tell(words, key="unopened", kind="error", actions=offers)
    return False


def _open_anyway(app: App, key: str) -> None:
    app.host.ask("open-anyway", key)


def _download_link(app: App, link: str) -> None:
    scene = loads(link)
    app.host.ask("download", file_name(scene.name, ".defilade.json"), dumps(scene))


COMMANDS: Commands = {
    **needing(
        Right.LOOK,
        {
            "persistent": _persistent,
            "ask-to-reload": _ask_to_reload,
            "reload-anyway": _reload,
            "catch-up": _catch_up,
            "may-open": may_open,
            "open-anyway": _open_anyway,
            "download-link": _download_link,
        },
    ),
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
