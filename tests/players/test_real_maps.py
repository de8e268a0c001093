"""Players' copies of other people's maps."""

from itertools import pairwise, permutations
from random import Random

import pytest

import defilade
from defilade.formats import links
from defilade.geometry.plane import between, distance_to_segment
from defilade.page.snippets import link_to
from defilade.players.secrets import secret_terrain
from defilade.scene import edits
from defilade.scene.model import Token
from tests.formats.test_real_maps import MAPS, floors, listed
from tests.players.test_copies import copy_of

pytestmark = pytest.mark.skipif(not MAPS.is_dir(), reason=f"no folder of real maps at {MAPS}")


@pytest.mark.parametrize("row", listed(""))
def test_redrawn_walls_give_the_same_answers(row):
    rng = Random(row["file"])
    for scene in (one.scene for one in floors(row) if one.scene.obstacles):
        corners = [point for obstacle in scene.obstacles for point in obstacle.points]
        places = (between(*rng.sample(corners, 2), rng.random()) for _ in range(8))
        tokens = [
            Token(id=f"p{i}", x=x // 1 + 0.5, y=y // 1 + 0.5) for i, (x, y) in enumerate(places)
        ]
        scene = edits.add(edits.remove(scene, *scene.tokens, *secret_terrain(scene)), *tokens)
        copy = copy_of(scene)
        for a, b in permutations(tokens, 2):
            ours, theirs = (
                defilade.judge(one, defilade.Query(a.id, b.id)) for one in (scene, copy)
            )
            assert (ours.cover, ours.visibility) == (theirs.cover, theirs.visibility)
            assert ours.blocked == pytest.approx(theirs.blocked, abs=0.002)


@pytest.mark.parametrize("row", listed("foundry-old"))
def test_secret_doors_give_the_link_that_plain_walls_would(row):
    [scene] = (one.scene for one in floors(row))
    doors = [o for o in scene.obstacles if o.secret and not o.open]
    sides = [side for o in scene.obstacles if not o.secret for side in pairwise(o.points)]
    # One that fills no gap would be a stub as a wall too, so its twin has nothing there.
    in_gaps = [
        door
        for door in doors
        if all(any(distance_to_segment(end, *side) < 0.01 for side in sides) for end in door.points)
    ]
    walls = (edits.revise(door, kind="wall", secret=False) for door in in_gaps)
    walled = edits.add(edits.remove(scene, *doors), *walls)
    assert len(in_gaps) == 2
    assert links.pack(copy_of(scene)) == links.pack(copy_of(walled))


def test_twelve_tokens_in_a_tomb_fit_in_a_chat_message():
    tomb = defilade.load(next(MAPS.glob("*lich-tomb*")))
    tokens = [
        Token(id=f"t{i}", name=f"Wight {i}", x=21.5 + i % 5, y=7.5 + i // 2, team="BR"[i % 2])
        for i in range(12)
    ]
    tomb = edits.add(tomb, *tokens)
    for scene in (tomb, copy_of(tomb), copy_of(tomb, "B")):
        assert len(link_to("https://someone.example.org/games/defilade/", scene)) < 2000
