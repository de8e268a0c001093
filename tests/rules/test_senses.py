"""A limit on sight, and the senses that see in magical darkness or see the invisible."""

import pytest

from defilade.rules.catalog import Games
from defilade.rules.explain import Explanation
from defilade.rules.rulebook import rule_behind
from tests.rules.gloom import lamp, place, region
from tests.rules.scenes import across, haze, shot
from tests.rules.shots import shot_in

CLEAR, DIM, UNSEEN = "clearly-visible", "lightly-obscured", "unseen"
SPELL, NIGHT, GHOST = (
    region("darkness", 4, -3, 9, 3),
    {"ambient": "dark"},
    {"t": {"invisible": True}},
)


def seen(senses, *things, rules="dnd5e", **more):
    """The stage, and the rules of the reasons for it. Tor is 30 ft away."""
    judged = shot_in(place(rules, *things, a={"senses": senses}, **more))
    names = [cause.name for cause in judged.perception.causes]
    for reason in Explanation(judged).reasons:
        assert rule_behind(judged, reason).statement
    assert set(names) <= {reason.rule for reason in Explanation(judged).reasons}
    return judged.stage, *names


@pytest.mark.parametrize(
    ("senses", "things", "more", "expected"),
    [
        ({"sight": 30}, [], {}, (CLEAR,)),
        ({"sight": 25}, [], {}, (UNSEEN, "too-far")),
        ({"sight": 0}, [], {"t": {"x": 0.5}}, (UNSEEN, "too-far")),
        ({"sight": 0, "darkvision": 30}, [], {}, (CLEAR, "darkvision")),
        ({"sight": 0, "darkvision": 30}, [], NIGHT, (DIM, "darkvision")),
        ({"sight": 0, "blindsight": 30}, [], {}, (CLEAR, "blindsight")),
        ({"devils_sight": 30}, [SPELL], {}, (CLEAR, "devils-sight")),
        ({"devils_sight": 30}, [SPELL], NIGHT, (CLEAR, "devils-sight")),
        ({"devils_sight": 25}, [SPELL], {}, (UNSEEN, "darkness")),
        ({"devils_sight": 20}, [haze("darkness", 2, 3)], {}, (CLEAR, "devils-sight")),
        ({"devils_sight": 30, "darkvision": 60}, [], NIGHT, (CLEAR, "devils-sight")),
        ({"devils_sight": 30}, [haze("fog")], {}, ("heavily-obscured", "fog")),
        ({"devils_sight": 30}, [], GHOST, (UNSEEN, "invisible")),
        ({"see_invisible": 30}, [], GHOST, (CLEAR, "see-invisible")),
        ({"see_invisible": 25}, [], GHOST, (UNSEEN, "invisible")),
        ({"see_invisible": 30}, [], GHOST | NIGHT, (UNSEEN, "see-invisible", "dark")),
        ({"truesight": 30}, [SPELL], GHOST | NIGHT, (CLEAR, "truesight")),
        ({"truesight": 25}, [lamp(6, 0)], GHOST | NIGHT, (UNSEEN, "invisible")),
    ],
)
def test_each_sense_gives_its_reason(senses, things, more, expected):
    assert seen(senses, *things, **more) == expected


@pytest.mark.parametrize("rules", list(Games()))
def test_truesight_needs_eyes_and_a_line_of_sight(rules):
    senses = {"truesight": 60}
    assert seen(senses, SPELL, rules=rules, **GHOST, **NIGHT) == (CLEAR, "truesight")
    assert shot(place(rules, across("curtain", 3), a={"senses": senses})).visibility == UNSEEN
    assert shot(place(rules, a={"senses": senses, "blinded": True})).visibility == UNSEEN


@pytest.mark.parametrize(("edition", "expected"), [("2014", DIM), ("2024", CLEAR)])
def test_devils_sight_helps_in_dim_light_only_since_2024(edition, expected):
    assert seen({"devils_sight": 60}, ambient="dim", options={"edition": edition})[0] == expected


def test_in_pathfinder_the_invisible_are_still_concealed():
    assert seen({"see_invisible": 60}, rules="pf2e", **GHOST) == (DIM, "see-invisible")


@pytest.mark.parametrize("rules", ["dnd5e", "pf1e", "lancer", "savage-worlds", "tide"])
def test_one_who_sees_the_invisible_has_the_usual_odds(rules):
    usual, blind = shot(place(rules)).attack.odds, shot(place(rules, **GHOST)).attack.odds
    assert (
        shot(place(rules, a={"senses": {"see_invisible": 60}}, **GHOST)).attack.odds
        == usual
        != blind
    )
