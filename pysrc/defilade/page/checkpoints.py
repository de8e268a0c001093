"""The open scene and its last steps, which the main thread holds so that a worker can be replaced.

They do not come from storage, which an embed, a player's page and a full browser lack.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from defilade.editor.document import Revision
from defilade.formats import native
from defilade.formats.loader import loads
from defilade.page.app import App
from defilade.page.history_texts import HistoryWriter, read_history
from defilade.page.messages import Checkpoint
from defilade.page.state.host import Command
from defilade.page.view_state import restore_view
from defilade.remembered import Same
from defilade.scene.model import Scene
from defilade.storage import records
from defilade.storage.records import Home

# Of Undo, and of Redo. A new worker reads them all before it draws.
_MOST_STEPS = 50
# The key of the text that lists the steps.
_STEPS = "steps"


class Checkpoints:
    def __init__(self, app: App) -> None:
        self._app = app
        self._writer = HistoryWriter()
        self._sent: object = None
        self._original: Scene | None = None

    def take(self, view: str) -> Checkpoint:
        app, home = self._app, self._app.document.home
        checkpoint: Checkpoint = {
            "texts": self._changed_texts(),
            "view": view,
            "table": app.table.saved(),
            "sceneId": home.id,
            "entry": home.entry,
            "isStored": app.scenes is None or app.scenes.is_stored,
        }
        original = app.arrivals.original
        if app.host.embedded and original and original is not self._original:
            self._original, checkpoint["original"] = original, native.dumps(original)
        return checkpoint

    def _changed_texts(self) -> dict[str, str | None]:
        document, viewer = self._app.document, self._app.viewer
        shot = viewer.source, viewer.target, dict(viewer.attack)
        subject = Same(document.now), len(document.past), len(document.future), viewer.sitting, shot
        if subject == self._sent:
            return {}
        self._sent = subject
        past = self._of_this_opening(reversed(document.past))[::-1]
        now = document.now._replace(scene=viewer.focused(document.scene))
        steps = [*past, now, *self._of_this_opening(reversed(document.future))]
        keys, texts = self._writer.write([step.scene for step in steps])
        about = [[step.parties, step.author is viewer.sitting] for step in steps]
        return texts | {_STEPS: json.dumps({"keys": keys, "about": about, "now": len(past)})}

    def _of_this_opening(self, steps: Iterable[Revision[Home]]) -> list[Revision[Home]]:
        opening = self._app.document.now.opening
        return list(islice(takewhile(lambda step: step.opening is opening, steps), _MOST_STEPS))


def restore(
    app: App, checkpoint: Checkpoint, written: Sequence[tuple[str, str | None, str | None]]
) -> Command | None:
    """Open the checkpoint, and return the command that put the tool in hand.

    What the last worker has `written` after it is no other tab's.
    """
    texts = {key: text for key, text in checkpoint["texts"].items() if text is not None}
    listed = json.loads(texts[_STEPS])
    scenes, at = read_history(listed["keys"], texts), listed["now"]
    _open(app, scenes[at], checkpoint, written)
    app.table.restore(checkpoint["table"])
    taking = restore_view(app, checkpoint["view"])
    now, sitting = app.document.now, app.viewer.sitting
    steps = [
        now._replace(scene=scene, parties=tuple(parties), author=sitting if is_own else None)
        for scene, (parties, is_own) in zip(scenes, listed["about"], strict=True)
    ]
    app.document.recall(steps, at)
    return taking


def _open(
    app: App,
    scene: Scene,
    checkpoint: Checkpoint,
    written: Sequence[tuple[str, str | None, str | None]],
) -> None:
    home = Home(checkpoint["sceneId"], checkpoint["entry"])
    for guard, before, after in written:
        if guard == records.entry_key(home.id) and before == home.entry:
            home.entry = after
    app.document.open(scene, home)
    app.arrivals.original = loads(checkpoint["original"]) if "original" in checkpoint else scene
    if app.scenes:
        app.scenes.library.advance(home, home)
        if checkpoint["isStored"] and home.entry == checkpoint["entry"]:
            app.scenes.settle()
