"""Other people's programs rely on all of this. Add to it, but never rename or remove."""

import dataclasses
import inspect
import subprocess
import sys

import pytest

import defilade

SIGNATURES = {
    "load": "(path, *, pick=None, on_note=None)",
    "loads": "(source, *, pick=None, on_note=None)",
    "dumps": "(scene, *, pictures=True)",
    "judge": "(scene, query)",
    "compare": "(scene, query)",
    "judge_area": "(scene, area, *, attack=None, rules=None)",
    "act": "(scene, action, actor, target=None, *, "
    "attack=None, choices=None, rules=None, seed=None)",
    "Query": "(source, target, *, attack=<factory>, rules=None, storey=None)",
}
FIELDS = {
    "Verdict": "source target rules contact sight targetable blocked cover cover_label "
    "cover_effect visibility visibility_label visibility_effect hidden exposed reasons warnings "
    "marks attack",
    "Reason": "text rule origin obstacles share grade",
    "Mark": "role points",
    "AttackCard": "kind distance units refusals modifiers roll needed odds notes",
    "Modifier": "source effect applies_to value",
    "AreaReport": "area reachable verdicts",
    "Outcome": "scene lines",
}


@pytest.mark.parametrize("source", [(1, "x"), (1, None), 5, None, (1, 2, 3), (10**400, 0)])
def test_a_source_that_is_no_place_is_refused_by_name(source):
    scene = defilade.loads(
        {"format": "defilade", "version": 2, "tokens": [{"id": "t", "x": 0, "y": 0}]}
    )
    with pytest.raises(defilade.SceneError, match="source: must be an id"):
        defilade.judge(scene, defilade.Query(source, "t"))


def test_the_names():
    assert sorted(defilade.__all__) == sorted([*SIGNATURES, *FIELDS, "Scene", "SceneError"])
    assert issubclass(defilade.SceneError, ValueError)


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signatures(name):
    parameters = inspect.signature(getattr(defilade, name)).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(bare)) == SIGNATURES[name]


@pytest.mark.parametrize("name", FIELDS)
def test_the_fields_of_the_answers(name):
    fields = dataclasses.fields(getattr(defilade, name))
    assert [field.name for field in fields] == FIELDS[name].split()


def test_importing_needs_neither_a_browser_nor_the_site_builder():
    code = "import defilade, sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded.isdisjoint({"js", "pyscript", "defilade.browser", "defilade.cli"})
    assert "defilade.formats.loader" in loaded
