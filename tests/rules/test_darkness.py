"""Ordinary darkness, priority over magical darkness, cones, and what stops only light."""

from itertools import permutations, product
from random import Random

import pytest

from defilade.analysis.leaks import find_leaks
from defilade.players.sight import pool_of
from defilade.rules.catalog import Games
from defilade.rules.context import Context
from defilade.rules.cover.measure import measure_in_full
from defilade.rules.darkness import driven_back
from defilade.rules.light import light_on
from defilade.rules.perception import perceive
from defilade.rules.shot import take_shot
from defilade.scene import edits
from defilade.scene.model import Obstacle, Region
from tests.geometry.worlds import rounds
from tests.rules.gloom import gloomy, lamp, place, region
from tests.rules.scenes import across, box, reasons, shot, wall
from tests.rules.shots import situation
from tests.rules.test_light import level

CLEAR, DIM, UNSEEN = "clearly-visible", "lightly-obscured", "unseen"
ROOM = region("unlit", 4, -3, 9, 3)
SPELL = region("darkness", 4, -3, 9, 3, priority=1)
UPSTAIRS = {"storeys": [{"id": "up", "elevation": 10}]}
ROOF = "floors", {"points": box(4, -3, 9, 3)[:4], "storey": "up"}


def seen(*things, rules="dnd5e", **more):
    return shot(place(rules, *things, **more)).visibility


@pytest.mark.parametrize("ambient", ["bright", "dim"])
def test_ordinary_darkness_hides_what_is_in_it_and_nothing_beyond(ambient):
    assert "Tor is in darkness: unseen." in reasons(shot(place("guardian", ROOM, ambient=ambient)))
    assert seen(ROOM, t={"x": 12.5}, ambient=ambient) == seen(t={"x": 12.5}, ambient=ambient)
    assert seen(ROOM, lamp(2.5, 0.5, 30), ambient=ambient) == CLEAR
    assert seen(ROOM, a={"senses": {"darkvision": 60}}, ambient=ambient) == DIM


@pytest.mark.parametrize(
    ("things", "t", "expected"),
    [
        ([ROOM, ROOF], {}, "dark"),
        ([ROOM, ROOF], {"storey": "up"}, "bright"),
        ([ROOM, ROOF], {"size": 3}, "dark"),
        ([ROOM], {"elevation": 50}, "dark"),
        ([ROOM], {"elevation": -10}, "dark"),
        ([region("unlit", 4, -3, 9, 3, top=4)], {}, "bright"),
        ([region("unlit", 4, -3, 9, 3, top=4)], {"stance": "prone"}, "dark"),
        ([region("unlit", 4, -3, 9, 3, storey="up"), ROOF], {}, "bright"),
        ([region("unlit", 4, -3, 9, 3, storey="up"), ROOF], {"storey": "up"}, "dark"),
    ],
)
def test_it_keeps_to_its_heights(things, t, expected):
    assert level(place("dnd5e", *things, t=t, **UPSTAIRS)) == expected


def test_no_seam_shows():
    outer, hole = box(0, 0, 9, 9), box(3, 3, 6, 6)
    keyhole = [[*outer, *hole[::-1]]]
    # The cuts run through the centers of squares, and leave a hairline.
    sides = [
        [(x + 1e-4 * (i % 2), y) for x, y in (outer[i], outer[i + 1], hole[i + 1], hole[i])]
        for i in range(4)
    ]
    for outlines in (keyhole, sides):
        things = (("regions", {"kind": "unlit", "points": points}) for points in outlines)
        context = Context.of(place("dnd5e", *things))
        for x, y in product(range(-1, 10), repeat=2):
            is_dark = 0 <= min(x, y) <= max(x, y) < 9 and not 3 <= min(x, y) <= max(x, y) < 6
            there = context.world.stand_in(None, (x + 0.5, y + 0.5))
            assert (light_on(context, there) == "dark") == is_dark, (x, y)


