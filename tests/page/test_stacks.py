"""Tokens that share a place, and the two of a shot on a small map, can be seen and picked."""

import random
import re
from math import dist

import pytest

from defilade.render.picture import picture_of
from tests.page.driver import token

PIXEL = 1 / 40
FAR = token("far", 12.5, 0.5, team="Blue")
STACKS = {
    "flyer": [{}, {"elevation": 20}],
    "on the fallen": [{"fallen": True}, {}],
    "three": [{}, {}, {}],
    "five": [{}] * 5,
    "small under large": [{"fallen": True}, {"size": 3}],
    "three sizes": [{"size": 0.5}, {"size": 3}, {}],
    "two on a large": [{}, {"elevation": 10}, {"size": 3}],
}


def discs(ui):
    """Each token's center and radius as the page draws it, from the bottom up."""
    found = {}
    for layer in ("fallen", "tokens"):
        for key, (markup, shift) in ui.layers[layer].items():
            assert f'data-token="{key}"' in markup
            radius = float(re.search(r'class="rim" r="([\d.]+)"', markup)[1])
            found[key] = tuple(map(float, re.findall(r"-?[\d.]+", shift))), radius
    return found


def where_it_shows(drawn, key):
    """The point of its disc that is farthest from its own rim and from the discs over it."""
    (x, y), radius = drawn[key]
    over = list(drawn.values())[list(drawn).index(key) + 1 :]

    def room(at):
        return min([radius - dist(at, (x, y)), *(dist(at, center) - r for center, r in over)])

    steps = [radius * i / 8 for i in range(-8, 9)]
    best = max(((x + dx, y + dy) for dx in steps for dy in steps), key=room)
    assert room(best) > 0.14, f"{key} is hidden"
    return best


def touch(ui, *path, pixel=PIXEL):
    ui.send("down", *path[0], pixel, True)
    for point in path[1:]:
        ui.send("move", *point, pixel, True)
    ui.send("up", *path[-1], pixel, True)


def stacked(name, seed):
    tokens = [token(f"t{i}", 2.5, 2.5, team="Red", **more) for i, more in enumerate(STACKS[name])]
    random.Random(seed).shuffle(tokens)
    return tokens


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", STACKS)
def test_each_of_a_stack_shows_and_is_aimed_at_and_dragged_there(ui, name, seed):
    tokens = stacked(name, seed)
    ui.load(tokens=[FAR, *tokens], focus={"source": "far"})
    for key in (one["id"] for one in tokens):
        x, y = where_it_shows(discs(ui), key)
        touch(ui, (x, y))
        assert (ui.viewer.target, ui.viewer.selection) == (key, (key,))
        touch(ui, (x, y), (x, y + 3), (x, y + 6))
        assert [t.id for t in ui.scene.tokens if t.y > 6] == [key]
        assert discs(ui)[key][1] == ui.token(key).size / 2
        ui.send("undo")


@pytest.mark.parametrize("name", STACKS)
def test_a_picture_draws_a_stack_as_the_map_does(ui, name):
    ui.load(tokens=stacked(name, 0))
    pattern = r'translate\((\S+) (\S+)\)"><g[^>]*><circle class="rim" r="([\d.]+)"'
    found = re.findall(pattern, picture_of(ui.scene).svg)
    assert [((float(x), float(y)), float(r)) for x, y, r in found] == list(discs(ui).values())


def test_a_large_token_goes_under_a_small_one_that_it_is_put_on(ui):
    ui.load(tokens=[token("small", 3.5, 2.5), token("big", 8.5, 2.5, size=3)])
    touch(ui, (8.5, 2.5), (5, 2.5), (2.5, 2.5))
    assert list(discs(ui)) == ["big", "small"]


def test_one_on_another_storey_is_aimed_at_beside_the_one_below(ui):
    tokens = [FAR, token("low", 2.5, 2.5), token("high", 2.5, 2.5, storey="up")]
    focus = {"source": "far", "target": "high"}
    ui.load(storeys=[{"id": "up", "elevation": 10}], tokens=tokens, focus=focus)
    for key in ("low", "high"):
        touch(ui, where_it_shows(discs(ui), key))
        assert (ui.viewer.target, ui.viewer.storey) == (key, None)


@pytest.mark.parametrize("apart", [0, 1, 9])
@pytest.mark.parametrize("pixel", [1 / 30, 1 / 12, 1 / 5])
def test_the_open_sheet_keeps_the_two_large_enough_to_hit(ui, pixel, apart):
    tokens = [token("a", 0.5, 0.5, team="Blue"), token("t", 0.5 + apart, 0.5, team="Red")]
    bystander = token("b", 0.5, 1.5, team="Red")
    ui.load(tokens=[*tokens, bystander], focus={"source": "a", "target": "t"})
    ui.send("view", -1, -1, 389 * pixel, 843 * pixel, pixel)
    ui.paint()
    usual = discs(ui)
    ui.app.layout.expanded = True
    ui.paint()
    drawn = discs(ui)
    assert drawn["b"] == usual["b"]
    assert dist(drawn["a"][0], drawn["t"][0]) >= drawn["a"][1] + drawn["t"][1] - 0.01
    assert (
        ui.layers["badges"]["t"][1] == ui.layers["trimmings"]["t"][1] == ui.layers["tokens"]["t"][1]
    )
    for key in "ta":
        (x, y), radius = drawn[key]
        assert 2 * radius / pixel >= 32
        touch(ui, (x, y + 0.9 * radius), pixel=pixel)
        assert ui.viewer.selection == (key,)
    ui.app.layout.expanded = False
    ui.paint()
    assert discs(ui) == usual
