"""Who is looking at a document: their team and right, what they are shown, and what they chose.

Nothing here is undone. Tools and panels get a viewer and never the document, so for a team they
have only its copy to work from.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from defilade.editor.attack_in_hand import suited
from defilade.editor.document import Document, Parties, Revision
from defilade.editor.footing import with_footing
from defilade.editor.rights import Right
from defilade.editor.units import settings_in
from defilade.fight import log, turns
from defilade.players import moves
from defilade.remembered import Remembered, Same
from defilade.rules.context import Context
from defilade.rules.play.attacks import Armed, choices_of, with_choices
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.model import Area, Focus, Scene, Thing, Token
from defilade.scene.steps import with_secrets_kept
from defilade.scene.storeys import OneStorey
from defilade.world.stacks import Placements
from defilade.world.world import World

if TYPE_CHECKING:
    from defilade.players.copies import Copier, Copy
    from defilade.players.travel import Gait


class Viewer:
    """`most` is the highest right that it can have. In a team's view it has at most PLAY."""

    def __init__(self, document: Document[Any], most: Right = Right.EDIT) -> None:
        self._document, self._most = document, most
        self._kept = Remembered()
        # Marks the steps that were made in this view, which are all that a player may undo.
        self.sitting = object()
        self.team: str | None = None
        # The ids of the tokens that it plays, if not all of its team's.
        self.own: frozenset[str] | None = None
        # Whether the document is itself a players' copy, which was handed to this viewer.
        self.guest = False
        # The last that is done to a team's copy before it is shown.
        self.finished: Callable[[Copy], Copy] = lambda copy: copy
        # The one in view. Only its things can be selected or changed.
        self.storey: str | None = None
        self._one_storey = OneStorey()
        # Of the tokens that the map does not draw as they stand. They are picked where they show.
        self.placements: Placements = {}
        self.snapping = True
        self.selection: tuple[str, ...] = ()
        # Whether it was put together piece by piece, and not as a side effect of the shot.
        self.picked = False
        # Whether it is only the attacker, whom nobody has tapped.
        self.implied = False
        self.source: str | None = None
        self.target: str | None = None
        # By attacker, choices of attack that the scene does not keep on it: those that a file
        # opened on, and those that a player tries out for another side.
        self._tried: dict[str, dict[str, Any]] = {}
        self._was_acting: str | None = None
        # The attacker and target for which the attack in hand was picked, and so is left alone.
        self._picked_for: Parties | None = None
        # About the last move, until the page has shown it.
        self.warning = ""
        # What a gesture would make of the scene. It is committed on release.
        self.preview: Scene | None = None
        self._shown: Context | None = None
        # Whether it waits for `catch_up`, so that no commit has to make its team's copy.
        self.lags = False
        # The last step that it has followed, if the document has gone on since.
        self._left: Revision[Any] | None = None
        document.watchers.append(self._follow)
        self.take_focus()

    @property
    def right(self) -> Right:
        return self._most if self.team is None and not self.guest else min(self._most, Right.PLAY)

    @property
    def is_gm(self) -> bool:
        return self.right is Right.EDIT

    @cached_property
    def copier(self) -> "Copier":
        """For what is shown or told during play, and not for what is handed out."""
        # Imported here, so that the page starts without it.
        from defilade.players.copies import Copier

        return Copier(live=True)

    @property
    def copy(self) -> "Copy | None":
        context, team = self._document.context, self.team
        if team is None:
            return None
        if self.guest:
            return self.fogged
        return self._kept(
            "copy", (Same(context), team), lambda: self.finished(self.copier.copy(context, team))
        )

    @property
    def fogged(self) -> "Copy | None":
        """The copy whose fog is drawn. The reader of a team's embed has one too."""
        context = self._document.context
        if self.team is not None and not self.guest:
            return self.copy
        if self.is_gm or context.scene.audience is None:
            return None
        from defilade.players.copies import Copy

        return self._kept("handed", Same(context), Copy.as_handed_out, context)

    @property
    def context(self) -> Context:
        """The scene as this viewer may know it, with its world."""
        copy = self.team is not None and self.copy
        return copy.context if copy else self._document.context

    @property
    def scene(self) -> Scene:
        return self.context.scene

    @property
    def world(self) -> World:
        world = self.context.world
        return self._kept("world", (Same(world), self.storey), world.on, self.storey)

    @property
    def here(self) -> Scene:
        """The storey in view, with the gesture under way."""
        return self._one_storey(self.shown.scene, self.storey)

    def show_storey(self, storey: str | None) -> None:
        if storey != self.storey:
            self.storey, self.preview = storey, None
            self.select([])

    @property
    def shown(self) -> Context:
        """The field with the gesture under way."""
        preview = self.preview
        if preview is None:
            return self.context
        if self._shown is None or self._shown.scene is not preview:
            self._shown = self.context.at(preview)
        return self._shown

    @property
    def chosen(self) -> list[Thing]:
        return [thing for key in self.selection if (thing := self.shown.world.find(key))]

    @property
    def lone_token(self) -> Token | None:
        """The token that is selected, if nothing else is."""
        thing = self.world.find(self.selection[0]) if len(self.selection) == 1 else None
        return thing if isinstance(thing, Token) else None

    @property
    def area(self) -> Area | None:
        return next((area for area in self.shown.scene.areas if area.id == self.source), None)

    @property
    def whose_turn(self) -> str | None:
        """A token's id. An embed has no Next turn, so its reader is held to none."""
        return turns.acting(self.scene) if self.is_gm or self.team is not None else None

    @property
    def acting(self) -> str | None:
        """The token whose turn it is, unless another player has it. Those who wait aim freely."""
        key = self.whose_turn
        return key if self.own is None or key in self.own else None

    @property
    def is_waiting(self) -> bool:
        """Whether it plays only some tokens, and in a fight it is the turn of none of them."""
        return self.own is not None and self.acting is None and turns.is_running(self.scene)

    @property
    def attack(self) -> dict[str, Any]:
        """The attacker's own choices."""
        if self.source in self._tried:
            return self._tried[self.source]
        return choices_of(self.context, self.armed)

    @property
    def armed(self) -> Armed | None:
        """The attacker, with those choices as its own."""
        thing = self.world.find(self.source)
        if not isinstance(thing, Token | Area):
            return None
        if thing.id in self._tried:
            return with_choices(self.context, thing, self._tried[thing.id])
        if isinstance(thing, Area) or self._picked_for == (self.source, self.target):
            return thing
        return suited(self.shown, thing, self.target)

    def arm(self, thing: Armed, is_picked: bool = False) -> None:
        """`thing` is `armed`, with other choices, or with another attack that `is_picked`."""
        stored, armed = self.world.find(thing.id), self.armed
        if is_picked:
            self._picked_for = self.source, self.target
        if not self.may_move(thing):
            self._tried[thing.id] = choices_of(self.context, thing)
            return
        if isinstance(stored, Token) and isinstance(armed, Token) and isinstance(thing, Token):
            # What only suits this target is not what it holds.
            is_lent = armed.in_hand != stored.in_hand and thing.id not in self._tried
            if is_lent and not is_picked:
                thing = edits.revise(thing, in_hand=stored.in_hand)
        self.commit(edits.put(self.scene, thing))
        self._tried.pop(thing.id, None)

    def view_as(self, team: str | None) -> None:
        self.team, self.selection, self.preview, self.sitting = team, (), None, object()
        ours = [token.id for token in self.scene.tokens if token.team == team]
        ours = [key for key in ours if self.own is None or key in self.own]
        self._tried = {k: tried for k, tried in self._tried.items() if team is None or k in ours}
        self._was_acting = self.acting
        if self.acting not in (None, self.source):
            self.aim(self.acting, None)
        elif team is not None and not self.acting and self.source not in ours:
            self.aim(next(iter(ours), None), self.target)
        self._prune()

    def select(self, ids: Iterable[str], picked: bool = False) -> None:
        """The view goes to their storey."""
        self.selection, self.picked, self.implied = tuple(dict.fromkeys(ids)), picked, False
        self._go_to_the_selection()

    def select_attacker(self) -> None:
        """For the Edit tab and the arrows. Nobody picked it, so it joins no larger selection."""
        self.select(filter(None, [self.source]))
        self.implied = True

    def toggle(self, thing: Thing) -> None:
        """A token that was tapped only to aim does not go along with walls."""
        aimed = not self.picked and set(self.selection) <= {self.source, self.target}
        fresh = self.implied or (aimed and not isinstance(thing, Token))
        ids = () if fresh else self.selection
        others = [key for key in ids if key != thing.id]
        self.select(others if thing.id in ids else [*others, thing.id], picked=True)

    def aim(self, source: str | None, target: str | None) -> None:
        self.source, self.target = source, target if source and target != source else None
        if self._picked_for and self._picked_for != (self.source, self.target):
            # One that is picked before aiming is for the first target.
            is_first = self._picked_for == (self.source, None)
            self._picked_for = (self.source, self.target) if is_first else None

    def take_focus(self) -> None:
        """Turn to the shot that the scene opens on."""
        focus, self._tried, self._was_acting = self.scene.focus, {}, self.acting
        self.storey = self._picked_for = None
        self.aim(focus.source if focus else self.acting, focus.target if focus else None)
        self.select_attacker()
        if focus and focus.attack:
            given = {k: v for k, v in focus.attack.items() if (k, v) != ("kind", "area")}
            if given == choices_of(self.context, self.world.find(focus.source)) != self.attack:
                self._picked_for = self.source, self.target
            self._tried = {} if given == self.attack else {focus.source: given}

    def focused(self, scene: Scene) -> Scene:
        """The scene with the present shot as the one that it opens on."""
        for key, tried in self._tried.items() if self.is_gm else ():
            # The focus was all that kept them, and it has moved on.
            thing = self.world.find(key)
            if (
                key != self.source
                and isinstance(thing, Armed)
                and not choices_of(self.context, thing)
            ):
                scene = edits.put(scene, with_choices(self.context, thing, tried))
        if self.source is None:
            return edits.amend(scene, focus=None)
        shot = {"source": self.source, "target": self.target, "attack": self.attack}
        old = scene.focus
        return edits.amend(scene, focus=edits.revise(old, **shot) if old else Focus(**shot))

    def may_move(self, thing: Thing | None) -> bool:
        return self.is_gm or moves.is_theirs(self.world, self.team, thing, self.own)

    @property
    def may_end_turn(self) -> bool:
        """A team's copy shows a turn only if it is the team's own."""
        return self.is_gm or (self.acting is not None and not self.guest)

    def may_open(self, thing: Thing | None) -> bool:
        return moves.may_open(self.copy, thing)

    def fresh_ids(self, prefix: str) -> Iterator[str]:
        """For terrain, which a players' copy numbers afresh."""
        return self.world.fresh_ids(prefix)

    def fresh_id(self, prefix: str) -> str:
        return next(self.fresh_ids(prefix))

    def actor_id(self) -> str:
        """For a token or an area. Players get its id, so that is random and counts nothing."""
        return edits.random_id(self._document.context.world.find)

    def commit(self, scene: Scene, told: Sequence[str] = (), gait: "Gait" = "walk") -> None:
        """`scene` is an edit of this viewer's own, and what is `told` of it goes in the log."""
        if scene.floors is not self.scene.floors:
            # Whoever rides on a floor or drops from one has not walked.
            scene, gait = with_footing(self.world, scene), "place"
        edit, scene, warning = scene, self.as_stored(scene), ""
        if self.acting and gait != "place":
            # Imported here, so that the page starts without the searches.
            from defilade.fight import movement

            move = movement.move_in(self.context, edit, goes_round=gait == "walk")
            scene, warning = movement.with_move(scene, move), move.warning
        self.store(log.logged(scene, told, team=self.team) if told else scene, gait)
        self.warning = warning

    def as_stored(self, scene: Scene) -> Scene:
        """The document's scene with an edit of this viewer's, if it has the right to make that."""
        self.preview = None
        if scene is self.scene:
            return self._document.scene
        if not self.is_gm:
            change = Change.between(self.scene, scene)
            moves.check(change, self.world, self.copy, self.own)
            if self.copy:
                return moves.carried(change, self.copy, self._document.context.world)
        return scene

    @property
    def can_undo(self) -> bool:
        return bool(self._document.past) and self._may_retake(self._document.now)

    @property
    def can_redo(self) -> bool:
        return bool(self._document.future) and self._may_retake(self._document.future[-1])

    def travel(self, back: bool) -> None:
        """Undo or redo a step. The shot comes back too if its turn or one of its parties does."""
        document, before = self._document, self.world
        if self.can_undo if back else self.can_redo:
            opening, acting = document.now.opening, self.acting
            (document.undo if back else document.redo)()
            if document.now.opening is opening and self.scene.storeys:
                self._show_what_changed(Change.between(before.scene, self.scene))
            parties = document.now.parties
            other = document.now.opening is not opening or (back and self.acting != acting)
            if any(key and (other or not before.find(key)) for key in parties):
                self.aim(*parties)
                self._prune()

    def _show_what_changed(self, change: Change) -> None:
        storeys = [thing.storey for thing in (*change.new, *change.went)]
        storeys = [key for key in storeys if key in self.context.terrain.relief.levels]
        if storeys and self.storey not in storeys:
            self.show_storey(storeys[0])

    def _may_retake(self, step: Revision[Any]) -> bool:
        return self.is_gm or step.author is self.sitting

    def close_undo(self) -> None:
        """Keep a player from undoing anything that has been done so far."""
        if self.team is not None:
            self.sitting = object()

    def store(self, scene: Scene, gait: "Gait" = "walk") -> None:
        """`scene` is an edit of the document's own, and is not checked."""
        document, known = self._document, self.copy
        if scene is not document.scene and (self._most is Right.EDIT or self.team is not None):
            # Imported here, so that the page starts without the searches.
            from defilade.players.travel import follow_moves
            from defilade.players.witnessing import witnessed

            scene, ways = follow_moves(document.context, scene, self.team, gait)
            if not self.guest:
                scene = witnessed(document.context, with_secrets_kept(document.scene, scene), ways)
        document.commit(scene, self.sitting, (self.source, self.target))
        if known and not self.guest and self.copy and moves.has_revealed(known, self.copy):
            # What has been seen cannot be taken back, nor any step before it.
            self.sitting = object()

    def _follow(self, left: Revision[Any]) -> None:
        self._left = self._left or left
        if not self.lags:
            self.catch_up()

    def catch_up(self) -> None:
        """Bring the selection and the aim up to date with the document's steps, all as one."""
        left, self._left = self._left, None
        if left is None:
            return
        self.preview = None
        if left.opening is not self._document.now.opening:
            self.take_focus()
        elif left.scene.rules.id != self.scene.rules.id:
            # Only these mean the same under all rules.
            self._retry(lambda tried: {k: tried[k] for k in ("kind", "range") if k in tried})
        elif left.scene.games != self.scene.games:
            known = self.context.rules.game.attack_form.model_fields
            self._retry(lambda tried: {k: value for k, value in tried.items() if k in known})
        elif left.scene.grid.units != (units := self.scene.grid.units):
            self._retry(
                lambda tried: settings_in(self.context.rules.game.attack_form, tried, units)
            )
        was, self._was_acting = self._was_acting, self.acting
        if self.acting not in (was, None):
            self.aim(self.acting, None)
            self.select_attacker()
        self._prune()

    def leave(self) -> None:
        self._document.watchers.remove(self._follow)

    def _retry(self, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        self._tried = {key: change(tried) for key, tried in self._tried.items()}

    def _prune(self) -> None:
        """Let go of whatever is no longer there to be seen."""
        find, parties = self.world.find, (self.source, self.target)
        self.aim(*(key if isinstance(find(key), Token | Area) else None for key in parties))
        self.selection = tuple(filter(find, self.selection))
        if self.storey not in self.context.terrain.relief.levels:
            self.storey = None
        self._go_to_the_selection()

    def _go_to_the_selection(self) -> None:
        if self.scene.storeys and (
            things := list(filter(None, map(self.world.find, self.selection)))
        ):
            if all(thing.storey != self.storey for thing in things):
                self.storey = things[0].storey
            self.selection = tuple(thing.id for thing in things if thing.storey == self.storey)
