from math import sqrt

import pytest

from defilade import Query, SceneError, judge
from defilade.formats import loader, pictures
from defilade.geometry.grids import snap_center
from defilade.rules.catalog import Games
from tests.formats.samples import foundry, level, opened, pack, tower

ACROSS = [700, 200, 700, 900]
NEAR = {"threshold": {"sight": 10}}


def wall(**fields):
    scene, notes = opened(foundry(walls=[{"c": ACROSS, **fields}]))
    return scene.obstacles, notes


def band(bottom, top, count=3):
    heights = {"wall-height": {"bottom": bottom, "top": top}}
    return [{"c": [400, 300 + 100 * i, 800, 300 + 100 * i], "flags": heights} for i in range(count)]


def ids(scene):
    return [token.id for token in scene.tokens]


def names(source):
    return [choice.name for choice in loader.choices_in(source)]


@pytest.mark.parametrize("version", [7, 9, 10, 13, 14])
def test_every_version_gives_the_same_room(version):
    scene, notes = opened(foundry(version, shift=(25, -50)))
    assert [(o.kind, o.points) for o in scene.obstacles] == [
        ("wall", ((1, 1), (5, 1))),
        ("door", ((5, 1), (5, 2.5))),
    ]
    assert [(t.name, t.x, t.y, t.size, t.team) for t in scene.tokens] == [
        ("Orc", 2.5, 2.5, 1, "Hostile"),
        ("Elf", 7, 2, 2, "Friendly"),
    ]
    assert [(x.x, x.y, x.bright, x.dim) for x in scene.lights] == [(2.5, 2.5, 10, 20)]
    art = scene.picture
    assert (art.x, art.y, art.width, art.height) == (-0.25, 0.5, 10, 8)
    assert pictures.awaiting_art(scene)
    assert '"room.webp"' in notes


def test_padding_rounds_as_foundry_does():
    # 525 / 75 is 7, but 525 * (1 / 75) is a hair more.
    scene, _ = opened(foundry(size=75, width=2100, walls=[{"c": [600, 225, 675, 225]}]))
    assert scene.obstacles[0].points == ((0, 0), (1, 0))


def test_a_third_party_export_needs_only_walls():
    scene, notes = opened({"walls": [{"c": [0, 0, 150, 0], "sense": 1}]})
    assert scene.obstacles[0].points == ((0, 0), (1.5, 0))
    assert "100 pixels to a cell" in notes


@pytest.mark.parametrize(
    ("fields", "expected", "note"),
    [
        ({}, {"kind": "wall", "limited": False}, "1 wall"),
        ({"sense": 2}, {"kind": "barrier", "limited": True}, "1 terrain wall"),
        ({"sight": 10}, {"kind": "barrier", "limited": True}, "1 terrain wall"),
        ({"sight": 10, "move": 0}, {"kind": "curtain", "limited": True}, "1 walk-through"),
        ({"sense": 0, "move": 1}, {"kind": "barrier"}, "1 invisible wall read as barrier"),
        ({"sight": 30}, {"kind": "wall"}, "1 proximity wall with no distance"),
        ({"sight": 30, **NEAR}, {"kind": "window", "see_within": 10}, "1 proximity wall"),
        ({"sight": 40, **NEAR}, {"kind": "window", "see_beyond": 10}, "1 proximity wall"),
        ({"sight": 30, "door": 1, **NEAR}, {"kind": "door", "see_within": 10}, "1 door"),
        ({"sight": 30, "threshold": {"sight": 5, "attenuation": True}}, {}, "fade the view"),
        ({"flags": {"dnd5e-helpers": {"coverLevel": 3}}}, {"overrides": {}}, "1 wall"),
        ({"flags": {"pf2e-visioner": {"coverOverride": "auto"}}}, {"overrides": {}}, "1 wall"),
        ({"flags": {"some-cover-module": {"level": 2}}}, {"overrides": {}}, "1 unknown cover"),
        ({"sight": 55}, {"kind": "wall"}, "unknown sight setting"),
        ({"move": 0}, {"kind": "curtain"}, "1 walk-through wall read as curtain"),
        ({"light": 0}, {"kind": "wall", "stops_light": False}, "1 wall"),
        ({"light": 10}, {"kind": "wall", "stops_light": None}, "treat light as sight"),
        ({"light": 20, "sight": 0}, {"kind": "barrier", "stops_light": True}, "1 barrier"),
        ({"light": 20, "sight": 0, "move": 0}, {"kind": "shade", "stops_light": None}, "1 shade"),
        ({"light": 0, "move": 0}, {"kind": "curtain", "stops_light": False}, "1 curtain"),
        ({"door": 1, "ds": 1}, {"kind": "door", "open": True}, "1 door"),
        ({"door": 1, "ds": 2}, {"kind": "door", "open": False}, "1 locked door"),
        ({"door": 2}, {"kind": "door", "secret": True}, "1 door"),
        ({"door": 1, "sight": 0}, {"kind": "barrier"}, "1 invisible door read as barrier"),
    ],
)
def test_wall_settings(fields, expected, note):
    [obstacle], notes = wall(**fields)
    assert obstacle.model_dump(include=set(expected)) == expected
    assert note in notes


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"move": 0, "sight": 0}, "1 wall open to both"),
        ({"c": [5, 5, 5, 5]}, "1 wall of no length"),
        ({"flags": {"wall-height": {"bottom": 9, "top": 2}}}, "1 wall of no height"),
    ],
)
def test_a_wall_that_stops_nothing_is_reported(fields, note):
    obstacles, notes = wall(**fields)
    assert obstacles == ()
    assert note in notes


