"""Slabs, holes and stairs: read from a Foundry scene that has them, and else guessed."""

from math import atan2, cos, degrees, hypot, radians, sin
from random import Random

import pytest

from defilade import Query, SceneError, judge
from defilade.geometry.grids import snap_center
from defilade.geometry.plane import area_within, between, bounds
from defilade.world.relief import Relief
from tests.formats.samples import (
    banded,
    barn,
    drawing,
    gallery,
    heights,
    opened,
    rectangle,
    region,
    standing,
    storeyed,
    walls_round,
)
from tests.formats.walking import can_walk, flights, flights_walked, foot_and_head
from tests.geometry.worlds import rounds

HALL = rectangle(2, 2, 10, 10)


def slabs_over(scene, point):
    return {slab.top for slab in Relief(scene).column(point).slabs}


def sees(scene):
    ids = {token.name: token.id for token in scene.tokens}
    return judge(scene, Query(ids["a"], ids["t"])).sight


def surface(shapes, bottom=10, top=None, **system):
    return region("defineSurface", shapes, bottom, top, **system)


def random_shape(rng):
    """A shape, and a test for it that shares no code with the reader. Many have sides in common."""
    x, y, a, b = (100 * rng.randint(low, high) for low, high in ((4, 12), (4, 12), (1, 6), (1, 6)))
    turn, anchor = rng.choice([0, 0, 90, rng.uniform(0, 360)]), rng.choice([0, 0.5, 1])
    corner = {"anchorX": anchor, "anchorY": anchor}
    box = (
        {"type": "rectangle", "width": a, "height": b, **corner},
        lambda u, v: 0 < u + anchor * a < a and 0 < v + anchor * b < b,
    )
    fields, holds = rng.choice(
        [
            *[box] * 5,
            ({"type": "circle", "radius": a}, lambda u, v: hypot(u, v) < a),
            ({"type": "ellipse", "radiusX": a, "radiusY": b}, lambda u, v: hypot(u / a, v / b) < 1),
            ({"type": "line", "length": a, "width": b}, lambda u, v: 0 < u < a and abs(v) < b / 2),
            (
                {"type": "ring", "radius": a, "innerWidth": 50, "outerWidth": b},
                lambda u, v: a - 50 < hypot(u, v) < a + b,
            ),
            (
                {"type": "cone", "radius": a, "angle": b / 2},
                lambda u, v: hypot(u, v) < a and abs(degrees(atan2(v, u))) < b / 4,
            ),
        ]
    )
    if rng.random() < 0.2:
        turn, fields = 0, {"type": "polygon", "points": [x, y, x + a, y, x, y + b]}

        def holds(u, v):
            return min(u, v) > 0 and u / a + v / b < 1

    def is_over(point):
        dx, dy = 100 * point[0] - x, 100 * point[1] - y
        c, s = cos(radians(turn)), sin(radians(turn))
        return holds(dx * c + dy * s, dy * c - dx * s)

    return {"x": x, "y": y, "rotation": turn, "hole": rng.random() < 0.35, **fields}, is_over


@pytest.mark.parametrize("seed", rounds(40))
def test_a_point_has_a_slab_exactly_where_the_files_shapes_say(seed):
    rng, regions, said = Random(seed), [], []
    for _ in range(rng.randint(1, 5)):
        shapes = [random_shape(rng) for _ in range(rng.randint(1, 5))]
        bottom, placement = rng.choice([10, 10, 15, 20]), rng.choice(["bottom", "top", "both"])
        regions.append(surface([s for s, _ in shapes], bottom, bottom + 10, placement=placement))
        regions[-1]["behaviors"][0]["disabled"] = is_off = rng.random() < 0.15
        at = {"bottom": [bottom], "top": [bottom + 10], "both": [bottom, bottom + 10]}[placement]
        said += [(height, shapes) for height in at if not is_off]

    def expected(point):
        return {
            height
            for height, shapes in said
            if not next((s["hole"] for s, is_over in reversed(shapes) if is_over(point)), True)
        }

    walls = walls_round(0, 0, 20, 20) + walls_round(3, 3, 15, 15, levels=["10"])
    relief = Relief(opened(storeyed(0, 10, 20, regions=regions, walls=walls))[0])
    checked = 0
    for x, y in ((rng.uniform(0, 18), rng.uniform(0, 18)) for _ in range(150)):
        # A curve is a polygon here, so its very rim is not asked about.
        around = [(x + 0.08 * cos(i), y + 0.08 * sin(i)) for i in range(6)]
        if all(expected(point) == expected((x, y)) for point in around):
            assert {slab.top for slab in relief.column((x, y)).slabs} == expected((x, y))
            checked += 1
    assert checked > 75


