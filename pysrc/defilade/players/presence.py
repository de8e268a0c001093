"""Which tokens and areas players know to be there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf

from defilade.geometry.kernel import nearest_of
from defilade.rules.areas.aim import aimed
from defilade.rules.areas.shapes import origin_of
from defilade.rules.areas.squares import covers
from defilade.rules.catalog import Games
from defilade.rules.context import Context
from defilade.rules.cover.quick import not_walled_off
from defilade.rules.light import light_on
from defilade.rules.senses import IN_THE_DARK, OF_THE_INVISIBLE, reach
from defilade.rules.shot import ShotHooks, take_shot
from defilade.rules.stages import STAGES, UNSEEN
from defilade.scene import edits
from defilade.scene.model import Area, Scene, Token
from defilade.world.figures import Figure
from defilade.world.room import squares_reached


def is_hiding(scene: Scene, token: Token) -> bool:
    return bool(token.stats) and Games(scene.games)[scene.rules.id].is_hiding(token)


class Watchers:
    """A team's members. In a crowd, nearly all are walled off from any one token."""

    def __init__(self, context: Context, members: Sequence[Figure]) -> None:
        self._context, self._members = context, members
        self._spaces = [member.space for member in members]
        parts = ShotHooks.of(context.rules.game)
        self._sensing = [
            member
            for member in members
            if any(part.senses_round_walls(context.stats(member)) for part in parts)
        ]
        self._paired: dict[str, list[Figure]] = {}
        by_id = {member.id: member for member in members}
        for source, target in context.pairs:
            if source in by_id:
                self._paired.setdefault(target, []).append(by_id[source])
        senses = "blindsight", *IN_THE_DARK, *OF_THE_INVISIBLE
        ranges = (reach(one, *senses) for one in members if one.token and one.token.senses)
        largest = max((member.size for member in members), default=0)
        self._in_the_dark = 1.5 * (context.grid.to_squares(max(ranges, default=0)) + largest + 2)

    def who_may_place(self, figure: Figure, hiding: bool) -> Iterator[Figure]:
        """At least all of those who do, the likeliest first."""
        if not self._members:
            return
        yield self._members[nearest_of(self._spaces, figure.center)]
        yield from self._sensing
        if figure.earth is not None:
            yield from (member for member in self._members if member.earth is not None)
        yield from self._paired.get(figure.id, ())
        farthest = inf if hiding or self._shows(figure) else self._in_the_dark + figure.size
        for at in not_walled_off(self._context, self._spaces, figure, farthest):
            yield self._members[at]

    def _shows(self, figure: Figure) -> bool:
        """Whether it could be seen from afar."""
        context, unseen = self._context, STAGES.index(UNSEEN)
        if figure.token and figure.token.invisible and context.rules.stage("invisible") == unseen:
            return False
        squares = squares_reached(figure, context.terrain.index)
        return context.rules.stage("dark") < unseen or any(
            light_on(context, square) != "dark" for square in squares
        )


def is_placed(context: Context, watchers: Watchers, token_id: str) -> bool:
    """Whether one of the watchers perceives the token, or knows its place without seeing it."""
    figure = context.figures[token_id]
    assert figure.token
    hiding, placing = (
        is_hiding(context.scene, figure.token),
        context.rules.game.sight.locates_invisible,
    )
    if figure.token.invisible and placing and not hiding:
        figure = replace(figure, token=edits.revise(figure.token, invisible=False))

    def is_known(watcher: Figure) -> bool:
        shot = take_shot(context, watcher, figure)
        if shot.perception.hidden or shot.stage != UNSEEN:
            return not shot.perception.hidden
        if hiding:
            if shot.pair and shot.pair.detected:
                stealth = context.rules.game.mechanics.stealth
                return bool(stealth and stealth.located_through_walls) or shot.found.contact
            return placing and shot.found.sight
        return placing and shot.found.contact and context.steps_between(watcher, figure) <= 1

    return any(map(is_known, watchers.who_may_place(figure, hiding)))


def undetected(context: Context) -> set[str]:
    """The ids of those who hide from some side that may be reading, or with nobody about."""
    scene, missed = context.scene, set[str]()
    hiders = [t for t in scene.tokens if is_hiding(scene, t) and not _is_audience(scene, t)]
    # One who is left out cannot vouch for another.
    while more := {t.id for t in hiders if t.id not in missed and not _found(context, t, missed)}:
        missed |= more
    return missed


def catches(context: Context, area: Area, ids: Iterable[str]) -> bool:
    area = aimed(context, area)
    origin, attack = origin_of(context, area), context.rules.attack({"kind": "area"})
    return any(
        covers(context, area, origin, figure)
        and take_shot(context, origin, figure, attack, area).reaches
        for figure in map(context.figures.__getitem__, ids)
    )


def _is_audience(scene: Scene, token: Token) -> bool:
    return scene.audience is not None and token.team == scene.audience


def _found(context: Context, hider: Token, absent: set[str]) -> bool:
    scene, target = context.scene, context.figures[hider.id]
    sides: dict[str | None, list[Figure]] = {}
    for token in scene.tokens:
        figure = context.figures[token.id]
        watching = not (token.fallen or token.id in absent or figure.allied_with(target))
        if watching and token is not hider and scene.audience in (None, token.team):
            sides.setdefault(token.team, []).append(figure)

    def notices(side: Sequence[Figure]) -> bool:
        return any(not take_shot(context, one, target).perception.hidden for one in side)

    return bool(sides) and all(map(notices, sides.values()))
