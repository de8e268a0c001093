"""Darkness, cones, priority and statuses from a Foundry scene."""

from random import Random

import pytest

from defilade.geometry.plane import bounds, contains
from tests.formats.samples import foundry, opened, rectangle, region, standing, storeyed
from tests.geometry.worlds import rounds

ROOM = rectangle(2, 2, 6, 6)


def lit_until(most, darkness=0):
    return {"darknessLevel": darkness, "globalLight": {"enabled": True, "darkness": {"max": most}}}


def shadow(shapes, *place, mode=0, modifier=1):
    return region("adjustDarknessLevel", shapes, *place, mode=mode, modifier=modifier)


@pytest.mark.parametrize("seed", rounds(40))
def test_a_point_is_dark_exactly_where_foundry_puts_the_global_light_out(seed):
    rng, regions, said = Random(seed), [], []
    own = rng.choice([0, 0.2, 0.9])
    for _ in range(rng.randint(1, 4)):
        x, y, side = rng.randint(0, 8), rng.randint(0, 8), rng.randint(3, 8)
        boxes = [
            (x, y, side, side),
            *((x + rng.randint(0, 5), y + rng.randint(0, 5), 2, 1) for _ in "ab"),
        ]
        mode, by = rng.randrange(3), rng.choice([0.1, 0.9, 1])
        shapes = [rectangle(*box, hole=i > 0) for i, box in enumerate(boxes)]
        regions.append(shadow(shapes, mode=mode, modifier=by))
        cells = [{(a + i, b + j) for i in range(w) for j in range(h)} for a, b, w, h in boxes]
        said.append(
            (cells[0].difference(*cells[1:]), (by, own - own * by, own + by - own * by)[mode])
        )
    scene, _ = opened(storeyed(0, regions=regions, environment=lit_until(0.4, own)))
    for x, y in ((i, j) for i in range(17) for j in range(17)):
        darkness = min((level for cells, level in said if (x, y) in cells), default=own)
        is_unlit = any(contains(one.points, (x + 0.513, y + 0.377)) for one in scene.regions)
        assert (is_unlit or scene.ambient == "dark") == (darkness > 0.4)


def test_darkness_keeps_to_its_levels_and_heights():
    regions = [shadow([ROOM], None, None, [0]), shadow([ROOM], 12, 15)]
    scene, _ = opened(storeyed(0, 10, regions=regions, environment=lit_until(0.5)))
    found = [(one.kind, one.storey, one.bottom, one.top) for one in scene.regions]
    assert found == [("unlit", None, 0, 10), ("unlit", "s2", 2, 5)]


@pytest.mark.parametrize(("version", "box"), [(13, (1, 0, 3, 4)), (14, (-2, 1, 0, 5))])
def test_a_rectangle_turns_about_its_center_until_version_14(version, box):
    regions = [shadow([rectangle(0, 1, 4, 2, rotation=90)])]
    scene, _ = opened(foundry(version, padding=0, regions=regions, environment=lit_until(0.5)))
    assert bounds(scene.regions[0].points) == box


def test_a_region_that_only_dims_the_light_is_named():
    scene, notes = opened(storeyed(0, regions=[shadow([ROOM])], environment=lit_until(1)))
    assert (scene.regions, "1 region of dim light" in notes) == ((), True)


def test_a_night_lamp_stays_out_by_day_even_in_a_dark_room():
    lights = [{"x": 400, "y": 400, "config": {"dim": 20, "darkness": {"min": 0.6}}}]
    data = storeyed(0, lights=lights, regions=[shadow([ROOM])], environment=lit_until(0.5))
    scene, notes = opened(data)
    assert (scene.lights, "not on at this level" in notes) == ((), True)


@pytest.mark.parametrize(("rotation", "direction"), [(0, 90), (90, 180), (270, 0)])
def test_a_cone_that_is_not_turned_points_down_the_map(rotation, direction):
    glow = {"dim": 20, "angle": 60, "priority": 3}
    tokens = [standing("a", 1, 1, rotation=rotation, light=glow), standing("b", 2, 2, rotation=9)]
    lights = [{"x": 0, "y": 0, "rotation": rotation, "config": glow}]
    scene, notes = opened(foundry(lights=lights, tokens=tokens))
    [light], (bearer, other) = scene.lights, scene.tokens
    assert (light.angle, light.direction, light.priority) == (60, direction, 3)
    assert (bearer.light.angle, bearer.facing, bearer.light.priority) == (60, direction, 3)
    assert (other.facing, "cone" in notes) == (None, False)


def test_magical_darkness_keeps_its_priority_beside_ordinary_darkness():
    lights = [{"x": 1500, "y": 1500, "config": {"dim": 10, "negative": True, "priority": 2}}]
    data = storeyed(0, lights=lights, regions=[shadow([ROOM])], environment=lit_until(0.5))
    found = [(one.kind, one.priority, bounds(one.points)) for one in opened(data)[0].regions]
    assert found == [("darkness", 2, (13, 13, 17, 17)), ("unlit", 0, (2, 2, 8, 8))]


def test_a_light_that_is_seen_from_two_levels_hangs_on_one():
    lights = [{"x": 0, "y": 0, "elevation": z, "levels": ["0", "10"], "dim": 5} for z in (0, 13)]
    scene, _ = opened(storeyed(0, 10, lights=lights))
    assert [(one.storey, one.elevation) for one in scene.lights] == [(None, None), ("s2", 3)]


@pytest.mark.parametrize(
    ("fields", "invisible", "blinded"),
    [
        ({"delta": {"effects": [{"statuses": ["invisible", "blinded"]}]}}, True, True),
        ({"delta": {"effects": [{"statuses": ["invisible"], "disabled": True}]}}, False, False),
        ({"actorData": {"effects": [{"flags": {"core": {"statusId": "blind"}}}]}}, False, True),
        ({"delta": {"items": [{"type": "condition", "system": {"slug": "blinded"}}]}}, False, True),
        ({"delta": {"items": [{"type": "spell", "system": {"slug": "invisible"}}]}}, False, False),
        ({"delta": None}, False, False),
    ],
)
def test_statuses(fields, invisible, blinded):
    [token] = opened(foundry(tokens=[standing("a", 1, 1, **fields)]))[0].tokens
    assert (token.invisible, token.blinded) == (invisible, blinded)