@pytest.mark.parametrize(
    ("shape", "box", "area"),
    [
        ({"type": " Token", "x": 100, "y": 200, "width": 2, "height": 1}, (1, 2, 3, 3), 2),
        ({"type": "grid", "offsets": [{"i": 2, "j": 1}, {"i": 2, "j": 2}]}, (1, 2, 3, 3), 2),
        ({"type": "cone", "radius": 200, "angle": 90, "curvature": "flat"}, (0, -2, 2, 2), 4),
        (
            {"type": "cone", "radius": 200, "angle": 90, "curvature": "semicircle"},
            (0, -1, 2, 1),
            2.57,
        ),
        ({"type": "emanation", "radius": 100, "base": rectangle(1, 1, 1, 1)}, (0, 0, 3, 3), 8.14),
    ],
)
def test_the_rarer_shapes(shape, box, area):
    [floor] = opened(storeyed(0, 10, regions=[surface([shape])]))[0].floors
    assert (*bounds(floor.points), area_within(floor.points)) == pytest.approx(
        (*box, area), abs=0.05
    )


@pytest.mark.parametrize("grid_type", [2, 3, 4, 5])
@pytest.mark.parametrize("cell", [{"i": 3, "j": 4}, {"i": 4, "j": 3}])
def test_a_shape_of_hexes_lies_on_the_grid(grid_type, cell):
    regions = [surface([{"type": "grid", "offsets": [cell]}])]
    scene, _ = opened(storeyed(0, 10, grid_type=grid_type, regions=regions))
    points = scene.floors[0].points
    x, y = between(points[0], points[3], 0.5)
    at = x - scene.grid.shift[0], y - scene.grid.shift[1]
    assert snap_center(scene.grid.type, at, 1) == pytest.approx(at, abs=1e-4)


def test_a_gallery_is_open_to_its_hall_and_has_a_roof():
    scene, notes = opened(gallery())
    assert [(s.name, s.elevation) for s in scene.storeys] == [("10", 10), ("Roof at 20", 20)]
    assert (slabs_over(scene, (3, 9)), slabs_over(scene, (7, 7))) == ({10, 20}, set())
    assert flights_walked(scene) == [True]
    assert not any(word in notes for word in ("region", "outer walls", "cone", "draw them"))


def test_one_level_with_a_roof_has_storeys_and_its_roof_carries_a_token():
    tokens = [standing("a", 5, 5, 10), standing("t", 7, 5)]
    scene, _ = opened(storeyed(0, regions=[surface([HALL], 0, 10, placement="top")], tokens=tokens))
    assert [floor.kind for floor in scene.floors] == ["roof"]
    assert {(t.name, t.storey, t.elevation) for t in scene.tokens} == {
        ("a", "s2", 0),
        ("t", None, 0),
    }
    assert not sees(scene)


@pytest.mark.parametrize("bottoms", [(0,), (0, 10)])
def test_a_wall_rises_past_a_mezzanine_to_the_top_of_its_level(bottoms):
    walls = walls_round(2, 2, 12, 12, levels=["0"])
    tokens = [standing("a", 3, 5, 4), standing("t", 0, 5, 3)]
    assert not sees(
        opened(storeyed(*bottoms, regions=[surface([HALL], 4)], walls=walls, tokens=tokens))[0]
    )


@pytest.mark.parametrize(("in_view", "is_open"), [(["-10"], True), ([], False)])
def test_the_ground_is_open_over_a_cellar_at_its_holes_and_where_it_has_no_surface(
    in_view, is_open
):
    ground = surface([rectangle(0, 0, 10, 20), rectangle(4, 4, 2, 2, hole=True)], 0)
    data = storeyed(-10, 0, regions=[ground, surface([HALL], -10)])
    for one, seen in zip(data["levels"], ([], in_view), strict=True):
        one["visibility"] = {"levels": seen}
    scene, _ = opened(data)
    assert [not slabs_over(scene, (x, 5)) for x in (3, 5, 11)] == [False, True, is_open]


