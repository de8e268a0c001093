"""`render`, `build --scene` and a wiki's block give the party's copy, or nothing."""

import json

import pytest

import defilade
from tests.formats.samples import duel
from tests.players.tombs import tomb
from tests.players.twins import HUSH, plain_scene, with_secrets

UNSEEN = ("Lich", "Ogre", "Dragon", "Hoard")
MARKED = ("Assassin", "duke", "Flees", "Trap here", "Sliding")


def of_blue(scene):
    return scene | {"version": 3, "party": "Blue"}


def names_in(scene):
    return [token.label for token in scene.tokens]


def test_the_default_is_the_partys_copy(publish, outputs, arn):
    text = publish(arn | {"version": 3, "party": "Party"})
    assert names_in(outputs.scene_in(text)) == ["Ayla", "Borin", "Goblin"]
    assert [word for word in UNSEEN + MARKED if word in text] == []
    assert text == publish(arn, "--team=Party")


def test_the_whole_map_must_be_asked_for(publish, outputs, arn, capsys, caplog):
    assert publish(arn) is None
    told = capsys.readouterr().err + caplog.text
    assert ("--team" in told, "--whole-map" in told) == (True, True)
    text = publish(arn, "--whole-map")
    assert "Lich" in names_in(outputs.scene_in(text))
    assert [word for word in MARKED if word in text] == []
    assert text == publish(arn | {"version": 3, "party": "Party"}, "--whole-map")


def test_a_map_that_gives_nothing_away_needs_no_party(publish):
    assert publish(duel()) == publish(duel(), "--whole-map") is not None


def test_a_party_that_is_not_on_the_map_is_not_replaced_by_a_guess(publish):
    assert publish(duel() | {"version": 3, "party": "Green"}) is None


def test_a_teams_copy_stays_that_teams(publish, outputs, arn):
    copy = outputs.scene_in(publish(arn, "--team=Party"))
    again = outputs.scene_in(publish(json.loads(defilade.dumps(copy))))
    assert (again.audience, again.explored) == ("Party", copy.explored)


def test_a_single_file_holds_the_gms_scene_only_if_she_says_so(outputs, arn):
    assert "The lich is the duke" in outputs.build(arn, "--gm")


@pytest.mark.parametrize("seed", range(4))
def test_rooms_that_the_party_has_not_seen_change_no_byte(publish, seed):
    made = {publish(of_blue(tomb(seed, beyond))) for beyond in (None, 1, 2)}
    assert len(made) == 1
    assert HUSH not in made.pop()


@pytest.mark.parametrize("seed", range(4))
def test_secrets_change_no_byte(publish, seed):
    plain = plain_scene(seed)
    made = publish(of_blue(plain))
    assert made is not None
    assert made == publish(of_blue(with_secrets(plain, seed, "Blue")))
