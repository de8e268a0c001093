"""Whatever a user does, in whatever order, the page goes on and the scene can be opened again."""

import json
from random import Random

import pytest

from defilade import dumps, loads
from defilade.page.examples import GALLERY
from defilade.page.shortcuts import SHORTCUTS, TOOL_KEYS
from tests.page.sheet_pages import every_page

KEYS = [*TOOL_KEYS, *(keys[0] for keys, _, _ in SHORTCUTS), "ArrowUp", "ArrowLeft", "Enter", " "]
TYPED = ["", "0", "2", "-3", "1,5", "30", "1e9", "x", "2d6", "<b>"]


def wander(ui, rng, but=()):
    """One thing that a user might do. `but` names commands whose buttons are left alone."""

    def place():
        tokens = ui.viewer.scene.tokens
        if tokens and rng.random() < 0.4:
            return (token := rng.choice(tokens)).x, token.y
        return rng.uniform(0, 18), rng.uniform(0, 12)

    elements = ui.usable_elements()
    controls = [
        (i, tag, a)
        for i, (tag, a) in enumerate(elements)
        if (command := a.get("data-do") or a.get("data-set")) and json.loads(command)[0] not in but
    ]
    if ui.app.layout.dialog or rng.random() < 0.55:
        at, tag, attrs = rng.choice(controls)
        if "data-do" in attrs:
            return "disabled" in attrs or ui.send(*json.loads(attrs["data-do"]))
        values = [True, False] if attrs.get("type") == "checkbox" else TYPED
        if tag == "select":
            end = next(
                (i for i in range(at + 1, len(elements)) if elements[i][0] != "option"), None
            )
            values = [option["value"] for _, option in elements[at + 1 : end]]
        return ui.send(*json.loads(attrs["data-set"]), rng.choice(values))
    return rng.choice(
        [
            lambda: ui.tap(*place(), shift=rng.random() < 0.1),
            lambda: ui.drag(place(), place(), place()),
            lambda: ui.keys(rng.choice(KEYS)),
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
def test_wandering_never_breaks_the_page_or_the_scene(visit, seed):
    ui, rng = visit(), Random(seed)
    ui.send("view", 0, 0, 6, 4, 0.02)
    ui.send("example", GALLERY[-1 - seed % len(GALLERY)])
    reopened = None
    for _ in range(120):
        wander(ui, rng)
        assert all(every_page(ui))
        text = dumps(ui.viewer.focused(ui.scene))
        # Most steps leave the file as it was.
        if text != reopened:
            reopened = dumps(loads(text))
        assert reopened == text
