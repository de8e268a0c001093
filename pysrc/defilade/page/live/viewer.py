"""A player's viewer on their own device. What it would commit, it asks of the GM's page.

It shows the GM's last copy, with the edits that wait for her answer and those that are only tried.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from defilade.editor.books import Books, Receipt
from defilade.editor.document import Document
from defilade.editor.rights import Right
from defilade.editor.viewer import Viewer
from defilade.fight.actions import ActionRequest
from defilade.page.live.edits import Edit
from defilade.page.live.messages import REQUEST_BYTES, Answer, Request
from defilade.page.live.turn_taking import check_turn, is_a_reaction, turn_name
from defilade.page.state.device import Device
from defilade.page.state.host import Host
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene

if TYPE_CHECKING:
    from defilade.players.travel import Gait

# Fewer than the GM's page lets one device have waiting.
_MOST_UNANSWERED = 12
_ONLY_A_TRY = "This is only a try. Make it real, or go back, first."


class RemoteViewer(Viewer):
    def __init__(self, document: Document[Any], host: Host, device: Device) -> None:
        super().__init__(document, Right.PLAY)
        self._host, self._device = host, device
        self.guest, self.own = True, frozenset()
        self.is_trying = False
        self._tries: list[Edit] = []
        # By the number of each request, its edit if it is one.
        self._unanswered: dict[int, Edit | None] = {}
        self._last_number = 0
        self._may_undo = False

    @property
    def may_end_turn(self) -> bool:
        return self.acting is not None

    @property
    def may_do_the_try(self) -> bool:
        must_wait = self.is_waiting and any(one.needs_the_turn(self.world) for one in self._tries)
        return bool(self._tries) and self._device.is_playing and not must_wait

    @property
    def can_undo(self) -> bool:
        return bool(self._tries) or (self._may_undo and not self.is_trying)

    def commit(self, scene: Scene, told: Sequence[str] = (), gait: "Gait" = "walk") -> None:
        edit = Edit.between(self.scene, scene)
        is_early = self.is_waiting and not edit.only_keeps_the_books
        is_a_try = self.is_trying or is_early or not self._device.is_playing
        request = None if is_a_try else self._request("edit", edit.model_dump(mode="json"), gait)
        super().commit(scene, told, gait)
        self._document.forget()
        if edit.is_empty:
            return
        if request:
            self._send(request, edit)
        else:
            self.is_trying = True
            self._tries.append(edit)

    def travel(self, back: bool) -> None:
        if back and self._tries:
            self._tries.pop()
            self.is_trying = bool(self._tries)
            self.show()
        elif back and self.can_undo:
            self.ask("undo")

    def stop_trying(self) -> None:
        self.is_trying, self._tries = False, []
        self.show()

    def do_the_try(self) -> None:
        """All as one edit, so that a token goes straight to the last square that was tried."""
        if self.may_do_the_try:
            tried = self.scene
            edit = Edit.between(self._with(self._unanswered.values()), tried)
            self._send(self._request("edit", edit.model_dump(mode="json"), "walk"), edit)
            self.stop_trying()

    def ask(self, name: str, *arguments: Any) -> None:
        """For what only the GM's page can work out, one at a time."""
        if None in self._unanswered.values():
            raise SceneError("The GM's page has yet to answer. Wait a moment.")
        self._send(self._request(name, *arguments), None)

    def follow(self, copy: Scene, answers: Sequence[Answer]) -> None:
        shot = self.source, self.target
        if copy is not self._device.copy:
            self._device.copy, self._may_undo = copy, False
        for answer in answers:
            self._unanswered.pop(answer.number, None)
            self._may_undo = answer.can_undo
        self.show()
        # The start of their turn does not take away the shot that they have lined up for it.
        if self.source == shot[0] or self.is_trying:
            self.aim(*shot)
            self._prune()

    def give_up_waiting(self) -> bool:
        """Return whether any request had no answer."""
        was_waiting, self._unanswered, self._may_undo = bool(self._unanswered), {}, False
        self.show()
        return was_waiting

    def show(self) -> None:
        """Put the copy on screen afresh, with its art and with every edit that still fits it."""
        self._document.replace(self._with([*self._unanswered.values(), *self._tries]))

    def _with(self, changes: Iterable[Edit | None]) -> Scene:
        scene, world = self._device.with_art(self._device.copy), self._document.context.world
        for edit in filter(None, changes):
            with suppress(SceneError):
                scene = edit.made_in(world := world.at(scene))
        return scene

    def _request(self, name: str, *arguments: Any) -> Request:
        if not self._device.is_playing:
            raise SceneError("That has to wait until the GM's page is back.")
        if len(self._unanswered) >= _MOST_UNANSWERED:
            raise SceneError("The GM's page has yet to answer. Wait a moment.")
        command = [name, turn_name(self.scene), *arguments]
        request = Request(number=self._last_number + 1, scene=self._device.scene, command=command)
        if len(request.text.encode()) > REQUEST_BYTES:
            raise SceneError("That is too much to send at once.")
        return request

    def _send(self, request: Request, edit: Edit | None) -> None:
        self._last_number, self._unanswered[request.number] = request.number, edit
        self._may_undo = False
        self._host.ask("to-gm", request.text)


class RemoteBooks(Books):
    """It keeps none. What a request came to is shown when its answer comes."""

    _viewer: RemoteViewer

    def act(self, request: ActionRequest) -> Receipt:
        viewer = self._viewer
        if not is_a_reaction(viewer.context, request.action, request.actor):
            check_turn(viewer, turn_name(viewer.scene))
            if viewer.is_trying:
                raise SceneError(_ONLY_A_TRY)
        action, actor, target, attack, choices, _, name = request
        viewer.ask("perform", action, actor, target, dict(attack), dict(choices), name)
        return Receipt()

    def next_turn(self, scene: Scene) -> Receipt:
        if self._viewer.may_do_the_try:
            raise SceneError(_ONLY_A_TRY)
        self._viewer.ask("end-turn")
        self._viewer.stop_trying()
        return Receipt()

    def commit(self, scene: Scene, gait: "Gait" = "walk") -> None:
        self._viewer.commit(scene, gait=gait)
