import copy
import gc
import pickle
import weakref

import pytest
from pydantic import ValidationError

import defilade
from defilade.scene.errors import place, quote
from defilade.scene.model import Grid, Token, find_token
from tests.formats.samples import duel


def test_a_scene_cannot_be_changed():
    scene = defilade.loads(duel())
    with pytest.raises(ValidationError, match="frozen"):
        scene.tokens[0].x = 3


def test_judging_leaves_no_trace_in_copies_comparisons_or_files():
    scene, fresh = defilade.loads(duel()), defilade.loads(duel())
    defilade.judge(scene, defilade.Query("a", "b"))
    assert scene == copy.deepcopy(scene) == pickle.loads(pickle.dumps(scene)) == fresh
    assert defilade.dumps(scene) == defilade.dumps(fresh)


def test_a_metric_square_is_a_meter_and_a_half():
    assert (Grid(units="m").distance, Grid(units="m", distance=2).distance) == (1.5, 2)


def test_null_is_the_default():
    assert Token(id="a", x=0, y=0, size=None, stance=None) == Token(id="a", x=0, y=0)


def test_an_unknown_token_is_answered_with_the_known_ones():
    with pytest.raises(defilade.SceneError, match=r'"z" \(the scene has "a", "b"\)'):
        find_token(defilade.loads(duel()), "z")


def test_quoted_values_and_places_are_short_and_printable():
    assert quote("a\nb\ud800") == '"a\\nb\\ud800"'
    assert len(quote("x" * 1000)) == 60
    assert place(["tokens", 2, "\ud800"]) == "tokens[2].\\ud800"


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: scene.rules.options.update(viewpoint="center"),
        lambda scene: scene.rules.house.grades.clear(),
        lambda scene: scene.tokens[0].stats["guardian"].pop("armor"),
        lambda scene: scene.assets.setdefault("a", "b"),
        lambda scene: scene.focus.attack.clear(),
        lambda scene: scene.mine["list"].append(2),
        lambda scene: scene.model_extra.clear(),
    ],
)
def test_nothing_inside_a_scene_can_be_changed_either(change):
    data = {
        "format": "defilade",
        "version": 1,
        "rules": {"house": {"grades": {"half": {"bonus": 3}}}},
        "tokens": [{"id": "a", "x": 0, "y": 0, "stats": {"guardian": {"armor": 12}}}],
        "focus": {"source": "a", "attack": {"kind": "melee"}},
        "mine": {"list": [1]},
    }
    scene = defilade.loads(data)
    with pytest.raises(TypeError, match="cannot be changed"):
        change(scene)
    assert scene == defilade.loads(data)


def test_a_scene_that_was_judged_is_freed_with_its_world():
    scene = defilade.loads(duel())
    defilade.judge(scene, defilade.Query("a", "b"))
    scene, token = weakref.ref(scene), weakref.ref(scene.tokens[0])
    gc.collect()
    assert (scene(), token()) == (None, None)