def test_duplicates_go_whichever_way_they_run():
    walls = [{"c": ACROSS}, {"c": ACROSS[2:] + ACROSS[:2]}, {"c": ACROSS, "door": 1}]
    scene, notes = opened(foundry(walls=walls))
    assert [o.kind for o in scene.obstacles] == ["wall", "door"]
    assert "1 duplicate wall" in notes


@pytest.mark.parametrize("direction", [1, 2])
@pytest.mark.parametrize("ends", [ACROSS, ACROSS[2:] + ACROSS[:2]])
def test_a_one_way_wall_is_ignored_from_foundrys_side(direction, ends):
    scene, _ = opened(foundry(walls=[{"c": ends, "dir": direction}]))
    ax, ay, bx, by = ends
    orc, elf = ids(scene)
    for (px, py), source, target in (((550, 450), orc, elf), ((1000, 400), elf, orc)):
        side = 1 if (ay - py) * (bx - px) - (ax - px) * (by - py) < 0 else 2
        assert judge(scene, Query(source, target)).sight == (side == direction)


@pytest.mark.parametrize(
    ("flags", "heights"),
    [
        ({"wall-height": {"bottom": 2, "top": 4}}, (2, 4)),
        ({"wallHeight": {"wallHeightBottom": "2", "wallHeightTop": "4,5"}}, (2, 4.5)),
        ({"wall-height": {"bottom": None, "top": 3}}, (0, 3)),
        ({"wall-height": {"bottom": "-Infinity", "top": ""}}, (0, None)),
        ({"wall-height": {"bottom": -99999999, "top": 1e30}}, (0, None)),
        (None, (0, None)),
    ],
)
def test_heights(flags, heights):
    [obstacle], _ = wall(flags=flags)
    assert (obstacle.bottom, obstacle.top) == heights


@pytest.mark.parametrize(
    ("units", "distance", "expected", "dim", "guessed"),
    [
        ("m", 2, (2, "m"), 20, False),
        ("Ft.", 15, (15, "ft"), 20, False),
        ("yd", 1, (3, "ft"), 60, False),
        ("", 5, (5, "ft"), 20, False),
        ("", 1, (5, "ft"), 100, True),
        ("", 1.5, (1.5, "m"), 20, True),
        ("leagues", 2, (5, "ft"), 50, True),
    ],
)
def test_scales(units, distance, expected, dim, guessed):
    scene, notes = opened(foundry(units=units, distance=distance))
    assert (scene.grid.distance, scene.grid.units) == expected
    assert (scene.lights[0].dim, "Guessed" in notes) == (dim, guessed)


