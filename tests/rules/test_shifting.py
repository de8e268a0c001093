"""Limited barriers, and panes that are clear only from some distances."""

from itertools import permutations
from random import Random

import pytest

import defilade
from defilade import Query
from defilade.geometry.kernel import ring
from defilade.geometry.plane import contains
from defilade.rules.areas.ground import filled_ground
from defilade.rules.catalog import Games
from defilade.rules.context import Context
from defilade.rules.cover.measure import measure, measure_in_full
from defilade.rules.light import light_on
from defilade.rules.sightlines import lit_ground, sightlines

ROCK = {"kind": "barrier", "limited": True, "points": [[4, -3], [7, -3], [7, 4], [4, 4], [4, -3]]}
PANE = {"kind": "window", "points": [[5, -40], [5, 40]]}


def scene_of(obstacles, *places, **fields):
    tokens = [{"id": f"t{n}", "x": x, "y": 0.5} for n, x in enumerate(places, 1)]
    plain = {"format": "defilade", "version": 2, "obstacles": obstacles, "tokens": tokens}
    return defilade.loads(plain | fields)


def shows(polygons, x):
    return any(contains(list(polygon), (x, 0.5)) for polygon in polygons)


@pytest.mark.parametrize("rules", list(Games()))
def test_one_shoots_onto_a_rock_and_off_it_but_not_through(rules):
    scene = scene_of([ROCK], 0.5, 5.5, 10.5)
    for pair in permutations(("t1", "t2", "t3"), 2):
        verdict = defilade.judge(scene, Query(*pair, rules=rules))
        clear = "t2" in pair
        assert (verdict.contact, verdict.sight, verdict.cover == "none") == (clear,) * 3


def test_a_boulder_covers_as_much_as_a_pillar_and_adds_no_haze():
    points = [*(outline := ring((4, 1.1), 0.7, 8)), outline[0]]
    boulder, pillar = (
        defilade.judge(scene_of([{**traits, "points": points}], 0.5, 5.5), Query("t1", "t2"))
        for traits in (ROCK, {})
    )
    assert 0 < boulder.blocked == pytest.approx(pillar.blocked)
    assert (boulder.cover, boulder.visibility) == (pillar.cover, "clearly-visible")


def test_an_area_is_drawn_as_far_over_a_rock_as_it_catches():
    scene = scene_of([ROCK], 5.5, 8.5, areas=[{"id": "b", "x": 2.5, "y": 0.5, "length": 40}])
    caught = [v.target for v in defilade.judge_area(scene, "b").verdicts if v.targetable]
    filled = [filled_ground(Context.of(scene), scene.areas[0])]
    assert (caught, shows(filled, 5.5), shows(filled, 8.5)) == (["t1"], True, False)


@pytest.mark.parametrize("key", ["see_within", "see_beyond"])
def test_a_pane_is_clear_from_its_distances_alone_in_rulings_and_drawings(key):
    scene = scene_of([{**PANE, key: 10}], 0.5, 5.5)
    context = Context.of(scene)
    for source, target, x in (("t1", "t2", 5.5), ("t2", "t1", 0.5)):
        clear = (source == "t2") == (key == "see_within")
        verdict = defilade.judge(scene, Query(source, target))
        drawn = shows(sightlines(context, context.figure(source)).seen, x)
        assert (verdict.contact, verdict.sight, drawn) == (False, clear, clear)


@pytest.mark.parametrize(("x", "level"), [(4, "bright"), (1, "dark")])
def test_light_passes_a_pane_as_sight_does(x, level):
    lights = [{"x": x, "y": 0.5, "bright": 60}]
    scene = scene_of([{**PANE, "see_within": 10}], 7.5, lights=lights, ambient="dark")
    context = Context.of(scene)
    assert light_on(context, context.figure("t1")) == level
    assert shows(lit_ground(context, context.world.lamps[0]), 7.5) == (level == "bright")


@pytest.mark.parametrize("seed", range(20))
def test_the_quick_path_agrees_among_them(seed):
    random = Random(seed)

    def spot():
        return [random.uniform(0, 9), random.uniform(0, 9)]

    sorts = [ROCK, ROCK, {**PANE, "see_within": 8}, {"kind": "curtain", "see_beyond": 15}, {}]
    obstacles = [{**random.choice(sorts), "points": [spot(), spot(), spot()]} for _ in range(3)]
    tokens = [dict(zip("xy", spot(), strict=True)) for _ in range(4)]
    rules = {"id": random.choice(list(Games()))}
    context = Context.of(scene_of(obstacles, tokens=tokens, rules=rules))
    for pair in permutations(context.figures.values(), 2):
        assert measure(context, *pair)[:3] == measure_in_full(context, *pair)[:3]
