"""The reference cases: small scenes whose answer from "a" to "t" is fixed. All are model-labelled.

A case may ask `from` an area, with an `attack`, after an action (`before`), and `under` several
games. A list in `expect` means any of its values.
"""

import json
from itertools import product
from pathlib import Path

import pytest

import defilade

DATA = Path(__file__).parents[1] / "data"
CASES = [
    pytest.param(case, rules, id=f"{case['name']} {rules or ''}".strip())
    for name in (
        "cases.json",
        "rulings.json",
        "ground.json",
        "imports.json",
        "measures.json",
        "foundry.json",
    )
    for case in json.loads((DATA / name).read_text(encoding="utf-8"))
    for rules in case.get("under", [None])
]


def answer(case, rules):
    source = case.get("from", "a")
    if "squares" in case["expect"]:
        crowd = [{"x": x + 0.5, "y": y + 0.5} for x, y in product(range(-9, 9), repeat=2)]
        report = defilade.judge_area(defilade.loads({**case["scene"], "tokens": crowd}), source)
        return {"squares": sum(verdict.targetable for verdict in report.verdicts)}
    scene = defilade.loads(case["scene"])
    if "before" in case:
        scene = defilade.act(scene, *case["before"], rules=rules).scene
    # Another tool's map gives its tokens names, and the loader gives them ids.
    ids = {token.name: token.id for token in scene.tokens}
    source, target = (ids.get(name, name) for name in (source, "t"))
    query = defilade.Query(source, target, attack=case.get("attack", {}), rules=rules)
    verdict = defilade.judge(scene, query).to_json()
    return {**verdict["attack"], **verdict, "allowed": not verdict["attack"]["refusals"]}


@pytest.mark.parametrize(("case", "rules"), CASES)
def test_reference_case(case, rules):
    got = answer(case, rules)
    for key, wanted in case["expect"].items():
        assert (
            got[key] in wanted
            if isinstance(wanted, list)
            else got[key] == pytest.approx(wanted, abs=1e-3)
        ), key
