"""A team sees what its lights and senses show it, and no more."""

from itertools import permutations, product
from random import Random

import pytest

import defilade
from defilade.players.copies import Copier
from defilade.players.noticing import Look
from defilade.players.sight import in_view, on
from defilade.rules.context import Context
from defilade.rules.shot import take_shot
from defilade.scene import edits
from defilade.scene.model import Light
from tests.geometry.worlds import rounds
from tests.rules.gloom import gloomy, lamp, place, region
from tests.rules.scenes import across, box, shot, token, wall

BLUE = {"team": "Blue"}


def copy_of(scene):
    return Copier().copy(Context.of(scene), "Blue")


@pytest.mark.parametrize(
    ("kind", "senses", "expected"),
    [
        ("unlit", {}, [False, True]),
        ("unlit", {"darkvision": 40}, [True, True]),
        ("unlit", {"darkvision": 40, "sight": 10}, [True, False]),
        ("darkness", {"darkvision": 90}, [False, False]),
        ("darkness", {"devils_sight": 30}, [True, False]),
        ("darkness", {"truesight": 50}, [True, True]),
        ("mist", {"sight": 30}, [True, False]),
    ],
)
def test_the_ground_and_the_foes_in_a_region_and_beyond_it(kind, senses, expected):
    things = region(kind, 4, -3, 9, 3), token("far", 12.5, 0.5)
    copy = copy_of(place("dnd5e", *things, a={**BLUE, "senses": senses}))
    assert [copy.in_view[None].holds((x, 0.5)) for x in (6.5, 12.5)] == expected
    assert [key in copy.context.figures for key in ("t", "far")] == expected


@pytest.mark.parametrize("sense", ["see_invisible", "truesight"])
def test_any_member_may_show_the_team_an_invisible_foe(sense):
    def is_shown(reach):
        seer = token("seer", 6.5, 12.5, senses={sense: reach}, **BLUE)
        scene = place("guardian", seer, a=BLUE, t={"invisible": True})
        return "t" in copy_of(scene).context.figures

    assert (is_shown(55), is_shown(60)) == (False, True)


def test_ground_is_in_view_only_where_a_creature_would_be_perceived():
    shown = missed = 0
    for seed in rounds(8):
        context = Context.of(gloomy(Random(seed)))
        member = context.figures["a"]
        cells = on(in_view(context, [member]), None)
        for x, y in product(range(-7, 8), repeat=2):
            there = context.world.stand_in(None, (x + 0.5, y + 0.5))
            spots = list(product((x + 0.1, x + 0.5, x + 0.9), (y + 0.1, y + 0.5, y + 0.9)))
            is_seen = take_shot(context, member, there).stage != "unseen"
            is_felt = context.steps_between(member, there) <= 1
            is_taken = any(there.center == one.center for one in context.figures.values())
            assert is_seen or is_felt or is_taken or not all(map(cells.holds, spots)), (seed, x, y)
            shown += is_seen
            missed += is_seen and not any(map(cells.holds, spots))
    # A creature also looks from the rim of its space, and counts a diagonal as one square.
    assert missed < shown / 5


def test_a_copy_gives_the_gms_answers():
    for seed in rounds(30):
        context = Context.of(gloomy(Random(seed), ("dnd5e", "guardian", "pf2e")[seed % 3]))
        copy = Context.of(defilade.loads(defilade.dumps(copy_of(context.scene).scene)))
        for pair in permutations(copy.figures, 2):
            if {"a", "bea"} & set(pair):
                ours, theirs = (take_shot(c, *map(c.figure, pair)).stage for c in (context, copy))
                assert ours == theirs, (seed, pair)


def test_a_lamp_out_of_sight_drives_back_darkness_and_stays_out_of_the_copy():
    screen = wall((-9, 3), (20, 3), stops_light=False)
    things = screen, region("darkness", 4, -3, 9, 2), lamp(6.5, 5.5, 60, 60, priority=1)
    copy = copy_of(place("dnd5e", *things, a=BLUE)).scene
    assert shot(copy).visibility == "clearly-visible"
    assert not copy.lights


