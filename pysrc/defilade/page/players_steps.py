"""What a player's step at a live table does to the GM's own page."""

from collections import deque

from defilade.editor.document import Revision
from defilade.page.app import App
from defilade.page.live.messages import Answer, Request
from defilade.page.state.table import Seat
from defilade.page.team_feed import TeamFeed
from defilade.scene.model import Scene
from defilade.storage.records import Home

_MOST_REMEMBERED = 20


class PlayersSteps:
    def __init__(self, app: App) -> None:
        self._app = app
        # The scenes that the last of them came to, each with the player's name.
        self._steps: deque[tuple[Scene, str]] = deque(maxlen=_MOST_REMEMBERED)
        app.document.watchers.append(self._follow_undo)

    def carry_out(self, feed: TeamFeed, seat: Seat, request: Request) -> Answer:
        app, viewer, before = self._app, self._app.viewer, self._app.document.scene
        selection, is_picked, storey = viewer.selection, viewer.picked, viewer.storey
        is_editing, was_acting = self._is_editing(), viewer.acting
        answer = feed.answer(seat, request)
        if app.document.scene is before:
            return answer
        # It is no news to her that a player has undone a step of their own.
        app.notices.dismiss("undone")
        self._steps.append((app.document.scene, seat.name))
        if is_editing:
            # Or what she is typing would go to whichever token's turn has come.
            viewer.select(filter(viewer.world.find, selection), is_picked)
            viewer.storey = storey
        elif viewer.acting and viewer.acting != was_acting:
            app.host.ask("reveal", viewer.context.figures[viewer.acting].center)
        if viewer.is_gm:
            self._tell_the_gm(feed, before, is_editing)
        return answer

    def _is_editing(self) -> bool:
        app, layout = self._app, self._app.layout
        is_in_a_form = layout.is_open("edit") or layout.is_open("attack") or layout.choosing
        return bool(is_in_a_form or app.viewer.picked or app.hand.tool.name != "select")

    def _tell_the_gm(self, feed: TeamFeed, before: Scene, is_editing: bool) -> None:
        """An attack goes on her card, as her own would. Anything else is a notice."""
        app, theirs, log = self._app, feed.view.viewer, self._app.document.scene.log
        entry = log[-1] if log and not any(log[-1] is old for old in before.log) else None
        # Its Undo would now take back the player's step.
        app.notices.dismiss("moved")
        if entry and entry.kind == "attack" and not is_editing:
            app.viewer.aim(theirs.source, theirs.target)
            app.card.show(feed.view.books.gms_receipt)
        elif entry:
            app.notices.tell(*entry.lines, key="moved")
        elif theirs.warning:
            app.notices.tell(theirs.warning, key="moved")

    def _follow_undo(self, left: Revision[Home]) -> None:
        """She may mean to undo a step of her own, and not know that a player's came after it."""
        app, future = self._app, self._app.document.future
        name = next((name for scene, name in self._steps if scene is left.scene), None)
        if name and future and future[-1] is left and app.viewer.is_gm:
            words = f"The last step was {name}'s, and it has been undone."
            app.notices.tell(words, key="undone", actions=[("Redo it", ["redo"])])
        else:
            app.notices.dismiss("undone")
