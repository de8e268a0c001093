"""A team's copy and fog, as they follow play: the same as from nothing, and for less work."""

from collections import Counter
from random import Random

import pytest

import defilade
from bench import maps
from defilade.editor.document import Document
from defilade.editor.rights import Right
from defilade.editor.viewer import Viewer
from defilade.geometry.cells import Cells, union
from defilade.geometry.plane import bounds
from defilade.players import answers, sight, wall_pieces
from defilade.players.copies import Copier
from defilade.render.layers import Layers
from defilade.rules.context import Context
from defilade.rules.sightlines import sightlines
from defilade.scene import edits
from defilade.scene.changes import diff
from defilade.scene.model import Obstacle, Region, Terrace
from defilade.scene.unconfirmed import confirmed
from tests.geometry.highlands import highland
from tests.geometry.worlds import rounds
from tests.players.twins import plain_scene, with_secrets


class Table:
    """A GM, and the screen on which the party follows her."""

    def __init__(self, raw):
        self.document = Document(defilade.loads({**raw, "version": 3, "party": "Blue"}), None)
        self.gm, self.screen = Viewer(self.document), Viewer(self.document, Right.PLAY)
        self.screen.lags = True
        self.screen.view_as("Blue")

    def put(self, thing, **fields):
        self.gm.commit(edits.put(self.gm.scene, edits.revise(thing, **fields)))

    def move(self, key, x, y):
        self.put(self.gm.world.find(key), x=x, y=y)
        self.put(confirmed(self.gm.world.find(key)))


