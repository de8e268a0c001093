import json
from itertools import pairwise
from math import cos, dist, sin
from random import Random

import pytest

import defilade
from defilade import Query, SceneError
from defilade.formats import loader
from tests.formats.samples import box, opened, scrawl, zipped


def reaches(data, start, end, doors_open=False):
    plain = json.loads(defilade.dumps(opened(data)[0]))
    plain["obstacles"] = [{**o, "open": doors_open and "open" in o} for o in plain["obstacles"]]
    plain["tokens"] = [{"id": key, "x": x, "y": y} for key, (x, y) in (("a", start), ("b", end))]
    return defilade.judge(defilade.loads(plain), Query("a", "b")).contact


def wall_length(scene):
    return sum(dist(*s) for o in scene.obstacles if o.kind == "wall" for s in pairwise(o.points))


def test_a_shared_wall_is_drawn_once_and_has_a_gap_for_its_door(tmp_path):
    (path := tmp_path / "Crypt.ds").write_bytes(zipped({"map": scrawl()}))
    scene = defilade.load(path)
    assert (scene.name, wall_length(scene)) == ("Crypt", 22 + 2)
    assert [set(o.points) for o in scene.obstacles if o.kind == "door"] == [{(4, 1), (4, 2)}]


@pytest.mark.parametrize("seed", range(12))
def test_a_door_seals_its_wall_until_it_is_opened_however_both_are_turned(seed):
    random = Random(seed)
    angle, off, gap = random.uniform(0, 6.3), random.uniform(-0.07, 0.07), random.uniform(0, 0.04)
    turn = cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0
    rooms = {"polygons": [[box(0, 0, 4 - gap, 3)], [box(4 + gap, 0, 8, 3)]], "transform": turn}
    data = scrawl([rooms], [{"ring": box(3.9 + off, 1, 4.1 + off, 2), "transform": turn}] * 2)
    ends = [(x * turn[0] - 1.5 * turn[1], x * turn[1] + 1.5 * turn[0]) for x in (2, 6)]
    assert [reaches(data, *ends, doors_open) for doors_open in (False, True)] == [False, True]
    assert "1 duplicate door" in opened(data)[1]


HALL = {"polygons": [[box(0, 0, 8, 4)]]}


@pytest.mark.parametrize(
    ("upper", "length", "note"),
    [
        ({"polygons": [[box(6, 1, 10, 3)]]}, 22 + 12, ""),
        ({"polygons": [[box(6, 1, 10, 3)]], "color": 255}, 22 + 6, "1 colored area"),
        ({"polygons": [[box(6, 1, 10, 3)]], "alpha": 0.5, "walled": False}, 24, "no outline"),
        ({"polygons": [[box(6, 1, 10, 3)]], "visible": False}, 24, "1 hidden layer"),
        ({"polygons": [[box(6, -1, 12, 5), box(7, 1, 9, 3)]]}, 16 + 2 + 24 + 8, ""),
    ],
)
def test_the_walls_are_those_that_show_through_the_layers(upper, length, note):
    scene, notes = opened(scrawl([HALL, upper], []))
    assert wall_length(scene) == pytest.approx(length)
    assert note in notes


def test_a_colored_room_with_a_door_keeps_its_walls():
    data = scrawl([HALL, {"polygons": [[box(4, 1, 7, 3)]], "color": 255}])
    assert not reaches(data, (1.5, 1.5), (5.5, 1.5))


def test_each_page_is_a_choice_and_the_open_one_is_first():
    data = scrawl(name="Top")
    nodes = data["state"]["document"]["nodes"]
    nodes |= {"p": {"type": "PAGE"}, "d": {"type": "DOCUMENT", "selectedPage": "p"}}
    assert [choice.name for choice in loader.choices_in(data)] == ["Page 2", "Top"]


def test_lost_outlines_and_the_old_format_are_refused():
    with pytest.raises(SceneError, match=r"data\.geometry: .* is missing"):
        opened({**scrawl(), "data": {}})
    with pytest.raises(SceneError, match="the first Dungeon Scrawl"):
        opened({"layerController": {}})
