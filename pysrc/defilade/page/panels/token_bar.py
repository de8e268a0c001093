"""The selected token's bar: its name, its size and its stance."""

from defilade.editor.picking import doors_near
from defilade.editor.viewer import Viewer
from defilade.page.panels import stances
from defilade.page.panels.widgets import button, noted_button
from defilade.page.state.layout import Choice, Layout
from defilade.players.moves import ARM
from defilade.render.markup import Content, Markup, joined, tag
from defilade.render.names import short_names
from defilade.scene.model import Token
from defilade.scene.words import SIZES

SIZE_NAMES = {size: word.capitalize() for word, size in SIZES.items()}


def token_bar(viewer: Viewer, token: Token, layout: Layout) -> Markup:
    def opener(name: Choice, now: str) -> Markup:
        is_open = layout.choosing == name
        command = ["choose", None if is_open else name]
        return noted_button(
            name.capitalize(), now, command, cls="opener", aria_expanded=str(is_open).lower()
        )

    parts = [
        edit_button(short_names(viewer.scene, 14)[token.id], layout),
        viewer.is_gm and opener("size", SIZE_NAMES.get(token.size, f"{token.size:g} squares")),
        opener("stance", stances.summary(viewer, token)),
        _door(viewer, token),
    ]
    bar = tag("div", parts, cls="island", id="token-bar", role="group", aria_label=token.label)
    choices: Content = None
    if layout.choosing == "stance":
        choices = stances.buttons(viewer, [token])
    elif layout.choosing == "size" and viewer.is_gm:
        choices = [
            button(words, ["set", token.id, "size", size], pressed=size == token.size)
            for size, words in sorted(SIZE_NAMES.items())
        ]
    return joined([bar, bool(choices) and tag("div", choices, cls="island choices", id="choices")])


def edit_button(name: str, layout: Layout) -> Markup:
    is_open = str(layout.is_open("edit")).lower()
    return noted_button(
        "Edit", name, ["tab", "edit"], cls="opener", id="edit", aria_expanded=is_open
    )


def _door(viewer: Viewer, token: Token) -> Content:
    near = doors_near(viewer.world, (token.x, token.y), token.size / 2 + ARM)
    door = next(filter(viewer.may_open, near), None)
    if door is None:
        return None
    name = "Shut the door" if door.open else "Open the door"
    return button(name.split()[0], ["swing", door.id], "door", cls="stacked", aria_label=name)
