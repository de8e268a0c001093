"""Where the worker starts Python. Each text that crosses is the JSON of a page/messages.py type."""

import json
import random
from typing import Any

from defilade.browser.storage import BrowserStore
from defilade.page.app import App
from defilade.page.commands.welcome import greet
from defilade.page.messages import Begin
from defilade.page.session import Session
from defilade.page.shortcuts import bound_keys
from defilade.page.state.host import Host
from defilade.page.takeover import take_over
from defilade.remembered import Remembered
from defilade.render import icon_shapes


def rehearse() -> None:
    """Open and draw the example, so that a snapshot has all that a start needs."""
    session = Session(App(Host(), None, lambda: None))
    greet(session.app)
    session.send(["view", 0, 0, 20, 12, 0.02])
    session.frame()


class Bridge:
    """`page` has the functions that reach the main thread: `store`, `holds`, `mark` and `wake`."""

    def __init__(self, message: str, page: Any) -> None:
        self._begin: Begin = json.loads(message)
        settings, self._mark, self._wake = self._begin["settings"], page.mark, page.wake
        store = None if settings["embedded"] else BrowserStore(page.store, page.holds)
        host = Host(settings["address"], store is None, settings["secrets"], settings["wholeMap"])
        host.preferences, host.invited = self._begin["preferences"], settings["invited"]
        app = App(host, store, self._woken)
        app.layout.theme = self._begin["theme"]
        self._session = Session(app)

    async def begin(self) -> str:
        """Open the scene, and return the keys that are the page's."""
        await take_over(self._session, self._begin, self._mark)
        return json.dumps(bound_keys(self._session.app.host.embedded))

    def take_icons(self, outlines: str) -> None:
        icon_shapes.load(outlines)
        # Its previews were drawn without them.
        self._session.app.sharing.kept = Remembered()
        self._woken()

    def send(self, command: str, by_host: bool, seed: str, data: Any = None) -> str:
        """Any `data` are bytes, and the command's first argument.

        With the same `seed`, a command that is sent again to a new worker rolls the same dice.
        """
        random.seed(int(seed))
        name, *arguments = json.loads(command)
        leading = [] if data is None else [data.to_bytes()]
        return json.dumps(self._session.send([name, *leading, *arguments], by_host))

    def frame(self, hurried: bool) -> str:
        return json.dumps(self._session.frame(hurried))

    def aftermath(self, hurried: bool) -> str:
        return json.dumps(self._session.aftermath(hurried))

    def status(self) -> str:
        return json.dumps(self._session.status())

    def has_tasks(self) -> bool:
        return bool(self._session.app.tasks.running)

    def _woken(self) -> None:
        self._session.wake()
        self._wake()
