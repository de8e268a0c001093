"""The page's parts, put together. Commands get them all, and a panel those that it shows."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from defilade.editor.books import Books
from defilade.editor.document import Document, Revision
from defilade.editor.hand import Hand
from defilade.editor.rights import Right
from defilade.editor.viewer import Viewer
from defilade.page.state.arrivals import Arrivals
from defilade.page.state.card import CardState
from defilade.page.state.device import Device
from defilade.page.state.game_form import GameForm
from defilade.page.state.host import Host
from defilade.page.state.layout import Layout
from defilade.page.state.my_games import MyGames
from defilade.page.state.my_scenes import MyScenes
from defilade.page.state.notices import Notices
from defilade.page.state.pings import Pings
from defilade.page.state.screen_settings import ScreenSettings
from defilade.page.state.sharing import ShareForm, Sharing
from defilade.page.state.studies import Studies
from defilade.page.state.table import Table
from defilade.page.state.tasks import Tasks
from defilade.page.state.tracing import Tracing
from defilade.scene.model import Scene, blank_scene
from defilade.storage.library import new_home
from defilade.storage.records import Home
from defilade.storage.store import Store

if TYPE_CHECKING:
    from defilade.analysis.stands import Stand


class App:
    """An embed has no store, and so no scenes of its own. The players' screen shares a document."""

    def __init__(
        self,
        host: Host,
        store: Store | None,
        wake: Callable[[], object],
        document: Document[Home] | None = None,
        layout: Layout | None = None,
    ) -> None:
        self.host, self.layout, self.notices = host, layout or Layout(), Notices(host)
        self.tasks = Tasks(self.notices, wake)

        self.document = document or Document(blank_scene(), new_home())
        self.table, self.pings = Table(), Pings(host)
        self.device = Device() if host.invited else None
        self.viewer, self.books = self._viewer_and_books()
        self.hand = Hand(self.viewer)
        self.clipboard: Scene | None = None

        self.card = CardState(self.viewer)
        self.studies = Studies(self.card, self.layout)
        self.tracing = Tracing(self.viewer, self.hand, host)
        self.sharing = Sharing(self.document, self.viewer, host)
        self.screen = ScreenSettings()
        self.arrivals = Arrivals()
        self.games = MyGames(store, self.document, host, self.tasks)
        self.game_form = GameForm()
        self.scenes = None
        if store:
            self.scenes = MyScenes(
                store, self.document, self.viewer, host, self.notices, self.tasks
            )
        self.document.watchers.append(self._follow)

    def _viewer_and_books(self) -> tuple[Viewer, Books]:
        if self.device is None:
            viewer = Viewer(self.document, Right.PLAY if self.host.embedded else Right.EDIT)
            return viewer, Books(self.document, viewer)
        # Imported here, so that the page starts without them.
        from defilade.page.live.viewer import RemoteBooks, RemoteViewer

        viewer = RemoteViewer(self.document, self.host, self.device)
        return viewer, RemoteBooks(self.document, viewer)

    @property
    def view(self) -> object:
        """Which scene is open, and for whom. What was worked out for one is never another's."""
        return self.document.now.opening, self.viewer.team

    @property
    def is_read(self) -> bool:
        """Whether the scene is someone else's, and nothing that is done to it is kept."""
        return self.host.embedded or self.viewer.guest

    @property
    def is_snapshot(self) -> bool:
        """Whether the scene is a players' copy that follows no live table."""
        return self.viewer.guest and self.device is None

    @property
    def stands(self) -> "Sequence[Stand]":
        """The numbered squares on the map."""
        return self.studies.best_stands

    def leave(self) -> None:
        """Stop following the document."""
        self.document.watchers.remove(self._follow)
        self.viewer.leave()

    def _follow(self, left: Revision[Home]) -> None:
        """Nothing that was chosen for one scene carries over to another."""
        if left.opening is not self.document.now.opening:
            self.sharing.form = ShareForm()
            self.screen.follow_party(self.host)
            self.card.clear()
            self.card.wants_dice = False
            self.tracing.grid_search.stop()
            self.studies.choose(None)
            self.notices.dismiss("report", "tip", "art", "deleted", "moved", "storey")
