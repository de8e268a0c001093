"""An edit changes what was chosen, with what belongs to it, and nothing else."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from defilade import dumps, loads
from defilade.geometry.plane import between
from defilade.scene import edits
from tests.formats.test_real_maps import MAPS
from tests.page.driver import token, wall
from tests.page.test_editing_faults import there
from tests.page.test_storeys import draw, feet
from tests.rules.scenes import box

SEEDS = range(12)


def room(ui, corner, far, *doors):
    """Draw it and cut its doors. Returns the ids of its pieces."""
    before = {o.id for o in ui.scene.obstacles}
    ui.send("tool", "wall")
    ui.send("shape", "rectangle")
    ui.drag(corner, far)
    for door in doors:
        draw(ui, "door", door)
    ui.send("tool", "select")
    return {o.id for o in ui.scene.obstacles} - before


def things(ui, ids=None):
    return {t.id: t for t in edits.things(ui.scene) if ids is None or t.id in ids}


def shapes(ui, ids, dx=0, dy=0):
    return sorted(
        (t.kind, [(round(x + dx, 5), round(y + dy, 5)) for x, y in t.points])
        for t in things(ui, ids).values()
    )


def as_imported(ui):
    """Nothing says what it is part of, as in an import or an older file."""
    walls = [edits.revise(o, part_of=None) for o in ui.scene.obstacles]
    ui.send("load", dumps(edits.put(ui.scene, *walls)))


@pytest.fixture(params=["drawn", "imported"])
def reopen(request):
    return (
        as_imported if request.param == "imported" else lambda ui: ui.send("load", dumps(ui.scene))
    )


class TestWalls:
    @pytest.mark.parametrize("doors", [1, 2])
    def test_a_tapped_room_is_copied_with_its_doors_and_the_copy_leaves_alone(
        self, ui, at, reopen, doors
    ):
        ids = room(ui, at(0, 0), at(5, 4), *[at(2.5, 0), at(5, 2.5)][:doors])
        reopen(ui)
        original = things(ui)
        ui.tap(*at(0, 2))
        ui.press("Duplicate")
        copy = set(ui.viewer.selection)
        assert shapes(ui, copy) == shapes(ui, ids, 1, 1)
        x, y = at(0, 2)
        ui.drag((x + 1, y + 1), (x + 3, y + 2), (x + 11, y + 1))
        assert things(ui, ids) == original
        assert shapes(ui, copy) == shapes(ui, ids, 11, 1)

    def test_a_low_wall_that_ends_on_a_jamb_leaves_the_room_alone(self, ui, at, reopen):
        ids = room(ui, at(0, 0), at(5, 4), at(2.5, 0))
        draw(ui, "low-wall", at(2, 0), at(2, -4))
        reopen(ui)
        before = things(ui, ids)
        ui.send("tool", "select")
        ui.tap(*at(2, -2))
        ui.drag(at(2, -2), at(8, -4))
        assert things(ui, ids) == before
        assert ui.outlines("low-wall") == [[at(8, -2), at(8, -6)]]

    @pytest.mark.parametrize("door", [(), [(4, 1.5)]])
    @pytest.mark.parametrize("x", [0, 8])
    def test_of_two_adjoining_rooms_one_moves(self, ui, reopen, door, x):
        room(ui, (0, 0), (4, 4))
        room(ui, (4, 0), (8, 4), *door)
        reopen(ui)
        other = next(o for o in ui.scene.obstacles if (8 - x, 0) in o.points)
        ui.tap(x, 2)
        ui.drag((x, 2), (x, 12))
        assert things(ui)[other.id] == other
        assert there(ui, (x, 12)) == there(ui, (4, 11.5)) == ["wall"]
        assert there(ui, (4, 1.5)) == ["door" if door else "wall"]

    @pytest.mark.parametrize("doors", [[1.5], [1.5, 3.5], [1.5, 2.5]])
    @pytest.mark.parametrize("x", [0, 8])
    @pytest.mark.parametrize("command", ["delete", "duplicate", "drag", "box"])
    def test_both_rooms_stay_shut_when_they_are_parted(self, ui, reopen, doors, x, command):
        room(ui, (0, 0), (4, 5))
        room(ui, (4, 0), (8, 5), *((4, y) for y in doors))
        reopen(ui)
        ui.tap(x, 2)
        if command == "box":
            ui.drag((x - 4.2, -1), (x + 4.2, 6), shift=True)
        elif command != "drag":
            ui.send(command)
        dx = dy = int(command == "duplicate")
        ui.drag((x + dx, 2 + dy), (x + dx, 12))
        for y in (0.5, 1.5, 2.5, 3.5, 4.5):
            here, moved = there(ui, (4, y)), there(ui, (4 + dx, y + 10))
            assert here
            assert moved or command == "delete"
            assert (y in doors) == ("door" in here + moved)
            assert {"door", "wall"} not in (set(here), set(moved))

    @pytest.mark.parametrize(("name", "value"), [("Top, ft", "4"), ("Kind", "low-wall")])
    def test_edit_changes_the_whole_wall_and_its_doors_keep_as_high(self, ui, reopen, name, value):
        room(ui, (0, 0), (8, 4), (2.5, 0), (2.5, 4))
        reopen(ui)
        before = things(ui)
        ui.tap(0, 2)
        ui.press("Edit")
        old = ui.control(name).get("value", "wall")
        ui.enter(name, value)
        tops = {part.body.top for part in map(ui.viewer.world.terrain.parts.get, before)}
        assert tops == {4 if value == "4" else 3.5}
        ui.enter(name, old)
        assert things(ui) == before

    def test_a_partition_moves_without_the_door_at_its_end(self, ui, at, reopen):
        ids = room(ui, at(0, 0), at(8, 4), at(3.5, 0))
        draw(ui, "wall", at(4, 0), at(4, 4))
        reopen(ui)
        before = things(ui, ids)
        ui.send("tool", "select")
        ui.tap(*at(4, 2))
        ui.drag(at(4, 2), at(6, 2))
        assert things(ui, ids) == before
        assert there(ui, at(6, 2)) == ["wall"]

    def test_a_door_across_a_passage_goes_only_with_both_its_sides(self, ui):
        sides = [wall((0, y), (6, y), id=f"side{y}") for y in (0, 1)]
        ui.load(obstacles=[*sides, wall((3, 0), (3, 1), kind="door")]).send("select", "side0")
        ui.keys("ArrowUp")
        assert ui.outlines("door") == [[(3, 0), (3, 1)]]
        ui.press("Undo")
        ui.tap(1, 1, shift=True)
        ui.keys("ArrowUp")
        assert ui.outlines("door") == [[(3, -1), (3, 0)]]

    @pytest.mark.parametrize("command", [["delete"], ["turn"], ["set-chosen", "storey", "up"]])
    def test_doors_share_the_fate_of_their_wall(self, ui, reopen, command):
        ui.load(storeys=[{"id": "up", "elevation": 10}])
        ids = room(ui, (0, 0), (5, 4), (2.5, 0), (0.5, 4))
        others = room(ui, (5, 0), (9, 4), (9, 1.5))
        reopen(ui)
        before = things(ui)
        ui.tap(0, 2)
        ui.send(*command)
        assert {key for key, thing in before.items() if things(ui).get(key) != thing} == ids
        assert others <= things(ui).keys()

    def test_a_room_that_is_put_against_a_door_can_be_cut_open(self, ui):
        room(ui, (0, 0), (4, 4), (4, 1.5))
        room(ui, (6, 0), (9, 4))
        ui.tap(9, 2)
        ui.drag((9, 2), (7, 2))
        assert there(ui, (4, 1.5)) == ["door", "wall"]
        ui.press("Cut it open")
        assert (there(ui, (4, 1.5)), there(ui, (4, 3))) == (["door"], ["wall", "wall"])


@pytest.mark.skipif(not MAPS.is_dir(), reason=f"no folder of real maps at {MAPS}")
@pytest.mark.parametrize(
    "name", ["watabou-small-house.json", "uvtt-dd-sample-origin-objects.dd2vtt"]
)
def test_a_copy_of_a_real_map_is_dragged_off_it_whole(ui, name):
    ui.send("open", (MAPS / name).read_bytes(), name)
    original = {o.id: o for o in ui.scene.obstacles}
    ui.keys("Ctrl+a")
    ui.press("Duplicate")
    copy = {o.id for o in ui.scene.obstacles} - original.keys()
    x, y = between(*things(ui)[min(copy)].points[:2], 0.5)
    ui.drag((x, y), (x + 2, y), (x + 60, y))
    assert things(ui, original) == original
    copies = [o for o in ui.scene.obstacles if o.id in copy]
    for one, other in zip(original.values(), copies, strict=True):
        assert max(map(dist, [(x + 61, y + 1) for x, y in one.points], other.points)) < 1e-3


class TestDoors:
    @pytest.mark.parametrize("stop", [4.5, 5.5, 3.5])
    def test_one_that_stops_at_a_window_leaves_no_wall_in_it(self, ui, at, reopen, stop):
        ui.load(obstacles=[wall(at(0, 0), at(12, 0))])
        draw(ui, "door", at(1.5, 0))
        draw(ui, "window", at(4.5, 0))
        reopen(ui)
        ui.send("tool", "select")
        ui.send("select", next(o.id for o in ui.scene.obstacles if o.kind == "door"))
        ui.drag(at(1.5, 0), at(stop, 0))
        ui.drag(at(stop, 0), at(9.5, 0))
        for quarter in range(1, 48, 2):
            kind = {4: "window", 9: "door"}.get(quarter // 4, "wall")
            assert there(ui, at(quarter / 4, 0)) == [kind]

    @pytest.mark.parametrize("seed", [*SEEDS, 50])
    def test_however_they_are_slid_about_the_rest_is_wall_and_nothing_is_under_them(self, ui, seed):
        rng = Random(seed)
        room(ui, (0, 0), (7, 5))
        corners = box(0, 0, 7, 5)
        ring = [
            between(a, b, (i + 0.5) / dist(a, b))
            for a, b in pairwise(corners)
            for i in range(round(dist(a, b)))
        ]
        ring = [(round(x, 1), round(y, 1)) for x, y in ring]
        for place in rng.sample(ring, 5):
            draw(ui, rng.choice(["door", "window"]), place)
        ui.send("tool", "select")
        for _ in range(15):
            one = rng.choice([o for o in ui.scene.obstacles if o.kind != "wall"])
            ui.send("select", one.id)
            middle = between(*one.points, 0.5)
            ui.drag(middle, rng.choice([p for p in ring if p[0] == middle[0] or p[1] == middle[1]]))
            for place in ring:
                kinds = there(ui, place)
                assert kinds == ["wall"] or (kinds and "wall" not in kinds)

    @pytest.mark.parametrize("to", [3.3, 4.8, 6.1, 9.4, 11])
    def test_on_hexes_one_stays_in_its_wall(self, ui, to):
        ui.load(grid={"type": "hex-flat"}, obstacles=[wall((2, 3.46), (13, 3.46))])
        draw(ui, "door", (7.5, 3.5))
        ui.send("tool", "select")
        ui.send("select", next(o.id for o in ui.scene.obstacles if o.kind == "door"))
        ui.drag((7.5, 3.5), (to, 3.6))
        assert (there(ui, (to, 3.46)), there(ui, (7.5, 3.46))) == (["door"], ["wall"])

    def test_one_between_two_rooms_closes_both_walls_behind_it(self, ui, reopen):
        room(ui, (0, 0), (4, 4))
        room(ui, (4, 0), (8, 4), (4, 1.5))
        reopen(ui)
        ui.send("select", next(o.id for o in ui.scene.obstacles if o.kind == "door"))
        ui.drag((4, 1.5), (4, 2.5))
        assert (there(ui, (4, 1.5)), there(ui, (4, 2.5))) == (["wall", "wall"], ["door"])

    @pytest.mark.parametrize(
        ("traits", "top"),
        [
            ({"kind": "low-wall"}, 3.5),
            ({"kind": "low-wall", "look": "fence", "top": 3}, 3),
            ({"kind": "curtain", "look": "hedge", "top": 7}, 7),
            ({"kind": "barricade"}, 4),
            ({"top": 12}, 12),
            ({}, None),
        ],
    )
    def test_a_gate_is_as_high_as_the_wall_that_it_is_put_in(self, ui, traits, top):
        ui.load(obstacles=[wall((0, 0), (6, 0), **traits), wall((0, 3), (6, 3))])
        draw(ui, "door", (2.5, 0))
        gate = next(o for o in ui.scene.obstacles if o.kind == "door")
        assert (there(ui, (2.5, 0)), gate.top) == (["door"], top)
        ui.send("tool", "select")
        ui.send("select", gate.id)
        ui.drag((2.5, 0), (2.5, 3))
        assert there(ui, (2.5, 0)) == [traits.get("kind", "wall")]
        assert (there(ui, (2.5, 3)), things(ui)[gate.id].top) == (["door"], None)


class TestBalconies:
    @pytest.fixture
    def deck(self, ui, reopen):
        ui.load(tokens=[token("under", 2.5, 2.5)])
        draw(ui, "balcony", (2, 2), (6, 4))
        draw(ui, "furniture", (4.5, 2.5))
        up = ui.viewer.storey
        ui.viewer.commit(edits.add(ui.scene, edits.revise(ui.token("under"), id="a", storey=up)))
        reopen(ui)
        ui.send("tool", "select")
        ui.send("select", ui.scene.floors[0].id)
        return ui

    def test_its_rail_and_all_on_it_move_with_it(self, deck):
        built = {o.id for o in deck.scene.obstacles} | {deck.scene.floors[0].id}
        expected = shapes(deck, built, 6, 1)
        deck.drag((5.5, 3.5), (11.5, 4.5))
        assert shapes(deck, built) == expected
        assert [(t.x, t.y, feet(deck, t.id)) for t in deck.scene.tokens] == [
            (2.5, 2.5, 0),
            (8.5, 3.5, 10),
        ]

    def test_its_rail_goes_with_it_and_the_rest_drops(self, deck):
        deck.press("Delete")
        assert [(o.kind, o.storey) for o in deck.scene.obstacles] == [("furniture", None)]
        assert (feet(deck), deck.token("a").storey) == (0, None)
        deck.press("Undo")
        assert feet(deck) == 10

    def test_its_rail_gives_it_the_first_tap_and_a_drag(self, deck):
        deck.keys("Escape")
        deck.tap(6, 3)
        deck.drag((6, 3), (8, 3))
        assert (8, 4) in deck.scene.floors[0].points
        deck.tap(8, 3)
        assert [thing.kind for thing in deck.viewer.chosen] == ["low-wall"]

    def test_its_rail_keeps_to_its_edge(self, deck):
        deck.drag((6, 4), (8, 5))
        (rail,) = deck.outlines("low-wall")
        assert set(rail) == set(deck.scene.floors[0].points) == {(2, 2), (6, 2), (8, 5), (2, 4)}

    @pytest.mark.parametrize("tool", ["low-wall", "smoke", "platform", "arrow"])
    def test_whatever_is_on_it_rides_and_drops(self, deck, tool):
        before = things(deck).keys()
        draw(deck, tool, (3, 3), (3.5, 3.5))
        (key,) = things(deck).keys() - before
        x = things(deck)[key].points[0][0]
        deck.send("tool", "select")
        deck.send("select", deck.scene.floors[0].id)
        deck.keys("ArrowRight")
        assert things(deck)[key].points[0][0] == pytest.approx(x + 1)
        deck.keys("Delete")
        assert things(deck)[key].storey is None

    def test_a_copy_that_lies_over_it_takes_nothing_from_it(self, deck):
        before = things(deck)
        deck.press("Duplicate")
        deck.keys(*["ArrowLeft"] * 8)
        assert things(deck, before) == before

    def test_a_secret_one_keeps_its_rail_secret(self, deck):
        deck.send("set", "under", "team", "Blue")
        deck.send("set", deck.scene.floors[0].id, "secret", True)
        deck.send("view-as", "Blue")
        assert "low-wall" not in {o.kind for o in deck.viewer.scene.obstacles}

    def test_away_from_the_wall_behind_it_it_has_a_rail_all_round(self, ui):
        room(ui, (0, 0), (10, 8))
        draw(ui, "balcony", (2, 0), (8, 2))
        before = sorted((o.kind, o.points) for o in ui.scene.obstacles)
        ui.send("tool", "select")
        ui.send("select", ui.scene.floors[0].id)
        ui.drag((5, 1), (5, 4))
        assert [(o.kind, len(o.points)) for o in ui.scene.obstacles if o.storey] == [
            ("low-wall", 5)
        ]
        ui.drag((5, 4), (5, 1))
        assert sorted((o.kind, o.points) for o in ui.scene.obstacles) == before

    def test_a_copy_has_a_rail_of_its_own(self, deck):
        deck.press("Duplicate")
        deck.send("select", deck.scene.floors[0].id)
        deck.press("Delete")
        assert [set(rail) for rail in deck.outlines("low-wall")] == [set(box(3, 3, 7, 5))]


def test_a_tap_selects_ordinary_darkness_and_a_cone_turns_with_it(ui):
    dark = {"id": "r", "kind": "unlit", "points": box(4, -3, 9, 3)[:4]}
    ui.load(regions=[dark], lights=[{"x": 8, "y": -2, "dim": 30, "angle": 60}]).tap(6, 1)
    assert ui.viewer.selection == ("r",)
    ui.keys("Ctrl+a")
    ui.send("turn")
    assert ui.scene.lights[0].direction == 45


def test_what_would_go_with_a_tapped_wall_is_marked(ui):
    room(ui, (0, 0), (5, 4), (2.5, 0))
    ui.tap(0, 2)
    assert "M2.000 0.000 3.000 0.000" in ui.drawn("marks")


class TestErase:
    def test_a_wide_hill_goes_only_when_the_gm_says_so(self, ui):
        draw(ui, "hill", (9, 9), (17, 9))
        draw(ui, "erase", (9, 9))
        assert len(ui.scene.ground) == 4
        ui.press("Delete the whole hill")
        assert ui.scene.ground == ()

    @pytest.mark.parametrize("path", [[(3, 3)], [(3, 3), (5, 3)], [(0, 3)]])
    def test_a_floor_goes_only_when_the_gm_says_so(self, ui, path):
        draw(ui, "floor", (0, 0), (8, 6))
        draw(ui, "token", (6.5, 4.5))
        draw(ui, "erase", *path)
        assert len(ui.scene.floors) == 1
        ui.press("Delete the whole floor")
        assert (ui.scene.floors, ui.scene.tokens[0].storey) == ((), None)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_done_to_one_building_the_rest_of_a_crowded_map_stays(ui, seed, reopen):
    """They are built apart, so that the test knows what is whose, and then piled up at random."""
    rng, groups = Random(seed), []
    for i in range(5):
        x, (wide, high) = 20 * i, (rng.randint(3, 6), rng.randint(3, 5))
        doors = [(x + 0.5 + rng.randrange(wide), 0), (x + wide, 0.5 + rng.randrange(1, high))]
        if i < 3:
            groups.append(room(ui, (x, 0), (x + wide, high), *doors[: rng.randint(0, 2)]))
        else:
            before = things(ui).keys()
            draw(ui, rng.choice(["wall", "low-wall"]), (x, 0), (x + wide, 0))
            draw(ui, "door", doors[0])
            groups.append(things(ui).keys() - before)
    reopen(ui)
    ui.send("tool", "select")
    for step in range(30):
        group = groups[step] if step < 5 else rng.choice(groups)
        piece = rng.choice([t for _, t in sorted(things(ui, group).items()) if t.kind != "door"])
        before, was = things(ui), shapes(ui, group)
        ui.send("select", piece.id)
        how = "move" if step < 5 else rng.choice(["move", "move", "copy", "turn", "corner"])
        if how == "move":
            x, y = piece.points[0]
            shift = round(rng.randint(0, 5) - x), round(rng.randint(0, 5) - y)
            expected = shapes(ui, group, *shift)
            for axis, count in enumerate(shift):
                way = [0, 0]
                way[axis] = 1 if count > 0 else -1
                for _ in range(abs(count)):
                    ui.send("arrow", *way, False)
            assert shapes(ui, group) == expected
        elif how == "copy":
            ui.send("duplicate")
            groups.append(things(ui).keys() - before.keys())
            assert shapes(ui, groups[-1], -1, -1) == was
            group = set()
        elif how == "turn":
            ui.send("turn")
        else:
            x, y = rng.choice(piece.points)
            ui.drag((x, y), (x + 0.5, y - 1))
        others = before.keys() - group
        assert things(ui, others) == {key: before[key] for key in others}
    assert loads(dumps(ui.scene)) == ui.scene
