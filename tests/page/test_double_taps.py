"""A command that is sent twice by a double tap acts once."""

import json
from random import Random

import pytest

from defilade.page.examples import GALLERY
from tests.page.test_any_order import wander

# These are tapped several times over on purpose.
REPEATING = {"undo", "redo", "turn", "move-step", "reorder", "adjust-condition"}


@pytest.mark.parametrize("seed", range(6))
def test_each_button_either_takes_one_tap_of_two_or_does_nothing_the_second_time(visit, seed):
    ui, rng = visit(), Random(seed)
    ui.send("view", 0, 0, 6, 4, 0.02)
    ui.send("example", GALLERY[seed % len(GALLERY)])
    for _ in range(60):
        wander(ui, rng)
        if rng.random() < 0.2:
            ui.send("dialog")
        elements = ui.usable_elements()
        button = rng.choice([a for _, a in elements if "data-do" in a and "disabled" not in a])
        command = json.loads(button["data-do"])
        ui.send(*command)
        once = ui.scene
        if "data-once" not in button and command[0] not in REPEATING:
            ui.send(*command)
            assert ui.scene == once, command
