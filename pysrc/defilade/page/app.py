"""Everything that the page knows besides the scene. None of it is undone, and little is stored."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from defilade.editor.editor import Editor
from defilade.formats.imported import Choice
from defilade.geometry.plane import Box, Point
from defilade.page.studies import Studies
from defilade.render.remembered import Remembered, Same
from defilade.rules.battlefield import Battlefield
from defilade.rules.judge import attempt_for
from defilade.rules.play.actions import Attempt
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene, Thing, blank_scene
from defilade.storage.autosave import Autosave
from defilade.storage.library import Library, new_home
from defilade.storage.records import Listing
from defilade.storage.store import StorageError, Store

# A command's name and its arguments, as the page sends them.
Command = Sequence[Any]

_BRIEF_MS = 4000


class Notice(NamedTuple):
    lines: Sequence[str]
    kind: Literal["note", "tip", "error"]
    actions: Sequence[tuple[str, Command]]


@dataclass
class Sharing:
    """`audience` is "players", "gm", or "team:" and a team's name."""

    tab: str = "link"
    audience: str = "players"
    picture_url: str = ""


@dataclass
class Offer:
    """The scenes in a file, while the user picks."""

    choices: Sequence[Choice] = ()
    picked: set[int] = field(default_factory=set)


class App:
    """An embed has no store. It shows the players' version unless `secrets` is set."""

    def __init__(
        self,
        address: str = "",
        store: Store | None = None,
        secrets: bool = False,
        wake: Callable[[], object] = lambda: None,
    ) -> None:
        self.address, self.embedded, self.secrets = address, store is None, secrets
        self.editor = Editor(blank_scene(), new_home(), locked=self.embedded)
        self.library = Library(store) if store else None
        self.autosave = Autosave(self, self.library) if self.library else None
        self.studies = Studies()
        self.kept = Remembered()

        self.dialog: str | None = None
        self.tab = "shot"
        self.expanded = False
        self.theme = "auto"
        self.offline = False
        self.viewport: Box = (0, 0, 20, 12)
        self.pixel = 0.02
        self.cursor: Point | None = None
        self.notices: dict[str, Notice] = {}
        # What the last action came to, and what has been typed for the next.
        self.log: Sequence[str] = ()
        self.choices: dict[str, Any] = {}
        self.sharing = Sharing()
        self.offer = Offer()
        self.entries: list[Listing] = []
        self.deleted: dict[str, dict[str, str]] = {}
        self.clipboard: Sequence[Thing] = ()
        # The burst that choosing an area attack put on the map. Choosing another kind removes it.
        self.trial_area: str | None = None
        self.original: Scene = self.editor.scene
        self.loaded_by_program: tuple[Any, Scene] | None = None

        self.effects: list[list[Any]] = []
        self.tasks: set[asyncio.Future[None]] = set()
        self._wake = wake
        if self.autosave:
            self.autosave.settle()

    @property
    def field(self) -> Battlefield:
        scene = self.editor.shown
        return self.kept("field", Same(scene), Battlefield, scene)

    @property
    def attempt(self) -> Attempt | None:
        """The attacker, the target and the attack that the card is about."""
        editor, field = self.editor, self.field
        # A gesture under way may have erased either party.
        source = editor.source if editor.source in field.figures or editor.area else None
        target = editor.target if editor.target in field.figures else None
        if source is None:
            return None
        inputs = field, source, target, dict(editor.attack)
        return self.kept("attempt", inputs, attempt_for, *inputs)

    def effect(self, name: str, *arguments: Any) -> None:
        """Ask the browser for something that Python cannot do itself."""
        self.effects.append([name, *arguments])

    def notify(
        self,
        *lines: str,
        key: str = "note",
        kind: Literal["note", "tip", "error"] = "note",
        actions: Sequence[tuple[str, Command]] = (),
    ) -> None:
        """A plain note goes by itself. Any other stays until it is dismissed or replaced."""
        self.notices[key] = Notice(lines, kind, actions)
        if key == "note":
            self.effect("later", _BRIEF_MS, ["dismiss", key])

    def dismiss(self, key: str) -> None:
        self.notices.pop(key, None)

    def complain(self, error: Exception, lead: str = "") -> None:
        lines = [*filter(None, [lead]), *str(error).splitlines()]
        self.notify(*lines, key="error", kind="error")

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except (SceneError, StorageError) as error:
                self.complain(error)
            finally:
                self._wake()

        task = asyncio.ensure_future(run())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
