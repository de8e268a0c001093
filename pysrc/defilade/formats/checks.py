"""What the models alone cannot check in a scene file: ids, limits and the games' settings."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from operator import attrgetter
from typing import Any, TypeVar

from pydantic import BaseModel

from defilade.formats.imported import Imported
from defilade.formats.numbers import validated
from defilade.rules.catalog import Games
from defilade.scene import edits, limits
from defilade.scene.errors import Path, SceneError, place, quote
from defilade.scene.model import LISTS, Obstacle, Rules, Scene, Token
from defilade.scene.steps import STEP_LISTS
from defilade.scene.storeys import check_storeys

V = TypeVar("V", bound=BaseModel)

_MOST_NAMED = 8
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN = (str, float, int)
_OPEN_PARTS = attrgetter("__pydantic_extra__", "opening")


def checked(data: Mapping[str, Any]) -> Imported:
    """`data` is of the current version, and everything in it has an id."""
    _check_segments(data)
    scene = validated(Scene, data)
    _check_ids(scene)
    check_storeys(scene)
    scene = _with_numbers(scene)
    scene = _with_steps_checked(scene)
    unknown = list(_check_rules(scene))
    if any("house" in rules.model_extra for rules in (scene.rules, *scene.other_rules)):
        # Only old files have them, so a start does not load this.
        from defilade.formats.house_rules import with_house_rules_as_games

        scene = with_house_rules_as_games(scene)
    unknown[:0] = _unknown_keys(scene, ())
    _check_free_parts(scene, unknown)
    return Imported(scene, [_kept_note([path for path, _ in unknown])] if unknown else [])


def _check_segments(data: Mapping[str, Any]) -> None:
    segments = sum(
        len(thing["points"]) - 1
        for name in ("obstacles", "regions")
        if isinstance(data.get(name), list)
        for thing in data[name]
        if isinstance(thing, dict) and isinstance(thing.get("points"), list)
    )
    if segments > limits.SEGMENTS:
        raise SceneError(
            f"obstacles: there are {segments:,} segments, and the limit is {limits.SEGMENTS:,}"
        )


def _check_ids(scene: Scene) -> None:
    first: dict[str, tuple[str, int]] = {}
    for name in reversed(LISTS.values()):
        for i, thing in enumerate(getattr(scene, name)):
            if first.setdefault(thing.id, (name, i)) != (name, i):
                raise SceneError(
                    f"{name}[{i}].id: the id {quote(thing.id)} is a duplicate: "
                    f"{place(first[thing.id])} has it too"
                )

    def refer(where: str, wanted: str | None, *lists: str) -> None:
        if wanted is not None and first.get(wanted, ("",))[0] not in lists:
            kinds = " or ".join(name[:-1] for name in lists)
            raise SceneError(f"{where}: no {kinds} has the id {quote(wanted)}")

    for i, pair in enumerate(scene.pairs):
        refer(f"pairs[{i}].source", pair.source, "tokens", "areas")
        refer(f"pairs[{i}].target", pair.target, "tokens")
    for (source, target), times in Counter((p.source, p.target) for p in scene.pairs).items():
        if times > 1:
            raise SceneError(f"pairs: {quote(source)} to {quote(target)} is listed {times} times")
    for i, area in enumerate(scene.areas):
        refer(f"areas[{i}].source", area.source, "tokens")
    if turns := scene.turns:
        listed = Counter(turn.token for turn in turns.order)
        for i, turn in enumerate(turns.order):
            refer(f"turns.order[{i}].token", turn.token, "tokens")
            if listed[turn.token] > 1:
                raise SceneError(f"turns.order: {quote(turn.token)} is listed twice")
        if turns.current is not None and turns.current not in listed:
            raise SceneError(f"turns.current: {quote(turns.current)} is not in the order")
    if focus := scene.focus:
        refer("focus.source", focus.source, "tokens", "areas")
        refer("focus.target", focus.target, "tokens")
        if focus.source == focus.target:
            raise SceneError("focus.target: must differ from the source")


def _with_steps_checked(scene: Scene) -> Scene:
    """Each must make a scene by itself. Its storeys and doors may since have left the map."""
    steps = []
    for i, step in enumerate(scene.steps):
        own = {name: part for name in STEP_LISTS if (part := getattr(step, name)) is not None}
        alone = {"obstacles": (), "ground": (), "floors": (), "turns": None, "other_rules": ()}
        alone |= dict.fromkeys(("regions", "lights", "markings"), ())
        rules = scene.rules if step.rules in (None, scene.rules.id) else Rules(id=step.rules or "")
        there = scene.model_copy(
            update={**alone, **own, "pairs": step.pairs, "focus": step.focus, "rules": rules}
        )
        try:
            _check_ids(there)
            there = _with_numbers(there)
            _check_free_parts(there, list(_check_rules(there)))
        except SceneError as error:
            raise SceneError(f"steps[{i}].{error}") from None
        mended = {name: getattr(there, name) for name in ("tokens", "areas", "focus")}
        steps.append(step.model_copy(update={k: v for k, v in mended.items() if getattr(step, k)}))
    return scene.model_copy(update={"steps": tuple(steps)}) if steps else scene


def _check_rules(scene: Scene) -> Iterator[tuple[Path, Any]]:
    """Check everything that a game defines, and yield the keys that it does not know."""
    listed: list[tuple[Path, Rules]] = [(("rules",), scene.rules)]
    listed += [(("other_rules", i), rules) for i, rules in enumerate(scene.other_rules)]
    games, seen = Games(scene.games), set()
    for under, rules in listed:
        if rules.id in seen:
            raise SceneError(f"{place(under)}.id: {quote(rules.id)} is listed twice")
        seen.add(rules.id)
        options = games.find(rules.id, place([*under, "id"])).options_form
        yield from _settings(options, rules.options, (*under, "options"))
    for i, token in enumerate(scene.tokens):
        for rules_id, stats in token.stats.items():
            under = ("tokens", i, "stats", rules_id)
            if rules_id not in games:
                yield under, stats
                continue
            yield from _settings(games[rules_id].stats_form, stats, under)
    for under, choices in _kept_choices(scene):
        for rules_id, given in choices.items():
            if rules_id not in games:
                yield (*under, rules_id), given
                continue
            yield from _settings(games[rules_id].attack_form, given, (*under, rules_id))
    for name in ("pairs", "obstacles"):
        for i, ruled in enumerate(getattr(scene, name)):
            for rules_id, grade in ruled.overrides.items():
                if rules_id in games:
                    games[rules_id].rank(grade, f"{name}[{i}].overrides.{rules_id}")
                else:
                    yield (name, i, "overrides", rules_id), grade
    if scene.focus:
        attack = games[scene.rules.id].attack_form
        yield from _settings(attack, scene.focus.attack, ("focus", "attack"))


def _kept_choices(scene: Scene) -> Iterator[tuple[Path, Mapping[str, Any]]]:
    for i, area in enumerate(scene.areas):
        yield ("areas", i, "choices"), area.choices
    for i, token in enumerate(scene.tokens):
        for j, attack in enumerate(token.attacks):
            yield ("tokens", i, "attacks", j, "choices"), attack.choices


def _settings(
    model: type[BaseModel], given: Mapping[str, Any], under: Path
) -> Iterator[tuple[Path, Any]]:
    return _unknown_keys(validated(model, given, under), under)


def _with_numbers(scene: Scene) -> Scene:
    """A game's settings that were written as text are stored as the numbers that they mean."""
    games = Games(scene.games)

    def mended(rules: Rules, *under: str | int) -> Rules:
        model = games.find(rules.id, place([*under, "id"])).options_form
        options = _numbers(model, rules.options, (*under, "options"))
        return edits.revise(rules, options=options) if options else rules

    def by_rules(value: V, name: str, *under: str | int) -> V:
        """`name` is its stats or its choices."""
        stored = getattr(value, name)
        read = {
            key: _numbers(model, given, (*under, name, key))
            for key, given in stored.items()
            if key in games
            for model in [games[key].stats_form if name == "stats" else games[key].attack_form]
        }
        return edits.revise(value, **{name: stored | read}) if read else value

    def with_stats(i: int, token: Token) -> Token:
        under = "tokens", i, "attacks"
        attacks = [by_rules(one, "choices", *under, j) for j, one in enumerate(token.attacks)]
        token = by_rules(token, "stats", "tokens", i)
        return edits.revise(token, attacks=attacks) if attacks else token

    update: dict[str, Any] = {
        "rules": mended(scene.rules, "rules"),
        "other_rules": tuple(mended(r, "other_rules", i) for i, r in enumerate(scene.other_rules)),
        "tokens": tuple(with_stats(i, token) for i, token in enumerate(scene.tokens)),
        "areas": tuple(by_rules(a, "choices", "areas", i) for i, a in enumerate(scene.areas)),
    }
    if (focus := scene.focus) and focus.attack:
        attack = _numbers(games[scene.rules.id].attack_form, focus.attack, ("focus", "attack"))
        update["focus"] = edits.revise(focus, attack=attack)
    return scene.model_copy(update={k: v for k, v in update.items() if k in scene.model_fields_set})