@pytest.mark.parametrize("grid_type", [2, 3, 4, 5])
@pytest.mark.parametrize("padding", [0, 0.1, 0.25])
@pytest.mark.parametrize("era", ["new", "old", "migrated"])
def test_tokens_in_foundrys_hexes_stand_in_ours(grid_type, padding, era):
    short = 100 if era == "new" else 50 * sqrt(3)
    tokens = []
    for row, place in ((4, 3), (7, 6)):
        shifted = (row + grid_type) % 2 == 0
        corner = (place - shifted / 2) * short, row * short * sqrt(3) / 2
        tokens.append(dict(zip("xy" if grid_type < 4 else "yx", corner, strict=True)))
    flags = {"core": {"legacyHex": era == "migrated"}}
    version = 9 if era == "old" else 12
    scene, _ = opened(foundry(version, grid_type, padding=padding, tokens=tokens, flags=flags))
    assert scene.grid.type == ("hex-pointy" if grid_type < 4 else "hex-flat")
    for token in scene.tokens:
        at = token.x - scene.grid.shift[0], token.y - scene.grid.shift[1]
        assert snap_center(scene.grid.type, at, 1) == pytest.approx(at, abs=1e-4)


def test_an_odd_number_of_hex_strides_adds_half_a_cell_of_padding():
    top = 3 * 50 * sqrt(3)
    scene, _ = opened(foundry(grid_type=2, walls=[{"c": [350, top, 450, top]}]))
    assert scene.obstacles[0].points == ((0, 0), (1, 0))


def test_a_huge_token_is_centered_on_its_middle_hex():
    token = {"x": 250, "y": 100 * sqrt(3), "width": 3, "height": 3}
    scene, _ = opened(foundry(grid_type=3, padding=0, tokens=[token]))
    at = scene.tokens[0].x - scene.grid.shift[0], scene.tokens[0].y - scene.grid.shift[1]
    assert snap_center("hex-pointy", at, 1) == pytest.approx(at, abs=1e-4)


def test_levels_become_floors_with_the_initial_one_first():
    data = foundry(
        14,
        levels=[level("Cellar", -10, 0), level("Hall", 0, 10), level("Loft", 10, 20)],
        initialLevel="Loft",
        walls=[{"c": ACROSS, "levels": []}, {"c": [0, 0, 100, 0], "levels": ["Hall"]}],
        tokens=[{"x": 0, "y": 0, "level": "Loft", "elevation": 13}],
    )
    assert names(data) == ["Room: Loft", "Room: Hall", "Room: Cellar", "Room"]
    loft, notes = opened(data, 1)
    assert (len(loft.obstacles), loft.tokens[0].elevation) == (1, 3)
    assert "1 wall of other floors" in notes
    hall, _ = opened(data, "hall")
    assert (len(hall.obstacles), hall.tokens) == (2, ())


def test_listed_bands_become_floors_with_heights_rebased():
    bands = [["0", "9", "Ground"], None, {}, ["10", "19", "Upper"]]
    lights = [
        {"x": 0, "y": 0, "dim": 5, "flags": {"levels": {"rangeBottom": 0, "rangeTop": top}}}
        for top in (9, 19)
    ]
    walls = band(0, 9) + band(10, 19, 1) + band(11, 14, 1)
    data = foundry(walls=walls, lights=lights, flags={"levels": {"sceneLevels": bands}})
    upper, _ = opened(data, "Upper")
    assert [(o.bottom, o.top) for o in upper.obstacles] == [(0, None), (1, 4)]
    assert len(upper.lights) == 1


def test_stacked_walls_are_taken_for_floors_but_a_fence_is_not():
    stacked = foundry(walls=band(0, 9) + band(10, 19))
    assert names(stacked) == ["Room: Heights 0 to 9", "Room: Heights 10 to 19", "Room"]
    assert "Guessed: the floors" in opened(stacked)[1]
    assert names(foundry(walls=band(0, 9) + band(0, 4))) == ["Room"]


def test_levels_may_be_bare_ids():
    assert len(opened(foundry(14, levels=["ground"]))[0].obstacles) == 2


def test_tokens_keep_their_secrets_senses_and_lights():
    tokens = [
        {"x": 0, "y": 0, "hidden": True, "sight": {"range": 60}, "light": {"dim": 40}},
        {"x": 0, "y": 0, "disposition": -2, "name": "Half \ud83d", "width": 500},
    ]
    scene, notes = opened(foundry(tokens=tokens))
    first, second = scene.tokens
    assert (first.secret, first.senses.darkvision, first.light.dim) == (True, 60, 40)
    assert (second.secret, second.name, second.size) == (True, "Half ?", 100)
    assert "read as darkvision" in notes
    assert "1 token resized" in notes