@pytest.mark.parametrize("seed", rounds(30))
def test_stairs_can_be_walked_both_ways_and_lift_no_one(seed):
    rng = Random(seed)
    lower = rng.choice([-20, 0, 10])
    upper = 0 if lower < 0 else lower + rng.choice([8, 10, 30])
    x, y, wide, tall = rng.randint(3, 8), rng.randint(3, 8), rng.randint(1, 3), rng.randint(1, 3)
    place = rectangle(x + rng.choice([0, 0.3]), y, wide, tall, rotation=rng.choice([0, 0, 30]))
    floor = [HALL, *[{**place, "hole": True}] * rng.randint(0, 1)]
    regions = [surface([HALL], lower), surface(floor, upper)]
    regions.append(
        region("changeLevel", [place], lower, upper + 5, rng.choice([(), (lower, upper)]))
    )
    walls = walls_round(2, 2, 12, 12)
    for storey in (lower, upper) if not place["rotation"] else ():
        walls += rng.sample(walls_round(x, y, x + wide, y + tall, levels=[str(storey)]), 2)
    data = storeyed(
        *sorted({0, lower, upper}),
        grid_type=rng.choice([0, 1, 1, 1, 2, 5]),
        regions=regions,
        walls=walls,
        tokens=[standing("a", x, y, lower, level=str(lower))],
    )
    scene, notes = opened(data)
    [steps], [token], relief = flights(scene), scene.tokens, Relief(scene)
    rises = [step.height for step in steps]
    assert rises[-1] == upper - lower
    assert max(b - a for a, b in zip([0, *rises], rises, strict=False)) <= 5
    assert relief.surface(token.storey, (token.x, token.y)) == lower
    foot, (_, above) = foot_and_head(scene, steps)
    if scene.grid.type.startswith("hex"):
        # Square walls may leave no way from hex to hex.
        assert flights_walked(scene) == [True] or "off the grid" in notes
    else:
        corner = (11.5, 2.5), above
        assert flights_walked(scene) == [True]
        assert can_walk(scene, foot, corner)


@pytest.mark.parametrize("goes_on", [False, True])
def test_stairs_leave_a_corridor_open(goes_on):
    """The lower one goes past the stairs, or ends at them."""
    end = 11 if goes_on else 7
    walls = walls_round(2, 5, end, 6, levels=["0"]) + walls_round(6, 5, 11, 6, levels=["10"])
    regions = [surface([HALL]), region("changeLevel", [rectangle(6, 5, 1, 1)], levels=(0, 10))]
    scene, notes = opened(storeyed(0, 10, walls=walls, regions=regions))
    start, far = ((2.5, 5.5), None), ((end - 0.5, 5.5), None)
    assert can_walk(scene, start, far)
    assert can_walk(scene, far, start)
    assert ("set off the grid" in notes) == goes_on
    assert goes_on or can_walk(scene, start, ((10.5, 5.5), "s2"))


def test_one_region_joins_three_levels_in_two_places():
    places = [rectangle(4, 4, 1, 1), rectangle(9, 9, 1, 1)]
    regions = [surface([HALL], 10, 20, placement="both"), region("changeLevel", places)]
    assert flights_walked(opened(storeyed(0, 10, 20, regions=regions))[0]) == [True] * 4


@pytest.mark.parametrize(
    ("odd", "note"),
    [
        (surface([HALL], sight=False), "1 see-through surface"),
        (surface([HALL], None), "1 surface with no height"),
        (surface([{"type": "star"}]), "1 region shape that cannot be read"),
        (surface([{"type": "polygon", "points": [1, 2, 3]}]), "1 region shape that cannot"),
        (surface([HALL], levels=["gone"]), "1 region on no floor"),
        ({**surface([HALL]), "hidden": True}, "1 region behavior switched off"),
        ({**region("changeLevel", [HALL]), "hidden": True}, "1 stairway switched off"),
        (region("changeLevel", [HALL], levels=[0]), "1 stairway to no other floor"),
        (region("changeLevel", [HALL], movementActions=["fly"]), "cannot be walked"),
        (region("changeLevel", [rectangle(1, 1, 0, 1)]), "1 stairway of no size"),
        (region("teleportToken", [HALL]), "1 teleport"),
        (region("modifyMovementCost", [HALL]), "difficult ground"),
        (region("fog.bank", [HALL], mode="thick"), 'behavior of the kind "fog.bank"'),
        ("onlyItsId", "1 region with no behavior"),
    ],
)
def test_a_region_that_is_not_read_is_named(odd, note):
    scene, notes = opened(storeyed(0, 10, regions=[odd]))
    assert (scene.floors, scene.ground) == ((), ())
    assert note in notes


@pytest.mark.parametrize(
    ("shapes", "system", "message"),
    [
        ([{**HALL, "width": "wide"}], {}, r"regions\[0\].shapes\[0\].width"),
        ([HALL], {"placement": "middle"}, "placement"),
        ([HALL] * 2001, {}, "limit of 2,000 shapes"),
        (
            [rectangle(*box) for i in range(80) for box in ((i, 0, 0.5, 99), (0, i, 99, 0.5))],
            {},
            "corners and crossings",
        ),
    ],
    ids=["number", "word", "shapes", "crossings"],
)
def test_a_damaged_or_huge_surface_is_refused(shapes, system, message):
    with pytest.raises(SceneError, match=message):
        opened(storeyed(0, 10, regions=[surface(shapes, **system)]))


