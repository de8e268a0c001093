"""The heights that are written on the map, among tokens."""

import re
from random import Random

import pytest

from defilade.formats.native import new_scene
from defilade.geometry.plane import contains
from defilade.render.plan import Plan
from defilade.world.world import World
from tests.page.driver import Parsed, token

MINUS = "\N{MINUS SIGN}"
# Pixels to a square: the fewest at which signs keep their size on screen.
PHONE = 26


def box(x0, y0, x1, y1, **more):
    return {"points": [(x0, y0), (x1, y0), (x1, y1), (x0, y1)], **more}


def signs(ui):
    pieces = ui.layers["heights"].values()
    return sorted(Parsed(markup).text.strip() for markup, at in pieces if at)


def plates(layer):
    """The box of each sign's plate on a phone, less its padding."""
    for markup, at in layer.values():
        if at:
            half = (float(re.search(r'width="([\d.]+)"', markup)[1]) / 2 - 2) / PHONE
            yield at[0] - half, at[1] - 7 / PHONE, at[0] + half, at[1] + 7 / PHONE


def overlap(one, other):
    return all(min(one[i + 2], other[i + 2]) - max(one[i], other[i]) > 1e-9 for i in (0, 1))


@pytest.mark.parametrize("seed", range(25))
def test_no_token_hides_a_height_wherever_it_goes(seed):
    rng, plan = Random(seed), Plan("")
    corners = [(x, y, rng.choice([1, 1, 2, 3])) for x in (0, 3, 6) for y in (0, 3)]
    ground = [box(x, y, x + n, y + n, height=rng.choice([-10, 7.5, 5])) for x, y, n in corners]
    world = World.of(new_scene(ground=ground))

    def anywhere(key):
        size = rng.choice([1, 1, 1, 2, 2, 4, 9])
        return token(key, rng.randrange(7) + size / 2, rng.randrange(5) + size / 2, size=size)

    tokens = [anywhere(f"t{i}") for i in range(rng.randrange(1, 14))]
    for _ in range(8):
        i = rng.randrange(len(tokens))
        tokens[i] = anywhere(f"t{i}")
        placed = new_scene(tokens=tokens).tokens
        world = world.at(world.scene.model_copy(update={"tokens": placed}))
        layer = plan.heights(world, None)
        assert layer == Plan("").heights(world, None)
        boxes = list(plates(layer))
        spaces = [(t.x - r, t.y - r, t.x + r, t.y + r) for t in placed for r in [t.size / 2]]
        assert len(boxes) == len(ground)
        assert not any(overlap(b, o) for i, b in enumerate(boxes) for o in spaces + boxes[:i])


@pytest.mark.parametrize(("side", "stays_in"), [(1, False), (3, True)])
def test_a_sign_leaves_its_pit_only_if_it_must_and_then_points_back(side, stays_in):
    pit = box(0, 0, side, side, height=-10)
    scene = new_scene(ground=[pit], tokens=[token("a", side / 2, side / 2)])
    ((markup, at),) = (p for p in Plan("").heights(World.of(scene), None).values() if p.at)
    assert (contains(pit["points"], at), "contour" in markup) == (stays_in, not stays_in)


def test_a_balcony_has_its_height_from_below_and_on_its_own_storey(ui):
    ui.send("example", "two-storey-inn")
    ui.send("storey", "")
    # The stairs, and the balcony.
    assert signs(ui) == ["+10", "+10"]
    ui.send("storey", ui.scene.storeys[0].id)
    assert signs(ui) == ["10 up"]


def test_from_upstairs_a_pit_shows_its_depth_unless_a_floor_hides_it(ui):
    ground = [box(1, 1, 3, 3, height=-5), box(8, 1, 9, 2, height=-20)]
    more = {"storeys": [{"id": "up", "elevation": 10}], "floors": [box(0, 0, 5, 5, storey="up")]}
    ui.load(ground=ground, **more).send("storey", "up")
    assert signs(ui) == [f"{MINUS}30"]


def test_players_get_no_height_of_a_secret_balcony(ui):
    floors = [box(0, 0, 2, 5, storey="up", kind="balcony", secret=True)]
    hero = token("a", 4.5, 2.5, team="Blue")
    ui.load(storeys=[{"id": "up", "elevation": 10}], floors=floors, tokens=[hero])
    assert signs(ui) == ["+10"]
    ui.send("view-as", "Blue")
    assert signs(ui) == []