def _scene(seed):
    if seed % 3 == 0:
        return with_secrets(plain_scene(seed // 3 + 2), seed, "Blue")
    raw = maps.generate(maps.KINDS[seed // 3 % 3], 100, seed) if seed % 3 == 1 else highland(seed)
    tokens = [{**t, "team": ("Blue", "Red")[i % 2]} for i, t in enumerate(raw["tokens"][:4])]
    return {**raw, "tokens": tokens}


def _play(table, rng, box):
    """One move, swing of a door, edit or undo."""
    scene, roll = table.gm.scene, rng.random()
    x, y = (round(rng.uniform(box[i], box[i + 2]), 2) for i in (0, 1))
    doors = [one for one in scene.obstacles if one.kind == "door"]
    triangle = [(x, y), (x + 2, y + 0.3), (x + 1, y + 2)]
    if roll < 0.45:
        table.move(rng.choice([t.id for t in scene.tokens if not t.secret][:4]), x, y)
    elif roll < 0.6 and doors:
        door = rng.choice(doors)
        table.put(door, open=not door.open)
    elif roll < 0.75:
        new = rng.choice(
            [
                Obstacle(id=table.gm.fresh_id("new"), points=triangle),
                Obstacle(id=table.gm.fresh_id("new"), points=triangle, filled=True),
                Region(id=table.gm.fresh_id("new"), points=triangle, kind="smoke"),
                Terrace(id=table.gm.fresh_id("new"), points=triangle, height=4),
            ]
        )
        table.gm.commit(edits.add(scene, new))
    elif roll < 0.85 and scene.obstacles:
        table.gm.commit(edits.remove(scene, rng.choice(scene.obstacles)))
    else:
        table.gm.travel(back=True)


@pytest.mark.parametrize("seed", rounds(9))
def test_after_any_play_the_copy_and_its_fog_are_those_made_from_nothing(seed):
    table, rng, layers = Table(_scene(seed)), Random(seed), Layers("", 0.02)
    box = bounds([(t.x, t.y) for t in table.gm.scene.tokens if t.x < 50], 2)
    for _ in range(10):
        _play(table, rng, box)
        fresh = Copier(live=True).copy(Context.of(table.gm.scene), "Blue")
        assert defilade.dumps(table.screen.scene) == defilade.dumps(fresh.scene)
        assert table.screen.copy.stored_ids == fresh.stored_ids
        assert layers.fog(table.screen.copy) == Layers("", 0.02).fog(fresh)


@pytest.mark.parametrize("seed", rounds(6))
def test_ids_by_place_tell_no_secret(seed):
    plain = plain_scene(seed)
    twins = map(defilade.loads, (plain, with_secrets(plain, seed, "Blue")))
    one, other = (Copier(live=True).copy(Context.of(twin), "Blue").scene for twin in twins)
    assert defilade.dumps(one) == defilade.dumps(other)


@pytest.mark.parametrize("seed", rounds(12))
def test_each_storeys_ground_in_view_is_that_of_its_own_whole_viewshed(seed):
    context = Context.of(defilade.loads(highland(seed, tokens=2)))
    frame = sight.frame_of(context)
    for member in context.figures.values():
        for storey, cells in sight.in_view(context, [member]).items():
            views = sightlines(context, member, True, storey=storey).seen
            assert cells == union(Cells.of(view, frame) for view in views).despeckled()


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def count(owner, name):
        real = getattr(owner, name)

        def counted(*arguments):
            counts[name] += 1
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)

    count(wall_pieces, "_beside")
    count(wall_pieces, "_pieces")
    count(answers, "_differs")
    count(sight, "seen_from_center")
    count(Copier, "copy")
    return counts


def _hall_of_cells(count):
    """A row of cells, each with a pillar, of which the party has explored all but the last."""
    walls = [
        {"points": points}
        for x in range(0, 6 * count, 6)
        for points in (
            [[x, 3], [x, 0], [x + 5, 0], [x + 5, 5], [x, 5], [x, 4]],
            [[x + 2, 1], [x + 3, 1], [x + 3, 2]],
        )
    ]
    known = {"team": "Blue", "top": -8, "rows": f"=-8,{48 * (count - 1) - 4}" + ";" * 56}
    hero = {"id": "hero", "x": 6 * count - 6.5, "y": 0.5, "team": "Blue"}
    return {"format": "defilade", "obstacles": walls, "explored": [known], "tokens": [hero]}


def test_a_move_cuts_only_the_walls_that_it_shows_and_leaves_the_rest_the_very_same(calls):
    work = []
    for count in (5, 40):
        table = Table(_hall_of_cells(count))
        before = table.screen.scene.obstacles
        calls.clear()
        table.move("hero", 6 * count - 6.5, 3.5)
        assert not calls["copy"]
        went, came = diff(before, table.screen.scene.obstacles)
        assert len(before) >= 2 * count - 2
        assert 0 < len(came) <= 3
        work.append((dict(calls), len(went), len(came)))
    assert work[0] == work[1]


def test_a_move_that_shows_nothing_new_cuts_nothing(calls):
    table = Table(_hall_of_cells(5))
    for y in (3.5, 0.5):
        table.move("hero", 23.5, y)
    before = table.screen.scene
    calls.clear()
    table.move("hero", 23.5, 3.5)
    assert table.screen.scene.obstacles is before.obstacles
    assert table.screen.scene.explored is before.explored
    assert calls["_beside"] == calls["_pieces"] == 0


def test_a_shot_is_not_judged_twice_if_the_team_knows_all_that_is_near_it(calls):
    tokens = [
        {"id": "a", "x": 0.5, "y": 0.5, "team": "Blue"},
        {"id": "t", "x": 9.5, "y": 0.5, "team": "Red"},
    ]
    knoll = {"points": [[4, -1], [6, -1], [6, 2], [4, 2]], "height": 2}
    table = Table({"format": "defilade", "ground": [knoll], "tokens": tokens})
    assert len(table.screen.scene.tokens) == 2
    assert not calls["_differs"]


def test_by_night_a_member_looks_once_from_each_place(calls):
    table = Table({**_hall_of_cells(2), "ambient": "dark"})
    table.move("hero", 5.5, 1.5)
    calls.clear()
    table.move("hero", 5.5, 4.5)
    assert calls["seen_from_center"] == 3


def test_a_viewer_that_lags_lets_go_of_what_has_gone_when_it_catches_up():
    table = Table(_hall_of_cells(2))
    table.screen.select(["hero"])
    table.gm.commit(edits.remove(table.gm.scene, *table.gm.scene.tokens))
    table.screen.catch_up()
    assert (table.screen.selection, table.screen.source) == ((), None)