@pytest.mark.parametrize("seed", rounds(20))
def test_a_file_with_no_surfaces_floors_its_building_and_never_the_ground_round_it(seed):
    rng = Random(seed)
    x, y, inset = rng.randint(5, 9), rng.randint(5, 9), rng.choice([-1, 0, 0.12, 0.5])
    edge = walls_round(inset, inset, 20 - inset, 20 - inset, **rng.choice([{}, heights(10, 19)]))
    yard = walls_round(3, 3, 16, 16) * rng.randint(0, 1)
    tree = walls_round(17, 5, 19, 7, sight=10)
    walls = walls_round(x, y, x + 4, y + 4, **heights(10, 19)) + edge + yard + tree
    tokens = [standing("a", x + 1, y + 1, 10), standing("archer", 1, 18, 10)]
    scene, _ = opened(banded(walls=rng.sample(walls, len(walls)), tokens=tokens))
    floored = {
        (i, j)
        for i in range(20)
        for j in range(20)
        if Relief(scene).column((i + 0.5, j + 0.5)).slabs
    }
    assert floored == {(x + i, y + j) for i in range(4) for j in range(4)} | {(1, 18)}


def test_a_storey_with_no_building_has_no_floor_and_says_so():
    tokens = [standing("a", 5, 5, 10), standing("t", 15, 5)]
    scene, notes = opened(banded(walls=walls_round(0, 0, 20, 20), tokens=tokens))
    assert (scene.floors, sees(scene)) == ((), True)
    assert '"Up" has no floor' in notes


def test_walls_with_no_heights_hold_a_floor_for_one_who_stands_upstairs():
    tokens = [standing("a", 5, 5, 10), standing("t", 7, 5)]
    assert not sees(opened(banded(walls=walls_round(4, 4, 9, 9), tokens=tokens))[0])


@pytest.mark.parametrize(
    ("first", "is_open"), [({"sight": 0}, True), ({}, False), ({"door": 1}, False)]
)
def test_a_ring_with_a_rail_or_a_window_amid_a_floor_is_left_open(first, is_open):
    inner = walls_round(5, 5, 9, 9, **heights(10, 19))
    inner[0] |= first
    scene, _ = opened(banded(walls=walls_round(2, 2, 12, 12, **heights(10, 19)) + inner))
    assert (slabs_over(scene, (3, 3)), not slabs_over(scene, (7, 7))) == ({10}, is_open)


@pytest.mark.parametrize(("side", "is_roofed"), [(600, True), (1800, False)])
def test_a_tile_roofs_only_a_building_that_it_fits(side, is_roofed):
    tile = {"x": 150, "y": 150, "width": side, "height": side, "elevation": 10}
    scene, _ = opened(banded(walls=walls_round(2, 2, 7, 7, **heights(0, 9)), tiles=[tile]))
    assert (bool(slabs_over(scene, (4, 4))), slabs_over(scene, (7.2, 4))) == (is_roofed, set())


def test_the_levels_modules_holes_and_stairs_are_read():
    scene, notes = opened(barn())
    assert (slabs_over(scene, (3, 9)), slabs_over(scene, (7, 7))) == ({10}, set())
    assert (sees(scene), flights_walked(scene)) == (True, [True])
    assert "drawing" not in notes


SCRIPT = "CONFIG.Levels.handlers.RegionHandler.{}(region,event{});"
STEP = rectangle(4, 4, 1, 1)


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"drawings": [drawing(21, 0, 9, 4, 4, 1, 1)]}, 1),
        ({"drawings": [drawing(2, 0, 9, 4, 4, 1, 1, stairLocked=True)]}, 0),
        ({"drawings": [drawing(3, 0, 9, 4, 4, 1, 1, elevatorFloors="0,A|10,B|20,C")]}, 2),
        ({"drawings": [{"x": "anything", "flags": {"levels": {"drawingMode": 0}}}]}, 0),
        (
            {
                "regions": [
                    region("executeScript", [STEP], 0, 10, source=SCRIPT.format("stair", ""))
                ]
            },
            1,
        ),
        (
            {
                "regions": [
                    region(
                        "executeScript",
                        [STEP],
                        source=SCRIPT.format("elevator", ',"10,Up|20,Top"'),
                    )
                ]
            },
            1,
        ),
    ],
)
def test_each_of_the_levels_modules_ways_up(fields, count):
    bands = {"levels": {"sceneLevels": [[0, 9], [10, 19], [20, 29]]}}
    data = banded(flags=bands, walls=walls_round(2, 2, 12, 12, **heights(10, 29)), **fields)
    assert flights_walked(opened(data)[0]) == [True] * count


