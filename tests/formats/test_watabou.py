from collections import Counter
from itertools import pairwise
from math import dist

import pytest

from defilade import Query, judge
from defilade.scene import edits
from defilade.scene.model import Token
from tests.formats.samples import opened, watabou


def contact(scene, start, end):
    tokens = (Token(id=name, x=x, y=y, size=0.1) for name, (x, y) in (("a", start), ("b", end)))
    return judge(edits.put(scene, *tokens), Query("a", "b")).contact


def loose_ends(scene):
    walls = [o.points for o in scene.obstacles if o.kind == "wall"]
    ends = Counter(point for wall in walls for segment in pairwise(wall) for point in segment)
    return [point for point, count in ends.items() if count % 2]


def test_walls_are_where_the_floor_ends_and_rows_are_joined():
    scene, _ = opened({"rects": [{"x": -2, "y": -1, "w": 3, "h": 2}]})
    assert {o.points for o in scene.obstacles} == {
        ((-2, -1), (1, -1)),
        ((-2, 1), (1, 1)),
        ((-2, -1), (-2, 1)),
        ((1, -1), (1, 1)),
    }


def test_a_rotunda_is_round_and_joins_its_corridor():
    scene, _ = opened(watabou())
    curved = [p for o in scene.obstacles if o.kind == "wall" and o.points[2:] for p in o.points]
    assert {round(dist(point, (2.5, 2.5)), 3) for point in curved} == {2.55}
    assert loose_ends(scene) == []
    assert not contact(scene, (2.5, 2.5), (-2.5, 2.5))
    assert contact(opened(watabou(doors=[]))[0], (2.5, 2.5), (-2.5, 2.5))


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("row", [0, 1])
def test_a_rotunda_is_shut_in_and_reachable_wherever_a_corridor_meets_it(size, row):
    room = {"x": 0, "y": 0, "w": size, "h": size, "rotunda": True}
    scene, _ = opened({"rects": [room, {"x": -2, "y": row, "w": 2, "h": 1}]})
    assert loose_ends(scene) == []
    assert contact(scene, (-1.5, row + 0.5), (size / 2, row + 0.5))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        *((kind, [("door", False)]) for kind in (1, 5, 7, 42)),
        (6, [("door", True)]),
        (4, [("bars", False)]),
        *((kind, []) for kind in (0, 2, 3, 8, 9)),
    ],
)
def test_door_types(kind, expected):
    scene, notes = opened(watabou(doors=[{"x": -1, "y": 2, "dir": {"x": -1}, "type": kind}]))
    leaves = [o for o in scene.obstacles if o.points == ((-0.5, 2), (-0.5, 3))]
    assert [(leaf.kind, leaf.secret) for leaf in leaves] == expected
    assert ("unknown type" in notes) == (kind == 42)


def test_a_door_with_no_direction_crosses_its_passage():
    scene, notes = opened(watabou(doors=[{"x": -1, "y": 2, "type": 1}]))
    assert [o.points for o in scene.obstacles if o.kind == "door"] == [((-0.5, 2), (-0.5, 3))]
    assert "no direction" in notes


def test_a_column_stands_on_its_point():
    [column] = [o for o in opened(watabou())[0].obstacles if o.kind == "pillar"]
    assert column.filled
    assert {round(dist(point, (3, 1)), 3) for point in column.points} == {0.17}


def test_the_story_becomes_notes_and_the_rest_is_reported():
    scene, notes = opened(watabou(water=[{"x": 1, "y": 1}]))
    assert (scene.name, scene.notes) == ("Crypt", "Long sealed.\n1. A chest.")
    assert "1 square of water" in notes
    assert "end of text over 20,000 characters" in opened(watabou(story="x" * 30_000))[1]
