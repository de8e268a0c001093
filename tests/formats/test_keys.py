"""Keys that were typed in another case, or with stray spaces."""

import json
from random import Random

import pytest
from pydantic import BaseModel

import defilade
from defilade import SceneError
from defilade.scene.model import LISTS, VERSION
from defilade.scene.steps import STEP_LISTS
from tests.formats.samples import FROZEN_2, opened, own

SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]
THINGS = {
    "tokens": {"x": 0, "y": 0},
    "areas": {"x": 0, "y": 0, "length": 5},
    "lights": {"x": 0, "y": 0},
    "markings": {"points": [[0, 0]]},
    "regions": {"kind": "smoke", "points": SQUARE},
    "floors": {"points": SQUARE},
    "ground": {"points": SQUARE, "height": 5},
    "obstacles": {"points": SQUARE},
    "storeys": {"elevation": 10},
}
NEW_IN_2 = ("markings", "floors", "ground", "storeys")
VERSIONS = range(1, VERSION + 1)
SECRET = [
    {"Secret": True},
    {"SECRET": "TRUE"},
    {" secret ": " yes"},
    {"secret\xa0": 1},
    {"secret": "true"},
    {"Secret": "behind the bookcase"},
    {"secret": False, "Secret": True},
    {"Secret": False, "secret": True},
    {"Secret": True, "SECRET": False},
]
OPEN = [{"Secret": False}, {"SECRET": "no"}, {"Secret": None}, {"Secret": 0}]


def token(**more):
    return {"id": "a", "x": 0, "y": 0, **more}


@pytest.mark.parametrize("name", [*LISTS.values(), "storeys"])
def test_secret_is_read_however_it_is_typed(name):
    for version in VERSIONS[name in NEW_IN_2 :]:
        for typed in [*SECRET, *OPEN]:
            things = {name: [{"id": "it", **THINGS[name], **typed}]}
            steps = [things] if name in STEP_LISTS and version > 1 else []
            scene = defilade.loads(
                own(version=version, **things, **({"steps": steps} if steps else {}))
            )
            found = [getattr(part, name)[0].secret for part in (scene, *scene.steps)]
            assert found == [typed in SECRET] * (1 + len(steps)), (version, typed)
            assert defilade.loads(defilade.dumps(scene)) == scene


def test_words_under_secret_are_kept():
    scene = defilade.loads(own(tokens=[token(Secret="a spy")]))
    assert scene.tokens[0].model_extra == {"old_Secret": "a spy"}


@pytest.mark.parametrize("key", ["secret", "Secret", "hidden", "party"])
def test_a_key_that_guards_a_secret_may_not_contradict_itself(key):
    text = json.dumps(own(tokens=[token(it=0)]))
    with pytest.raises(SceneError, match=f'"{key}" is written twice'):
        opened(text.replace('"it": 0', f'"{key}": true, "{key}": false'))
    assert opened(text.replace('"it": 0', f'"{key}": true, "{key}": true'))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("typed", [{"Party": "Blue Team"}, {"party ": " blue  team"}])
def test_the_party_is_read_however_it_is_typed(version, typed):
    data = own(version=version, tokens=[token(team="Blue Team")], **typed)
    assert defilade.loads(data).party == "Blue Team"


def test_a_party_is_not_guessed_among_teams_that_differ_only_by_case():
    tokens = [token(team="Blue"), token(id="b", team="BLUE")]
    for party in ("blue", "BLUE"):
        assert defilade.loads(own(version=3, tokens=tokens, party=party)).party == party


@pytest.mark.parametrize("seed", range(4))
def test_any_key_may_be_in_any_case(seed):
    rng, data = Random(seed), json.loads((FROZEN_2 / "scene.json").read_bytes())
    clean = defilade.loads(data)

    def retyped(value, model):
        """The keys of every model. Those that the file's author made up stay as they are."""
        if isinstance(value, list) and isinstance(model, tuple):
            return [retyped(*pair) for pair in zip(value, model, strict=True)]
        if not isinstance(model, BaseModel):
            return value
        slip = rng.choice([str.upper, str.title, "{} ".format])
        fields = type(model).model_fields.keys() - {"audience"}
        return {
            slip(key) if key in fields else key: retyped(part, getattr(model, key, None))
            for key, part in value.items()
        }

    assert defilade.loads(retyped(data, clean)) == clean


def test_the_import_says_which_keys_it_read_otherwise():
    scene, notes = opened(own(tokens=[token(Team="Blue", stats={"Guardian": {"Attack": 5}})]))
    assert (scene.tokens[0].team, scene.tokens[0].stats) == ("Blue", {"guardian": {"attack": 5}})
    assert '"Team" as "team"' in notes


@pytest.mark.parametrize("typed", [{"name": "Ash", "Name": "Tor"}, {"Height": "six foot two"}])
def test_a_key_that_cannot_be_that_field_is_refused_but_kept_in_an_older_file(typed):
    tokens, key = [token(**typed, Secret=True)], list(typed)[-1]
    with pytest.raises(SceneError, match=key.lower()):
        opened(own(version=3, tokens=tokens))
    scene, notes = opened(own(version=2, tokens=tokens))
    assert (scene.tokens[0].secret, scene.tokens[0].model_extra) == (
        True,
        {f"old_{key}": typed[key]},
    )
    assert f"not used: tokens[0].old_{key}" in notes
    assert defilade.loads(defilade.dumps(scene)) == scene
