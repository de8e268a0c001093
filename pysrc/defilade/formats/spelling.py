"""The words of a typed scene that only the rule sets know. `numbers.validated` mends the others."""

from collections.abc import Iterator
from typing import Any

from defilade.formats.numbers import number_and_unit
from defilade.rules.catalog import LABELS, NAMES, rule_set
from defilade.scene.kinds import OBSTACLE_KINDS
from defilade.scene.words import meant

Json = dict[str, Any]


def respell(data: Json) -> None:
    """In place. What it does not recognize is left for the checks to refuse."""
    for grid in _objects(data.get("grid")):
        if grid.get("units") is None and (unit := number_and_unit(grid.get("distance"))[1]):
            grid["units"] = unit
    for rules in _objects(data.get("rules"), data.get("other_rules")):
        _rules_id(rules, "id")
        for house in _objects(rules.get("house")):
            _house_rules(house, rules.get("id") or "guardian")
    steps = list(_objects(data.get("steps")))
    for step in steps:
        _rules_id(step, "rules")
    for ruled in _objects(data.get("obstacles"), *(one.get("pairs") for one in (data, *steps))):
        if isinstance(grades := ruled.get("overrides"), dict):
            for rules_id, grade in grades.items():
                grades[rules_id] = _grade(grade, rules_id)


def _objects(*parts: Any) -> Iterator[Json]:
    for part in parts:
        yield from (o for o in (part if isinstance(part, list) else [part]) if isinstance(o, dict))


def _rules_id(part: Json, key: str) -> None:
    if word := meant(part.get(key), NAMES, NAMES) or meant(part.get(key), LABELS, LABELS):
        part[key] = word


def _house_rules(house: Json, rules_id: Any) -> None:
    for key in house.keys() & {"creature", "leaning"}:
        house[key] = _grade(house[key], rules_id)
    if isinstance(grades := house.get("grades"), dict):
        house["grades"] = {_grade(grade, rules_id): change for grade, change in grades.items()}
    if isinstance(named := house.get("named"), dict):
        house["named"] = {
            meant(kind, OBSTACLE_KINDS) or kind: meant(grade, ["measured"])
            or _grade(grade, rules_id)
            for kind, grade in named.items()
        }


def _grade(typed: Any, rules_id: Any) -> Any:
    if not isinstance(rules_id, str) or rules_id not in LABELS:
        return typed
    labels = {grade.id: grade.label for grade in rule_set(rules_id).grades}
    return meant(typed, labels, labels) or typed
