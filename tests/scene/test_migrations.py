import json

import pytest

from defilade import SceneError, dumps, loads
from defilade.scene.migrations import STEPS, migrate
from defilade.scene.model import VERSION


def step(number):
    return lambda data: {**data, "steps": [*data["steps"], number]}


@pytest.mark.parametrize(("written", "run"), [(1, [1, 2]), (2, [2]), (3, [])])
def test_the_steps_run_in_order_from_the_written_version(written, run):
    data = {"version": written, "steps": []}
    assert migrate(data, {1: step(1), 2: step(2)}, current=3) == {"version": 3, "steps": run}
    assert data == {"version": written, "steps": []}


def test_every_older_version_has_its_step():
    assert sorted(STEPS) == list(range(1, VERSION))


@pytest.mark.parametrize("written", [1, 1.0, "1", " 1.0 "])
def test_a_version_may_be_written_loosely(written):
    assert migrate({"version": written}) == {"version": VERSION}


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (None, "is missing"),
        (VERSION + 1, "saved by a newer Defilade"),
        *((bad, "must be a whole number") for bad in (0, -1, 1.5, True, "one", [1], "9" * 5000)),
    ],
    ids=lambda value: str(value)[:10],
)
def test_any_other_version_is_refused(written, message):
    with pytest.raises(SceneError, match=f"^version: .*{message}"):
        migrate({"version": written})


def test_a_key_that_version_1_did_not_know_keeps_its_value_beside_the_new_field():
    lights = [{"x": 0, "y": 0, "secret": "a trap"}, {"x": 1, "y": 0, "secret": True}]
    scene = loads({"format": "defilade", "version": 1, "audience": "adults", "lights": lights})
    assert (scene.audience, scene.old_audience) == (None, "adults")
    assert (scene.lights[0].old_secret, scene.lights[1].secret) == ("a trap", True)


def test_that_holds_for_a_rule_sets_settings_and_for_each_kind_of_thing():
    scene = loads(
        {
            "format": "defilade",
            "version": 1,
            "rules": {"options": {"least_cover": "some"}},
            "obstacles": [{"points": [[0, 0], [1, 1]], "overrides": "mine"}],
            "areas": [{"x": 0, "y": 0, "length": 5, "height": "tall"}],
            "tokens": [{"x": 0, "y": 0, "stats": {"pf2e": {"reach": "10 ft", "armor": 18}}}],
        }
    )
    assert scene.rules.options == {"old_least_cover": "some"}
    assert (scene.obstacles[0].old_overrides, scene.areas[0].old_height) == ("mine", "tall")
    assert scene.tokens[0].stats == {"pf2e": {"old_reach": "10 ft", "armor": 18}}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("own", ["The Fellowship", {"level": 3}, ["Blue"], 4])
def test_an_older_files_own_party_key_keeps_its_value_and_names_no_party(version, own):
    tokens = [{"x": 0, "y": 0, "team": "Blue"}]
    scene = loads({"format": "defilade", "version": version, "party": own, "tokens": tokens})
    assert (scene.party, json.loads(dumps(scene))["old_party"]) == (None, own)


def test_a_party_that_is_typed_into_an_older_file_counts_if_it_is_one_of_its_teams():
    tokens = [{"x": 0, "y": 0, "team": "Blue"}]
    scene = loads({"format": "defilade", "version": 2, "party": "Blue", "tokens": tokens})
    assert (scene.party, scene.model_extra) == ("Blue", {})


def test_what_version_2_kept_under_secret_on_the_ground_is_kept_and_counts_as_secret():
    square = [[0, 0], [1, 0], [1, 1], [0, 1]]
    scene = loads(
        {
            "format": "defilade",
            "version": 2,
            "storeys": [{"id": "s", "elevation": 10, "secret": "no"}],
            "ground": [{"points": square, "height": -10, "secret": "spikes"}],
            "floors": [{"points": square, "storey": "s", "secret": True}],
        }
    )
    assert (scene.ground[0].secret, scene.ground[0].old_secret) == (True, "spikes")
    assert (scene.storeys[0].secret, scene.storeys[0].old_secret) == (False, "no")
    assert scene.floors[0].secret


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_that_names_tokens_by_the_numbers_they_were_given_still_opens(version):
    tokens = [{"x": x, "y": 0, "name": name} for x, name in enumerate("ABC")]
    tokens.insert(1, {"id": "t2", "x": 9, "y": 0})
    scene = loads(
        {
            "format": "defilade",
            "version": version,
            "tokens": tokens,
            "areas": [{"x": 0, "y": 0, "length": 5, "source": "t4"}],
            "focus": {"source": "a1", "target": "t1"},
        }
    )
    a, _, b, c = (token.id for token in scene.tokens)
    assert (a, c, scene.areas[0].id) == ("t1", "t4", "a1")
    assert b != "t3"
