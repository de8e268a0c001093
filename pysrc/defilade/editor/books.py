"""The one keeper of a fight's books: each event reaches the scene and its log through here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from defilade.editor.document import Document
from defilade.editor.viewer import Viewer
from defilade.fight import hit_points, log, turns
from defilade.fight.actions import ActionRequest, act, find_action
from defilade.rules.context import Context
from defilade.rules.play.events import Event, News
from defilade.scene.model import Scene

if TYPE_CHECKING:
    from defilade.players.travel import Gait


class Receipt(NamedTuple):
    """What a viewer may read of what happened, and for the GM, whose hit points changed."""

    lines: Sequence[str] = ()
    struck: Sequence[str] = ()


class Books:
    def __init__(self, document: Document[Any], viewer: Viewer) -> None:
        self._document, self._viewer = document, viewer
        # The last event as the GM would read it, whoever's view this is.
        self.gms_receipt = Receipt()

    def act(self, request: ActionRequest) -> Receipt:
        viewer, stored, copy = self._viewer, self._document.context, self._viewer.copy
        if copy is None:
            outcome, felt = act(stored, request), None
        else:
            # Imported here, so that the page starts without it.
            from defilade.players import acting

            outcome = acting.act_for_team(stored, copy, request)
            felt = acting.felt(stored, copy, request)
        if isinstance(outcome, Event):
            return self._record(outcome, request, felt)
        if not find_action(stored.rules.game, request.action).is_attack or felt:
            lines = [*log.heading(viewer.context, request), *outcome.lines]
            viewer.store(log.logged(outcome.scene, lines, team=viewer.team))
        return Receipt(outcome.lines)

    def correct(self, token_id: str, damage: int) -> Receipt:
        """Make the token's last damage this much. It is for the GM."""
        return self._record(hit_points.corrected(self._document.context, token_id, damage))

    def next_turn(self, scene: Scene) -> Receipt:
        """`scene` is the GM's, as the turn that is ending leaves it."""
        receipt = self._record(turns.next_turn(self._document.context.at(scene)))
        self._viewer.close_undo()
        return receipt

    def commit(self, scene: Scene, gait: "Gait" = "walk") -> None:
        """An edit by hand that may have someone fall. In a fight the log says so."""
        viewer = self._viewer
        was_up = {token.id for token in viewer.scene.tokens if not token.fallen}
        fell = [token for token in scene.tokens if token.fallen and token.id in was_up]
        if not (fell and turns.is_running(scene)):
            viewer.commit(scene, gait=gait)
            return
        lines = tuple(f"{token.label} falls." for token in fell)
        news = tuple(News(token.id, line, line) for token, line in zip(fell, lines, strict=True))
        self._record(Event(viewer.as_stored(scene), lines, "fall", news=news))

    def _record(
        self, event: Event, request: ActionRequest | None = None, felt: Sequence[str] | None = None
    ) -> Receipt:
        """What an attack in the dark was `felt` to do is all that the viewer's team is told."""
        viewer = self._viewer
        if not event.lines:
            viewer.store(event.scene)
            return Receipt()
        from defilade.players.telling import Telling, telling

        tellings = {team: telling(known, event, request) for team, known in self._onlookers()}
        heading = log.heading(viewer.context, request) if request else []
        if viewer.team in tellings and (felt or event.kind != "attack"):
            tellings[viewer.team] = Telling(heading, felt or tellings[viewer.team].lines)
        told = {team: [*one.heading, *one.lines] for team, one in tellings.items()}
        viewer.store(log.with_event(event, heading, told))
        self.gms_receipt = Receipt(event.lines, [change.token for change in event.changes])
        return Receipt(tellings[viewer.team].lines) if viewer.team in tellings else self.gms_receipt

    def _onlookers(self) -> list[tuple[str, Context]]:
        """The party, and the team whose view this is, each with the tokens that it knows."""
        viewer, stored = self._viewer, self._document.context
        if viewer.guest:
            return []
        found = [] if viewer.team is None else [(viewer.team, viewer.context)]
        if (party := stored.scene.party) and party != viewer.team:
            found.append((party, viewer.copier.uncut(stored, party).context))
        return found
