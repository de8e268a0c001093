"""The list of what players may know. A field that is not named here never reaches them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, partial
from itertools import takewhile
from typing import Any, TypeVar

from pydantic import BaseModel

from defilade.rules import conditions
from defilade.rules.catalog import Games
from defilade.rules.game import Game
from defilade.scene import fight, model
from defilade.scene.fight import FLAG_CONDITIONS, Turns
from defilade.scene.model import Rules, Scene, Token
from defilade.scene.values import Value

V = TypeVar("V", bound=Value)

_FIELDS: Mapping[type[Value], str] = {
    model.Scene: "format version name audience open_numbers grid ambient picture",
    model.Grid: "type distance units shift",
    model.Picture: "hash x y width height pixels",
    model.Rules: "id",
    model.Obstacle: (
        "id kind look points bottom top filled open opening one_way limited hardness hit_points "
        "see_within see_beyond stops_light overrides storey"
    ),
    model.Opening: "width bottom top",
    model.Region: "id kind points bottom top priority storey",
    model.Terrace: "id kind points height storey",
    model.Floor: "id kind points storey",
    model.Storey: "id name elevation picture",
    model.Light: "id x y elevation bright dim angle direction priority color storey",
    model.Area: (
        "id name shape x y length direction pitch angle width height elevation wraps source "
        "stays storey"
    ),
    model.Token: (
        "id name x y size elevation height stance lean ducked fallen team facing speed senses "
        "light invisible blinded icon portrait storey"
    ),
    model.NamedAttack: "name kind range shape angle width height wraps",
    model.Marking: "id text points storey",
    model.Explored: "team storey top rows",
    model.Step: "caption round",
    fight.Condition: "name",
    fight.Turns: "round",
    fight.Turn: "token",
    fight.LogEntry: "round dropped",
    model.Senses: "low_light darkvision blindsight sight devils_sight see_invisible truesight",
    model.Glow: "bright dim angle priority",
    model.Pair: "source target aware detected",
    model.Focus: "source target",
}


def known(value: V, **instead: Any) -> V:
    """A new value, from the listed fields alone.

    Defaults are left unset, for one that a file happened to spell out would mark its thing.
    """
    stored = vars(value)
    fields = {name: stored[name] for name in _listed(type(value))} | instead
    defaults = _defaults(type(value))
    return type(value).model_validate(
        {name: _rebuilt(part) for name, part in fields.items() if part != defaults[name]}
    )


def known_token(token: Token, scene: Scene, team: str | None) -> Token:
    """With no `team` it is for the whole map, which is nobody's own.

    Of another team's token, only the numbers that bear on a ruling, and none of its attacks.
    """
    games = known_games(scene)
    state = _known_state(token, games[scene.rules.id], team or scene.audience)
    if team is not None and token.team != team:
        return known(
            token, stats=_by_game(token.stats, games, partial(_open_stats, scene)), **state
        )
    return known(
        token,
        stats=_by_game(token.stats, games, lambda game: game.stats_form.model_fields),
        attacks=tuple(
            known(one, choices=known_choices(one.choices, games)) for one in token.attacks
        ),
        in_hand=token.in_hand,
        initiative_bonus=token.initiative_bonus,
        **state,
    )


def _known_state(token: Token, game: Game, team: str | None) -> dict[str, Any]:
    """Others see how hurt it looks, and its conditions but for markers, which may be GM's notes."""
    if token.team is not None and token.team == team:
        timed = tuple(known(one, rounds=one.rounds) for one in token.conditions)
        return {"hp": token.hp, "max_hp": token.max_hp, "conditions": timed}
    borne = conditions.listed(game, token) if token.conditions else []
    names = sorted(
        one.label.lower() for one in borne if one.rule and one.key not in FLAG_CONDITIONS
    )
    # An unhurt foe looks the same whether or not the GM keeps its hit points.
    wounds = None if token.fallen or token.apparent_wounds == "unhurt" else token.apparent_wounds
    return {"wounds": wounds, "conditions": tuple(fight.Condition(name=name) for name in names)}


def _open_stats(scene: Scene, game: Game) -> Collection[str]:
    withheld = () if scene.open_numbers else game.rolled_stats
    return [name for name in game.open_stats if name not in withheld]


def known_log(scene: Scene, team: str, ours: Collection[str]) -> Iterator[fight.LogEntry]:
    for entry in scene.log:
        if lines := entry.lines if entry.team == team else entry.told.get(team):
            own = {"kind": entry.kind, "attacker": entry.attacker, "real_dice": entry.real_dice}
            yield known(entry, lines=lines, team=team, **(own if entry.attacker in ours else {}))


def known_choices(choices: Mapping[str, Any], games: Games) -> dict[str, Any] | None:
    return _by_game(choices, games, lambda game: game.attack_form.model_fields)


def known_turns(
    turns: Turns, ids: Collection[str], ours: Collection[str], team: str | None
) -> Turns:
    """The order of those in `ids`. The turn of anyone else changes nothing, not even the round.

    A team is told only of its own turns: any other is a wait for the GM.
    """
    order = tuple(
        known(turn, initiative=turn.initiative if turn.token in ours else None)
        for turn in turns.order
        if turn.token in ids
    )
    current, number = turns.current, turns.round
    if current is not None and current not in ids:
        earlier = takewhile(lambda turn: turn.token != turns.current, turns.order)
        current = next((t.token for t in reversed(list(earlier)) if t.token in ids), None)
        if current is None and number > 1:
            current, number = order[-1].token if order else None, number - 1
    is_a_wait = turns.over or (team is not None and turns.current not in ours)
    is_ours = bool(team) and turns.acting in ours
    spent = {"moved": turns.moved, "odd_diagonals": turns.odd_diagonals} if is_ours else {}
    current = None if is_a_wait else current
    return known(turns, order=order, round=number, current=current, **spent)


def _by_game(
    stored: Mapping[str, Any], games: Games, names: Callable[[Game], Collection[str]]
) -> dict[str, Any] | None:
    kept = {key: settings(stored[key], names(games[key])) for key in games if key in stored}
    return {key: given for key, given in kept.items() if given} or None


def known_games(scene: Scene) -> Games:
    """Ours, and of the scene's own only those that it or its steps play by."""
    in_use = {scene.rules.id, *(step.rules for step in scene.steps)}
    return Games([file for file in scene.games if file["id"] in in_use])


def known_rules(rules: Rules, games: Games) -> Rules:
    return known(rules, options=settings(rules.options, games[rules.id].options_form.model_fields))


def settings(stored: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: stored[name] for name in names if stored.get(name) is not None}


def _rebuilt(part: Any) -> Any:
    if isinstance(part, Value):
        return known(part)
    if isinstance(part, dict):
        return {key: _rebuilt(item) for key, item in part.items()}
    return part


@cache
def _listed(kind: type[Value]) -> list[str]:
    return _FIELDS[kind].split()


@cache
def _defaults(kind: type[BaseModel]) -> dict[str, Any]:
    defaults = {name: field.default for name, field in kind.model_fields.items()}
    # A square's usual size depends on the units, so it is always written.
    return defaults | {"distance": None}