@pytest.mark.parametrize(
    ("fields", "senses", "note"),
    [
        ({"sight": {"enabled": False, "range": None}}, None, ""),
        ({"dimSight": None, "sightAngle": 90}, None, "1 cone of vision"),
        ({"detectionModes": [{"id": "blindsight", "range": 10}]}, {"blindsight": 10}, ""),
        ({"detectionModes": {"blindsight": {"range": None}}}, {"blindsight": 100_000}, ""),
        ({"detectionModes": [{"id": "blindsight", "range": 10, "enabled": False}]}, None, ""),
        ({"detectionModes": [{"id": "basicSight", "range": 30}]}, {"darkvision": 30}, ""),
        ({"detectionModes": [{"id": "feelTremor", "range": 30}]}, None, "1 tremorsense"),
        ({"detectionModes": [{"id": "detectMagic", "range": 30}]}, None, "1 other sense"),
        ({"detectionModes": {"devilsSight": {"range": 120}}}, {"devils_sight": 120}, ""),
        ({"detectionModes": {"seeAll": {"range": 60}}}, {"truesight": 60}, ""),
        ({"detectionModes": {"seeInvisibility": {"range": 10}}}, {"see_invisible": 10}, ""),
        ({"detectionModes": {"senseAll": {"range": 5}}}, {"truesight": 5}, "stop at walls"),
        ({"detectionModes": {"lightPerception": {"range": 30}}}, {"sight": 30}, ""),
        ({"detectionModes": {"lightPerception": {"enabled": False}}}, {"sight": 0}, ""),
        ({"detectionModes": {"lightPerception": {"range": None}}}, None, ""),
        ({"detectionModes": {"lightPerception": {"enabled": True}}}, None, ""),
    ],
)
def test_senses(fields, senses, note):
    scene, notes = opened(foundry(tokens=[{"x": 0, "y": 0, **fields}]))
    found = scene.tokens[0].senses
    assert (found and found.model_dump(exclude_unset=True)) == senses
    assert note in notes


def test_a_token_has_its_own_height_unless_that_is_left_at_zero():
    given = [{"flags": {"wall-height": {"tokenHeight": tall}}} for tall in (1, 0)] + [{"depth": 2}]
    tokens = [{"x": 0, "y": 0, **fields} for fields in given]
    scene, _ = opened(foundry(tokens=tokens, units="yd", distance=2))
    assert [token.height for token in scene.tokens] == [3, None, 12]


def test_with_wall_height_off_there_are_no_floors_to_guess():
    off = {"wall-height": {"advancedVision": False}}
    data = foundry(walls=band(0, 9) + band(10, 19), flags=off)
    assert names(data) == ["Room"]
    assert "6 wall heights, since Wall Height is off" in opened(data)[1]


@pytest.mark.parametrize("rules", list(Games()))
def test_a_cover_flag_holds_under_any_rules_and_rises_with_its_level(rules):
    def rank(module, key, level):
        scene, _ = opened(foundry(walls=[{"c": ACROSS, "flags": {module: {key: level}}}]))
        cover = judge(scene, Query(*ids(scene), rules=rules)).cover
        return [grade.id for grade in Games()[rules].all_grades].index(cover)

    levels = [rank("dnd5e-helpers", "coverLevel", level) for level in (0, "1", 2, 3)]
    words = ("none", "lesser", "standard", "greater")
    none, lesser, standard, greater = (rank("pf2e-visioner", "coverOverride", w) for w in words)
    assert levels == sorted(set(levels))
    assert [none, standard, greater] == levels[:3]
    assert 0 == none < lesser <= standard


@pytest.mark.parametrize(
    ("rules", "grade"),
    [("dnd5e", "half"), ("cold-dice", "light"), ("lancer", "soft"), ("savage-worlds", "medium")],
)
def test_a_flag_for_half_cover_gives_the_grade_of_a_low_wall_or_else_of_a_half_covered_target(
    rules, grade
):
    scene, _ = opened(foundry(walls=[{"c": ACROSS, "flags": {"dnd5e-helpers": {"coverLevel": 1}}}]))
    assert judge(scene, Query(*ids(scene), rules=rules)).cover == grade


