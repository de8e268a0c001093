"""Saving after every gesture, and saying so when that fails."""

from typing import TYPE_CHECKING, Any

from defilade.scene import edits
from defilade.scene.model import Scene
from defilade.storage.library import Library, copy_name
from defilade.storage.records import Home
from defilade.storage.store import StorageError

if TYPE_CHECKING:
    from defilade.page.app import App

_FORK_NOTE = "from this tab"


class Autosave:
    def __init__(self, app: "App", library: Library) -> None:
        self._app, self._library = app, library
        self._waiting: dict[Home, Scene] = {}
        self._running = False
        self._renamed: dict[Home, tuple[str | None, str]] = {}
        self._remembered: str | None = None
        self.failed = False

    @property
    def status(self) -> str:
        home: Home = self._app.editor.document.now.home
        if self.failed:
            return "Not saved"
        return "Saving" if self._running else "Saved" if home.entry else ""

    def settle(self) -> None:
        """Take the open scene to need no saving until it changes."""
        editor = self._app.editor
        editor.document.now.home.settled = editor.scene, self._shot()

    def check(self) -> None:
        editor = self._app.editor
        home: Home = editor.document.now.home
        self._remember(home)
        edited = home.settled is None or home.settled[0] is not editor.scene
        # Merely aiming does not make an example or a link one of the user's own scenes.
        aimed = home.entry is not None and home.settled and home.settled[1] != self._shot()
        if (edited or aimed) and not editor.dragging:
            self.settle()
            self._waiting[home] = editor.focused()
            if not self._running:
                self._running = True
                self._app.spawn(self._drain())

    def hand_over(self) -> None:
        """The page is going and cannot wait for storage, so the next start does what is left."""
        scenes = {home: self._named(home, scene) for home, scene in self._waiting.items()}
        if writes := self._library.unfinished(scenes):
            self._app.effect("hand-over", writes)
        if (home := self._app.editor.document.now.home) in scenes:
            self._app.effect("remember", home.id)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                home, scene = next(iter(self._waiting.items()))
                try:
                    await self._save(home, scene)
                finally:
                    if self._waiting[home] is scene:
                        del self._waiting[home]
        finally:
            self._running = False
        self._remember(self._app.editor.document.now.home)
        if self._app.dialog == "library":
            self._app.entries = await self._library.entries()

    async def _save(self, home: Home, scene: Scene) -> None:
        app = self._app
        try:
            if not await self._library.save(home, self._named(home, scene)):
                self._library.fork(home)
                self._renamed[home] = scene.name, (name := copy_name(scene, _FORK_NOTE))
                await self._library.save(home, self._named(home, scene))
                app.notify(
                    "Another tab changed this scene. Both versions are kept: "
                    f'yours is now "{name}".',
                    key="storage",
                    actions=[("Show my scenes", ["library"])],
                )
        except StorageError as error:
            if not self.failed:
                offer = [("Download the scene", ["download", "scene"])]
                app.notify(
                    f"{error} Your work is not being saved.",
                    key="unsaved",
                    kind="error",
                    actions=offer,
                )
            self.failed = True
        else:
            self.failed = False
            app.dismiss("unsaved")
            app.effect("saved")

    def _named(self, home: Home, scene: Scene) -> Scene:
        """A fork is stored under another name, until the user gives it one."""
        old, new = self._renamed.get(home, (None, None))
        return edits.amend(scene, name=new) if new and scene.name == old else scene

    def _remember(self, home: Home) -> None:
        stored = home.id if home.entry else None
        if stored != self._remembered:
            self._remembered = stored
            self._app.effect("remember", stored)

    def _shot(self) -> Any:
        editor = self._app.editor
        return editor.source, editor.target, dict(editor.attack)
