"""A wall upstairs changes nothing for two who stand beneath it."""

import pytest

import defilade
from defilade.rules.catalog import Games
from tests.rules.scenes import box


@pytest.mark.parametrize("game", list(Games()))
@pytest.mark.parametrize("kind", ["barrier", "bars", "window-frame", "slit", "low-wall"])
@pytest.mark.parametrize("above", ["wall", "window"])
def test_cover_that_is_shot_through_is_not_filled_in_by_the_wall_over_it(game, kind, above):
    def answers(*upstairs):
        scene = {
            "format": "defilade",
            "version": 3,
            "storeys": [{"id": "up", "elevation": 10}],
            "floors": [{"storey": "up", "points": box(-9, -9, 9, 9)[:4]}],
            "obstacles": [{"kind": kind, "points": [[1, -3], [1, 4]]}, *upstairs],
            "tokens": [{"id": "a", "x": 0.5, "y": 0.5}, {"id": "t", "x": 4.5, "y": 0.5}],
        }
        queries = defilade.Query("a", "t", rules=game), defilade.Query("t", "a", rules=game)
        verdicts = (defilade.judge(defilade.loads(scene), query) for query in queries)
        return [(v.contact, v.cover, round(v.blocked, 6), v.visibility) for v in verdicts]

    assert answers({"kind": above, "storey": "up", "points": [[1, -3], [1, 4]]}) == answers()