def test_a_copy_keeps_what_stops_light():
    things = (
        across("wall", -2, stops_light=False),
        across("shade", 3),
        across("window", 9, stops_light=True),
    )
    kept = copy_of(place("dnd5e", *things, a=BLUE)).scene.obstacles
    assert {(one.kind, one.stops_light) for one in kept} == {
        ("wall", False),
        ("shade", None),
        ("window", True),
    }


def test_ordinary_darkness_does_not_give_away_the_rooms_that_it_fills():
    corridor = wall((0, 0), (12, 0), (12, 12), (10, 12), (10, 2), (0, 2), (0, 0))

    def bytes_with(*room):
        unlit = {"kind": "unlit", "points": [(0, 0), (12, 0), (12, 12), (10, 12), *room, (0, 2)]}
        member = {"x": 11.5, "senses": {"darkvision": 90}, **BLUE}
        return defilade.dumps(copy_of(place("dnd5e", corridor, ("regions", unlit), a=member)).scene)

    vault = (10, 2), (6, 2), (6, 8), (2, 8), (2, 2)
    assert bytes_with(*vault) == bytes_with((10, 2))
    assert "unlit" in bytes_with(*vault)


def test_nothing_that_is_shut_away_or_secret_changes_a_copy():
    for seed in rounds(10):
        rng = Random(seed)
        scene = gloomy(rng)
        scene = edits.add(scene, *place("dnd5e", wall(*box(-8, -8, 8, 8), id="round")).obstacles)
        others = place(
            "dnd5e",
            lamp(8.5, 0.5, 60, 60, priority=9, angle=90, direction=180, id="x1"),
            lamp(0.5, 0.5, 60, 60, priority=9, secret=True, id="x2"),
            region("unlit", 8, -8, rng.randint(9, 12), 8, id="x3"),
            region("darkness", -8, 8, 8, rng.randint(9, 12), id="x4"),
            wall((9, -5), (9, 5), kind="shade", id="x5"),
        )
        twin = edits.add(scene, *others.lights, *others.regions, *others.obstacles)
        assert defilade.dumps(copy_of(twin).scene) == defilade.dumps(copy_of(scene).scene), seed


def test_a_secret_door_does_not_pass_for_a_shade():
    shades = (wall((3, y), (3, y * 9), kind="shade") for y in (-1, 1))
    door = wall((3, -1), (3, 1), kind="door", secret=True)
    scene = place("dnd5e", *shades, door, wall((3, 1), (5, 1)), wall((3, -1), (5, -1)), a=BLUE)
    assert not copy_of(scene).in_view[None].holds((4.5, 0.5))


def test_a_dark_house_has_a_sunlit_roof():
    roof = "floors", {"points": box(4, -3, 9, 3)[:4], "storey": "up"}
    things = region("unlit", 4, -3, 9, 3), roof, token("kite", 0.5, 0.5, elevation=30, **BLUE)
    scene = place("dnd5e", *things, a=BLUE, storeys=[{"id": "up", "elevation": 10}])
    seen = copy_of(scene).in_view
    assert [seen[storey].holds((7.5, 2.5)) for storey in (None, "up")] == [False, True]


@pytest.mark.parametrize(("right", "is_missed"), [(9, True), (-20, False)])
def test_by_day_a_lamp_is_missed_only_by_its_glow_on_dark_ground(right, is_missed):
    screen = wall((-9, 3), (20, 3), stops_light=False)
    scene = place("dnd5e", screen, region("unlit", right - 5, -3, right, 2), a=BLUE)
    context, gone = Context.of(scene), Light(id="gone", x=6.5, y=5.5, bright=30)
    members = context.watchers("Blue")
    assert Look(context, members, in_view(context, members)).shows_glow_of(gone) == is_missed