def test_only_plain_invisible_walls_are_offered_as_windows():
    graded = {"sight": 0, "flags": {"dnd5e-helpers": {"coverLevel": 1}}}
    walls = [{"c": ACROSS, **fields} for fields in ({"sight": 10}, {"sight": 0}, graded, {})]
    assert loader.choices_in(foundry(walls=walls))[0].open().doubtful == ["w2"]


@pytest.mark.parametrize(
    "config", [{"dim": 40, "negative": True}, {"dim": 40, "luminosity": -0.5}, {"dim": -40}]
)
def test_darkness_fills_what_its_source_reaches(config):
    tokens = [{"x": x, "y": y} for x, y in ((500, 400), (400, 500), (800, 400), (900, 500))]
    lights = [{"x": 550, "y": 450, "config": config}]
    walls = [{"c": [700, -900, 700, 2000]}]
    scene, notes = opened(foundry(lights=lights, tokens=tokens, walls=walls))
    seen = [judge(scene, Query(*pair)).visibility for pair in (ids(scene)[:2], ids(scene)[2:])]
    assert (seen, scene.lights) == (["unseen", "clearly-visible"], ())
    assert "1 darkness source" in notes


def test_a_token_that_carries_darkness_sheds_no_light():
    scene, notes = opened(foundry(tokens=[{"x": 0, "y": 0, "light": {"dim": 9, "negative": True}}]))
    assert (scene.tokens[0].light, [region.kind for region in scene.regions]) == (
        None,
        ["darkness"],
    )
    assert "left where it stands" in notes


@pytest.mark.parametrize(
    ("lit", "darkness", "kept"), [(False, 0.2, 0), (False, 0.6, 1), (True, 0.2, 1)]
)
def test_a_night_lamp_is_left_out_only_where_it_would_shine_too_soon(lit, darkness, kept):
    lights = [{"x": 0, "y": 0, "dim": 9, "darknessThreshold": 0.5}]
    scene, notes = opened(foundry(7, lights=lights, globalLight=lit, darkness=darkness))
    assert (len(scene.lights), "not on at this level" in notes) == (kept, not kept)


def test_what_a_light_loses_is_reported():
    lights = [{"x": 0, "y": 0, "dim": 9, "hidden": True}, {"x": 0, "y": 0}]
    lights.append({"x": 0, "y": 0, "dim": 9, "elevation": 12, "walls": False, "vision": True})
    scene, notes = opened(foundry(lights=lights))
    assert [light.elevation for light in scene.lights] == [12]
    for note in ("2 lights switched off", "shows its pool", "1 light made to stop at walls"):
        assert note in notes


@pytest.mark.parametrize(
    ("fields", "ambient"),
    [
        ({"globalLight": False}, "dark"),
        ({"globalLight": False, "tokenVision": False}, "bright"),
        ({"darkness": 0.6}, "dim"),
        ({"darkness": 0.8, "globalLightThreshold": 0.7}, "dark"),
    ],
)
def test_ambient_light(fields, ambient):
    assert opened(foundry(9, **fields))[0].ambient == ambient


def test_parts_with_no_counterpart_are_reported():
    _, notes = opened(foundry(tiles=[{}, {}], sounds=[{}], background={"rotation": 90}))
    assert "2 tiles; 1 sound" in notes
    assert "scaled or turned" in notes


def test_a_pack_is_read_as_a_log():
    text = pack(
        foundry(_id="a", name="Draft"),
        foundry(_id="b", name="Gone"),
        foundry(_id="f", name="#[CF_tempEntity]"),
        foundry(_id="c", name="Keep"),
        foundry(_id="a", name="Final"),
        {"_id": "b", "$$deleted": True},
        {"_id": "j", "name": "A journal"},
    )
    assert names(text) == ["Final", "Keep"]
    assert "Left out: 1 record of the file with no map." in opened(text)[1]


def test_a_damaged_line_or_scene_leaves_the_rest_of_a_pack_open():
    text = pack(foundry(_id="a", name="Bad", grid={"type": 9}), foundry(_id="b")) + '{"_id": "c'
    assert "1 damaged line, starting at line 3" in opened(text, 2)[1]
    with pytest.raises(SceneError, match=r'(?s)grid type: must be.*2 "Room"'):
        opened(text)


