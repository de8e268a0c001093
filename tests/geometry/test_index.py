from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.maps import generate
from defilade.geometry.plane import distance_between
from defilade.scene import edits
from defilade.scene.model import Obstacle, Scene
from defilade.world.world import World
from tests.geometry.worlds import obstacles, points, scene_of, seeded, wall, world

# Ends that miss the half squares by less than a sealed gap.
_NEAR_MISSES = st.builds(
    lambda a, b: wall((a[0] + 0.011, a[1]), (b[0], b[1] - 0.007)), points, points
)
_OBSTACLES = obstacles() | _NEAR_MISSES
_EDITS = st.tuples(
    st.sampled_from(["put", "put", "remove", "undo"]), st.integers(0, 14), _OBSTACLES
)


def _answer(known, start, end, radius):
    near = known.terrain.index.near(start, end, radius)
    opened = known.terrain.opened.near(start, end, radius).faces
    faces = {(f.a, f.b, f.bottom, f.top, f.body.kind, f.seal) for f in near.faces}
    walls = Counter(face.body.id for face in near.faces if not face.seal)
    return (
        faces,
        walls,
        sorted(prism.body.id for prism in near.prisms),
        {(f.a, f.b) for f in opened},
    )


@seeded(40)
@given(st.lists(_OBSTACLES, min_size=6, max_size=12), st.lists(_EDITS, max_size=10), points, points)
def test_an_edited_index_answers_as_a_rebuilt_one(first, changes, start, end):
    scene = scene_of(world(first))
    known = World.of(scene)
    history = [(scene, {obstacle.id: obstacle for obstacle in scene.obstacles})]
    for change, number, fields in changes:
        _answer(known, start, end, 10)
        scene, expected = history[number % len(history) if change == "undo" else -1]
        obstacle, expected = Obstacle(id=f"w{number}", **fields), dict(expected)
        if change == "put":
            scene, expected[obstacle.id] = edits.put(scene, obstacle), obstacle
        elif change == "remove":
            scene = edits.remove(scene, obstacle)
            expected.pop(obstacle.id, None)
        history.append((scene, expected))
        known = known.at(scene)

        assert scene.obstacles == tuple(expected.values())
        assert known.find(obstacle.id) == expected.get(obstacle.id)
        assert known.fresh_id("w") not in expected
        assert set(known.terrain.parts) == set(expected)
        for radius in (0, 10):
            assert _answer(known, start, end, radius) == _answer(
                World.of(scene), start, end, radius
            )


@pytest.mark.parametrize("at_once", [1, 300])
def test_hundreds_of_edits_leave_a_large_index_as_a_rebuilt_one(at_once):
    scene, rng = Scene.model_validate(generate("dungeon", 600, 1)), Random(1)
    everywhere = (0, 0), (0, 0), 100
    known = World.of(scene)
    _answer(known, *everywhere)
    for _ in range(600 // at_once):
        moved = [
            edits.revise(old, points=[(x + 0.013, y + rng.choice((0, 1))) for x, y in old.points])
            for old in rng.sample(scene.obstacles, at_once)
        ]
        scene = edits.put(scene, *moved)
        known = known.at(scene)
        _answer(known, *moved[0].points, 1)
    assert _answer(known, *everywhere) == _answer(World.of(scene), *everywhere)


@seeded(50)
@given(st.lists(_OBSTACLES, max_size=15), points, points, st.sampled_from([0, 0.7, 2]))
def test_no_face_within_the_radius_is_missed(walls, start, end, radius):
    index = World.of(scene_of(world(walls))).terrain.index
    every = index.near(start, end, 100).faces
    close = {face for face in every if distance_between(start, end, face.a, face.b) <= radius}
    assert close <= set(index.near(start, end, radius).faces)
