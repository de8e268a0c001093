"""Where the page's JavaScript starts Python."""

import json
from typing import Any

from defilade.browser.storage import BrowserStore
from defilade.page.app import App
from defilade.page.session import Session
from defilade.page.start import begin
from defilade.page.state.host import Host
from defilade.remembered import Remembered
from defilade.render import icon_shapes
from defilade.storage.store import Write


class Bridge:
    def __init__(self, host: Any) -> None:
        settings = json.loads(host.settings)
        self._wake = host.wake
        store = None if settings["embedded"] else BrowserStore(host.store, host.holds)
        app = App(Host(settings["address"], store is None, settings["secrets"]), store, self._woken)
        app.host.whole_map = settings["wholeMap"]
        app.host.preferences = settings["preferences"]
        app.layout.theme = settings["theme"]
        self._session = Session(app)

    async def take_over(self, stalled: str, mark: Any, unfinished: str) -> None:
        """Learn what earlier pages left undone: scenes that never opened, and writes not made."""
        if scenes := self._session.app.scenes:
            scenes.openings.connect(json.loads(stalled), mark)
            await scenes.recover([Write(*write) for write in json.loads(unfinished)])

    async def begin(self, link: str, held: str, last: str, team: str) -> None:
        await begin(self._session.app, link, held, last, team)

    def take_icons(self, outlines: str) -> None:
        icon_shapes.load(outlines)
        # Its previews were drawn without them.
        self._session.app.sharing.kept = Remembered()
        self._woken()

    def send(self, command: str, by_host: bool = False) -> str:
        return json.dumps(self._session.send(json.loads(command), by_host))

    def send_bytes(self, name: str, data: Any, arguments: str, by_host: bool) -> str:
        command = [name, data.to_bytes(), *json.loads(arguments)]
        return json.dumps(self._session.send(command, by_host))

    def frame(self, hurried: bool, command: str) -> str:
        """A pointer's latest move comes with the frame that shows it."""
        effects = self._session.send(json.loads(command))["effects"] if command else []
        frame = self._session.frame(hurried)
        frame["effects"] = effects + frame["effects"]
        return json.dumps(frame)

    def _woken(self) -> None:
        self._session.wake()
        self._wake()


def start(host: Any) -> Bridge:
    return Bridge(host)