@pytest.mark.parametrize("rules", list(Games()))
def test_ordinary_darkness_everywhere_is_night_and_a_shade_by_day_is_nothing(rules):
    for seed in rounds(15):
        rng = Random(seed)
        scene, source, attack = situation(rules, rng)
        day = edits.remove(scene, *(one for one in scene.regions if one.kind == "unlit"))
        day = edits.amend(day, ambient="bright")
        unlit = Region(id="all", kind="unlit", points=box(-50, -50, 50, 50)[:4])
        x, top = rng.choice([1, 3, 6]), rng.choice([None, 4])
        shade = Obstacle(id="shade", kind="shade", points=[(x, -9), (x, 9)], top=top)
        for one, other in (
            (edits.add(day, unlit), edits.amend(day, ambient="dark")),
            (edits.add(day, shade), day),
        ):
            assert shot(one, source, **attack) == shot(other, source, **attack), seed


@pytest.mark.parametrize(("priority", "expected"), [(0, UNSEEN), (1, UNSEEN), (2, CLEAR)])
def test_only_a_higher_priority_drives_back_magical_darkness(priority, expected):
    glow = {"bright": 60, "dim": 60, "priority": priority}
    for ambient in ("bright", "dark"):
        assert seen(SPELL, lamp(2, 0.5, **glow), ambient=ambient) == expected
        assert seen(SPELL, a={"light": glow}, ambient=ambient) == expected
        assert seen(SPELL, t={"light": glow}, ambient=ambient) == expected


def test_it_is_driven_back_only_where_the_light_reaches():
    def seen_by(*things, dim=30, t=None, **more):
        return seen(SPELL, lamp(0.5, 0.5, 0, dim, priority=2, **more), *things, t=t)

    assert seen_by() == CLEAR
    assert seen_by(dim=25) == seen_by(across("shade", 5)) == UNSEEN
    assert seen_by(angle=60) == CLEAR
    assert seen_by(angle=60, direction=90) == UNSEEN
    assert seen_by(t={"elevation": 60}) == UNSEEN
    verdict = shot(place("dnd5e", SPELL, lamp(0.5, 0.5, priority=2)))
    assert "A stronger light drives back the magical darkness." in reasons(verdict)


def test_a_torch_shines_where_another_light_has_made_room():
    daylight, torch = lamp(6.5, 0.5, 0, 60, priority=2), lamp(0.5, 0.5, 40, 40)
    assert level(place("dnd5e", SPELL, daylight, ambient="dark")) == "dim"
    assert level(place("dnd5e", SPELL, daylight, torch, ambient="dark")) == "bright"


def test_a_stronger_darkness_shades_a_weaker_one():
    screen, light = region("darkness", 2, 2, 9, 3, priority=5), lamp(6.5, 5.5, 60, 60, priority=2)
    weak = region("darkness", 5, -1, 8, 2)
    assert (seen(weak, light), seen(weak, light, screen)) == (CLEAR, UNSEEN)


@pytest.mark.parametrize(
    ("way", "expected"), [(0, "bright"), (-30, "bright"), (45, "dark"), (180, "dark")]
)
def test_a_cone_lights_what_it_points_at_and_its_bearer(way, expected):
    cone = {"bright": 40, "angle": 60}
    assert level(place("dnd5e", lamp(0.5, 0.5, **cone, direction=way), ambient="dark")) == expected
    carried = place("dnd5e", a={"light": cone, "facing": way or None}, ambient="dark")
    assert (level(carried), level(carried, "a")) == (expected, "bright")


