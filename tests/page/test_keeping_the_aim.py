"""Changing the attacker or the target leaves them the attacker and the target."""

import random

import pytest

from tests.page.driver import token


def _changes(ui, key, rng):
    def place():
        return ui.token(key).x, ui.token(key).y

    def drag():
        x, y = place()
        ui.drag((x, y), (x, y - 1), (x, y - 3))

    return [
        lambda: ui.tap(*place()),
        lambda: ui.send("set-chosen", "size", rng.choice([0.5, 1, 2, 3])),
        lambda: ui.send("set-chosen", "stance", rng.choice(["standing", "crouched", "prone"])),
        lambda: ui.send("set-chosen", "name", rng.choice(["Ogre", "Archer", "Bob"])),
        lambda: ui.send("set-chosen", "team", rng.choice(["Blue", "Red"])),
        lambda: ui.send("duplicate"),
        lambda: ui.tap(40, 40),
        drag,
    ]


@pytest.mark.parametrize("in_turns", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_no_change_to_either_of_the_two_drops_the_aim(ui, seed, in_turns):
    rng = random.Random(seed)
    tokens = [token("a", 0.5, 0.5, team="Blue"), token("t", 20.5, 0.5, team="Red")]
    order = [{"token": "a"}, {"token": "t"}]
    turns = {"turns": {"order": order, "round": 1, "current": "a"}} if in_turns else {}
    ui.load(tokens=tokens, focus={"source": "a", "target": "t"}, **turns)
    assert bool(ui.viewer.acting) == in_turns
    for _ in range(14):
        key = rng.choice("at")
        drawn = ui.viewer.placements.get(key)
        ui.tap(*(drawn.at if drawn else (ui.token(key).x, ui.token(key).y)))
        assert ui.viewer.selection == (key,)
        rng.choice(_changes(ui, key, rng))()
        assert (ui.viewer.source, ui.viewer.target) == ("a", "t")
        if len(ui.scene.tokens) > 2:
            ui.send("undo")


def test_an_area_keeps_its_target_when_either_is_tapped_again(ui):
    area = {"id": "boom", "shape": "sphere", "x": 0, "y": 0, "length": 20}
    ui.load(tokens=[token("t", 2.5, 0.5)], areas=[area])
    ui.tap(0, 0)
    for place in ((2.5, 0.5), (2.5, 0.5), (0, 0)):
        ui.tap(*place)
        assert (ui.viewer.source, ui.viewer.target) == ("boom", "t")
