"""Placing tokens. The first is the attacker and the next its target."""

from itertools import count

from defilade.editor import picking, reshaping, snapping
from defilade.editor.gesture import Pointer
from defilade.editor.tools.select import SelectTool
from defilade.scene import edits
from defilade.scene.model import Scene, Token

_NAMES = "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November"
_SKETCHED_SIDES = 12


class TokenTool(SelectTool):
    """A press on a token that is already there selects or drags it."""

    name = "token"
    _placing = False
    # Empty for no team. Until one is chosen, it follows from the tokens that are there.
    chosen_team: str | None = None

    @property
    def hint(self) -> str:  # type: ignore[override]
        tokens = self.viewer.scene.tokens
        if not tokens:
            return "Tap where the attacker stands."
        if len(tokens) == 1 and not (self.team and self.team == tokens[0].team):
            return "Tap where the target stands."
        return "Tap the map to place one."

    @property
    def team(self) -> str | None:
        return _team(self.viewer.scene) if self.chosen_team is None else self.chosen_team or None

    def down(self, pointer: Pointer) -> bool:
        scene, world = self.viewer.scene, self.viewer.world
        # A tap in the corner of a square is off its token, but would put another on top.
        cell = Pointer(snapping.cell_center(scene.grid, pointer.at, 1, self.viewer.snapping))
        there = picking.token_at(world, pointer) or picking.token_at(world, cell)
        self._placing = there is None
        held = there is not None and super().down(pointer)
        self._thing = there
        return held

    def move(self, pointer: Pointer) -> None:
        if not self._placing:
            super().move(pointer)

    def drop(self, pointer: Pointer) -> None:
        if not self._placing:
            super().drop(pointer)

    def tap(self, pointer: Pointer) -> None:
        if not self._placing:
            super().tap(pointer)
            return
        viewer, scene = self.viewer, self.viewer.scene
        x, y = snapping.cell_center(scene.grid, pointer.at, 1, viewer.snapping)
        name = _free_name(scene)
        token = edits.make(Token, id=viewer.actor_id(), name=name, x=x, y=y, team=self.team)
        first = scene.tokens[0] if len(scene.tokens) == 1 else token
        viewer.commit(reshaping.added(scene, viewer.world.set_down(token)))
        viewer.aim(viewer.source or first.id, token.id)
        viewer.select([token.id])


def _free_name(scene: Scene) -> str:
    taken = {token.label for token in scene.tokens}
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in _NAMES.split())
    return next(name for name in names if name not in taken)


def _team(scene: Scene) -> str | None:
    """That of the one placed last. The first two are foes, unless a map is being peopled."""
    if not scene.tokens:
        return "Blue"
    if len(scene.tokens) > 1 or _is_a_map(scene):
        return scene.tokens[-1].team
    return "Red" if scene.tokens[0].team != "Red" else "Blue"


def _is_a_map(scene: Scene) -> bool:
    """Whether it has art, or more walls than anyone draws for a quick question."""
    sides = sum(len(one.points) - 1 for one in scene.obstacles if one.kind == "wall")
    return scene.picture is not None or sides > _SKETCHED_SIDES
