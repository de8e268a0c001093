import json
from base64 import b64decode
from itertools import permutations
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import defilade
from defilade import Query, SceneError
from defilade.formats import links, loader, pictures, uvtt
from defilade.scene.model import VERSION
from tests.formats import samples, strategies
from tests.formats.samples import FROZEN, foundry, level, opened, own
from tests.formats.test_foundry import band

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

DOCUMENTS = {
    "own": samples.every_field(),
    "backup": {"format": "defilade-backup", "version": 1, "scenes": [samples.duel()]},
    "uvtt": samples.uvtt(),
    "foundry 8": foundry(8, 4),
    "foundry bands": foundry(
        walls=band(0, 9) + band(10, 19), flags={"levels": {"sceneLevels": [[0, 9], [10, 19, "B"]]}}
    ),
    "foundry 14": foundry(14, 3, levels=[level("ground", 0, 10), level("loft", 10, 20)]),
    "foundry surfaces": samples.gallery(),
    "foundry drawings": samples.barn(),
    "watabou": samples.watabou(),
    "scrawl": samples.scrawl(),
}
FILES = {
    **{name: json.dumps(data).encode() for name, data in DOCUMENTS.items()},
    **{name: (FROZEN / name).read_bytes() for name in ("link.txt", "picture.svg", "picture.png")},
    "pack": samples.pack(foundry(_id="a"), foundry(9, _id="b")).encode(),
    "zip": samples.zipped({"room.json": foundry(), "room.png": samples.png(10, 8)}),
    "utf-16": json.dumps(samples.duel()).encode("utf-16"),
    "jpeg": samples.jpeg(300, 200, 6),
    "webp": samples.webp(300, 200, b"VP8X"),
}


def assert_usable(scene):
    """It can be saved, exported and judged."""
    saved = defilade.dumps(scene)
    assert defilade.dumps(defilade.loads(saved.encode())) == saved
    assert "resolution" in json.loads(uvtt.write(scene)[0])
    for source, target in permutations(scene.tokens[:2]) if scene.tokens[1:] else ():
        assert 0 <= defilade.judge(scene, Query(source.id, target.id)).blocked <= 1
    for area in scene.areas[:1]:
        assert defilade.judge_area(scene, area.id).area == area.id


def assert_scene_or_message(source):
    try:
        found = [choice.open() for choice in loader.choices_in(source)]
    except SceneError as error:
        found, words = [], str(error)
    else:
        words = "".join(["Opened.", *(note for imported in found for note in imported.notes)])
    assert 0 < len(words.encode()) < 5000
    for imported in found:
        assert_usable(imported.scene)


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], item) for key, item in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@settings(seeded, max_examples=100)
@given(strategies.scenes)
def test_files_and_links_lose_nothing(data):
    scene = defilade.loads(data)
    text = defilade.dumps(scene)
    assert holds(json.loads(text), data | {"version": VERSION})
    assert defilade.loads(text.encode()) == scene
    assert defilade.loads(links.FRAGMENT + links.pack(scene)) == scene


@settings(seeded, max_examples=100)
@given(strategies.scenes)
def test_any_scene_that_loads_can_be_judged_and_saved(data):
    assert_usable(defilade.loads(data))


_length = st.integers(-9000, 9000).map(lambda n: n / 1000)
_line = st.lists(st.tuples(_length, _length), min_size=2, max_size=5, unique=True)


@settings(seeded, max_examples=60)
@given(
    walls=st.lists(_line, max_size=4),
    doors=st.lists(
        st.tuples(_line, st.booleans()), max_size=3, unique_by=lambda d: frozenset(d[0][:2])
    ),
    lights=st.lists(st.tuples(_length, _length, st.integers(1, 50)), max_size=3),
    art=st.sampled_from([None, (-9, 18), (-2, 4), (0.25, 4)]),
)
def test_universal_vtt_suits_its_readers_and_keeps_all_that_it_can_hold(walls, doors, lights, art):
    pictured = {}
    if art:
        corner, side = art
        plain = opened(samples.png(side * 8, side * 8))[0]
        place = {"x": corner, "y": corner, "width": side, "height": side, "pixels": side * 8}
        pictured = {"picture": {"hash": plain.picture.hash, **place}, "assets": plain.assets}
    shut_or_not = [{"kind": "door", "points": ends[:2], "open": ajar} for ends, ajar in doors]
    scene, _ = opened(
        own(
            obstacles=[{"points": points} for points in walls] + shut_or_not,
            lights=[
                {"x": x, "y": y, "bright": 5 * r, "dim": 10 * r, "color": "#10a0ff"}
                for x, y, r in lights
            ],
            **pictured,
        )
    )
    text, notes = uvtt.write(scene)
    back, data = defilade.loads(text), json.loads(text)

    def places(scene):
        return [p for o in scene.obstacles for p in o.points] + [(x.x, x.y) for x in scene.lights]

    def traits(scene):
        return [o.kind for o in scene.obstacles], [(x.bright, x.dim, x.color) for x in scene.lights]

    moves = {
        (round(x - was[0], 6), round(y - was[1], 6))
        for was, (x, y) in zip(places(scene), places(back), strict=True)
    }
    assert len(moves) <= 1
    assert all(step % 1 == 0 for move in moves for step in move)
    assert traits(back) == traits(scene)
    assert not any(o.open for o in back.obstacles)
    origin, size, pixels = data["resolution"].values()
    assert origin == {"x": 0, "y": 0}
    assert all(0 <= x <= size["x"] and 0 <= y <= size["y"] for x, y in places(back))
    image = pictures.art_from(b64decode(data["image"]))
    assert (image.width, image.height) == (size["x"] * pixels, size["y"] * pixels)
    assert len(back.assets) == len(scene.assets)
    if art in (None, (-9, 18)):
        assert (back.assets, bool(notes)) == (scene.assets, any(ajar for _, ajar in doors))


@pytest.mark.parametrize("name", DOCUMENTS)
@settings(seeded, max_examples=150)
@given(seed=st.integers(0, 2**32))
def test_bad_values_give_a_scene_or_a_message(name, seed):
    assert_scene_or_message(strategies.with_bad_values(DOCUMENTS[name], Random(seed)))


@pytest.mark.parametrize("name", FILES)
@settings(seeded, max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_bad_bytes_give_a_scene_or_a_message(name, seed):
    assert_scene_or_message(strategies.with_bad_bytes(FILES[name], Random(seed)))