def _numbers(model: type[BaseModel], given: Mapping[str, Any], under: Path) -> dict[str, Any]:
    settings = deepcopy(dict(given))
    if settings:
        for name, value in vars(validated(model, settings, under)).items():
            if isinstance(settings.get(name), str | float) and isinstance(value, int | float):
                settings[name] = value
    return settings


def _unknown_keys(value: BaseModel, under: Path) -> Iterator[tuple[Path, Any]]:
    for key, extra in (value.model_extra or {}).items():
        yield (*under, key), extra
    for name, part in value.__dict__.items():
        if not part or name == "points" or isinstance(part, _PLAIN):
            continue
        if isinstance(part, BaseModel):
            yield from _unknown_keys(part, (*under, name))
        elif name in type(value).model_fields and isinstance(part, tuple | dict):
            for step, item in part.items() if isinstance(part, dict) else enumerate(part):
                # Walls come in tens of thousands, and nearly all have nothing to look into.
                if type(item) is Obstacle and not any(_OPEN_PARTS(item)):
                    continue
                if isinstance(item, BaseModel):
                    yield from _unknown_keys(item, (*under, name, step))


def _check_free_parts(scene: Scene, unknown: list[tuple[Path, Any]]) -> None:
    """What is kept without a model must still be writable."""
    named: list[tuple[Path, Any]] = [
        (("tokens", i, "stats"), token.stats) for i, token in enumerate(scene.tokens) if token.stats
    ]
    for path, value in [*unknown, *named]:
        where = place(path)
        try:
            text = json.dumps([path, value], ensure_ascii=False, allow_nan=False)
        except ValueError:
            raise SceneError(f"{where}: must hold only finite numbers") from None
        if _SURROGATE.search(text):
            raise SceneError(f"{where}: must be valid Unicode text")


def _kept_note(paths: list[Path]) -> str:
    named = ", ".join(place(path)[:80] for path in paths[:_MOST_NAMED])
    more = f" and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else ""
    return f"Unknown keys, kept but not used: {named}{more}."