def test_an_adventure_and_a_list_offer_their_scenes():
    scenes = [foundry(_id="a", name="One"), foundry(_id="b", name="Two")]
    adventure = {"_id": "x", "name": "Quest", "scenes": scenes, "actors": []}
    assert names(adventure) == names(pack(adventure, {"_id": "y"})) == ["One", "Two"]
    assert names(pack(scenes)) == ["One", "Two"]


def test_levels_come_in_as_the_storeys_of_one_scene():
    scene, notes = opened(tower())
    assert [(s.name, s.elevation) for s in scene.storeys] == [("Cellar", -10), ("Loft", 10)]
    assert [(t.name, t.elevation) for t in scene.tokens] == [
        ("Cellar", 0),
        ("Hall", 0),
        ("Loft", 0),
    ]
    assert {(o.bottom, o.top) for o in scene.obstacles} == {(0, None)}
    assert [set(f.points) for f in scene.floors] == [{(1, 1), (7, 1), (7, 6), (1, 6)}] * 2
    assert len(pictures.awaiting_art(scene)) == 3
    assert "1 cellar floor; 1 floor laid within the outer walls" in notes
    assert "other floors" not in notes
    cellar, hall, loft = (token.id for token in scene.tokens)
    assert not any(judge(scene, Query(hall, other)).sight for other in (cellar, loft))
    assert opened(tower(), "Room")[0] == scene
    assert [len(opened(tower(), number)[0].storeys) for number in (1, 2, 3, 4)] == [0, 0, 0, 2]


def test_the_levels_modules_floors_take_their_tiles_and_end_the_walls_below():
    tile = {
        "x": 400,
        "y": 300,
        "width": 400,
        "height": 200,
        "texture": {"src": "a/up%20stairs.png"},
    }
    data = foundry(
        walls=band(0, 9) + band(10, 19, 1),
        tiles=[{**tile, "flags": {"levels": {"rangeBottom": 10}}}],
        flags={"levels": {"sceneLevels": [[0, 9, "Ground"], [10, 19, "Upper"]]}},
    )
    scene, notes = opened(data)
    art = scene.storeys[0].picture
    assert (art.x, art.y, art.width, art.height) == (1, 1, 4, 2)
    assert '"up stairs.png"' in notes
    assert [set(floor.points) for floor in scene.floors] == [{(1, 1), (5, 1), (5, 3), (1, 3)}]
    assert [o.storey for o in scene.obstacles] == [None] * 3 + ["s2"]


def placed(*tokens):
    return opened(
        foundry(tokens=[{"x": 500 + 100 * t.pop("at"), "y": 400, **t} for t in map(dict, tokens)])
    )[0]


def test_the_friendly_tokens_are_the_party_wherever_they_are_listed():
    foe, friend = {"at": 0, "disposition": -1}, {"at": 1, "disposition": 1}
    assert placed(foe, friend).party == placed(friend, foe).party == "Friendly"
    assert placed(foe, {"at": 1, "disposition": 0}).party is None


def test_a_tokens_id_tells_neither_its_name_nor_who_else_is_there():
    hero, lich = {"at": 0, "_id": "hero2"}, {"at": 1, "_id": "lich1", "hidden": True}
    [alone] = (token.id for token in placed(hero).tokens)
    assert [token.id == alone for token in placed(lich, hero, hero).tokens] == [False, True, False]
    assert "hero" not in alone


def test_a_hidden_tile_is_no_storeys_picture():
    def art(hidden):
        tile = {"width": 300, "height": 300, "elevation": 10, "img": "trap.png", "hidden": hidden}
        flags = {"levels": {"sceneLevels": [[0, 9, "Down"], [10, 19, "Up"]]}}
        return opened(foundry(tiles=[tile], flags=flags))[1]

    assert "trap.png" in art(False)
    assert "trap.png" not in art(True)


def test_a_secret_door_that_stops_only_sight_is_still_a_door():
    [door], notes = wall(door=2, move=0)
    assert (door.kind, door.secret) == ("door", True)
    assert "1 walk-through secret door made solid" in notes