@pytest.mark.parametrize("carried", [False, True])
@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([across("shade", 3)], "dark"),
        ([across("shade", 1)], "dark"),
        ([across("shade", 3, open=True)], "bright"),
        ([across("shade", 3, top=1)], "bright"),
        ([across("shade", 3, limited=True)], "bright"),
        ([across("shade", x, limited=True) for x in (3, 4)], "dark"),
        ([across("shade", 3, one_way="right")], "bright"),
        ([across("shade", 3, one_way="left")], "dark"),
        ([across("window", 3, stops_light=True)], "dark"),
        ([across("barrier", 3, stops_light=True)], "dark"),
        ([across("window", 3, stops_light=True, see_within=60)], "dark"),
        ([across("door", 3, stops_light=True, open=True)], "bright"),
        ([across("wall", 3, stops_light=False)], "bright"),
        ([across("window", 3, stops_light=False, see_within=5)], "bright"),
        ([across("barrier", x, limited=True, stops_light=False) for x in (3, 4)], "bright"),
    ],
)
def test_what_stops_light(things, expected, carried):
    lit = {"a": {"light": {"bright": 40}}} if carried else {}
    lamps = [] if carried else [lamp(0.5, 0.5, 40)]
    assert level(place("dnd5e", *things, *lamps, ambient="dark", **lit)) == expected


def test_a_limited_shade_is_no_crossing_for_sight():
    assert seen(across("shade", 2, limited=True), across("barrier", 4, limited=True)) == CLEAR


def test_a_shade_neither_has_nor_closes_a_leak():
    def leaks(*things):
        return list(filter(None, find_leaks(Context.of(place("dnd5e", *things)).world)))

    walls = wall((0, 3), (4, 3)), wall((4.1, 3), (8, 3))
    assert leaks(*walls, wall((4, 3), (4.1, 3), kind="shade")) == leaks(*walls) != []
    assert leaks(walls[0], wall((4.1, 3), (8, 3), kind="shade")) == []


def test_the_pools_are_where_a_creature_would_be_lit_and_out_of_weaker_darkness():
    lit = missed = cleared = 0
    for seed in rounds(12):
        scene = edits.amend(gloomy(Random(seed)), ambient="dark")
        context = Context.of(scene)
        pools = {one: pool_of(context, one, None) for one in context.world.lamps}
        left = driven_back(context).terrain
        for x, y in product(range(-7, 8), repeat=2):
            there = context.world.stand_in(None, (x + 0.5, y + 0.5))
            spots = list(product((x + 0.1, x + 0.5, x + 0.9), (y + 0.1, y + 0.5, y + 0.9)))
            is_lit = light_on(context, there) != "dark"
            over = [one for one, pool in pools.items() if all(map(pool.holds, spots))]
            # A bearer's own square is lit for the bearer alone.
            assert is_lit or all(one.at[:2] == there.center for one in over), (seed, x, y)
            lit += is_lit
            missed += is_lit and not any(p.holds(at) for p in pools.values() for at in spots)
            for region_ in context.terrain.darkness:
                was, now = (
                    any(prism.holds(there.head) for prism in one.parts[region_.id].shapes.prisms)
                    for one in (context.terrain, left)
                )
                stronger = [one for one in pools if one.priority > region_.priority]
                if any(one in over for one in stronger):
                    assert not now, (seed, x, y)
                    cleared += was
                elif not any(pools[one].holds(at) for one in stronger for at in spots):
                    assert now == was, (seed, x, y)
    assert missed < lit / 100
    assert cleared


def test_the_quick_path_and_a_world_that_follows_edits_agree_with_a_fresh_full_one():
    context = Context.of(gloomy(Random(-1)))
    for seed in rounds(15):
        rng, names = Random(seed), ("regions", "lights", "tokens", "obstacles")
        name = names[seed % 4]
        context = context.at(context.scene.model_copy(update={name: getattr(gloomy(rng), name)}))
        fresh = Context.of(context.scene)
        for a, b in permutations(fresh.figures, 2):
            pair = fresh.figures[a], fresh.figures[b]
            full = perceive(fresh, *pair, measure_in_full(fresh, *pair))
            quick = take_shot(context, context.figures[a], context.figures[b]).perception
            assert quick.stage == full.stage, (seed, a, b)
