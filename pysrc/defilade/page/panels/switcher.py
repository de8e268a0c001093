"""The way from storey to storey. A scene that has none shows nothing."""

from collections import Counter

from defilade.editor.viewer import Viewer
from defilade.page.fields import Choices
from defilade.page.panels.widgets import button, select
from defilade.render.markup import NOTHING, Markup, joined, shortened
from defilade.scene.model import Scene
from defilade.scene.storeys import from_the_bottom, label_of, next_to


def switcher(viewer: Viewer) -> Markup:
    scene = viewer.scene
    if not scene.storeys:
        return NOTHING
    counts = Counter(token.storey or "" for token in scene.tokens)
    choices = [(k, f"{words} ({counts[k]})" if counts[k] else words) for k, words in storeys(scene)]

    def step(name: str, way: int, symbol: str) -> Markup:
        ended = not next_to(scene, viewer.storey, way)
        command = ["next-storey", way]
        return button(
            None, command, symbol, cls="bare", aria_label=name, title=name, disabled=ended
        )

    return joined(
        [
            step("Storey below", -1, "lower"),
            select(choices, viewer.storey, ["storey"], aria_label="Storey in view"),
            step("Storey above", 1, "higher"),
        ]
    )


def storeys(scene: Scene) -> Choices:
    """From the top. The ground's key is empty."""
    return [
        (key or "", shortened(label_of(scene, key), 24)) for key in from_the_bottom(scene)[::-1]
    ]
