"""A copy of the open scene that the main thread holds, so that a worker can be replaced.

It does not come from storage, which an embed, a player's page and a full browser lack.
"""

from collections.abc import Sequence

from defilade.formats import native
from defilade.formats.loader import loads
from defilade.page.app import App
from defilade.page.messages import Checkpoint
from defilade.remembered import Same
from defilade.scene.model import Scene
from defilade.storage import records
from defilade.storage.records import Home

_ID = "checkpoint"


class Checkpoints:
    def __init__(self, app: App) -> None:
        self._app = app
        # It is written as a stored scene is, so an edit sends only the chunk that it touches.
        self._home = Home(_ID)
        self._sent: object = None
        self._original: Scene | None = None

    def take(self, view: str) -> Checkpoint:
        app, home = self._app, self._app.document.home
        checkpoint: Checkpoint = {
            "texts": self._changed_texts(),
            "view": view,
            "sceneId": home.id,
            "entry": home.entry,
            "isStored": app.scenes is None or app.scenes.is_stored,
        }
        original = app.arrivals.original
        if app.host.embedded and original and original is not self._original:
            self._original, checkpoint["original"] = original, native.dumps(original)
        return checkpoint

    def _changed_texts(self) -> dict[str, str | None]:
        scene, viewer = self._app.document.scene, self._app.viewer
        subject = Same(scene), viewer.source, viewer.target, dict(viewer.attack)
        if subject == self._sent:
            return {}
        texts, chunks = records.changes(self._home, viewer.focused(scene), now=0)
        self._sent, self._home = subject, Home(_ID, texts[records.entry_key(_ID)], chunks=chunks)
        return texts


def restore_scene(
    app: App, checkpoint: Checkpoint, written: Sequence[tuple[str, str | None, str | None]]
) -> None:
    """Open the checkpoint's scene. What the last worker `written` after it is no other tab's."""
    texts = {key: text for key, text in checkpoint["texts"].items() if text is not None}
    key = records.entry_key(_ID)
    scene = loads(records.file_text(records.listing_from(key, texts[key]), texts))
    home = Home(checkpoint["sceneId"], checkpoint["entry"])
    for guard, before, after in written:
        if guard == records.entry_key(home.id) and before == home.entry:
            home.entry = after
    app.document.open(scene, home)
    app.document.forget()
    app.arrivals.original = loads(checkpoint["original"]) if "original" in checkpoint else scene
    if app.scenes:
        app.scenes.library.advance(home, home)
        if checkpoint["isStored"] and home.entry == checkpoint["entry"]:
            app.scenes.settle()