def test_bands_that_start_together_are_one_floor():
    bands = [[0, 19], [0, 4], [0, 9], [10, 14], [10, 19]]
    scene, notes = opened(banded(flags={"levels": {"sceneLevels": bands}}))
    assert [storey.name for storey in scene.storeys] == ["Heights 10 to 19"]
    assert '"Heights 0 to 9" is the ground' in notes


@pytest.mark.parametrize("floors", [[surface([HALL])], []], ids=["floor", "no floor"])
@pytest.mark.parametrize("corner", [(2.5, 2.5), (11.5, 2.5), (2.5, 11.5), (11.5, 11.5)])
def test_a_route_takes_the_stairs_from_any_side(floors, corner):
    stairs = region("changeLevel", [rectangle(6, 6, 1, 1)])
    scene, _ = opened(storeyed(0, 10, regions=[*floors, stairs]))
    assert can_walk(scene, (corner, None), (corner, "s2"))
    assert can_walk(scene, (corner, "s2"), (corner, None))


def house_with_a_wing(*dry):
    """The upper level, with a well in it, covers the house. East of it are a wing and a yard."""
    walls = walls_round(2, 2, 8, 8, levels=["0", "10"]) + walls_round(8, 2, 12, 8, levels=["0"])
    walls += walls_round(12, 2, 16, 8, levels=["0"])
    upper = surface([rectangle(2, 2, 6, 6), rectangle(4, 4, 2, 2, hole=True)])
    tokens = [standing("a", 9, 4, 20, level="20"), standing("t", 10, 5, level="0")]
    return opened(storeyed(0, 10, 20, walls=walls, regions=[upper, *dry], tokens=tokens))


@pytest.mark.parametrize("named", [False, True])
def test_what_keeps_out_the_weather_within_walls_is_roofed(named):
    scene, notes = house_with_a_wing(
        region("suppressWeather", [rectangle(2, 2, 10, 9)], 0, 10, [0] * named),
        region("suppressWeather", [rectangle(2, 2, 6, 6)], 10, 20, [10] * named),
    )
    house, well, wing, yard, lawn = (3, 3), (5, 5), (10, 5), (14, 5), (5, 10)
    over = [slabs_over(scene, point) for point in (house, well, wing, yard, lawn)]
    assert over == [{10, 20}, {20}, {10}, set(), set()]
    assert not sees(scene)
    assert "2 roofs laid" in notes
    assert "has no floor" not in notes


@pytest.mark.parametrize("dry", [[], [region("suppressWeather", [rectangle(0, 0, 20, 20)])]])
def test_no_roof_is_guessed_where_the_weather_is_the_same_above(dry):
    scene, notes = house_with_a_wing(*dry)
    assert sees(scene)
    assert "roof" not in notes


@pytest.mark.parametrize(("stairs_at", "is_earth"), [(3, True), (15, False)])
def test_a_wall_round_the_map_does_not_hollow_out_all_under_it(stairs_at, is_earth):
    walls = walls_round(0, 0, 20, 20) + walls_round(2, 2, 12, 12, levels=["-10"])
    stairs = region("changeLevel", [rectangle(stairs_at, 3, 1, 1)], levels=(-10, 0))
    scene, _ = opened(storeyed(-10, 0, walls=walls, regions=[stairs]))
    [cellar] = (floor for floor in scene.floors if floor.storey)
    assert (bounds(cellar.points) == (2, 2, 12, 12)) == is_earth
    assert flights_walked(scene) == [True]


@pytest.mark.parametrize("sees_up", [False, True])
def test_levels_that_are_hidden_from_others_are_reported(sees_up):
    data = storeyed(0, 10)
    for one, seen in zip(data["levels"], (["10"] * sees_up, ["0"]), strict=True):
        one["visibility"] = {"levels": seen}
    assert ("hidden from" in opened(data)[1]) != sees_up
    assert "hidden from" not in opened(data, pick=1)[1]


def test_foreground_pictures_are_counted():
    data = storeyed(0, 10, 20)
    for one, path in zip(data["levels"], ("trees.webp", "beams.webp", None), strict=True):
        one["foreground"] = {"src": path}
    assert "2 foreground pictures" in opened(data)[1]
    assert "1 foreground picture" in opened(data, pick=1)[1]
    assert "1 foreground picture" in opened(storeyed(0, levels=[], foreground="trees.webp"))[1]
