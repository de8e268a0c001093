"""Who is looking at a document: their team and right, what they are shown, and what they chose.

Nothing here is undone. Tools and panels get a viewer and never the document, so for a team they
have only its copy to work from.
"""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

from defilade.editor.document import Document, Step
from defilade.editor.rights import Right
from defilade.players import moves
from defilade.remembered import Remembered, Same
from defilade.rules.battlefield import Battlefield
from defilade.rules.judge import Deed, act
from defilade.scene import edits
from defilade.scene.changes import Change
from defilade.scene.errors import SceneError
from defilade.scene.model import Area, Focus, Scene, Thing, Token
from defilade.world.world import World

if TYPE_CHECKING:
    from defilade.players.copies import Copier, Copy


class Viewer:
    """`most` is the highest right that it can have. In a team's view it has at most PLAY."""

    def __init__(self, document: Document[Any], most: Right = Right.EDIT) -> None:
        self._document, self._most = document, most
        self._kept = Remembered()
        # Marks the steps that were made in this view, which are all that a player may undo.
        self._sitting = object()
        self.team: str | None = None
        self.snapping = True
        self.selection: tuple[str, ...] = ()
        self.source: str | None = None
        self.target: str | None = None
        self.attack: dict[str, Any] = {}
        # What a gesture would make of the scene. It is committed on release.
        self.preview: Scene | None = None
        document.watchers.append(self._follow)
        self.take_focus()

    @property
    def right(self) -> Right:
        return self._most if self.team is None else min(self._most, Right.PLAY)

    @property
    def is_gm(self) -> bool:
        return self.right is Right.EDIT

    @cached_property
    def copier(self) -> "Copier":
        # Imported here, so that the page starts without it.
        from defilade.players.copies import Copier

        return Copier()

    @property
    def copy(self) -> "Copy | None":
        field, team = self._document.field, self.team
        if team is None:
            return None
        return self._kept("copy", (Same(field), team), self.copier.copy, field, team)

    @property
    def field(self) -> Battlefield:
        """The scene as this viewer may know it, with its world."""
        return copy.field if (copy := self.copy) else self._document.field

    @property
    def scene(self) -> Scene:
        return self.field.scene

    @property
    def world(self) -> World:
        return self.field.world

    @property
    def shown(self) -> Battlefield:
        """The field with the gesture under way."""
        field, preview = self.field, self.preview
        if preview is None:
            return field
        return self._kept("shown", Same(preview), field.at, preview)

    @property
    def chosen(self) -> list[Thing]:
        return [thing for key in self.selection if (thing := self.shown.world.find(key))]

    @property
    def area(self) -> Area | None:
        return next((area for area in self.shown.scene.areas if area.id == self.source), None)

    def view_as(self, team: str | None) -> None:
        self.team, self.selection, self.preview, self._sitting = team, (), None, object()
        ours = [token.id for token in self.scene.tokens if token.team == team]
        if team is not None and self.source not in ours:
            self.attack = {}
            self.aim(next(iter(ours), None), self.target)
        self._prune()

    def select(self, ids: Iterable[str]) -> None:
        self.selection = tuple(dict.fromkeys(ids))

    def aim(self, source: str | None, target: str | None) -> None:
        self.source, self.target = source, target if source and target != source else None
        if self.attack.get("kind") == "area" and not self.area:
            self.attack = {name: value for name, value in self.attack.items() if name != "kind"}

    def take_focus(self) -> None:
        """Turn to the shot that the scene opens on."""
        focus = self.scene.focus
        self.attack = dict(focus.attack) if focus else {}
        self.aim(focus.source if focus else None, focus.target if focus else None)
        self.select([self.source] if self.source else [])

    def focused(self, scene: Scene) -> Scene:
        """The scene with the present shot as the one that it opens on."""
        if self.source is None:
            return edits.amend(scene, focus=None)
        shot = {"source": self.source, "target": self.target, "attack": self.attack}
        old = scene.focus
        return edits.amend(scene, focus=edits.revise(old, **shot) if old else Focus(**shot))

    def may_move(self, thing: Thing | None) -> bool:
        return self.is_gm or moves.is_theirs(self.world, self.team, thing)

    def may_open(self, thing: Thing | None) -> bool:
        return moves.may_open(self.copy, thing)

    def fresh_ids(self, prefix: str) -> Iterator[str]:
        if self.team is None:
            return self.world.fresh_ids(prefix)
        # Counting on from the copy's ids could meet a hidden one, and skipping it would tell.
        return (f"{prefix}{random.getrandbits(48):x}" for _ in count())

    def fresh_id(self, prefix: str) -> str:
        return next(self.fresh_ids(prefix))

    def commit(self, scene: Scene) -> None:
        """`scene` is an edit of this viewer's own."""
        self.preview = None
        if scene is self.scene:
            return
        if not self.is_gm:
            moves.check(change := Change.between(self.scene, scene), self.world, self.copy)
            if self.copy:
                scene = moves.carried(change, self.copy, self._document.field.world)
        self._store(scene)

    def act(self, deed: Deed) -> tuple[str, ...]:
        """Do an action, and say what this viewer learns of it."""
        if self.copy is None:
            outcome = act(self.field, *deed)
            self.commit(outcome.scene)
        else:
            from defilade.players.acting import act_for_team

            outcome = act_for_team(self._document.field, self.copy, deed)
            self._store(outcome.scene)
        return outcome.lines

    @property
    def can_undo(self) -> bool:
        return bool(self._document.past) and self._may_retake(self._document.now)

    @property
    def can_redo(self) -> bool:
        return bool(self._document.future) and self._may_retake(self._document.future[-1])

    def travel(self, back: bool) -> None:
        """Undo or redo a step. The shot comes back with it if one of its parties does."""
        document, before = self._document, self.world
        if self.can_undo if back else self.can_redo:
            opening = document.now.opening
            (document.undo if back else document.redo)()
            parties = document.now.parties
            other = document.now.opening is not opening
            if any(key and (other or not before.find(key)) for key in parties):
                self.aim(*parties)
                self._prune()

    def _may_retake(self, step: Step[Any]) -> bool:
        return self.is_gm or step.author is self._sitting

    def _store(self, scene: Scene) -> None:
        self._document.commit(scene, self._sitting, (self.source, self.target))

    def _follow(self, left: Step[Any]) -> None:
        self.preview = None
        if left.opening is not self._document.now.opening:
            self.take_focus()
        self._prune()

    def _prune(self) -> None:
        """Let go of whatever is no longer there to be seen."""
        find, parties = self.world.find, (self.source, self.target)
        self.aim(*(key if isinstance(find(key), Token | Area) else None for key in parties))
        self.select(filter(find, self.selection))
        try:
            self.field.table.attack(self.attack)
        except SceneError:
            # The rule set has changed, and only the kind of attack means the same in all.
            self.attack = {name: value for name, value in self.attack.items() if name == "kind"}
